// The regularised incomplete beta function I(a, b, x) and its complement, as a distribution
// (tail.h). With y = 1 - x and the variance a b / (a + b) of (a + b) x:
//   a < 1, (b + 3) x < 1, and its mirror image   the power series (tail_series.h)
//   a + b < 1                                    the same, from the nearer end
//   variance >= 64, within 4 sigma of the mean   the uniform expansion (tail_expansion.h)
//   elsewhere                                    the tail beyond x, by a continued fraction
// That is the even part of DLMF 8.17.22, as DiDonato and Morris (1992) arrange it.
// Error: within 16 ulps + eps * condition number in float32, twice that in float64.
#pragma once

#include "functions/gamma/gamma.h"
#include "methods/distribution/tail_fraction.h"
#include "methods/distribution/tail_series.h"

namespace specialops {

// a / (a + b), with derivatives that do not cancel where it is near 1, nor at a = b.
template <class D>
SO_INLINE D share(D a, D b) {
  if constexpr (kDepth<D> > 1) {
    const Plain<D> own = share(plain(a), plain(b)), other = share(plain(b), plain(a));
    return fma(tangent_of(a) * other - tangent_of(b) * own, reciprocal(a + b), own);
  } else {
    const D smaller = select(a < b, a, b) / (a + b);
    return select(a < b, smaller, 1 - smaller);
  }
}

// The tangent of its logarithm, as a part in a alone and a part that vanishes with the tangent of
// b.
template <class D>
SO_OUTLINE D log_share_tangent(D a, D b) {
  const D total = a + plain(b);
  const D in_a = select(a < b, log_tangent(a) - log_tangent(total), -log_tangent(plain(b) / a + 1));
  return in_a - log_tangent(tangent_of(b) / total + 1);
}

// The tangent of log((a + b) / max(a, 1)), which only higher derivatives need.
template <class D>
SO_INLINE D total_over_shape_tangent(D a, D b) {
  if constexpr (kDepth<D> < 2)
    return Scalar<D>(0);
  else
    return select(a < 1, log_tangent(a + b), -log_share_tangent(a, b));
}

// Near the end x = 0 of the shapes (a, b).
template <class D>
SO_OUTLINE Tail<D> beta_near_end(D a, D b, Plain<D> x, Mask<D> wanted, Mask<D> at_end) {
  using V = Plain<D>;
  const D total = a + b, b_share = share(b, a);
  // The far tail's weight is a / unit. Only where a is the larger does that unit have slopes, since
  // elsewhere they would cancel against the lead's. Higher derivatives cannot bear the pole at
  // a + b = 0 in the factor, so there the weight takes it all.
  const Mask<V> is_deep = everywhere<V>(kDepth<D> > 1);
  const Mask<V> by_share = (total < 1) & ((a >= b) | is_deep);
  const V unit = at_most_one(plain(total));
  const Extended<V> scale = exact_sum(plain(b), V(1)) + Extended<V>{plain(a), 0};
  const NearEnd<D> end{
      a,
      log_extended(x * scale),
      log_rising_excess(b + 1, a) - log_factorial_over(a) + log_tangent(total + 1),
      power_series(wanted, a, x, b * x),
      exp(b * log1p(-x)),
      b_share,
      select(by_share, kDepth<D> > 1 ? share(a, b) : 1 - b_share, a / unit),
      select(by_share, D(1), unit / total),
      select(by_share, b, with_plain(b_share * unit, select(total < 1, plain(b), plain(b_share)))),
      by_share & is_deep};
  Tail<D> tail = series_tail(end, at_end);
  if constexpr (kDepth<D> > 1) {
    const D of_share = log_share_tangent(select(tail.is_upper, a, b), select(tail.is_upper, b, a));
    tail.weight_tangent = select(tail.is_upper & !by_share, tail.weight_tangent, of_share);
  }
  return tail;
}

struct BetaDistribution {
  static constexpr int kShapes = 2;
  static constexpr bool kIsBounded = true, kIsSymmetric = false;

  template <class V>
  SO_INLINE Screening<V> screen(Shapes<V, 2> shapes, Mask<V>, Mask<V>) {
    const auto [a, b] = shapes.at;
    return {(a + b == 0) | (lesser(a, b) > kLargest<V>), a > kLargest<V>, b > kLargest<V>};
  }

  // x, exactly, given y = 1 - x.
  template <class V>
  SO_INLINE Extended<V> exactly(V x, V y, V low_part) {
    return {x, select(x > y, (1 - x) - y, V(0)) + low_part};
  }

