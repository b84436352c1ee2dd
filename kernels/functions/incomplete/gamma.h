// The regularised incomplete gamma functions P(a, x) and Q(a, x), as a distribution (tail.h).
//   a < 1, x < 1                    the power series (tail_series.h)
//   a >= 64, |x - a| <= 4 sqrt(a)   the uniform expansion (tail_expansion.h)
//   x < a                           P by the fraction a - x + K(n x / (a - x + n)), from DLMF 8.8.1
//   x >= a                          Q by Legendre's fraction, the even part of DLMF 8.9.2
// Error: within 16 ulps + eps * condition number in float32, twice that in float64.
#pragma once

#include "functions/gamma/gamma.h"
#include "methods/distribution/tail_fraction.h"
#include "methods/distribution/tail_series.h"

namespace specialops {

struct GammaDistribution {
  static constexpr int kShapes = 1;
  static constexpr bool kIsBounded = false, kIsSymmetric = false;

  template <class V>
  SO_INLINE Screening<V> screen(Shapes<V, 1> shapes, Mask<V> at_zero, Mask<V> at_top) {
    const V a = shapes.at[0];
    const Mask<V> infinite = a > kLargest<V>;
    return {((a == 0) & at_zero) | (infinite & at_top), infinite, a < 0};
  }

  // The rate is distance + is_upper + this.
  template <class D, class X>
  SO_INLINE D fraction(D a, X x, D distance, Mask<D> is_upper, Plain<D> depth) {
    using V = Plain<D>;
    const V upper = select(is_upper, V(1), V(0)), stride = upper + 1;
    const D top = select(is_upper, a, D(x)), bottom = distance + upper;
    return backward<D>(nearest_integer(depth * 0.5) * 2, 2, [&](V n, D t) SO_LAMBDA {
      const V m = n - 1;
      const D inner = fma(-n, upper, top) * n * reciprocal(fma(n, stride, bottom) + t);
      return fma(-m, upper, top) * m * reciprocal(fma(m, stride, bottom) + inner);
    });
  }

  template <class V>
  SO_INLINE V fraction_depth(V variance, V sigma, V x, Mask<V> is_upper) {
    const V capped = capped_sigma(variance, sigma);
    const V lower_depth = kIsSingle<V> ? fma(capped, 3.4, 10) : fma(capped, 5.3, 19);
    return select(is_upper, even_fraction_depth(capped, x) + 0.5, lower_depth);
  }

  template <class D>
  SO_INLINE Tail<D> tail(Shapes<D, 1> shapes, Place<Plain<D>> place, Mask<D> at_end) {
    using V = Plain<D>;
    const D a = shapes.at[0];
    const V x = place.x;
    const D gap = (x - a) + place.low_part, distance = abs(gap), variance = at_least_one(a);
    const D sigma = sqrt_normal(variance);
    const Mask<V> in_series = (a < 1) & (x < 1);
    const Mask<V> in_expansion = suits_expansion(plain(variance), plain(sigma), plain(distance));

    Tail<D> tail;
    tail.is_upper = gap >= 0;
    const Deviance<V> deviation = deviance(plain(a), {x, place.low_part}, plain(gap));
    const D excess = stirling_excess(a);
    tail.exponent = -(deviation.value + Extended<V>{plain(excess), 0});
    tail.tangent =
        deviance_tangent(a, gap, deviation.log_ratio, -log_tangent(variance)) - tangent_of(excess);
    tail.set_weight(at_most_one(a));

    const V depth = fraction_depth(plain(variance), plain(sigma), x, tail.is_upper);
    const D t = fraction(a, x, distance, tail.is_upper, select(in_series | in_expansion, 0, depth));
    tail.rate = (distance + select(tail.is_upper, V(1), V(0))) + t;
    if (any(in_expansion)) {
      const D z = divide(distance, sigma) * sqrt_normal(deviance_over_square(a, gap, a) * 2);
      const D skew = select(tail.is_upper, V(1), V(-1));
      tail.rate = select(in_expansion, expansion_rate<false>(z, sigma, skew, D(0)), tail.rate);
    }
    tail.factor = factor_from_rate(sigma, tail.rate);

    if (any(in_series)) {
      const D sum = power_series(in_series, a, V(0), D(x));
      const NearEnd<D> end{a, log_extended(x), -log_factorial_over(a), sum, exp(-x), 1, a, 0, 1};
      tail.take(in_series, series_tail(end, at_end));
    }
    if constexpr (kDepth<D> > 1) {
      const D general = select(tail.is_upper, tail.rate, -tail.rate) - gap - 1;
      tail.log_rate_slope =
          select(in_series | in_expansion, general, select(tail.is_upper, t, -t - 1));
    }
    return tail;
  }

