// Gamma, beta and Student draws, with their slopes. A beta draw is x / (x + y) for two gamma draws,
// and Student's is z / sqrt(x / a) at a = df / 2. Where x would underflow they take its logarithm.
#pragma once

#include "functions/random/gamma_quantile.h"

namespace specialops {

template <class V>
SO_INLINE V shape_or_one(V a) {
  return select(is_positive_normal(a), a, V(1));
}

// The value alone or with its slopes, as wanted, and NaN where a parameter is invalid.
template <int kOrder, class V, class... Slopes>
SO_INLINE auto valid_draw(Mask<V> is_valid, V value, Slopes... slopes) {
  const auto checked = [&](V x) SO_LAMBDA { return select(is_valid, x, V(not_a_number())); };
  if constexpr (kOrder == 0) {
    return checked(value);
  } else {
    return outputs(checked(value), checked(slopes)...);
  }
}

// The option `form`. The last gives the logarithm of a faint draw, which its sign tells apart.
enum GammaForm { kDraw, kLogOfDraw, kDrawOrFaintLog };

struct GammaDraw : Stream {
  int form;

  SO_MEMBER GammaDraw(double stream, double form) : Stream(stream), form(static_cast<int>(form)) {}

  template <int kOrder, bool kInParameters, class V>
  SO_MEMBER auto operator()(UpTo<kOrder, kInParameters>, V first_key, V second_key, V position,
                            V a) const {
    const V shape = shape_or_one(a);
    const auto x = gamma_variate<(kOrder > 0)>(shape, noise(first_key, second_key, position).own);
    V value = x.value, weight = x.value, at_zero = 0;
    if (form == kLogOfDraw) {
      value = x.logarithm(), weight = 1, at_zero = -infinity();
    } else if (form == kDrawOrFaintLog) {
      value = select(x.is_faint(), x.faint_log, value), at_zero = -infinity();
      weight = select(x.is_faint(), V(1), weight);
    }
    const Mask<V> is_zero = abs(a) < kSmallest<V>, is_beyond = x.faint_log <= -kLargest<V>;
    const V slope = select(is_zero | is_beyond, V(0), fma(weight, x.excess, weight) / shape);
    return valid_draw<kOrder>(is_zero | is_positive_normal(a), select(is_zero, at_zero, value),
                              slope);
  }
};

struct BetaDraw : Stream {
  using Stream::Stream;

  template <int kOrder, bool kInParameters, class V>
  SO_MEMBER auto operator()(UpTo<kOrder, kInParameters>, V first_key, V second_key, V position, V a,
                            V b) const {
    const auto [own, other] = noise(first_key, second_key, position);
    const auto x = gamma_variate<(kOrder > 0)>(shape_or_one(a), own);
    const auto y = gamma_variate<(kOrder > 0)>(shape_or_one(b), other);
    Mask<V> is_low = x.value < y.value;
    V odds = select(is_low, x.value, y.value) / select(is_low, y.value, x.value);
    if (const Mask<V> is_faint = x.is_faint() | y.is_faint(); any(is_faint)) {
      const V logit = x.logarithm() - y.logarithm();
      is_low = (is_faint & (logit < 0)) | (is_low & !is_faint);
      odds = select(is_faint, exp(-abs(logit)), odds);
    }
    const V least = divide(odds, 1 + odds), most = 1 - least, spread = least * most;
    return valid_draw<kOrder>(is_positive_normal(a) & is_positive_normal(b),
                              select(is_low, least, most), fma(spread, x.excess, spread) / a,
                              -fma(spread, y.excess, spread) / b);
  }
};

struct StudentDraw : Stream {
  using Stream::Stream;

  template <int kOrder, bool kInParameters, class V>
  SO_MEMBER auto operator()(UpTo<kOrder, kInParameters>, V first_key, V second_key, V position,
                            V df) const {
    const auto [own, other] = noise(first_key, second_key, position);
    const V a = greater(V(kSmallest<V>), lesser(df * 0.5, V(kLargestShape<V>)));
    const auto x = gamma_variate<(kOrder > 0)>(a, own);
    const V z = other.normal();
    V value = z * rsqrt_normal(divide(x.value, a));
    if (any(x.is_faint())) {
      const V root = exp(lesser((log_normal(a) - x.faint_log) * 0.25, V(kExpHighest<V>)));
      value = select(x.is_faint(), clamp(z * root * root, kLargest<V>), value);
    }
    const V slope = select(abs(value) < kLargest<V>, value * (x.excess / df * -0.5), V(0));
    return valid_draw<kOrder>(df >= kSmallest<V>, value, slope);
  }
};

}  // namespace specialops
