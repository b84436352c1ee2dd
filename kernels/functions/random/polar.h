// The angle between a von Mises-Fisher vector and its mean direction, as the quantile of a uniform
// number. Its density is exp(kappa cos(angle)) sin(angle)^power, where power = dimension - 2.
// A tail is a Gauss-Legendre sum in the tangent of a quarter of the way, which needs no sine.
// Newton's method runs on its logarithm, in that of t = tan(angle / 2). Slopes are an implicit
// function's. Error: 8 ulps, or of the nearer tail a relative 2e-5 in float32 and 1e-13 in float64.
#pragma once

#include "elementary/complex.h"
#include "functions/modified_bessel/modified_bessel.h"
#include "functions/normal/normal.h"
#include "functions/random/generated/polar.h"
#include "functions/stats/stats.h"
#include "methods/root_finding.h"

namespace specialops {

// By the sine and cosine of its half.
template <class D>
struct Angle {
  D sine, cosine;

  SO_INLINE Angle of(D t) {
    const D cosine = rsqrt_normal(fma(t, t, 1));
    return {t * cosine, cosine};
  }
  SO_MEMBER D whole_sine() const { return sine * cosine * 2; }
  SO_MEMBER D whole_cosine() const { return (cosine - sine) * (cosine + sine); }
};

// How far the density reaches from an angle toward pi, as tan(way / 4). Kappa may be negative.
template <bool kIsCircle, class V>
SO_INLINE V polar_reach(V kappa, V power, Angle<V> from) {
  if constexpr (kIsCircle) {
    // It is negligible where sin(angle / 2)^2 has risen by this much.
    const V rise = reciprocal(kappa) * (kIsSingle<V> ? 8 : kNegligibleFall<V> / 2);
    const V left = fma(from.cosine, from.cosine, -rise), risen = fma(from.sine, from.sine, rise);
    const V w = rise * reciprocal(fma(risen * rsqrt_estimate(risen), from.cosine,
                                      from.sine * (left * rsqrt_estimate(left))));
    return select((kappa > 1) & (left >= kSmallest<V>), w * reciprocal(fma(-w, w, 2)), V(1));
  } else {
    // The log density falls by at least half its tangent, and two fifths of its parabola.
    const V sine = from.whole_sine(), cosine = from.whole_cosine();
    const V slope = fma(kappa * sine, sine, -power * cosine) * 0.5;
    const V curvature = greater(fma(kappa * sine, sine * cosine, power), V(0));
    const V root = sqrt(fma(slope, slope, curvature * (0.8 * kNegligibleFall<V>)));
    const V quarter = sine * (kNegligibleFall<V> / 2) / (slope + root);
    return select((quarter > 0) & (quarter < 1), quarter * fma(quarter * quarter, 0.6, 1), V(1));
  }
}

// The mass between an angle and pi, over the density at that angle.
template <bool kIsCircle, class D, class T, class V>
SO_SHARED D mass_toward_pi(D kappa, V power, Angle<T> from) {
  const V reach =
      polar_reach<kIsCircle>(plain(kappa), power, {plain(from.sine), plain(from.cosine)});
  const T to_pi = from.cosine * reciprocal(from.sine + 1),
          limit = select(reach < to_pi, T(reach), to_pi);
  const T sine = from.whole_sine(), cosine = from.whole_cosine(),
          cotangent = cosine * reciprocal(sine);
  const D slope = kappa * -2;
  const auto integrand = [&](V node) SO_LAMBDA {
    const T tangent = limit * node, weight = reciprocal(fma(tangent, tangent, 1) * 0.5);
    const T half_sine = tangent * weight, half_cosine = weight - 1;
    const D rise = slope * (half_sine * fma(sine, half_cosine, cosine * half_sine));
    if constexpr (kIsCircle) {
      return exp_in_range(rise) * weight;
    } else {
      const T growth = fma(cotangent, half_cosine, -half_sine) * half_sine * 2;
      return exp(fma(log1p(growth), power, rise)) * weight;
    }
  };
  D mean = 0;
  if constexpr (kIsCircle && kIsSingle<V>) {
    SO_UNROLL_IF(true)
    for (int i = 0; i < kShortRuleNodes; ++i)
      mean = fma(integrand(short_rule_node(i)), V(short_rule_weight(i)), mean);
  } else {
    constexpr int kPanels = kIsCircle ? 1 : 2;
    SO_NO_UNROLL
    for (int i = 0; i < kPanels; ++i)
      mean = mean + mean_of<D>([&](V node) SO_LAMBDA { return integrand((node + i) / kPanels); });
    mean = mean / kPanels;
  }
  return mean * limit * 2;
}

// Its densities are relative to that at `origin`, the mode of log(t), or on a circle 0.
template <bool kIsCircle, class D>
struct PolarLaw {
  using V = Plain<D>;
  D kappa;
  V power, mode, origin;
  D total;

