// jv_ratio, J_(v+1) / J_v for v >= -1, from the ratio of I at w = |Im z| + i |Re z|. Its slopes
// come from dual numbers in both operands, since Riccati's equation for them cancels.
//   where debye.h is sound   its series, whose exponentials cancel or leave only exp(-2 xi)
//   elsewhere                the continued fraction (DLMF 10.33.1)
// Error: within 32 ulps + 2 eps (|v df/dv| + |z df/dz|) of the modulus in float32, and twice that
// in float64.
#pragma once

#include "functions/bessel/complex/connection.h"
#include "methods/backward.h"

namespace specialops {

// With kWaveAlone, only what the term in exp(-2 xi) adds.
template <bool kWaveAlone = false, class D, class V = Plain<D>>
SO_INLINE Complex<D> ratio_by_debye(D v, Complex<D> w, Mask<V> wanted) {
  const ComplexDebye<D, D> at(v, w, true);
  DebyeFactor<D> f = at.factor(1, at.decay);
  const Mask<V> oscillates = wanted & (w.imaginary > v) & (w.real < 0x1p20);
  if (any(oscillates)) {
    const ComplexExponent<D> xi = at.exponent();
    const Mask<V> outer = xi.lacks_argument;
    // i exp(i pi v - 2 xi)
    const Complex<D> along = conjugate(on_unit_circle(sin_cos(select(outer, w.imaginary, D(0)))));
    const Complex<D> turn =
        along * on_unit_circle(sin_cos_pi(select(outer, v * 0.5, D(0)))) *
        on_unit_circle(sin_cos(select(oscillates, -xi.imaginary.high, D(0)), -xi.imaginary.low));
    const D size = exp((xi.real.rounded() + select(outer, w.real, D(0))) * -2);
    const Complex<D> weight = times_i(turn * turn) * size;
    const DebyeFactor<D> k = at.factor(-1, fma(reciprocal(w), v * -2, -at.decay));
    if constexpr (kWaveAlone) {
      return weight * (k.slope * f.value - f.slope * k.value) *
             reciprocal(f.value * fma(weight, k.value, f.value));
    }
    f = select(oscillates, {fma(weight, k.value, f.value), fma(weight, k.slope, f.slope)}, f);
  }
  return kWaveAlone ? 0 : f.slope * reciprocal(f.value);
}

// Near 0 the fraction is multiplied through by w, so that no slope has a pole there.
template <class D, class V = Plain<D>>
SO_INLINE Complex<D> ratio_by_fraction(D v, Complex<D> w, Mask<V> wanted) {
  const V modulus = sqrt(norm(plain(w)));
  const Mask<V> near = modulus < 2;
  const Complex<D> inverse = reciprocal(w);
  const Complex<V> lost = inverse_residual(plain(w), plain(inverse)) * plain(inverse);
  const Complex<D> top = select(near, w, 1), rate = select(near, 1, inverse + lost) * 2;
  const V depth = select(wanted, miller_depth(plain(v), modulus) + 2, V(0));
  return backward<Complex<D>>(depth, 1, [&](V n, Complex<D> above) SO_LAMBDA {
    // The sum v + n is exact only at the last step, where it may cancel.
    const Complex<D> own = select(n == 1, rate * (v + 1), fma(rate, n, rate * v));
    Complex<D> bottom = fma(top, above, own);
    // A pole on the way must not become a NaN.
    const Mask<V> is_pole = (n > 1) & (larger_part(bottom) == 0);
    bottom.imaginary = bottom.imaginary + select(is_pole, V(kEpsilon<V> / 4), V(0));
    return top * reciprocal(bottom);
  });
}

// For any operands.
template <class D, class V = Plain<D>>
SO_SHARED Complex<D> bessel_ratio(D v, Complex<D> z) {
  const Complex<V> point = plain(z);
  const V size = larger_part(point);
  const Mask<V> is_defined = (v >= -1) & (v <= kHighestComplexOrder) & (size == size);
  // At v = -1 it is minus the inverse of the next ratio, which is z / 2 here.
  const Mask<V> is_steep = (v == -1) & (size < (kIsSingle<V> ? 0x1p-20 : 0x1p-200));
  const Mask<V> is_inside = is_defined & (size <= kLargest<V>);
  const Mask<V> left = has_sign_bit(point.real), below = has_sign_bit(point.imaginary);
  const Complex<D> w = select(
      is_inside,
      Complex<D>{select(below, -z.imaginary, z.imaginary), select(left, -z.real, z.real)}, 64);
  const D order = select(is_inside, v, D(0));
  // The series would lose its small terms to underflow.
  const Mask<V> is_far = is_debye_sound(plain(order), plain(w)) & !(size < 0x1p-30);
  Complex<D> r = 0;
  if (any(is_far)) r = ratio_by_debye(order, w, is_far);
  if (any(!is_far)) r = select(is_far, r, ratio_by_fraction(order, w, !is_far));
  if (SO_UNLIKELY(any(is_steep))) {
    // Its slope in v has overflowed by then, and must not do so on the way.
    const Complex<V> inverse = reciprocal(
        plain(w) * greater(V(1), unit_scale(size) * (kIsSingle<V> ? 0x1p-60 : 0x1p-500)));
    r = select(is_steep, reciprocal(fma(inverse, (v + 1) * 4, w)) * 2, r);
  }
  r = select(is_inside, r, 1);
  // The ratio of J at i conj(w) is i conj(r), and it is odd.
  Complex<D> f{select(left, -r.imaginary, r.imaginary), select(below, -r.real, r.real)};
  f.real = select(is_steep & (size < kSmallest<V>), D(times_sign_of(V(infinity()), -point.real)),
                  f.real);
  const Mask<V> has_limit = is_inside | (is_defined & (abs(point.imaginary) > kLargest<V>));
  return select(has_limit, real_on_the_axis(point, is_inside, f), {undefined<D>(), undefined<D>()});
}

template <class D>
SO_OUTLINE Complex<D> outlined_ratio(D v, Complex<D> z) {
  return bessel_ratio(v, z);
}

}  // namespace specialops
