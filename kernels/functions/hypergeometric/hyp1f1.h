// Kummer's function M(a, b, x) (DLMF 13.2.2). Where x < 0 it is exp(x) M(b - a, b, -x) (13.2.39),
// so that at most the first terms alternate.
//   |x| well past the parameters   the asymptotic series (13.7.1), if its other half is negligible
//   elsewhere                      the power series
// Error: see precisions.h.
#pragma once

#include "functions/hypergeometric/gamma_factor.h"
#include "functions/hypergeometric/precisions.h"
#include "functions/hypergeometric/series.h"

namespace specialops {

struct Kummer {
  static constexpr int kParameters = 2, kMostDigits = 24, kLargestInLongFloats = 500;
  static constexpr bool kPolesAreInfinite = true, kHasScalarMethod = false;

  template <class F>
  SO_INLINE Plain<F> degree(const Parameters<F, 2>& p) {
    return degree_from(p.at[0]);
  }

  SO_INLINE DomainEnd edge(const Parameters<Double, 2>& p, Double x, bool) {
    if (any(abs(x) <= kLargest<Double>)) return {};
    const auto [a, b] = p.at;
    if (any(degree(p) < infinity())) return DomainEnd::like_power(-a.high);
    if (any(x > 0)) return DomainEnd::like_power(1);
    return DomainEnd::like_power(any(degree_from(difference_of(b, a)) < infinity()) ? -1 : -a.high);
  }

  template <class N, class F, class V>
  SO_INLINE Attempt<F, V> attempt(Mask<V> wanted, const Parameters<F, 2>& p, V x, Weight<F> weight,
                                  Precision precision) {
    const Extended<F> a = p.at[0], b = p.at[1];
    const Mask<V> is_mirrored = (x < 0) & (degree(p) == infinity()) &
                                !is_pole_of_gamma(plain(b.high)) &
                                (-x * (abs(plain(a.high)) + 1) > greater(plain(b.high), V(0.25)));
    const Extended<F> upper = select(is_mirrored, difference_of(b, a), a);
    const V size = select(is_mirrored, -x, x), last = degree_from(upper);
    const Extended<F> rest = select(is_mirrored, a, difference_of(b, a));
    Estimate<F, V> f = no_estimate<F, V>();
    // What a Doubled cannot do with it is left to the power series.
    if constexpr (!kIsLongFloat<N>) {
      const Mask<V> far = wanted & (last == infinity()) & is_far(upper, rest, size, precision);
      if (any(far)) f = asymptotic<N>(far, upper, rest, b, size, is_mirrored, precision);
      wanted = wanted & !far;
    }
    if (any(wanted)) {
      const HypergeometricSeries<F, 1> series{
          {upper}, b, select(is_mirrored, last + 1, last), is_mirrored};
      Estimate<F, V> near = series.template sum<N>(wanted, size, precision);
      // By 13.3.15, the mirrored slope is a sum in which nothing more cancels.
      near.slope = near.slope * tracked(select(is_mirrored, plain(a.high), V(1)));
      near.slope.size = near.slope.size + kSizeFloor<V>;
      near.exponent = near.exponent + Extended<F>{select(is_mirrored, x, V(0)), 0};
      f = select(wanted, near, f);
    }
    return judged(f, weight, abs(x), precision);
  }

  template <class F>
  SO_INLINE F last_resort(const Parameters<F, 2>&, Double, Weight<F>) {
    return undefined<F>();
  }

 private:
  // For M(a, b, x) with x > 0, and rest = b - a.
  template <class F, class V>
  SO_INLINE Mask<V> is_far(Extended<F> a, Extended<F> rest, V x, Precision precision) {
    const V p = 1 - plain(a.high), q = plain(rest.high);
    const Mask<V> is_past = x > fma(abs(p) + abs(q), 2.5, 16);
    if (!any(is_past)) return is_past;
    // The other half is relatively large where 1 / gamma(a) nearly vanishes. It does not count
    // beside the slope of one that does.
    V distance = select(p > 0.5, abs(offset_from_integer(plain(a.high)) + a.low), V(1));
    if constexpr (kDepth<F> > 0) {
      if constexpr (F::kSlopes == 1) distance = select(distance == 0, V(1), distance);
    }
    const auto log_gamma = [](V y)
                               SO_LAMBDA { return y * (log_normal(greater(abs(y), V(3))) - 1); };
    const V other_half = fma(p + q + 1, log_normal(x), abs(p * q) / x - x) - log_gamma(p) -
                         log_gamma(q) - log(distance);
    return is_past & (other_half < log_normal(V(precision.negligible())) - 2);
  }

  // Mirrored lanes leave out the factor exp(x).
  template <class N, class F, class V>
  SO_INLINE Estimate<F, V> asymptotic(Mask<V> wanted, Extended<F> a, Extended<F> rest,
                                      Extended<F> b, V x, Mask<V> is_mirrored,
                                      Precision precision) {
    const V inverse = 1 / x;
    const HypergeometricSeries<F, 2, false> series{
        {difference_of(parameter(F(1)), a), rest}, {1, 0}, infinity(), everywhere<V>(false)};
    Estimate<F, V> f = series.template sum<N>(wanted, inverse, precision);
    const GammaQuotient<F> quotient = gamma_quotient(b, a, rest);
    const F factor = quotient.factor;
    const V roundings =
        fma(abs(plain(b.high)) + abs(plain(a.high)) + abs(plain(rest.high)), 0.0625, 8);
    if constexpr (kDepth<F> == 0) {
      const V rate = fma(-rest.high, inverse, select(is_mirrored, V(0), V(1)));
      Tracked<V> slope = f.value * tracked(rate) - f.slope * tracked(inverse * inverse);
      slope.size = slope.size + kSizeFloor<V>;
      f.slope =
          with_relative_error(slope * tracked(select(is_mirrored, -factor, factor)), roundings);
      f.slope.size = f.slope.size + kSizeFloor<V>;
    }
    f.value = with_relative_error(f.value * tracked(factor), roundings);
    // The factor may have underflowed.
    f.value.size = each_part(f.value.size, f.value.size,
                             [](V error, V) SO_LAMBDA { return error + kSizeFloor<V>; });
    const Extended<V> log_x = log_extended(x);
    Extended<F> power = -rest.high * log_x;
    power.low = fma(-rest.low, log_x.high, power.low);
    f.exponent =
        f.exponent + quotient.exponent + power + Extended<F>{select(is_mirrored, V(0), x), 0};
    return f;
  }
};

using Hyp1f1 = Hypergeometric<Kummer>;

}  // namespace specialops