  template <class J>
  SO_INLINE CentralTail<J> central(Shapes<J, 1> shapes, J gap, Mask<J> is_upper) {
    const J a = shapes.at[0], x = a + gap, sigma = sqrt_normal(a);
    const J distance = select(is_upper, gap, -gap);
    const J z = distance / sigma * sqrt_normal(deviance_over_square(a, gap, a) * 2);
    const double upper = any(is_upper);
    const Double depth = fraction_depth(plain(a), plain(sigma), plain(x), is_upper);
    const J rate = any(suits_expansion(plain(a), plain(sigma), plain(distance)))
                       ? expansion_rate<false>(z, sigma, J(2 * upper - 1), J(0))
                       : distance + upper + fraction(a, x, distance, is_upper, depth);
    const J tangent = log_tangent(sigma / rate) - tangent_of(fma(z * 0.5, z, stirling_excess(a)));
    return {x, x, plain(x), tangent, rate, {-gap - 1, -x, 1, 1, 0, 1}};
  }

  template <class V>
  SO_INLINE Score<V> score(Shapes<V, 1> shapes, Place<V> place) {
    return {(shapes.at[0] - place.x) - place.low_part, -place.x};
  }

  // The first terms of the power series give a lower bound. The body is Wilson and Hilferty's.
  template <class V>
  SO_INLINE V guess(Shapes<V, 1> shapes, Target<V> target) {
    const V a = shapes.at[0];
    const V first = exp((target.log_below.rounded() + gammaln_positive(a + 1)) / a);
    const V third = rsqrt_estimate(at_least_one(a)) * (1.0 / 3);
    const V shift = third * (rough_normal_quantile(target) - third);
    V other = fma(a * shift, fma(shift, shift + 3, 3), a);
    if (any(a < 1)) {
      const V reach = log(a) - target.log_above.rounded();
      other = select(a < 1, fma(a - 1, log1p(greater(reach, V(0))), reach), other);
    }
    // Far up that overshoots this bound on the tail (Boucheron, Lugosi and Massart, 2013, 2.4).
    if (const V depth = -target.log_above.rounded(); SO_UNLIKELY(any(depth > kDeepLog))) {
      const V bound = fma(sqrt_normal(a * 2), sqrt_normal(depth), a + depth);
      other = select(depth > kDeepLog, lesser(other, bound), other);
    }
    return greater(fma(first, divide(first, a + 1), first), other);
  }

  template <class D>
  SO_INLINE Pearson<D> pearson(Shapes<D, 1> shapes, Place<Plain<D>> place) {
    const D a = shapes.at[0];
    const D l0 = select(a < 2, (a - 1) - place.x, ((a - place.x) - place.low_part) - 1);
    return {l0, -place.x, 1, 1, 0, place.x};
  }

  template <class V>
  SO_INLINE V reach(Shapes<V, 1>, Place<V>) {
    return 0.5;
  }

  template <class D>
  SO_INLINE PowerLaw<D> power_law(Shapes<D, 1> shapes, Place<Plain<D>>) {
    return {shapes.at[0], kEpsilon<D> / 4};
  }
};

}  // namespace specialops
