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
#pragma once

#include "functions/hypergeometric/anywhere.h"
#include "methods/raising_precision.h"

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
  bool is_for_float32;

  template <class V, class... Rest>
  SO_INLINE Outputs<V, kColumns> of(V first, Rest... rest) {
    return in_enough_precision(HypergeometricOutputs{kIsSingle<V>}, first, rest...);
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
    const auto f = attempt_in<Method, V>(wanted, parameters, z, Weight<F>{1, {0, 0}},
                                         {is_for_float32, kEpsilon<V>});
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
          k == 0 && !Method::kHasScalarMethod));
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

template <class Method>
struct Hypergeometric {
  static constexpr int K = Method::kParameters;

  template <int kOrder, bool kInParameters, class V, class... Rest>
  SO_MEMBER auto operator()(UpTo<kOrder, kInParameters>, V first, Rest... rest) const {
    constexpr int kAxes = 1 + sizeof...(Rest) - K;
    const auto own = HypergeometricOutputs<Method, false, 1 + kOrder, kAxes>::of(first, rest...);
    if constexpr (kInParameters) {
      Outputs<V, kAxes> value, slope;
      for (int axis = 0; axis < kAxes; ++axis)
        value.at[axis] = own.at[axis], slope.at[axis] = own.at[kAxes + axis];
      return outputs(value, HypergeometricOutputs<Method, true, K, kAxes>::of(first, rest...),
                     slope);
    } else {
      return own;
    }
  }

  template <int kLevels, class... Operands>
  SO_MEMBER auto operator()(Derivative<kLevels> wanted, Operands... operands) const {
    const Double columns[] = {operands...};
    Outputs<Double, K> given;
    for (int i = 0; i < K; ++i) given.at[i] = columns[i];
    return outputs(
        hypergeometric_anywhere<Method>(wanted, given, variable_in<K>(columns), false, false));
  }
};

}  // namespace specialops
