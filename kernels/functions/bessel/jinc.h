// jinc(x) = 2 J1(x) / x, from low_orders.h. Its derivative is -2 J2(x) / x (DLMF 10.6.6): a
// polynomial below 3, where J2 = 2 J1 / x - J0 cancels. Error: under 5 ulps in float32, beside
// zeros too; under 16 ulps of the envelope in float64.
#pragma once

#include "functions/bessel/low_orders.h"

namespace specialops {

struct Jinc {
  template <class V>
  SO_MEMBER V operator()(Value, V signed_x) const {
    const V x = abs(signed_x);
    const V quotient = divide(bessel01<Bessel::J, 1>(x), x * 0.5);
    return select(x < 0x1p-30, V(1),
                  select(x > (kIsSingle<V> ? 0x1p100 : 0x1p1000), V(0), quotient));
  }

  template <class V>
  SO_MEMBER Outputs<V, 2> operator()(WithSlope, V x) const {
    const V value = (*this)(Value(), x);
    const V far = divide(bessel01<Bessel::J, 0>(x) - value, x * 0.5);
    const Mask<V> vanishes = abs(x) > (kIsSingle<V> ? 0x1p100 : 0x1p1000);
    return {value, select(abs(x) < 3, x * jinc_slope(x * x), select(vanishes, V(0), far))};
  }

  // x f'' + 3 f' + x f = 0
  template <class V>
  SO_MEMBER V operator()(Hessian, V x) const {
    const auto [value, slope] = (*this)(WithSlope(), x).at;
    return fma(select(abs(x) < 3, jinc_slope(x * x), slope / x), -3, -value);
  }
};

}  // namespace specialops
