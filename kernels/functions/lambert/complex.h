// Lambert's W of a complex argument, on any branch (DLMF 4.13). By symmetry Im W >= 0, and W is the
// root of w + log(w) = log(z) + 2 pi i k. Halley's method finds it from
//   beside -1 / e   the series in p = sqrt(2 (e z + 1)) (DLMF 4.13.6), which is final at small p
//   k = 0, |z| < 3  a rational function of p that is exact at -1 / e and at 0
//   elsewhere       the asymptotic series (DLMF 4.13.10)
// Error: within 32 ulps + 2 eps |z f'| of the modulus in float32, and twice that in float64.
#pragma once

#include "functions/lambert/generated/lambertw.h"
#include "methods/complex_function.h"

namespace specialops {

// log(z) less half_turns times i pi, for Im z >= 0. Beside either half axis its angle is small.
template <class V>
struct HalfPlaneLog {
  V half_turns;
  ExtendedComplex<V> rest;

  SO_MEMBER explicit HalfPlaneLog(Complex<V> z)
      : half_turns(select(z.real < 0, V(1), V(0))), rest(log_extended(select(z.real < 0, -z, z))) {}
};

// For finite z other than 0, with Im z >= 0. For k < 0 it gives the conjugate.
template <class V>
SO_INLINE Complex<V> lambertw_above(V k, Complex<V> z) {
  constexpr Scalar<V> kE = 1 / kInverseE<V>;
  const HalfPlaneLog<V> log_z(z);
  const V sign = select(k < 0, V(-1), V(1));
  const V half_turns = fma(k, 2, log_z.half_turns) * sign, angle = log_z.rest.high.imaginary * sign;

  // Toward -infinity on the real axis, the leading logarithm is that of -w.
  const Mask<V> is_leftward = log_z.rest.high.real < -1.5;
  const Complex<V> lead{log_z.rest.high.real,
                        fma(select(is_leftward, half_turns - 1, half_turns), kPi<V>, angle)};
  const Complex<V> second = log(select(is_leftward, -lead, lead));
  Complex<V> w = fma(second, reciprocal(lead), lead - second);

  const Complex<V> offset{(z.real + kInverseE<V>)+kInverseELow<V>, z.imaginary};
  const Complex<V> root = sqrt(offset * (2 * kE));
  const Mask<V> is_principal = (k == 0) & (norm(z) < 9);
  constexpr Scalar<V> kThrough = 1 / (kE - 1) - 0.70710678;
  w = select(is_principal, z * kE * reciprocal(root * reciprocal(root * kThrough + 1) + 1), w);
  const Mask<V> is_beside = ((k == 0) | (k == -1)) & (norm(offset) < 0.0625);
  const Complex<V> p{root.real * sign, root.imaginary};
  w = select(is_beside,
             fma(fma(fma(fma(p, Complex<V>(-43.0 / 540), 11.0 / 72), p, -1.0 / 3), p, 1), p, -1),
             w);
  const Mask<V> is_tiny = (k == 0) & (larger_part(z) < (kIsSingle<V> ? 0x1p-13 : 0x1p-28));
  w = select(is_tiny, fma(-z, z, z), w);

  const Mask<V> is_final = is_tiny | (is_beside & (norm(p) < (kIsSingle<V> ? 0x1p-9 : 0x1p-21)));
  SO_NO_UNROLL
  for (int step = 0; step < (kIsSingle<V> ? 3 : 4); ++step) {
    w.imaginary = abs(w.imaginary);
    const HalfPlaneLog<V> log_w(w);
    const V turns = log_w.half_turns - half_turns;
    const Complex<V> residual{
        (log_w.rest.real() + -log_z.rest.real() + Extended<V>{w.real, 0}).rounded(),
        fma(turns, kPiHigh<V>, w.imaginary) +
            fma(turns, kPiMiddle<V>, log_w.rest.high.imaginary - angle)};
    const Complex<V> inverse = reciprocal(w + 1), newton = residual * inverse;
    w = select(is_final, w, fma(-w * newton, reciprocal(fma(newton, inverse * 0.5, 1)), w));
  }
  const Mask<V> is_real = (offset.real >= 0) & ((k == 0) | ((k == -1) & (z.real < 0)));
  return real_on_the_axis(z, is_real, w);
}

struct ComplexLambertw {
  double k;

  template <class V>
  SO_MEMBER auto operator()(Value wanted, Complex<V> z) const {
    const Mask<V> below = has_sign_bit(z.imaginary);
    const V branch = select(below, V(-k), V(k)), size = larger_part(z);
    const Complex<V> above = conjugate_if(below, z);
    Complex<V> w = conjugate_if(branch < 0, lambertw_above(branch, finite(above)));
    if (SO_UNLIKELY(any(!is_positive_normal(size)))) {
      const V angle = fma(branch, 2 * kPi<V>, log(finite(above)).imaginary);
      w = select(size > kLargest<V>, {size, angle}, w);
      w = select(size < kSmallest<V>, k == 0 ? above : Complex<V>(-infinity()), w);
    }
    return complex_results(wanted, z, {conjugate_if(below, w), 0});
  }
};

}  // namespace specialops
