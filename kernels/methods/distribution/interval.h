// The logarithm of a distribution's mass between two bounds, and its first derivatives.
//   the bounds on opposite sides   1 less both tails
//   both on one side               the nearer tail, times 1 less the ratio of the farther to it
//   what is left is under half of the smaller tail   an integral of the density (narrow.h)
// Error: within 16 ulps + eps * condition number in float32, and twice that in float64; twice as
// much with shapes.
#pragma once

#include "elementary/series_log.h"
#include "methods/distribution/narrow.h"
#include "methods/distribution/side.h"

namespace specialops {

// A kernel's operands, with the bounds moved into the support.
template <class Distribution, class V>
struct Bounds {
  CdfCall<Distribution, V> low, high;
  Place<V> from, to;  // With their signs.
  Mask<V> invalid, is_point;
};

template <class Distribution, class V, class... Rest>
SO_INLINE Bounds<Distribution, V> gather_bounds(V first, Rest... rest) {
  constexpr int K = Distribution::kShapes;
  const V all[] = {first, rest...};
  auto low = gather<Distribution>(first, rest...), high = low;
  const auto place_of = [](V x) SO_LAMBDA {
    if (K > 0) x = select((Distribution::kIsSymmetric ? abs(x) : x) < kSmallest<V>, V(0), x);
    if (Distribution::kIsBounded) x = select(x > 1, V(1), x);
    return Place<V>{x, Distribution::kIsBounded ? 1 - x : V(1), 0};
  };
  const Place<V> from = place_of(all[K]), to = place_of(all[K + 1]);
  low.variable = from.x, high.variable = to.x;
  Bounds<Distribution, V> bounds{CdfCall<Distribution, V>(low), CdfCall<Distribution, V>(high),
                                 from, to};
  bounds.invalid = !(all[K] <= all[K + 1]);
  if (K > 0) bounds.invalid = bounds.invalid | bounds.low.invalid | bounds.high.invalid;
  bounds.is_point = from.x == to.x;
  return bounds;
}

// The density at a bound over the interval's mass: weight * factor * exp(exponent) / unit.
template <class D>
struct Edge {
  Extended<Plain<D>> exponent;
  D weight, factor;
  Plain<D> unit;
};

template <class D>
struct Interval {
  using V = Plain<D>;
  D logarithm;
  Edge<D> low, high;
  Mask<V> has_nothing, is_narrow;
  Mask<V> is_above, is_below;  // It lies in one tail.
  D outside;                   // The share of that tail, or of 1, that lies outside it.
};

// For a product that underflows.
template <class V>
SO_OUTLINE V sum_of_logs(V a, V b, V c, V d) {
  return (log_extended(a) + log_extended(b) + log_extended(c) + log_extended(d) +
          -log_extended(V(kLift<V>)))
      .rounded();
}

template <class Distribution, class D, class V, int K>
SO_INLINE Interval<D> measure(const Bounds<Distribution, V>& bounds, Shapes<D, K> shapes,
                              const Side<D>& low, const Side<D>& high) {
  Interval<D> result;
  const auto is_empty = [](const CdfCall<Distribution, V>& call, const Side<D>& side) SO_LAMBDA {
    return has_nothing_beyond(call) | (side.tail.weight == 0);
  };
  const Mask<V> low_empty = is_empty(bounds.low, low), high_empty = is_empty(bounds.high, high);
  const Mask<V> above = low.tail.is_upper & high.tail.is_upper;
  const Mask<V> below = (!low.tail.is_upper) & !high.tail.is_upper, same = above | below;

  // The mass that holds the interval.
  Tail<D> base = low.tail;
  base.take(below, high.tail);
  const Extended<V> base_exponent = select(same, base.exponent, {0, 0});
  const D base_weight = select(same, base.weight, D(1));
  const D per_factor = reciprocal(select(same, base.factor, D(1)));
  const D base_tangent = select(same, base.tangent, D(0));
  // Two subnormal tails may have a normal sum, so they are added lifted.
  V lifted_sum = 0;
  const auto relative = [&](const Side<D>& side, Mask<V> is_base, Mask<V> empty,
                            Edge<D>& edge) SO_LAMBDA {
    const Tail<D>& tail = side.tail;
    const Mask<V> vanishes = (empty | (tail.exponent.high < -kLargest<V>)) & !is_base;
    // Where its first part is rounded, the mass is small.
    const Extended<V> difference{tail.exponent.high - base_exponent.high,
                                 tail.exponent.low - base_exponent.low};
    edge.exponent = select(is_base, {0, 0}, select(vanishes, {-infinity(), 0}, difference));
    edge.weight = K ? select(is_base, D(1), divide(tail.weight, base_weight)) : D(1);
    edge.factor =
        select(is_base, D(1), times_exp(tail.factor * per_factor, tail.tangent - base_tangent));
    edge.unit = side.unit;
    if constexpr (K == 0) {  // Then the factor is at most 1.
      const auto [r, exponent] = reduce_by_ln2(difference);
      const V lifted =
          select(difference.high >= kExpLowest<V> - 16,
                 with_exponent(exp_reduced(r) * kLift<V>, exponent) * edge.factor, V(0));
      lifted_sum = lifted_sum + lifted;
      return select(is_base, V(1), lifted * (1 / kLift<V>));
    }
    const Scaled<V> scale = scaled_exp(edge.exponent);
    const V lifted = scale.times(plain(edge.weight) * kLift<V> * plain(edge.factor));
    lifted_sum = lifted_sum + select(vanishes, V(0), lifted);
    return select(vanishes, D(0), scale.times(edge.weight * edge.factor));
  };
  const D low_mass = relative(low, above, low_empty, result.low);
  const D high_mass = relative(high, below, high_empty, result.high);
  const D both = with_plain(low_mass + high_mass, lifted_sum * (1 / kLift<V>));
  // At a seam the bounds may each take the tail that lies beyond the other.
  const D opposite = select(low.tail.is_upper, 2 - both, both);
  D outside = select(above, high_mass, select(below, low_mass, opposite));

  const V lifted = lifted_gap<Distribution>(bounds.from, bounds.to, low.unit);
  const V gap = K ? lifted * (1 / kLift<V>) : bounds.to.x - bounds.from.x;
  const V reach = Distribution::reach(bounds.low.shapes, bounds.from);
  // Far out the ratio of the tails is noise, and the rate must confirm it.
  const V fall = plain(low.tail.rate) * lesser(gap, reach);
  const Mask<V> cancels = (1 - plain(outside)) * 2 < lesser(plain(low_mass), plain(high_mass));
  result.has_nothing = bounds.is_point | (above & low_empty) | (below & high_empty);
  Mask<V> narrow = (cancels & (fall < 2)) | ((gap <= reach) & (fall < 0.25));
  if constexpr (Distribution::kIsBounded) {
    narrow = narrow | Distribution::is_by_a_pole(bounds.low.shapes, bounds.from, bounds.to);
  }
  narrow = narrow & !(low_empty | high_empty | result.has_nothing | bounds.invalid);
  outside = select(same & (outside > 0.7), D(0.7), outside);
  D rest = 1 - outside;
  const D per_rest = reciprocal(rest);
  V lost = (1 - plain(rest)) - plain(outside), lift = kLift<V>, rate = 1;
  result.low.factor = result.low.factor * per_rest * low.tail.rate;
  result.high.factor = result.high.factor * per_rest * high.tail.rate;
  D tangent = 0;
  if constexpr (kDepth<D> > 0) tangent = select(same, base.tangent_of_log(), D(0));

  if (any(narrow)) {
    const V first = lesser(lifted, lesser(reach, V(1)) * kLift<V>);
    const Walk<D> steps =
        walk<Distribution>(shapes, bounds.low.shapes, bounds.from, bounds.to, first, narrow);
    const V per_first = kLift<V> / first;
    const D per_integral = reciprocal(steps.integral);
    const auto set = [&](Edge<D>& edge, D factor) SO_LAMBDA {
      edge.exponent = select(narrow, {0, 0}, edge.exponent);
      edge.weight = select(narrow, per_first, edge.weight);
      edge.factor = select(narrow, factor, edge.factor);
    };
    set(result.low, per_integral), set(result.high, per_integral * steps.level);
    base.take(narrow, low.tail);
    rest = select(narrow, steps.integral, rest), rate = select(narrow, plain(low.tail.rate), rate);
    lost = select(narrow, V(0), lost), lift = select(narrow, first, lift);
    if constexpr (kDepth<D> > 0) {
      D of_density = low.tail.tangent_of_log() + log_tangent(low.tail.rate);
      if constexpr (Distribution::kIsBounded) {
        of_density = Distribution::density_tangent(shapes, bounds.low.place, narrow, of_density);
      }
      tangent = select(narrow, of_density, tangent);
    }
  }

  const Mask<V> is_scaled = same | narrow;
  const V weight = select(is_scaled, plain(base.weight), V(1)), share = plain(rest) * lift;
  const V factor = select(is_scaled, plain(base.factor), V(1));
  const V product = weight * (factor * rate) * (share * (1 / kLift<V>));
  V logarithm = K ? log_normal(product) : log_by_series(product);
  if (const Mask<V> underflows = (product < kSmallest<V> * kLift<V>)&!result.has_nothing;
      SO_UNLIKELY(any(underflows))) {
    logarithm = select(underflows, sum_of_logs(weight, factor, rate, share), logarithm);
  }
  const Extended<V> exponent = select(is_scaled, base.exponent, {0, 0});
  logarithm = select(exponent.high < -kLargest<V>, exponent.high,
                     exponent.high + ((exponent.low + lost) + logarithm));
  result.logarithm =
      select(result.has_nothing, D(-infinity()),
             with_plain(tangent + log_tangent(rest),
                        K ? select(is_nan(product), product, logarithm) : logarithm));
  result.is_narrow = narrow, result.is_above = above, result.is_below = below,
  result.outside = outside;
  return result;
}

// The size of the slope in a bound.
template <class Distribution, class D, class V>
SO_INLINE V bound_slope(const Interval<D>& interval, const Edge<D>& edge,
                        const CdfCall<Distribution, V>& call) {
  const V weight = plain(edge.weight), factor = plain(edge.factor);
  const Scaled<V> scale = scaled_exp(edge.exponent);
  V slope = scale.times(weight, factor);
  if constexpr (Distribution::kShapes > 0) {
    const Mask<V> is_small = edge.unit < 1;
    slope = scale.times(select(is_small, weight, weight * factor) / edge.unit,
                        select(is_small, factor, V(1)));
  }
  return select(has_nothing_beyond(call), V(0), select(interval.has_nothing, infinity(), slope));
}

template <class Distribution, class V, class D>
SO_INLINE Mask<V> is_undefined(const Bounds<Distribution, V>& bounds, const Interval<D>& interval) {
  const V logarithm = plain(interval.logarithm);
  return bounds.invalid |
         (feels_the_cap<Distribution>(bounds.low.shapes, logarithm) & !interval.has_nothing);
}

template <class Distribution, class Wanted, class V>
SO_INLINE auto log_interval(Wanted, const Bounds<Distribution, V>& bounds) {
  constexpr int kMoving = Wanted::kInParameters ? Distribution::kShapes : 0;
  const auto shapes = wanted_shapes<Wanted>(bounds.low.shapes);
  const auto interval = measure(bounds, shapes, side_of(bounds.low, shapes, bounds.low.at_end()),
                                side_of(bounds.high, shapes, bounds.high.at_end()));
  Outputs<V, 1 + kMoving + 2 * Wanted::kOrder> results{plain(interval.logarithm)};
  if constexpr (kMoving > 0) {
    SO_UNROLL
    for (int k = 0; k < kMoving; ++k) {
      results.at[1 + k] = shape_slope(interval.logarithm, bounds.low.shapes, k);
    }
  }
  if constexpr (Wanted::kOrder > 0) {
    results.at[1 + kMoving] = -bound_slope(interval, interval.low, bounds.low);
    results.at[2 + kMoving] = bound_slope(interval, interval.high, bounds.high);
  }
  return undefined_where(is_undefined(bounds, interval), results);
}

}  // namespace specialops
