// I and K of an order v >= 0 at w in the first quadrant, on packs or dual numbers.
//   where debye.h is sound   both from it
//   elsewhere, |w| < 64      ladder.h, from low_orders.h (96 in float64)
//   elsewhere                ladder.h, from an order O(v^(1/3)) lower, at which debye.h is sound
#pragma once

#include "functions/bessel/complex/debye.h"
#include "functions/bessel/complex/ladder.h"
#include "functions/bessel/complex/low_orders.h"

namespace specialops {

// The slopes that are wanted: f' + (rate - bias / w) f, those of f exp(rate w) / w^bias.
template <class V>
struct SlopeForm {
  bool is_wanted;
  V rate;
  Scalar<V> bias;
};

// I is `i` times exp(exponent), and K is `k` over it.
template <class D>
struct ModifiedPair {
  ValueAndSlope<Complex<D>> i, k;
  ComplexExponent<D> exponent;
  Mask<D> i_lacks_k;
};

// The order v - steps is a start for the lanes in which `steps` is not 0. There K's slope gives
// way to minus the `difference` of the next order's Tread.
template <class D, class V>
SO_INLINE ModifiedPair<D> pair_by_debye(D v, V steps, Complex<V> w, SlopeForm<V> form) {
  const ComplexDebye<D, V> at(v - steps, w, form.is_wanted || any(steps > 0));
  const Complex<V> inverse = reciprocal(w);
  const Complex<D> lead = reciprocal(sqrt(at.root));
  const auto solution = [&](Scalar<V> sign, Scalar<V> constant) SO_LAMBDA {
    // xi' is decay + v / w, and also 1 + h v / w.
    const Complex<D> near = fma(inverse, at.v * sign - form.bias, at.decay * sign) + form.rate;
    const Complex<D> far = inverse * (at.h * (at.v * sign) - form.bias) + (form.rate + sign);
    const Complex<D> start = -inverse * (times_i(w) + at.v + at.root);
    const auto [value, slope] =
        at.factor(sign, select(steps > 0, start, select(at.is_far, far, near)));
    return ValueAndSlope<Complex<D>>{value * lead * constant, slope * lead * constant};
  };
  return {solution(1, kSqrtTwoOverPi<V> / 2), solution(-1, kSqrtHalfPi<V>), at.exponent(),
          (steps == 0) & (w.imaginary > plain(v))};
}

// Within this of 0, an order at which debye.h is not sound is reached from the lowest.
template <class V>
constexpr Scalar<V> kLowestOrdersReach = kIsSingle<V> ? 64 : 96;

// Further out, the order this much lower is sound.
template <class V>
SO_INLINE V steps_from_sound_order(V order, V modulus) {
  return greater(fma(rough_cube_root(modulus), kIsSingle<V> ? 5.2 : 9.2, order - modulus), V(1));
}

// For finite w with a normal part. I is right only in the lanes that need it.
template <class D, class V>
SO_INLINE ModifiedPair<D> modified_pair(D v, Complex<V> w, SlopeForm<V> form, Mask<V> needs_i) {
  const V order = plain(v), modulus = sqrt(norm(w));
  const Mask<V> recurs = !is_debye_sound(order, w), nowhere = everywhere<V>(false);
  const Mask<V> from_lowest = recurs & (modulus < kLowestOrdersReach<V>);
  const Mask<V> is_turning = recurs & !from_lowest;
  ModifiedPair<D> pair{{0, 0}, {0, 0}, {{0, 0}, {0, 0}, nowhere, nowhere}, nowhere};
  V steps = 0;
  if (any(!from_lowest)) {
    // Four steps make a whole turn of the exponent's i pi v / 2.
    const V gap = steps_from_sound_order(order, modulus);
    steps = select(is_turning, nearest_integer(fma(gap, 0.25, 0.5)) * 4, V(0));
    pair = pair_by_debye(v, steps, w, form);
    if (!any(recurs)) return pair;
  }

  const Ladder<D> ladder(v, w);
  const V depth = select(needs_i, miller_depth(order, modulus), V(0));
  ComplexExponent<D>& e = pair.exponent;
  Climbed<D> climbed{{0, 0}, {0, 0}, {0, 0}};
  if (any(is_turning)) {
    const Tread<D> start{-pair.k.slope - times_i(pair.k.value), -pair.k.slope};
    climbed = climb_to_turning_point(start, ladder, steps, select(is_turning, depth, V(0)), w);
  }
  if (any(from_lowest)) {
    const SplitOrder<D> split = split_order(select(from_lowest, v, D(0)));
    const D mu = select(split.whole == 0, -split.mu, split.mu);
    const V distance = modulus + w.real;
    // Only the spherical functions have a bias, and their start is elementary.
    const Mask<V> near = from_lowest & (distance < (form.bias > 0 ? 0 : kComplexKSeam));
    const Mask<V> far = from_lowest & !near;
    Neighbours<Complex<D>> start{0, 0};
    if (any(far))
      start = k_by_recurrence(mu, w, select(far & (distance >= kComplexKSeam), distance, V(0)));
    if (any(near)) start = select(near, k_by_series(mu, w), start);
    climbed = select(
        from_lowest,
        climb_from_lowest_k(start, ladder, split.whole, select(from_lowest, depth, V(0)), v, w),
        climbed);
    e = {select(from_lowest, {climbed.exponent.high, climbed.exponent.low}, e.real),
         select(from_lowest, {0, 0}, e.imaginary), far | (e.lacks_argument & !from_lowest),
         e.lacks_quarter_turn & !from_lowest};
  }

  const auto [k, i, _] = climbed;
  const Complex<V> inverse = reciprocal(w);
  const Complex<D> k_rate = inverse * -(v + form.bias) + form.rate;
  const Complex<D> i_rate = inverse * (v - form.bias) + form.rate;
  return {select(recurs, {i.lower, fma(i.lower, i_rate, i.upper)}, pair.i),
          select(recurs, {k.upper, fma(k.upper, k_rate, -k.lower)}, pair.k), e,
          pair.i_lacks_k & !recurs};
}

}  // namespace specialops
