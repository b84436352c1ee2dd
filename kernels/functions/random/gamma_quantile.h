// The gamma quantile of a uniform number with the normal score z, and its slope in the shape.
//   |z| <= 4, a >= 2   Wilson and Hilferty's cube root, corrected by a fit in 1 / a and z / sqrt(a)
//   |z| <= 4, a < 2    the y with (1 - exp(-y))^a = cdf, times a fit in a and y
//   otherwise          the incomplete gamma function's solver, in float64
// In float64 the fits only start that solver, which then takes one step.
// Error in float32: 8 ulps, or a relative 1e-5 of the nearer tail. A slope's is 2e-5.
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
  const V s = rsqrt_estimate(a), inverse = s * s, w = u.normal_score() * s;
  const V rise = gamma_cube_root_rise(inverse, w), root = 1 + rise;
  // The first form cancels far down, and the second rounds a narrow law coarsely.
  const V value =
      select(rise > -0.125, fma(a * rise, fma(rise, rise + 3, 3), a), (a * root) * (root * root));
  return {value, 0, gamma_cube_root_slope(inverse, w) * reciprocal(root)};
}

template <class V>
SO_INLINE GammaVariate<V> gamma_at_small_shape(V a, Uniform<V> u) {
  const V depth = lesser(-u.log_below() * reciprocal(a), V(kLargest<V>));
  const auto [r, exponent] = reduce_by_ln2(-lesser(depth, V(80)));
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

template <class V>
SO_INLINE GammaVariate<V> fitted_gamma(V a, Uniform<V> u) {
  const Mask<V> is_small = a < kGammaFitSeam;
  GammaVariate<V> x{};
  if (any(!is_small)) x = gamma_at_large_shape(a, u);
  if (any(is_small)) x = select(is_small, gamma_at_small_shape(a, u), x);
  return x;
}

struct GammaFromFit : GammaDistribution {
  template <class V>
  SO_INLINE V guess(Shapes<V, 1> shapes, Target<V> target) {
    const Uniform<V> u{lesser(target.below, target.above),
                       select(target.above < target.below, V(1), V(-1))};
    const V fitted = fitted_gamma(shapes.at[0], u).value;
    const Mask<V> is_far = u.tail < kGammaFitLeastTail;
    return any(is_far) ? select(is_far, GammaDistribution::guess(shapes, target), fitted) : fitted;
  }
};

template <class V>
SO_OUTLINE Root<V, 1> gamma_root(V a, Uniform<V> u) {
  Root<V, 1> root;
  static_cast<Goal<V>&>(root) = goal_from_mass<false>(u.tail, false);
  const auto [near, far, log_near, log_far] = root.target;
  root.target = {u.below(), u.above(), select(u.is_upper(), log_far, log_near),
                 select(u.is_upper(), log_near, log_far)};
  root.shapes.at[0] = a;
  solve<GammaFromFit>(root);
  return root;
}

template <bool kWithSlope, class V>
SO_SHARED GammaVariate<V> solved_gamma(V a, Uniform<V> u) {
  // From here on a draw is its shape, to rounding.
  constexpr double kNarrowest = 0x1p120;
  const V depth = lesser(-u.log_below() / a, V(kLargest<V>));
  const Mask<V> is_faint = (a < 1) & (depth > kFaintDepth<V>), is_vast = a > kNarrowest;
  const Root<V, 1> root = gamma_root(select(is_faint | is_vast, V(kGammaFitSeam), a), u);
  GammaVariate<V> x{quantile_value<GammaDistribution>(root), 0, 0};
  if constexpr (kWithSlope) {
    const auto tail = shared_tail<GammaDistribution>(as_variables<Dual<V>>(root.shapes), root.place,
                                                     everywhere<V>(false));
    x.excess = fma(quantile_tangent<GammaDistribution>(root, tail).slope[0], a / x.value, -1);
  }
  if (any(is_faint)) {
    const Dual<V> offset = log_factorial_over(variable<Dual<V>>(a));
    const V logarithm = offset.value - depth;
    x = select(is_faint, {exp(logarithm), logarithm, depth + fma(a, offset.slope[0], -1)}, x);
  }
  return select(is_vast, {a, 0, 0}, x);
}

template <bool kWithSlope>
SO_OUTLINE Outputs<Double, 3> far_gamma(float a, float high, float low) {
  const auto [value, faint_log, excess] =
      solved_gamma<kWithSlope, Double>(a, widened_noise(high, low).uniform());
  return {value, clamp(faint_log, kLargest<One<float>>), clamp(excess, kLargest<One<float>>)};
}

// For a positive normal shape.
template <bool kWithSlope, class V>
SO_INLINE GammaVariate<V> gamma_variate(V a, Noise<V> noise) {
  const Uniform<V> u = noise.uniform();
  if constexpr (kIsSingle<V>) {
    const auto [value, faint_log, excess] = fitted_gamma(a, u);
    const auto patched =
        patch(u.tail < kGammaFitLeastTail, Outputs<V, 3>{value, faint_log, kWithSlope ? excess : 0},
              far_gamma<kWithSlope>, a, noise.high, noise.low);
    return {patched.at[0], patched.at[1], patched.at[2]};
  } else {
    return solved_gamma<kWithSlope>(a, u);
  }
}

}  // namespace specialops
