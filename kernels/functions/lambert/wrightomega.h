// Wright's omega, the root of w + log(w) = x, which is W(exp(x)).
//   x < -17 (-37 in float64)   exp(x)
//   elsewhere                  a guess within 2% (after Winitzki, 2003), and lambertw.h's
//                              correction: once, or twice in float64
// Error: under 3 ulps.
#pragma once

#include "elementary/rough.h"
#include "functions/lambert/lambertw.h"

namespace specialops {

// CUDA has an instruction for it.
template <class V>
SO_INLINE V quick_log(V x) {
  if constexpr (kIsCuda && kIsSingle<V>) {
    return rough_log(x);
  } else {
    return log_guess(x);
  }
}

struct Wrightomega {
  template <class V>
  SO_MEMBER V operator()(Value, V x) const {
    const V small = select(abs(x) <= -kExpLowest<V>, exp_in_range(-abs(x)), V(0));
    const V softplus = greater(x, V(0)) + quick_log(1 + small);
    const Mask<V> left = x < -2;
    const V inverse = reciprocal(select(left, 1 + small, 2 + softplus));
    V w = select(left, small * inverse, softplus * fma(-quick_log(1 + softplus), inverse, 1));
    if constexpr (!kIsSingle<V>) w = lambert_step<false>(w, (x - log_guess(w)) - w);
    const Extended<V> logarithm = log_extended(w);
    w = lambert_step<true>(w, ((x - logarithm.high) - w) - logarithm.low);
    return select(x < (kIsSingle<V> ? -17 : -37), small, select(x < 0x1p64, w, x));
  }
};

}  // namespace specialops
