// Carlson's symmetric integrals by his duplication (DLMF 19.26.18-20, 19.36.1-2; arXiv
// math/9409227), on packs or dual numbers. Each step brings the arguments four times closer, until
// a series of the seventh degree serves. The arguments are finite and not negative, and at most one
// is 0. Every operation adds positive terms, so the slopes too are accurate where arguments
// coincide. Error: about 4 ulps.
#pragma once

#include "elementary/elementary.h"
#include "methods/partials.h"

namespace specialops {

// The slopes of the root of 0 count as 0. Its caller knows the infinite one.
template <class D>
SO_INLINE D root_or_zero(D x) {
  return select(plain(x) > 0, sqrt_normal(x), D(0));
}

// Whether arguments between these are still too far apart. A NaN's are not.
template <class D, class V>
SO_INLINE Mask<V> are_apart(V least, V most) {
  constexpr Scalar<V> kSpread = kIsDeep<D> ? 0x1p-12 : kIsSingle<V> ? 0.125 : 0.01;
  return (most - least > least * kSpread) & (most <= kLargest<V>);
}

template <class D>
struct Triple {
  D x, y, z;

  SO_MEMBER Plain<D> least() const { return lesser(plain(x), lesser(plain(y), plain(z))); }
  SO_MEMBER Plain<D> most() const { return greater(plain(x), greater(plain(y), plain(z))); }
  SO_MEMBER Triple roots() const { return {root_or_zero(x), root_or_zero(y), root_or_zero(z)}; }

  // Of the roots: the next arguments.
  SO_MEMBER Triple duplicated() const {
    const D xy = (x + y) * 0.5, xz = (x + z) * 0.5, yz = (y + z) * 0.5;
    return {xy * xz, xy * yz, xz * yz};
  }

