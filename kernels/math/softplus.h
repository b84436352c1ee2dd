// softplus(x, beta) = log(1 + exp(z)) / beta with z = beta x, as
//   (z > 0 ? x : 0) + log1p(exp(-|z|)) / beta,
// which cannot overflow or cancel. Where a step would leave the normal range though the result
// does not (an extreme beta, or a small one far in the tail), a float64 path rescales.
// Error: under 3 ulps at beta = 1; elsewhere the rounding of z adds |z| ulps in the lower tail.
#pragma once

#include "math/exp.h"
#include "math/log.h"
#include "math/options.h"

namespace specialops {

SO_OUTLINE double softplus_rescaled(double x, double beta) {
  const double z = x == 0 && beta == beta ? 0 : beta * x;
  if (z > 40) return x;
  if (z < -40) {
    const double root = ::exp(z / 2);
    return root / beta * root;
  }
  return ::log1p(::exp(z)) / beta;
}

template <class T>
struct Softplus {
  T threshold;

  SO_MEMBER explicit Softplus(double exact_threshold)
      : threshold(rounded_down<T>(exact_threshold)) {}

  template <class V>
  SO_MEMBER V operator()(V x, V beta) const {
    constexpr T kModerate = kIsSingle<V> ? 0x1p80 : 0x1p900;
    const V z = beta * x;
    const Mask<V> in_range = abs(z) <= -kExpLowest<V>;
    const V tail = log1p_unit(exp_in_range(-abs(z)));
    const V linear = select(z <= 0, V(0), x);
    const V value = select(in_range, fma(tail, reciprocal(beta), linear), linear);
    const Mask<V> ordinary =
        (abs(beta) < kModerate) & (abs(beta) >= select(z < kExpLowest<V>, V(1), V(1 / kModerate)));
    return select(z > threshold, x, patch(!ordinary, value, softplus_rescaled, x, beta));
  }
};

}  // namespace specialops
