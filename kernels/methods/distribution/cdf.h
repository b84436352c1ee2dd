// A distribution's cdf, its complement, their logarithms and their first derivatives, from the one
// tail that it computes (tail.h). The other tail is 1 minus that one, which is at most about 2/3.
#pragma once

#include "methods/distribution/tail.h"
#include "methods/partials.h"

namespace specialops {

// The option `form` of the kernels. Released programs hold these numbers.
// The last two are quantiles of a logarithm.
enum DistributionForm {
  kLower,
  kUpper,
  kLogLower,
  kLogUpper,
  kLowerInverse,
  kUpperInverse,
  kLowerInverseExp,
  kUpperInverseExp
};

SO_INLINE bool is_upper_form(int form) { return form % 2 == 1; }

// A kernel's operands: the shapes, with subnormals as 0, and then the variable.
template <class V, int K>
struct Operands {
  Shapes<V, K> shapes;
  V variable;
  Mask<V> invalid;
};

template <class Distribution, class V, class... Rest>
SO_INLINE Operands<V, Distribution::kShapes> gather(V first, Rest... rest) {
  const V all[] = {first, rest...};
  Operands<V, Distribution::kShapes> operands;
  operands.variable = all[Distribution::kShapes];
  operands.invalid = is_nan(operands.variable);
  SO_UNROLL
  for (int k = 0; k < Distribution::kShapes; ++k) {
    V shape = select(abs(all[k]) < kSmallest<V>, V(0), all[k]);
    // That many degrees of freedom give the normal distribution.
    if (Distribution::kIsSymmetric)
      shape = select(shape > kLargestShape<V>, kLargestShape<V>, shape);
    const Mask<V> too_large = (shape > kLargestShape<V>)&(shape <= kLargest<V>);
    operands.invalid = operands.invalid | too_large | !(shape >= 0);
    operands.shapes.at[k] = shape;
  }
  return operands;
}

// Whether a df that gather() has capped could have changed a logarithm of this size.
template <class Distribution, class V, int K>
SO_INLINE Mask<V> feels_the_cap(Shapes<V, K> shapes, V logarithm) {
  if constexpr (!Distribution::kIsSymmetric || K == 0) return everywhere<V>(false);
  return (shapes.at[0] >= kLargestShape<V>)&(logarithm < -kLargestShape<V> * kEpsilon<V>);
}

// What a slope in this shape is multiplied by while it is computed, so that terms like 1 / shape^2
// do not underflow.
template <class V>
SO_INLINE V slope_scale(V shape) {
  return select(shape < 0x1p20, V(1), shape);
}

template <class D, class V, int K>
SO_INLINE Shapes<D, K> as_variables(Shapes<V, K> shapes) {
  Shapes<D, K> result;
  SO_UNROLL
  for (int k = 0; k < K; ++k) {
    result.at[k] = shapes.at[k];
    result.at[k].slope[k] = slope_scale(shapes.at[k]);
  }
  return result;
}

// The slope in shape k of a function of as_variables(shapes).
template <class V, int K>
SO_INLINE V shape_slope(Dual<V, K> f, Shapes<V, K> shapes, int k) {
  return f.slope[k] * reciprocal(slope_scale(shapes.at[k]));
}

// The power of x or of y that the tail at an end is proportional to.
template <class Distribution, class D>
SO_INLINE D end_power(Shapes<D, Distribution::kShapes> shapes, Mask<D> at_top) {
  if constexpr (Distribution::kIsSymmetric) return D(1);
  return select(at_top, shapes.at[Distribution::kShapes - 1], shapes.at[0]);
}

// A call of the cdf, moved off the ends of the support and off infinite or invalid shapes.
template <class Distribution, class V>
struct CdfCall {
  Shapes<V, Distribution::kShapes> shapes;
  Place<V> place;
  Mask<V> invalid, negative, at_zero, at_top, degenerate, none_above;

  SO_MEMBER explicit CdfCall(Operands<V, Distribution::kShapes> operands) {
    constexpr bool kIsBounded = Distribution::kIsBounded;
    negative = operands.variable <= -kSmallest<V>;
    V x = abs(operands.variable);
    at_zero = x < kSmallest<V>;
    at_top = kIsBounded ? x == 1 : x > kLargest<V>;
    const Screening<V> screening = Distribution::screen(operands.shapes, at_zero, at_top);
    invalid = operands.invalid | screening.invalid;
    if (!Distribution::kIsSymmetric) invalid = invalid | negative;
    if (kIsBounded) invalid = invalid | (x > 1);
    degenerate = screening.none_below | screening.none_above;
    none_above = at_top | (screening.none_above & !at_zero);
    SO_UNROLL
    for (int k = 0; k < Distribution::kShapes; ++k) {
      shapes.at[k] = select(invalid | degenerate, V(2), operands.shapes.at[k]);
    }
    if constexpr (Distribution::kShapes > 0) {
      x = select(invalid, V(0.5), select(at_zero, kSmallest<V>, lesser(x, V(kLargest<V>))));
    }
    place = {x, kIsBounded ? greater(1 - x, V(kSmallest<V>)) : V(1), 0};
  }

  SO_MEMBER Mask<V> at_end() const { return at_zero | at_top; }
  SO_MEMBER Mask<V> is_empty() const { return at_end() | degenerate; }

  // Whether this logarithm is that of 0, and would be at other values of shape k. It then has slope
  // 0.
  SO_MEMBER Mask<V> stays_infinite(V logarithm, int k) const {
    return (logarithm < -kLargest<V>)&(is_empty() | (shapes.at[k] != 0));
  }

