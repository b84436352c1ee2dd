// The reciprocal, square root, logarithm and exponential of a complex number, on packs and on dual
// numbers. The first three scale their operand, which must be finite and have a normal part, so
// that nothing overflows on the way. The sign of a zero picks the side of a cut.
// Error: under 2 eps of the result's modulus.
#pragma once

#include "elementary/extended_log.h"
#include "elementary/generated/arctangent.h"
#include "elementary/scaled_exp.h"
#include "elementary/sine.h"
#include "numbers/complex.h"

namespace specialops {

// The largest power of two that is no greater, for a positive normal number.
template <class V>
SO_INLINE V binade_of(V size) {
  return from_bits<V>(to_bits(size) & ~((Unsigned<V>(1) << kFractionBits<V>)-1));
}

// The power of two that brings this size into [1, 2), or the largest sizes into [2, 4).
template <class V>
SO_INLINE V unit_scale(V size) {
  const Bits<V> one = to_bits(V(1));
  return from_bits<V>(one + one - to_bits(binade_of(lesser(size, V(1 / kSmallest<V>)))));
}

// Of a normal power of two.
template <class V>
SO_INLINE Extended<V> log_of_power(V power) {
  const V k = reduce_toward(power, V(1)).k;
  return k * Extended<V>{kLn2<V>, kLn2Low<V>};
}

template <class V>
SO_INLINE Mask<V> has_sign_bit(V x) {
  return times_sign_of(V(1), x) < 0;
}

template <class D>
SO_INLINE Complex<D> reciprocal(Complex<D> z) {
  if constexpr (kDepth<D> > 0) {
    const auto f = reciprocal(value_of(z));
    return chain(z, f, [&](auto slope) SO_LAMBDA { return -f * (f * slope); });
  } else {
    const D scale = unit_scale(larger_part(z));
    z = z * scale;
    return conjugate(z) * reciprocal(norm(z)) * scale;
  }
}

// 1 - z inverse. Beside an axis it is nearly exact, since the larger product comes first.
template <class V>
SO_INLINE Complex<V> inverse_residual(Complex<V> z, Complex<V> inverse) {
  const auto [x, y] = z;
  const V real = select(abs(x) < abs(y), fma(-x, inverse.real, fma(y, inverse.imaginary, 1)),
                        fma(y, inverse.imaginary, fma(-x, inverse.real, 1)));
  return {real, fma(-x, inverse.imaginary, -y * inverse.real)};
}

template <class D>
SO_INLINE Complex<D> sqrt(Complex<D> z) {
  if constexpr (kDepth<D> > 0) {
    const auto f = sqrt(value_of(z)), derivative = reciprocal(f) * 0.5;
    return chain(z, f, [&](auto slope) SO_LAMBDA { return derivative * slope; });
  } else {
    const D size = larger_part(z);
    constexpr Scalar<D> kFar = kIsSingle<D> ? 0x1p40 : 0x1p300;
    const D root_scale = select(size > kFar, D(1 / kFar), select(size < 1 / kFar, D(kFar), D(1)));
    const Complex<D> scaled = z * (root_scale * root_scale);
    const D larger =
        sqrt_normal((sqrt_normal(norm(scaled)) + abs(scaled.real)) * 0.5) * reciprocal(root_scale);
    const D smaller = divide(abs(z.imaginary), larger + larger);
    const Mask<D> left = z.real < 0;
    return {select(left, smaller, larger),
            times_sign_of(select(left, larger, smaller), z.imaginary)};
  }
}

// atan2(y, x), where the larger part is of moderate size.
template <class V>
SO_INLINE V argument_of(Complex<V> z) {
  const V x = abs(z.real), y = abs(z.imaginary);
  const Mask<V> steep = x < y, left = z.real < 0;
  const V slope = divide(select(steep, x, y), select(steep, y, x)), square = slope * slope;
  const V angle = fma(slope * square, arctangent_tail(square), slope);
  const V quarters = select(steep, V(0.5), select(left, V(1), V(0)));
  const V turned = select(differ(steep, left), -angle, angle);
  return times_sign_of(fma(quarters, kPiHigh<V>, fma(quarters, kPiMiddle<V>, turned)), z.imaginary);
}

// A complex number whose real part has twice the digits.
template <class D>
struct ExtendedComplex {
  Complex<D> high;
  Plain<D> low;

  SO_MEMBER Extended<D> real() const { return {high.real, low}; }
  SO_MEMBER Complex<D> rounded() const { return high + low; }
};

// Of z + low. The real part keeps its relative accuracy beside the unit circle.
template <class D, class V = Plain<D>>
SO_INLINE ExtendedComplex<D> log_extended(Complex<D> z, V low = 0) {
  if constexpr (kDepth<D> > 0) {
    const auto f = log_extended(value_of(z), low);
    const auto inverse = reciprocal(value_of(z));
    return {chain(z, f.high, [&](auto slope) SO_LAMBDA { return inverse * slope; }), f.low};
  } else {
    const V size = larger_part(z);
    const V scale = select((size > 0.5) & (size < 2), V(1), unit_scale(size));
    const auto [x, y] = z * scale;
    const Extended<V> square = exact_product(x, x) + exact_product(y, y);
    const Extended<V> twice =
        log_extended(fast_two_sum(square.high, fma(x + x, low * scale, square.low)));
    const Extended<V> real = Extended<V>{twice.high * 0.5, twice.low * 0.5} + -log_of_power(scale);
    return {{real.high, argument_of(Complex<V>{x, y})}, real.low};
  }
}

template <class D>
SO_INLINE Complex<D> log(Complex<D> z) {
  return log_extended(z).rounded();
}

template <class D>
SO_INLINE Complex<D> on_unit_circle(SineAndCosine<D> angle) {
  return {angle.cosine, angle.sine};
}

// An exponential whose power of two is applied last.
template <class D>
struct ScaledComplex {
  Scaled<D> size;
  Complex<D> turn;

  template <class Other>
  SO_MEMBER auto times(Other factor) const {
    const auto turned = turn * factor;
    return complex_of(size.times(turned.real), size.times(turned.imaginary));
  }
};

// Either part may be infinite. A phase that is gives NaN, unless the result vanishes.
template <class D, class V = Plain<D>>
SO_INLINE ScaledComplex<D> scaled_exp(Extended<D> real, Extended<D> imaginary) {
  real.low = select(abs(plain(real.high)) <= kLargest<V>, real.low, V(0));
  const Scaled<D> size = scaled_exp(real);
  const D phase = select(size.power.vanishes, D(0), imaginary.high);
  return {size,
          on_unit_circle(sin_cos(phase, select(abs(imaginary.low) < 64, imaginary.low, V(0))))};
}

template <class V>
SO_INLINE ScaledComplex<V> scaled_exp(Complex<V> z) {
  return scaled_exp(Extended<V>{z.real, 0}, Extended<V>{z.imaginary, 0});
}

template <class V>
SO_INLINE Complex<V> complex_nan() {
  return {V(not_a_number()), V(not_a_number())};
}

}  // namespace specialops