  friend SO_MEMBER Triple select(Mask<D> mask, Triple a, Triple b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
  }
};

template <class D>
SO_INLINE D rf_of_close(Triple<D> at) {
  using T = Scalar<D>;
  const D mean = at.x + ((at.y - at.x) + (at.z - at.x)) * (T(1) / 3), root = rsqrt_normal(mean);
  const D x = (mean - at.x) * root * root, y = (mean - at.y) * root * root, z = -(x + y);
  const D e2 = fma(x, y, -(z * z)), e3 = x * y * z;
  const D in_e3 = fma(e3, T(3) / 104, polynomial(e2, T(1) / 14, T(-3) / 44, T(1) / 16));
  return fma(root, fma(e3, in_e3, e2 * polynomial(e2, -0.1, T(1) / 24, T(-5) / 208)), root);
}

// `weight` times R_J, which is R_D where p is z.
template <class D, class W>
SO_INLINE D rj_of_close(Triple<D> at, D p, W weight) {
  using T = Scalar<D>;
  const D mean = p + ((at.x - p) + (at.y - p) + (at.z - p)) * 0.2, root = rsqrt_normal(mean);
  const auto offset = [&](D argument) SO_LAMBDA { return (mean - argument) * root * root; };
  const D x = offset(at.x), y = offset(at.y), z = offset(at.z), q = (x + y + z) * -0.5;
  const D product = x * y * z, square = q * q, e2 = fma(square, -3, fma(x + y, z, x * y));
  const D e3 = fma(fma(square, 4, e2 * 2), q, product);
  const D e4 = fma(fma(square, 3, e2), q, product * 2) * q, e5 = product * square;
  D sum = e2 * polynomial(e2, T(-3) / 14, T(9) / 88, T(-1) / 16);
  sum = fma(e3, fma(e3, T(3) / 40, polynomial(e2, T(1) / 6, T(-9) / 52, T(45) / 272)), sum);
  sum = fma(e4, fma(e3, T(-9) / 68, fma(e2, T(3) / 20, T(-3) / 22)), sum);
  sum = fma(e5, fma(e2, T(-9) / 68, T(3) / 26), sum);
  return fma(root, sum, root) * (root * weight) * root;
}

// R_F, and for kSums of the arguments, from z back, R_D with that one last, times its weight.
template <class D>
struct FirstAndSecond {
  D first;
  Triple<D> second;
};

template <int kSums, class D, class V = Plain<D>>
SO_INLINE FirstAndSecond<D> duplicate(Triple<D> at, Triple<V> weights = {1, 1, 1}) {
  Triple<D> sums{0, 0, 0};
  V share = 1;
  for (Mask<V> apart; any(apart = are_apart<D>(at.least(), at.most()));) {
    const Triple<D> roots = at.roots(), next = roots.duplicated();
    const auto add = [&](D& sum, V weight, D root, D after) SO_LAMBDA {
      const D term = reciprocal(root) * weight * 0.75 * reciprocal(after) * share;
      sum = select(apart & (plain(root) > 0), sum + term, sum);
    };
    if constexpr (kSums > 0) add(sums.z, weights.z, roots.z, next.z);
    if constexpr (kSums > 1) add(sums.y, weights.y, roots.y, next.y);
    if constexpr (kSums > 2) add(sums.x, weights.x, roots.x, next.x);
    at = select(apart, next, at);
    share = select(apart, share * 0.25, share);
  }
  if constexpr (kSums > 0) sums.z = fma(rj_of_close(at, at.z, weights.z), share, sums.z);
  if constexpr (kSums > 1) sums.y = fma(rj_of_close(at, at.y, weights.y), share, sums.y);
  if constexpr (kSums > 2) sums.x = fma(rj_of_close(at, at.x, weights.x), share, sums.x);
  return {rf_of_close(at), sums};
}

// For y > 0.
template <class D, class V = Plain<D>>
SO_INLINE D carlson_rc(D x, D y) {
  for (Mask<V> apart;
       any(apart = are_apart<D>(lesser(plain(x), plain(y)), greater(plain(x), plain(y))));) {
    const D root = sqrt_normal(y), mean = (root_or_zero(x) + root) * 0.5;
    x = select(apart, mean * mean, x), y = select(apart, mean * root, y);
  }
  return rf_of_close<D>({x, y, y});
}

// For p > 0.
template <class D, class V = Plain<D>>
SO_INLINE D carlson_rj(Triple<D> at, D p) {
  D sum = 0;
  V share = 1;
  for (Mask<V> apart;
       any(apart = are_apart<D>(lesser(at.least(), plain(p)), greater(at.most(), plain(p))));) {
    const Triple<D> roots = at.roots();
    const D root = sqrt_normal(p);
    const D next = fma(p, 0.25, fma(roots.x * 0.25, roots.y + roots.z, roots.y * 0.25 * roots.z));
    const Triple<D> parts{reciprocal(root + roots.x), reciprocal(root + roots.y),
                          reciprocal(root + roots.z)};
    // 1 + e in Carlson's notation, without its cancellation.
    const D shifted = next * parts.x * parts.y * (root * parts.z) * 8;
    const D term = carlson_rc(D(1), select(apart & (shifted > 0), shifted, D(1))) * (share * 6);
    sum = select(apart, fma(term * parts.x * parts.y, parts.z, sum), sum);
    at = select(apart, roots.duplicated(), at), p = select(apart, next, p);
    share = select(apart, share * 0.25, share);
  }
  return sum + rj_of_close(at, p, share);
}

// Cauchy's principal values, at the last argument -q (DLMF 19.2.20, 19.20.14).
template <class D>
SO_INLINE D principal_rc(D x, D q) {
  const D sum = fma(x, 0.5, q * 0.5);
  return root_or_zero(x) * (rsqrt_normal(sum) * carlson_rc(sum, q * 0.5)) * 0.5;
}

template <class D>
SO_INLINE D principal_rj(Triple<D> at, D q) {
  // With z the largest, only the last term has the other sign.
  if (any(at.x > at.z)) at = {at.z, at.y, at.x};
  if (any(at.y > at.z)) at = {at.x, at.z, at.y};
  const D inverse = 1 / (at.z + q),
          p = fma(at.x, (at.z - at.y) * inverse, (at.y + q) * (at.z * inverse));
  const D third = carlson_rj(at, p) * (at.z - at.x) * ((at.z - at.y) * inverse);
  const Triple<D> roots = at.roots();
  const D low = roots.x * roots.y, high = sqrt_normal(p) * sqrt_normal(q);
  const Plain<D> unit = 1 / greater(plain(low), plain(high));
  const D a = low * unit, b = high * unit, square = fma(a, a, b * b);
  const D last = roots.z * a * rsqrt_normal(square) * carlson_rc(square, b * b) * unit;
  return ((last - duplicate<0>(at).first) * 3 - third) * inverse;
}

}  // namespace specialops
