// Differences of log gamma and of digamma at positive arguments, with no cancellation. Stirling's
// series (DLMF 5.11.1) is subtracted term by term, and its fitted remainder by a divided
// difference. The leading logarithms are in two parts, so that a result can be an exponent.
#pragma once

#include "elementary/extended_log.h"
#include "functions/gamma/generated/gammaln.h"
#include "functions/gamma/generated/polygamma.h"
#include "methods/divided_difference.h"

namespace specialops {

// (log gamma(w + a) - log gamma(w)) / a - log(w + a) for w >= 1, given log1p(t) / t - 1 at a / w.
template <class D>
SO_INLINE D log_rising_excess(D w, D a, D deficit) {
  const D t = reciprocal(w + kStirlingShift<D>), other = reciprocal((w + a) + kStirlingShift<D>);
  const Chord<D> chord = stirling_from_one(Chord<D>(t, 1, other));
  const D half = reciprocal(w) * 0.5;
  return fma(-t * other, fma(chord.slope, other, chord.value), fma(deficit, 1 - half, -half));
}

// For a <= w.
template <class D>
SO_INLINE D log_rising_excess(D w, D a) {
  return log_rising_excess(w, a, log1p_deficit(divide(a, w)));
}

// log gamma(w + a) - log gamma(w) = a (log_end + excess)
template <class V>
struct Rise {
  Extended<V> log_end;
  V excess;
};

// For w >= 1 and a >= 0. In float32 their sum must be below 2^120.
template <bool kIsShort, class V>
SO_INLINE Rise<V> rise(V w, V a) {
  V halvings = 0;
  if constexpr (!kIsSingle<V>) {
    // That far out only the ratio counts, and the sum or a reciprocal could leave the range.
    const Mask<V> vast = w + a > 0x1p1000;
    halvings = select(vast, V(8), V(0));
    w = select(vast & (w > 0x1p8), w * 0x1p-8, w), a = select(vast, a * 0x1p-8, a);
  }
  const V t = divide(a, w);
  V deficit = log1p_deficit(t);
  if (!kIsShort && any(t > 1)) {
    const Extended<V> logarithm = log_extended(fast_two_sum(t, V(1)));
    deficit = select(t > 1, divide((logarithm.high - t) + logarithm.low, t), deficit);
  }
  const Extended<V> end = kIsShort ? fast_two_sum(w, a) : exact_sum(w, a);
  const auto [k, scaled] = reduce_toward(end.high, V(1));
  Extended<V> log_end = log_reduced_extended(kIsSingle<V> ? k : k + halvings, scaled - 1, V(1));
  log_end.low = fma(end.low, reciprocal(end.high), log_end.low);
  return {log_end, log_rising_excess(w, a, deficit)};
}

// log gamma(w + a) - log gamma(w)
template <class V>
SO_INLINE Extended<V> log_rising_from_one(V w, V a) {
  const auto [log_end, excess] = rise<false>(w, a);
  return a * (log_end + Extended<V>{excess, 0});
}

// log gamma(w) - (w - 1/2) log(w) + w for w >= 1.
template <class V>
SO_INLINE V stirling_rest(V w) {
  const V t = reciprocal(w + kStirlingShift<V>);
  return fma(t, stirling_from_one(t), -kLogNormalPeak<V>);
}

// Its low part is of the order of 1.
template <class V>
SO_INLINE Extended<V> log_gamma_from_one(V w) {
  const Extended<V> log_w = log_extended(w);
  const Extended<V> lead = (w - 0.5) * Extended<V>{log_w.high - 1, log_w.low};
  const V t = reciprocal(w + kStirlingShift<V>);
  return {lead.high, lead.low + fma(t, stirling_from_one(t), kStirlingOffset<V>)};
}

// The argument at which the series is used: x, or below 1 the next.
template <class V>
SO_INLINE V from_one(V x) {
  return select(x < 1, x + 1, x);
}

// log gamma(from_one(p)) - log gamma(from_one(q) + p) + log gamma(from_one(q)), for 0 < p <= q.
template <class V>
SO_INLINE Extended<V> log_beta_from_one(V p, V q) {
  const V lifted = from_one(p);
  const auto [log_end, excess] = rise<true>(from_one(q), p);
  const Extended<V> log_p = log_extended(lifted);
  const Extended<V> per_p = log_p + -log_end + -fast_two_sum(V(1), excess);
  const V rest = (kIsSingle<V> ? stirling_rest(lifted) : stirling_rest(lesser(lifted, V(0x1p100))));
  const V step = lifted - p;
  return p * per_p + (step - 0.5) * log_p + Extended<V>{rest - step, 0};
}

// x (digamma(x + a) - digamma(x)) for x > 0 and a >= 0, which is in range whenever they are.
template <bool kAreModerate = false, class V>
SO_INLINE V scaled_digamma_rise(V x, V a) {
  const auto over = [](V top, V bottom) SO_LAMBDA {
    return kAreModerate ? top * reciprocal(bottom) : top / bottom;
  };
  // A tiny step is lifted, lest its terms underflow.
  const Mask<V> is_tiny = kAreModerate ? everywhere<V>(false) : a < lesser(x, V(1)) * 0x1p-100;
  a = select(is_tiny, a * 0x1p30, a);
  const V end = x + a, y = x + 1.5, t = over(a, y), share = over(x, y);
  const V from = reciprocal(lesser(y, V(0x1p60))), to = reciprocal(lesser(y + a, V(0x1p60)));
  const Chord<V> chord = digamma_far(Chord<V>(from * from, 1, to * to));
  const V second_order = fma(chord.slope, to * to, chord.value) * (from + to);
  const V far = select(t < kEpsilon<V>, a * share, x * log1p(t));
  const V sum = fma(over(a, y + a) * share, -second_order, far) +
                fma(over(a, end + 1), over(x, x + 1), over(a, end));
  return select(is_tiny, sum * 0x1p-30, sum);
}

}  // namespace specialops
