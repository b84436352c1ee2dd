// J_n and Y_n of integer order, and their derivatives in x.
//   n <= 16 (128 in float64)  recurrence (DLMF 10.6.1) in the input's precision: upward from
//                             orders 0 and 1, or downward for J with x < n (Miller)
//   n <= 10^6                 float64: bessel_debye.h, or bessel_turning.h near x = n
//   beyond                    NaN
// A derivative is a sum over neighbouring orders (DLMF 10.6.7), or near the turning point, where
// that cancels, comes from Bessel's equation. Error: within 16 ulps + eps |x f'| in float32, and
// twice that in float64.
#pragma once

#include "math/bessel_turning.h"

namespace specialops {

constexpr double kHighestBesselOrder = 1e6;
template <class V>
constexpr int kHighestLowOrder = kIsSingle<V> ? 16 : 128;

// J's neighbouring orders are scaled up by this power of two, lest one underflow before their sum.
template <Bessel kKind, class V>
constexpr int kLift = kKind == Bessel::Y ? 0 : kFractionBits<V> + 2;

// x, negated where the integer n is odd.
template <class V>
SO_INLINE V times_minus_one_to(V x, V n) {
  return times_parity_of(x, n + kRounder<V>);
}

template <class V>
SO_INLINE V recur_upward(V n, V x, V zeroth, V first) {
  const V high = 2 / x;
  const V low = fma(-high, x, 2) * (high * 0.5);
  V previous = zeroth, current = select(n == 0, zeroth, first);
  for (Scalar<V> k = 1; any(n > k); ++k) {
    const V next = fma(fma(high, k, low * k), current, -previous);
    previous = current;
    current = select(n > k, next, current);
  }
  return current;
}

// Recurs on h_k = J_k / (x / 2)^k, which stays in range and needs no division.
template <class V>
SO_INLINE V recur_downward(V n, V x, V j0, V j1, Scalar<V> scale) {
  constexpr int kHeadStart = kIsSingle<V> ? 12 : 41;
  const V half = x * 0.5;
  const V square = half * half;
  V above = 0, current = kIsSingle<V> ? 1 : 0x1p-200;
  for (int i = kHeadStart; i > 0; --i) {
    const V below = fma(n + Scalar<V>(i), current, -(square * above));
    above = current;
    current = below;
  }
  const V wanted = current;
  for (V k = n; any(k > 0); k = k - 1) {
    const V below = fma(k, current, -(square * above));
    above = select(k > 0, current, above);
    current = select(k > 0, below, current);
  }
  // Both known orders set the scale, since either may be at a zero.
  V value = wanted / fma(j0, current, j1 * half * above) * (fma(j0, j0, j1 * j1) * scale);
  for (Scalar<V> k = 0; any(n > k); ++k) value = select(n > k, value * half, value);
  return value;
}

// Order 0 <= n <= kHighestLowOrder at x >= 0, times `scale`.
template <Bessel kKind, class V>
SO_INLINE V bessel_low_order(V n, V x, V zeroth, V first, Scalar<V> scale) {
  V value = recur_upward(n, x, zeroth * scale, first * scale);
  if constexpr (kKind == Bessel::Y) {
    // After an overflow the recurrence gives inf - inf.
    value = select(is_nan(value) & (x >= 0), V(-infinity()), value);
  } else {
    const Mask<V> decays = (x < n) & (n > 1);
    if (any(decays)) {
      value =
          select(decays, recur_downward(select(decays, n, V(0)), x, zeroth, first, scale), value);
    }
  }
  return select(x > kLargest<V>, V(0), value);
}

// The k-th derivative, from neighbour(m) = 2^(kLift - k) C_m at orders m >= 0.
template <Bessel kKind, class V, class Neighbour>
SO_INLINE V sum_over_neighbours(V n, int k, const Neighbour& neighbour) {
  V sum = 0;
  Scalar<V> weight = k % 2 == 0 ? 1 : -1;
  SO_NO_UNROLL
  for (int j = 0; j <= k; ++j) {
    const V order = n + Scalar<V>(k - 2 * j);
    const V value = neighbour(abs(order));
    const V term = select(order < 0, times_minus_one_to(value, order), value);
    // The highest order comes first, and where it overflows it dominates.
    sum = j == 0 ? term * weight : select(abs(sum) > kLargest<V>, sum, fma(term, weight, sum));
    weight = -weight * (k - j) / (j + 1);
  }
  return sum * (Scalar<V>(1) / (Unsigned<V>(1) << kLift<kKind, V>));
}

template <Bessel kKind, class V>
struct LowNeighbour {
  V x, zeroth, first;
  Scalar<V> scale;

