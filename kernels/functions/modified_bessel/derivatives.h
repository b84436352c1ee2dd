// The k-th derivative in x of I and K, for k >= 2.
//   plain              the neighbouring orders (bessel/limits.h), whose terms have one sign
//   scaled, logarithm  log_series.h, since those sums cancel at large x, for each of the two terms
//                      of I at a negative order; near 0, the neighbouring orders or a power series
//   scaled logarithm   quotient_derivatives.h for v > -1, and else as for the logarithm
// Error: about 1e-11 at the highest k, beyond what rounding the inputs costs.
#pragma once

#include "functions/modified_bessel/log_series.h"
#include "methods/rescaling.h"

namespace specialops {

template <class D>
struct ModifiedNeighbour {
  Modified function;
  D v;
  double x, scale;

  SO_MEMBER D operator()(int shift) const {
    return modified_anywhere(function, v, shift, x, scale).value;
  }
};

// Of log I_v, for x < 1/2 and v > -1/2, from x I' / I = v + h_1 x^2 + h_2 x^4 + ...
template <class D>
SO_INLINE D log_i_derivative_near_zero(D* h, D v, double x, int k) {
  D sum = 0;
  SO_NO_UNROLL
  for (int m = 1; m < 2 * kHighestDerivative; ++m) {
    D rest = m == 1;
    SO_NO_UNROLL
    for (int j = 1; j < m; ++j) rest = fma(-h[j], h[m - j], rest);
    h[m] = rest / ((v + double(m)) * 2);
    double weight = 2 * m >= k;
    for (int i = 1; i < 2 * m; ++i) weight *= i < k ? 2 * m - i : x;
    sum = fma(h[m], weight, sum);
  }
  D pole = v;
  for (int i = 0; i < k; ++i)
    pole = select(plain(pole) == 0, with_plain(pole / x, 0), pole / x) * (i ? -i : 1.0);
  return sum + pole;
}

// The k-th derivative in x, from the coefficient of t^(k - 1) in the slope in t.
template <class D>
SO_INLINE D from_slope_series(D coefficient, double x, int k) {
  for (int i = 0; i < k; ++i) coefficient = coefficient * (i ? i : 1.0) / x;
  return coefficient;
}

// The k-th derivative of f over f, from the series g of log_series.h. It overwrites what follows.
template <class D>
SO_OUTLINE D relative_derivative(D* g, double x, int k) {
  D *const f = g + k, slope = 0;
  SO_NO_UNROLL
  for (int i = 0; i < k; ++i) {
    slope = g[i];
    SO_NO_UNROLL
    for (int j = 0; j < i; ++j) slope = fma(g[j], f[i - 1 - j], slope);
    f[i] = slope / (i + 1.0);
  }
  return from_slope_series(slope, x, k);
}

// Of the scaled I at the order -v, or of its logarithm, as a sum of I_v and K_v (DLMF 10.27.2).
template <class D>
SO_OUTLINE D reflected_i_derivative(bool is_logarithm, D v, double x, int k, double scale, D* g) {
  Pending<D> terms[2];
  D* const series[] = {g, g + k};
  SO_NO_UNROLL
  for (int n = 0; n < 2; ++n) {
    terms[n] = modified_once({n ? Bessel::K : Bessel::I, Form::kPlain, false}, v, x);
    terms[n].exponent = terms[n].exponent + Extended<D>{-x, 0};
    log_series(n ? Bessel::K : Bessel::I, v, x, k, series[n]);
  }
  terms[1].value = terms[1].value * sin_cos_pi(v).sine * kTwoOverPi<Double>;
  series[1][0] = series[1][0] - 2 * x;
  if (!is_logarithm) {
    D sum = 0;
    SO_NO_UNROLL
    for (int n = 1; n >= 0; --n) {
      const D factor = terms[n].value * relative_derivative(series[n], x, k) * scale;
      sum = sum + scaled_exp(terms[n].exponent).times(factor);
    }
    return sum;
  }
  // The smaller term's share p of the sum follows p' = p (1 - p) gap, and adds p gap to the slope.
  const Double depth = log(abs(plain(terms[0].value) / plain(terms[1].value)));
  const int lead = any(terms[1].exponent.high - terms[0].exponent.high > depth);
  const Pending<D>&large = terms[lead], &small = terms[1 - lead];
  const D rest = scaled_exp(small.exponent + -large.exponent).times(small.value);
  D *const gap = series[1 - lead], *const p = g + 2 * k, *const added = p + k;
  p[0] = rest / (large.value + rest);
  SO_NO_UNROLL
  for (int i = 0; i < k; ++i) {
    gap[i] = gap[i] - series[lead][i];
    D sum = 0;
    SO_NO_UNROLL
    for (int j = 0; j <= i; ++j) sum = fma(p[j], gap[i - j], sum);
    added[i] = sum;
    SO_NO_UNROLL
    for (int j = 0; j <= i; ++j) sum = fma(-p[j], added[i - j], sum);
    if (i + 1 < k) p[i + 1] = sum / (i + 1.0);
  }
  return from_slope_series(series[lead][k - 1] + added[k - 1], x, k);
}

template <class D>
SO_OUTLINE D scaled_modified_derivative(Bessel kind, Form form, D v, double x, int k,
                                        double scale) {
  const Modified function{kind, form, k == 1};
  const bool is_logarithm = is_log_form(form);
  if (form != Form::kPlain && k > kRoomForOrders) return undefined<D>();
  const ValueAndSlope<D> own = modified_anywhere(function, v, 0, x, scale);
  const int direct = x < kSteepBelow && !is_logarithm ? 0 : 1;
  if (k <= direct || any(is_nan(plain(own.value)))) return k == 1 ? own.slope : own.value;
  const double order = scalar(plain(v));
  if (is_logarithm && x == infinity()) return 0;
  if (!is_logarithm && (form == Form::kPlain || x < 2 || x == infinity() ||
                        hardware::abs(order) > kHighestModifiedOrder)) {
    return sum_over_neighbours(kind, form == Form::kScaled, v, k,
                               ModifiedNeighbour<D>{function, v, x, scale});
  }
  D g[log_series_length(kRoomForOrders) + kRoomForOrders];
  const bool is_signed = kind == Bessel::I && order > -0.5;
  if (is_signed && x < 0.5 && order < infinity()) return log_i_derivative_near_zero(g, v, x, k);
  if (is_logarithm) {
    const D slope = modified_anywhere({kind, Form::kLogarithm, true}, v, 0, x).slope;
    if (any(abs(slope) > kLargest<Double>)) return k % 2 ? slope : -slope;
  }
  if (kind == Bessel::I && !is_signed && any(feels_reflection(plain(v), Double(x))))
    return reflected_i_derivative(is_logarithm, -v, x, k, scale, g);
  log_series(kind, is_signed ? v : abs(v), x, k, g);
  return is_logarithm ? from_slope_series(g[k - 1], x, k)
                      : relative_derivative(g, x, k) * own.value;
}

// For any k, up to kHighestDerivative unless the form is plain, and x >= 0.
template <class D>
SO_INLINE D modified_derivative(Bessel kind, Form form, D v, double x, int k) {
  if (form == Form::kScaledLogarithm && k > 1 &&
      any((v > -1) & (v <= kHighestModifiedOrder) & is_positive_normal(Double(x)))) {
    return quotient_derivative(BesselQuotient::kScaledLogSlope, v, v + 1, x, k - 1);
  }
  const bool scales = !is_log_form(form) && k > 0 && any(is_positive_normal(Double(x)));
  return rescaled_if_extreme(scales, plain(v), [&](double scale) SO_LAMBDA {
    return scaled_modified_derivative(kind, form, v, x, k, scale);
  });
}

}  // namespace specialops
