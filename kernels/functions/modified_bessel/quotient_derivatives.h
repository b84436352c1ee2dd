// Derivatives in the variable of R = I_(v+1) / I_v and of its relatives, for b = v + 1 >= 0. With
// y = x^2 / 4, the slope of log 0F1(; b; y) is g = 2 R / x.
//   x < 48 or x < 6 v   the continued fraction g_b = 1 / (b + y g_(b+1)) (DLMF 10.33.1), run on
//                       Taylor series. It is exact at x = 0, and damps its rounding errors.
//   beyond              the series in 1 / x that solves R' = 1 - R^2 - (2 v + 1) R / x
// One float64 number at a time, or one dual number. Error: about 1e-12 at any order, beyond what
// rounding the inputs costs.
#pragma once

#include "elementary/elementary.h"
#include "methods/limits.h"
#include "methods/partials.h"

namespace specialops {

enum class BesselQuotient {
  kRatio,           // R, in x
  kScaledLogSlope,  // R + v / x - 1, the slope of log(I_v exp(-x)), in x
  kHyp0f1Slope,     // g, in y
};

// `at` is the variable, which is x or y.
template <class D>
SO_INLINE D quotient_by_inverse_powers(BesselQuotient quotient, D v, double x, double at, int k) {
  constexpr int kMostTerms = 48;
  const bool in_y = quotient == BesselQuotient::kHyp0f1Slope;
  const double order = hardware::abs(scalar(plain(v)));
  D terms[kMostTerms];
  terms[0] = quotient == BesselQuotient::kScaledLogSlope ? 0 : 1;
  terms[1] = (quotient == BesselQuotient::kScaledLogSlope ? D(0.5) : v + 0.5) / -x;
  terms[2] = (v - 0.5) / x * ((v + 0.5) / x) * 0.5;
  D sum = 0;
  double share = 1;  // Of term number 4, which leads the third derivative in v.
  SO_NO_UNROLL
  for (int m = 0; m < kMostTerms && share > 0x1p-56; ++m) {
    if (m > 2) {
      D twice = terms[m - 1] * ((m - 1) / x);
      SO_NO_UNROLL
      for (int i = 2; i < m - 1; ++i) twice = fma(-terms[i], terms[m - i], twice);
      terms[m] = twice * 0.5;
    }
    if (m > 4) share *= (order + m / 2.0) / x * (m + k) / m;
    double weight = 1;
    SO_NO_UNROLL
    for (int i = 0; i < k; ++i) weight *= -((in_y ? (m + 1) / 2.0 : m) + i);
    sum = fma(terms[m], weight, sum);
  }
  SO_NO_UNROLL
  for (int i = 0; i < k; ++i) sum = sum / at;
  return in_y ? sum / (x / 2) : sum;
}

// Each level of the fraction damps the error of those below by R^2, or else settles one more
// Taylor coefficient.
SO_INLINE int fraction_depth(double b, double x, int k) {
  int depth = 1;
  SO_NO_UNROLL
  for (double left = ::ldexp(1.0, 58 + 2 * k); left > 1; ++depth) {
    const double steepness = (b + depth) / x, ratio = steepness + ::sqrt(steepness * steepness + 1);
    left /= ratio * ratio;
  }
  return depth + k + 1;
}

// b is measured in units of `size` and y in units of its square, and the series is in steps of
// about the distance to the nearest pole, so that every coefficient is of moderate size.
template <class D>
SO_INLINE D quotient_by_fraction(bool in_y, D b, double x, double at, int k) {
  const double size = any(b > 1) ? scalar(plain(b)) : 1, half_x = x / size / 2;
  const double y = in_y ? at / size / size : half_x * half_x;
  const double distance = scalar(plain(b)) / size + y, step = in_y ? distance : ::sqrt(distance);
  const double y_series[] = {y, in_y ? step : 2 * half_x * step, in_y ? 0 : distance};
  D g[kRoomForOrders + 1], denominator[kRoomForOrders + 1];
  for (int i = 0; i <= k; ++i) g[i] = 0;
  SO_NO_UNROLL
  for (int level = fraction_depth(scalar(plain(b)), x, k); level >= 0; --level) {
    const double unit = level == 0 ? distance : 1;
    SO_NO_UNROLL
    for (int i = 0; i <= k; ++i) {
      D sum = i == 0 ? (b + double(level)) / (size * unit) : D(0);
      SO_NO_UNROLL
      for (int j = 0; j <= i && j < 3; ++j) sum = fma(g[i - j], y_series[j] / unit, sum);
      denominator[i] = sum;
    }
    g[0] = 1 / denominator[0];
    SO_NO_UNROLL
    for (int i = 1; i <= k; ++i) {
      D sum = 0;
      SO_NO_UNROLL
      for (int j = 1; j <= i; ++j) sum = fma(denominator[j], g[i - j], sum);
      g[i] = -sum * g[0];
    }
  }
  D result = in_y ? g[k] / size : fma(g[k], half_x, k > 0 ? g[k - 1] * step : D(0));
  SO_NO_UNROLL
  for (int i = 1; i <= k; ++i) result = result * (in_y ? i / size : i / 2.0) / size / step;
  return result / distance;
}

// The k-th derivative, at a finite variable >= 0. Either of v and b may have digits that the other
// has lost.
template <class D>
SO_OUTLINE D quotient_derivative(BesselQuotient quotient, D v, D b, double at, int k) {
  if (k > kRoomForOrders) return undefined<D>();
  const bool in_y = quotient == BesselQuotient::kHyp0f1Slope;
  const double x = in_y ? 2 * ::sqrt(at) : at;
  if (x >= 48 && any(v <= x / 6)) return quotient_by_inverse_powers(quotient, v, x, at, k);
  const D result = quotient_by_fraction(in_y, b, x, at, k);
  if (quotient != BesselQuotient::kScaledLogSlope) return result;
  D pole = v / x;
  SO_NO_UNROLL
  for (int i = 1; i <= k; ++i) pole = pole / x * double(-i);
  return result + pole - double(k == 0);
}

// For `wanted.seed`: how far b can move before g or R changes by its own size. At that speed a
// jet's slopes stay in range.
SO_INLINE Double quotient_speed(Double b, Double y) {
  return select(b > 1, b, lesser(b + y, Double(1)));
}

// The wanted derivative, of a function of a parameter that was seeded at this speed.
template <int kLevels, class D>
SO_INLINE Double pick_at_speed(Derivative<kLevels> wanted, D jet, Double speed) {
  Double result = wanted.pick(jet);
  for (int i = 0; i < wanted.in_parameters; ++i) result = result / speed;
  return result;
}

}  // namespace specialops
