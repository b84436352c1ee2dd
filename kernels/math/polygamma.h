// polygamma(n, x) = (-1)^(n+1) n! zeta(n + 1, x) (DLMF 25.11.12).
//   n = 0          digamma.h
//   n = 1, 2, 3    the pole at 0 plus a polynomial in 1 / (x + 2); DLMF 5.15.6 for x < 0
//   4 <= n <= 170  the sum's first terms, then Euler-Maclaurin (DLMF 5.15.8); for x < 0, the sum
//                  over all integers less the negative ones. Float64 for x < 0 or n > 10.
//   other n        NaN
// Error: within 16 ulps + eps |x f'| in float32, and twice that in float64.
#pragma once

#include "math/digamma.h"

namespace specialops {

// The last n whose factorial is a finite double.
constexpr int kHighestPolygammaOrder = 170;

template <class T>
SO_INLINE T integer_power(T base, int exponent) {
  T result = exponent % 2 ? base : 1;
  while (exponent /= 2) {
    base *= base;
    if (exponent % 2) result *= base;
  }
  return result;
}

// factor * base^exponent, where the power alone might underflow.
template <class T>
SO_INLINE T scaled_power(T factor, T base, int exponent) {
  const T half = integer_power(base, exponent / 2);
  return factor * half * (exponent % 2 ? half * base : half);
}

// n! zeta(n + 1, x) for x > 0, given (n - 1)!.
template <class T>
SO_OUTLINE T scaled_zeta(int n, T x, T lower_factorial) {
  constexpr bool kSingle = kIsSingle<One<T>>;
  constexpr T kNegligible = kSingle ? 0x1p-27 : 0x1p-57;
  constexpr int kTerms = kSingle ? 5 : 12;
  const T asymptotic_from = kSingle ? 4 + T(0.75) * n : 9 + T(0.75) * n;
  T sum = 0, y = x;
  for (int k = 1; y < asymptotic_from; y = x + k++) {
    const T term = scaled_power(lower_factorial * n, 1 / y, n + 1);
    sum += term;
    if (term <= sum * kNegligible) return sum;
  }
  const T inverse = 1 / y;
  T series = 0;
  SO_UNROLL
  for (int j = kTerms; j >= 1; --j) {
    const T growth = T((n + 2 * j - 2) * (n + 2 * j - 1)) * (inverse * inverse);
    series = (series + static_cast<T>(bernoulli_over_factorial(j - 1))) * growth;
  }
  return sum + scaled_power(lower_factorial, inverse, n) * (1 + (inverse * n / 2 + series));
}

template <class T>
SO_INLINE T factorial(int n) {
  T product = 1;
  for (int k = 2; k <= n; ++k) product *= k;
  return product;
}

// For n >= 1 and x <= 0.
SO_OUTLINE double polygamma_left_of_zero(int n, double x) {
  const double sign = n % 2 ? 1 : -1;
  const double f = scalar(offset_from_integer(One<double>(x)));
  if (f == 0) return sign * infinity();
  if (f != f) return f;
  // Distances to the poles on either side. Midway the result is insensitive to x, so these two
  // terms need a better power than repeated squaring; they also cancel there if n is even.
  const double left = f > 0 ? f : 1 + f;
  const double right = f > 0 ? 1 - f : -f;
  const double lower_factorial = factorial<double>(n - 1);
  const double left_lost = f > 0 ? 0 : f - (left - 1);
  const double nearest =
      sign * ::pow(left, -1.0 - n) * (1 - (n + 1) * left_lost / left) + ::pow(right, -1.0 - n);
  const double farther =
      sign * scaled_zeta(n, 1 + left, lower_factorial) + scaled_zeta(n, 1 + right, lower_factorial);
  return lower_factorial * n * nearest + (farther - scaled_zeta(n, 1 - x, lower_factorial));
}

template <class T>
SO_OUTLINE T polygamma_one(T order, T x) {
  if (order < 0 || order > kHighestPolygammaOrder) return static_cast<T>(not_a_number());
  const int n = static_cast<int>(order);
  if (n == 0) return scalar(Digamma<T>{}(One<T>(x)));
  if (!(x > 0)) return static_cast<T>(polygamma_left_of_zero(n, x));
  const T size = n <= 10 ? scaled_zeta<T>(n, x, factorial<T>(n - 1))
                         : static_cast<T>(scaled_zeta<double>(n, x, factorial<double>(n - 1)));
  return n % 2 ? size : -size;
}

// Where the fits' powers and products stay in range.
template <class V>
SO_INLINE Mask<V> is_moderate(V x) {
  return (abs(x) > 0x1p-30) & (abs(x) < 0x1p40);
}

// For n = 1, 2 or 3, and moderate x.
template <int n, class V>
SO_INLINE V polygamma_fitted(V x) {
  const Mask<V> negative = x < 0;
  const V y = select(negative, 1 - x, x);
  const V u = reciprocal(y);
  const V t = reciprocal(y + kPolygammaShift<V>);
  const V value = n == 1   ? fma(u, u, t * polygamma1_tail(t))
                  : n == 2 ? fma(u * u, -2 * u, -(t * t) * polygamma2_tail(t))
                           : fma(6 * (u * u), u * u, t * t * (t * polygamma3_tail(t)));
  if (!any(negative)) return value;
  const V f = offset_from_integer(x);
  const V cot = pi_cot_pi(f);
  const V csc_squared = fma(cot, cot, kPi<V> * kPi<V>);
  const V reflected = n == 1   ? csc_squared - value
                      : n == 2 ? fma(-2 * cot, csc_squared, value)
                               : fma(2 * csc_squared, fma(2 * cot, cot, csc_squared), -value);
  return select(negative, select(f == 0, V(n == 2 ? -infinity() : infinity()), reflected), value);
}

template <class T>
struct Polygamma {
  template <class V>
  SO_MEMBER V operator()(V n, V x) const {
    V value = x;
    if (any(n == 1)) value = polygamma_fitted<1>(x);
    if (any(n == 2)) value = select(n == 2, polygamma_fitted<2>(x), value);
    if (any(n == 3)) value = select(n == 3, polygamma_fitted<3>(x), value);
    return patch(!((n >= 1) & (n <= 3) & is_moderate(x)), value, polygamma_one<T>, n, x);
  }
};

}  // namespace specialops
