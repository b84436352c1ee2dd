// J_n and Y_n of integer order, and their derivatives in x. They are the functions of real order,
// with a shortcut for n <= 16 (128 in float64), from the fits of low_orders.h:
//   Y, and J for x >= n   recurrence upward (DLMF 10.6.1)
//   J for x < n           recurrence downward, scaled to match J0 or J1 (Miller; DLMF 3.6(iii))
// Error: within 16 ulps + eps |x f'| in float32, and twice that in float64.
#pragma once

#include "functions/bessel/functions.h"
#include "functions/bessel/low_orders.h"

namespace specialops {

// To a few ulps of the envelope, which costs far less than a few ulps beside each zero.
template <Bessel kKind, int kOrder, class V>
SO_INLINE V bessel01_wave(V x) {
  const V u = reciprocal(x), t = u * u;
  const V small = u * fma(t, phase_tail<kOrder>(t), kPhaseSlope<kOrder>);
  return times_modulus<kOrder>(reduce_by_pi<V>(x, kBesselLag<kKind, kOrder>, small).sine(), x, t);
}

template <Bessel kKind, class V>
SO_INLINE Neighbours<V> orders_0_and_1(V x) {
  const Neighbours<V> far{bessel01_wave<kKind, 0>(x), bessel01_wave<kKind, 1>(x)};
  const Mask<V> near0 = x < kBesselSeam<kKind, 0, V>, near1 = x < kBesselSeam<kKind, 1, V>;
  if (!any(near0 | near1)) return far;
  return {select(near0, bessel01_near<kKind, 0>(x), far.lower),
          select(near1, bessel01_near<kKind, 1>(x), far.upper)};
}

// From orders 0 and 1 to n - 1 and n, for n >= 1.
template <class V>
SO_INLINE Neighbours<V> raise_order(Neighbours<V> f, V n, V x) {
  const TwoOver<V> two_over_x(x);
  Scalar<V> k = 1;
  // While every lane has four steps to go, none needs a test.
  SO_UNROLL_IF(false)
  while (!any(n < k + 4)) {
    SO_UNROLL
    for (int i = 0; i < 4; ++i, ++k) f = {f.upper, fma(two_over_x.times(V(k)), f.upper, -f.lower)};
  }
  SO_UNROLL_IF(false)
  for (; any(n > k); ++k) {
    f = select(n > k, {f.upper, fma(two_over_x.times(V(k)), f.upper, -f.lower)}, f);
  }
  return f;
}

// J_(n-1) and J_n for n >= 1, given J0 and J1. It recurs on g_k = J_k / (x / 2)^k, which neither
// divides by x nor overflows, from high enough for the error of the start to die out.
template <class V>
SO_INLINE Neighbours<V> lower_order(Neighbours<V> lowest, V n, V x) {
  const V half = x * 0.5, square = half * half;
  const V reach =
      nearest_integer(fma(rough_cube_root(n), kIsSingle<V> ? 3.9 : 7.6, kIsSingle<V> ? 1 : 3));
  Neighbours<V> g{kIsSingle<V> ? 0x1p-60 : 0x1p-500, 0};
  SO_UNROLL_IF(false)
  for (V k = n + reach; any(k >= n); k = k - 1) {
    g = select(k >= n, {fma(k, g.lower, -square * g.upper), g.lower}, g);
  }
  const Neighbours<V> wanted = g;
  V power = 1;
  SO_UNROLL_IF(false)
  for (V k = n - 1; any(k > 0); k = k - 1) {
    g = select(k > 0, {fma(k, g.lower, -square * g.upper), g.lower}, g);
    power = select(k > 0, power * half, power);
  }
  const Mask<V> by_j0 = abs(lowest.lower) > abs(lowest.upper);
  const V scale =
      divide(select(by_j0, lowest.lower, lowest.upper), select(by_j0, g.lower, g.upper * half));
  return {wanted.lower * scale * power, wanted.upper * scale * power * half};
}

// For the shortcut's n, and x below reduce_by_pi's limit. Y may overflow to NaN.
template <Bessel kKind, class V>
SO_INLINE ValueAndSlope<V> from_orders_0_and_1(V n, V x) {
  const Neighbours<V> lowest = orders_0_and_1<kKind>(x);
  const Mask<V> decays = (x < n) & (V(kKind == Bessel::J) > 0);
  Neighbours<V> f = lowest;
  if (any(!decays)) f = raise_order(lowest, n, x);
  if (any(decays)) f = select(decays, lower_order(lowest, select(decays, n, V(1)), x), f);
  // DLMF 10.6.2.
  return select(n == 0, ValueAndSlope<V>{lowest.lower, -lowest.upper},
                {f.upper, fma(-n * reciprocal(x), f.upper, f.lower)});
}

// The k-th derivative in the lanes where the shortcut has left no finite `result`. Outlined, so
// that the shortcut does not pay for its registers.
template <Bessel kKind, class V>
SO_OUTLINE V beyond_the_shortcut(V result, V n, V x, int k) {
  Mask<V> done = abs(result) <= kLargest<V>;
  if (k == 0) {  // These must be the very numbers that j0 and its kin give.
    if (any(n == 0)) result = select(n == 0, bessel01<kKind, 0>(x), result);
    if (any(n == 1)) result = select(n == 1, bessel01<kKind, 1>(x), result);
    done = done | (n <= 1);
  }
  if (!any(!done)) return result;
  const CylinderDerivativeMethod<false> method{{kKind, k > 0}, k};
  const V rest = evaluate<Value>(method, select(done, V(0), n), select(done, V(0.5), x)).at[0];
  return select(done, result, rest);
}

template <Bessel kKind>
struct IntegerOrder {
  template <class V>
  SO_MEMBER V operator()(Derivative<0> wanted, V signed_n, V signed_x) const {
    const int k = wanted.in_variable;
    const V n = abs(signed_n), x = kKind == Bessel::J ? abs(signed_x) : signed_x;
    // DLMF 10.4.1 and 10.11.1.
    V flips = select(signed_n < 0, n, V(0));
    if (kKind == Bessel::J && any(signed_x < 0))
      flips = select(signed_x < 0, flips + n + Scalar<V>(k), flips);
    // A slope can be in range where the value that it comes from has underflowed.
    Mask<V> is_safe =
        k == 0 ? (n >= 2) & (x >= 0x1p-60) : x >= (k <= 2 ? 0.5f : equation_holds_from(k));
    // Only J_1's second derivative cancels in the equation.
    if (k == 2) is_safe = is_safe | ((n != 1) & (n <= 8) & (x >= 0x1p-8));
    const Mask<V> low = is_safe & (n <= (kIsSingle<V> ? 16 : 128)) &
                        (x < (kIsSingle<V> ? 0x1p17 : kCodyWaiteLimit));
    V result = not_a_number();
    if (any(low)) {
      const auto f = from_orders_0_and_1<kKind>(select(low, n, V(4)), select(low, x, V(8)));
      result = select(low, k == 0 ? f.value : derivative_by_equation(false, f, n, x, k), result);
    }
    if (any(!(abs(result) <= kLargest<V>))) {
      result = beyond_the_shortcut<kKind>(result, n, x, k);
      result = select((flips >= kParityKnownBelow) & (result != 0), V(not_a_number()), result);
    }
    return times_parity_of(result, flips + kRounder<V>);
  }
};

}  // namespace specialops
