// Evaluates a function f(v, x) on packs where that is accurate, and carefully elsewhere. A Method
// has
//   fast(v, x)          value and slope, on packs or dual numbers
//   suits(v, x)         the lanes in which to call that
//   doubtful(v, x, f)   those in which its float32 value f might not meet the error bound
//   careful(v, x)       the same in float64, one number at a time, for any input
//   kWidens             whether float64 packs suit lanes that float32 ones do not
#pragma once

#include "methods/partials.h"
#include "methods/raising_precision.h"

namespace specialops {

template <class Wanted, class V>
using Results = Outputs<V, 1 + Wanted::kOrder + Wanted::kInParameters>;
template <class Wanted>
constexpr int kResults = sizeof(Results<Wanted, char>);

template <class Wanted, class D>
SO_INLINE Results<Wanted, Plain<D>> to_results(ValueAndSlope<D> f) {
  static_assert(Wanted::kOrder <= 1, "a method gives one derivative in x");
  if constexpr (Wanted::kOrder == 0) {
    return {f.value};
  } else if constexpr (!Wanted::kInParameters) {
    return {f.value, f.slope};
  } else {
    return {f.value.value, f.value.slope[0], f.slope.value};
  }
}

template <class Wanted, class Method>
struct FastOrCareful {
  static constexpr bool kOutputsAreApart = false;
  template <class V>
  static constexpr bool kWidens = Method::kWidens && V::kLanes >= 8;
  Method method;

  template <class V>
  SO_MEMBER Results<Wanted, V> operator()(Mask<V> wanted, V v, V x) const {
    Mask<V> fine = wanted & method.suits(v, x) & is_positive_normal(x);
    Results<Wanted, V> results{};
    if (any(fine)) {
      const auto order = variable<typename Wanted::template Parameter<V>>(select(fine, v, V(1)));
      results = to_results<Wanted>(method.fast(order, select(fine, x, V(4))));
      if constexpr (kIsSingle<V>) fine = fine & !method.doubtful(v, x, results.at[0]);
    }
    results.at[0] = select(fine, results.at[0], V(not_a_number()));
    return results;
  }

  SO_MEMBER Results<Wanted, Double> carefully(int, double v, double x) const {
    return to_results<Wanted>(
        method.careful(variable<typename Wanted::template Parameter<Double>>(v), x));
  }
};

template <class Wanted, class Method, class V>
SO_INLINE Results<Wanted, V> evaluate(Method method, V v, V x) {
  const FastOrCareful<Wanted, Method> both{method};
  if constexpr (V::kLanes == 1 && !kIsSingle<V>) {
    return both.carefully(1, scalar(v), scalar(x));  // It is the same code, so one copy will do.
  } else {
    return in_enough_precision(both, Effort::kAll, v, x);
  }
}

// general(), but the value and the slope of a closed form in the lanes whose order it serves. So a
// result does not depend on whether the call knew its order and took that form's own row.
template <class Wanted, class Closed, class V, class General>
SO_INLINE Results<Wanted, V> closed_or(Closed closed, V order, V x, General general) {
  const Mask<V> is_closed = closed.serves(order);
  Results<Wanted, V> results{};
  if (Wanted::kInParameters || any(!is_closed)) results = general();
  if (any(is_closed)) {
    // Another lane's order could be a loop's length.
    if constexpr (V::kLanes > 1) order = select(is_closed, order, V(0));
    const ValueAndSlope<V> f = closed.with_slope(order, x);
    results.at[0] = select(is_closed, f.value, results.at[0]);
    V& slope = results.at[kResults<Wanted> - 1];
    if (Wanted::kOrder > 0) slope = select(is_closed, f.slope, slope);
  }
  return results;
}

}  // namespace specialops
