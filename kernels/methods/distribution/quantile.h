// A distribution's quantile (tail.h), and its first derivatives by the implicit function theorem.
// It solves log(tail) = log(target) for u = log(x / y), in which the left side is concave.
#pragma once

#include "methods/distribution/cdf.h"
#include "methods/distribution/goal.h"
#include "methods/root_finding.h"

namespace specialops {

constexpr int kMostQuantileSteps = 48;

// Stands for log(0) in a limit. A slope that it has multiplied is infinite.
template <class D>
constexpr Scalar<D> kLogOfZero = kIsSingle<D>    ? -0x1p60
                                 : kDepth<D> > 2 ? -0x1p320
                                                 : -0x1p400;

template <class Distribution, class V>
constexpr Scalar<V> kLargestOdds = Distribution::kIsBounded ? 1 / kSmallest<V> : kLargest<V>;

template <class Distribution, class V>
SO_INLINE Place<V> place_at_odds(V odds, V low_part) {
  if constexpr (!Distribution::kIsBounded) return {odds, 1, odds * low_part};
  const V smaller = greater(divide(lesser(odds, V(1)), odds + 1), V(kSmallest<V>));
  const V larger = 1 - smaller;
  return {select(odds < 1, smaller, larger), select(odds < 1, larger, smaller),
          smaller * larger * low_part};
}

// log(tail / target)
template <class V>
SO_INLINE V residual(const Tail<V>& tail, const Target<V>& target) {
  Extended<V> sum = tail.exponent + -select(tail.is_upper, target.log_above, target.log_below);
  sum = sum + log_extended(tail.factor);
  if (any(tail.weight != 1)) sum = sum + log_extended(greater(tail.weight, V(kSmallest<V>)));
  return sum.rounded();
}

// A call of the quantile. Where it lies beyond the normal numbers, `place` is the last of them.
template <class V, int K>
struct Root : Goal<V> {
  Shapes<V, K> shapes;
  Place<V> place;

