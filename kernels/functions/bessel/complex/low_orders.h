// K at the order mu in [-1/2, 1/2] and w in the first quadrant, by Temme's two methods (J. Comput.
// Phys. 19, 1975), on packs or dual numbers. With d = |w| + Re w:
//   d < 1.75    his series, which cancels by about exp(d)
//   elsewhere   backward recurrence of U(mu + 1/2 + n, 2 mu + 1, 2 w), with an error of about
//               exp(-2 sqrt(n d)). At mu = 1/2 it takes no step.
#pragma once

#include "functions/bessel/generated/real_order.h"
#include "functions/gamma/gamma.h"
#include "methods/complex_function.h"
#include "methods/recurrence.h"

namespace specialops {

constexpr double kComplexKSeam = 1.75;

// K_mu and w K_(mu + 1).
template <class D, class V>
SO_INLINE Neighbours<Complex<D>> k_by_series(D mu, Complex<V> w) {
  using T = Scalar<V>;
  const ReciprocalGamma<D> parts = reciprocal_gamma_parts(mu);
  const D even = mu * mu * parts.even, odd = parts.odd;
  const ExtendedComplex<V> log_w = log_extended(w);
  const Extended<V> log_size = log_w.real() + Extended<V>{-kLn2<V>, -kLn2Low<V>};
  const Complex<V> logarithm{log_size.rounded(), log_w.high.imaginary};

  // up = exp(sigma), with sigma = -mu log(w / 2).
  const Extended<D> exponent = -(mu * log_size);
  const D unrounded = exp_in_range(exponent.high), size = fma(unrounded, exponent.low, unrounded);
  const Complex<D> turn = on_unit_circle(sin_cos_pi(mu * (logarithm.imaginary * -kInversePi<V>)));
  const Complex<D> up = turn * size, down = conjugate(turn) * reciprocal(size);
  const Complex<D> square = logarithm * logarithm * (mu * mu);
  Complex<D> sinhc = 1;
  SO_UNROLL_IF(kIsLight<Complex<D>>)
  for (int k = kIsSingle<V> ? 5 : 10; k > 0; --k) {
    sinhc = fma(square * (T(1) / (2 * k * (2 * k + 1))), sinhc, 1);
  }
  const Mask<V> small = norm(plain(square)) < 1;
  const Complex<D> lead =  // sinh(sigma) / mu
      select(small, -logarithm * sinhc, (up - down) * reciprocal(select(small, D(1), mu + mu)));

  const D right = fma(mu, odd, even), left = fma(-mu, odd, even);
  Complex<D> f = (lead + fma(up + down, odd * -0.5, lead * even)) *
                 reciprocal(1 + fma(right, left, even + even));
  Complex<D> p = up * divide(V(0.5), 1 + right), q = down * divide(V(0.5), 1 + left);
  const Complex<V> step = w * w * 0.25;
  const Neighbours<Complex<D>> first{f, p};
  Neighbours<Complex<D>> rest{0, 0};
  Complex<V> power = 1;
  SO_NO_UNROLL
  for (T k = 1; k <= (kIsSingle<V> ? 7 : 12); ++k) {
    const D weight = reciprocal(fma(mu * mu, -k, k * k * k));
    f = fma(f, k, p + q) * weight;
    p = p * ((mu + k) * weight);
    q = q * ((k - mu) * weight);
    power = power * step;
    rest = {fma(f, power, rest.lower), fma(fma(f, -k, p), power, rest.upper)};
  }
  return {first.lower + rest.lower, (first.upper + rest.upper) * 2};
}

// The same, times exp(w), in the lanes whose d is given. The others' is 0.
template <class D, class V>
SO_INLINE Neighbours<Complex<D>> k_by_recurrence(D mu, Complex<V> w, V distance) {
  Mask<V> recurs = distance > 0;
  if constexpr (kDepth<D> == 0) recurs = recurs & (abs(mu) != 0.5);
  const V depth = fma(reciprocal(distance), kIsSingle<V> ? 60 : 310, kIsSingle<V> ? 5 : 11);
  // n! U, what the step before adds to the next, and what it adds to the normalising sum.
  Complex<D> current = 1, above = 0, tail = 0;
  for (V n = select(recurs, nearest_integer(depth), V(0)); any(n > 0); n = n - 1) {
    const V inverse = reciprocal(n);
    const D weight = fma(-mu, mu, (n - 0.5) * (n - 0.5)) * inverse;
    const Complex<D> next = fma((w + n) * 2, current, -above) * inverse;
    tail = select(n > 0, (current + tail) * (weight * inverse), tail);
    above = select(n > 0, current * weight, above);
    current = select(n > 0, next, current);
  }
  const Complex<V> lead = reciprocal(sqrt(w)) * kSqrtHalfPi<V>;
  const Complex<D> scale = -lead * reciprocal(current + tail), k = fma(tail, scale, lead);
  return {k, fma(k, w + (mu + 0.5), above * scale)};
}

}  // namespace specialops
