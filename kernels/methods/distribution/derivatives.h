// The n-th derivative in the variable of a cdf, its logarithm or its quantile, with up to three
// more in the shapes. One element at a time, in float64, on jets. local_density.h and
// log_derivatives.h have the methods in the variable, and central_quantile.h that for large shapes.
// Error: about 1e-10 at worst, but see the limits in docs/limits.md.
#pragma once

#include "methods/distribution/central_quantile.h"
#include "methods/distribution/log_derivatives.h"
#include "methods/distribution/quantile_derivatives.h"
#include "methods/limits.h"

namespace specialops {

template <class J>
SO_OUTLINE J jet_mass(const Tail<J>& tail) {
  return tail.mass();
}

// Whether to take the tail at the nearer end, though it may be the larger. A logarithm's
// derivatives are cleanest from its own tail, and at tiny shapes the density's are from the heavier
// one.
template <class Distribution>
SO_INLINE Mask<Double> prefers_near_tail(const CdfCall<Distribution, Double>& call, int form) {
  const bool is_at_top = Distribution::kIsBounded && any(call.place.y < call.place.x);
  if (form >= kLogLower) return everywhere<Double>(is_at_top == is_upper_form(form));
  const Double a = call.shapes.at[0], b = call.shapes.at[Distribution::kShapes - 1];
  return (a + b < 1) & (is_at_top ? b < a : a < b);
}

// Derivative number n of the logarithm of an empty tail. None has a slope in a shape.
template <class Distribution>
SO_INLINE double log_of_nothing(const CdfCall<Distribution, Double>& call, int n) {
  if (n == 0) return -infinity();
  if (any(call.degenerate)) return not_a_number();
  if (any(call.at_zero)) return n % 2 ? infinity() : -infinity();
  return Distribution::kIsBounded ? -infinity() : n == 1 ? -1 : 0;
}

template <class Distribution, class J>
SO_INLINE J cdf_derivative(const CdfCall<Distribution, Double>& call,
                           Shapes<J, Distribution::kShapes> shapes, int form, int n) {
  const Mask<Double> is_near = call.at_end() | prefers_near_tail(call, form);
  const Tail<J> unsettled = shared_tail<Distribution>(shapes, call.place, is_near);
  const Tail<J> tail = call.settled(unsettled);
  const bool at_pole = any(Distribution::kIsBounded ? call.at_end() : call.at_zero);
  const bool is_log = !Distribution::kIsSymmetric && form >= kLogLower;
  const bool is_direct_log = is_log && any(call.is_direct(tail, form));
  if (is_direct_log && any(call.is_empty())) {
    const double limit = log_of_nothing(call, n);
    return limit == limit ? J(limit) : undefined<J>();
  }
  if (n == 0) return cdf_value(call, tail, form);
  if (is_direct_log) return log_tail_derivative<Distribution>(shapes, call.place, tail, n);
  if (any(call.degenerate) || (any(call.at_top) && !at_pole)) return 0;

  const LocalDensity<J> local = local_density<Distribution>(shapes, call.place, unsettled);
  const J move = at_pole && local.is_at_end ? kLogOfZero<J> : 0;
  Double sign = is_upper_form(form) ? -1 : 1;
  if (is_log) return log_complement_derivative(local, (1 - jet_mass(tail)) * sign, n, move);
  if (Distribution::kIsSymmetric)
    sign = n % 2 ? 0.5 : at_pole ? 0 : any(call.negative) ? -0.5 : 0.5;
  return derivative_from_density(local, n, false, move) * sign;
}

template <class Distribution, class J, int K>
SO_INLINE J inverse_cdf_derivative(Root<Double, K> root, Shapes<J, K> shapes, int form, int n,
                                   int in_shapes, Double given) {
  if constexpr (!Distribution::kIsSymmetric) {
    if (is_central<Distribution>(root))
      return central_quantile_derivative<Distribution>(root, shapes, form, n, in_shapes);
  }
  if (form < kLowerInverseExp) return quantile_derivative<Distribution>(root, shapes, form, n);
  double sign = 1;
  if constexpr (Distribution::kIsBounded) {
    if (form == kUpperInverseExp)
      reflect(root), shapes = {shapes.at[1], shapes.at[0]}, form = kLowerInverseExp, sign = -1;
  }
  return quantile_derivative_in_log<Distribution>(root, shapes, form, n, given) * sign;
}

template <class Distribution, int kLevels, int K>
SO_INLINE Double distribution_derivative(Derivative<kLevels> wanted, Operands<Double, K> operands,
                                         int form) {
  using J = Jet<Double, kLevels>;
  const CdfCall<Distribution, Double> call(operands);
  const bool of_inverse = form >= kLowerInverse;
  const int n = wanted.in_variable;
  Root<Double, K> root{};
  if (of_inverse) root = find_root<Distribution>(operands, form);
  if (any(of_inverse ? root.invalid : call.invalid) || n < 0 || n > kRoomForOrders)
    return not_a_number();
  const Shapes<Double, K> values = of_inverse ? root.shapes : call.shapes;
  Shapes<J, K> shapes;
  for (int k = 0; k < K; ++k)
    shapes.at[k] = wanted.seed(k, values.at[k], slope_scale(values.at[k]));
  const J jet = of_inverse ? inverse_cdf_derivative<Distribution>(
                                 root, shapes, form, n, wanted.in_parameters, operands.variable)
                           : cdf_derivative(call, shapes, form, n);
  Double result = wanted.pick(jet);
  for (int level = 0; level < wanted.in_parameters; ++level) {
    const int k = wanted.followed[level];
    if (n == 0 && !of_inverse && any(call.stays_infinite(plain(jet), k))) return 0;
    result = result / slope_scale(values.at[k]);
  }
  const Mask<Double> is_limit = of_inverse ? root.is_limit : call.at_end();
  return select(is_limit & (abs(result) > -kLogOfZero<J> * 0x1p-100), result * infinity(), result);
}

}  // namespace specialops