  SO_MEMBER V operator()(V n) const { return bessel_low_order<kKind>(n, x, zeroth, first, scale); }
};

SO_INLINE bool is_near_turning(double n, double x) {
  if (x >= n) return n > highest_oscillating_order(x);
  return x >= kSmallest<One<double>> && debye_exponent(n, x).total() < kDebyeReach;
}

// Any order n >= 0 at finite x >= 0, times 2^scale.
template <Bessel kKind>
SO_OUTLINE double bessel_any_order(double n, double x, int scale) {
  using V = One<double>;
  if (n <= kHighestLowOrder<V>) {
    return scalar(bessel_low_order<kKind, V>(n, x, bessel01_careful<kKind, 0>(x),
                                             bessel01_careful<kKind, 1>(x), ::ldexp(1.0, scale)));
  }
  if (x < kSmallest<V>) return kKind == Bessel::J ? 0 : -infinity();
  if (is_near_turning(n, x)) return ::ldexp(bessel_near_turning<kKind>(n, x).value, scale);
  if (x > n) return ::ldexp(debye_oscillating<false>(kKind, n, x).value, scale);
  return debye_monotone(kKind, n, debye_exponent(n, x), scale);
}

template <Bessel kKind>
struct AnyNeighbour {
  double x;
  int scale;

  SO_MEMBER One<double> operator()(One<double> n) const {
    return bessel_any_order<kKind>(scalar(n), x, scale);
  }
};

// Differentiating x^2 y'' + x y' + (x^2 - n^2) y = 0 gives each derivative from the four before it.
SO_INLINE double derivative_by_equation(ValueAndSlope start, double n, double x, int k) {
  double y[4] = {0, 0, start.value, start.slope};
  for (int i = 0; i + 1 < k; ++i) {
    const double next = -((2 * i + 1) * x * y[3] + ((x - n) * (x + n) + i * i) * y[2] +
                          2 * i * x * y[1] + i * (i - 1) * y[0]) /
                        (x * x);
    y[0] = y[1], y[1] = y[2], y[2] = y[3], y[3] = next;
  }
  return y[3];
}

template <Bessel kKind>
SO_OUTLINE double bessel_high_order(double n, double x, double derivative) {
  using V = One<double>;
  const int k = static_cast<int>(derivative);
  if (n > kHighestBesselOrder || !(x >= 0)) return not_a_number();
  if (x > kLargest<V>) return 0;
  if (k > 0 && n > kHighestLowOrder<V> + 4 * k && is_near_turning(n, x)) {
    return derivative_by_equation(bessel_near_turning<kKind>(n, x), n, x, k);
  }
  return scalar(sum_over_neighbours<kKind>(V(n), k, AnyNeighbour<kKind>{x, kLift<kKind, V> - k}));
}

template <Bessel kKind, class T>
struct IntegerOrder : Costly {
  int derivative;
  T scale;

  SO_MEMBER explicit IntegerOrder(double k)
      : derivative(static_cast<int>(k)), scale(::ldexp(1.0, kLift<kKind, One<T>> - derivative)) {}

  template <class V>
  SO_MEMBER V operator()(V signed_n, V signed_x) const {
    const V n = abs(signed_n);
    const V x = kKind == Bessel::J ? abs(signed_x) : signed_x;
    const Mask<V> low = n <= T(kHighestLowOrder<V> - derivative);
    V value = 0;
    if (any(low)) {
      const LowNeighbour<kKind, V> neighbour{x, bessel01<kKind, 0>(x), bessel01<kKind, 1>(x),
                                             scale};
      value = sum_over_neighbours<kKind>(select(low, n, V(0)), derivative, neighbour);
    }
    value = patch(!low, value, bessel_high_order<kKind>, n, x, V(T(derivative)));
    // DLMF 10.4.1 and 10.11.1.
    value = select(signed_n < 0, times_minus_one_to(value, n), value);
    if constexpr (kKind == Bessel::Y) return value;
    return select(signed_x < 0, times_minus_one_to(value, n + T(derivative)), value);
  }
};

template <class T>
using Jn = IntegerOrder<Bessel::J, T>;
template <class T>
using Yn = IntegerOrder<Bessel::Y, T>;

}  // namespace specialops
