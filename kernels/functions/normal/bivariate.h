// The bivariate normal distribution function, its logarithm, and their first partials.
// The region X < h, Y < k is a corner of the plane of two independent normals. By Owen's (1956)
// formula its mass is two wedges of wedge.h at that corner, and the normal tail beyond each edge
// that passes the origin. Their exponentials are taken out, so the accuracy is relative at any rho.
//   no edge passes the origin   the wedges alone
//   one edge or both            ndtr(low), or ndtr(low) - ndtr(-high), and the wedges
//   low + high near 0           that difference by the density's Taylor series (narrow.h)
//   low far below 0             for the logarithm, the first term of Laplace's method
// Error: under 64 ulps, beyond twice what rounding the inputs costs. The wedges cancel only as rho
// nears -1, by a factor of 1 / sqrt(1 + rho), where rounding rho costs the square of that.
#pragma once

#include "elementary/elementary.h"
#include "functions/normal/wedge.h"
#include "methods/distribution/narrow.h"
#include "methods/partials.h"

namespace specialops {

// Below minus this, Laplace's method is exact to rounding at any rho.
template <class V>
constexpr Scalar<V> kFarCorner = kIsSingle<V> ? 0x1p30 : 0x1p60;
// Within this of the origin, a corner has the mass of one at the origin.
template <class V>
constexpr Scalar<V> kNearCorner = kIsSingle<V> ? 0x1p-40 : 0x1p-100;

template <class V>
constexpr Scalar<V> kTermLift = 16 / kEpsilon<V>;

// How far along the edge at x the corner lies, past the point of it that is nearest the origin.
// `inverse_deviation` is 1 / sqrt(1 - rho^2).
template <class D>
SO_INLINE D along_edge(D x, D other, D rho, D inverse_deviation) {
  return fma(rho, x, -other) * inverse_deviation;
}

// The same, which at rho = +-1 is 0 or beyond every tail.
template <class V>
SO_INLINE V along_edge(V x, V other, V rho, V inverse_deviation, Mask<V> is_line) {
  const V gap = fma(rho, x, -other);
  const V beyond = times_sign_of(V(kFarCorner<V>), gap);
  return select(is_line, select(gap == 0, V(0), beyond), gap * inverse_deviation);
}

// An edge's signed share of the mass, from its wedge.
template <class D, class V>
SO_INLINE D signed_wedge(D mass, V x, V along) {
  return select(differ(x > 0, along < 0), -mass, mass);
}

template <class V>
SO_INLINE Mask<V> is_narrow_strip(V low, V high) {
  return (low + high) * (1 + abs(low)) < 0.5;
}

// ndtr(top) - ndtr(top - width), over the density at the top.
template <class V>
SO_INLINE V narrow_strip(V top, V width) {
  const Pearson<V> mirrored{top, -1, 1, 0, 0, 1};
  return integrate_panel<kIsSingle<V> ? 8 : 16, true>(mirrored, width).mean * width;
}

// The logarithm and its partials in low, high and rho, for low < -kFarCorner.
template <class T>
SO_OUTLINE Outputs<One<T>, 4> log_far_corner(T any_low, T any_high, T any_rho) {
  using V = One<T>;
  const V low = any_low, high = any_high, rho = any_rho;
  if (any(low < -kLargest<V>)) return {low, -low, 0, 0};
  const Mask<V> is_line = abs(rho) == 1;
  const V inverse_deviation = select(is_line, V(1), rsqrt_normal(fma(-rho, rho, 1)));
  const V along = along_edge(low, high, rho, inverse_deviation, is_line);
  const V mills = mills_ratio(size_up_to(kFarCorner<V>, along));
  const Mask<V> passes = along < 0;
  const Scaled<V> decay = gaussian(select(passes, along, V(0)));
  // The normal hazard at `along`, without its exponential.
  const V hazard = select(passes, kNormalPeak<V> / (1 - decay.times(mills * kNormalPeak<V>)),
                          select(along > kFarCorner<V>, along, 1 / mills));
  const V in_high = decay.times(hazard * inverse_deviation), in_low = -fma(rho, in_high, low);
  const V past = select(passes, V(0), along), value = fma(past * -0.5, past, low * -0.5 * low);
  if (any(is_line & (along == 0))) return {value, low * -0.5, low * -0.5, V(infinity())};
  return {value, in_low, in_high, decay.times(hazard * inverse_deviation, in_low)};
}

// The value, then its partials in h, k and rho.
template <bool kIsLog, class V>
SO_INLINE Outputs<V, 4> bivariate_ndtr(V h, V k, V rho) {
  const Mask<V> is_swapped = k < h, is_line = abs(rho) == 1;
  const V least = select(is_swapped, k, h), most = select(is_swapped, h, k);
  const Mask<V> is_near = (least > -kNearCorner<V>)&(most < kNearCorner<V>)&!is_line;
  const V low = select(is_near, V(-kNearCorner<V>), clamp(least, kFarCorner<V>));
  const V high = select(is_near, low, clamp(most, 4 * kFarCorner<V>));

  const V inverse_deviation = rsqrt_normal(select(is_line, V(1), fma(-rho, rho, 1)));
  const V along_low = along_edge(low, high, rho, inverse_deviation, is_line);
  const V along_high = along_edge(high, low, rho, inverse_deviation, is_line);
  const Mask<V> low_passes = (along_low < 0) | (rho == 1), high_passes = along_high < 0;

  const V radius2 = fma(low, low, along_low * along_low), inverse = rsqrt_normal(radius2);
  const auto share = [&](V x, V along, V mills_x, V mills_along) SO_LAMBDA {
    const Mask<V> is_steep = abs(x) > abs(along);
    const V sine = select(is_steep, abs(along), abs(x)) * inverse;
    const V cosine = select(is_steep, abs(x), abs(along)) * inverse;
    const V acute = acute_wedge(radius2 * inverse, sine, cosine);
    return signed_wedge(wedge(is_steep, acute, mills_x, mills_along), x, along);
  };
  const V mills_low = mills_ratio(abs(low)), mills_along_low = mills_ratio(abs(along_low));
  const V mills_high = mills_ratio(abs(high)), mills_along_high = mills_ratio(abs(along_high));
  const V wedges = select(is_line, V(0),
                          share(low, along_low, mills_low, mills_along_low) +
                              share(high, along_high, mills_high, mills_along_high));

  // Densities at the corner and on the high edge, over that on the low edge. The logarithm takes
  // the corner's own out if that is the nearest point.
  const Scaled<V> at_corner = gaussian(kIsLog ? select(low_passes, along_low, V(0)) : along_low);
  const Scaled<V> at_high = scaled_exp(Extended<V>{(low - high) * (low + high) * 0.5, 0});
  V edges = select(low_passes, select(low > 0, -mills_low, mills_low), V(0));
  edges = select(high_passes, edges - at_high.times(mills_high), edges);
  const Mask<V> is_narrow = high_passes & is_narrow_strip(low, high);
  if (any(is_narrow)) edges = select(is_narrow, narrow_strip(low, low + high), edges);
  // The mass is the density at low times this, plus 1 if it is a complement.
  const V scaled = edges + at_corner.times(wedges);
  const Mask<V> is_complement = (low > 0) & !is_narrow;

  const Scaled<V> at_low = gaussian(kIsLog ? select(is_complement, low, V(0)) : low);
  const V part = at_low.times(scaled * kNormalPeak<V>);
  V value = select(is_complement, 1 + part, greater(part, V(0))), unit = kNormalPeak<V>;
  if constexpr (kIsLog) {
    const V factor = select(is_complement, value, scaled), inverse_factor = reciprocal(factor);
    const V past = select(low_passes, V(0), along_low);
    const V exponent = fma(past * -0.5, past, fma(low * -0.5, low, kLogNormalPeak<V>));
    value = log(factor) + select(is_complement, (part - (value - 1)) * inverse_factor, exponent);
    unit = select(is_complement, unit * inverse_factor, inverse_factor);
  }

  // The density on an edge times the conditional probability there, and the joint density.
  const V corner_unit = unit * kNormalPeak<V>;
  const V tail_low = at_corner.times(mills_along_low * corner_unit);
  // Lifted, lest the smaller term underflow while it counts.
  const V tail_high = at_corner.times(mills_along_high * corner_unit * kTermLift<V>);
  const V in_high = select(high_passes, at_high.times(unit * kTermLift<V>) - tail_high, tail_high);
  const V on_line =
      select((most == rho * least) & (abs(least) <= kLargest<V>), V(infinity()), V(0));
  Outputs<V, 4> f{
      value, at_low.times(select(along_low < 0, unit - tail_low, tail_low)),
      at_low.times(in_high) * (1 / kTermLift<V>),
      select(is_line, on_line, at_low.times(at_corner.times(inverse_deviation * corner_unit)))};

  if constexpr (kIsLog) {
    f = patch(least < -kFarCorner<V>, f, log_far_corner<Scalar<V>>, least, most, rho);
    const Mask<V> is_empty = (rho == -1) & (least <= -most) & (least >= -kLargest<V>);
    const V in_limit = select(least == -most, V(infinity()), V(0));
    const Outputs<V, 4> empty{V(-infinity()), in_limit, in_limit, V(infinity())};
    SO_UNROLL
    for (int i = 0; i < 4; ++i) f.at[i] = select(is_empty, empty.at[i], f.at[i]);
  }
  const Mask<V> is_valid = (abs(rho) <= 1) & (least <= most);
  const auto checked = [&](V x) SO_LAMBDA { return select(is_valid, x, V(not_a_number())); };
  return {checked(f.at[0]), checked(select(is_swapped, f.at[2], f.at[1])),
          checked(select(is_swapped, f.at[1], f.at[2])), checked(f.at[3])};
}

template <bool kIsLog>
struct BivariateNdtr {
  template <class V>
  SO_MEMBER V operator()(Value, V h, V k, V rho) const {
    return bivariate_ndtr<kIsLog>(h, k, rho).at[0];
  }

  template <class V>
  SO_MEMBER Outputs<V, 4> operator()(WithPartials, V h, V k, V rho) const {
    return bivariate_ndtr<kIsLog>(h, k, rho);
  }
};

}  // namespace specialops
