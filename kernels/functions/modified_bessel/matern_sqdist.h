// The Matern correlation as a function of r2 = r^2.
//   the value and first partials   matern.h at sqrt(r2), corrected for the rounding of that root
//   the k-th derivative in r2      a single K of order nu - k (DLMF 10.29.4), or at a small nu the
//                                  power series
// At r2 = 0 the k-th derivative is finite for nu > k. Otherwise it is taken as 0, since the chain
// rule then multiplies it by a difference of coordinates that is 0.
// Error: within 16 ulps + eps (|nu dM/dnu| + |r2 dM/dr2|) in float32, and twice that in float64.
#pragma once

#include "functions/modified_bessel/hessians.h"
#include "functions/modified_bessel/matern_closed.h"
#include "functions/modified_bessel/matern_derivatives.h"
#include "methods/fast_or_careful.h"

namespace specialops {

// Here the correlation and its derivatives have underflowed.
template <class V>
SO_INLINE Mask<V> is_matern_far(V nu, V r2) {
  return (r2 > 1e6) & (nu * r2 > 2e6);
}

template <class D>
SO_INLINE D matern_sqdist_at_zero(D nu, int k) {
  if (!any(nu > double(k))) return 0;
  nu = select(nu < 0x1p100, nu, D(0x1p100));
  D result = 1;
  SO_NO_UNROLL
  for (int i = 1; i <= k; ++i) result = result * (-0.5 - (i / 2.0) / (nu - double(i)));
  return result;
}

// The slope has no slope of its own in nu.
template <class D>
SO_INLINE ValueAndSlope<D> matern_sqdist_anywhere(D nu, double r2) {
  const Double r = sqrt(Double(r2));
  const Mask<Double> is_inside = is_positive_normal(r);
  const Double inverse = select(is_inside, 0.5 / r, Double(1));
  const Mask<Double> matters = is_inside & !is_matern_far(plain(nu), Double(r2));
  const Double lost = select(matters, fma(-r, r, r2) * inverse, Double(0));
  const ValueAndSlope<D> f = matern_anywhere(nu, scalar(r), true, scalar(lost));
  if (any((r == 0) & (f.value == 1))) return {1, matern_sqdist_at_zero(plain(nu), 1)};
  return {f.value, plain(f.slope) * inverse};
}

template <class D>
SO_INLINE D matern_sqdist_derivative(D nu, double r2, int k) {
  const Double r = sqrt(Double(r2));
  if (k > kHighestDerivative || !any((nu >= kLowestSmoothness) & (r >= 0))) return undefined<D>();
  if (k == 0 && is_matern_flat(plain(nu), r)) return matern_less_one(nu, scalar(r)) + 1;
  // Beside 0, as in matern_anywhere, the slopes in nu would lose more than the limit does.
  if (any((r == 0) | ((r < 0x1p-64) & (nu >= k + 0.5)))) return matern_sqdist_at_zero(nu, k);
  if (k == 0 && is_matern_near_zero(scalar(plain(nu)), scalar(r)))
    return matern_near_zero(nu, scalar(r), 0);
  if (k > 0 && any(nu < kMaternPairsBelow) && suits_matern_series(plain(nu), r, k))
    return matern_paired_series(nu, scalar(r), k, 1);
  if (any(is_matern_far(plain(nu), Double(r2)))) return 0;
  nu = select(nu < 0x1p100, nu, D(0x1p100));
  Pending<D> f = matern_lowered(nu, r, k, any(nu > kDebyeReach<Double> + k), false);
  // The powers nu^k and z^(2 nu - 2 k) are joined first, or their slopes would cancel at small nu.
  const D power = select(nu < double(k), nu, D(k));
  f.exponent = f.exponent + power * Extended<D>{log(nu * 0.5), 0} +
               (power - double(k)) * log_extended(Double(r2));
  return scaled_exp(f.exponent).times(k % 2 ? -f.value : f.value);
}

struct MaternSqdistMethod {
  static constexpr bool kWidens = false;

  template <class V>
  SO_MEMBER Mask<V> suits(V nu, V r2) const {
    return (nu >= 0x1p-20) & (r2 > 0x1p-48) & (nu * r2 > 0x1p-25);
  }

  template <class D, class V>
  SO_MEMBER ValueAndSlope<D> fast(D nu, V r2) const {
    const V r = sqrt_normal(r2), inverse = reciprocal(r + r);
    const V lost = select(is_matern_far(plain(nu), r2), V(0), fma(-r, r, r2) * inverse);
    const ValueAndSlope<D> f = matern_in_range(nu, r, true, lost);
    return {f.value, plain(f.slope) * inverse};
  }

  template <class V>
  SO_MEMBER Mask<V> doubtful(V, V, V value) const {
    return is_nan(value);
  }

  template <class D>
  SO_MEMBER ValueAndSlope<D> careful(D nu, double r2) const {
    return matern_sqdist_anywhere(nu, r2);
  }
};

struct MaternSqdist {
  template <class Wanted, class V>
  SO_MEMBER Results<Wanted, V> operator()(Wanted, V nu, V r2) const {
    return closed_or<Wanted>(ClosedMatern<true>{}, nu, r2, [&]() SO_LAMBDA {
      return evaluate<Wanted>(MaternSqdistMethod{}, nu, r2);
    });
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> operator()(Uneven<Hessian> wanted, V nu, V r2) const {
    return hessian(wanted, MaternHessian<MaternSqdist, true>{}, nu, r2);
  }

  template <int kLevels>
  SO_MEMBER Double operator()(Derivative<kLevels> wanted, Double nu, Double r2) const {
    return wanted.pick(
        matern_sqdist_derivative(wanted.seed(0, nu), scalar(r2), wanted.in_variable));
  }
};

}  // namespace specialops
