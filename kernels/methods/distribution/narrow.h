// The integral of a density over an interval that holds little of either tail, where a difference
// of tails would cancel. Pearson's equation gives the density's Taylor series about a panel's
// middle. One panel suffices unless a shape is below 1. Then the panels walk along, and one step
// crosses all of the part in which the density is a pure power.
#pragma once

#include "methods/distribution/tail.h"

namespace specialops {

// A length is multiplied by this, since the gap between two normal numbers may be subnormal.
template <class V>
constexpr Scalar<V> kLift = kIsSingle<V> ? 0x1p30 : 0x1p60;

// The lifted distance between two places, in this unit.
template <class Distribution, class V>
SO_INLINE V lifted_gap(Place<V> from, Place<V> to, V unit) {
  V start = from.x, end = to.x;
  if constexpr (Distribution::kIsBounded) {
    start = select(from.x > from.y, to.y, start), end = select(from.x > from.y, from.y, end);
  }
  const Mask<V> is_small = greater(abs(start), abs(end)) < 1;
  const V before = select(is_small, V(kLift<V>), V(1)), gap = end * before - start * before;
  return (Distribution::kShapes ? gap / unit : gap) * select(is_small, V(1), V(kLift<V>));
}

// Over the density at the start: its mean, and its value at the end.
template <class D>
struct Panel {
  D mean, growth;
};

// The width is at most 2/5 of the distance from the middle to a singularity.
template <int kTerms, bool kIsGaussian, class D>
SO_INLINE Panel<D> integrate_panel(const Pearson<D>& e, Plain<D> width) {
  using T = Scalar<D>;
  const Plain<D> half = width * 0.5;
  D l1 = e.l1 * half * half, l0 = fma(e.l0, half, l1), q1 = 0, q2 = 0;
  if constexpr (!kIsGaussian) {
    q2 = e.q2 * half * half, q1 = fma(e.q1, half, q2);
    const D inverse = reciprocal(q1 + 1);
    l0 = l0 * inverse, l1 = l1 * inverse, q1 = (q1 + q2) * inverse, q2 = q2 * inverse;
  }
  // (k + 1) c(k + 1) = (l0 - k q1) c(k) + (l1 - (k - 1) q2) c(k - 1)
  D before = 1, here = l0, odd = l0, even = 0, mean = 0;
  const auto advance = [&](int k) SO_LAMBDA {
    const D near = kIsGaussian ? l0 : fma(q1, T(-k), l0),
            far = kIsGaussian ? l1 : fma(q2, T(1 - k), l1);
    const D next = fma(near, here, far * before) * (T(1) / (k + 1));
    before = here, here = next;
    return next;
  };
  SO_UNROLL_IF(kDepth<D> < 2)
  for (int k = 1; k < kTerms; k += 2) {
    const D term = advance(k);
    even = even + term, mean = fma(term, T(1) / (k + 2), mean);
    if (k + 2 < kTerms) odd = odd + advance(k + 1);
  }
  const D at_start = reciprocal((even - odd) + 1);
  return {fma(mean, at_start, at_start), fma(odd * 2, at_start, 1)};
}

// In terms of the density times the unit, over its value at the start: the integral, and
// that product at the end. The integral is in units of `first`, a lifted width.
template <class D>
struct Walk {
  D integral, level;
};

// (exp(t) - 1) / t for |t| <= 3/4.
template <class D>
SO_INLINE D exprel(D t) {
  const D falling = select(t > 0, -t, t), ratio = fma(falling, exprel_tail(falling), 1);
  return select(t > 0, divide(ratio, fma(falling, ratio, 1)), ratio);
}

template <class Distribution, class D, class V, int K>
SO_INLINE Walk<D> walk(Shapes<D, K> shapes, Shapes<V, K> values, Place<V> from, Place<V> to,
                       V first, Mask<V> active) {
  if constexpr (K == 0) {
    const auto [mean, growth] = integrate_panel<kIsSingle<V> ? 8 : 16, true>(
        Distribution::pearson(shapes, from), first * (1 / kLift<V>));
    return {mean, growth};
  } else {
    constexpr int kMostPanels = kDepth<D> > 1 ? 2048 : 256;
    Walk<D> total{0, 1};
    V unit = 1;
    Mask<V> moved = everywhere<V>(false);
    SO_NO_UNROLL
    for (int panel = 0; panel < kMostPanels; ++panel) {
      const Pearson<D> equation = Distribution::pearson(shapes, from);
      total.level = select(moved, total.level * (equation.unit / unit), total.level);
      unit = equation.unit;
      const V reach = Distribution::reach(values, from);
      Place<V> next = to;
      const Mask<V> stops_short =
          active & (lifted_gap<Distribution>(from, to, unit) > reach * kLift<V>);
      Mask<V> leaps = everywhere<V>(false);
      if (any(stops_short)) {
        Place<V> step{fma(reach, unit, from.x), 1, 0};
        if constexpr (Distribution::kIsBounded) {
          step.y = select(from.x > from.y, fma(-reach, unit, from.y), 1 - step.x);
          step.x = select(from.x > from.y, 1 - step.y, step.x);
        }
        next = {select(stops_short, step.x, to.x), select(stops_short, step.y, to.y), 0};
        const PowerLaw<D> law = Distribution::power_law(shapes, from);
        leaps = stops_short & (law.end > step.x);
        if (SO_UNLIKELY(any(leaps))) {
          const V end = select(leaps, lesser(law.end, to.x), from.x);
          const V logarithm = (log_extended(abs(end)) + -log_extended(abs(from.x))).rounded();
          const D exponent = law.power * logarithm, mean = exprel(exponent);
          const D growth = fma(mean, exponent, 1);
          D part = mean * abs(logarithm), level = growth;
          if constexpr (Distribution::kIsBounded && kDepth<D> > 0) {
            part = fma(law.linear_term, (growth * end - from.x) / (law.power + 1) - part * from.x,
                       part);
            level = fma(law.linear_term * (end - from.x), growth, growth);
          }
          total.integral = select(
              leaps, fma(total.level, part * (kLift<V> / first), total.integral), total.integral);
          total.level = select(leaps, total.level * level, total.level);
          next = {select(leaps, end, next.x),
                  select(leaps, Distribution::kIsBounded ? 1 - end : V(1), next.y), 0};
        }
      }
      moved = active & !leaps;
      const V lifted = select(moved, lifted_gap<Distribution>(from, next, unit), V(0));
      const auto [mean, growth] =
          integrate_panel<kIsSingle<V> ? 12 : 26, false>(equation, lifted * (1 / kLift<V>));
      total.integral =
          select(moved, fma(total.level * mean, lifted / first, total.integral), total.integral);
      total.level = select(moved, total.level * growth, total.level);
      active = stops_short, from = next;
      if (!any(active)) break;
    }
    total.level =
        select(moved, total.level * (Distribution::pearson(values, to).unit / unit), total.level);
    return {select(active, D(not_a_number()), total.integral), total.level};
  }
}

}  // namespace specialops
