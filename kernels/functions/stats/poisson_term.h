// log(mean^count exp(-mean) / count!) at a real count, in Loader's (2000) saddle-point form, with
// its slopes in the count. It is in two parts, so that it can be an exponent.
// Error: about 1 eps + count eps / 20 absolutely, and less near the mean.
#pragma once

#include "functions/stats/saddle_point.h"

namespace specialops {

// On dual numbers.
template <class D>
SO_INLINE Extended<D> log_in_two_parts(D x) {
  const Extended<Plain<D>> logarithm = log_extended(plain(x));
  return {with_plain(log_tangent(x), logarithm.high), logarithm.low};
}

// For a normal mean. The caller knows gap = mean - count better than a subtraction would.
template <class D, class V>
SO_OUTLINE Extended<D> log_poisson_term(Extended<D> count, Extended<V> mean, V gap) {
  const D a = count.high, c = at_least_one(a);
  const Deviance<V> deviation = deviance(plain(a), mean, gap);
  // Near the mean the gap already holds the count's low part.
  const Mask<V> is_near = reduce_toward(mean.high, plain(c)).k == 0;
  const V lost = select(is_near, V(0), count.low * deviation.log_ratio);
  const D tangent = deviance_tangent(a, gap - tangent_of(a), deviation.log_ratio, -log_tangent(c));
  const Extended<D> log_c = log_in_two_parts(c);
  return Extended<D>{with_plain(tangent, -deviation.value.high), lost - deviation.value.low} +
         Extended<D>{log_c.high * -0.5, log_c.low * -0.5} +
         Extended<D>{kLogNormalPeak<V> - stirling_excess(a), 0};
}

// The tangent of that where the mean moves too, and `change` is the tangent of its logarithm. Near
// the mean it comes from the gap, since the higher derivatives in each would cancel.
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
