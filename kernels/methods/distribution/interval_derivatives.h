// The higher derivatives of interval.h's logarithm, one element at a time, in float64, on jets.
// Moving the bounds by h and k multiplies the mass by 1 + A(h) + B(k), whose terms come from
// local_density.h. In the bound that is nearer the middle they would cancel, and the logarithm of
// its tail is taken apart (log_derivatives.h). So would a narrow interval's slopes in a shape,
// which come from the density's series (density_series.h).
#pragma once

#include "methods/distribution/interval.h"
#include "methods/distribution/log_derivatives.h"
#include "methods/limits.h"

namespace specialops {

// Taylor coefficients, of which the constant one is not used.
template <class J>
using Moments = Outputs<J, kRoomForOrders + 1>;

// Replaces a series by the coefficient number n of each of its powers from the first to the n-th.
template <class J>
SO_OUTLINE void last_terms_of_powers(Moments<J>& series, int n) {
  Moments<J> power = series;
  SO_NO_UNROLL
  for (int p = 2; p <= n; ++p) {
    // Later powers use fewer of the series' terms, so the results take their places from the top.
    series.at[n + 2 - p] = power.at[n];
    SO_NO_UNROLL
    for (int k = n; k >= p; --k) {
      J sum = 0;
      SO_NO_UNROLL
      for (int j = 1; j <= k + 1 - p; ++j)
        sum = sum + outlined_product(series.at[j], power.at[k - j]);
      power.at[k] = sum;
    }
  }
  series.at[1] = power.at[n];
  SO_NO_UNROLL
  for (int p = 1; 2 * p <= n; ++p) {
    const J lower = series.at[p];
    series.at[p] = series.at[n + 1 - p], series.at[n + 1 - p] = lower;
  }
}

// Derivative (i, j) of log(1 + A(h) + B(k)). It uses both series up.
template <class J>
SO_OUTLINE J log_of_sum_derivative(Moments<J>& a, int i, Moments<J>& b, int j) {
  if (i) last_terms_of_powers(a, i);
  if (j) last_terms_of_powers(b, j);
  a.at[0] = b.at[0] = 1;
  J sum = 0;
  SO_NO_UNROLL
  for (int p = i; p >= (i > 0); --p) {
    SO_NO_UNROLL
    for (int q = j; q >= (j > 0); --q) {
      const double weight = factorial(p + q - 1) / (factorial(p) * factorial(q));
      sum = add_scaled(sum, outlined_product(a.at[p], b.at[q]) * ((p + q) % 2 ? weight : -weight),
                       {0, 0});
    }
  }
  return sum * (factorial(i) * factorial(j));
}

// The series of sign * cdf over the interval's mass, at a bound.
template <class Distribution, class J, int K>
SO_OUTLINE void bound_moments(Shapes<J, K> shapes, const CdfCall<Distribution, Double>& call,
                              const Edge<J>& edge, double sign, int n, Moments<J>& moments) {
  LocalDensity<J> local = local_equation<Distribution>(shapes, call.place);
  local.density = outlined_product(edge.weight, edge.factor);
  local.log_density = edge.exponent + -outlined_log(edge.unit);
  SO_NO_UNROLL
  for (int k = 1; k <= n; ++k) {
    const double mirror = any(call.negative) && k % 2 == 0 ? -sign : sign;
    const bool vanishes = any(edge.exponent.high < -kLargest<Double>);
    moments.at[k] =
        vanishes ? J(0) : derivative_from_density(local, k, false, J(0)) * (mirror / factorial(k));
  }
}

// Derivative number n in the nearer bound: of log(tail), and of log(1 - outside * tail(0) / tail).
template <class Distribution, class J, int K>
SO_OUTLINE J near_bound_derivative(Shapes<J, K> shapes, const CdfCall<Distribution, Double>& call,
                                   const Side<J>& side, J outside, int n) {
  const bool is_whole = any(plain(outside) == 0);
  Moments<J> logs{}, moments{};
  SO_NO_UNROLL
  for (int k = is_whole ? n : 1; k <= n; ++k) {
    if constexpr (Distribution::kIsSymmetric) {
      const Pearson<J> equation = Distribution::pearson(shapes, call.place);
      const J rate = side.tail.rate * (equation.unit / side.unit);
      logs.at[k] = log_pearson_tail(equation, rate, equation.l0 + rate, true, k);
      if (any(call.negative) && k % 2) logs.at[k] = -logs.at[k];
    } else {
      logs.at[k] = log_skewed_tail<Distribution>(shapes, call.place, side.tail, k);
    }
  }
  const J of_tail = logs.at[n];
  if (is_whole) return of_tail;
  moments.at[0] = outlined_quotient(outside, outside - 1);
  SO_NO_UNROLL
  for (int k = 1; k <= n; ++k) {
    J sum = 0;
    SO_NO_UNROLL
    for (int j = 1; j <= k; ++j)
      sum = sum - outlined_product(logs.at[j], moments.at[k - j]) / factorial(j - 1);
    moments.at[k] = sum / double(k);
  }
  return add_scaled(of_tail, log_of_sum_derivative(moments, n, logs, 0), {0, 0});
}

// The smaller tail, which plain numbers choose, since on jets a distribution may prefer the larger.
// But if the interval starts at the nearer end it is that end's tail, which is then the cleanest.
template <class Distribution, class J, int K>
SO_OUTLINE Side<J> jet_side(const CdfCall<Distribution, Double>& call,
                            const CdfCall<Distribution, Double>& other, Shapes<J, K> shapes) {
  Mask<Double> is_near = call.at_end() | other.at_zero;
  if constexpr (Distribution::kIsBounded) {
    const Mask<Double> is_at_top = call.place.y < call.place.x;
    const Tail<Double> tail = shared_tail<Distribution>(call.shapes, call.place, call.at_end());
    is_near = (!differ(tail.is_upper, is_at_top)) | (any(is_at_top) ? other.at_top : other.at_zero);
  }
  return side_of(call, shapes, is_near);
}

// Derivative (i, j) in the bounds of the logarithm of the mean density, or NaN if the interval is
// too wide for its series. That leaves out log(width), beside which the slopes in a shape would be
// lost.
template <class Distribution, class J, int K>
SO_OUTLINE J without_the_width(Shapes<J, K> shapes, const Bounds<Distribution, Double>& bounds,
                               int i, int j) {
  if (any(has_nothing_beyond(bounds.low) | has_nothing_beyond(bounds.high))) return not_a_number();
  const Pearson<J> equation = Distribution::pearson(shapes, bounds.from);
  DensitySeries<J> series = density_series(equation, 0, 1);
  const Double lifted = lifted_gap<Distribution>(bounds.from, bounds.to, equation.unit);
  const double width = scalar(lifted) / series.step / kLift<Double>;
  if (!(width <= 1)) return not_a_number();
  const Extended<Double> log_step = outlined_log(equation.unit) + outlined_log(Double(series.step));
  return add_scaled(J(0), log_mean_derivative(series, width, i, j), Double(-i - j) * log_step);
}

template <class Distribution, int kLevels>
SO_OUTLINE Double log_interval_derivative(Derivative<kLevels> wanted, int in_low,
                                          const Bounds<Distribution, Double>& bounds) {
  using J = Jet<Double, kLevels>;
  constexpr int K = Distribution::kShapes;
  const int in_high = wanted.in_variable;
  if (any(bounds.invalid) || in_low < 0 || in_high < 0 || in_low + in_high > kRoomForOrders) {
    return not_a_number();
  }
  const Shapes<Double, K> values = bounds.low.shapes;
  Shapes<J, K> shapes;
  for (int k = 0; k < K; ++k)
    shapes.at[k] = wanted.seed(k, values.at[k], slope_scale(values.at[k]));
  const Side<J> low = jet_side(bounds.low, bounds.high, shapes),
                high = jet_side(bounds.high, bounds.low, shapes);
  const Interval<J> interval = measure(bounds, shapes, low, high);
  if (any(is_undefined(bounds, interval))) return not_a_number();
  if ((in_low && any(has_nothing_beyond(bounds.low))) ||
      (in_high && any(has_nothing_beyond(bounds.high)))) {
    return 0;
  }

  J jet = interval.logarithm;
  if (in_low + in_high > 0) {
    J narrow = not_a_number();
    if constexpr (K > 0 && kHighestInKernel > 2) {
      if (wanted.in_parameters > 0 && wanted.in_parameters + in_low + in_high > 2)
        narrow = without_the_width(shapes, bounds, in_low, in_high);
    }
    if (any(interval.has_nothing)) {
      jet = in_high % 2 ? infinity() : -infinity();
    } else if (!any(is_nan(plain(narrow)))) {
      jet = narrow;
    } else if (!any(interval.is_narrow) && in_high == 0 && any(interval.is_above)) {
      jet = near_bound_derivative(shapes, bounds.low, low, interval.outside, in_low);
    } else if (!any(interval.is_narrow) && in_low == 0 && any(interval.is_below)) {
      jet = near_bound_derivative(shapes, bounds.high, high, interval.outside, in_high);
    } else {
      Moments<J> a{}, b{};
      bound_moments(shapes, bounds.low, interval.low, -1, in_low, a);
      bound_moments(shapes, bounds.high, interval.high, 1, in_high, b);
      jet = log_of_sum_derivative(a, in_low, b, in_high);
    }
  }
  Double result = wanted.pick(jet);
  for (int level = 0; level < wanted.in_parameters; ++level) {
    const Double shape = values.at[wanted.followed[level]];
    if (Distribution::kIsSymmetric && any(shape >= kLargestShape<Double>)) return 0;
    result = result / slope_scale(shape);
  }
  return result;
}

}  // namespace specialops
