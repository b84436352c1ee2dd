// gammaln, the logarithm of |gamma(x)|.
//   0 < x < 3/4    log gamma(x + 1) - log(x)
//   3/4 <= x < 3   (x - 1) (x - 2) P(x), with both zeros factored out
//   x >= 3         (x - 1/2) (log(x) - 1) + c + P(1 / x^2) / x (the form of DLMF 5.11.1, fitted)
//   x < 0          log(pi / |x sin(pi x)|) - log gamma(-x) (DLMF 5.5.3), in float64
// Error: under 3 ulps in float32, beside zeros too; under 8 in float64, of the envelope for x < 0.
#pragma once

#include "elementary/elementary.h"
#include "functions/gamma/generated/gammaln.h"
#include "methods/partials.h"

namespace specialops {

// For normal x > 0.
template <class V>
SO_INLINE V gammaln_positive(V x) {
  const Mask<V> near = x < kGammalnHigh<V>, shifted = x < kGammalnLow<V>;
  // Taking the 1 off before the logarithm's last sum saves the digits that would cancel.
  const V one = select(near, V(0), V(1));
  const auto [k, scaled] = reduce_toward(x, V(1));
  const auto [s, s_low] = atanh_argument(scaled - 1, V(1));
  const V t = s * s;
  const V logarithm =
      fma(k, kLn2<V>, -one) + (s + fma(s * t, log_tail(t), fma(k, kLn2Low<V>, s_low)));
  const V inverse = reciprocal(select(x < 0x1p60, x, V(0x1p60)));
  const V rest = fma(inverse, gammaln_far(inverse * inverse), kStirlingOffset<V>);
  const V far = fma(x - 0.5, logarithm, rest);
  if (!any(near)) return far;
  const V d = select(shifted, x, x - 1);
  return select(near, fma(fma(d, d, -d), gammaln_near(d), select(shifted, -logarithm, V(0))), far);
}

// For normal x < 0 in float64.
template <class V>
SO_INLINE V gammaln_reflected(V x, V at_minus_x) {
  const V sine = sine_in_range(abs(offset_from_integer(x)) * kPi<V>);
  // Near 0 the product x sin(pi x) would underflow, and the sine is pi x.
  const Mask<V> tiny = x > -0x1p-100;
  return select(tiny, at_minus_x, -log(-x * sine * kInversePi<V>) - at_minus_x);
}

// Everything but the positive normal numbers.
template <class T>
SO_OUTLINE double gammaln_elsewhere(double x) {
  using V = One<double>;
  if (hardware::abs(x) < kSmallest<One<T>>) return infinity();
  if (!(x < 0) || x < -kLargest<V>) return x;
  if (scalar(offset_from_integer(V(x))) == 0) return infinity();
  return scalar(gammaln_reflected(V(x), gammaln_positive(V(-x))));
}

struct Gammaln {
  template <class V>
  SO_MEMBER V operator()(Value, V x) const {
    const V size = kIsSingle<V> ? x : abs(x);
    V value = gammaln_positive(size);
    Mask<V> regular = (size >= kSmallest<V>)&(size <= kLargest<V>);
    if (!kIsSingle<V> && any(x < 0)) {
      value = select(x < 0, gammaln_reflected(x, value), value);
      regular = regular & (x > -0x1p52);
    }
    return patch(!regular, value, gammaln_elsewhere<Scalar<V>>, x);
  }
};

// The principal branch of log gamma, which is real only for x >= 0.
struct Loggamma {
  template <class V>
  SO_MEMBER V operator()(Value wanted, V x) const {
    return select(x < 0, V(not_a_number()), Gammaln()(wanted, abs(x)));
  }
};

}  // namespace specialops
