// J0, J1, Y0 and Y1. Below the seam (5 in float64; from 2.25 to 4.5 in float32):
//   J   a polynomial in x^2, with its first zero factored out
//   Y   (2 / pi) J log(x / z) + (x^2 - z^2) P(x^2) / x^n, z its first zero (after DLMF 10.8.1)
// Above it: modulus times the sine of a phase, both fitted in 1 / x^2 (DLMF 10.18.17-18). Float32
// carries the phase in two parts, and turns to float64 very near a zero and for x >= 2^19.
// Error: under 4 ulps in float32, beside zeros too; under 8 ulps of the envelope in float64.
#pragma once

#include "elementary/sine.h"
#include "functions/bessel/generated/low_orders.h"
#include "functions/bessel/kind.h"

namespace specialops {

// The function is modulus * sin(x - kBesselLag * pi + kPhaseSlope / x + O(1 / x^3)).
template <Bessel kKind, int kOrder>
constexpr double kBesselLag = kOrder / 2.0 + (kKind == Bessel::J ? -0.25 : 0.25);
template <int kOrder>
constexpr double kPhaseSlope = (4 * kOrder * kOrder - 1) / 8.0;

template <Bessel kKind, int kOrder, class V>
constexpr Scalar<V> kBesselSeam =
    kKind == Bessel::J ? (kOrder ? kJ1Seam<V> : kJ0Seam<V>) : (kOrder ? kY1Seam<V> : kY0Seam<V>);

template <Bessel kKind, int kOrder, class V>
SO_INLINE V bessel01_near(V x) {
  const V t = x * x;
  if constexpr (kKind == Bessel::J) {
    const V gap = fma(-x, x, kOrder ? kJ1ZeroSquared<V> : kJ0ZeroSquared<V>);
    const V fitted =
        fma(gap, kOrder ? j1_near(gap) : j0_near(gap), kOrder ? kJ1Offset<V> : kJ0Offset<V>);
    // At 0 the series takes over: J0 must not round to above 1.
    constexpr Scalar<V> kTiny = kIsSingle<V> ? 0x1p-12 : 0x1p-26;
    const V scaled = select(t < kTiny, kOrder ? fma(t, -0.0625, 0.5) : fma(t, -0.25, 1), fitted);
    return kOrder ? x * scaled : scaled;
  } else if constexpr (kOrder == 0) {
    const V regular = fma(fma(x, x, -kY0ZeroSquared<V>), y0_rest(t), kY0Offset<V>);
    return fma(y0_log_factor(t), log_ratio(x, V(kY0Zero<V>)), regular);
  } else {
    const V gap = fma(x, x, -kY1ZeroSquared<V>);
    const V regular = fma(gap, kY1Lead<V>, fma(gap, y1_rest(t), kY1Offset<V>));
    return fma(x * y1_log_factor(t), log_ratio(x, V(kY1Zero<V>)), divide(regular, x));
  }
}

// The modulus at x, times `sine`; t = 1 / x^2.
template <int kOrder, class V>
SO_INLINE V times_modulus(V sine, V x, V t) {
  const V leading = kSqrtTwoOverPi<V> * rsqrt_estimate(x);
  const V residual = fma(-(x * leading), leading, kTwoOverPi<V>);
  const V newton = fma(residual, kPi<V> / 4, kTwoOverPiLow<V> * kPi<V> / 4);
  const V series = kOrder == 0 ? bessel0_modulus(t) : bessel1_modulus(t);
  // Float64's estimate is rough enough for the product of the two corrections to matter.
  const V correction = fma(kIsSingle<V> ? t : fma(t, newton, t), series, newton);
  return fma(leading, sine, leading * correction * sine);
}

template <int kOrder, class V>
SO_INLINE V phase_tail(V t) {
  return kOrder == 0 ? bessel0_phase(t) : bessel1_phase(t);
}

// NaN where the result might not meet the error bound.
template <Bessel kKind, int kOrder, class V>
SO_INLINE V bessel01_far(V x) {
  constexpr Scalar<V> kLag = kBesselLag<kKind, kOrder>;
  constexpr Scalar<V> kSlope = kPhaseSlope<kOrder>;
  const V u = reciprocal(x);
  const V t = u * u;
  if constexpr (kIsSingle<V>) {
    const V slope_term = kSlope * u;
    const V rounded = fma(x + slope_term, kInversePi<V>, -kLag) + kRounder<V>;
    const V turns = (rounded - kRounder<V>)+kLag;
    const V middle_term = turns * -kPiMiddle<V>;
    const auto first = fast_two_sum(fma(turns, -kPiHigh<V>, x), slope_term);
    const auto second = fast_two_sum(first.high, middle_term);
    // Only this part of the phase is rounded, so its size tells when the phase is good enough.
    const V tail = u * fma(t, phase_tail<kOrder>(t), fma(-slope_term, x, kSlope));
    const V lost = fma(turns, -kPiLow<V>, fma(turns, -kPiMiddle<V>, -middle_term));
    const ReducedPhase<V> phase{second.high + (tail + (first.low + second.low + lost)), rounded};
    const Mask<V> trusted = (abs(phase.r) > fma(abs(tail), 16, 0x1p-20)) & (x < 0x1p19);
    return select(trusted, times_modulus<kOrder>(phase.sine(), x, t), V(not_a_number()));
  } else {
    const auto phase = reduce_by_pi<V>(x, kLag, u * fma(t, phase_tail<kOrder>(t), kSlope));
    return select(x < kCodyWaiteLimit, times_modulus<kOrder>(phase.sine(), x, t),
                  V(not_a_number()));
  }
}

// Any x >= 0 in float64, one at a time, or NaN.
template <Bessel kKind, int kOrder>
SO_OUTLINE double bessel01_careful(double x) {
  using V = One<double>;
  if (kKind == Bessel::Y && x < kSmallest<V>) return x < 0 ? not_a_number() : -infinity();
  if (x < kBesselSeam<kKind, kOrder, V>) return scalar(bessel01_near<kKind, kOrder>(V(x)));
  if (x < kCodyWaiteLimit) return scalar(bessel01_far<kKind, kOrder>(V(x)));
  if (!(x <= kLargest<V>)) return x == x ? 0 : x;
  const double sine = shifted_sine(x, kBesselLag<kKind, kOrder>, kPhaseSlope<kOrder> / x);
  return kSqrtTwoOverPi<V> / ::sqrt(x) * sine;
}

template <Bessel kKind, int kOrder, class V>
SO_INLINE V bessel01(V signed_x) {
  const V x = kKind == Bessel::J ? abs(signed_x) : signed_x;
  const Mask<V> near = x < kBesselSeam<kKind, kOrder, V>;
  V value = bessel01_far<kKind, kOrder>(x);
  if (any(near)) value = select(near, bessel01_near<kKind, kOrder>(x), value);
  Mask<V> careful = is_nan(value);
  if constexpr (kKind == Bessel::Y) careful = careful | (x < kSmallest<V>);
  value = patch(careful, value, bessel01_careful<kKind, kOrder>, x);
  return kKind == Bessel::J && kOrder == 1 ? times_sign_of(value, signed_x) : value;
}

template <Bessel kKind, int kOrder>
struct FixedOrder {
  template <class V>
  SO_MEMBER V operator()(Value, V x) const {
    return bessel01<kKind, kOrder>(x);
  }