  // (a + b) x - a
  template <class V>
  SO_INLINE V gap_from_mean(V a, V b, Place<V> place) {
    const Extended<V> total = exact_sum(a, b);
    const Mask<V> by_x = place.x <= place.y;
    const V exact = select(by_x, place.x, -place.y);
    const V gap = fma(total.low, exact, fma(total.high, exact, select(by_x, -a, b)));
    return fma(total.high, place.low_part, gap);
  }

  template <class D>
  SO_INLINE D moving_gap(D a, D b, Place<Plain<D>> place) {
    const Plain<D> gap = gap_from_mean(plain(a), plain(b), place);
    if constexpr (kDepth<D> == 0) return gap;
    return (tangent_of(b) * place.x - tangent_of(a) * place.y) + gap;
  }

  // For the tail below u of the shapes (p, q). Its rate is p (distance + 1 + this) / (p + 1).
  template <class D, class X>
  SO_INLINE D fraction(D p, D q, X u, X v, D distance, Plain<D> depth) {
    using V = Plain<D>;
    const D base = distance + 1, total = (p + q) * u;
    const X stride = v + 1;
    const V last = nearest_integer(depth);
    D ratio = divide(p + last, p + fma(last, 2, 1));
    return backward<D>(last, 1, [&](V n, D t) SO_LAMBDA {
      const V m = n - 1;
      const D inverse = reciprocal(p + (n + m)), scaled = (q - n) * (n * u);
      const D bottom = fma(ratio, fma(n, stride, base), fma(scaled, inverse, t + n));
      ratio = (p + m) * inverse;
      // The first numerator has the factor p / (p + 1), which the caller applies.
      const D top = select(m > 0, ratio, D(1)) * (fma(m, u, total) * inverse) * scaled;
      return top * reciprocal(bottom);
    });
  }

  template <class D>
  SO_INLINE Tail<D> tail(Shapes<D, 2> shapes, Place<Plain<D>> place, Mask<D> at_end) {
    using V = Plain<D>;
    const D a = shapes.at[0], b = shapes.at[1];
    const V x = place.x, y = place.y;
    const D gap = moving_gap(a, b, place);
    const Mask<V> small = plain(a) + plain(b) < 1;
    const Mask<V> at_bottom = ((a < 1) & ((plain(b) + 3) * x < 1)) | (small & (x <= y));
    const Mask<V> at_top = ((b < 1) & ((plain(a) + 3) * y < 1)) | (small & (x > y));
    const Mask<V> in_series = at_bottom | at_top;

    Tail<D> tail;
    const Mask<V> is_upper = tail.is_upper = gap > 0;
    const D p = select(is_upper, b, a), q = select(is_upper, a, b), total = a + b;
    const D distance = select(is_upper, gap, -gap);
    const V u = select(is_upper, y, x), v = select(is_upper, x, y);
    const D smaller = at_least_one(select(a < b, a, b)), larger = at_least_one(select(a < b, b, a));
    const D variance = smaller * divide(larger, at_least_one(total)), sigma = sqrt_normal(variance);
    const Mask<V> in_expansion = suits_expansion(plain(variance), plain(sigma), plain(distance));

    const Extended<V> wide_total = exact_sum(plain(a), plain(b));
    const Deviance<V> of_a =
        deviance(plain(a), exactly(x, y, place.low_part) * wide_total, plain(gap));
    const Deviance<V> of_b =
        deviance(plain(b), exactly(y, x, -place.low_part) * wide_total, -plain(gap));
    const D excess = stirling_excess(a) + stirling_excess(b) - stirling_excess(total);
    tail.exponent = -(of_a.value + of_b.value + Extended<V>{plain(excess), 0});
    // Past the smaller shape, the gap's tangent would cancel in the larger one's deviance.
    const D near_gap = select(abs(gap) < smaller, gap, total);
    tail.tangent = deviance_tangent(a, near_gap, of_a.log_ratio, total_over_shape_tangent(a, b)) +
                   deviance_tangent(b, -near_gap, of_b.log_ratio, total_over_shape_tangent(b, a)) -
                   tangent_of(excess);
    tail.set_weight(at_most_one(q));

    const V depth =
        even_fraction_depth(capped_sigma(plain(variance), plain(sigma)), (plain(p) + 3) * v);
    const D t = fraction(p, q, u, v, distance, select(in_series | in_expansion, 0, depth));
    const D inverse = reciprocal(p + 1);
    // Without the factor min(p, 1), which cancels from the tail.
    D rate = (distance + 1 + t) * select(p < 1, inverse, 1 - inverse);
    if (any(in_expansion)) {
      const D square =
          deviance_over_square(a, gap, variance) + deviance_over_square(b, -gap, variance);
      const D z = divide(distance, sigma) * sqrt_normal(square * 2);
      const D skew = divide(p - q, total), spread = divide(variance, total);
      rate = select(in_expansion, expansion_rate<true>(z, sigma, skew, spread), rate);
    }
    tail.factor = factor_from_rate(sigma, rate);
    if constexpr (kDepth<D> > 2) {
      // Far out, the factor is nearly a function of one shape times one of the other. Its
      // logarithm's mixed derivatives would cancel, unless those stay apart.
      if (any((larger > 1024) & (distance > smaller * 16))) {
        const D of_share = log_share_tangent(larger, select(a < b, a, b));
        tail.tangent = tail.tangent + (log_tangent(smaller) + of_share) * 0.5;
        tail.factor = factor_from_rate(D(plain(sigma)), rate);
      }
    }
    tail.rate = rate * at_most_one(p);

    if (any(in_series)) {
      Tail<D> series = beta_near_end(select(at_top, b, a), select(at_top, a, b),
                                     select(at_top, y, x), in_series, at_end);
      series.is_upper = (series.is_upper & at_bottom) | ((!series.is_upper) & at_top);
      tail.take(in_series, series);
    }
    if constexpr (kDepth<D> > 1) {
      const D general = select(tail.is_upper, tail.rate, -tail.rate) - gap - (y - x);
      const D outward = fma(fma(t, p, (q - 1) * u), inverse, v);
      tail.log_rate_slope =
          select(in_series | in_expansion, general, select(is_upper, outward, -outward));
    }
    return tail;
  }

