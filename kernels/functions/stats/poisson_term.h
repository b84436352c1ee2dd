// The tangents of a Poisson term (gamma/poisson_term.h), and a step between two of them.
#pragma once

#include "functions/stats/saddle_point.h"

namespace specialops {

// The tangent of its logarithm where the mean moves too, and `change` is the tangent of the log
// mean. Near the mean it comes from the gap, since the higher derivatives in each would cancel.
template <class D, class V>
SO_OUTLINE D poisson_term_tangent(D count, V mean, D gap, D change) {
  const D c = at_least_one(count);
  const D far = times_exp(D(mean), change) - c - count * (change - log(c) + log(mean));
  const Mask<V> is_near = (count >= 1) & (abs(gap) < count * 0.5);
  const D deviation = select(is_near, gap * gap * deviance_over_square(count, gap, D(1)), far);
  return -tangent_of(deviation + fma(log_tangent(c), 0.5, stirling_excess(count)));
}

// Past this shape, jets take that way.
constexpr int kLargeShape = 64;

// log((q + d)! / q!) - d log(q), for q and q + d of 4 or more (DLMF 5.11.1).
template <class D, class V>
SO_SHARED D log_factorial_curve(D q, V d) {
  const D inverse = reciprocal(q), t = inverse * d, logarithm = log1p(t);
  const D rest = stirling_remainder(reciprocal(q + d)) - stirling_remainder(inverse);
  return fma(q, log1p_less_itself(t, logarithm), fma(logarithm, d + 0.5, rest));
}

}  // namespace specialops
