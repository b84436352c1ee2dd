// The gamma and beta distributions near an end whose shape a is below 1, where the density is
// infinite. The power series (DLMF 8.7.1, 8.17.7) gives the near tail as weight * exp(a * l). The
// far tail, which is the small one when a is, comes from (exp(a * l) - 1) / a with no cancellation.
#pragma once

#include "methods/backward.h"
#include "methods/distribution/tail.h"

namespace specialops {

// The sum over n >= 1 of (1 - b)_n x^n / (n! (a + n)), given b x <= 1, for x <= 5/8. The gamma
// distribution is its limit at x = 0.
template <class D, class X>
SO_INLINE D power_series(Mask<D> wanted, D a, X x, D bx) {
  using V = Plain<D>;
  const V depth = kIsSingle<V> ? fma(plain(x), 30, 11) : fma(plain(x), 72, 19);
  return backward<D>(select(wanted, nearest_integer(depth), V(0)), 1, [&](V n, D sum) SO_LAMBDA {
    return fma(bx, -reciprocal(n), x) * (reciprocal(a + n) + sum);
  });
}

// The near tail is near_weight * exp(a * l), where l = log_z + rest + log(1 + a * sum) / a. The far
// tail is far_weight * (base - lead * (exp(a * l) - 1) / a).
template <class D>
struct NearEnd {
  D a;
  Extended<Plain<D>> log_z;
  D rest, sum;
  D decay;  // exp(-x), or y^b
  D near_weight, far_weight, base, lead;
  Mask<D> prefers_far = everywhere<Plain<D>>(false);  // Even if it is the larger.
};

// The smaller of the two tails, or the near one where at_end is set. is_upper means the far one.
template <class D>
SO_INLINE Tail<D> series_tail(NearEnd<D> end, Mask<D> at_end) {
  using V = Plain<D>;
  const D a = end.a, correction = a * end.sum;
  const D rest = end.rest + fma(end.sum, log1p_deficit(correction), end.sum);
  const D l = (rest + end.log_z.low) + end.log_z.high, power = a * l;
  const D per_shape = fma(l * power, exprel_tail(power), l);
  const D far_factor = fma(-end.lead, per_shape, end.base);
  const Mask<V> is_smaller = plain(end.far_weight) * plain(far_factor) < 0.5;
  const Mask<V> far = (power > -0.7) & (is_smaller | end.prefers_far) & !at_end;
  const D near_rate = divide(end.decay, correction + 1);
  Tail<D> tail;
  tail.is_upper = far;
  tail.exponent = select(far, {0, 0}, plain(a) * (end.log_z + Extended<V>{plain(rest), 0}));
  tail.tangent = select(far, D(0), tangent_of(power));
  tail.set_weight(select(far, end.far_weight, end.near_weight));
  tail.factor = select(far, far_factor, D(1));
  tail.rate = near_rate * select(far, divide(end.lead * fma(a, per_shape, 1), far_factor), a);
  return tail;
}

}  // namespace specialops
