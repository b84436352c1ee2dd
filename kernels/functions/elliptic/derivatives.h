// The n-th derivatives, n >= 2, of K and E, which are (pi / 2) F(a, 1/2; 1; m) with a = 1/2 and
// -1/2 (DLMF 19.5.1-2, 15.5.2). Each is found times (1 - m)^n, which keeps it in range.
//   0 <= m < 1/2   the series in m, after Euler's transformation (DLMF 15.8.1)
//   -n < m < 0     the series in m / (m - 1), after Pfaff's; the terms of both are positive
//   elsewhere      the differential equation (DLMF 15.10.1) as a recurrence in n, which is stable
// Error: under 100 ulps in float64 up to order 20.
#pragma once

#include "functions/elliptic/complete.h"

namespace specialops {

// F(a, 1/2; n + 1; z) for 0 < a <= n + 1 and 0 <= z < 1 - 1 / (n + 1).
SO_INLINE double elliptic_series(double a, int n, double z) {
  double term = 1, sum = 1;
  for (int k = 0; k < 40 * (n + 1) && term > 0x1p-56 * (1 - z); ++k) {
    term *= z * ((a + k) * (k + 0.5)) / ((n + 1.0 + k) * (k + 1));
    sum += term;
  }
  return sum;
}

SO_INLINE double scaled_elliptic_derivative(double a, int n, double m, double complement) {
  using V = One<double>;
  if (m > -n && m < 0.5) {
    double lead = kPi<V> / 2;
    for (int k = 0; k < n; ++k) lead *= (a + k) * (k + 0.5) / (k + 1);
    if (m >= 0) return lead * (a > 0 ? 1 : complement) * elliptic_series(1 - a, n, m);
    const double root = ::sqrt(complement);
    return lead * (a > 0 ? 1 / root : root) * elliptic_series(a + n, n, -m / complement);
  }
  const EllipticAt<V> at(m, complement);
  double previous = scalar(a > 0 ? at.k() : at.e());
  double current = scalar(a > 0 ? at.half_b() : -at.half_d() * complement);
  for (int k = 0; k + 1 < n; ++k) {
    const double next = (a + k) * (k + 0.5) * (complement / m) * previous +
                        ((a + k + 0.5) - (k + 1) * (complement / m)) * current;
    previous = current;
    current = next;
  }
  return current;
}

struct CompleteElliptic {
  static constexpr int kHighestOrder = 150;  // Soon after, n! overflows.
  double a;
  bool is_of_complement;

  // `kind` is 1 for K, 2 for E, and 3 for K(1 - x).
  SO_MEMBER explicit CompleteElliptic(double kind)
      : a(kind == 2 ? -0.5 : 0.5), is_of_complement(kind == 3) {}

  SO_MEMBER Double operator()(Derivative<0> wanted, Double operand) const {
    const double x = scalar(is_of_complement ? Ellipkm1::flushed(operand) : operand);
    const double m = is_of_complement ? 1 - x : x, complement = is_of_complement ? x : 1 - x;
    const int order = wanted.in_variable;
    const double sign = is_of_complement && order % 2 ? -1 : 1;
    if (!(complement >= 0) || order < 2 || order > kHighestOrder) return not_a_number();
    if (complement == 0 || m < -kLargest<Double>)
      return ::copysign(complement == 0 ? infinity() : 0, a * sign);
    double result = scaled_elliptic_derivative(a, order, m, complement) * sign;
    for (int k = 0; k < order; ++k) result /= complement;
    return result;
  }
};

}  // namespace specialops
