// The sine of a large phase, reduced to r + k pi with |r| near pi / 2 at most.
//   x < 2^45   subtract pi in three parts (Cody and Waite)
//   beyond     multiply by the binary digits of 1 / pi that matter (Payne and Hanek, 1983)
// In float64 r errs by under 2 ulps + 1e-18 for every x, and its sine by 2 ulps more.
#pragma once

#include "elementary/elementary.h"

namespace specialops {

constexpr double kCodyWaiteLimit = 0x1p45;

template <class V>
struct ReducedPhase {
  V r;
  V rounded;  // k + kRounder

  SO_MEMBER V sine() const { return times_parity_of(sine_in_range(r), rounded); }
};

// x - lag * pi + small, for a lag in quarters and |x| < kCodyWaiteLimit (2^19 in float32). It also
// errs by the rounding of `small`.
template <class V>
SO_INLINE ReducedPhase<V> reduce_by_pi(V x, V lag, V small) {
  const V rounded = fma(x + small, kInversePi<V>, -lag) + kRounder<V>;
  const V turns = (rounded - kRounder<V>)+lag;
  const V r = fma(turns, -kPiMiddle<V>, fma(turns, -kPiHigh<V>, x));
  return {r + fma(turns, -kPiLow<V>, small), rounded};
}

// x - lag * pi for finite x >= kCodyWaiteLimit.
SO_OUTLINE ReducedPhase<One<double>> reduce_huge_by_pi(double x, double lag) {
  using V = One<double>;
  const Uint64 bits = hardware::bit_cast<Uint64>(x);
  const Uint64 significand = (bits & ((1ull << 52) - 1)) | (1ull << 52);
  // Digits before this position add only even integers to x / pi.
  const int first = static_cast<int>(bits >> 52) - 1075 + 63;
  const int shift = first % 64;
  Uint64 window[2];
  for (int i = 0; i < 2; ++i) {
    const int word = first / 64 + i;
    window[i] = inverse_pi_word(word) << shift | inverse_pi_word(word + 1) >> 1 >> (63 - shift);
  }
  // x / pi - lag modulo 2, with 63 fractional bits.
  const Uint64 turns = significand * window[0] + hardware::multiply_high(significand, window[1]) -
                       (static_cast<Uint64>(static_cast<long long>(4 * lag)) << 61);
  const double fraction = static_cast<double>(static_cast<long long>(turns << 1)) * 0x1p-64;
  return {fraction * kPi<V>, kRounder<V> + static_cast<double>((turns + (1ull << 62)) >> 63)};
}

// sin(x - lag * pi + extra) for any finite x >= 0, and |extra| < kCodyWaiteLimit.
SO_OUTLINE double shifted_sine(double x, double lag, double extra) {
  using V = One<double>;
  const auto first = x < kCodyWaiteLimit ? reduce_by_pi<V>(x, lag, 0) : reduce_huge_by_pi(x, lag);
  return scalar(times_parity_of(reduce_by_pi<V>(extra, 0, first.r).sine(), first.rounded));
}

// Of any angle, plus a small `extra`. An infinite one gives NaN.
template <class D, class V = Plain<D>>
SO_INLINE SineAndCosine<D> sin_cos(D angle, V extra = 0) {
  const V x = abs(plain(angle)), small = times_sign_of(extra, plain(angle));
  const auto phase = reduce_by_pi<V>(x, 0, small);
  const V complement = (kPiHigh<V> / 2 - abs(phase.r)) + kPiMiddle<V> / 2;
  const Mask<V> huge = (x >= (kIsSingle<V> ? 0x1p19 : kCodyWaiteLimit)) & (x <= kLargest<V>);
  const V sine = patch(huge, phase.sine(), shifted_sine, x, V(0), small);
  const V cosine = select(phase.r == 0, times_parity_of(V(1), phase.rounded),
                          ReducedPhase<V>{complement, phase.rounded}.sine());
  return with_slopes_of(angle, {times_sign_of(sine, plain(angle)),
                                patch(huge, cosine, shifted_sine, x, V(-0.5), small)});
}

// Of x - pi / 4 + extra, for finite x >= 0, and |extra| < 2^19 in either precision.
template <class D, class V = Plain<D>>
SO_INLINE SineAndCosine<D> sin_cos_of_phase(V x, D extra) {
  const auto phase = reduce_by_pi<V>(x, 0.25, plain(extra));
  const V complement = (kPiHigh<V> / 2 - abs(phase.r)) + kPiMiddle<V> / 2;
  const Mask<V> huge = x >= (kIsSingle<V> ? 0x1p19 : kCodyWaiteLimit);
  const V sine = patch(huge, phase.sine(), shifted_sine, x, V(0.25), plain(extra));
  const V cosine = ReducedPhase<V>{complement, phase.rounded}.sine();
  return with_slopes_of(extra,
                        {sine, patch(huge, cosine, shifted_sine, x, V(-0.25), plain(extra))});
}

}  // namespace specialops
