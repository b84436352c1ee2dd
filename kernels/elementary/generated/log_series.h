// Written by tools/generate.py from tools/fits/elementary/log_series.py. Do not edit.
// clang-format off
#pragma once

#include "numbers/pack.h"

namespace specialops {

// (log(1 + t) - t) / t^2
template <class V>
SO_INLINE V log_series_tail(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [-0.25, 0.5]; adds at most 0.49 * 2^-24 to the result's relative error.
    return polynomial(t,
        -0.50000066f, 0.33333513f, -0.24993147f, 0.1997824f, -0.1682958f, 0.14977984f,
        -0.120127715f, 0.05356738f);
  } else {
    // t in [-0.25, 0.5]; adds at most 0.47 * 2^-53 to the result's relative error.
    return polynomial(t,
        -0.5000000000000007, 0.33333333333338405, -0.2499999999996504, 0.19999999998320508,
        -0.16666666669632993, 0.14285714476578576, -0.12500000127407676, 0.11111100973243822,
        -0.09999975811659556, 0.09091176051534895, -0.08334423304921969, 0.07689418017688993,
        -0.07121128225756616, 0.06657333265574805, -0.06430161607049846, 0.06314497516754579,
        -0.05455599453922656, 0.03251291701566317, -0.009232856318260534);
  }
}

}  // namespace specialops