  // Sets the tail to 0 where it is.
  template <class D>
  SO_MEMBER Tail<D> settled(Tail<D> tail) const {
    tail.is_upper = none_above | (tail.is_upper & !is_empty());
    tail.exponent = select(is_empty(), {-infinity(), 0}, tail.exponent);
    return tail;
  }

  // Whether the form asks for the tail that was computed.
  template <class D>
  SO_MEMBER Mask<V> is_direct(const Tail<D>& tail, int form) const {
    return !differ(tail.is_upper, everywhere<V>(is_upper_form(form)));
  }
};

// The logarithm of the tail where `direct` is set, and of its complement elsewhere.
template <class D>
SO_INLINE D log_mass(const Tail<D>& tail, D mass, Mask<D> direct) {
  using V = Plain<D>;
  const V m = plain(mass), complement = 1 - m;
  const Mask<V> deep = direct & (m < kSmallest<V> * 0x1p30);
  V rest = select(direct, V(0), ((1 - complement) - m) * reciprocal(complement));
  if (any(deep)) {
    const V exponent = tail.exponent.high + (tail.exponent.low + log(plain(tail.weight)));
    rest = select(deep, exponent, rest);
  }
  const V value = log(select(deep, plain(tail.factor), select(direct, m, complement))) + rest;
  if constexpr (kDepth<D> == 0) return value;
  return with_plain(select(direct, tail.tangent_of_log(), log_tangent(1 - mass)), value);
}

// The function that `form` names.
template <class Distribution, class D>
SO_INLINE D cdf_value(const CdfCall<Distribution, Plain<D>>& call, const Tail<D>& tail, int form) {
  using V = Plain<D>;
  const D mass = tail.mass();
  if constexpr (Distribution::kIsSymmetric) {
    const V base = select(tail.is_upper, select(call.negative, V(0), V(1)), V(0.5));
    return fma(mass, select(differ(tail.is_upper, call.negative), V(-0.5), V(0.5)), base);
  }
  const Mask<V> direct = call.is_direct(tail, form);
  if (form >= kLogLower) return log_mass(tail, mass, direct);
  return select(direct, mass, 1 - mass);
}

// Its derivative in x.
template <class Distribution, class D>
SO_INLINE Plain<D> cdf_slope(const CdfCall<Distribution, Plain<D>>& call, const Tail<D>& unsettled,
                             int form) {
  using V = Plain<D>;
  const Mask<V> at_pole = Distribution::kIsBounded ? call.at_end() : call.at_zero;
  const V power = end_power<Distribution>(call.shapes, call.at_top);
  V slope = unsettled.density(call.place);
  slope = select(call.is_empty() & !(at_pole & (power == 1)), V(0), slope);
  slope = select(at_pole & (power < 1), infinity(), slope);
  if constexpr (Distribution::kIsSymmetric) return slope * 0.5;
  if (form >= kLogLower) {
    const V mass = select(call.is_empty(), V(0), plain(unsettled.mass()));
    const V hazard =
        select(at_pole, infinity(), plain(unsettled.rate) / (call.place.x * call.place.y));
    slope = select(call.is_direct(call.settled(unsettled), form),
                   select(call.degenerate, not_a_number(), hazard), slope / (1 - mass));
  }
  return is_upper_form(form) ? -slope : slope;
}

// Outlined, so that the four forms are compiled as one.
template <class Distribution, class V>
SO_OUTLINE V cdf(Value, Operands<V, Distribution::kShapes> operands, int form) {
  const CdfCall<Distribution, V> call(operands);
  const Tail<V> tail = call.settled(Distribution::tail(call.shapes, call.place, call.at_end()));
  return select(call.invalid, not_a_number(), cdf_value(call, tail, form));
}

template <class V, int K>
SO_INLINE Outputs<V, K> undefined_where(Mask<V> invalid, Outputs<V, K> results) {
  SO_UNROLL
  for (V& result : results.at) result = select(invalid, not_a_number(), result);
  return results;
}

template <class Distribution, class V>
SO_INLINE Outputs<V, 2> cdf(WithSlope, Operands<V, Distribution::kShapes> operands, int form) {
  const CdfCall<Distribution, V> call(operands);
  const auto tail = shared_tail<Distribution>(call.shapes, call.place, call.at_end());
  return undefined_where(call.invalid, outputs(cdf_value(call, call.settled(tail), form),
                                               cdf_slope(call, tail, form)));
}

template <class Distribution, class V, int K>
SO_INLINE Outputs<V, K + 2> cdf(WithPartials, Operands<V, K> operands, int form) {
  const CdfCall<Distribution, V> call(operands);
  const auto tail =
      shared_tail<Distribution>(as_variables<Dual<V, K>>(call.shapes), call.place, call.at_end());
  const Dual<V, K> value = cdf_value(call, call.settled(tail), form);
  Outputs<V, K + 2> results;
  results.at[0] = value.value;
  SO_UNROLL
  for (int k = 0; k < K; ++k) results.at[k + 1] = shape_slope(value, call.shapes, k);
  results.at[K + 1] = cdf_slope(call, tail, form);
  if (form >= kLogLower) {
    SO_UNROLL
    for (int k = 0; k < K; ++k) {
      results.at[k + 1] = select(call.stays_infinite(value.value, k), V(0), results.at[k + 1]);
    }
  }
  return undefined_where(call.invalid, results);
}

}  // namespace specialops
