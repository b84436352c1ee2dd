// The log tails of the inverse Gaussian, skew normal and von Mises laws, at a point inside the
// support. Each finds a tail of at most 3/4 as a sum of positive terms, or else by quadrature of a
// positive integrand, and the other as its complement.
// Error: within 16 ulps + eps times the condition number.
#pragma once

#include "functions/stats/normal_masses.h"
#include "functions/stats/quadrature.h"
#include "functions/stats/saddle_point.h"

namespace specialops {

// The mass on one side of a point, factor * exp(exponent).
template <class D>
struct SmallerTail {
  Mask<D> is_upper;
  D exponent, factor;

  SO_MEMBER D logarithm(Mask<D> of_upper) const {
    // A factor leaves the range only beside an exponent that dwarfs its logarithm.
    const D own = exponent + log(select(factor >= kSmallest<D>, factor, D(kSmallest<D>)));
    const Mask<D> is_other = differ(is_upper, of_upper);
    if (!any(is_other)) return own;
    const D mass = select(exponent < kExpLowest<Plain<D>>, D(0), exp(exponent) * factor);
    return select(is_other, log1p(-mass), own);
  }
};

// The cdf is ndtr(u) + exp(2 / mean) ndtr(-u - width) (Shuster, 1968).
struct InverseGaussianTail {
  static constexpr int kCounts = 0, kReals = 2;
  double upper;

  template <class D, class V = Plain<D>>
  SO_MEMBER D operator()(Counts<V, 0>, Outputs<D, 2> reals) const {
    const D mean = capped(reals.at[0]), x = reals.at[1], root = sqrt(x);
    // Their product is x / mean, without its overflow.
    const D ratio = root / mean, inverse = 1 / root, width = inverse * 2;
    const V exact = (plain(x) - plain(mean)) * plain(inverse) / plain(mean);
    const D u = with_plain(ratio - inverse, exact), beyond = scaled_normal_tail(ratio + inverse);
    const Mask<V> is_upper = u > -0.67;
    const D own = scaled_normal_tail(select(is_upper, u, -u));
    D factor = select(is_upper, own - beyond, own + beyond);
    const Mask<V> cancels = is_upper & (plain(width) * 2 < greater(plain(u), V(1)));
    if (any(cancels)) {
      const auto gap = [&](V s) SO_LAMBDA { return -expm1(-s * width); };
      factor = select(cancels, gaussian_integral(u, gap) * kNormalPeak<V>, factor);
    }
    return SmallerTail<D>{is_upper, u * (u * -0.5), factor}.logarithm(everywhere<V>(upper != 0));
  }
};

// For a skewness a >= 0 and h >= 0, the mass below -h is a wedge of the normal plane (Owen, 1956).
// The cdf at h is that plus erf(h / sqrt(2)).
struct SkewNormalTail {
  static constexpr int kCounts = 0, kReals = 2;
  double upper;

  template <class D, class V = Plain<D>>
  SO_MEMBER D operator()(Counts<V, 0>, Outputs<D, 2> reals) const {
    const Mask<V> is_mirrored = reals.at[0] < 0;
    const D a = capped(abs(reals.at[0])), x = select(is_mirrored, -reals.at[1], reals.at[1]);
    const D h = abs(x), least = select(a < 1, a, 1 / a), norm = sqrt(fma(least, least, 1));
    const D radius = at_least_one(a) * norm, sine = at_most_one(a) / norm, start = h * radius;
    const auto across = [&](V s) SO_LAMBDA { return scaled_normal_tail(sine * (start + s)); };
    const D wedge = gaussian_integral(start, across) * (2 * kNormalPeak<V>) / radius;

    SmallerTail<D> tail{x > 0.6, start * (start * -0.5), wedge};
    if (any(x >= 0)) {
      const D fall = select(tail.is_upper, h * a, start), exponent = fall * (fall * -0.5);
      const D share = select(exponent < kExpLowest<V>, D(0), wedge * exp(exponent));
      const D centre = central_normal_mass(h);
      const D factor = select(tail.is_upper, scaled_normal_tail(h) * 2 - share, centre + share);
      tail.exponent = select(x < 0, tail.exponent, select(tail.is_upper, h * (h * -0.5), D(0)));
      tail.factor = select(x < 0, wedge, factor);
    }
    return tail.logarithm(differ(everywhere<V>(upper != 0), is_mirrored));
  }
};

// pi - h, for h up to the number nearest to pi.
template <class D>
SO_INLINE D rest_of_half_turn(D h) {
  return (kPi<Plain<D>> - h) + Scalar<D>(kIsSingle<D> ? kPiLostInFloat32 : kPiLostInFloat64);
}

// The integral of exp(kappa (cos(t) - cos(h))) from h to pi.
template <class D, class V = Plain<D>>
SO_SHARED D von_mises_integral(D kappa, D h) {
  const D rest = rest_of_half_turn(h);
  // The integrand is negligible where sin(t / 2)^2 has risen by this much.
  const V rise = kNegligibleFall<V> * 0.5 / plain(kappa);
  const V sine = sine_in_range(plain(h) * 0.5), cosine = sine_in_range(plain(rest) * 0.5);
  const V left = fma(cosine, cosine, -rise);
  const V w = rise / fma(sqrt(fma(sine, sine, rise)), cosine, sine * sqrt(left));
  const V bound = w * fma(w * w, kPi<V> - 2, 2);  // Of 2 asin(w), from above.
  const D reach = select((left > 0) & (bound < plain(rest)), D(bound), rest);
  return reach * mean_of<D>([&](V node) SO_LAMBDA {
           const D half = reach * (node * 0.5), angle = h + half, mirrored = rest - half;
           const D middle = sine_in_range(select(angle < mirrored, angle, mirrored));
           return exp(kappa * middle * (sine_in_range(half) * -2));
         });
}

struct VonMisesTail {
  static constexpr int kCounts = 0, kReals = 2;
  double upper;

  template <class D, class V = Plain<D>>
  SO_MEMBER D operator()(Counts<V, 0>, Outputs<D, 2> reals) const {
    const D kappa = capped(reals.at[0]), h = abs(reals.at[1]), sine = sine_in_range(h * 0.5);
    const D share = von_mises_integral(kappa, h) / von_mises_integral(kappa, D(0));
    const SmallerTail<D> tail{reals.at[1] >= 0, kappa * sine * (sine * -2), share * 0.5};
    return tail.logarithm(everywhere<V>(upper != 0));
  }
};

}  // namespace specialops
