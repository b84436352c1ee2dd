// A quantile's higher derivatives, on jets. It moves with the shapes by reverting the tail's Taylor
// series, and local_density.h gives its derivatives in the mass. Those in the mass's logarithm come
// from:
//   where the tail is a pure power     an exponential
//   elsewhere in the given tail        reverting the Taylor series of the tail's logarithm
//   nearer the other end               those in the mass, by Stirling's numbers (DLMF 26.8.31)
#pragma once

#include "methods/distribution/log_derivatives.h"
#include "methods/distribution/quantile.h"
#include "methods/limits.h"
#include "methods/taylor.h"

namespace specialops {

// The tangent of a quantile, over x y. In u, log(tail) has the slope h, and h' = h (score - h).
template <class Distribution, class J, class V, int K>
SO_INLINE J relative_tangent(const Root<V, K>& root, Shapes<J, K> shapes, const Tail<J>& tail) {
  const V spread = root.place.x * root.place.y;
  const V log_jacobian_slope = Distribution::kIsBounded ? root.place.y - root.place.x : V(1);
  const Score<V> score = Distribution::score(root.shapes, root.place);
  const J slope = select(tail.is_upper, -tail.rate, tail.rate);
  const J newton = outlined_quotient(-tail.tangent_of_log(), slope);
  const V log_rate_slope = score.slope - plain(slope);
  J second = (log_jacobian_slope - log_rate_slope) * 0.5;
  if constexpr (kDepth<J> > 2) {
    const Pearson<J> equation = Distribution::pearson(shapes, root.place);
    const J log_rate_slope_tangent = tangent_of(equation.l0 * (spread / equation.unit) - slope);
    const V in_u =
        (2 * log_rate_slope * log_rate_slope - (score.curvature - plain(slope) * log_rate_slope)) /
        6;
    const V in_x = (Distribution::kIsBounded ? 1 - 6 * spread : V(1)) / 6;
    second = fma(newton, in_u + in_x - log_jacobian_slope * log_rate_slope * 0.5,
                 second - log_rate_slope_tangent * 0.5);
  }
  return newton + outlined_product(newton, outlined_product(newton, second));
}

// Derivative number n, in the mass over exp(log_unit).
template <class Distribution, class J>
SO_OUTLINE J quantile_derivative(const Root<Double, Distribution::kShapes>& root,
                                 Shapes<J, Distribution::kShapes> shapes, int form, int n,
                                 Double log_unit = 0) {
  const Double mirror = any(root.negative) ? -1 : 1;
  const bool at_end = any(root.at_end());
  // Each derivative in the given mass brings this factor.
  const Double per_mass =
      Distribution::kIsSymmetric ? mirror * 2 : Double(is_upper_form(form) ? -1 : 1);
  Double scale = mirror;
  for (int k = 0; k < n; ++k) scale = scale * per_mass;
  if (!Distribution::kIsBounded && any(root.at_top)) {
    // The end itself is infinite at every shape, which an overflow is not.
    return with_plain(any(root.is_limit) ? J(0) : undefined<J>(), scale * infinity());
  }
  if (at_end && (n == 0 || (Distribution::kIsSymmetric && n % 2 == 0))) return 0;
  const Place<Double> place = root.place;
  const Tail<J> tail = shared_tail<Distribution>(shapes, place, root.at_end());
  const J relative = relative_tangent<Distribution>(root, shapes, tail);
  const Double spread = place.x * place.y;
  if (n == 0) return relative * (spread * mirror);

  LocalDensity<J> local = local_density<Distribution>(shapes, place, tail);
  if (any(log_unit != 0)) local.log_density = local.log_density + Extended<Double>{-log_unit, 0};
  J move = relative * (spread / local.unit * local.direction);
  if (local.is_at_end) move = log_tangent(move + 1);
  if (at_end) {
    const J power = end_power<Distribution>(shapes, root.at_top);
    move = local.is_at_end ? outlined_quotient(log_shortfall(root, tail), power) : J(0);
  }
  // The coordinate's direction goes with each derivative of the density, as it does for the cdf.
  return derivative_from_density(local, n, true, move) * scale;
}

// Three more orders of the tail's logarithm move it with the shapes.
constexpr int kHighestInLog = kRoomForOrders - 3;

// Derivative number n >= 1 of the inverse of a function that has these Taylor coefficients. Each is
// a function of x, and the next is its slope over that of the function.
template <class J>
SO_OUTLINE J inverse_derivative(const J* f, int n) {
  J series[kRoomForOrders];
  SO_NO_UNROLL
  for (int left = n; left > 0; --left) {
    SO_NO_UNROLL
    for (int k = 0; k < left; ++k) {
      J sum = left == n ? J(k == 0) : series[k + 1] * (k + 1.0);
      SO_NO_UNROLL
      for (int j = 1; j <= k; ++j)
        sum = sum - outlined_product(f[j + 1], series[k - j]) * (j + 1.0);
      series[k] = outlined_quotient(sum, f[1]);
    }
  }
  return series[0];
}

// Derivative number n, in log(tail), of x at a fixed tail.
template <class Distribution, class J, int K>
SO_OUTLINE J by_reversion(Shapes<J, K> shapes, Place<Double> place, const Tail<J>& tail, int n) {
  const int last = n + kDepth<J>;
  J logs[kRoomForOrders + 1];
  logs[0] = tail.tangent_of_log();
  SO_NO_UNROLL
  for (int k = 1; k <= last; ++k) {
    logs[k] = log_tail_derivative<Distribution>(shapes, place, tail, k) / factorial(k);
  }
  J move = 0;
  SO_NO_UNROLL
  for (int pass = 0; pass < kDepth<J>; ++pass) {
    J miss = logs[kDepth<J>];
    SO_NO_UNROLL
    for (int k = kDepth<J> - 1; k >= 0; --k) miss = outlined_product(miss, move) + logs[k];
    move = move - miss / plain(logs[1]);
  }
  if (n == 0) return move;
  SO_NO_UNROLL
  for (int done = 0; done <= n; ++done) {
    SO_NO_UNROLL
    for (int k = last - 1; k >= done; --k) logs[k] = logs[k] + outlined_product(logs[k + 1], move);
  }
  return inverse_derivative(logs, n);
}

// The same call, of the distribution of 1 - x.
SO_INLINE void reflect(Root<Double, 2>& root) {
  const Root<Double, 2> old = root;
  const Target<Double>& target = old.target;
  root.target = {target.above, target.below, target.log_above, target.log_below};
  root.at_zero = old.at_top, root.at_top = old.at_zero;
  root.shapes = {old.shapes.at[1], old.shapes.at[0]};
  root.place = {old.place.y, old.place.x, -old.place.low_part};
}

// Of a bounded distribution, the lower tail must be given.
template <class Distribution, class J, int K>
SO_INLINE J quantile_derivative_in_log(const Root<Double, K>& root, Shapes<J, K> shapes, int form,
                                       int n, Double given) {
  if (n > kHighestInLog) return undefined<J>();
  const Place<Double> place = root.place;
  const bool is_upper = Distribution::kIsSymmetric || is_upper_form(form);
  const bool is_at_top = Distribution::kIsBounded ? any(place.y < place.x) : any(place.x > 1);
  const Tail<J> tail =
      shared_tail<Distribution>(shapes, place, everywhere<Double>(!is_upper && !is_at_top));
  const bool is_own = any(is_given<Distribution>(root, tail.is_upper, form));
  const bool overflows = !Distribution::kIsBounded && any(root.at_top);
  if (is_own && overflows && !Distribution::kIsSymmetric && n > 0) return n == 1 ? -1 : 0;
  if (overflows) return quantile_derivative<Distribution>(root, shapes, form, n);

  const Double mirror = any(root.negative) ? -1 : 1;
  const PowerLaw<J> law =
      Distribution::power_law(shapes, Place<Double>{place.x * mirror, place.y, 0});
  if (is_own && (Distribution::kIsSymmetric || !is_upper) &&
      any(root.at_zero | (place.x * mirror < law.end))) {
    if (any(root.is_limit)) return 0;
    const J shortfall = any(root.at_zero) ? log_shortfall(root, tail) : -tail.tangent_of_log();
    const J move = outlined_quotient(shortfall, law.power), size = law.power * mirror;
    const J term = jet_times_exp(J(n % 2 ? Double(1) : mirror),
                                 tangent_of(move) - log_tangent(size) * double(n));
    return add_scaled(J(0), term,
                      outlined_log(place.x) + Extended<Double>{plain(move), 0} +
                          Double(-n) * outlined_log(plain(size)));
  }
  // Beside the pole of a shape below 1, the logarithm's derivatives in x would overflow.
  const Double far_end = is_upper ? place.x : place.y * (root.shapes.at[0] + 1);
  const bool is_by_a_pole =
      !Distribution::kIsSymmetric && (is_upper || Distribution::kIsBounded) && any(far_end <= 1);
  if (is_own && !is_by_a_pole && !any(root.at_end())) {
    return by_reversion<Distribution>(shapes, place, tail, n) * mirror;
  }
  if (n == 0) return quantile_derivative<Distribution>(root, shapes, form, 0);

  double stirling[kHighestInLog + 1] = {1};
  for (int row = 1; row <= n; ++row) {
    for (int k = row; k >= 0; --k) stirling[k] = k * stirling[k] + (k ? stirling[k - 1] : 0);
  }
  // In units of the mass itself, the derivatives in it do not overflow.
  const Double log_unit = select(root.at_end(), Double(0), given);
  const Extended<Double> log_rest = outlined_log(select(root.at_end(), root.per_given, Double(1)));
  J sum = 0;
  SO_NO_UNROLL
  for (int k = n; k > 0; --k) {
    const J term = quantile_derivative<Distribution>(root, shapes, form, k, log_unit) * stirling[k];
    sum = add_scaled(sum, term, Double(k) * log_rest);
  }
  return sum;
}

}  // namespace specialops
