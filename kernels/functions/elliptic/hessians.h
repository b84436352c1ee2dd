// The second partials of Carlson's integrals on packs. They are quadrature.h's integrals, whose
// terms are all positive, by one trapezoidal rule in log(t) for all of them.
// Error: about 5e-6 in float32 and 2e-11 in float64.
#pragma once

#include "elementary/elementary.h"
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
  constexpr T kRatio = kIsSingle<V> ? 2.5 : 1.75;
  constexpr T kStep = kIsSingle<V> ? 0.9162907318741551 : 0.5596157879354227;  // Its logarithm.
  constexpr T kReach = kHasFactorT    ? (kIsSingle<V> ? 0x1p13 : 0x1p26)
                       : kIsSingle<V> ? 0x1p8
                                      : 0x1p16;
  const Mask<V> is_complete = arguments.at[0] == 0;
  V least = select(is_complete, arguments.at[1], arguments.at[0]), most = least;
  SO_UNROLL
  for (int i = 1; i < K; ++i)
    least = lesser(least, arguments.at[i]), most = greater(most, arguments.at[i]);

  // The first node stands for all those before it, which are a geometric series.
  V t = least * select(is_complete, V(kIsSingle<V> ? 0x1p-13 : 0x1p-26),
                       V(kIsSingle<V> ? 0x1p-10 : 0x1p-20));
  V weight = reciprocal(1 - select(is_complete, rsqrt_normal(V(kRatio)), V(1 / kRatio)));
  SecondPartials<V, K> sums{};
  SO_UNROLL_IF(false)
  while (any(weight > 0)) {
    V inverses[K], under_root = 1, term = kHasFactorT ? weight * t * t : weight * t;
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
    const Mask<V> goes_on = t < most * kReach;
    weight = select(goes_on, V(1), V(0)), t = select(goes_on, t * kRatio, t);
  }
  SO_UNROLL
  for (int i = 0, next = 0; i < K; ++i) {
    SO_UNROLL
    for (int j = i; j < K; ++j, ++next) {
      const T powers = Form::halves(i) * (Form::halves(j) + 2 * (i == j)) * T(0.25);
      sums.at[next] = sums.at[next] * (powers * T(Form::kConstant) * kStep);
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
