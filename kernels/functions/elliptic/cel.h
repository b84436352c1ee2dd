// Bulirsch's cel(kc, p, a, b) (DLMF 19.2.11), by third_kind.h. At p < 0 it is a principal value,
// which his transformation brings to a p between kc^2 and 1 (Numer. Math. 13, 1969).
#pragma once

#include "elementary/complex.h"
#include "functions/elliptic/third_kind.h"
#include "methods/tangent.h"

namespace specialops {

struct Bulirsch {
  template <int kOrder, bool kIsVast = false, class V>
  SO_INLINE auto on_packs(V kc, V p, V a, V b) {
    const V weight = greater(greater(abs(a), abs(b)), V(kSmallest<V>));
    const Mask<V> wanted = suits_third_kind<kOrder, kIsVast>(kc * kc) &
                           suits_third_kind<kOrder, kIsVast>(abs(p)) & (weight <= kLargest<V>);
    kc = select(wanted, kc, V(1)), p = select(wanted, p, V(1));
    const V pole = made_positive(kc, p), nan = select(wanted, V(1), V(not_a_number()));
    const auto moments = ThirdKindMoments<V, kOrder>::template of<kIsVast>(0, kc * kc, pole);
    if constexpr (kOrder < 2) {
      // Until the end the weights are near 1 and the slopes are relative, so that all is in range.
      const V unit = unit_scale(weight),
              size = binade_of(lesser(weight, V(1 / kSmallest<V>))) * nan;
      if constexpr (kOrder == 0) {
        const auto [of_cosine, of_sine] = parts(moments, kc, p);
        return outputs(fma(a * unit, of_cosine, b * unit * of_sine) * size);
      } else {
        Dual<V, 2> modulus = kc, parameter = p;
        const V reach = select(p < 0, lesser(kc * kc, V(1)) - p, p);
        modulus.slope[0] = kc, parameter.slope[1] = reach;
        const auto [of_cosine, of_sine] = parts(moments, modulus, parameter);
        const Dual<V, 2> f = fma(a * unit, of_cosine, b * unit * of_sine);
        const auto absolute = [&](V slope, V speed) SO_LAMBDA {
          const Mask<V> is_alike = !differ(size > 1, abs(speed) > 1);
          return select(is_alike, slope * (size / speed), slope * size / speed);
        };
        return outputs(f.value * size, absolute(f.slope[0], kc), absolute(f.slope[1], reach),
                       of_cosine.value * nan, of_sine.value * nan);
      }
    } else {
      const auto along = [&](bool first, bool second) SO_LAMBDA {
        return parts(moments, moving_on(kc, first, second), moving_on(p, !first, !second));
      };
      const auto twice = [&](const auto& f) SO_LAMBDA {
        return fma(a, f.of_cosine, b * f.of_sine).slope[0].slope[0] * nan;
      };
      const auto [of_cosine, of_sine] = along(true, false);
      return outputs(twice(along(true, true)), twice(along(true, false)), of_cosine.value.slope[0],
                     of_sine.value.slope[0], twice(along(false, false)), of_cosine.slope[0].value,
                     of_sine.slope[0].value, V(0), V(0), V(0));
    }
  }

  // An infinite value has no slope, but in the argument that makes it so.
  SO_INLINE Outputs<Double, 5> anywhere(Double kc, Double p, Double a, Double b) {
    using V = Double;
    const double inf = infinity(), nan = not_a_number();
    if (any(is_nan(kc) | is_nan(p) | is_nan(a) | is_nan(b))) return {nan, nan, nan, nan, nan};
    const bool lacks_kc = any(abs(kc) < kSmallest<V>), lacks_p = any(abs(p) < kSmallest<V>);
    if (any((abs(kc) == inf) | (abs(p) == inf)))
      return {lacks_kc || lacks_p ? nan : a * 0 + b * 0, 0, 0, 0, 0};
    // At a 0 the part of b diverges. In that of a, a tiny argument stands in for it.
    constexpr double kTiny = 0x1p-60;
    const V modulus = lacks_kc ? sqrt(lesser(abs(p), V(1))) * kTiny : kc;
    const V pole = lacks_p ? lesser(kc * kc, V(1)) * (kTiny * kTiny) : p;
    const bool has_zero = lacks_kc || lacks_p, is_endless = any((abs(a) == inf) | (abs(b) == inf));
    const V sign = !lacks_p && any(p < 0) ? -1 : 1;
    if (is_endless) return {fma(b, sign, a), 0, 0, 0, 0};
    if (has_zero && any(b != 0)) {
      const V value = b * sign * inf;
      return {value, lacks_p ? 0 : -value, lacks_kc ? 0 : -value, 0, 0};
    }
    if (lacks_kc && lacks_p) return {any(a == 0) ? 0 : a * inf, 0, 0, any(a == 0) ? inf : 0, inf};
    auto f = on_packs<1, true>(modulus, pole, a, b);
    if (has_zero) f.at[4] = sign * inf, f.at[1 + lacks_p] = lacks_p && any(a != 0) ? -a * inf : 0;
    return f;
  }

