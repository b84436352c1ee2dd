// log(mean^count exp(-mean) / count!) at a real count, in Loader's (2000) saddle-point form, with
// its slopes in the count. It is in two parts, so that it can be an exponent.
// Error: about 1 eps + count eps / 20 absolutely, and less near the mean.
#pragma once

#include "functions/gamma/deviance.h"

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

}  // namespace specialops
