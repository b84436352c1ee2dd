// Debye's expansions (DLMF 10.19.3-7, 10.41.3-6), on packs or dual numbers, with w = sqrt|x^2 +-
// v^2|. Truncation costs under 1 ulp once kDebyeReach is exceeded: by w for I and K, and for J and
// Y by the phase or the exponent, which grow with the distance from the turning point x = v.
// Rounding costs less than the rounding of x itself does.
#pragma once

#include "elementary/sine.h"
#include "functions/bessel/generated/debye.h"
#include "functions/bessel/generated/low_orders.h"
#include "functions/bessel/generated/real_order.h"
#include "functions/bessel/kind.h"

namespace specialops {

template <class V>
constexpr Scalar<V> kDebyeReach = kIsSingle<V> ? 12 : 26;
template <class V>
constexpr int kDebyeTerms = kIsSingle<V> ? 8 : 17;

// The terms of even and of odd k.
template <class D>
struct DebyeSum {
  D even, odd;
};

// The sum of U_k(p) / v^k with p = v / w. With kForSlope, of (U_k / 2 + p U_k') / v^k, from which
// V_k follows (DLMF 10.41.11). Where sign = -1, p is imaginary and the odd sum lacks its factor i.
template <bool kForSlope, class D>
SO_INLINE DebyeSum<D> debye_sum(D p, D inverse_w, Scalar<D> sign) {
  const D square = p * p * sign, step = inverse_w * inverse_w * sign;
  // nvcc unrolls the inner loop first, and only if it knows its length.
  constexpr bool kFixedLength = kIsCuda && kIsLight<D>;
  D current = 0, other = 0;
  SO_UNROLL_IF(kIsLight<D>)
  for (int k = kDebyeTerms<D> - 1 - kForSlope; k >= 0; --k) {
    D term = 0;
    SO_UNROLL_IF(kIsLight<D>)
    for (int j = kFixedLength ? kDebyeTerms<D> - 1 : k; j >= 0; --j) {
      if (j > k) continue;
      const Scalar<D> c = debye_u(k * (k + 1) / 2 + j) * (kForSlope ? k + 2 * j + 0.5 : 1);
      term = j == k ? D(c) : fma(term, square, c);
    }
    const D next = fma(other, step, term);
    other = current;
    current = next;
  }
  return {current, other * inverse_w};
}

// The series of a solution that grows with x (sign = 1) or decays (-1), and what that series adds
// to the logarithmic derivative, over x / w^2.
template <class D>
struct DebyeSeries {
  D value, slope;
};

template <class D>
SO_INLINE DebyeSeries<D> debye_series(D p, D inverse_w, Scalar<D> sign, bool with_slope) {
  const DebyeSum<D> u = debye_sum<false>(p, inverse_w, 1);
  DebyeSeries<D> series{fma(u.odd, sign, u.even), 0};
  if (with_slope) {
    if constexpr (kDepth<D> == 1) {  // No kernel returns this slope's own slope.
      const auto t = debye_sum<true>(plain(p), plain(inverse_w), 1);
      series.slope = -divide(fma(t.odd, sign, t.even), plain(series.value));
    } else {
      const DebyeSum<D> t = debye_sum<true>(p, inverse_w, 1);
      series.slope = -divide(fma(t.odd, sign, t.even), series.value);
    }
  }
  return series;
}

// The exponent of I (sign = 1) or J (-1), and the angle t = log((v + w) / x) by which it falls with
// v.
template <class V>
struct DebyeExponent {
  Extended<V> exponent;
  V angle;
};

// The third derivative in v of the exponents and of the phase, v / w^3.
template <class D>
SO_INLINE Plain<D> debye_third(D v, D inverse_w) {
  return plain(v) * plain(inverse_w) * plain(inverse_w) * plain(inverse_w);
}

// For x well below v. As x cosh(t) - v t, or x sinh(t) - v t, it is stationary in t, so the
// rounding of w does not matter.
template <class V>
SO_INLINE DebyeExponent<V> exponent_by_logarithm(V v, V x, V w, Scalar<V> sign) {
  const V sum = v + w;
  const Extended<V> logarithm = log_extended(x, sum);
  const Extended<V> hyperbolic = fast_two_sum(sum * 0.5, x * divide(x, sum) * (sign / 2));
  return {v * logarithm + hyperbolic, -logarithm.high};
}

// For h = tanh(t / 2) <= 1/3: h lead - v (t - 2 h), in which little cancels.
template <class V>
SO_INLINE DebyeExponent<V> exponent_by_series(V v, V h, V lead) {
  const V s = h + h;
  const V excess = s * (s * s) * log1p_tail(s * s);
  return {{h * lead, fma(h, lead, -(h * lead)) - v * excess}, s + excess};
}

// For x < v: J's exponent, which is negative.
template <class V>
SO_INLINE DebyeExponent<V> decay_exponent(V v, V x, V w) {
  const V h = divide(w, v + x);
  const DebyeExponent<V> near = exponent_by_series(v, h, x - v);
  const DebyeExponent<V> far = exponent_by_logarithm(v, x, w, -1);
  const Mask<V> steep = h > Scalar<V>(1) / 3;
  return {select(steep, far.exponent, near.exponent), select(steep, far.angle, near.angle)};
}

// J or Y for x < v.
template <class D, class V>
SO_INLINE Pending<D> monotone_debye(Bessel kind, D v, V x, D w, DebyeExponent<V> e,
                                    bool with_slope) {
  const Scalar<V> sign = kind == Bessel::J ? 1 : -1;
  const D inverse = reciprocal(w);
  const DebyeSeries<D> series = debye_series(v * inverse, inverse, sign, with_slope);
  const D value = rsqrt_normal(w) * (kSqrtTwoOverPi<V> * (sign > 0 ? 0.5f : -1)) * series.value;
  const D high =
      with_derivatives(v, e.exponent.high, -e.angle, -plain(inverse), debye_third(v, inverse));
  return {value,
          value * fma(-x * inverse, inverse * series.slope, w * sign / x),
          {high * sign, e.exponent.low * sign}};
}

// w - v angle = base + extra, up to whole turns, with angle = acos(v / x).
template <class V>
struct DebyePhase {
  V base, extra, angle;
};

// In h, the tangent of half that angle, or for x > 2 v of half its complement.
template <class V>
SO_INLINE DebyePhase<V> debye_phase(V v, V x, V w) {
  const Mask<V> near = x < v + v;
  const auto [sum, sum_low] = fast_two_sum(x * 0.5, select(near, v, w) * 0.5);
  const V top = select(near, w, v) * 0.5, inverse = reciprocal(sum), rough = top * inverse;
  const V h = fma(fma(-rough, sum_low, fma(-rough, sum, top)), inverse, rough);
  const V square = h * h, tail = atan_tail(square * 4);
  const V deficit = h * square * fma(square * 32, tail, Scalar<V>(2) / 3);  // 2 h - 2 atan(h)
  const V far = fma(v, h - deficit, offset_from_integer(v * 0.25) * (-2 * kPi<V>));
  // Here it is h (x - v) (4/3 + ...), in two parts: a recurrence carries its error to the turning
  // point, where the rounding of x excuses little.
  const V gap = x - v;
  const V residual = fma(-square, sum, gap * 0.5) - fma(fma(h, h, -square), sum, square * sum_low);
  const Extended<V> lead = exact_product(gap, h) + Extended<V>{h * residual, 0};
  const V base = lead.high * kFourThirds<V>;
  const V rest = fma(square, fma(fma(square, -16, 16), tail, Scalar<V>(-1) / 3), kFourThirdsLow<V>);
  const V extra = fma(lead.high, rest,
                      fma(lead.low, kFourThirds<V> + rest, fma(lead.high, kFourThirds<V>, -base)));
  const V angle = h + h - deficit;
  return {select(near, base, x), select(near, extra, far), select(near, angle, kPi<V> / 2 - angle)};
}

// Y is J a quarter turn later. This turns the lanes `second` back, so one formula serves both.
template <class D>
SO_INLINE SineAndCosine<D> turned(Mask<D> second, SineAndCosine<D> phase) {
  return {select(second, -phase.cosine, phase.sine), select(second, phase.sine, phase.cosine)};
}

// Y where `second`, and J elsewhere, for x > v. The slope shares the value's phase, so a recurrence
// keeps its amplitude.
template <class D, class V>
SO_INLINE ValueAndSlope<D> oscillating_debye(Mask<V> second, D v, V x, bool with_slope) {
  constexpr Scalar<V> kHuge = kIsSingle<V> ? 0x1p63 : 0x1p500;
  const D w = select(x < kHuge, sqrt_normal((x - v) * (x + v)), D(x));
  const D inverse = reciprocal(w);
  const DebyePhase<V> phase = debye_phase(plain(v), x, plain(w));
  const D extra =
      with_derivatives(v, phase.extra, -phase.angle, plain(inverse), debye_third(v, inverse));
  const auto [sine, cosine] = turned(second, sin_cos_of_phase(phase.base, extra));
  const D amplitude = rsqrt_normal(w) * kSqrtTwoOverPi<V>;
  const DebyeSum<D> u = debye_sum<false>(v * inverse, inverse, -1);
  ValueAndSlope<D> result{amplitude * fma(u.even, cosine, u.odd * sine), 0};
  if (with_slope) {
    const DebyeSum<D> t = debye_sum<true>(v * inverse, inverse, -1);
    const D turning = w / x * fma(u.odd, cosine, -(u.even * sine));
    result.slope =
        amplitude * fma(-x * inverse, inverse * fma(t.even, cosine, t.odd * sine), turning);
  }
  return result;
}

}  // namespace specialops
