// A hypergeometric function from the first precision whose estimated error is small enough: the
// call's own, float64, a Doubled, then ever longer LongFloats. If none is, the result is NaN. The
// value and each partial find their precision apart, so the value is the same with or without them.
// Error: within 64 ulps + 4 eps (the sum of |x df/dx| over the arguments) in float32, and 1024 ulps
// + 64 eps times that sum in float64; most results are within a few ulps.
//
// A Method has
//   kParameters          of which the last is the lower one
//   kMostDigits          of a LongFloat
//   kLargestInLongFloats the size of a parameter past which they would be slow, and seldom enough
//   kPolesAreInfinite    or else NaN, where the lower parameter makes a term infinite
//   kHasScalarMethod     whether an attempt on one float64 can do more than one on a pack
//   degree(parameters)   that of the polynomial, or infinity
//   edge(parameters, z, whether a derivative moves that degree)
//   attempt<N>(wanted, parameters, z, weight, precision): see attempt.h
//   last_resort(parameters, z, weight), for where no precision was enough
#pragma once

#include "functions/hypergeometric/anywhere.h"
#include "methods/hessian.h"

namespace specialops {

// The variable, from a function's operands as real columns.
template <int K, int kColumns, class V>
SO_INLINE auto variable_in(const V (&columns)[kColumns]) {
  if constexpr (kColumns == K + 1) {
    return columns[K];
  } else {
    return Complex<V>{columns[K], columns[K + 1]};
  }
}

template <class V, int kSlopes>
struct WithSlopes {
  using Type = Dual<V, kSlopes>;
};
template <class V>
struct WithSlopes<V, 0> {
  using Type = V;
};

// The first kCount of the value and its slope, or else the partials in the parameters, as columns.
template <class Method, bool kInParameters, int kCount, int kAxes>
struct HypergeometricOutputs {
  static constexpr int K = Method::kParameters, kColumns = kCount * kAxes;
  static constexpr bool kOutputsAreApart = true;
  template <class V>
  static constexpr bool kWidens = true;
  static constexpr bool kTriesDoubled = !kInParameters && !Method::kHasScalarMethod;
  bool is_for_float32, has_all_effort;

  template <class V, class... Rest>
  SO_INLINE Outputs<V, kColumns> of(Effort effort, V first, Rest... rest) {
    return in_enough_precision(HypergeometricOutputs{kIsSingle<V>, effort == Effort::kAll}, effort,
                               first, rest...);
  }

  // In the precision of V.
  template <class M, class V, class... Rest>
  SO_MEMBER Outputs<V, kColumns> operator()(M wanted, V first, Rest... rest) const {
    using F = typename WithSlopes<V, kInParameters ? K : 0>::Type;
    const V columns[] = {first, rest...};
    Parameters<F, K> parameters;
    SO_UNROLL
    for (int i = 0; i < K; ++i) parameters.at[i] = parameter(variable<F>(columns[i], i));
    SO_UNROLL
    for (const V& column : columns) wanted = wanted & (abs(column) <= kLargest<V>);
    const auto z = variable_in<K>(columns);
    const Weight<F> one{1, {0, 0}};
    auto f = attempt_in<Method, V>(wanted, parameters, z, one, {is_for_float32, kEpsilon<V>});
    if constexpr (!kIsSingle<V> && kTriesDoubled) {
      const Mask<V> lacks_value = is_nan(larger_size(f.value)),
                    lacks_slope = is_nan(larger_size(f.slope));
      wanted = wanted & f.has_estimate & (kCount > 1 ? lacks_value | lacks_slope : lacks_value);
      if (has_all_effort && any(wanted)) {
        const auto better = attempt_in<Method, DoubledPack<V>>(wanted, parameters, z, one,
                                                               {is_for_float32, kRoughDoubled});
        f.value = select(wanted & lacks_value, better.value, f.value);
        f.slope = select(wanted & lacks_slope, better.slope, f.slope);
      }
    }
    Outputs<V, kColumns> results;
    SO_UNROLL
    for (int k = 0; k < kCount; ++k) {
      const auto parts = outputs(output_number(f, k));
      for (int axis = 0; axis < kAxes; ++axis) results.at[k * kAxes + axis] = parts.at[axis];
    }
    return results;
  }

  template <class... Numbers>
  SO_MEMBER Outputs<Double, kColumns> carefully(int missing, Numbers... numbers) const {
    const Double columns[] = {numbers...};
    Outputs<Double, K> given;
    for (int i = 0; i < K; ++i) given.at[i] = columns[i];
    Outputs<Double, kColumns> results{};
    SO_NO_UNROLL
    for (int k = 0; k < kCount; ++k) {
      if (!(missing >> k * kAxes & ((1 << kAxes) - 1))) continue;
      double counts[K + 1] = {};
      counts[kInParameters ? k : K] = kInParameters ? 1 : k;
      const auto parts = outputs(hypergeometric_anywhere<Method>(
          Derivative<kInParameters>(counts, K), given, variable_in<K>(columns), is_for_float32,
          k == 0 && kTriesDoubled));
      for (int axis = 0; axis < kAxes; ++axis) results.at[k * kAxes + axis] = parts.at[axis];
    }
    return results;
  }

