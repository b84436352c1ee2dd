// Written by tools/generate.py from tools/fits/elementary/arctangent.py. Do not edit.
// clang-format off
#pragma once

#include "numbers/pack.h"

namespace specialops {

// (atan(s) - s) / s^3 at t = s^2
template <class V>
SO_INLINE V arctangent_tail(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 1]; adds at most 0.30 * 2^-24 to the result's relative error.
    return polynomial(t,
        -0.33333153f, 0.19993766f, -0.14210984f, 0.1066569f, -0.07551489f, 0.04320277f,
        -0.01636206f, 0.0029191645f);
  } else {
    // t in [0, 1]; adds at most 0.36 * 2^-53 to the result's relative error.
    return polynomial(t,
        -0.3333333333333185, 0.19999999999753804, -0.14285714271277153, 0.11111110677315829,
        -0.09090901213635559, 0.07692212710594726, -0.06665858799821242, 0.05877299667981611,
        -0.05239201602288063, 0.04673857153112988, -0.040924293535029785, 0.03406417758819364,
        -0.025821942200103507, 0.016973100462964238, -0.009180811732973238, 0.0038539177734796676,
        -0.0011633008800536143, 0.00022284599993211432, -2.0239963012149232e-05);
  }
}

}  // namespace specialops
