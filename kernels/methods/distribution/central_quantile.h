// The higher derivatives of a gamma or beta quantile that is near the mean of large shapes.
// A shape carries the whole distribution along, so the tail's derivatives at a fixed x are far
// larger than the quantile's, and would cancel. Here the unknown is the gap from the mean.
#pragma once

#include "methods/distribution/quantile_derivatives.h"

namespace specialops {

// Outside this, the derivatives at a fixed x lose under three digits.
template <class Distribution, int K>
SO_INLINE bool is_central(const Root<Double, K>& root) {
  const Double smaller = lesser(root.shapes.at[0], root.shapes.at[K - 1]);
  const Double distance = abs(Distribution::score(root.shapes, root.place).slope);
  return any((smaller >= 16) & (distance < smaller * 0.25) & !root.at_end());
}

template <class Distribution, class J, int K>
SO_OUTLINE CentralTail<J> central_tail(Shapes<J, K> shapes, J gap, Mask<Double> is_upper) {
  return Distribution::central(shapes, gap, is_upper);
}

// Derivative number n in the mass or its logarithm, right to this order in the shapes.
template <class Distribution, class J, int K>
SO_OUTLINE J central_quantile_derivative(const Root<Double, K>& root, Shapes<J, K> shapes, int form,
                                         int n, int order) {
  const Tail<Double> found =
      shared_tail<Distribution>(root.shapes, root.place, everywhere<Double>(false));
  const Mask<Double> is_upper = found.is_upper;
  const Score<Double> score = Distribution::score(root.shapes, root.place);
  const Double per_log = score.curvature / select(is_upper, -found.rate, found.rate);
  // Newton's method. The first step undoes the rounding of x, and each other gains an order.
  J gap = fma(residual(found, root.target), per_log, -score.slope);
  CentralTail<J> at = central_tail<Distribution>(shapes, gap, is_upper);
  SO_NO_UNROLL
  for (int pass = 1; pass <= order; ++pass) {
    const J step =
        at.log_tangent * (at.variance / select(is_upper, plain(at.rate), -plain(at.rate)));
    gap = gap + step;
    if (n == 0 && pass == order) return fma(step, plain(at.spread) / at.variance, at.x);
    at = central_tail<Distribution>(shapes, gap, is_upper);
  }

  const Target<Double>& target = root.target;
  if (form < kLowerInverseExp) {
    const Extended<Double> log_mass = select(is_upper, target.log_above, target.log_below);
    const LocalDensity<J> local{at.equation, at.rate, log_mass, false, 1, 1};
    const J derivative = outlined_product(derivative_from_density(local, n, true, J(0)), at.spread);
    return is_upper_form(form) && n % 2 ? -derivative : derivative;
  }
  if (n > kHighestInLog) return undefined<J>();
  if (!any(is_given<Distribution>(root, is_upper, form)))
    at.rate = at.rate * select(is_upper, target.above / target.below, target.below / target.above);
  const bool is_above = is_upper_form(form);
  const J log_rate_slope = at.equation.l0 + (is_above ? at.rate : -at.rate);
  J logs[kRoomForOrders + 1];
  SO_NO_UNROLL
  for (int k = 1; k <= n; ++k)
    logs[k] = log_pearson_tail(at.equation, at.rate, log_rate_slope, is_above, k) / factorial(k);
  return outlined_product(inverse_derivative(logs, n), at.spread);
}

}  // namespace specialops
