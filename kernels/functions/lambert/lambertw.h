// The two real branches of Lambert's W, the root of w exp(w) = x.
//   x < -0.3125   a polynomial in +-sqrt(x + 1 / e) (the form of DLMF 4.13.6, fitted)
//   beyond        a fitted guess w, corrected once from the residual log(x / w) - w, as by Fritsch,
//                 Shafer and Crowley (1973), but with a series in place of their quotient
// Error: under 2 ulps, beside the branch point and 0 too.
#pragma once

#include "elementary/extended_log.h"
#include "functions/lambert/generated/lambertw.h"
#include "methods/partials.h"

namespace specialops {

// To about 4 digits after the point, for normal x > 0.
template <class V>
SO_INLINE V log_guess(V x) {
  const auto [k, scaled] = reduce_toward(x, V(1));
  return fma(k, kLn2<V>, (scaled - 1) * log1p_guess(scaled - 1));
}

template <class V>
SO_INLINE V principal_branch_guess(V x) {
  const V gap = x + kInverseE<V>;
  const V v = log_guess(fma(gap, rsqrt_estimate(gap), 1));
  const V guess = fma(v, lambert_principal_guess(reciprocal(v + kLambertShift<V>)), -1);
  return select(abs(x) < kLambertSmall<V>, x * lambert_small_guess(x), guess);
}

template <class V>
SO_INLINE V lower_branch_guess(V x) {
  const V logarithm = log_guess(-x), square = -1 - logarithm;
  const V s = square * rsqrt_estimate(square);
  return fma(-s, lambert_lower_guess(reciprocal(s + kLambertShift<V>)), logarithm);
}

// W = w (1 + d) solves w d + log(1 + d) = residual. This is the series for d, reverted, to the
// second power or the fourth.
template <bool kToFourth, class V>
SO_INLINE V lambert_step(V w, V residual) {
  constexpr Scalar<V> kThird = Scalar<V>(1) / 3;
  const V r = reciprocal(1 + w), h = residual * r;
  V tail = 0.5;
  if constexpr (kToFourth) {
    tail = fma(h, fma(h, polynomial(r, 0.25, -2.5 * kThird, 0.625), fma(r, 0.5, -kThird)), tail);
  }
  return fma(w * h, fma(r * h, tail, 1), w);
}

template <class V>
SO_INLINE V lambert_corrected(V x, V w) {
  const Extended<V> logarithm = log_extended(abs(x), abs(w));
  return lambert_step<!kIsSingle<V>>(w, (logarithm.high - w) + logarithm.low);
}

// `side` is 1 for the principal branch and -1 for the other. The number nearest -1 / e lies just
// below it in both precisions, and counts as the branch point.
template <class V>
SO_INLINE V lambert_beside_branch_point(V x, V side) {
  const V gap = x + kInverseE<V>;
  const V y = side * sqrt_normal(gap + kInverseELow<V>);
  const V outside = select(gap == 0, V(-1), V(not_a_number()));
  return select(gap > 0, fma(y, lambert_near_branch_point(y), -1), outside);
}

struct Lambertw {
  bool is_principal;

  SO_MEMBER explicit Lambertw(double k) : is_principal(k == 0) {}

  template <class V>
  SO_MEMBER V operator()(Value, V x) const {
    constexpr Scalar<V> kRoundsToItself = kIsSingle<V> ? 0x1p-26 : 0x1p-55;
    V w;
    if (is_principal) {
      w = lambert_corrected(x, principal_branch_guess(x));
      w = select((abs(x) >= kRoundsToItself) & (x <= kLargest<V>), w, x);
    } else {
      const V outside = select(x < kSmallest<V>, V(-infinity()), V(not_a_number()));
      w = select(x <= -kSmallest<V>, lambert_corrected(x, lower_branch_guess(x)), outside);
    }
    const Mask<V> near = x < kLambertSeam<V>;
    if (!any(near)) return w;
    return select(near, lambert_beside_branch_point(x, V(is_principal ? 1 : -1)), w);
  }
};

}  // namespace specialops