  SO_MEMBER Mask<V> at_end() const { return this->at_zero | this->at_top; }
};

template <class V>
struct Step {
  V size;  // The change in u.
  Mask<V> is_last;
  Mask<V> is_narrow;  // Rounding x would move it by a noticeable part of a standard deviation.
  Mask<V> is_last_if_narrow;
};

// Where the logarithm of the target is vast, the rate may be so large that its difference from the
// score is noise. Newton's own error then says when to stop.
template <class V>
SO_OUTLINE Step<V> deep_step(V miss, V slope, Score<V> score) {
  constexpr Scalar<V> kEps = kEpsilon<V>;
  const V rate = abs(slope), of_score = score.curvature / slope;
  const V curvature =
      select((rate > 1024) & (rate > abs(of_score) * 64), of_score, score.slope - slope);
  const V newton = clamp(-miss / slope, 0x1p20),
          combined_moment = greater(curvature * newton, V(-0.95));
  const V step = corrected_newton_step(newton, combined_moment), size = abs(step);
  const Mask<V> is_close = (greater(size, abs(combined_moment)) < 0.05) &
                           (size * size * (abs(curvature) + abs(of_score)) < kEps / 4);
  return {step, is_close | (size <= 2 * kEps) | (abs(miss) <= 4 * kEps),
          (abs(score.curvature) > 1 / (16 * kEps)) & (abs(curvature) > 16),
          abs(combined_moment) < (kIsSingle<V> ? 0x1p-12 : 0x1p-22)};
}

template <class V>
SO_INLINE Step<V> step_toward(const Goal<V>& goal, const Tail<V>& tail, Score<V> score) {
  constexpr Scalar<V> kEps = kEpsilon<V>;
  const V miss = residual(tail, goal.target), rate = greater(tail.rate, V(kSmallest<V>));
  const V slope = select(tail.is_upper, -rate, rate), curvature = score.slope - slope;
  const V newton = clamp(-miss * reciprocal(slope), 0x1p20);
  const V combined_moment = greater(curvature * newton, V(-0.95));
  const V step = corrected_newton_step(newton, combined_moment);
  const V size = abs(step), third = abs(score.curvature) + abs(rate * curvature);
  const Mask<V> cubic =
      (greater(size, abs(combined_moment)) < 0.05) & (size * third * size * size < 2 * kEps);
  const Step<V> usual{step, cubic | (size <= 2 * kEps) | (abs(miss) <= 4 * kEps),
                      abs(score.curvature) > 1 / (16 * kEps),
                      abs(miss) < (kIsSingle<V> ? 0x1p-9 : 0x1p-19)};
  if (!SO_UNLIKELY(any(goal.is_deep))) return usual;
  const Step<V> deep = deep_step(miss, slope, score);
  const auto either = [&](Mask<V> of_deep, Mask<V> of_usual) SO_LAMBDA {
    return (goal.is_deep & of_deep) | ((!goal.is_deep) & of_usual);
  };
  return {select(goal.is_deep, deep.size, usual.size), either(deep.is_last, usual.is_last),
          either(deep.is_narrow, usual.is_narrow),
          either(deep.is_last_if_narrow, usual.is_last_if_narrow)};
}

template <class Distribution, class V>
SO_INLINE void solve(Root<V, Distribution::kShapes>& root) {
  const V least = kSmallest<V>, most = kLargestOdds<Distribution, V>;
  const Mask<V> nowhere = everywhere<V>(false);
  V odds = lesser(greater(least, Distribution::guess(root.shapes, root.target)), most);
  odds = select(root.at_zero, least, select(root.at_top, most, odds));
  Mask<V> active = !(root.invalid | root.at_end());
  if constexpr (Distribution::kIsBounded) {
    const Mask<V> centred = (root.shapes.at[0] == root.shapes.at[1]) & (root.target.below == 0.5);
    odds = select(centred, V(1), odds);
    active = active & !centred;
  }
  Bracket<V> bracket;
  // The last steps in a narrow distribution leave the odds alone, and add up here.
  V low_part = 0;
  Mask<V> nudging = nowhere;
  for (int i = 0; i < kMostQuantileSteps && any(active); ++i) {
    const Place<V> place = place_at_odds<Distribution>(odds, low_part);
    const Step<V> step =
        step_toward<V>(root, shared_tail<Distribution>(root.shapes, place, nowhere),
                       Distribution::score(root.shapes, place));
    nudging = nudging | (active & step.is_narrow & (abs(step.size) < 16 * kEpsilon<V>));
    low_part = select(active & nudging, clamp(low_part + step.size, 64 * kEpsilon<V>), low_part);
    const Mask<V> moves = active & !nudging, is_last = step.is_last & !step.is_narrow;

    bracket.learn(odds, step.size);
    V next = odds * exp_in_range(clamp(step.size, -kExpLowest<V>));
    root.at_zero = root.at_zero | (moves & (next < least) & (is_last | (odds == least)));
    root.at_top = root.at_top | (moves & (next > most) & (is_last | (odds == most)));
    next = lesser(greater(least, next), most);
    const Mask<V> done = is_last | root.at_end() | bracket.is_closed();
    odds = select(moves, bracket.confined(moves & !done, next, least, most), odds);
    active = (moves & !done) | (active & nudging & !step.is_last_if_narrow);
  }
  root.invalid = root.invalid | (active & !nudging);
  root.place = place_at_odds<Distribution>(odds, low_part);
}

template <class Distribution, class V>
SO_OUTLINE Root<V, Distribution::kShapes> find_root(Operands<V, Distribution::kShapes> operands,
                                                    int form) {
  Root<V, Distribution::kShapes> root;
  const V given = select(abs(operands.variable) < kSmallest<V>, V(0), operands.variable);
  const bool is_above = Distribution::kIsSymmetric || is_upper_form(form);
  static_cast<Goal<V>&>(root) = form >= kLowerInverseExp
                                    ? goal_from_log<Distribution::kIsSymmetric>(given, is_above)
                                    : goal_from_mass<Distribution::kIsSymmetric>(given, is_above);
  root.invalid = root.invalid | operands.invalid |
                 (feels_the_cap<Distribution>(operands.shapes, given) & !root.is_limit);
  SO_UNROLL
  for (const V& shape : operands.shapes.at) {
    root.invalid = root.invalid | (((shape == 0) | (shape > kLargest<V>)) & !root.at_end());
    // As in SciPy, only the gamma distribution keeps its ends at a shape of 0.
    if (Distribution::kIsBounded || Distribution::kIsSymmetric) {
      root.invalid = root.invalid | (shape == 0);
    }
  }
  SO_UNROLL
  for (int k = 0; k < Distribution::kShapes; ++k) {
    const V shape = operands.shapes.at[k];
    root.shapes.at[k] = select(root.invalid | (shape > kLargest<V>), V(2), shape);
  }
  solve<Distribution>(root);
  return root;
}

template <class Distribution, class V>
SO_INLINE V quantile_value(const Root<V, Distribution::kShapes>& root) {
  V x = select(root.at_zero, V(0), root.place.x + root.place.low_part);
  if (!Distribution::kIsBounded) x = select(root.at_top, infinity(), x);
  return select(root.invalid, not_a_number(), select(root.negative, -x, x));
}

// Beyond the normal numbers, the tail at that end is a power of x or y. This is the logarithm of
// its target over its mass at root.place.
template <class D, class V, int K>
SO_INLINE D log_shortfall(const Root<V, K>& root, const Tail<D>& tail) {
  const D mass = tail.mass();
  const V log_target = select(root.at_top, root.target.log_above, root.target.log_below).rounded();
  const D shortfall = log_target - log_mass(tail, mass, !differ(tail.is_upper, root.at_top));
  return select(root.is_limit, D(kLogOfZero<D>), shortfall);
}

// Whether this tail's mass is the one that the caller gave, or twice that.
template <class Distribution, class V>
SO_INLINE Mask<V> is_given(const Goal<V>& goal, Mask<V> is_upper, int form) {
  if constexpr (Distribution::kIsSymmetric) return is_upper & goal.negative;
  return !differ(is_upper, everywhere<V>(is_upper_form(form)));
}

// The derivative of the quantile in the mass that the caller gave, or in its logarithm.
template <class Distribution, class V>
SO_INLINE V quantile_slope(const Root<V, Distribution::kShapes>& root, const Tail<V>& tail,
                           int form) {
  const bool is_of_log = form >= kLowerInverseExp;
  const V mass = select(tail.is_upper, root.target.above, root.target.below);
  // The root is rounded. This takes the tail's rate on to the exact root, to the first order.
  const V ratio = Distribution::score(root.shapes, root.place).slope / tail.rate;
  const V excess = residual(tail, root.target) * (1 + select(tail.is_upper, ratio, -ratio));
  const V rate = tail.rate * exp_in_range(select(root.is_deep, V(0), clamp(excess, 40)));
  const V spread = root.place.x * root.place.y, log_slope = spread / rate;
  const V per_mass = root.per_given * (Distribution::kIsSymmetric ? 2 : 1);
  V slope = log_slope / mass * per_mass;
  if (is_of_log)
    slope = select(is_given<Distribution>(root, tail.is_upper, form), log_slope, slope);
  if (any(root.at_end())) {
    const V power = end_power<Distribution>(root.shapes, root.at_top);
    const V shortfall = log_shortfall(root, tail), growth = shortfall * (1 - power) / power;
    V at_end = select(power == 0, V(0), exp(growth) / tail.density(root.place) * per_mass);
    const Mask<V> is_own =
        is_given<Distribution>(root, root.at_top, form) & everywhere<V>(is_of_log);
    at_end = select(is_own & (power != 0), spread / power * exp(shortfall / power), at_end);
    slope = select(root.at_end(), at_end, slope);
    // Far up, a gamma quantile is minus the logarithm.
    const V at_infinity =
        Distribution::kIsSymmetric ? V(infinity()) : select(is_own, V(1), infinity());
    if (!Distribution::kIsBounded) slope = select(root.at_top, at_infinity, slope);
  }
  return is_upper_form(form) ? -slope : slope;
}

// How the quantile moves with the shapes.
template <class Distribution, class V, int K>
SO_INLINE Dual<V, K> quantile_tangent(const Root<V, K>& root, const Tail<Dual<V, K>>& tail) {
  Dual<V, K> tangent = tail.tangent_of_log();
  const V spread = root.place.x * root.place.y;
  const V sign = select(differ(tail.is_upper, root.negative), V(1), V(-1));
  SO_UNROLL
  for (int k = 0; k < K; ++k) {
    // In an order that keeps each product within range.
    const Mask<V> steep = (abs(tangent.slope[k]) > 0x1p60) & (tail.rate < 1);
    const V scale = sign * reciprocal(slope_scale(root.shapes.at[k]));
    const V slope = tangent.slope[k] * select(steep, spread, V(1)) / tail.rate.value;
    const V rest = select(steep, V(1), spread);
    tangent.slope[k] = slope * (scale * greater(rest, V(1))) * lesser(rest, V(1));
  }
  if (!any(root.at_end())) return tangent;
  const auto power = end_power<Distribution>(as_variables<Dual<V, K>>(root.shapes), root.at_top);
  const Dual<V, K> shortfall = log_shortfall(root, tail);
  const V beyond = shortfall.value / power.value, shrink = exp(beyond);
  // A tiny power divides in two steps, lest the slope overflow before it shrinks.
  const V lifted = greater(power.value, V(0x1p-60));
  const V unit = select(root.at_top, -spread, spread) * (lifted / power.value);
  SO_UNROLL
  for (int k = 0; k < K; ++k) {
    V slope = fma(-beyond, power.slope[k], shortfall.slope[k]) * shrink / lifted;
    slope = slope * reciprocal(slope_scale(root.shapes.at[k])) * unit;
    slope = select(shrink == 0, V(0), slope);
    if (!Distribution::kIsBounded) {
      // An overflow has an infinite slope, but the end itself is infinite at every shape.
      const V steep = select(root.is_limit, V(0), times_sign_of(V(infinity()), tangent.slope[k]));
      slope = select(root.at_top, steep, slope);
    }
    tangent.slope[k] = select(root.at_end(), slope, tangent.slope[k]);
  }
  return tangent;
}

template <class Distribution, class V>
SO_INLINE V quantile(Value, Operands<V, Distribution::kShapes> operands, int form) {
  return quantile_value<Distribution>(find_root<Distribution>(operands, form));
}

template <class Distribution, class V>
SO_INLINE Outputs<V, 2> quantile(WithSlope, Operands<V, Distribution::kShapes> operands, int form) {
  const auto root = find_root<Distribution>(operands, form);
  const auto tail = shared_tail<Distribution>(root.shapes, root.place, everywhere<V>(false));
  return undefined_where(root.invalid, outputs(quantile_value<Distribution>(root),
                                               quantile_slope<Distribution>(root, tail, form)));
}

template <class Distribution, class V, int K>
SO_INLINE Outputs<V, K + 2> quantile(WithPartials, Operands<V, K> operands, int form) {
  const auto root = find_root<Distribution>(operands, form);
  const auto dual = shared_tail<Distribution>(as_variables<Dual<V, K>>(root.shapes), root.place,
                                              everywhere<V>(false));
  const Dual<V, K> slopes = quantile_tangent<Distribution>(root, dual);
  Outputs<V, K + 2> results;
  results.at[0] = quantile_value<Distribution>(root);
  SO_UNROLL
  for (int k = 0; k < K; ++k) results.at[k + 1] = slopes.slope[k];
  results.at[K + 1] = quantile_slope<Distribution>(root, dual.without_slopes(), form);
  return undefined_where(root.invalid, results);
}

}  // namespace specialops
