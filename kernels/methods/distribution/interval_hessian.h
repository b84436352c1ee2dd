// The second partials of the logarithm of an interval's mass, and of a symmetric distribution's
// cdf, on packs (methods/hessian.h). The slope in a bound is the density there over the mass.
#pragma once

#include "methods/distribution/interval.h"
#include "methods/distribution/shape_pairs.h"

namespace specialops {

// d log(density) / dx at a bound.
template <class Distribution, class V>
SO_INLINE V density_slope_at(const CdfCall<Distribution, V>& call) {
  V slope = -call.place.x;
  if constexpr (Distribution::kShapes > 0) {
    const Pearson<V> equation = Distribution::pearson(call.shapes, call.place);
    slope = equation.l0 / equation.unit;
  }
  return select(call.negative, -slope, slope);
}

// Whether it is well inside the support, or at an end where all partials vanish.
template <class Distribution, class V>
SO_INLINE Mask<V> is_usual_bound(const CdfCall<Distribution, V>& call) {
  const V x = call.place.x;
  if constexpr (Distribution::kIsSymmetric) return call.at_top | (x <= 0x1p20);
  return call.at_end() | is_moderate<20, 60>(x);
}

template <class Distribution, class Function>
struct IntervalHessian : SecondOrder<Function, EndsDerivative<(Distribution::kShapes ? 2 : 0)>> {
  static constexpr int K = Distribution::kShapes;
  static constexpr bool kNeedsFloat64 = K > 0;

  template <class V, class... Rest>
  SO_MEMBER Mask<V> suits(V first, Rest... rest) const {
    const auto bounds = gather_bounds<Distribution>(first, rest...);
    return (!(bounds.invalid | bounds.is_point)) & suits_jets<Distribution>(bounds.low.shapes) &
           is_usual_bound(bounds.low) & is_usual_bound(bounds.high);
  }

  template <class V, class... Rest>
  SO_MEMBER SecondPartials<V, K + 2> fast(V first, Rest... rest) const {
    const auto bounds = gather_bounds<Distribution>(first, rest...);
    const auto for_pair = [&](const auto& shapes) SO_LAMBDA {
      const auto low = side_of(bounds.low, shapes, bounds.low.at_end());
      const auto high = side_of(bounds.high, shapes, bounds.high.at_end());
      const auto interval = measure(bounds, shapes, low, high);
      const V at_low = bound_slope(interval, interval.low, bounds.low);
      const V at_high = bound_slope(interval, interval.high, bounds.high);
      const Outputs<V, 3> in_bounds{
          product(-at_low, density_slope_at(bounds.low), at_low, bounds.low), at_low * at_high,
          product(at_high, density_slope_at(bounds.high), -at_high, bounds.high)};
      if constexpr (K == 0) {
        return in_bounds;
      } else {
        const V in_shape = -interval.logarithm.value.slope[0];
        return outputs(interval.logarithm.slope[0].slope[0],
                       product(-at_low, density_slope_in_shape(low.tail), in_shape, bounds.low),
                       product(at_high, density_slope_in_shape(high.tail), in_shape, bounds.high),
                       in_bounds);
      }
    };
    if constexpr (K == 0) {
      return for_pair(bounds.low.shapes);
    } else {
      return for_each_pair<2>(bounds.low.shapes, for_pair);
    }
  }

 private:
  // slope (first + second). It may be in range where the slope has underflowed.
  template <class V>
  SO_INLINE V product(V slope, V first, V second, const CdfCall<Distribution, V>& bound) {
    const V sum = sum_unless_cancelled(first, second);
    const V result = select(abs(slope) < kSmallest<V>, V(not_a_number()), slope * sum);
    return select(has_nothing_beyond(bound), V(0), result);
  }
};

template <class Distribution, class Function>
struct SymmetricLogCdfHessian : SecondOrder<Function> {
  template <class V>
  SO_MEMBER Mask<V> suits(V shape, V t) const {
    return suits_jets<Distribution>(Shapes<V, 1>{shape}) & is_moderate<20, 60>(abs(t));
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> fast(V shape, V t) const {
    using J = Jet<V, 2>;
    const CdfCall<Distribution, V> call(gather<Distribution>(shape, t));
    const auto [tail, unit] = side_of(call, Shapes<J, 1>{variable<J>(shape)}, call.at_end());
    const J mass = tail.mass(), logarithm = log_mass(tail, mass, call.negative);
    const V hazard = plain(tail.rate) / unit, lead = divide(plain(tail.factor), 1 - plain(mass));
    const auto times_slope = [&, &tail = tail](V factor) SO_LAMBDA {
      return select(call.negative, hazard * factor,
                    scaled_exp(tail.exponent).times(lead * hazard * factor));
    };
    const V in_shape = select(call.negative, rate_slope_in_shape(tail),
                              density_slope_in_shape(tail) - logarithm.value.slope[0]);
    const V score = density_slope_at(call), in_t = score - times_slope(1);
    // Nearer 0, the rounding of t excuses the error beside a zero.
    const V size = select(abs(t) > 4, abs(score), V(0));
    return {logarithm.slope[0].slope[0], times_slope(in_shape),
            select(is_nan(unless_cancelled(in_t, size)), V(not_a_number()), times_slope(in_t))};
  }
};

}  // namespace specialops