  // DLMF 10.6.2-3.
  template <class V>
  SO_MEMBER Outputs<V, 2> operator()(WithSlope, V x) const {
    const V zeroth = bessel01<kKind, 0>(x);
    const V first = bessel01<kKind, 1>(x);
    if constexpr (kOrder == 0) {
      return {zeroth, -first};
    } else if constexpr (kKind == Bessel::J) {
      const V quotient = select(abs(x) < 0x1p60, divide(first, x), V(0));
      return {first, select(abs(x) < 0x1p-30, V(0.5), zeroth - quotient)};
    } else {
      return {first, select(first < -kLargest<V>, -first, zeroth - first / x)};
    }
  }

  template <class V>
  SO_MEMBER V operator()(Hessian, V x) const {
    const auto [first, slope] = FixedOrder<kKind, 1>()(WithSlope(), x).at;
    if constexpr (kOrder == 0) return -slope;
    const V sum = (first / x - slope) / x - first;
    if constexpr (kKind == Bessel::J)
      return select(abs(x) < 0.5, -x * order_one_curvature(-x * x), sum);
    return select(first < -kLargest<V>, first, sum);
  }
};

using J0 = FixedOrder<Bessel::J, 0>;
using J1 = FixedOrder<Bessel::J, 1>;
using Y0 = FixedOrder<Bessel::Y, 0>;
using Y1 = FixedOrder<Bessel::Y, 1>;
}  // namespace specialops
