// A hypergeometric function's parameters. Each is in two parts, so that its distance from an
// integer outlives a sum or a difference.
#pragma once

#include "numbers/tracked.h"

namespace specialops {

template <class F, int K>
using Parameters = Outputs<Extended<F>, K>;

template <class F>
SO_INLINE Extended<F> parameter(F x) {
  return {x, 0};
}

template <class F>
SO_INLINE Extended<F> difference_of(Extended<F> a, Extended<F> b) {
  const Extended<F> difference = a + -b;
  const Extended<Plain<F>> parts = exact_sum(plain(difference.high), difference.low);
  return {with_plain(difference.high, parts.high), parts.low};
}

template <class N, class F>
SO_INLINE auto widened_to(Extended<F> x, int digits) {
  if constexpr (kIsWide<N>) {
    return widened_to<N>(x.high, digits) + beside<N>(x.low);
  } else {
    return x.high;
  }
}

// The degree at which this upper parameter ends the series, or infinity. One that a derivative
// moves does not end it.
template <class F, class V = Plain<F>>
SO_INLINE V degree_from(Extended<F> a) {
  const V high = plain(a.high);
  const Mask<V> is_fixed = total_of(sizes(with_plain(a.high, 0))) == 0;
  const Mask<V> ends = (high <= 0) & is_integer(high) & (abs(a.low) < 0x1p-80) & is_fixed;
  return select(ends, -high, V(infinity()));
}

template <class V>
SO_INLINE Mask<V> is_pole_of_gamma(V c) {
  return (c <= 0) & is_integer(c);
}

}  // namespace specialops
