// The k-th derivative in x of I and K, for k >= 2.
//   plain              the neighbouring orders (bessel/limits.h), whose terms have one sign
//   scaled, logarithm  the Taylor series of x f' / f from its Riccati equation, since those sums
//                      cancel at large x; near 0, the neighbouring orders or a power series
//   scaled logarithm   quotient_derivatives.h for v > -1, and else as for the logarithm
// Error: up to 200 * 42^(k - 1) / (k - 1)! float64 ulps by Riccati's equation, and far less else.
#pragma once

#include "functions/modified_bessel/quotient_derivatives.h"
#include "functions/modified_bessel/real_order.h"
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

// With G = x f' / f for the scaled function f, s = function.sign() and x (1 + t) in place of x,
// (1 + t) dG/dt + G^2 + s x (1 + t) (2 G + 1) = v^2. This fills in G's Taylor coefficients from
// the first. Solving for each next one loses a factor w = hypot(v, x) a step. So where w is large
// and f is a single solution, a `length` above `count` solves for each from the next, again and
// again. That is an asymptotic series, at its best with 2 w terms.
template <class D>
SO_INLINE void riccati_series(D* g, int count, int length, D v, double signed_x) {
  const bool backward = length > count;
  for (int i = 1; i < length; ++i) g[i] = 0;
  const int shortest = backward ? count : length - 1;
  SO_NO_UNROLL
  for (int end = length - 1; end >= shortest; --end) {
    SO_NO_UNROLL
    for (int i = backward; i < end; ++i) {
      D sum = i == 0 ? -(v * v) : g[i - 1] * 2.0 * signed_x;
      if (i == 1) sum = fma(g[0], 2, 1) * signed_x;
      SO_NO_UNROLL
      for (int j = 1; j < i; ++j) sum = fma(g[j], g[i - j], sum);
      if (backward) {
        g[i] = fma(g[i + 1], i + 1.0, fma(g[i], double(i), sum)) * -0.5 / (g[0] + signed_x);
      } else {
        const D half_own = i == 0 ? fma(g[0], 0.5, signed_x) : g[0] + (signed_x + i / 2.0);
        g[i + 1] = fma(half_own * 2, g[i], i == 0 ? sum + signed_x : sum) / -(i + 1.0);
      }
    }
  }
}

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
  // Is it I_|v| or K_|v| alone?
  const bool single = kind == Bessel::K || order >= 0 || x > 30 - 2 * order ||
                      (kDepth<D> == 0 && any(is_integer(plain(v))));
  if (!is_logarithm && (form == Form::kPlain || !single || x < equation_holds_from(k) ||
                        x == infinity() || hardware::abs(order) > kHighestModifiedOrder)) {
    return sum_over_neighbours(kind, form == Form::kScaled, v, k,
                               ModifiedNeighbour<D>{function, v, x, scale});
  }
  D g[32 + 2 * kRoomForOrders];
  if (kind == Bessel::I && x < 0.5 && order > -0.5 && order < infinity())
    return log_i_derivative_near_zero(g, v, x, k);
  const ValueAndSlope<D> start = modified_anywhere({kind, Form::kLogarithm, true}, v, 0, x);
  if (any(abs(start.slope) > kLargest<Double>)) return k % 2 ? start.slope : -start.slope;
  const D scaled_slope =
      single ? modified_once({kind, Form::kScaled, true}, abs(v), x).slope : start.slope - 1;
  g[0] = scaled_slope * x;
  const double w = ::sqrt(order * order + x * x), longest = 28 + 2 * k;
  const bool backward = single && w > (k < 4 ? 40 + 2 * k : 21);
  riccati_series(g, k, backward ? static_cast<int>(2 * w < longest ? 2 * w : longest) : k, v,
                 function.sign() * x);
  for (int i = 1; i < k; ++i) g[i] = g[i] - g[i - 1];  // Now the coefficients of d log(f) / dt.
  D result = g[k - 1] / double(k);
  if (!is_logarithm) {
    D* const f = g + kRoomForOrders;
    SO_NO_UNROLL
    for (int i = 0; i < k; ++i) {
      result = g[i];
      SO_NO_UNROLL
      for (int j = 0; j < i; ++j) result = fma(g[j], f[i - 1 - j], result);
      f[i] = result = result / (i + 1.0);
    }
  }
  for (int i = 1; i <= k; ++i) result = result * double(i) / x;
  return is_logarithm ? result : result * own.value;
}

// For any k, up to kHighestDerivative unless the form is plain, and x >= 0.
template <class D>
SO_INLINE D modified_derivative(Bessel kind, Form form, D v, double x, int k) {
  if (form == Form::kScaledLogarithm && k > 1 &&
      any((v > -1) & (v <= kHighestModifiedOrder) & is_positive_normal(Double(x)))) {
    return quotient_derivative(BesselQuotient::kScaledLogSlope, v, v + 1, x, k - 1);
  }
  const bool scales = !is_log_form(form) && k > 0 && any(is_positive_normal(Double(x)));
  return rescaled_if_extreme(scales, [&](double scale) SO_LAMBDA {
    return scaled_modified_derivative(kind, form, v, x, k, scale);
  });
}

}  // namespace specialops
