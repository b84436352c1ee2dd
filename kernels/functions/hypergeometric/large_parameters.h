// Gauss's function of a real z, where its parameters are too large for any series. One number at a
// time, in float64. Both forms are exponentials of sums in which nothing cancels.
//   z = 1   Gauss's sum (DLMF 15.4.20)
//   z < 1   Euler's integral (15.6.1), if an upper parameter lies between 0 and c - 1
#pragma once

#include "functions/hypergeometric/gamma_factor.h"

namespace specialops {

// gamma(top) / gamma(bottom), where step = top - bottom.
template <class F>
SO_OUTLINE GammaQuotient<F> gamma_rise(Extended<F> top, Extended<F> bottom, Extended<F> step) {
  if (!any((top.high >= 16) & (bottom.high >= 16))) return gamma_quotient(top, bottom, step);
  // Stirling's series (5.11.1), subtracted term by term.
  const F x = top.high, w = bottom.high, a = step.high;
  const F log_ratio = any(abs(a) < w * 0.5) ? log1p(a / w) : log(x / w);
  const F rest =
      fma(w - 0.5, log_ratio, -a) + (stirling_remainder(1 / x) - stirling_remainder(1 / w));
  return {1, a * log_extended(plain(x)) + Extended<F>{fma(a, log_tangent(x), rest), 0}};
}

template <class F>
SO_INLINE GammaQuotient<F> gauss_sum(const Parameters<F, 3>& p) {
  const bool is_ordered = any(abs(p.at[0].high) <= abs(p.at[1].high));
  const Extended<F> a = p.at[!is_ordered], b = p.at[is_ordered], c = p.at[2];
  const Extended<F> c_less_b = difference_of(c, b), excess = difference_of(c_less_b, a);
  if (!any(excess.high > 0)) return {undefined<F>(), {0, 0}};
  const GammaQuotient<F> first = gamma_rise(c, difference_of(c, a), a);
  const GammaQuotient<F> second = gamma_rise(excess, c_less_b, -a);
  return {first.factor * second.factor, first.exponent + second.exponent};
}

// A sum of exponentials, over the largest of them.
template <class F>
struct RunningExponentials {
  F sum = 0;
  Double peak = -kLargest<Double>;

  SO_MEMBER void add(F exponent) {
    if (any(exponent > peak)) sum = sum * exp(peak - plain(exponent)), peak = plain(exponent);
    if (any(exponent - peak > kExpLowest<Double>)) sum = sum + exp_in_range(exponent - peak);
  }
};

// The mean of (1 - z t)^-a over the beta distribution with the shapes b and c - b, by the
// trapezoidal rule in the log odds of t.
template <class F>
SO_INLINE GammaQuotient<F> euler_integral(const Parameters<F, 3>& p, Double z) {
  using V = Double;
  const auto suits = [&](int i) SO_LAMBDA {
    return any((p.at[i].high >= 0x1p-20) & (p.at[2].high - p.at[i].high >= 1));
  };
  const int chosen = suits(1) && (!suits(0) || any(p.at[1].high > p.at[0].high));
  const F a = p.at[!chosen].high, b = p.at[chosen].high,
          rest = difference_of(p.at[2], p.at[chosen]).high;
  const V size = abs(plain(a)) + 1, step = 0.4 / sqrt(lesser(plain(b), plain(rest)) + size + 4);
  // Left of `first` the terms are a geometric series, or negligible.
  const V reach = fma(abs(z), size, plain(b) + plain(rest)), width = sqrt(plain(b));
  const V first = log(plain(b) / reach) - lesser(V(45), 12 / width + 50 / plain(b)) -
                  log(lesser(plain(b), V(1)));
  const V last =
      log((plain(b) + size + 50) / plain(rest)) + 50 / plain(rest) + 2 - log(lesser(1 - z, V(1)));
  const V nodes = (last - first) / step;
  if (!suits(chosen) || !any((nodes < 0x1p14) & (abs(z) < 0x1p500)))
    return {undefined<F>(), {0, 0}};
  RunningExponentials<F> whole, weighted;
  const int count = static_cast<int>(scalar(nodes)) + 1;
  SO_NO_UNROLL
  for (int k = 0; k < count; ++k) {
    const V odds = exp(fma(step, double(k), first));
    F weight = -fma(b, log1p(1 / odds), rest * log1p(odds));
    if (k == 0) weight = weight - log(-expm1(b * -step));
    const V move = -z * odds / (1 + odds);
    whole.add(weight);
    weighted.add(
        fma(-a, any(move > -0.5) ? log1p(move) : log(fma(1 - z, odds, 1) / (1 + odds)), weight));
  }
  return {weighted.sum / whole.sum, constant_in<F>(exact_sum(weighted.peak, -whole.peak))};
}

template <class F>
SO_OUTLINE F gauss_at_large_parameters(const Parameters<F, 3>& p, Double z, Weight<F> weight) {
  const GammaQuotient<F> f = any(z == 1) ? gauss_sum(p) : euler_integral(p, z);
  return scaled_exp(f.exponent + constant_in<F>(weight.exponent)).times(f.factor * weight.factor);
}

}  // namespace specialops
