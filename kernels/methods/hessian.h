// A function's second partials, each element in the cheapest way that meets the error bound: on
// packs of its own precision, on packs of float64, or one partial at a time as a Derivative<2>. A
// Method has
//   function              the struct that gives that Derivative<2>
//   suits(operands...)    the lanes in which to try packs of the operands' precision
//   fast(operands...)     the second partials there; NaN for one that has cancelled too far
#pragma once

#include "methods/partials.h"
#include "methods/raising_precision.h"

namespace specialops {

template <class V, int kOperands>
using SecondPartials = Outputs<V, kOperands*(kOperands + 1) / 2>;

// A sum of terms of this size, each a few ulps out, or NaN if too little is left of them.
template <class V>
SO_INLINE V unless_cancelled(V sum, V size) {
  return select(abs(sum) >= size * (kIsSingle<V> ? 0x1p-6 : 0x1p-17), sum, V(not_a_number()));
}

// Whether x lies between 2^-k and 2^k, with k for float32 and for float64.
template <int kNarrow, int kWide, class V>
SO_INLINE Mask<V> is_moderate(V x) {
  constexpr Scalar<V> kLimit = 1ull << (kIsSingle<V> ? kNarrow : kWide);
  return (x >= 1 / kLimit) & (x <= kLimit);
}

template <class Function, class... Operands>
SO_OUTLINE auto each_partial(Function function, Operands... operands) {
  constexpr int kCount = sizeof...(Operands);
  SecondPartials<Double, kCount> results;
  SO_NO_UNROLL
  for (int next = 0, i = 0, j = 0; i < kCount; j = j + 1 < kCount ? j + 1 : ++i) {
    double counts[kCount];
    for (int k = 0; k < kCount; ++k) counts[k] = (k == i) + (k == j);
    results.at[next++] = function(Derivative<2>(counts, kCount - 1), operands...);
  }
  return results;
}

template <class V, class Method, class... Operands>
SO_INLINE auto hessian_on_packs(Method method, Mask<V> wanted, Operands... operands) {
  SecondPartials<V, sizeof...(Operands)> results{};
  Mask<V> fine = wanted & method.suits(operands...);
  if (any(fine)) {
    results = method.fast(select(fine, operands, V(0.5))...);
    SO_UNROLL
    for (const V& partial : results.at) fine = fine & (abs(partial) <= kLargest<V>);
  }
  results.at[0] = select(fine, results.at[0], V(not_a_number()));
  return results;
}

// One copy serves the calls of both precisions.
template <class V, class Method, class... Operands>
SO_OUTLINE auto outlined_hessian(Method method, Mask<V> wanted, Operands... operands) {
  return hessian_on_packs<V>(method, wanted, operands...);
}

template <class Method>
struct HessianAttempts {
  static constexpr bool kOutputsAreApart = false;
  template <class V>
  static constexpr bool kWidens = true;
  Method method;

  template <class V, class... Rest>
  SO_MEMBER auto operator()(Mask<V> wanted, V first, Rest... rest) const {
    if constexpr (kIsSingle<V>) {
      return hessian_on_packs<V>(method, wanted, first, rest...);
    } else {
      return outlined_hessian<V>(method, wanted, first, rest...);
    }
  }

  template <class... Numbers>
  SO_MEMBER auto carefully(int, Numbers... numbers) const {
    return each_partial(method.function, Double(numbers)...);
  }
};

template <class Method, class... Operands>
SO_INLINE auto hessian(Method method, Operands... operands) {
  return in_enough_precision(HessianAttempts<Method>{method}, operands...);
}

// From a function of a parameter's jet, its slope in the variable, and its curvature in that.
template <class V>
SO_INLINE Outputs<V, 3> second_partials(ValueAndSlope<Jet<V, 2>> f, V curvature) {
  return {f.value.slope[0].slope[0], f.slope.value.slope[0], curvature};
}

}  // namespace specialops
