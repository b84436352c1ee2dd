// softplus(x, beta) = log(1 + exp(z)) / beta with z = beta x, as
//   (z > 0 ? x : 0) + log1p(exp(-|z|)) / beta,
// which cannot overflow or cancel. Where a step would leave the normal range though the result
// does not (an extreme beta, or a small one far in the tail), a float64 path rescales.
// Error: under 2 ulps at beta = 1; elsewhere the rounding of z adds |z| ulps in the lower tail.
#pragma once

#include "elementary/exp.h"
#include "elementary/log.h"
#include "elementary/rough.h"
#include "functions/activations/options.h"
#include "methods/partials.h"

namespace specialops {

template <class T>
SO_OUTLINE T softplus_rescaled(T x, T beta, T threshold) {
  if (beta * x > threshold) return x;
  const double z = x == 0 && beta == beta ? 0 : double{beta} * x;
  if (z > 40) return x;
  if (z < -40) {
    const double root = ::exp(z / 2);
    return root / beta * root;
  }
  return ::log1p(::exp(z)) / beta;
}

// The value and both slopes. exp(-|z|) is split, so that it underflows no sooner than a result.
template <class T>
SO_OUTLINE Outputs<One<T>, 3> softplus_partials_rescaled(T x, T beta, T threshold) {
  if (beta * x > threshold) return {x, 1, 0};
  const double z = double{beta} * x, size = ::fabs(z) > 1e4 ? 1e4 : ::fabs(z);
  const double fourth_root = ::exp(size * -0.25), root = fourth_root * fourth_root, e = root * root;
  const double scaled_root = fourth_root / beta * fourth_root;
  const double factor = (size > 40 ? 1 : ::log1p(e) / e) + size / (1 + e);
  return {softplus_rescaled(x, beta, threshold), T((z > 0 ? 1 : e) / (1 + e)),
          T(-scaled_root * factor * scaled_root)};
}

template <class T, bool kRough = false>
struct Softplus {
  // The values of z past which the result is x, and includes x.
  T threshold, linear_from;

  SO_MEMBER explicit Softplus(double exact_threshold)
      : threshold(rounded_down<T>(exact_threshold)), linear_from(threshold < 0 ? threshold : 0) {}

  template <class V>
  SO_MEMBER V operator()(Value, V x, V beta) const {
    const V z = beta * x;
    const V tail = kRough ? rough_log1p(rough_exp(-abs(z))) : log1p_unit(exp_in_range(-abs(z)));
    const V value = from_tail(x, beta, z, tail);
    return patch(!(z >= lowest_ordinary(beta)), value, softplus_rescaled<T>, x, beta, V(threshold));
  }

  // With e = exp(-|z|), the slope in beta is -(log1p(e) + |z| e / (1 + e)) / beta^2.
  template <class V>
  SO_MEMBER Outputs<V, 3> operator()(WithPartials, V x, V beta) const {
    const V z = beta * x, size = abs(z), inverse = reciprocal(beta);
    const Mask<V> is_near = size <= -kExpLowest<V>, is_past = z > threshold;
    const V e = select(is_near, exp_in_range(-size), V(0)), tail = log1p_unit(e);
    const V share = reciprocal(1 + e), rest = e * share;
    V scaled = fma(size, rest, tail);
    if (any(!is_near)) {
      // The product with |z| outlasts e itself.
      const V root = exp_in_range(size * -0.5);
      scaled = select(is_near, scaled,
                      select(size < -2 * kExpLowest<V>, root * (1 + size) * root, V(0)));
    }
    const Outputs<V, 3> partials{from_tail(x, beta, z, tail),
                                 select(is_past, V(1), select(z > 0, share, rest)),
                                 select(is_past, V(0), -scaled * inverse * inverse)};
    return patch(!(-size >= lowest_ordinary(beta)), partials, softplus_partials_rescaled<T>, x,
                 beta, V(threshold));
  }

  template <class V>
  SO_MEMBER V from_tail(V x, V beta, V z, V tail) const {
    const V linear = select(z > linear_from, x, V(0));
    const Mask<V> has_tail = (abs(z) <= -kExpLowest<V>)&!(z > threshold);
    return select(has_tail, fma(tail, reciprocal(beta), linear), linear);
  }

  // The lowest z that needs no rescaling, or NaN if all do. A scalar beta costs this just once.
  template <class V>
  SO_INLINE V lowest_ordinary(V beta) {
    constexpr T kModerate = kIsSingle<V> ? 0x1p80 : 0x1p900;
    const Mask<V> moderate = (abs(beta) < kModerate) & (abs(beta) > 1 / kModerate);
    const V lowest = select(abs(beta) < 1, V(kExpLowest<V>), V(-infinity()));
    return select(moderate, lowest, V(not_a_number()));
  }
};

}  // namespace specialops
