// Legendre's polynomials and the spherical harmonics (DLMF 14.30.1), from recurrence.h. A
// derivative in the polar angle is a sum over neighbouring orders (DLMF 14.10.4-5), so it holds at
// the poles. Error: within 32 ulps + 2 eps sum |x_i df/dx_i| in float32, and twice that in float64.
#pragma once

#include "functions/legendre/recurrence.h"
#include "methods/partials.h"
#include "methods/widening.h"

namespace specialops {

// How often to differentiate in the polar angle or in x, and in the azimuth.
struct LegendreCounts {
  int polar, azimuthal;
};

// Calls Method<W>(operands...) on float64 packs, with the W that suits the precision of V.
template <int K, template <class> class Method, class V, class... Operands>
SO_INLINE Outputs<V, K> with_more_digits(LegendreCounts wanted, V first, Operands... rest) {
  if constexpr (kIsSingle<V>) {
    return in_float64<K, V>(Method<Widened<V>>{wanted}, everywhere<V>(true), first, rest...);
  } else {
    return Method<Extended<V>>{wanted}(everywhere<V>(true), first, rest...);
  }
}

template <class W>
struct LegendreMethod {
  LegendreCounts wanted;

  template <class V>
  SO_MEMBER Outputs<V, 1> operator()(Mask<V>, V degree, V x) const {
    const V m = double(wanted.polar), mirrored = select(degree < 0, -1 - degree, degree);
    const Mask<V> is_defined = (mirrored <= kHighestDegree) & (x == x), is_zero = mirrored < m;
    const V n = select(is_defined & !is_zero, mirrored, m);
    const auto sum = legendre_recurrence<W>(n, m, Extended<V>{clamp(x, kLargest<V>), 0});
    const auto top = long_product<kIsExtended<W>>(m, [](V j) SO_LAMBDA { return fma(j, 2, -1); });
    const auto bottom = long_product<kIsExtended<W>>(n - m, [](V j) SO_LAMBDA { return j; });
    V value = multiplied_out(divide(sum.factor, bottom.value) * top.value,
                             sum.twos + top.twos - bottom.twos);
    value = select((abs(x) > kLargest<V>)&(n > m), value * infinity(), value);
    return {select(is_defined, select(is_zero, V(0), value), V(not_a_number()))};
  }
};

struct EvalLegendre {
  template <class V>
  SO_MEMBER V operator()(Derivative<0> wanted, V n, V x) const {
    return with_more_digits<1, LegendreMethod>({wanted.in_variable, 0}, n, x).at[0];
  }
};

template <class V>
struct PolarAngle {
  Extended<V> cosine, log_sine;
  V sine;

  // Beside a pole the cosine needs its second part, and beside the equator the sine's logarithm.
  SO_MEMBER explicit PolarAngle(V theta) {
    const SineAndCosine<V> whole = sin_cos(theta);
    const V size = abs(whole.cosine), sign = times_sign_of(V(1), whole.cosine);
    const Mask<V> is_polar = size > 0.7;
    sine = whole.sine;
    cosine =
        select(is_polar, exact_sum(sign, divide(sine * sine, 1 + size) * -sign), {whole.cosine, 0});
    const Extended<V> logarithm =
        log_extended(select(is_polar, Extended<V>{greater(abs(sine), V(kSmallest<V>)), 0},
                            exact_sum(V(1), -size * size)));
    log_sine = select(is_polar, V(1), V(0.5)) * logarithm;
  }
};

// The harmonic at phi = 0, for |m| <= n.
template <class W, class V>
SO_INLINE V polar_part(V n, V order, const PolarAngle<V>& angle) {
  const V m = abs(order);
  const auto sum = legendre_recurrence<W>(n, m, angle.cosine);
  const auto top = long_product<kIsExtended<W>>(m, [](V j) SO_LAMBDA { return fma(j, 2, -1); });
  const auto bottom = long_product<kIsExtended<W>>(
      n, [&](V j) SO_LAMBDA { return select(m >= j, j + j, (j - m) * (j + m)); });
  const V size = sqrt_normal(divide(top.value * fma(n, 2, 1) * (kInversePi<V> / 4), bottom.value));
  const V twos = top.twos - bottom.twos;
  // Half of an odd count joins the exponent.
  const V half = nearest_integer(twos * 0.5);
  const Extended<V> exponent =
      m * angle.log_sine + fma(twos, 0.5, -half) * Extended<V>{kLn2<V>, kLn2Low<V>};
  const Mask<V> is_pole = abs(angle.sine) < kSmallest<V>;
  const V value = multiplied_out(sum.factor * size, sum.twos + half, exponent);
  const V signed_value =
      select(differ(order > 0, angle.sine < 0), times_minus_one_to(value, m), value);
  return select(is_pole & (m > 0), V(0), signed_value);
}

template <class W>
struct HarmonicMethod {
  LegendreCounts wanted;

  template <class V>
  SO_MEMBER Outputs<V, 2> operator()(Mask<V>, V degree, V order, V theta, V phi) const {
    const Mask<V> is_defined = (degree >= 0) & (degree <= kHighestDegree) &
                               (abs(theta) <= kLargest<V>)&(abs(phi) <= kLargest<V>);
    const Mask<V> counts = is_defined & (abs(order) <= degree);
    const V n = select(counts, degree, V(0)), m = select(counts, order, V(0));
    const PolarAngle<V> angle(select(counts, theta, V(1)));
    const int k = wanted.polar;
    // After each step, weights[j] is that of the order m - steps + 2 j.
    V weights[kHighestDerivative + 2];
    weights[0] = 1;
    SO_NO_UNROLL
    for (int steps = 0; steps < k; ++steps) {
      weights[steps + 1] = 0;
      SO_NO_UNROLL
      for (int j = steps; j >= 0; --j) {
        const V own = m + double(2 * j - steps), half = weights[j] * 0.5;
        weights[j + 1] = fma(half, sqrt(greater((n - own) * (n + own + 1), V(0))), weights[j + 1]);
        weights[j] = -half * sqrt(greater((n + own) * (n - own + 1), V(0)));
      }
    }
    V sum = 0;
    SO_NO_UNROLL
    for (int j = 0; j <= k; ++j) {
      const V own = m + double(2 * j - k);
      sum = fma(weights[j], polar_part<W>(n, select(abs(own) <= n, own, n), angle), sum);
    }
    for (int i = 0; i < wanted.azimuthal; ++i) sum = sum * m;
    const Extended<V> phase = exact_product(m, select(counts, phi, V(0)));
    const Complex<V> turn =
        on_unit_circle(sin_cos(phase.high, select(abs(phase.low) < 64, phase.low, V(0))));
    const Complex<V> value = times_i_to(turn, wanted.azimuthal) * select(counts, sum, V(0));
    return outputs(select(is_defined, value, complex_nan<V>()));
  }
};

struct SphHarmY {
  template <class V>
  SO_MEMBER Outputs<V, 2> operator()(Derivative<kHighestDerivative> wanted, V n, V m, V theta,
                                     V phi) const {
    if (wanted.in_parameters > kHighestDerivative) return outputs(complex_nan<V>());
    return with_more_digits<2, HarmonicMethod>({wanted.in_parameters, wanted.in_variable}, n, m,
                                               theta, phi);
  }
};

}  // namespace specialops
