// The Taylor series of the logarithm of a scaled I or K, from its Riccati equation. With
// G = x f' / f, s = 1 for I and -1 for K, and x (1 + t) in place of x, that is
//   (1 + t) dG/dt + G^2 + s x (1 + t) (2 G + 1) = v^2.
//   w = hypot(v, x) < 48   each coefficient from those before. That loses up to (2 w)^k / k!, so it
//                          runs in 104 bits, from a continued fraction (DLMF 10.29.2, 10.33.1)
//   beyond                 each from the next, again and again, which is an asymptotic series
// One float64 number at a time, or one dual number.
#pragma once

#include "functions/modified_bessel/quotient_derivatives.h"
#include "functions/modified_bessel/real_order.h"
#include "numbers/tracked.h"

namespace specialops {

template <class D>
using DoubledJet = Jet<Doubled, kDepth<D>>;

// The work space for k coefficients.
SO_INLINE constexpr int log_series_length(int k) { return 28 + 2 * k; }

// x I' / I, in the digits that k coefficients need.
template <class D, class W = DoubledJet<D>>
SO_INLINE W doubled_i_rate(D v, double x, int k) {
  const W order = widened_to<Doubled>(v, 0), square = W(x) * x;
  W rest = 0;
  SO_NO_UNROLL
  for (int n = fraction_depth(scalar(plain(v)) + 1, x, 2 * k + 2); n > 0; --n)
    rest = square / ((order + double(n)) * 2.0 + rest);
  return order + rest;
}

// x K' / K, upward from an order below 1, which is Steed's fraction (Thompson and Barnett, 1987).
// That is slow near 0, where the recurrence damps the error of a float64 start.
template <class D, class W = DoubledJet<D>>
SO_INLINE W doubled_k_rate(D v, double x) {
  const int steps = static_cast<int>(scalar(plain(v)));
  const D lowest = v - double(steps);
  W order = widened_to<Doubled>(lowest, 0), rate = 0;
  if (x < 2) {
    rate =
        widened_to<Doubled>(modified_once({Bessel::K, Form::kPlain, true}, lowest, x).slope * x, 0);
  } else {
    const W square = order * order;
    SO_NO_UNROLL
    for (int n = static_cast<int>(200 / x) + 20; n > 0; --n)
      rate = (-square + (n - 0.5) * (n - 0.5)) / (-rate + 2 * x + 2.0 * n);
    rate = rate + -x + -0.5;
  }
  SO_NO_UNROLL
  for (int n = 0; n < steps; ++n) {
    rate = W(x) * x / (rate - order);
    order = order + 1.0, rate = rate - order;
  }
  return rate;
}

// In terms of x f' / f for the plain function, whose equation has x^2 (1 + t)^2 + v^2 on the right.
template <class D, class W = DoubledJet<D>>
SO_OUTLINE void log_series_forward(Modified function, D v, double x, int k, D* slopes) {
  const W order = widened_to<Doubled>(v, 0), square = W(x) * x;
  W g[kRoomForOrders], slope = 0;
  g[0] = function.kind == Bessel::I ? doubled_i_rate(v, x, k) : doubled_k_rate(v, x);
  SO_NO_UNROLL
  for (int i = 0; i < k; ++i) {
    slope = g[i] - slope;
    slopes[i] = to_float(slope + (i == 0 ? -function.sign() * x : 0));
    if (i + 1 == k) return;
    const double binomial = i == 1 ? 2 : i <= 2;
    W sum = square * binomial + (i == 0 ? order * order : g[i] * -double(i));
    SO_NO_UNROLL
    for (int j = 0; j <= i; ++j) sum = sum - g[j] * g[i - j];
    g[i + 1] = sum * reciprocal(Doubled(i + 1.0));
  }
}

template <class D>
SO_INLINE void log_series_backward(Modified function, D v, double x, int k, D* g) {
  const int length = log_series_length(k);
  const double signed_x = function.sign() * x;
  g[0] = modified_once(function, abs(v), x).slope * x;
  for (int i = 1; i < length; ++i) g[i] = 0;
  const D weight = -0.5 / (g[0] + signed_x);
  SO_NO_UNROLL
  for (int end = length - 1; end >= k; --end) {
    SO_NO_UNROLL
    for (int i = 1; i < end; ++i) {
      D sum = fma(g[i - 1], 2, double(i == 1)) * signed_x;
      SO_NO_UNROLL
      for (int j = 1; j < i; ++j) sum = fma(g[j], g[i - j], sum);
      g[i] = fma(g[i + 1], i + 1.0, fma(g[i], double(i), sum)) * weight;
    }
  }
  for (int i = 1; i < k; ++i) g[i] = g[i] - g[i - 1];
}

// The first k coefficients of d log(f) / dt, for a normal x and v >= 0, or for I from v > -1/2.
// `slopes` has room for log_series_length(k).
template <class D>
SO_OUTLINE void log_series(Bessel kind, D v, double x, int k, D* slopes) {
  const Modified function{kind, Form::kScaled, true};
  if (any(fma(plain(v), plain(v), x * x) < 48 * 48)) {
    log_series_forward(function, v, x, k, slopes);
  } else {
    log_series_backward(function, v, x, k, slopes);
  }
}

}  // namespace specialops
