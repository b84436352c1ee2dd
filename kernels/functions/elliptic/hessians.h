// The second partials of Carlson's integrals on packs. They are quadrature.h's integrals, whose
// terms are all positive, by one pass of trapezoids.h for all of them.
#pragma once

#include "functions/elliptic/trapezoids.h"
#include "methods/hessian.h"

namespace specialops {

// The first argument may be 0, as it is in a complete integral.
template <class V, class... Rest>
SO_INLINE Mask<V> suits_trapezoids(V first, Rest... rest) {
  return (is_moderate<20, 62>(first) | (first == 0)) & (is_moderate<20, 62>(rest) & ...);
}

// carlson.h describes a Form. A partial that is infinite at a first argument of 0 comes out finite.
template <class Form, class V, int K = Form::kCount>
SO_INLINE SecondPartials<V, K> by_trapezoids(Outputs<V, Form::kCount> arguments) {
  using T = Scalar<V>;
  constexpr bool kHasFactorT = Form::kHalves > 0;
  const Mask<V> is_complete = arguments.at[0] == 0;
  V least = select(is_complete, arguments.at[1], arguments.at[0]), most = least;
  SO_UNROLL
  for (int i = 1; i < K; ++i)
    least = lesser(least, arguments.at[i]), most = greater(most, arguments.at[i]);

  SecondPartials<V, K> sums{};
  over_trapezoids(least, most, is_complete, [&](V t, V weight) SO_LAMBDA {
    V inverses[K], under_root = 1, term = kHasFactorT ? weight * t : weight;
    SO_UNROLL
    for (int i = 0; i < K; ++i) {
      inverses[i] = reciprocal(t + arguments.at[i]);
      if (Form::halves(i) % 2) under_root = under_root * inverses[i];
      if (Form::halves(i) > 1) term = term * inverses[i];
    }
    term = term * sqrt_normal(under_root);
    SO_UNROLL
    for (int i = 0, next = 0; i < K; ++i) {
      const V row = term * inverses[i];
      SO_UNROLL
      for (int j = i; j < K; ++j, ++next) sums.at[next] = fma(row, inverses[j], sums.at[next]);
    }
  });
  SO_UNROLL
  for (int i = 0, next = 0; i < K; ++i) {
    SO_UNROLL
    for (int j = i; j < K; ++j, ++next) {
      const T powers = Form::halves(i) * (Form::halves(j) + 2 * (i == j)) * T(0.25);
      sums.at[next] = sums.at[next] * (powers * T(Form::kConstant));
    }
  }
  return sums;
}

template <class Form, class Function>
struct CarlsonHessian : SecondOrder<Function, Derivative<kHighestDerivative>> {
  template <class V, class... Rest>
  SO_MEMBER Mask<V> suits(V first, Rest... rest) const {
    return suits_trapezoids(first, rest...);
  }

  template <class V, class... Rest>
  SO_MEMBER auto fast(V first, Rest... rest) const {
    return by_trapezoids<Form, V>({{first, rest...}});
  }
};

}  // namespace specialops
