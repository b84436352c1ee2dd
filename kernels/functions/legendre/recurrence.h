// The m-th derivative of Legendre's polynomial of degree n, by the recurrence in the degree (DLMF
// 14.10.3), cleared of its divisions. Its roundings add up over n steps, and near x = 0 the
// rounding of x excuses none of them. So it has about twice the digits of its result: it runs on
// float64 packs V, with the number type W = V for a float32 result and Extended<V> for a float64
// one.
#pragma once

#include "functions/polynomials/polynomials.h"

namespace specialops {

template <class W>
struct Arithmetic {
  using V = W;
  SO_INLINE W from(Extended<V> x) { return x.rounded(); }
  SO_INLINE V rounded(W x) { return x; }
  SO_INLINE W step(W a, W x, V b, W y) { return fma(a, x, -b * y); }
};

template <class Part>
struct Arithmetic<Extended<Part>> {
  using V = Part;
  using W = Extended<V>;
  SO_INLINE W from(W x) { return x; }
  SO_INLINE V rounded(W x) { return x.rounded(); }
  SO_INLINE W step(W a, W x, V b, W y) {
    const W sum = a * x + -(b * y);
    return exact_sum(sum.high, sum.low);
  }
};

template <class W>
constexpr bool kIsExtended = false;
template <class V>
constexpr bool kIsExtended<Extended<V>> = true;

// The partner is the term before. `unit` scales a large x down.
template <class W, class V>
struct ClearedRecurrence : Recurrence {
  // No step grows by more than 2^31.
  static constexpr int kStepsInRange = 16;
  W x;
  V m, unit_squared;

  SO_MEMBER TwoTerms<W> step(V k, TwoTerms<W> at) const {
    const V j = m + k;
    return {Arithmetic<W>::step(fma(j, 2, 1) * x, at.value, (j + m) * k * unit_squared, at.partner),
            at.value};
  }
};

// The derivative times (n - m)! / (2 m - 1)!!, for 0 <= m <= n and finite x.
template <class W, class V>
SO_INLINE ScaledWeight<V, V> legendre_recurrence(V n, V m, Extended<V> point) {
  using A = Arithmetic<W>;
  const V unit = lesser(unit_scale(greater(abs(point.high), V(1))), V(1));
  const ClearedRecurrence<W, V> recurrence{{}, times_power(A::from(point), unit), m, unit * unit};
  const Running<W, V> first{{A::from({1, 0}), A::from({0, 0})}, (m - n) * twos_in(unit)};
  const auto [terms, twos] = advanced(recurrence, first, n - m);
  return {A::rounded(terms.value), twos};
}

// factor 2^twos exp(exponent)
template <class V>
SO_INLINE V multiplied_out(V factor, V twos, Extended<V> exponent = {0, 0}) {
  // A small factor's exponent must count before the range is judged.
  const V scale = select(abs(factor) >= kSmallest<V>, unit_scale(abs(factor)), V(1));
  const V all = twos - twos_in(scale), near = clamp(all, 1000);
  const V power = with_exponent(V(1), to_bits(near + kRounder<V>) << kFractionBits<V>);
  const Mask<V> is_plain = (all == near) & (exponent.high == 0);
  const V general =
      scaled_exp(all * Extended<V>{kLn2<V>, kLn2Low<V>} + exponent).times(factor * scale);
  return select(is_plain, factor * scale * power, general);
}

}  // namespace specialops
