// Dawson's integral and its slope, at |x|.
//   up to 4 (6 in float64)   x (1 + g) / (2 x^2 + 1), g a polynomial in x^2 / (x^2 + a constant)
//   beyond                   (1 + g) / (2 x), g a polynomial in 1 / x^2
// The slope 1 - 2 x dawsn(x) is written in terms of g, so that it does not cancel.
// Error: under 4 ulps.
#pragma once

#include "functions/normal/generated/dawsn.h"
#include "methods/partials.h"

namespace specialops {

template <class V>
SO_INLINE ValueAndSlope<V> dawsn(V x) {
  // The value is subnormal from here, and the reciprocal could be.
  constexpr Scalar<V> kVanishes = 1 / kSmallest<V>;
  const V size = abs(x), square = x * x;
  const Mask<V> far = size > kDawsnSeam<V>;
  const V inverse = reciprocal(select(far, size, fma(x, x, kDawsnShift<V>)));
  const V t = select(far, inverse, square) * inverse;
  const V excess = t * select(far, dawsn_far(t), dawsn_near(t));

  // numerator (1 + excess) / denominator, with the quotient's remainder taken from the parts.
  const V numerator = select(far, V(0.5), size);
  const V denominator = select(far, size, fma(x + x, x, 1));
  const V scale = reciprocal(denominator), rough = fma(numerator, excess, numerator) * scale;
  const V value = fma(fma(numerator, excess, fma(-rough, denominator, numerator)), scale, rough);
  const V slope = select(far, -excess, fma(square * -2, excess, 1) * scale);
  const Mask<V> vanishes = size > kVanishes;
  return {times_sign_of(select(vanishes, V(0), value), x), select(vanishes, V(-0.0), slope)};
}

struct Dawsn {
  template <class V>
  SO_MEMBER V operator()(Value, V x) const {
    return dawsn(x).value;
  }

  template <class V>
  SO_MEMBER Outputs<V, 2> operator()(WithSlope, V x) const {
    const auto [value, slope] = dawsn(x);
    return {value, slope};
  }

  // Far out the differential equation cancels, and the fit is differentiated.
  template <class V>
  SO_MEMBER V operator()(Hessian, V x) const {
    const auto [value, slope] = dawsn(x);
    const V inverse = 1 / x, t = inverse * inverse;
    const Jet<V, 2> jet = variable<Jet<V, 2>>(t), excess = jet * dawsn_far(jet);
    const V slopes = fma(excess.slope[0].slope[0], t + t, excess.value.slope[0] * 5);
    return select(abs(x) > kDawsnSeam<V>, fma(slopes, t, plain(excess) + 1) * t * inverse,
                  fma(x, slope, value) * -2);
  }
};

}  // namespace specialops
