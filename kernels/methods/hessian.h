// A function's second partials, each element in the cheapest way that meets the error bound: on
// packs of its own precision, on packs of float64, or one partial at a time. A Method is a
// SecondOrder, and has
//   suits(operands...)    the lanes in which to try packs of the operands' precision
//   fast(operands...)     the second partials there; NaN for one that has cancelled too far
// A complex operand or partial is two real ones.
// Error: within 1e-4 in float32 and 1e-9 in float64, beyond what rounding the inputs costs.
#pragma once

#include "methods/raising_precision.h"

namespace specialops {

template <class V, int kOperands>
using SecondPartials = Outputs<V, kOperands*(kOperands + 1) / 2>;

// A sum of terms of this size, each a few ulps out, or NaN if too little is left of them.
template <class V>
SO_INLINE V unless_cancelled(V sum, V size) {
  return select(abs(sum) >= size * (kIsSingle<V> ? 0x1p-6 : 0x1p-17), sum, V(not_a_number()));
}

template <class V, class... Rest>
SO_INLINE V sum_unless_cancelled(V first, Rest... rest) {
  return unless_cancelled((first + ... + rest), (abs(first) + ... + abs(rest)));
}

// Whether x lies between 2^-k and 2^k, with k for float32 and for float64.
template <int kNarrow, int kWide, class V>
SO_INLINE Mask<V> is_moderate(V x) {
  constexpr Scalar<V> kLimit = 1ull << (kIsSingle<V> ? kNarrow : kWide);
  return (x >= 1 / kLimit) & (x <= kLimit);
}

// A float64 value that has met its exponent, or NaN if its derivatives may have left the range.
template <class J>
SO_INLINE J unless_extreme(J x) {
  return select((abs(plain(x)) >= 0x1p-800) & (abs(plain(x)) <= 0x1p800), x, x * not_a_number());
}

// x as a jet, which moves on the levels that are chosen.
template <class V>
SO_INLINE Jet<V, 2> moving_on(V x, bool on_first, bool on_second) {
  Jet<V, 2> jet = x;
  jet.value.slope[0] = V(on_first), jet.slope[0] = V(on_second);
  return jet;
}

// Calls visit(i, j) for each pair of K operands, in the order of the second partials.
template <int K, class Visit>
SO_INLINE void for_each_pair_of(Visit visit) {
  SO_NO_UNROLL
  for (int i = 0, j = 0; i < K; j = j + 1 < K ? j + 1 : ++i) visit(i, j);
}

template <class Counted, int kCount, class Function, class... Operands>
SO_OUTLINE auto each_partial(Function function, Operands... operands) {
  const auto partial = [&](const double* counts) SO_LAMBDA {
    return outputs(function(Counted(counts, kCount - Counted::kVariables), operands...));
  };
  constexpr int kColumns = sizeof(partial(nullptr)) / sizeof(Double);
  Outputs<Double, kColumns * kCount*(kCount + 1) / 2> results;
  int next = 0;
  for_each_pair_of<kCount>([&](int i, int j) SO_LAMBDA {
    double counts[kCount];
    for (int k = 0; k < kCount; ++k) counts[k] = (k == i) + (k == j);
    for (const Double& column : partial(counts).at) results.at[next++] = column;
  });
  return results;
}

// `function` gives one partial as a Counted. kUnmoved of its real columns have no derivative.
template <class Function, class Counted = Derivative<2>, int kUnmoved = 0>
struct SecondOrder {
  // Whether the partials cancel too far for float32 in most of the domain.
  static constexpr bool kNeedsFloat64 = false;
  Function function;

  template <class... Operands>
  SO_MEMBER auto careful(Operands... operands) const {
    return each_partial<Counted, sizeof...(Operands) - kUnmoved>(function, operands...);
  }
};

// A function whose last operand is complex, as one of real columns.
template <class Function>
struct OnAxes {
  Function function;

  template <class Wanted>
  SO_MEMBER auto operator()(Wanted wanted, Double x, Double y) const {
    return function(wanted, Complex<Double>{x, y});
  }

  template <class Wanted>
  SO_MEMBER auto operator()(Wanted wanted, Double parameter, Double x, Double y) const {
    return function(wanted, parameter, Complex<Double>{x, y});
  }
};

template <class V, class Method, class... Operands>
SO_INLINE auto hessian_on_packs(Method method, Mask<V> wanted, Operands... operands) {
  decltype(method.fast(operands...)) results{};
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
SO_OUTLINE auto hessian_in_float64(Method method, Mask<V> wanted, Operands... operands) {
  return hessian_on_packs<V>(method, wanted, operands...);
}

template <class Method>
struct HessianAttempts {
  static constexpr bool kOutputsAreApart = false;
  template <class V>
  static constexpr bool kWidens = !Method::kNeedsFloat64;
  Method method;

  template <class V, class... Rest>
  SO_MEMBER auto operator()(Mask<V> wanted, V first, Rest... rest) const {
    if constexpr (!kIsSingle<V>) {
      return hessian_in_float64<V>(method, wanted, first, rest...);
    } else if constexpr (Method::kNeedsFloat64) {
      constexpr int K = sizeof(carefully(0, 0.0, Scalar<Rest>(0)...)) / sizeof(Double);
      return in_float64<K, V>(*this, wanted, first, rest...);
    } else {
      return hessian_on_packs<V>(method, wanted, first, rest...);
    }
  }

  template <class... Numbers>
  SO_MEMBER auto carefully(int, Numbers... numbers) const {
    return method.careful(Double(numbers)...);
  }
};

template <class Method, class... Operands>
SO_INLINE auto hessian(Uneven<Hessian> wanted, Method method, Operands... operands) {
  return in_enough_precision(HessianAttempts<Method>{method}, wanted.effort, operands...);
}

// The function of a row, for a Method that has no options.
template <class Method>
struct HessianBy {
  template <class... V>
  SO_MEMBER auto operator()(Uneven<Hessian> wanted, V... operands) const {
    return hessian(wanted, Method{}, operands...);
  }
};

// From a function of a parameter's jet, its slope in the variable, and its curvature in that.
template <class V>
SO_INLINE Outputs<V, 3> second_partials(ValueAndSlope<Jet<V, 2>> f, V curvature) {
  return {f.value.slope[0].slope[0], f.slope.value.slope[0], curvature};
}

}  // namespace specialops
