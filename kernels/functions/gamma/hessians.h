// The second partials of the gamma function and its quotients on packs (methods/hessian.h). Each is
// the function times L_i L_j + L_ij, where L is its logarithm.
#pragma once

#include "functions/gamma/gamma_function.h"
#include "functions/gamma/polygamma.h"
#include "functions/gamma/quotient_derivatives.h"
#include "methods/hessian.h"

namespace specialops {

// trigamma(x + a) - trigamma(x), for moderate x and x + a.
template <class V>
SO_INLINE V trigamma_rise(V x, V a) {
  const V end = x + a, u = reciprocal(x), w = reciprocal(end);
  const V from = reciprocal(x + kPolygammaShift<V>), to = reciprocal(end + kPolygammaShift<V>);
  const Chord<V> chord = polygamma1_tail(Chord<V>(from, 1, to));
  return -fma(a * from * to, fma(chord.slope, to, chord.value), a * u * w * (u + w));
}

template <int kForm>
struct QuotientHessian
    : SecondOrder<Member<QuotientDerivative, kForm>, Derivative<(kForm < kGamma ? 3 : 0)>> {
  // For gamma and its reciprocal.
  template <class V>
  SO_MEMBER Mask<V> suits(V x) const {
    return (abs(x) >= 0x1p-30) & (abs(x) < (kIsSingle<V> ? 45 : 200)) &
           ((x > 0) | (abs(offset_from_integer(x)) >= 0x1p-30));
  }

  // Below 1 the pole is kept apart, since its square cancels in the reciprocal.
  template <class V>
  SO_MEMBER Outputs<V, 1> fast(V x) const {
    const Mask<V> negative = x < 0;
    const V y = select(negative, 1 - x, from_one(x));
    V pole = select(x < 1, reciprocal(x), V(0)), trigamma = polygamma_fitted<1>(y);
    if (any(negative)) {
      pole = select(negative, pi_cot_pi(offset_from_integer(x)), pole);
      trigamma = select(negative, kPi<V> * kPi<V> - trigamma, trigamma);
    }
    const V digamma = digamma_positive(y), square = digamma * fma(pole, -2, digamma);
    const GammaParts<V> parts = gamma_parts(x);
    if (kForm == kRgamma)
      return {two_step_exp(parts.exponent).times(parts.factor * (square - trigamma))};
    const V sum = fma(pole * 2, pole, square + trigamma);
    return {two_step_exp(-parts.exponent).times(sum, reciprocal(parts.factor))};
  }

  template <class V>
  SO_MEMBER Mask<V> suits(V a, V b) const {
    return is_moderate<20, 40>(a) & is_moderate<20, 40>(kForm < kPoch ? b : a + b);
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> fast(V a, V b) const {
    const V at_end = polygamma_fitted<1>(a + b), rise = trigamma_rise(a, b);
    const Outputs<V, 3> of_log = kForm < kPoch ? Outputs<V, 3>{-rise, -at_end, -trigamma_rise(b, a)}
                                               : Outputs<V, 3>{rise, at_end, at_end};
    if constexpr (kForm == kBetaln || kForm == kLogPoch) {
      return of_log;
    } else {
      const Span<V> span(a, b);
      const V in_a = kForm == kBeta ? -span.digamma_rise() : span.digamma_rise();
      const V in_b = kForm == kBeta ? -Span<V>(b, a).digamma_rise() : span.digamma_at_end();
      const V value =
          kForm == kBeta ? Beta<false>()(Value(), a, b).at[0] : Poch()(Value(), a, b).at[0];
      const auto partial = [&](V product, V second_order) SO_LAMBDA {
        const V sum = unless_cancelled(product + second_order, abs(second_order));
        // It may be in range where the value is not.
        return select((value < kSmallest<V>)&(abs(sum) > 1), V(not_a_number()), value * sum);
      };
      return {partial(in_a * in_a, of_log.at[0]), partial(in_a * in_b, of_log.at[1]),
              partial(in_b * in_b, of_log.at[2])};
    }
  }
};

}  // namespace specialops
