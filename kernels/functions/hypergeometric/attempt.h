// One attempt at a hypergeometric function, in one precision. A method sums with Tracked numbers,
// and each value or slope whose estimated error is too large comes out as NaN, for the next
// precision to try. Here N is the number type of the sums, and F the parameters' type, a pack or a
// dual number.
#pragma once

#include "functions/hypergeometric/variable.h"
#include "methods/limits.h"
#include "methods/partials.h"
#include "numbers/tracked.h"

namespace specialops {

// No series is longer.
template <class V>
constexpr Scalar<V> kMostHypergeometricTerms = kIsSingle<V> ? 160 : 4096;

struct Precision {
  bool is_for_float32;
  double epsilon;  // Of N.
  int digits = 0;  // Of a LongFloat.
  // Whether a partial may err beside the value. Not if it is in other units.
  bool has_floor = true;

  // The relative errors that pass. The contract allows at least a third more.
  SO_MEMBER double of_value() const { return is_for_float32 ? 24 * 0x1p-23 : 320 * 0x1p-52; }
  SO_MEMBER double of_partial() const { return is_for_float32 ? 0x1p-16 : 0x1p-39; }
  // A term this small beside the result ends a series.
  SO_MEMBER double negligible() const { return is_for_float32 ? 0x1p-25 : 0x1p-54; }
  // What the terms after that add, in epsilons of V.
  template <class V>
  SO_MEMBER V left_out() const {
    return negligible() / kEpsilon<V>;
  }
};

// Each term's size is raised by this, so that what is lost to underflow counts as an error.
template <class V>
constexpr Scalar<V> kSizeFloor = kSmallest<V> / kEpsilon<V>;
// A term of this size is nothing but that floor.
template <class V>
constexpr Scalar<V> kVanishedSize = kSizeFloor<V> * 0x1p12f;

template <class F, class V>
SO_INLINE Extended<F> constant_in(Extended<V> x) {
  return {x.high, x.low};
}

// The function is value exp(exponent + i phase), and its slope in the variable is slope times the
// same. The sizes are now errors. A dual number has no such slope.
template <class F, class Z>
struct Estimate {
  Tracked<LikeVariable<Z, F>> value;
  Tracked<Z> slope;
  Extended<F> exponent;
  F phase;

  friend SO_MEMBER Estimate select(Mask<F> mask, const Estimate& a, const Estimate& b) {
    return {select(mask, a.value, b.value), select(mask, a.slope, b.slope),
            select(mask, a.exponent, b.exponent), select(mask, a.phase, b.phase)};
  }
};

template <class F, class Z>
SO_INLINE Estimate<F, Z> no_estimate() {
  return {{0, undefined<F>()}, {0, not_a_number()}, {0, 0}, 0};
}

template <class X, class V>
SO_INLINE Tracked<FloatOf<X>> with_error(const Tracked<X>& sum, V unit) {
  return {to_float(sum.value), sum.size * unit};
}

// Counts the rounding of a factor that is computed on packs.
template <class X, class V>
SO_INLINE Tracked<X> with_relative_error(Tracked<X> x, V epsilons) {
  return {x.value, fma(sizes(x.value), epsilons * kEpsilon<V>, x.size)};
}

template <class F, class Z>
struct Attempt {
  LikeVariable<Z, F> value;
  Z slope;
  // Whether the sums ended, and in range. If not, more digits will not help.
  Mask<F> has_estimate;
};

// What multiplies the function: factor exp(exponent).
template <class F>
struct Weight {
  F factor;
  Extended<Plain<F>> exponent;
};

// x times the power, but NaN in each part whose error is above tolerance (|part| + floor). Less is
// needed to tell that a result is out of range.
template <class X, class V>
SO_INLINE X if_accurate(Tracked<X> x, PowerOfTwo<V> power, V floor, Scalar<V> tolerance) {
  const auto verdict = each_part(sizes(x.value), x.size, [&](V size, V error) SO_LAMBDA {
    Mask<V> passes = error <= (size + floor) * tolerance;
    V kept = 1;
    if (SO_UNLIKELY(any(!passes))) {
      // As a subnormal number, a part that is known only to underflow would be noise.
      const Mask<V> vanishes = (!passes) & (power.times(size + error) < kSmallest<V>);
      kept = select(vanishes, V(0), kept);
      passes =
          passes | vanishes | ((error < size * 0.25) & (power.times(size * 0.25) > kLargest<V>));
    }
    return select(passes & (size + error <= kLargest<V>), kept, V(not_a_number()));
  });
  return on_each_axis(x.value, [&](auto axis) SO_LAMBDA {
    return each_part(axis, verdict,
                     [&](V part, V kept) SO_LAMBDA { return power.times(part) * kept; });
  });
}

// `reach` is the distance in the variable over which the function's slope gives it a natural size.
template <class F, class Z, class V = Plain<F>>
SO_SHARED Attempt<F, Z> judged(const Estimate<F, Z>& f, Weight<F> weight, V reach,
                               Precision precision) {
  const Scaled<F> scale = scaled_exp(f.exponent + constant_in<F>(weight.exponent));
  LikeVariable<Z, F> factor = Z(1) * (scale.factor * weight.factor);
  if constexpr (kIsComplex<Z>) factor = factor * on_unit_circle(sin_cos(f.phase));
  const auto value = f.value * tracked(factor);
  const Mask<V> has_estimate = plain(f.value.size) <= kLargest<V>;
  if constexpr (kDepth<F> > 0) {
    // A higher derivative may err more beside itself, but not beside the value.
    const double leeway = kDepth<F> == 1 ? 1 : precision.is_for_float32 ? 2 : 0x1p8;
    const V floor = sizes(plain(value.value)) * (precision.has_floor / leeway);
    return {if_accurate(value, scale.power, floor, precision.of_partial() * leeway), 0,
            has_estimate};
  } else {
    const Tracked<Z> slope = f.slope * tracked(factor);
    const V known = greater(V(0), lesser(sizes(slope.value) - slope.size, V(kLargest<V>)));
    const V sensitivity = select(known < kLargest<V>, known * reach, V(0));
    // The value may err by part of what rounding the variable costs. Beside a zero it keeps its
    // relative accuracy, though an exact one never gets any.
    const V floor = fma(sensitivity, 0x1p-30, lesser(sensitivity * 0x1p-4, sizes(value.value) * 8));
    return {if_accurate(value, scale.power, floor, precision.of_value()),
            if_accurate(slope, scale.power, V(0), precision.of_partial()), has_estimate};
  }
}

}  // namespace specialops
