// x^a exp(-x) / gamma(1 + a) = exp(-deviance - stirling_excess) / sqrt(2 pi c), c = max(a, 1): the
// saddle-point form (Loader, 2000), in which no large terms cancel. The deviance is
// x - c - a log(x / c), carried in two parts so that its exponential errs by about 1 ulp.
#pragma once

#include "elementary/extended_log.h"
#include "functions/gamma/gammaln.h"
#include "methods/tangent.h"

namespace specialops {

template <class D>
SO_INLINE D at_least_one(D a) {
  return select(a < 1, D(1), a);
}

template <class D>
SO_INLINE D at_most_one(D a) {
  return select(a < 1, a, D(1));
}

// log gamma(1 + a) / a for a <= 1. Outlined, since it is long and seldom needed.
template <class D>
SO_OUTLINE D log_factorial_over(D a) {
  return (a - 1) * gammaln_near(a);
}

// Stirling's remainder for a >= 1, continued below by the identity above.
template <class D>
SO_INLINE D stirling_excess(D a) {
  const D t = reciprocal(a + kStirlingShift<D>);
  const D remainder = t * stirling_from_one(t);
  if (!any(a < 1)) return remainder;
  return select(a < 1, fma(a, log_factorial_over(a), 1 + kLogNormalPeak<D>), remainder);
}

// One slope is cheaper to carry than two.
template <class V>
SO_INLINE Dual<V, 2> stirling_excess(Dual<V, 2> a) {
  const Dual<V> result = stirling_excess(variable<Dual<V>>(a.value));
  return chain(a, result.value, result.slope[0]);
}

template <class V>
struct Deviance {
  Extended<V> value;
  V log_ratio;  // log(x / c)
};

// For normal x > 0. The caller knows gap = x - a better than a subtraction would.
template <class V>
SO_INLINE Deviance<V> deviance(V a, Extended<V> x, V gap) {
  const V c = at_least_one(a);
  const auto [k, scaled] = reduce_toward(x.high, c);
  const Mask<V> near = k == 0;
  const V from_c = select(a < 1, (x.high - 1) + x.low, gap);
  Extended<V> logarithm = log_reduced_extended(k, select(near, from_c, scaled - c), c);
  logarithm.low = select(near, logarithm.low, fma(x.low, reciprocal(x.high), logarithm.low));
  Extended<V> difference = exact_sum(x.high, -c);
  difference = select(near, Extended<V>{from_c, 0}, {difference.high, difference.low + x.low});
  Extended<V> value = difference + -(a * logarithm);
  // At a vast shape even two parts cancel near the mean, and a quantile could not settle there.
  if (const Mask<V> vast = a > (kIsSingle<V> ? 0x1p40 : 0x1p80); SO_UNLIKELY(any(vast))) {
    const V t = gap * reciprocal(a);
    const Mask<V> central = vast & (abs(t) < (kIsSingle<V> ? 0x1p-13 : 0x1p-27));
    value = select(central, {gap * t * fma(t, Scalar<V>(-1) / 3, 0.5), 0}, value);
  }
  return {value, logarithm.rounded()};
}

// The tangent of -deviance through a. Its derivative is log(x / c), whose own tangent is
// `ratio_tangent`. Near the mean that would cancel, and comes from the gap.
template <class D>
SO_INLINE D deviance_tangent(D a, D gap, Plain<D> log_ratio, D ratio_tangent) {
  if constexpr (kDepth<D> < 2) return tangent_of(a) * log_ratio;
  const auto near = (a >= 1) & (abs(gap) < a * 0.5);
  const D change = select(near, log_tangent(gap / a + 1), ratio_tangent);
  return tangent_of(a) * (mean_on_the_way(change) + log_ratio);
}

// variance * deviance / gap^2 for a >= 1 and gap / a in [-1/2, 1]: smooth where the gap vanishes.
template <class D>
SO_INLINE D deviance_over_square(D a, D gap, D variance) {
  const D middle = fma(gap, 0.5, a), s = divide(gap, middle);
  return divide(variance, middle) * fma(fma(s, 0.5, -1) * s, log1p_tail(s * s), 0.5);
}

}  // namespace specialops
