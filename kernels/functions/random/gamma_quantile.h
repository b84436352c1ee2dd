// The gamma quantile of a uniform number with the normal score z, and its slope in the shape.
//   |z| <= 4, a >= 2   Wilson and Hilferty's cube root, corrected by a fit in 1 / a and z / sqrt(a)
//   |z| <= 4, a < 2    the y with (1 - exp(-y))^a = cdf, times a fit in a and y
//   otherwise          the incomplete gamma function's solver, for one element in 16,000
// Error: 8 ulps, or a relative 1e-5 of the nearer tail, in float32. A slope's is 4e-5. In float64
// the last two are 1e-13 and 1e-12.
#pragma once

#include "functions/incomplete/incomplete.h"
#include "functions/random/generated/gamma.h"
#include "functions/random/noise.h"

namespace specialops {

template <class V>
struct GammaVariate {
  V value;
  V faint_log;  // Its logarithm if it is near enough to underflow, and otherwise 0.
  V excess;     // The slope of log(value / a) in log(a).

  SO_MEMBER Mask<V> is_faint() const { return faint_log < 0; }
  SO_MEMBER V logarithm() const { return select(is_faint(), faint_log, log_normal(value)); }

  friend SO_MEMBER GammaVariate select(Mask<V> mask, GammaVariate a, GammaVariate b) {
    return {select(mask, a.value, b.value), select(mask, a.faint_log, b.faint_log),
            select(mask, a.excess, b.excess)};
  }
};

// Past this -log(cdf) / a, the cdf is x^a / gamma(1 + a) to rounding (DLMF 8.7.1).
template <class V>
constexpr Scalar<V> kFaintDepth = kIsSingle<V> ? 20 : 40;

template <class V>
SO_INLINE GammaVariate<V> gamma_at_large_shape(V a, Uniform<V> u) {
  const V s = kIsSingle<V> ? rsqrt_estimate(a) : rsqrt_normal(a), inverse = s * s,
          w = u.normal_score() * s;
  const V rise = gamma_cube_root_rise(inverse, w), root = 1 + rise;
  // The first form cancels far down, and the second rounds a narrow law coarsely.
  const V value =
      select(rise > -0.125, fma(a * rise, fma(rise, rise + 3, 3), a), (a * root) * (root * root));
  return {value, 0, gamma_cube_root_slope(inverse, w) * reciprocal(root)};
}

template <class V>
SO_INLINE GammaVariate<V> gamma_at_small_shape(V a, Uniform<V> u) {
  const V depth = lesser(-u.log_below() * reciprocal(a), V(kLargest<V>));
  const auto [r, exponent] = reduce_by_ln2(-lesser(depth, V(kFaintDepth<V>)));
  const V scale = with_exponent(V(1), exponent), rise = fma(r * r, exp_tail(r), r);
  const V power = fma(rise, scale, scale), rest = fma(-rise, scale, 1 - scale);
  const V y = select(rest > 0.5, power - (1 - rest), V(0)) - log_by_series(rest);
  const V m = a - 1, t = fma(reciprocal(y + kGammaFitShift), kGammaFitShift, -0.75);
  const V ratio = gamma_over_exponential(m, t), of_y = depth * (power * reciprocal(rest * y));
  const V of_shape = fma(a, gamma_slope_in_shape(m, t), -1);
  GammaVariate<V> x{y * ratio, 0, fma(of_y, gamma_slope_in_exponential(m, t), of_shape)};
  if (const Mask<V> is_faint = depth > kFaintDepth<V>; any(is_faint)) {
    const V logarithm = log_by_series(ratio) - depth;
    x = select(is_faint, {exp(logarithm), logarithm, depth + of_shape}, x);
  }
  return x;
}

template <bool kWithSlope, class V>
SO_SHARED GammaVariate<V> fitted_gamma(V a, Uniform<V> u) {
  const Mask<V> is_small = a < kGammaFitSeam;
  GammaVariate<V> x{};
  if (any(!is_small)) x = gamma_at_large_shape(a, u);
  if (any(is_small)) x = select(is_small, gamma_at_small_shape(a, u), x);
  return {x.value, x.faint_log, kWithSlope ? x.excess : 0};
}

template <class V>
SO_OUTLINE Root<V, 1> gamma_root(V a, Uniform<V> u) {
  Root<V, 1> root;
  static_cast<Goal<V>&>(root) = goal_from_mass<false>(u.tail, any(u.is_upper()));
  root.shapes.at[0] = a;
  solve<GammaDistribution>(root);
  return root;
}

template <bool kWithSlope, class T, class V = One<T>>
SO_OUTLINE Outputs<V, 3> far_gamma(T shape, T tail, T side) {
  const V a = shape;
  const Uniform<V> u{tail, side};
  const V depth = lesser(-u.log_below() / a, V(kLargest<V>));
  if (any((a < 1) & (depth > kFaintDepth<V>))) {
    const Dual<V> offset = log_factorial_over(variable<Dual<V>>(a));
    const V logarithm = offset.value - depth;
    return {exp(logarithm), logarithm, depth + fma(a, offset.slope[0], -1)};
  }
  const Root<V, 1> root = gamma_root(a, u);
  const V x = quantile_value<GammaDistribution>(root);
  if constexpr (!kWithSlope) return {x, 0, 0};
  const auto moving = shared_tail<GammaDistribution>(as_variables<Dual<V>>(root.shapes), root.place,
                                                     everywhere<V>(false));
  return {x, 0, fma(quantile_tangent<GammaDistribution>(root, moving).slope[0], a / x, -1)};
}

// For a positive normal shape.
template <bool kWithSlope, class V>
SO_INLINE GammaVariate<V> gamma_variate(V a, Noise<V> noise) {
  // From this shape on, z / sqrt(a) stays so near 0 that the fit holds in every tail.
  constexpr Scalar<V> kNearlyNormal = kIsSingle<V> ? 1024 : 0x1p20;
  const Uniform<V> u = noise.uniform();
  const auto [value, faint_log, excess] = fitted_gamma<kWithSlope>(a, u);
  const auto patched = patch((u.tail < kGammaFitLeastTail) & (a < kNearlyNormal),
                             Outputs<V, 3>{value, faint_log, excess},
                             far_gamma<kWithSlope, Scalar<V>>, a, u.tail, u.side);
  return {patched.at[0], patched.at[1], patched.at[2]};
}

}  // namespace specialops
