// Debye's expansions of J and Y (DLMF 10.19.3-4, 10.19.6-7) in float64, with w = sqrt|x^2 - v^2|.
// They hold away from the turning point x = v: once the phase (x > v) or the exponent (x < v)
// exceeds kDebyeReach, truncation costs under 1 ulp. Rounding costs about 2 w ulps, which is within
// what the rounding of x itself does.
#pragma once

#include "math/bessel01.h"
#include "math/generated/debye.h"

namespace specialops {

constexpr double kDebyeReach = 26;

// The terms of sum_k c_k(p) / v^k, p = v / w, of even and of odd k. Where sign = -1 the argument is
// ip, and the odd sum lacks its factor i.
struct DebyeSums {
  double even, odd;
};

template <bool kDerivative>
SO_OUTLINE DebyeSums debye_sums(double order, double w, double sign) {
  const double inverse = 1 / w;
  const double square = sign * (order * inverse) * (order * inverse);
  double current = 0, other = 0;
  SO_NO_UNROLL
  for (int k = kDebyeTerms - 1; k >= 0; --k) {
    double term = 0;
    for (int j = k; j >= 0; --j) {
      const int index = k * (k + 1) / 2 + j;
      term = hardware::fma(term, square, kDerivative ? debye_v(index) : debye_u(index));
    }
    const double next = hardware::fma(other, sign * inverse * inverse, term);
    other = current;
    current = next;
  }
  return {current, other * inverse};
}

// The phase w - v atan(w / v), or the exponent v atanh(w / v) - w, for x between v / 2 and 2 v.
// In the half angle h = w / (x + v) it is a sum in which little cancels.
SO_OUTLINE double debye_distance(double order, double x) {
  const double square = (order - x) / (order + x);
  double series = 0;
  for (int k = kAtanhTerms - 1; k >= 0; --k)
    series = hardware::fma(series, square, atanh_coefficient(k));
  const double leading = ::sqrt(hardware::abs(square)) * hardware::abs(order - x);
  return hardware::fma(leading, 2 * order / (order + x) * series, leading);
}

struct ValueAndSlope {
  double value, slope;
};

// x > order. The slope shares the value's phase, so a recurrence started here keeps its amplitude.
template <bool kWithSlope>
SO_INLINE ValueAndSlope debye_oscillating(Bessel kind, double order, double x) {
  const double w = x > 1e100 ? x : ::sqrt((x - order) * (x + order));
  double base = x, lag = kind == Bessel::J ? 0.25 : 0.75, extra = 0;
  if (x <= 2 * order) {
    base = debye_distance(order, x);
  } else {
    lag += order / 2 - 2 * ::floor(order / 4);
    extra = order * (::asin(order / x) - order / (x + w));
  }
  const double sine = shifted_sine(base, lag, extra);
  const double cosine = shifted_sine(base, lag - 0.5, extra);
  const double amplitude = kSqrtTwoOverPi<One<double>> / ::sqrt(w);
  const DebyeSums u = debye_sums<false>(order, w, -1);
  ValueAndSlope result{amplitude * hardware::fma(u.even, cosine, u.odd * sine), 0};
  if constexpr (kWithSlope) {
    const DebyeSums v = debye_sums<true>(order, w, -1);
    result.slope = amplitude * (w / x) * hardware::fma(-v.even, sine, v.odd * cosine);
  }
  return result;
}

// For x < order: J decays as 2^-binades exp(-rest), and Y grows as its inverse.
struct DebyeExponent {
  double binades, rest, w;

  SO_MEMBER double total() const { return binades * kLn2<One<double>> + rest; }
};

SO_INLINE DebyeExponent debye_exponent(double order, double x) {
  using V = One<double>;
  const double w = ::sqrt((order - x) * (order + x));
  if (2 * x >= order) return {0, debye_distance(order, x), w};
  // v log((v + w) / x) - w. The powers of two stay apart, where they are exact.
  const auto sum = fast_two_sum<V>(order, w);
  const auto [k, scaled] = reduce_toward(V(x), sum.sum);
  const double logarithm = scalar(log_reduced<V>(0, (scaled - sum.sum) - sum.error, sum.sum));
  return {-order * scalar(k), hardware::fma(-order, logarithm, -w), w};
}

// x < order. The result is multiplied by 2^scale before it can overflow.
SO_INLINE double debye_monotone(Bessel kind, double order, DebyeExponent exponent, int scale) {
  using V = One<double>;
  if (exponent.total() > 4000) return kind == Bessel::J ? 0 : -infinity();
  const double k = ::rint(exponent.rest * kLog2E<V>);
  const double r = hardware::fma(k, -kLn2Low<V>, hardware::fma(k, -kLn2<V>, exponent.rest));
  const int binades = static_cast<int>(exponent.binades + k);
  const double amplitude = kSqrtTwoOverPi<V> / ::sqrt(exponent.w);
  const DebyeSums u = debye_sums<false>(order, exponent.w, 1);
  if (kind == Bessel::J)
    return ::ldexp(amplitude * ::exp(-r) * (u.even + u.odd), scale - binades - 1);
  return ::ldexp(amplitude * ::exp(r) * (u.odd - u.even), scale + binades);
}

}  // namespace specialops
