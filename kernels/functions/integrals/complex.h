// The exponential integral E1 of a complex argument. With d = |z| + Re z:
//   d < 2, |z| < 24 (48 in float64)   the power series (DLMF 6.6.2), which cancels by exp(d)
//   elsewhere                         the continued fraction (DLMF 6.9.1), whose error after n
//   steps
//                                     is exp(-sqrt(8 n d)). Far out a few steps serve even on the
//                                     cut, where they lack the jump of 2 pi i.
// Error: within 32 ulps + 2 eps |z f'| of the modulus in float32, and twice that in float64.
#pragma once

#include "functions/integrals/generated/complex.h"
#include "methods/backward.h"
#include "methods/complex_function.h"

namespace specialops {

// For finite z other than 0.
template <class V>
SO_INLINE Complex<V> complex_exp1(Complex<V> z) {
  constexpr bool kSingle = kIsSingle<V>;
  const Mask<V> far = !(norm(z) < (kSingle ? 24 * 24 : 48 * 48));
  const V size = sqrt(norm(z)), distance = size + z.real;
  const Mask<V> near = (!far) & (distance < 2);
  Complex<V> value = 0;
  if (any(!near)) {
    const V depth = select(far, V(0), (kSingle ? 36 : 176) / distance) + (kSingle ? 4 : 8);
    const Complex<V> tail = backward<Complex<V>>(
        select(near, V(0), nearest_integer(depth)), 1, [&](V n, Complex<V> above) SO_LAMBDA {
          return reciprocal(z + fma(n, 2, 1) - above) * (n * n);
        });
    // The divisor's power of two joins the exponent, since its reciprocal can underflow.
    const V scale = unit_scale(larger_part(z));
    const auto power =
        scaled_exp(log_of_power(scale) + Extended<V>{-z.real, 0}, Extended<V>{-z.imaginary, 0});
    value = power.times(reciprocal((z + 1 - tail) * scale));
    const Mask<V> on_cut = far & (z.real < 0) & (z.imaginary * z.imaginary < z.real * -4);
    value.imaginary = value.imaginary - select(on_cut, times_sign_of(V(kPi<V>), z.imaginary), V(0));
  }
  if (!any(near)) return value;
  const V terms = fma(sqrt(size), kSingle ? 5.8 : 8.6, size + (kSingle ? 5 : 11));
  const Complex<V> tail = backward<Complex<V>>(
      select(near, nearest_integer(terms), V(0)), 1, [&](V k, Complex<V> above) SO_LAMBDA {
        return fma(z, above, z) * divide(-k, (k + 1) * (k + 1));
      });
  const ExtendedComplex<V> logarithm = log_extended(z);
  return select(near, fma(z, tail, z - kEuler<V>) - logarithm.high - logarithm.low, value);
}

struct ComplexExp1 {
  template <class V>
  SO_MEMBER auto operator()(Value wanted, Complex<V> z) const {
    const Mask<V> is_zero = larger_part(z) < kSmallest<V>;
    const Mask<V> vanishes = (abs(z.imaginary) > kLargest<V>)&(z.real >= -kLargest<V>);
    const Complex<V> inside = complex_exp1(select(is_zero | vanishes, 1, finite(z)));
    const Complex<V> value = select(is_zero, infinity(), select(vanishes, 0, inside));
    return complex_results(wanted, z, {value, 0});
  }
};

}  // namespace specialops