 private:
  template <class F, class Z>
  SO_INLINE Z output_number(const Attempt<F, Z>& f, int k) {
    if constexpr (!kInParameters) {
      return k == 0 ? f.value : f.slope;
    } else if constexpr (kAxes == 1) {
      return f.value.slope[k];
    } else {
      return slope_of(f.value, k);
    }
  }
};

// One derivative, from float64 up. One in the variable is the function at parameters that are
// raised by 1 (DLMF 16.3.1).
template <class Method, int kLevels, int kAxes>
struct HypergeometricDerivative {
  static constexpr int K = Method::kParameters;
  static constexpr bool kOutputsAreApart = false;
  template <class V>
  static constexpr bool kWidens = false;
  Derivative<kLevels> counts;
  bool is_for_float32;

  template <class M, class V, class... Rest>
  SO_MEMBER Outputs<V, kAxes> operator()(M wanted, V first, Rest... rest) const {
    if constexpr (kIsSingle<V>) {
      return in_float64<kAxes, V>(*this, wanted, first, rest...);
    } else {
      using F = Jet<V, kLevels>;
      const V columns[] = {first, rest...};
      const int order = counts.in_variable;
      wanted = wanted & everywhere<V>(order >= 0 && order <= 2);
      Parameters<F, K> parameters;
      F factor = 1;
      SO_UNROLL
      for (int i = 0; i < K; ++i) {
        const F given = moving<kLevels>(counts, i, columns[i], V(1));
        // The edges and the extremes are anywhere.h's.
        wanted = wanted & is_moderate<60, 60>(abs(columns[i]));
        if (order > 0) {
          const F rising = order > 1 ? given * (given + 1) : given;
          factor = i < K - 1 ? factor * rising : factor / rising;
        }
        const Extended<V> raised = exact_sum(columns[i], V(order));
        parameters.at[i] = {with_plain(given, raised.high), raised.low};
      }
      const auto z = variable_in<K>(columns);
      wanted = wanted & is_moderate<60, 60>(larger_size(z)) & (larger_size(z + -1) > 0) &
               !is_pole_of_gamma(columns[K - 1]);
      const auto f = attempt_in<Method, V>(wanted, parameters, z, Weight<F>{factor, {0, 0}},
                                           {is_for_float32, kEpsilon<V>});
      auto results = outputs(picked(counts, f.value));
      results.at[0] =
          select(wanted & !is_nan(results.at[kAxes - 1]), results.at[0], V(not_a_number()));
      return results;
    }
  }

  template <class... Numbers>
  SO_MEMBER Outputs<Double, kAxes> carefully(int, Numbers... numbers) const {
    const Double columns[] = {numbers...};
    Outputs<Double, K> given;
    for (int i = 0; i < K; ++i) given.at[i] = columns[i];
    return outputs(hypergeometric_anywhere<Method>(counts, given, variable_in<K>(columns),
                                                   is_for_float32, false));
  }
};

template <class Method>
struct Hypergeometric {
  static constexpr int K = Method::kParameters;

  template <int kOrder, bool kInParameters, class V, class... Rest>
  SO_MEMBER auto operator()(Uneven<UpTo<kOrder, kInParameters>> wanted, V first,
                            Rest... rest) const {
    constexpr int kAxes = 1 + sizeof...(Rest) - K;
    const auto own =
        HypergeometricOutputs<Method, false, 1 + kOrder, kAxes>::of(wanted.effort, first, rest...);
    if constexpr (kInParameters) {
      Outputs<V, kAxes> value, slope;
      for (int axis = 0; axis < kAxes; ++axis)
        value.at[axis] = own.at[axis], slope.at[axis] = own.at[kAxes + axis];
      return outputs(
          value, HypergeometricOutputs<Method, true, K, kAxes>::of(wanted.effort, first, rest...),
          slope);
    } else {
      return own;
    }
  }

  template <int kLevels, class V, class... Rest>
  SO_MEMBER auto operator()(Uneven<Derivative<kLevels>> wanted, V first, Rest... rest) const {
    const HypergeometricDerivative<Method, kLevels, 1 + sizeof...(Rest) - K> method{wanted,
                                                                                    kIsSingle<V>};
    return in_enough_precision(method, wanted.effort, first, rest...);
  }

  template <class... Operands>
  SO_MEMBER auto operator()(Derivative<3> wanted, Operands... operands) const {
    return HypergeometricDerivative<Method, 3, sizeof...(Operands) - K>{wanted, false}.carefully(
        1, operands...);
  }
};

}  // namespace specialops
