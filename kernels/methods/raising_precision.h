// Each element in the cheapest way that meets its error bound: on packs of its own precision, on
// packs of float64, or one at a time. A Method has
//   method(wanted, operands...)  an attempt in the precision of these packs. An output is NaN where
//                                that does not serve, and counts only in the wanted lanes.
//   carefully(missing, numbers)  the last resort, in float64 or more. `missing` has a bit for each
//                                output that is still NaN.
//   kWidens<V>                   whether packs of float64 come between
//   kOutputsAreApart             whether each output finds its precision alone. Otherwise the first
//                                decides for all.
#pragma once

#include "methods/partials.h"
#include "methods/widening.h"

namespace specialops {

template <class Method>
struct LastResort {
  Method method;

  template <class T, class... Numbers>
  SO_MEMBER auto operator()(T missing, Numbers... numbers) const {
    return method.carefully(static_cast<int>(missing), numbers...);
  }
};

template <class Method, class V, class... Rest>
SO_INLINE auto in_enough_precision(Method method, Effort effort, V first, Rest... rest) {
  auto results = method(everywhere<V>(true), first, rest...);
  constexpr int K = sizeof(results) / sizeof(V);
  const auto missing = [&]() SO_LAMBDA {
    V bits = 0;
    SO_UNROLL
    for (int k = 0; k < (Method::kOutputsAreApart ? K : 1); ++k)
      bits = select(is_nan(results.at[k]), bits + (1 << k), bits);
    return bits;
  };
  const auto fill_from = [&](Mask<V> lanes, const Outputs<V, K>& better) SO_LAMBDA {
    SO_UNROLL
    for (int k = 0; k < K; ++k) {
      const Mask<V> takes = Method::kOutputsAreApart ? lanes & is_nan(results.at[k]) : lanes;
      results.at[k] = select(takes, better.at[k], results.at[k]);
    }
  };
  if constexpr (kIsSingle<V> && Method::template kWidens<V>) {
    if (effort == Effort::kOwnPrecision) return results;
    const Mask<V> lanes = missing() > 0;
    if (SO_UNLIKELY(any(lanes))) fill_from(lanes, in_float64<K, V>(method, lanes, first, rest...));
  }
  if (effort != Effort::kAll) return results;
  const V bits = missing();
  const auto patched = patch(bits > 0, results, LastResort<Method>{method}, bits, first, rest...);
  if constexpr (!Method::kOutputsAreApart) return patched;
  fill_from(bits > 0, patched);
  return results;
}

}  // namespace specialops