  // A derivative in kc is a sum of those in its square (DLMF 1.4.13).
  SO_INLINE double derivative(const int* counts, Double kc, Double p, Double a, Double b) {
    const int in_weights = counts[2] + counts[3];
    const double edge = scalar(anywhere(kc, p, a, b).at[0]);
    if (edge != edge) return edge;
    if (in_weights > 1 || any((abs(kc) > kLargest<Double>) | (abs(p) > kLargest<Double>))) return 0;
    const bool lacks_kc = any(abs(kc) < kSmallest<Double>),
               lacks_p = any(abs(p) < kSmallest<Double>);
    if (hardware::abs(edge) == infinity() &&
        (lacks_kc || lacks_p || any(abs(a) + abs(b) > kLargest<Double>))) {
      const bool is_own =
          !in_weights && (lacks_kc ? !lacks_p && !counts[1] : lacks_p && !counts[0]);
      return !is_own ? 0 : (counts[0] + counts[1]) % 2 ? -edge : edge;
    }
    if (in_weights) a = counts[2], b = counts[3];
    // The quadrature of a principal value may cancel.
    if (any(p < 0) && !lacks_kc && !lacks_p && counts[0] + counts[1] <= 3) {
      const double each[] = {double(counts[0]), double(counts[1]), 0};
      const Derivative<3> wanted(each, 2);
      const auto moments = ThirdKindMoments<Double, 3>::of<true>(0, kc * kc, made_positive(kc, p));
      const auto [of_cosine, of_sine] = parts(moments, wanted.seed(0, kc), wanted.seed(1, p));
      return scalar(fma(a, wanted.pick(of_cosine), any(b == 0) ? 0 : b * wanted.pick(of_sine)));
    }
    const double modulus = scalar(kc);
    const int k = counts[0];
    double sum = 0;
    SO_NO_UNROLL
    for (int pairs = modulus == 0 ? (k + 1) / 2 : 0; 2 * pairs <= k; ++pairs) {
      PowerFactor factors[] = {{modulus * modulus, 0.5}, {scalar(p), 1}, {1, 0.5}, {0, 0}};
      double weight = factors[0].differentiate(k - pairs) * factors[1].differentiate(counts[1]) *
                      factorial(k) / (factorial(pairs) * factorial(k - 2 * pairs) * 2);
      const int singles = k - 2 * pairs;
      if (singles % 2 && modulus < 0) weight = -weight;
      const double log_scale = singles ? singles * scalar(log(abs(kc) * 2)) : 0;
      SO_NO_UNROLL
      for (int is_sine = 0; is_sine < 2; ++is_sine) {
        factors[3].power = is_sine - 0.5;
        if (const double own = scalar(is_sine ? b : a); own != 0)
          sum += weight * own * integral_of_powers(factors, 4, log_scale);
      }
    }
    return sum;
  }

 private:
  template <class D>
  SO_INLINE D made_positive(D kc, D p) {
    return any(p < 0) ? select(p < 0, divide(fma(kc, kc, -p), 1 - p), p) : p;
  }

  template <class Moments, class D>
  SO_INLINE ThirdKindParts<D> parts(const Moments& moments, D kc, D p) {
    const D positive = made_positive(kc, p), in_kc = tangent_of(kc) * reciprocal(plain(kc));
    const auto [of_cosine, of_sine] =
        moments.moved_by(tangent_of(positive) * reciprocal(plain(positive)), in_kc * (in_kc + 2));
    if (!any(p < 0)) return {of_cosine, of_sine};
    const D inverse = reciprocal(1 - p);
    return {select(p < 0, fma(kc * kc, of_sine, of_cosine) * inverse, of_cosine),
            select(p < 0, (of_cosine + of_sine) * -inverse, of_sine)};
  }
};

}  // namespace specialops