  template <class J>
  SO_INLINE CentralTail<J> central(Shapes<J, 2> shapes, J gap, Mask<J> is_upper) {
    const J p = shapes.at[any(is_upper)], q = shapes.at[!any(is_upper)], total = p + q;
    const J distance = select(is_upper, gap, -gap), of_p = share(p, q), of_q = share(q, p);
    const J u = of_p - distance / total, v = of_q + distance / total, spread = u * v;
    const J variance = select(p < q, p, q) * select(p < q, of_q, of_p),
            sigma = sqrt_normal(variance);
    const J square =
        deviance_over_square(p, -distance, variance) + deviance_over_square(q, distance, variance);
    const J z = distance / sigma * sqrt_normal(square * 2);
    const Double depth =
        even_fraction_depth(capped_sigma(plain(variance), plain(sigma)), (plain(p) + 3) * plain(v));
    const J rate =
        any(suits_expansion(plain(variance), plain(sigma), plain(distance)))
            ? expansion_rate<true>(z, sigma, of_p - of_q, of_p * of_q)
            : (distance + 1 + fraction(p, q, u, v, distance, depth)) * (1 - reciprocal(p + 1));
    const J excess = stirling_excess(p) + stirling_excess(q) - stirling_excess(total);
    const J tangent = log_tangent(sigma / rate) - tangent_of(fma(z * 0.5, z, excess));
    const J x = select(is_upper, v, u), tilt = select(is_upper, u - v, v - u);
    const Pearson<J> equation{-tilt - gap, (2 - total) * spread, 1, tilt, -spread, 1};
    return {x, spread, plain(total) * plain(spread), tangent, rate, equation};
  }

  template <class V>
  SO_INLINE Score<V> score(Shapes<V, 2> shapes, Place<V> place) {
    const auto [a, b] = shapes.at;
    return {-gap_from_mean(a, b, place), -(a + b) * place.x * place.y};
  }

  // Abramowitz and Stegun 26.5.22, or the first term of the power series if a shape is below 1.
  template <class V>
  SO_INLINE V guess(Shapes<V, 2> shapes, Target<V> target) {
    const V a = shapes.at[0], b = shapes.at[1];
    const V z = rough_normal_quantile(target), excess = fma(z * z, 1.0 / 6, -0.5);
    const V from_a = reciprocal(fma(at_least_one(a), 2, -1));
    const V from_b = reciprocal(fma(at_least_one(b), 2, -1)), mean = (from_a + from_b) * 0.5;
    const V w = fma(z * sqrt_normal(mean), sqrt_normal(fma(excess, mean, 1)),
                    (from_b - from_a) * fma(mean, -2.0 / 3, excess + 5.0 / 6));
    // That overshoots far in a tail, which falls at least as fast as a gamma distribution's.
    const V depth = fma(z * z, 0.5, 2), least = divide(a, (b + depth) * 2) - 1;
    const V most = reciprocal(greater(divide(b, (a + depth) * 2) - 1, V(kSmallest<V>)));
    const V body = lesser(greater(divide(a, at_least_one(b)) * exp(w * 2), least), most);
    const Mask<V> has_pole = lesser(a, b) < 1;
    if (!any(has_pole)) return body;
    const Mask<V> at_top = (a >= 1) | ((b < 1) & (target.above * b < target.below * a));
    const V p = select(at_top, b, a), q = select(at_top, a, b);
    const V log_mass = select(at_top, target.log_above, target.log_below).rounded();
    const V u = exp(lesser((log_mass + log1p(p / q)) / p, V(1))) / fma(fma(p, -0.78, 1.78), q, 1);
    const V odds = fma(u, u, u);
    const V start = select(has_pole, select(at_top, 1 / odds, odds), body);
    // Far down, the tail is nearly x^a.
    const V log_below = target.log_below.rounded();
    const Mask<V> is_deep = has_pole & (log_below < -kDeepLog);
    return SO_UNLIKELY(any(is_deep)) ? select(is_deep & at_top, 1 / expm1(-log_below / a), start)
                                     : start;
  }

