// The derivatives in the variable of a cdf or a quantile, from the density alone.
// - The density g solves g' / g = l / q for polynomials l and q (Pearson). So every derivative of
//   the cdf or of the quantile is a power of g times a polynomial over a power of q.
// - That polynomial is expanded about x, or about an end of the support if x is close to one. There
//   an integer shape makes the leading powers vanish exactly, and the limit at the end follows.
#pragma once

#include "methods/distribution/jets.h"

namespace specialops {

// The density at a place, and its equation, in a coordinate z.
template <class J>
struct LocalDensity {
  Pearson<J> equation;
  J density;  // Times exp(log_density).
  Extended<Double> log_density;
  bool is_at_end;    // Then z is the distance from that end, and otherwise it is 0 at the place.
  double direction;  // The sign of dx / dz.
  Double unit;       // The place's z at an end, and otherwise |dx / dz|.
};

// Without its density.
template <class Distribution, class J>
SO_INLINE LocalDensity<J> local_equation(Shapes<J, Distribution::kShapes> shapes,
                                         Place<Double> place) {
  LocalDensity<J> local;
  local.equation = Distribution::pearson(shapes, place);
  local.is_at_end = false;
  local.direction = 1;
  local.unit = local.equation.unit;
  if constexpr (!Distribution::kIsSymmetric) {
    constexpr bool kIsBounded = Distribution::kIsBounded;
    const bool from_top = kIsBounded && any(place.y < place.x);
    const Double distance = from_top ? place.y : place.x;
    const J near = shapes.at[from_top ? Distribution::kShapes - 1 : 0] - 1;
    const J far = kIsBounded ? shapes.at[from_top ? 0 : Distribution::kShapes - 1] - 1 : J(1);
    if (any(distance * (abs(plain(far)) + 3) < 1)) {
      local.equation = {near, kIsBounded ? -(near + far) : -far, 0, 1, kIsBounded ? -1 : 0, 1};
      local.is_at_end = true;
      local.direction = from_top ? -1 : 1;
      local.unit = distance;
    }
  }
  return local;
}

template <class Distribution, class J>
SO_OUTLINE LocalDensity<J> local_density(Shapes<J, Distribution::kShapes> shapes,
                                         Place<Double> place, const Tail<J>& tail) {
  LocalDensity<J> local = local_equation<Distribution>(shapes, place);
  local.density = jet_times_exp(outlined_product(tail.factor, tail.rate), tail.tangent);
  local.log_density = tail.exponent + -(outlined_log(place.x) + outlined_log(place.y));
  if constexpr (Distribution::kIsSymmetric) {
    // This weight is x or 1, which has no slopes and could make the others underflow.
    local.log_density = local.log_density + outlined_log(plain(tail.weight));
  } else {
    local.density = outlined_product(local.density, tail.weight);
  }
  if constexpr (Distribution::kIsBounded)
    local.density = Distribution::density_by_a_pole(shapes, place, local.density);
  return local;
}

// Derivative number n >= 1 of the cdf, or of its inverse. `move` is how far x lies from where the
// density was taken: the change in z, or at an end that in log(z). Only at an end may its value be
// nonzero.
template <class J>
SO_OUTLINE J derivative_from_density(const LocalDensity<J>& local, int n, bool of_inverse, J move) {
  const Pearson<J>& e = local.equation;
  // N <- N' q + (k l - m q') N, where k is the power of the density so far and m that of 1 / q.
  J coefficients[kRoomForOrders + 1];
  SO_NO_UNROLL
  for (int j = 0; j <= n; ++j) coefficients[j] = j == 0 ? 1 : 0;
  SO_NO_UNROLL
  for (int m = 0; m < n - 1; ++m) {
    const Double k = of_inverse ? -1 - m : 1;
    J previous = 0;
    SO_NO_UNROLL
    for (int j = 0; j <= m + 1; ++j) {
      const J here = coefficients[j];
      coefficients[j] = outlined_product(coefficients[j + 1], e.q0 * Double(j + 1)) +
                        outlined_product(here, fma(e.l0, k, e.q1 * Double(j - m))) +
                        outlined_product(previous, fma(e.l1, k, e.q2 * Double(j - 1 - 2 * m)));
      previous = here;
    }
  }

  // The part of log(density) that is smooth at the end changes by Simpson's rule, exact to this
  // order.
  const Double k = of_inverse ? -n : 1, m = n - 1;
  J step = move, change = 0, q;
  if (local.is_at_end)
    step = any(move == 0) ? jet_times_exp(J(local.unit), move) - local.unit : J(0);
  SO_NO_UNROLL
  for (int node = of_inverse ? 0 : 2; node <= 2; ++node) {  // The cdf's x does not move.
    const J z = step * (node / 2.0);
    q = 1 + (local.is_at_end ? outlined_product(e.q2, z + local.unit)
                             : outlined_product(z, outlined_product(z, e.q2) + e.q1));
    const J top =
        local.is_at_end ? e.l1 - outlined_product(e.l0, e.q2) : outlined_product(z, e.l1) + e.l0;
    change = change + outlined_quotient(top, q) * (node == 1 ? 4.0 / 6 : 1.0 / 6);
  }
  change = outlined_product(change, step);
  J common = local.density;
  Extended<Double> exponent = k * local.log_density + -(m * outlined_log(plain(q)));
  J tangent = change * k - log_tangent(q) * m;
  if (of_inverse) {
    exponent = exponent + k * outlined_log(plain(common));
    tangent = tangent + log_tangent(common) * k;
    common = 1;
  }
  if (n % 2 == 0) common = common * Double(local.direction);

  const Extended<Double> log_unit = outlined_log(local.unit);
  J total = 0, power_of_move = 1;
  SO_NO_UNROLL
  for (int j = 0; j < n; ++j) {
    const Double units = local.is_at_end ? Double(j) - m : -m;
    const J growth = local.is_at_end ? outlined_product(fma(e.l0, k, units), move) : J(0);
    const J term = outlined_product(outlined_product(common, coefficients[j]), power_of_move);
    total = add_scaled(total, jet_times_exp(term, tangent + tangent_of(growth)),
                       exponent + units * log_unit + Extended<Double>{plain(growth), 0});
    if (!local.is_at_end) power_of_move = outlined_product(power_of_move, move);
  }
  return total;
}

}  // namespace specialops
