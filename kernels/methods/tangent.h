// A dual number's tangent is all of it but its value. A method that finds its value with
// special care carries the derivatives apart, as a tangent, and joins the two at the end.
#pragma once

#include "numbers/dual.h"

namespace specialops {

// The tangent of x is x with its value set to 0, which leaves its derivatives.
template <class D>
SO_INLINE D tangent_of(D x) {
  return with_plain(x, 0);
}

// The tangent of log(x).
template <class D>
SO_INLINE D log_tangent(D x) {
  if constexpr (kDepth<D> == 0) return Scalar<D>(0);
  const D relative = tangent_of(x) / plain(x);
  return kDepth<D> == 1 ? relative : with_derivatives(relative, 0, 1, -1, 2);
}

// x * exp(tangent)
template <class D>
SO_INLINE D times_exp(D x, D tangent) {
  if constexpr (kDepth<D> == 0) return x;
  if constexpr (kDepth<D> == 1) return fma(tangent, plain(x), x);
  return fma(x, with_derivatives(tangent, 0, 1, 1, 1), x);
}

// The mean of x along the way from its value to where its tangent has taken it. So a function's
// tangent is that of each argument times the mean of its partial.
template <class D>
SO_INLINE D mean_on_the_way(D x, int order = 0) {
  if constexpr (kDepth<D> == 0) {
    return x * (Scalar<D>(1) / (order + 1));
  } else {
    x.value = mean_on_the_way(x.value, order);
    for (auto& slope : x.slope) slope = mean_on_the_way(slope, order + 1);
    return x;
  }
}

}  // namespace specialops