  template <class D>
  SO_INLINE Pearson<D> pearson(Shapes<D, 2> shapes, Place<Plain<D>> place) {
    const auto [a, b] = shapes.at;
    const Plain<D> x = place.x, y = place.y;
    const D l0 =
        select((a < 2) | (b < 2), (a - 1) * y - (b - 1) * x, (x - y) - moving_gap(a, b, place));
    return {l0, ((a - 1) + (b - 1)) * -(x * y), 1, y - x, -(x * y), x * y};
  }

  template <class V>
  SO_INLINE V reach(Shapes<V, 2>, Place<V> place) {
    return reciprocal(greater(place.y * 2, place.x * 3));
  }

  template <class D>
  SO_INLINE PowerLaw<D> power_law(Shapes<D, 2> shapes, Place<Plain<D>>) {
    return {shapes.at[0], reciprocal(plain(shapes.at[1]) + 1) * (kEpsilon<D> / 4),
            -tangent_of(shapes.at[1])};
  }

  // Whether an interval lies by the end of a tiny shape. Its tails' slopes in the other then
  // cancel.
  template <class V>
  SO_INLINE Mask<V> is_by_a_pole(Shapes<V, 2> shapes, Place<V> from, Place<V> to) {
    constexpr Scalar<V> kTiny = kIsSingle<V> ? 0x1p-7 : 0x1p-10;
    const auto [a, b] = shapes.at;
    return ((a < kTiny) & (((b + 3) * to.x < 1) | (b < 1))) |
           ((b < kTiny) & (((a + 3) * from.y < 1) | ((a < 1) & (from.x > 0x1p-20))));
  }

  // The tangent of the logarithm of the density over a b / (a + b), if a shape is below 1.
  template <class D>
  SO_INLINE D smooth_density_tangent(D a, D b, Place<Plain<D>> place) {
    const D p = select(a < b, a, b), q = select(a < b, b, a);
    const Plain<D> log_x = log_extended(exactly(place.x, place.y, Plain<D>(0))).rounded();
    const Plain<D> log_y = log_extended(exactly(place.y, place.x, Plain<D>(0))).rounded();
    const D rest = log_rising_excess(q + 1, p) - log_factorial_over(p) + log_normal(p + q + 1);
    return tangent_of(a) * log_x + tangent_of(b) * log_y + tangent_of(p * rest);
  }

  // Where a shape is below 1, the tangents of a tail's parts would cancel in `from_tail`.
  template <class D>
  SO_INLINE D density_tangent(Shapes<D, 2> shapes, Place<Plain<D>> place, Mask<D> wanted,
                              D from_tail) {
    const auto [a, b] = shapes.at;
    const D p = select(a < b, a, b), q = select(a < b, b, a);
    if (!any(wanted & (p < 1))) return from_tail;
    const D smooth = smooth_density_tangent(a, b, place);
    return select(p < 1, smooth + log_tangent(p) + log_share_tangent(q, p), from_tail);
  }

  // The same for a multiple of the density itself, which is nearly linear in a tiny shape.
  template <class J>
  SO_INLINE J density_by_a_pole(Shapes<J, 2> shapes, Place<Plain<J>> place, J from_tail) {
    const auto [a, b] = shapes.at;
    const J p = select(a < b, a, b), q = select(a < b, b, a);
    if (!any((p < 0x1p-10) & (p > 0))) return from_tail;
    const J weight = p * share(q, p);
    return times_exp(weight, smooth_density_tangent(a, b, place)) *
           (plain(from_tail) / plain(weight));
  }
};

}  // namespace specialops
