// The k-th derivative in x of J, Y and the spherical functions.
//   x >= 2 + k / 2, and spherical Y   Bessel's equation, differentiated
//   J and Y below that                the neighbouring orders (limits.h)
//   spherical J below that            its power series (DLMF 10.53.1), for k <= kHighestDerivative
// Error: the series loses up to 1e4 float64 ulps at the highest k, and the others far less.
#pragma once

#include "functions/bessel/real_order.h"
#include "methods/rescaling.h"

namespace specialops {

// Differentiating x^2 y'' + (1 + 2 s) x y' + (x^2 + s^2 - v^2) y = 0 gives each derivative from the
// four before it. s is 1/2 for a spherical function, and otherwise 0.
template <class D, class V>
SO_INLINE D derivative_by_equation(bool spherical, ValueAndSlope<D> start, D v, V x, int k) {
  const V r = 1 / x;
  const D gap = (x - v) * r * ((x + v) * r);
  D y[4] = {0, 0, start.value, start.slope};
  SO_NO_UNROLL
  for (Scalar<V> i = 0; i + 1 < k; ++i) {
    const Scalar<V> j = spherical ? i + 0.5f : i;
    const D over_x =
        fma(y[2], j * j, y[0] * (i * (i - 1))) * r + fma(y[3], 2 * j + 1, y[1] * (2 * i));
    // Once a derivative has overflowed, so have the later ones, with alternating signs.
    const D next = select(abs(y[3]) > kLargest<V>, -y[3], -fma(gap, y[2], over_x * r));
    y[0] = y[1], y[1] = y[2], y[2] = y[3], y[3] = next;
  }
  return y[3];
}

// The sum over m of (-1/2)^m x^(n + 2 m) / (m! (2 n + 2 m + 1)!!), differentiated k times.
SO_OUTLINE double spherical_j_derivative_by_series(int n, double x, int k) {
  int m = n < k ? (k - n + 1) / 2 : 0;  // Of the first term that survives.
  double power = n + 2 * m, term = 1;
  for (int i = 1; i <= m; ++i) term /= -2.0 * i;
  for (int i = 0; i < k; ++i) term *= power - i;
  // Powers and divisors alternate, so that it underflows only if the result does.
  for (int i = 1; i <= n + m && term != 0; ++i) term *= (i <= power - k ? x : 1) / (2 * i + 1);
  double sum = term;
  for (const int last = m + 16 + k; m < last; ++m, power += 2) {
    const double growth = (power + 2) * (power + 1) / ((power + 2 - k) * (power + 1 - k));
    sum += term *= x * x * growth / (-2.0 * (m + 1) * (2.0 * (n + m) + 3));
  }
  return sum;
}

template <class D>
struct CylinderNeighbour {
  Bessel kind;
  D v;
  double x, scale;

  SO_MEMBER D operator()(int shift) const {
    return cylinder_anywhere({kind, false, false}, v, shift, x, scale).value;
  }
};

template <bool kSpherical, class D>
SO_OUTLINE D scaled_cylinder_derivative(Bessel kind, D v, double x, int k, double scale) {
  const bool is_near_zero = k > 0 && x < (k > 1 ? equation_holds_from(k) : kSteepBelow);
  if (is_near_zero && !kSpherical) {
    return sum_over_neighbours(kind, false, v, k, CylinderNeighbour<D>{kind, v, x, scale});
  }
  const ValueAndSlope<D> start = cylinder_anywhere({kind, kSpherical, k > 0}, v, 0, x, scale);
  if (k == 0 || x == infinity()) return start.value;
  if (kSpherical && is_near_zero && kind == Bessel::J &&
      any((v <= kHighestBesselOrder + 0.5) & (x >= Double(0)))) {
    if (k > kHighestDerivative) return undefined<D>();
    return scale * spherical_j_derivative_by_series(static_cast<int>(scalar(plain(v))), x, k);
  }
  const bool is_too_high = any(abs(v) > kHighestBesselOrder + 0.5 * kSpherical);
  if (is_too_high) return k % 2 ? start.slope : start.value;
  return derivative_by_equation(kSpherical, start, v, Double(x), k);
}

// For any k, and x >= 0.
template <bool kSpherical, class D>
SO_INLINE D cylinder_derivative(Bessel kind, D v, double x, int k) {
  const bool scales = k > 0 && any(is_positive_normal(Double(x)));
  return rescaled_if_extreme(scales, plain(v), [&](double scale) SO_LAMBDA {
    return scaled_cylinder_derivative<kSpherical>(kind, v, x, k, scale);
  });
}

}  // namespace specialops