  SO_MEMBER PolarLaw(D kappa, V power) : kappa(kappa), power(power) {
    const V order = power + 1, twice = plain(kappa) * 2,
            root = sqrt_normal(fma(twice, twice, order * order));
    mode = sqrt_normal(
        divide(fma(order * order, reciprocal(root + twice), order), root + twice + order));
    origin = kIsCircle ? V(0) : mode;
    // The slopes of a Bessel function's logarithm would cancel at a large kappa.
    if constexpr (kIsCircle && kDepth<D> == 0) {
      total = I0e{}(Value{}, kappa) * kPi<V>;
    } else {
      total = mass(everywhere<V>(true), Angle<V>::of(origin));
    }
    if constexpr (!kIsCircle) total = total + mass(everywhere<V>(false), Angle<V>::of(origin));
  }

  // Over the density at the angle.
  template <class T>
  SO_MEMBER D mass(Mask<V> is_upper, Angle<T> at) const {
    return mass_toward_pi<kIsCircle>(
        select(is_upper, kappa, -kappa), power,
        Angle<T>{select(is_upper, at.sine, at.cosine), select(is_upper, at.cosine, at.sine)});
  }

  template <class T>
  SO_MEMBER D log_density(T t, Angle<T> at) const {
    if constexpr (kIsCircle) return kappa * at.sine * (at.sine * -2);
    const T gap = t - origin, square = at.cosine * at.cosine;
    const V scale = reciprocal(fma(origin, origin, 1));
    const T ratio = t * square / (origin * scale),
            growth = gap * square * (1 - t * origin) / origin;
    const T of_sine = select(ratio < 0.5, log(ratio), log1p(growth));
    return fma(of_sine, power,
               kappa * (gap * at.cosine) * ((t + origin) * at.cosine * (scale * -2)));
  }
};

// On a circle, from the normal law that is cut off where the log density has fallen by as much.
template <class V>
SO_INLINE V circle_guess(const PolarLaw<true, V>& law, V below, V above) {
  const V end = sqrt_normal(fma(law.kappa, 2, 0x1p-10)), inside = erf(end), x = below * inside;
  const V q = fma(above, inside, erfc(end));
  const V share = erf_quantile<ErfScale::kErf>(x, q, q * (1 + x)) * reciprocal(end),
          s = share * share;
  // An odd polynomial that is right at both ends, and in its slope at 0.
  const V slope = law.total * end * kTwoOverSqrtPi<V> * reciprocal(inside), rest = kPi<V> - slope;
  const V cubic = lesser(rest, V(0.45)),
          half = share * fma(s, fma(s * s, rest - cubic, cubic), slope) * 0.5;
  return sine_in_range(half) * reciprocal(sine_in_range(greater(kPi<V> / 2 - half, V(0x1p-20))));
}

// The t with these masses on either side.
template <bool kIsCircle, class V>
SO_SHARED V polar_root(V kappa, V power, V below, V above) {
  constexpr int kMostSteps = 32;
  const V least = 0x1p-100, most = 0x1p60, order = power + 1;
  const PolarLaw<kIsCircle, V> law(kappa, power);
  V t;
  if constexpr (kIsCircle) {
    t = circle_guess(law, below, above);
  } else {
    const Angle<V> at = Angle<V>::of(law.mode);
    const V width = rsqrt_normal(fma(kappa * 2, at.whole_cosine(), order)) / at.whole_sine();
    const V z = times_sign_of(ndtri(lesser(below, above)).value, above - below);
    t = law.mode * exp_in_range(select(z > 0, log1p(z * width), z * width));
  }
  t = lesser(greater(least, t), most);
  Bracket<V> bracket;
  Mask<V> active = everywhere<V>(true);
  SO_NO_UNROLL
  for (int i = 0; i < kMostSteps; ++i) {
    if (!any(active)) break;
    const Mask<V> is_upper = t > law.mode;
    const Angle<V> at = Angle<V>::of(t);
    const V mass = law.mass(is_upper, at), sine = at.whole_sine();
    const V miss =
        law.log_density(t, at) + log_ratio(mass, select(is_upper, above, below) * law.total);
    const V slope = select(is_upper, -sine, sine) * reciprocal(mass),
            newton = -miss * reciprocal(slope);
    const V curvature = fma(-kappa * sine, sine, order * at.whole_cosine()) - slope;
    const V step = corrected_newton_step(newton, greater(curvature * newton, V(-0.95)));
    bracket.learn(t, step);
    const V next = lesser(greater(least, t * exp_in_range(clamp(step, 40))), most);
    const Mask<V> is_last = (abs(miss) + abs(step) < (kIsSingle<V> ? 0x1p-6 : 0x1p-16)) |
                            (next == t) | bracket.is_closed();
    t = select(active, bracket.confined(active & !is_last, next, least, most), t);
    active = active & !is_last;
  }
  return select(active, V(not_a_number()), t);
}

// The root as a function of kappa. Each step of Newton's method gains an order.
template <bool kIsCircle, class D, class V>
SO_INLINE D moving_polar_root(D kappa, V power, V root) {
  const PolarLaw<kIsCircle, D> law(kappa, power);
  const Mask<V> is_upper = root > law.mode;
  const auto change = [&](auto t) SO_LAMBDA {
    const auto at = Angle<decltype(t)>::of(t);
    const D mass = law.mass(is_upper, at);
    const D miss =
        tangent_of(law.log_density(t, at)) + (log_tangent(mass) - log_tangent(law.total));
    return miss * (plain(mass) * fma(root, root, 1) * select(is_upper, V(0.5), V(-0.5)));
  };
  if constexpr (kDepth<D> == 1) return root + change(root);
  D t = root;
  SO_NO_UNROLL
  for (int order = 0; order < kDepth<D>; ++order) t = t + change(t);
  return t;
}

// Its first operand is as UniformDraw gives it. On a circle the angle has that number's sign.
template <bool kIsCircle>
struct DrawnAngle {
  static constexpr int kCounts = 1, kReals = 1;
  double dimension;

