// What the gamma, beta and Student distributions have in common. Each computes one tail, the
// smaller or nearly so, in a form that keeps its digits where it underflows; cdf.h, quantile.h and
// derivatives.h build everything else from it. A distribution is a struct with:
//   kShapes, kIsBounded, kIsSymmetric   how many shapes; whether x ends at 1; whether x is |t|
//   screen(shapes, at_zero, at_top)     which elements are invalid or degenerate
//   tail(shapes, place, at_end)         the Tail; at_end asks for the one that touches that end
//   score(shapes, place)                how log(density * x * y) changes with u = log(x / y)
//   guess(shapes, target)               a start for the quantile, as x / y
//   pearson(shapes, place)              the density's differential equation
//   reach(shapes, place)                how far right, in its units, that suits a Taylor series
//   power_law(shapes, place)            how far right the density is a pure power of x
//   central(shapes, gap, is_upper)      for a skewed one, the CentralTail
//   is_by_a_pole, density_tangent       for a bounded one, what an interval needs at tiny shapes
//   density_by_a_pole                   and what its other higher derivatives need there
//   one_sided(shapes, x, tail)          for a symmetric one, the Side of t from the Tail of |t|
#pragma once

#include "elementary/extended_log.h"
#include "elementary/scaled_exp.h"
#include "methods/generated/tails.h"
#include "methods/tangent.h"

namespace specialops {

// Beyond this a product of a shape and a logarithm, or a loop's coefficient, could overflow.
template <class V>
constexpr Scalar<V> kLargestShape = kIsSingle<V> ? 0x1p100 : 0x1p1000;

// A mass whose logarithm is below minus this can be given only by that logarithm.
constexpr int kDeepLog = 1000;

template <class D, int K>
using Shapes = Outputs<D, K>;

// For the beta distribution y = 1 - x, and the smaller of the two is exact. For the others y = 1.
template <class V>
struct Place {
  V x, y;
  V low_part;  // A few ulps to add to x, for a quantile of a distribution that is only ulps wide.
};

template <class V>
struct Screening {
  Mask<V> invalid;
  Mask<V> none_below, none_above;  // An infinite shape has left no mass on that side of x.
};

template <class V>
struct Score {
  V slope, curvature;
};

// The masses below and above a quantile. The smaller is exact, and so are both logarithms.
template <class V>
struct Target {
  V below, above;
  Extended<V> log_below, log_above;
};

// The mass on one side of x: weight * factor * exp(exponent + tangent).
template <class D>
struct Tail {
  using V = Plain<D>;

  Mask<V> is_upper;
  Extended<V> exponent;
  D tangent;
  D weight;  // At most 1. A tiny shape stays here, so that it cannot make the factor underflow.
  D factor;
  D rate;            // |d log(mass) / du|
  D log_rate_slope;  // d log(rate / (x y)) / du. Only jets of the second order or more get it.
  D weight_tangent;  // Likewise: that of log(weight), which could cancel if found from the weight.

  SO_MEMBER D mass() const {
    return scaled_exp(exponent).times(weight * times_exp(factor, tangent));
  }

  SO_MEMBER V density(Place<V> place, V multiple = 1) const {
    const V spread = plain(weight) / (place.x * place.y);
    return scaled_exp(exponent).times(spread, plain(factor) * plain(rate) * multiple);
  }

  SO_MEMBER void set_weight(D value) {
    weight = value;
    if constexpr (kDepth<D> > 1) weight_tangent = log_tangent(value);
  }

  SO_MEMBER D tangent_of_log() const {
    return tangent + (kDepth<D> > 1 ? weight_tangent : log_tangent(weight)) + log_tangent(factor);
  }

  SO_MEMBER Tail<V> without_slopes() const {
    return {is_upper, exponent, 0, plain(weight), plain(factor), plain(rate), 0, 0};
  }

  SO_MEMBER void take(Mask<V> mask, const Tail& other) {
    is_upper = (mask & other.is_upper) | ((!mask) & is_upper);
    exponent = select(mask, other.exponent, exponent);
    if constexpr (kDepth<D> > 0) tangent = select(mask, other.tangent, tangent);
    weight = select(mask, other.weight, weight);
    factor = select(mask, other.factor, factor);
    rate = select(mask, other.rate, rate);
    if constexpr (kDepth<D> > 1)
      weight_tangent = select(mask, other.weight_tangent, weight_tangent);
  }
};

// One copy of a distribution's tail for all the kernels that are not worth a copy of their own.
template <class Distribution, class D>
SO_OUTLINE Tail<D> shared_tail(Shapes<D, Distribution::kShapes> shapes, Place<Plain<D>> place,
                               Mask<D> at_end) {
  return Distribution::tail(shapes, place, at_end);
}

// d log(density) / dz = (l0 + l1 z) / (q0 + q1 z + q2 z^2), where z is a coordinate of x.
template <class D>
struct Pearson {
  D l0, l1, q0, q1, q2;
  Plain<D> unit;  // dx / dz
};

// A tail at a place that moves with the shapes, given by its gap from the mean: x - a, or
// (a + b) x - a. For shapes from 16, and a gap of up to a quarter of the smaller.
template <class J>
struct CentralTail {
  J x, spread;        // spread = x y
  Plain<J> variance;  // d gap / du
  J log_tangent, rate;
  Pearson<J> equation;  // With dx / dz = spread, and a unit of 1.
};

// Up to x = end, the density times |x| is proportional to |x|^power (1 + linear_term x). That term
// is negligible in the value, and is kept for its derivatives.
template <class D>
struct PowerLaw {
  D power;
  Plain<D> end;
  D linear_term = 0;
};

// A tail of the signed variable, whose rate is per Pearson's unit.
template <class D>
struct Side {
  Tail<D> tail;
  Plain<D> unit;
};

// The normal quantile of a target, to 3e-4.
template <class V>
SO_INLINE V rough_normal_quantile(Target<V> target) {
  const V least = lesser(target.log_below.rounded(), target.log_above.rounded());
  const V s = sqrt_normal(greater(least, V(-kLargest<V> / 4)) * -2);
  return times_sign_of(s - normal_quantile_shortfall(reciprocal(s + kQuantileShift<V>)),
                       target.below - target.above);
}

}  // namespace specialops
