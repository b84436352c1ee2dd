// The exponential integral E_v(x) of a real order, which is x^(v - 1) gamma(1 - v, x), on packs or
// dual numbers in the order. Its k-th derivative in x is (-1)^k E_(v - k).
//   v < 1/2                 the incomplete gamma function's tail
//   v < 20, x < 3/4         the series at an order within 1/2 of 1 (DLMF 8.19.10), with its two
//                           poles joined, and the recurrence upward (DLMF 8.19.12)
//   elsewhere               expn.h's continued fraction
// Error: within 32 ulps + 2 eps (|v df/dv| + |x df/dx|) in float32, and four times that in float64.
#pragma once

#include "functions/gamma/gamma.h"
#include "functions/incomplete/incomplete.h"
#include "functions/integrals/expn.h"
#include "methods/fast_or_careful.h"
#include "methods/hessian.h"
#include "methods/limits.h"

namespace specialops {

template <class D, class V>
SO_INLINE D expn_by_gamma_tail(D v, V x) {
  const D a = 1 - v;
  const Tail<D> tail = shared_tail<GammaDistribution, D>({a}, {x, 1, 0}, everywhere<V>(false));
  // What the shape has lost in rounding matters beside a vast power of x.
  const V lost = select(x < 1, exact_sum(V(1), -plain(v)).low * -log_normal(x), V(0));
  Extended<D> exponent{-x, select(abs(plain(v)) < 1, lost, V(0))};
  D factor = reciprocal(tail.rate);
  if (any(!tail.is_upper)) {
    const Extended<D> of_mass{tail.tangent + tail.exponent.high, tail.exponent.low};
    exponent = select(tail.is_upper, exponent, exponent + -of_mass);
    factor = select(tail.is_upper, factor,
                    divide(1 - tail.mass(), tail.rate * tail.weight * tail.factor));
  }
  return scaled_exp(exponent).times(factor);
}

template <class D, class V>
SO_INLINE D expn_by_series(D v, V x) {
  using T = Scalar<V>;
  const V steps = nearest_integer(plain(v) - 1);
  const D excess = v - (steps + 1);
  const Extended<V> log_x = log_extended(x);
  const Extended<D> exponent = excess * log_x;
  D slope = 1;  // (x^excess - 1) / excess
  SO_UNROLL_IF(kDepth<D> < 2)
  for (int k = kIsSingle<V> ? 11 : 19; k > 1; --k)
    slope = fma(slope, exponent.high * (T(1) / k), 1);
  slope = slope * log_x.high;
  if (const Mask<V> is_far = abs(plain(exponent.high)) > 1; any(is_far)) {
    const D power = exp_in_range(exponent.high);
    slope = select(is_far, divide(fma(power, exponent.low, power - 1), excess), slope);
  }
  D sum = 0;
  SO_UNROLL_IF(kDepth<D> < 2)
  for (int k = kIsSingle<V> ? 9 : 17; k > 0; --k)
    sum = (sum + reciprocal(T(k) - excess)) * (x * (T(-1) / k));
  const auto [even, odd] = reciprocal_gamma_parts(excess);
  const D deficit = fma(-excess, even, odd);  // Of 1 / gamma(1 - excess), over the excess.
  D value = -(divide(deficit + slope, fma(-excess, deficit, 1)) + sum);
  const V decay = exp_in_range(-x);
  for (T k = 1; any(steps >= k); ++k)
    value = select(steps >= k, divide(fma(value, -x, decay), excess + k), value);
  return value;
}

// For any operands. It is right only in the wanted lanes.
template <class D, class V>
SO_OUTLINE D expn_of_real_order(D v, V x, Mask<V> wanted) {
  const V order = plain(v);
  const Mask<V> is_inside = wanted & (x >= kSmallest<V>)&(x <= kLargest<V>)&(
                                         order >= -kLargestShape<V>)&(order <= kLargest<V>);
  const Mask<V> is_low = is_inside & (order < 0.5);
  const Mask<V> is_near = is_inside & (order >= 0.5) & (order < 20) & (x < 0.75);
  D value = 0;
  if (const Mask<V> rest = is_inside & !(is_low | is_near); any(rest)) {
    const V point = before_saturation(x);
    const D factor = expn_fraction(v, point, rest & (order < kLargestShape<V>));
    value = scaled_exp(Extended<V>{-point, 0}).times(factor);
  }
  if (any(is_near))
    value = select(is_near, expn_by_series(select(is_near, v, D(1)), select(is_near, x, V(0.5))),
                   value);
  if (any(is_low))
    value =
        select(is_low, expn_by_gamma_tail(select(is_low, v, D(0)), select(is_low, x, V(9))), value);
  if (SO_UNLIKELY(any(wanted & !is_inside))) {
    const Mask<V> at_zero = abs(x)<kSmallest<V>, has_sign = x> - kSmallest<V>;
    const Mask<V> vanishes =
        ((x > kLargest<V>)&(order >= -kLargest<V>)) | (has_sign & (order > kLargest<V>));
    const Mask<V> diverges =
        has_sign & (order <= 1) & (at_zero | ((order < -kLargestShape<V>)&(x < kLargestShape<V>)));
    const D finite = select(at_zero, 1 / (v - 1), undefined<D>());
    value =
        select(is_inside, value, select(vanishes, D(0), select(diverges, D(infinity()), finite)));
  }
  return value;
}

struct ExpnOfRealOrder {
  template <int kOrder, bool kInParameters, class V>
  SO_MEMBER auto operator()(UpTo<kOrder, kInParameters>, V v, V x) const {
    using Wanted = UpTo<kOrder, kInParameters>;
    using D = typename Wanted::template Parameter<V>;
    return to_results<Wanted>(
        ValueAndSlope<D>{at(variable<D>(v), x), kOrder ? -at(v - 1, x) : V(0)});
  }

  template <int kLevels, class V>
  SO_MEMBER V operator()(Derivative<kLevels> wanted, V v, V x) const {
    const V f = wanted.pick(at(wanted.seed(0, v - Scalar<V>(wanted.in_variable)), x));
    return wanted.in_variable % 2 ? -f : f;
  }

  template <class D, class V>
  SO_INLINE D at(D v, V x) {
    return expn_of_real_order(v, x, everywhere<V>(true));
  }
};

struct ExpnOfRealOrderHessian : SecondOrder<ExpnOfRealOrder> {
  // At a vast value, the jets' terms would leave the range first.
  template <class V>
  SO_MEMBER Mask<V> suits(V v, V x) const {
    return (v > (kIsSingle<V> ? -60 : -1000)) & (v < 1000) & (x >= kSmallest<V>);
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> fast(V v, V x) const {
    return {function.at(variable<Jet<V, 2>>(v), x).slope[0].slope[0],
            -function.at(variable<Dual<V>>(v - 1), x).slope[0], function.at(v - 2, x)};
  }
};

}  // namespace specialops
