// The Matern correlation's derivatives in r. In s = nu r^2 / 2 each derivative lowers K's order by
// one (DLMF 10.29.4). The chain rule's terms cancel only at small r beside nu = 0 or a
// half-integer, where the power series (DLMF 10.25.2, 10.27.4) takes over.
#pragma once

#include "functions/modified_bessel/matern.h"

namespace specialops {

// The m-th derivative of M in s = nu r^2 / 2, times (-1)^m: 2 (z / 2)^(nu - m) K_(nu - m) /
// gamma(nu). Unless `is_whole`, the power is |nu - m|.
template <class D>
SO_OUTLINE Pending<D> matern_lowered(D nu, Double r, int m, bool by_debye, bool is_whole = true) {
  const D order = nu - double(m);
  if (by_debye) {
    Pending<D> f = matern_by_debye(order, r, nu / order, false);
    for (int i = 1; i <= m; ++i) f.exponent = f.exponent + Extended<D>{-log(nu - double(i)), 0};
    return f;
  }
  const auto [z, change] = matern_argument(nu, r);
  const Extended<Double> log_half_z = log_extended(z, Double(2));
  Pending<D> f = power_times_k(abs(order), z, change, log_half_z);
  if (is_whole && any(order < 0)) {
    const D twice = order * 2;
    f.exponent = f.exponent + twice * log_half_z + Extended<D>{twice * log1p(change), 0};
  }
  f.value = f.value * matern_constant(nu);
  return f;
}

// gamma(1 - nu) / gamma(1 + nu)
template <class D>
SO_OUTLINE D gamma_quotient(D nu) {
  if (any(nu < 0.5))
    return (1 + reciprocal_gamma_minus_one(nu)) / (1 + reciprocal_gamma_minus_one(-nu));
  const D inverse = matern_constant(nu) * 0.5;
  return inverse * inverse * kPi<Double> / (nu * sin_cos_pi(nu).sine);
}

// The k-th derivative in r of the sum of s^(m + power) lead / (m! (1 + shift)_m).
template <class D>
SO_OUTLINE D matern_series(D nu, double r, int k, D lead, D power, D shift, D sum) {
  const Extended<Double> log_r = log_extended(Double(r));
  const Extended<D> scale{power * log(nu * 0.5), 0};
  SO_NO_UNROLL
  for (int m = 0; m < 24 + k / 2; ++m) {
    const D degree = (power + double(m)) * 2;
    D term = lead;
    SO_NO_UNROLL
    for (int i = 0; i < k; ++i) term = term * (degree - double(i));
    term = scaled_exp((degree - double(k)) * log_r + scale).times(term);
    sum = each_part(sum, term, SumUnlessInfinite{});
    lead = lead * nu / ((shift + (m + 1.0)) * (2 * m + 2.0));
  }
  return sum;
}

SO_INLINE bool suits_matern_series(Double nu, Double r, int k) {
  return any((nu * 2 < k + 1) & (sqrt(nu * 2) * r < 2 + k / 4.0));
}

// Below this nu, the two series of M cancel, so their terms are taken in pairs.
constexpr double kMaternPairsBelow = 0.25;

// The k-th derivative, for k > 0, in r if `degree` is 2 and in r^2 if it is 1.
template <class D>
SO_OUTLINE D matern_paired_series(D nu, double r, int k, double degree) {
  const D s = nu * (r / 2) * r;
  D gap = matern_singular_exponent(nu, r);  // The logarithm of a pair's quotient.
  D term = 1, sum = 0;
  SO_NO_UNROLL
  for (int m = 0; m < 24 + k / 2; ++m) {
    // Differentiating brings down `falling` from the regular power, and `more` too from the other.
    double falling = 1;
    D more = 0;
    SO_NO_UNROLL
    for (int i = 0; i < k; ++i) {
      more = fma(more, fma(nu, degree, degree * m - i), nu * (degree * falling));
      falling *= degree * m - i;
    }
    sum = fma(-term, fma(expm1(gap), falling, exp(gap) * more), sum);
    term = term * s / ((m + 1.0 - nu) * (m + 1.0));
    gap = gap + log1p(nu * -2 / (nu + (m + 1.0)));
  }
  // A slope that has overflowed here might have come back into range, so it becomes NaN.
  return scaled_exp(Double(-2 * k / degree) * log_extended(Double(r))).times(sum + sum * 0);
}

// The k-th derivative in r, by the chain rule through s.
template <class D>
SO_OUTLINE D matern_by_chain_rule(D nu, double r, int k) {
  // Below nu = 26 + k the recurrence is used, which would overflow at much higher orders.
  if (k > kHighestDerivative) return undefined<D>();
  if (k == 0 || !(any(nu >= kLowestSmoothness) && r >= 0 && r < infinity())) {
    return matern_anywhere(nu, r, false).value;
  }
  if (r < kSmallest<Double>) return matern_at_zero(nu, k);
  const Double order = plain(nu);
  const bool is_near = suits_matern_series(order, r, k);
  if (is_near && any(order < kMaternPairsBelow)) return matern_paired_series(nu, r, k, 2);
  if (is_matern_near_zero(scalar(order), r)) return matern_near_zero(nu, r, k);
  if (r > 1000 && any(nu * r * r > 2e6)) return 0;
  if (is_near && any(abs(offset_from_integer(order)) >= 0.25)) {
    const D singular = matern_series(nu, r, k, -gamma_quotient(nu), nu, nu, D(0));
    return matern_series(nu, r, k, D(1), D(0), -nu, singular);
  }
  nu = select(nu < 0x1p100, nu, D(0x1p100));
  const Extended<Double> log_r = log_extended(Double(r));
  const D log_nu = log(nu);
  D sum = 0;
  double weight = k % 2 ? -1 : 1;
  SO_NO_UNROLL
  for (int j = 0; 2 * j <= k; ++j) {
    const Pending<D> f = matern_lowered(nu, r, k - j, any(nu > kDebyeReach<Double> + k));
    const auto exponent = f.exponent + D(k - 2 * j) * log_r + D(k - j) * Extended<D>{log_nu, 0};
    sum = each_part(sum, scaled_exp(exponent).times(f.value * weight), SumUnlessInfinite{});
    weight *= -0.5 * (k - 2 * j) * (k - 2 * j - 1) / (j + 1);
  }
  return sum;
}

// Whether M is so near 1 that its slopes in nu need matern_less_one.
SO_INLINE bool is_matern_flat(Double nu, Double r) {
  return any((nu >= 0.25) & (nu < 0x1p100) & (r >= 0x1p-400) & (r < 0.5));
}

// By the power series, if that ends before its terms meet their poles in nu. Otherwise it is the
// integral of the slope, by a double exponential rule in -log of the share of r.
template <class D>
SO_OUTLINE D matern_less_one(D nu, double r) {
  D term = 1, sum = 0;
  const double last = scalar(plain(nu)) - 1;
  SO_NO_UNROLL
  for (double m = 1; m < last; ++m) {
    term = term * (1 + m / (nu - m)) * (r * r / (-2 * m));
    sum = sum + term;
    if (any(abs(term) < abs(plain(sum)) * 0x1p-60)) return sum;
  }
  constexpr double kStep = 0.1875;
  const Double rate = lesser(plain(nu), Double(1)) * 2;
  sum = 0;
  SO_NO_UNROLL
  for (double u = -3.75; u < 4.2; u += kStep) {
    const Double bend = exp(Double(-u)), depth = exp(u - bend) / rate, at = exp(-depth) * r;
    sum = fma(matern_by_chain_rule(nu, scalar(at), 1), at * depth * (bend + 1) * kStep, sum);
  }
  return sum;
}

template <class D>
SO_INLINE D matern_derivative(D nu, double r, int k) {
  if (k == 0 && is_matern_flat(plain(nu), r)) return matern_less_one(nu, r) + 1;
  return matern_by_chain_rule(nu, r, k);
}

}  // namespace specialops
