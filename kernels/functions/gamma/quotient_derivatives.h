// The higher derivatives of gamma, rgamma, beta, betaln, poch and log_poch, in float64. The regular
// parts of poles.h give a logarithm's Taylor series, and the poles multiply its exponential. For
// beta that cancels where the derivative removes a pole's residue, so beta_series.h comes first.
// Error: about 1e-11, beyond what rounding the inputs costs.
#pragma once

#include "functions/gamma/beta_series.h"
#include "functions/gamma/quotients.h"
#include "methods/taylor.h"

namespace specialops {

// Derivative number k of log(offset).
SO_INLINE double pole_derivative(int k, double offset) {
  double result = 1 / offset;
  SO_NO_UNROLL
  for (int i = 1; i < k; ++i) result = result * -i / offset;
  return result;
}

// Derivative number k of log |gamma|.
SO_INLINE double log_gamma_derivative(int k, GammaArgument at) {
  return regular_derivative(k, at) - (at.has_pole ? pole_derivative(k, at.offset) : 0);
}

// How much that grows over a step.
SO_INLINE double log_gamma_derivative_rise(int k, GammaStep s) {
  const GammaArgument from = s.from, to = s.to;
  double poles = (from.has_pole ? pole_derivative(k, from.offset) : 0) -
                 (to.has_pole ? pole_derivative(k, to.offset) : 0);
  if (s.has_two_poles() && 2 * hardware::abs(s.shift) <= hardware::abs(from.offset)) {
    const Double growth = expm1(log1p(Double(s.shift / from.offset)) * -k);
    poles = s.shift == 0 ? 0 : -pole_derivative(k, from.offset) * scalar(growth);
  }
  return regular_derivative_rise(k, s) + poles;
}

// Beside the pole at 0, beta's mixed derivatives are found without it, from this many more orders.
constexpr int kSpareOrders = 6;
constexpr double kBesideZero = 0x1p-7;
using QuotientSeries = Taylor<(4 + kSpareOrders) * (kRoomForOrders + 1 + kSpareOrders)>;

// gamma(u + h + v + k) / gamma(u + h) to the power 1 or -1, times gamma(v + k) to the power -1, 0
// or 1, with only the regular parts and over its value. `work` is left with its logarithm.
SO_OUTLINE void regular_series(GammaStep s, int of_rise, int of_step, int in_h, int in_k,
                               QuotientSeries& series, QuotientSeries& work) {
  SO_NO_UNROLL
  for (int n = 1; n <= in_h + in_k; ++n) {
    const double at_end = of_rise && in_k ? of_rise * regular_derivative(n, s.to) : 0;
    SO_NO_UNROLL
    for (int j = n > in_h ? n - in_h : 0; j <= n && j <= in_k; ++j) {
      double derivative = j ? at_end : of_rise * regular_derivative_rise(n, s);
      if (j == n && of_step) derivative += of_step * regular_derivative(n, gamma_argument(s.step));
      work.at(n - j, j) = derivative / (factorial(n - j) * factorial(j));
    }
  }
  series.set_to_exp(work);
}

// Derivative (i, j) of that product with its poles, given the regular parts' value.
SO_OUTLINE double product_derivative(GammaStep s, int of_rise, int of_step, int i, int j,
                                     SignedLog regular) {
  const GammaArgument by = gamma_argument(s.step);
  // Past this the logarithm's derivatives underflow.
  const double size = hardware::abs(s.from.x), reach = scalar(log1p(Double(size))) + 1;
  if (reach * (i + j) > -kExpLowest<Double>) return regular.value() == 0 ? 0 : not_a_number();
  const bool is_mixed_beta = of_rise < 0 && i > 0 && j > 0;
  const bool drops_u = is_mixed_beta && size < kBesideZero;
  const bool drops_v = is_mixed_beta && hardware::abs(s.step) * reach < kBesideZero;
  const int in_h = i + drops_u * kSpareOrders, in_k = j + drops_v * kSpareOrders;
  QuotientSeries series(in_h, in_k), work(in_h, in_k);
  regular_series(s, of_rise, of_step, in_h, in_k, series, work);

  const Linear start{s.from.offset, 1, 0}, end{s.to.offset, 1, 1}, step{by.offset, 0, 1};
  const Linear top = of_rise > 0 ? start : end, bottom = of_rise > 0 ? end : start;
  const bool has_top = of_rise && (of_rise > 0 ? s.from : s.to).has_pole;
  const bool has_bottom = of_rise && (of_rise > 0 ? s.to : s.from).has_pole;
  // The quotient of two poles that are alike is 1 plus a small part.
  const bool are_alike =
      has_top && has_bottom && hardware::abs(s.shift) <= hardware::abs(top.constant);
  work = series;
  if (has_top) series.multiply(are_alike ? Linear{-of_rise * s.shift, 0, -1.0 * of_rise} : top);
  if (has_bottom) drops_u ? series.divide_without_pole(bottom) : series.divide(bottom);
  if (are_alike) series.each([&](int a, int b) SO_LAMBDA { series.at(a, b) += work.at(a, b); });
  if (by.has_pole && of_step < 0) series.multiply(step);
  if (by.has_pole && of_step > 0) drops_v ? series.divide_without_pole(step) : series.divide(step);

  const double coefficient = series.at(i, j) * (factorial(i) * factorial(j));
  if (!(hardware::abs(coefficient) <= kLargest<Double>)) return coefficient * regular.sign;
  return regular.times(coefficient).value();
}

SO_OUTLINE double direct_beta_derivative(bool is_log, double a, double b, int i, int j) {
  if (hardware::abs(a) < hardware::abs(b)) {
    const double first = a;
    const int in_first = i;
    a = b, b = first, i = j, j = in_first;
  }
  if (is_infinite(a)) return 0;
  const GammaStep s = gamma_step(a, b);
  const GammaArgument other = gamma_argument(b);
  if ((s.from.is_at_pole() && j > 0) || (other.is_at_pole() && i > 0)) {
    if (beta_anywhere(a, b).poles > 0) return 0;
  }
  if (!is_log) return product_derivative(s, -1, 1, i, j, regular_beta(s, other));
  if (i > 0 && j > 0) return -log_gamma_derivative(i + j, s.to);
  return -log_gamma_derivative_rise(i + j, i > 0 ? s : gamma_step(b, a));
}

// Whether b is beside a pole -n, whose residue, a polynomial in a, has no i-th derivative.
SO_INLINE bool outlasts_residue(double a, GammaArgument b, int i) {
  const double n = b.offset - b.x;
  return n >= 1 && n < i && hardware::abs(b.offset) * scalar(log1p(abs(Double(a)))) < 4;
}

// There beta is split into beta(a, b + n), whose residue is constant, and a factor of degree n in a
// (DLMF 5.12.1, 5.5.1).
SO_OUTLINE double beta_derivative_beside_pole(double a, GammaArgument b, int i, int j) {
  const int n = static_cast<int>(b.offset - b.x);
  Taylor<4 * (kRoomForOrders + 1)> factor(n, j, 1);
  SO_NO_UNROLL
  for (int m = 1; m <= n; ++m) {
    factor.multiply(Linear{a - m + b.offset, 1, 1});
    factor.divide(Linear{b.offset - m, 0, 1});
  }
  double sum = 0;
  factor.each([&](int p, int q) SO_LAMBDA {
    const double own = direct_beta_derivative(false, a, b.offset, i - p, j - q);
    sum += factor.at(p, q) * own / (factorial(i - p) * factorial(j - q));
  });
  return sum * factorial(i) * factorial(j);
}

SO_INLINE double beta_derivative(bool is_log, double a, double b, int i, int j) {
  const GammaArgument first = gamma_argument(a), second = gamma_argument(b);
  if (is_log || first.is_at_pole() || second.is_at_pole())
    return direct_beta_derivative(is_log, a, b, i, j);
  const bool by_first = outlasts_residue(b, first, j), by_second = outlasts_residue(a, second, i);
  if (by_first || by_second || (i > 0 && j > 0)) {
    const double sum = beta_derivative_by_halves(a, b, i, j);
    if (sum == sum) return sum;
  }
  // The split would bring back the pole at 0.
  if (hardware::abs(a) >= kBesideZero && hardware::abs(b) >= kBesideZero) {
    if (by_second && !(by_first && hardware::abs(first.offset) < hardware::abs(second.offset)))
      return beta_derivative_beside_pole(a, second, i, j);
    if (by_first) return beta_derivative_beside_pole(b, first, j, i);
  }
  return direct_beta_derivative(false, a, b, i, j);
}

SO_INLINE double poch_derivative(bool is_log, double x, double m, int i, int j) {
  if (is_log && !(x >= 0 && x + m >= 0)) return not_a_number();
  if (is_infinite(x) || is_infinite(m)) return is_log ? 0 : poch_derivative_at_infinity(x, m, i, j);
  if (is_log && x == 0 && m != 0 && j > 0) return 0;
  const GammaStep s = gamma_step(x, m);
  if (!is_log) return product_derivative(s, 1, 0, i, j, regular_rising(s));
  return j > 0 ? log_gamma_derivative(i + j, s.to) : log_gamma_derivative_rise(i, s);
}

SO_INLINE double gamma_derivative(int power, double x, int n) {
  if (is_infinite(x)) return x < 0 ? not_a_number() : power > 0 ? x : 0;
  const GammaArgument at = gamma_argument(flushed(x));
  if (power > 0 && at.is_at_pole())
    return x < 0 && at.x != 0 ? not_a_number() : pole_derivative(n + 1, ::copysign(0.0, x));
  const SignedLog regular = regular_gamma(at);
  const GammaStep s = gamma_step(0, at.x);
  return product_derivative(s, 0, power, 0, n, power > 0 ? regular : SignedLog().over(regular));
}

// For orders from the second on.
struct QuotientDerivative {
  int form;

  SO_MEMBER explicit QuotientDerivative(double form) : form(static_cast<int>(form)) {}

  SO_MEMBER Double operator()(Derivative<0> wanted, Double x) const {
    const int n = wanted.in_variable;
    if (n < 1 || n > kRoomForOrders || any(is_nan(x))) return not_a_number();
    return gamma_derivative(form == kGamma ? 1 : -1, scalar(x), n);
  }

  SO_MEMBER Double operator()(Derivative<3> wanted, Double first, Double second) const {
    const int i = wanted.in_parameters, j = wanted.in_variable;
    const bool is_known = i + j > 0 && i <= 3 && j >= 0 && j <= kRoomForOrders;
    if (!is_known || any(is_nan(first) | is_nan(second))) return not_a_number();
    const double a = flushed(scalar(first)), b = flushed(scalar(second));
    return form < kPoch ? beta_derivative(form == kBetaln, a, b, i, j)
                        : poch_derivative(form == kLogPoch, a, b, i, j);
  }
};

}  // namespace specialops
