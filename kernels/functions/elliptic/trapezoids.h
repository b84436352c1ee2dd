// The trapezoidal rule in log(t) on packs, for an integral over t > 0 of a product of powers of
// t + z_i. Between the least and the largest z_i its nodes are a geometric series. Past them the
// integrand is a power series, and a few nodes of a Gauss rule stand for all the rest.
// Error: under 1 ulp, and a little more for each derivative in a z_i.
#pragma once

#include "elementary/elementary.h"
#include "functions/elliptic/generated/tails.h"

namespace specialops {

// Calls add(t, weight t), for an integral in t. Far out t times the integrand is a half-whole power
// of t. Near 0 it is that too in a complete integral, and else a whole one.
template <class V, class Add>
SO_INLINE void over_trapezoids(V least, V most, Mask<V> is_complete, Add add) {
  using T = Scalar<V>;
  constexpr T kRatio = kIsSingle<V> ? kSingleNodeRatio : kDoubleNodeRatio;
  constexpr T kStep = kIsSingle<V> ? kSingleNodeStep : kDoubleNodeStep;
  constexpr T kMargin = kIsSingle<V> ? 4 : 2;
  constexpr int kCount = kIsSingle<V> ? kSingleTailNodes : kDoubleTailNodes;
  const V first = least * (1 / kMargin), end = most * kMargin;
  V t = first;
  SO_UNROLL_IF(false)
  for (V weight = kStep; any(weight > 0);) {
    add(t, weight * t);
    const Mask<V> goes_on = t < end;
    weight = select(goes_on, V(kStep), V(0)), t = select(goes_on, t * kRatio, t);
  }
  const auto entry = [](int i) SO_LAMBDA {
    return V(kIsSingle<V> ? tail_rule_single(i) : tail_rule_double(i));
  };
  SO_UNROLL_IF(kIsSingle<V>)
  for (int i = 0; i < 2 * kCount; i += 2) {
    const V low = first * select(is_complete, entry(i), entry(2 * kCount + i));
    add(low, select(is_complete, entry(i + 1), entry(2 * kCount + i + 1)) * kStep * low);
    const V high = t * reciprocal(entry(i));
    add(high, entry(i + 1) * kStep * high);
  }
}

}  // namespace specialops
