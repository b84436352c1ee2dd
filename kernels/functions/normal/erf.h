// The error function, its complement, and the normal distribution function.
//   erf          -expm1(-x (1 + P(x))) at |x|, in one region
//   erfc, ndtr   the tail beyond |x| from tail.h, or on the other side what that leaves
// Error: under 3 ulps.
#pragma once

#include "functions/normal/tail.h"
#include "methods/partials.h"

namespace specialops {

template <class T, int N, class V = Pack<T, N>>
SO_INLINE V erf(Pack<T, N> x) {
  const V size = size_up_to(kErfSaturates<V>, x);
  // This is expm1_in_range, less the steps that a result below 1 can spare: a CPU feels each one.
  constexpr T kBiasedRounder = kRounder<V> + (kIsSingle<V> ? 127 : 1023);
  const V decay = fma(size, erf_exponent(size), size),
          rounded = fma(decay, -kLog2E<V>, kBiasedRounder);
  const V r = fma(rounded - kBiasedRounder, -kLn2<V>, -decay);
  const V scale = from_bits<V>(to_bits(rounded) << kFractionBits<V>);
  return times_sign_of(fma(-fma(r * r, exp_tail(r), r), scale, 1 - scale), x);
}

template <class T, int N, class V = Pack<T, N>>
SO_INLINE V erfc(Pack<T, N> x) {
  const V size = size_up_to(kErfcVanishes<V>, x);
  const V tail = HalfGaussian<V>(1, size).times(erfc_ratio(size));
  return select(x < 0, 2 - tail, tail);
}

template <class V>
SO_INLINE V ndtr(V x) {
  const V size = size_up_to(kNdtrVanishes<V>, x);
  const V tail = HalfGaussian<V>(0.5, size).times(ndtr_ratio(size));
  return select(x > 0, 1 - tail, tail);
}

struct Erf {
  template <class V>
  SO_MEMBER V operator()(Value, V x) const {
    return erf(x);
  }
};

struct Erfc {
  template <class V>
  SO_MEMBER V operator()(Value, V x) const {
    return erfc(x);
  }
};

struct Ndtr {
  template <class V>
  SO_MEMBER V operator()(Value, V x) const {
    return ndtr(x);
  }
};

}  // namespace specialops
