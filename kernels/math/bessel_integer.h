// J_n and Y_n of integer order, and their derivatives in x. They are the functions of real order,
// with a shortcut: for n <= 16 (128 in float64) and x > 1/4 + n / 128, the recurrence of
// bessel_turning.h starts from the cheaper fits of bessel01.h. Error: within 16 ulps + eps |x f'|
// in float32, and twice that in float64.
#pragma once

#include "math/bessel01.h"
#include "math/cylinder_functors.h"

namespace specialops {

// In the lanes `wanted`.
template <Bessel kKind, class V>
SO_INLINE ValueAndSlope<V> from_orders_0_and_1(Mask<V> wanted, V n, V x) {
  const Mask<V> decays = wanted & (x < n) & (n > 1) & (V(kKind == Bessel::J) > 0);
  V lower = bessel01<kKind, 0>(x), upper = bessel01<kKind, 1>(x);
  if (any(decays)) {
    lower = select(decays, bessel01<Bessel::Y, 0>(x), lower);
    upper = select(decays, bessel01<Bessel::Y, 1>(x), upper);
  }
  Rung<V> rung = recur_upward(lower, upper, V(0), select(wanted, n, V(0)), x);
  if (any(decays)) rung = select(decays, first_kind_by_wronskian(decays, rung, n, x), rung);
  return rung.with_slope(n, x);
}

// Its `value` is the k-th derivative in x.
struct IntegerOrderMethod : CylinderMethod<false> {
  int k;

  template <class V>
  SO_MEMBER Mask<V> suits(V n, V x) const {
    return CylinderMethod::suits(n, x) & (x >= Scalar<V>(k < 2 ? 0 : equation_holds_from(k)));
  }

  template <class V>
  SO_MEMBER ValueAndSlope<V> fast(V n, V x) const {
    return {derivative(CylinderMethod::fast(n, x), n, x), 0};
  }

  template <class V>
  SO_MEMBER V derivative(ValueAndSlope<V> f, V n, V x) const {
    return k == 0 ? f.value : derivative_by_equation(f, n, x, k);
  }

  SO_MEMBER ValueAndSlope<Double> careful(Double n, double x) const {
    return {cylinder_derivative(kind, n, x, k), 0};
  }
};

template <Bessel kKind>
struct IntegerOrder : Costly {
  int k;

  SO_MEMBER explicit IntegerOrder(double derivative) : k(static_cast<int>(derivative)) {}

  template <class V>
  SO_MEMBER V operator()(V signed_n, V signed_x) const {
    const V n = abs(signed_n), x = kKind == Bessel::J ? abs(signed_x) : signed_x;
    const IntegerOrderMethod method{{kKind, k > 0}, k};
    const Mask<V> is_low_order = (n <= (kIsSingle<V> ? 16 : 128)) & (x > fma(n, 0x1p-7, 0.25));
    const Mask<V> low =
        method.suits(n, x) & (x <= kLargest<V>)&(k == 0 ? is_low_order | (n <= 1) : is_low_order);
    V result = 0;
    if (any(low))
      result = method.derivative(from_orders_0_and_1<kKind>(low, n, select(low, x, V(8))), n, x);
    if (any(!low))
      result = select(low, result,
                      evaluate<1>(method, select(low, V(0), n), select(low, V(0.5), x)).at[0]);
    // DLMF 10.4.1 and 10.11.1.
    const V flips = select(signed_n < 0, n, V(0)) + select(signed_x < 0, n + Scalar<V>(k), V(0));
    return times_parity_of(result, flips + kRounder<V>);
  }
};

template <class T>
using Jn = IntegerOrder<Bessel::J>;
template <class T>
using Yn = IntegerOrder<Bessel::Y>;

}  // namespace specialops
