// The gamma function as a quotient times an exponential, on packs or dual numbers, by Stirling's
// series (DLMF 5.11.1) and reflection (5.5.3). The denominator is exactly 0 at a pole.
// Error: about 4 + |x| / 16 ulps.
#pragma once

#include "functions/gamma/gamma.h"
#include "functions/hypergeometric/series.h"

namespace specialops {

template <class F>
struct GammaFactor {
  F numerator, denominator;
  Extended<F> exponent;
};

template <class F, class V = Plain<F>>
SO_INLINE V nearest_whole(Extended<F> x) {
  return plain(x.high) - offset_from_integer(plain(x.high));
}

template <class F, class V = Plain<F>>
SO_SHARED GammaFactor<F> gamma_factor(Extended<F> x) {
  const Mask<V> is_left = plain(x.high) < 0.5;
  Extended<F> w = select(is_left, Extended<F>{1, 0} + -x, x);
  const Mask<V> shifts = plain(w.high) < 4;
  const F rising = select(shifts, w.high * (w.high + 1) * ((w.high + 2) * (w.high + 3)), F(1));
  w = w + Extended<F>{select(shifts, V(4), V(0)), 0};
  const V size = plain(w.high);
  const Extended<V> log_w = log_extended(size);
  const Extended<V> lead =
      size * (log_w + Extended<V>{-1, 0}) + Extended<V>{log_w.high * -0.5, log_w.low * -0.5};
  const F slopes = fma(w.high - 0.5, log_normal(w.high), -w.high);
  const F rest = stirling_remainder(reciprocal(w.high)) - kLogNormalPeak<V>;
  const Extended<F> exponent =
      Extended<F>{with_plain(slopes, lead.high), fma(w.low, log_w.high, lead.low)} +
      Extended<F>{rest, 0};
  const V whole = nearest_whole(x);
  const F offset = (x.high - whole) + x.low;
  // Beside 0, the quotient would leave the range before its product with the exponential does.
  const V unit = select(offset != 0, V(1) / first_term_for(plain(offset)), V(1));
  const F sine = select(unit > 1, offset * unit, sin_cos_pi(offset).sine * kInversePi<V>);
  const Extended<V> log_unit = log_of_power(unit);
  return {select(is_left, rising, F(1)), select(is_left, times_minus_one_to(sine, whole), rising),
          select(is_left, constant_in<F>(log_unit) + -exponent, exponent)};
}

template <class F>
struct GammaQuotient {
  F factor;
  Extended<F> exponent;
};

// gamma(b) / gamma(a), where rest = b - a. If both are about as near a pole, their two steep slopes
// would cancel. There both are reflected, and the quotient of the sines is expanded in `rest`.
template <class F, class V = Plain<F>>
SO_INLINE GammaQuotient<F> gamma_quotient(Extended<F> b, Extended<F> a, Extended<F> rest) {
  const V steps = nearest_whole(rest);
  const F offset = (b.high - nearest_whole(b)) + b.low, shift = (rest.high - steps) + rest.low;
  const Mask<V> are_near_poles = (plain(b.high) < 0.25) & (plain(a.high) < 0.5) &
                                 (abs(plain(offset)) < 0.25) &
                                 (abs(plain(shift)) < abs(plain(offset)) * 0.5);
  const Extended<F> one = parameter(F(1));
  const GammaFactor<F> top = gamma_factor(select(are_near_poles, difference_of(one, a), b));
  const GammaFactor<F> bottom = gamma_factor(select(are_near_poles, difference_of(one, b), a));
  F factor = top.numerator * bottom.denominator / (top.denominator * bottom.numerator);
  if (any(are_near_poles)) {
    const auto own = sin_cos_pi(offset), moved = sin_cos_pi(shift);
    // The sine of one of the smallest numbers may be flushed.
    const Mask<V> is_tiny = abs(plain(offset)) < 0x1p-40;
    const F ratio = select(is_tiny, shift, moved.sine) / select(is_tiny, offset, own.sine);
    const F sines = moved.cosine - ratio * own.cosine;
    factor = select(are_near_poles, factor * times_minus_one_to(sines, steps), factor);
  }
  return {factor, top.exponent + -bottom.exponent};
}

}  // namespace specialops
