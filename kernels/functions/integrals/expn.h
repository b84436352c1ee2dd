// The exponential integral E_n(x). Its k-th derivative is (-1)^k E_(n - k).
//   n <= 0                  the recurrence downward from exp(-x) / x (DLMF 8.19.12)
//   n = 1; n < 20, x < 1    exponential.h, and the same recurrence upward
//   elsewhere               the continued fraction (DLMF 8.19.17)
// Error: under 8 ulps.
#pragma once

#include "elementary/elementary.h"
#include "functions/integrals/exponential.h"
#include "methods/backward.h"

namespace specialops {

// exp(x) E_n(x), on packs or dual numbers in the order.
template <class D, class V>
SO_INLINE D expn_fraction(D n, V x, Mask<V> wanted) {
  const V reach = (kIsSingle<V> ? 26 : 115) * reciprocal(fma(plain(n), 1.0 / 12, x));
  const V depth = select(wanted, nearest_integer(reach + (kIsSingle<V> ? 4 : 8)), V(0));
  const D tail = backward<D>(depth, 1, [&](V k, D above) SO_LAMBDA {
    return divide(k * (n + (k - 1)), (x + fma(k, 2, n)) - above);
  });
  return reciprocal((x + n) - tail);
}

struct Expn {
  template <class V>
  SO_MEMBER V operator()(Derivative<0> wanted, V given, V x) const {
    const Mask<V> is_defined = (given >= 0) & (x > -kSmallest<V>);
    const V n = select(is_defined, given - Scalar<V>(wanted.in_variable), V(0));
    x = select(x < kSmallest<V>, V(0), before_saturation(x));
    const Mask<V> falls = n <= 0, climbs = (n == 1) | ((n > 1) & (n < 20) & (x < 1));
    const Scaled<V> decay = one_sided_exp<-1>(reduce_by_ln2(-x));
    V value = 0;
    if (const Mask<V> rest = !(falls | climbs); any(rest))
      value = decay.times(expn_fraction(n, x, rest));
    if (any(climbs)) {
      const V power = decay.times(V(1));
      V e = exp1(x);
      for (Scalar<V> k = 1; any(climbs & (n > k)); ++k) {
        e = select(n > k, divide(select(x == 0, power, fma(-x, e, power)), V(k)), e);
      }
      value = select(climbs, e, value);
    }
    if (any(falls)) {
      V factor = 1 / x;
      for (Scalar<V> k = 1; any(n <= -k); ++k)
        factor = select(n <= -k, fma(factor, k, 1) / x, factor);
      value = select(falls, scaled_exp(Extended<V>{-x, 0}).times(factor), value);
    }
    return select(is_defined, wanted.in_variable % 2 ? -value : value, V(not_a_number()));
  }
};

}  // namespace specialops
