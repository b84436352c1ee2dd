// The recurrences in the order of I and K at w in the first quadrant (DLMF 10.29.1), on packs or
// dual numbers: upward for K and downward for I, which are their stable directions. The Wronskian
// (DLMF 10.28.2) then gives I its size.
#pragma once

#include "methods/complex_function.h"
#include "methods/recurrence.h"

namespace specialops {

// The factor 2 m / w of the step from the order m = v + n. Each step is scaled by power / 8, which
// is near |w| / 8 up to 1, so that nothing overflows.
template <class D>
struct Ladder {
  using V = Plain<D>;
  V power, square, whole;
  Complex<V> inverse, lost;  // Of the scaled w, in two parts: its rounding would bias every step.
  Complex<D> offset;

  SO_MEMBER Ladder(D v, Complex<V> w)
      : power(binade_of(lesser(larger_part(w), V(8)))),
        square(power * power * (1.0 / 64)),
        whole(nearest_integer(plain(v))) {
    const Complex<V> scaled = w * unit_scale(power) * 8;
    inverse = reciprocal(scaled);
    lost = inverse_residual(scaled, inverse) * inverse;
    offset = inverse * ((v - whole) * 2);
  }

  SO_MEMBER Complex<D> at(V n) const {
    const V twice = fma(n, 2, whole * 2);
    return fma(inverse, twice, fma(lost, twice, offset));
  }

  // That plus 2 i, which vanishes at the turning point.
  SO_MEMBER Complex<D> excess_at(V n) const {
    const V twice = fma(n, 2, whole * 2);
    return fma(inverse, twice, Complex<V>{0, 2}) + fma(lost, twice, offset);
  }
};

// How far above max(v, |w|) a downward recurrence of I must start.
template <class V>
SO_INLINE V miller_depth(V v, V modulus) {
  const V margin = fma(rough_cube_root(modulus), kIsSingle<V> ? 4.5 : 7.4, kIsSingle<V> ? 3 : 4);
  return nearest_integer(greater(modulus - v, V(0)) + margin);
}

// K at the orders v - 1 and v, and I at v and v + 1. I is right only in lanes that had a depth.
template <class D>
struct Climbed {
  Neighbours<Complex<D>> k, i;
  Extended<Plain<D>> exponent;  // I lacks its exponential, and K the inverse.

  friend SO_MEMBER Climbed select(Mask<D> mask, Climbed a, Climbed b) {
    return {select(mask, a.k, b.k), select(mask, a.i, b.i), select(mask, a.exponent, b.exponent)};
  }
};

// From K and w times the next order's, at v - steps. If there is no step, that order is -v.
template <class D, class V>
SO_INLINE Climbed<D> climb_from_lowest_k(Neighbours<Complex<D>> start, const Ladder<D>& ladder,
                                         V steps, V depth, D v, Complex<V> w) {
  Neighbours<Complex<D>> k{start.lower, start.upper * ladder.inverse};
  for (V n = 1 - steps; any(n < 0); n = n + 1) {
    const Complex<D> next = fma(ladder.at(n), k.upper, k.lower * ladder.square);
    k = select(n < 0, {k.upper, next}, k);
  }
  const Mask<V> is_lowest = steps == 0;
  const Complex<D> value = select(is_lowest, k.lower, k.upper);
  const V scale = unit_scale(larger_part(value));
  const Extended<V> exponent =
      steps * (log_of_power(ladder.power) + log_of_power(V(0.125))) + log_of_power(scale);
  k = {select(is_lowest, k.upper * (scale * 8) * unit_scale(ladder.power),
              k.lower * ladder.power * (scale * 0.125)),
       value * scale};
  Neighbours<Complex<D>> i{1, 0};
  if (!any(depth > 0)) return {k, i, exponent};

  for (V n = depth; any(n > 0); n = n - 1) {
    const Complex<D> next = fma(ladder.at(n), i.lower, i.upper * ladder.square);
    i = select(n > 0, {next, i.lower}, i);
  }
  i.upper = i.upper * ladder.power * 0.125;
  const Complex<D> size =
      reciprocal(fma(fma(k.upper, v * 2, k.lower * w), i.lower, i.upper * w * k.upper));
  return {k, {i.lower * size, i.upper * size}, exponent};
}

// Beside the turning point each term is nearly -i times the one before, and the plain recurrence
// magnifies every rounding. So this carries the difference too (Reinsch's form).
template <class D>
struct Tread {
  Complex<D> value, difference;

  SO_MEMBER Complex<D> before() const { return times_i(value - difference); }

  SO_MEMBER Tread next(Mask<D> moves, Complex<D> excess) const {
    const Complex<D> change = fma(excess, value, -times_i(difference));
    return {select(moves, change - times_i(value), value), select(moves, change, difference)};
  }
};

// From K at the order v + 1 - steps, for |w| >= 8.
template <class D, class V>
SO_INLINE Climbed<D> climb_to_turning_point(Tread<D> k, const Ladder<D>& ladder, V steps, V depth,
                                            Complex<V> w) {
  for (V n = 1 - steps; any(n < 0); n = n + 1) k = k.next(n < 0, ladder.excess_at(n));
  Tread<D> i{1, 1};
  for (V n = depth; any(n > 0); n = n - 1) i = i.next(n > 0, ladder.excess_at(n));
  const Tread<D> above = k.next(everywhere<V>(true), ladder.excess_at(0));
  const Complex<D> size =
      reciprocal(fma(i.value, above.difference, -times_i(k.value * i.difference)) * w);
  return {{k.before(), k.value}, {i.value * size, i.before() * size}, {0, 0}};
}

}  // namespace specialops
