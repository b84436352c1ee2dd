// Gauss-Legendre quadrature. Its nodes stay put, so on dual numbers it integrates the derivatives.
#pragma once

#include "elementary/elementary.h"
#include "functions/stats/generated/quadrature.h"

namespace specialops {

// How far a log integrand falls before the rest is negligible, in its derivatives too.
template <class V>
constexpr Scalar<V> kNegligibleFall = kIsSingle<V> ? 21 : 44;

// The mean of f over [0, 1].
template <class D, class Function>
SO_INLINE D mean_of(Function f) {
  using V = Plain<D>;
  const auto entry = [](int i) SO_LAMBDA {
    return V(kIsSingle<V> ? gauss_legendre_single(i) : gauss_legendre_double(i));
  };
  D sum = 0;
  SO_NO_UNROLL
  for (int i = 0; i < (kIsSingle<V> ? kSingleNodes : kDoubleNodes); ++i)
    sum = fma(f(entry(2 * i)), entry(2 * i + 1), sum);
  return sum;
}

// The integral of exp(-u s - s^2 / 2) f(s) over s > 0, for u > -1 and a smooth f.
template <class D, class Function>
SO_INLINE D gaussian_integral(D u, Function f) {
  using V = Plain<D>;
  constexpr Scalar<V> kTwice = 2 * kNegligibleFall<V>;
  const V slope = plain(u), root = sqrt(fma(slope, slope, kTwice));
  const V reach = kTwice / select(slope < 0x1p40, slope + root, slope + slope);
  return reach * mean_of<D>([&](V node) SO_LAMBDA {
           const V s = reach * node;
           return exp(-s * (u + s * 0.5)) * f(s);
         });
}

}  // namespace specialops
