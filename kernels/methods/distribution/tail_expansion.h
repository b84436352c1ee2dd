// A tail of the gamma or beta distribution near its mean, for large shapes: Temme's uniform
// expansion (DLMF 8.12, 8.18(ii)), in one form for both. Let w be the distance from the mean in
// standard deviations and z^2 / 2 the deviance. Then the tail is an integral of
// exp(-z^2 / 2) z / w, and z / w is a power series in z / sigma, integrated term by term.
// Its coefficients are polynomials in spread = p q / (p + q)^2, times skew = (p - q) / (p + q) for
// the odd ones, where p is the shape of the end that the tail touches.
#pragma once

#include "methods/distribution/tail.h"

namespace specialops {

// The expansion serves from this variance on, within this many standard deviations of the mean.
constexpr double kExpansionVariance = 64, kExpansionReach = 4;

template <class V>
SO_INLINE Mask<V> suits_expansion(V variance, V sigma, V distance) {
  return (variance >= kExpansionVariance) & (distance <= sigma * kExpansionReach);
}

// Mills's ratio M. In float64 the fit's higher derivatives are rougher than those by M' = z M - 1.
template <class D>
SO_INLINE D central_mills_ratio(D z) {
  if constexpr (kDepth<D> > 1 && !kIsSingle<D>) {
    const Plain<D> x = plain(z), value = central_mills_ratio(x);
    const Plain<D> first = fma(x, value, -1), second = fma(x, first, value);
    return with_derivatives(z, value, first, second, fma(x, second, first * 2));
  } else {
    const D t = reciprocal(z + kMillsShift<D>);
    return t * mills_over_t(t);
  }
}

// The tail's rate, for z >= 0.
template <bool kHasSpread, class D>
SO_OUTLINE D expansion_rate(D z, D sigma, D skew, D spread) {
  constexpr int kPairs = kIsSingle<D> ? 5 : 11;
  const D inverse = reciprocal(sigma), inverse_variance = inverse * inverse, eta = z * inverse;
  D even = 0, odd = 0, sum = 0;
  SO_NO_UNROLL
  for (int j = kPairs - 1; j >= 0; --j) {
    D even_term = 0, odd_term = 0;
    SO_NO_UNROLL
    for (int i = kHasSpread ? j : 0; i >= 0; --i) {
      const int at = j * (j + 1) + 2 * i;
      even_term = fma(even_term, spread, Scalar<D>(expansion_coefficient(at)));
      odd_term = fma(odd_term, spread, Scalar<D>(expansion_coefficient(at + 1)));
    }
    sum = fma(sum, eta, even);
    even = fma(even, inverse_variance * Scalar<D>(2 * j + 1), even_term);
    odd = fma(odd, inverse_variance * Scalar<D>(2 * j + 2), odd_term);
    sum = fma(sum, eta, odd * skew);
  }
  return divide(sigma, fma(even, central_mills_ratio(z), sum * inverse));
}

}  // namespace specialops