  template <class D, class V = Plain<D>>
  SO_MEMBER D operator()(Counts<V, 1> counts, Outputs<D, 1> reals) const {
    // Past this the angle only shrinks, as 1 / sqrt(kappa).
    constexpr Scalar<V> kNarrowest = kIsSingle<V> ? 0x1p60 : 0x1p120;
    const D given = reals.at[0];
    const D kappa = select(given >= 0, select(given < kNarrowest, given, D(kNarrowest)), D(0));
    const V u = counts.at[0].high, tail = abs(u), power = Scalar<V>(dimension - 2);
    const V above = kIsCircle ? tail * 2 : select(u > 0, tail, 1 - tail);
    const V below =
        kIsCircle ? greater(1 - above, V(kEpsilon<V> / 4)) : select(u > 0, 1 - tail, tail);
    const V root = polar_root<kIsCircle>(plain(kappa), power, below, above);
    D angle = argument_of(Complex<V>{1, root}) * 2;
    if constexpr (kDepth<D> > 0) {
      const V slope = reciprocal(fma(root, root, 1)), sine = root * slope;
      angle = with_derivatives(moving_polar_root<kIsCircle>(kappa, power, root), plain(angle),
                               slope * 2, sine * slope * -4,
                               fma(sine * sine, 12, slope * slope * -4) * slope);
    }
    if (any(given > kNarrowest)) {
      const D shrunk = angle * rsqrt_normal(given * (1 / kNarrowest));
      angle = select(given > kLargest<V>, D(0), select(given > kNarrowest, shrunk, angle));
    }
    const V sign = kIsCircle ? times_sign_of(V(1), u) : V(1);
    return angle * select(given >= 0, sign, V(not_a_number()));
  }
};

}  // namespace specialops
