// The confluent limit 0F1(; b; x) (DLMF 16.2.1). With v = b - 1 and z = 2 sqrt(-x) it is
// gamma(b) J_v(z) / (z / 2)^v (10.16.9).
//   x > 0, or little cancellation   the power series
//   z well below v                  Debye's and Stirling's series, with their large terms cancelled
//   elsewhere                       Bessel's J, in float64
// Error: see precisions.h. Where it oscillates, that of J, which includes the rounding of x.
#pragma once

#include "functions/bessel/bessel.h"
#include "functions/hypergeometric/gamma_factor.h"
#include "functions/hypergeometric/precisions.h"
#include "functions/hypergeometric/series.h"

namespace specialops {

// For x < 0 and b > -infinity, in float64.
template <class F>
SO_OUTLINE Estimate<F, Double> hyp0f1_by_bessel(F b, Double x) {
  using V = Double;
  const V half_z = sqrt_normal(-x), z = half_z * 2;
  const F v = b - 1;
  if (any(z < plain(v))) {
    const F sine = z / v, cosine = sqrt_normal((1 - sine) * (1 + sine));
    const V decay = log((1 + plain(cosine)) / plain(sine)) - plain(cosine);
    if (any(decay * plain(v) > kDebyeReach<V>)) {
      const F inverse = 1 / v, secant = reciprocal(cosine), lead = reciprocal(1 + cosine);
      const F gap = -(sine * lead * z);  // sqrt(v^2 - z^2) - v
      const DebyeSeries<F> series = debye_series(secant, inverse * secant, 1, kDepth<F> == 0);
      const F value = sqrt_normal(secant) * series.value;
      const F exponent =
          fma(-v, log1p(sine * sine * lead * -0.5), gap) + stirling_remainder(inverse);
      const V per_w = plain(inverse) * plain(secant);
      const V rate = fma(per_w * per_w, plain(series.slope), plain(lead) * plain(inverse)) * 2;
      return {{value, 0}, {plain(value) * rate, kSizeFloor<V>}, {exponent, 0}, 0};
    }
  }
  const auto j = cylinder_anywhere({Bessel::J, false, kDepth<F> == 0}, b, -1, scalar(z));
  const GammaFactor<F> gamma = gamma_factor(parameter(b));
  const F factor = gamma.numerator / gamma.denominator;
  const Extended<F> exponent =
      gamma.exponent + -b * log_extended(half_z) + constant_in<F>(log_extended(half_z));
  // Here J has no value, but the function has underflowed.
  if (any(b > kHighestBesselOrder)) return {{1, 0}, {1, 0}, {-kLargest<V>, 0}, 0};
  // J's own slope less v J / z, which cancel where z is small beside v.
  const V own = plain(j.slope), shared = plain(v) * plain(j.value) / z,
          scale = plain(factor) / half_z;
  const V error = (abs(own) + abs(shared)) * abs(scale) * (32 * kEpsilon<V>);
  return {{j.value * factor, 0}, {(shared - own) * scale, error}, exponent, 0};
}

struct ConfluentLimit {
  static constexpr int kParameters = 1, kMostDigits = 8, kLargestInLongFloats = 500;
  static constexpr bool kPolesAreInfinite = false, kHasScalarMethod = true;

  template <class F>
  SO_INLINE Plain<F> degree(const Parameters<F, 1>&) {
    return infinity();
  }

  SO_INLINE DomainEnd edge(const Parameters<Double, 1>& p, Double x, bool) {
    if (any(abs(x) <= kLargest<Double>)) return {};
    if (any(x > 0)) return DomainEnd::like_power(1);
    return any(p.at[0].high > 0.5) ? DomainEnd::constant(0) : DomainEnd::constant(not_a_number());
  }

  template <class N, class F, class V>
  SO_INLINE Attempt<F, V> attempt(Mask<V> wanted, const Parameters<F, 1>& p, V x, Weight<F> weight,
                                  Precision precision) {
    const F b = p.at[0].high;
    const V size = plain(b);
    // A float32 call can afford more cancellation, on packs of float64 or in a Doubled.
    const Scalar<V> room = precision.is_for_float32 && !kIsSingle<V> && kDepth<F> < 2 ? 8 : 1;
    const Mask<V> oscillates =
        -x > greater(V(8 * room), select(size > 0, size * (2 * room), size * size / 4));
    if constexpr (V::kLanes == 1 && !kIsSingle<V>) {
      if (any(wanted & oscillates & !is_pole_of_gamma(size)))
        return judged(hyp0f1_by_bessel(b, x), weight, abs(x), precision);
    }
    // From here on it has overflowed, and so have its slopes.
    const V farthest = select(size > -500, fma(abs(size), 1000, 1e6), V(infinity()));
    // At so large a b only x / b counts, and 1 / b would underflow.
    constexpr double kVast = kIsSingle<V> ? 0x1p60 : 0x1p700;
    const V unit = select(size > kVast * 0x1p50, V(1 / kVast), V(1));
    const HypergeometricSeries<F, 0> series{
        {}, {b * unit, p.at[0].low * unit}, infinity(), everywhere<V>(false)};
    Estimate<F, V> f =
        series.template sum<N>(wanted & !oscillates, lesser(x, farthest) * unit, precision);
    f.slope = scaled_by<V>(f.slope, unit);
    if constexpr (kDepth<F> > 0) {
      // The factor x^(-b / 2) goes on moving the slope in b, and can change its sign.
      const Mask<V> is_beyond = x > farthest;
      if (SO_UNLIKELY(any(is_beyond))) {
        const V beyond = select(is_beyond, log_normal(farthest / x), V(0));
        f.exponent.high = fma(b - size, beyond * 0.5, f.exponent.high);
      }
    }
    return judged(f, weight, abs(x), precision);
  }

  template <class F>
  SO_INLINE F last_resort(const Parameters<F, 1>&, Double, Weight<F>) {
    return undefined<F>();
  }
};

using Hyp0f1 = Hypergeometric<ConfluentLimit>;

}  // namespace specialops
