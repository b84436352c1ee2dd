// Hurwitz's zeta function of a real s > 1.
//   q > 0   3 terms of the sum (7 in float64), then Euler-Maclaurin (DLMF 25.11.5), all over q^-s.
//           That suits every s and q: where the series is poor, it is a small part of the whole.
//   q < 0   for an integer s, the sum over all integers less the negative ones
// Error: within 16 ulps + eps * condition number in float32, and twice that in float64.
#pragma once

#include "elementary/extended_log.h"
#include "elementary/scaled_exp.h"
#include "functions/gamma/generated/polygamma.h"
#include "methods/hessian.h"
#include "methods/limits.h"
#include "methods/tangent.h"

namespace specialops {

template <class V>
constexpr int kZetaTerms = kIsSingle<V> ? 3 : 7;

// y^s times the sum of (y + k)^-s, less its pole y / (s - 1).
template <class D, class V>
SO_INLINE D euler_maclaurin(D s, V y, V inverse) {
  constexpr int kLength = kIsSingle<V> ? 4 : 10;
  // A larger s has left nothing of this part, whose terms could overflow.
  const D ratio = select(s > y * 64, D(64), s * inverse);
  D sum = Scalar<V>(bernoulli_over_factorial(kLength - 1));
  SO_UNROLL_IF(kDepth<D> < 2)
  for (int j = kLength - 1; j >= 1; --j) {
    const D lower = ratio + inverse * Scalar<V>(2 * j - 1);
    sum = fma(sum * lower, lower + inverse, Scalar<V>(bernoulli_over_factorial(j - 1)));
  }
  return fma(sum, ratio, 0.5);
}

// With y = q + kZetaTerms, zeta(s, q) q^s is regular + residue y / (s - 1), and `next` is
// zeta(s + 1, q) q^(s + 1) s / y.
template <class D>
struct ZetaSums {
  D regular, residue;
  Plain<D> next;
};

// log_step(k) is log(1 + k / q).
template <class D, class V, class LogStep>
SO_INLINE ZetaSums<D> zeta_sums(D s, V q, LogStep log_step) {
  constexpr int kTerms = kZetaTerms<V>;
  const V y = q + kTerms, inverse = reciprocal(y);
  const auto term_at = [&](int k) SO_LAMBDA {
    const D power = s * -log_step(k);
    return select(power < kExpLowest<V>, D(0), exp_in_range(power));
  };
  const D last = term_at(kTerms);
  D sum = last * euler_maclaurin(s, y, inverse);
  V next = plain(last) * euler_maclaurin(plain(s) + 1, y, inverse) * (q * inverse);
  SO_UNROLL_IF(kDepth<D> < 2)
  for (int k = kTerms - 1; k > 0; --k) {
    const D term = term_at(k);
    sum = sum + term;
    next = fma(plain(term), q * reciprocal(q + Scalar<V>(k)), next);
  }
  return {sum + 1, last, fma((next + 1) * inverse, plain(s), plain(last) * (q * inverse))};
}

// zeta(s, q) = power * scale * sum, for normal q > 0 and s > 1. `next` is as above.
template <class D>
struct ZetaParts {
  Scaled<Plain<D>> power;
  Plain<D> scale, next;
  D sum;
};

template <class D, class V>
SO_INLINE ZetaParts<D> zeta_parts(D s, V q) {
  // Beyond these the first term, or the pole, is all that is left.
  constexpr Scalar<V> kFar = kIsSingle<V> ? 0x1p100 : 0x1p500;
  s = with_plain(s, lesser(V(kFar), plain(s)));
  const V bounded = lesser(V(1 / kSmallest<V>) / 2, greater(q, V(1 / kFar)));
  const V inverse = reciprocal(bounded);
  const ZetaSums<D> sums = zeta_sums(s, bounded, [&](int k) SO_LAMBDA {
    const V t = inverse * Scalar<V>(k);
    const auto [binades, scaled] = reduce_toward(1 + t, V(1));
    return log_reduced(binades, select(binades == 0, t, scaled - 1), V(1));
  });
  const Extended<V> log_q = log_extended(q);
  const D sum =
      fma(sums.residue, reciprocal(s - 1), sums.regular * reciprocal(bounded + kZetaTerms<V>));
  return {scaled_exp(-plain(s) * log_q), q + kZetaTerms<V>, sums.next,
          times_exp(sum, tangent_of(s) * -log_q.rounded())};
}

// With the slopes of s, for any s > 1 and q > 0.
template <class D>
SO_OUTLINE D hurwitz_zeta(D s, Double q) {
  if (any(q > kLargest<Double>)) return 0;
  const ZetaParts<D> parts = zeta_parts(s, q);
  return each_part(parts.sum, parts.sum, [&](Double part, Double) SO_LAMBDA {
    return select(part == 0, part, parts.power.times(parts.scale, part));
  });
}

// zeta(s + n, q), for q < 0 and an integer s.
SO_OUTLINE Double zeta_left_of_zero(Double s, int n, Double q) {
  const Double f = offset_from_integer(q), near = abs(f), order = s + n;
  const Double sign = times_minus_one_to(Double(n % 2 ? -1 : 1), s);
  const Double right = select(f > 0, near, 1 - near), left = select(f > 0, 1 - near, near);
  const Double beyond = hurwitz_zeta(order, 1 - q);
  if (any((near == 0.5) & (sign < 0))) return beyond;
  const Double nearest = hurwitz_zeta(order, near) * select(f > 0, Double(1), sign);
  if (any(abs(nearest) > kLargest<Double>)) return nearest;
  return fma(hurwitz_zeta(order, left) - beyond, sign, hurwitz_zeta(order, right));
}

// Derivative number n in q, with the slopes of s, at any arguments.
template <class D>
SO_OUTLINE D zeta_anywhere(D s, Double q, int n) {
  const Double order = plain(s);
  if (!any(order >= 1) || any(is_nan(q))) return undefined<D>();
  const bool is_at_pole = any((q < kSmallest<Double>)&(
      is_integer(q) | (abs(q) < kSmallest<Double>) | (q < -kLargest<Double>)));
  if (is_at_pole) return n % 2 ? -infinity() : infinity();
  if (any(order == 1)) return n ? 0 : infinity();  // It is infinite whatever q is.
  D factor = 1;
  SO_NO_UNROLL
  for (int k = 0; k < n; ++k) factor = factor * -(s + double(k));
  if (any(q < 0)) {
    const Double finite = lesser(order, Double(kLargest<Double>));
    if (!any(is_integer(finite))) return undefined<D>();
    return with_plain(undefined<D>(), zeta_left_of_zero(finite, n, q) * plain(factor));
  }
  const D value = hurwitz_zeta(s + double(n), q);
  return n == 0 || any(plain(value) == 0) ? value : value * factor;
}

template <int K>
SO_OUTLINE Outputs<Double, 3> careful_zeta(double s, double q) {
  if constexpr (K == 1) return {zeta_anywhere(Double(s), q, 0), 0, 0};
  const Dual<Double> value = zeta_anywhere(variable<Dual<Double>>(s), q, 0);
  const Double in_s = s == 1 && q == q ? -infinity() : value.slope[0];
  return {value.value, in_s, zeta_anywhere(Double(s), q, 1)};
}

struct Zeta {
  template <class V>
  SO_INLINE Mask<V> is_inside(V s, V q) {
    return (s > 1) & is_positive_normal(q);
  }

  template <class V>
  SO_MEMBER Outputs<V, 1> operator()(Value, V s, V q) const {
    const auto [power, scale, next, sum] = zeta_parts(s, q);
    return patch(!is_inside(s, q), outputs(power.times(scale, sum)), careful_zeta<1>, s, q);
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> operator()(WithPartials, V s, V q) const {
    const auto [power, scale, next, sum] = zeta_parts(variable<Dual<V>>(s), q);
    const Outputs<V, 3> results{power.times(scale, sum.value), power.times(scale, sum.slope[0]),
                                -power.times(scale / q, next)};
    return patch(!is_inside(s, q), results, careful_zeta<3>, s, q);
  }

  SO_MEMBER Double operator()(Derivative<3> wanted, Double s, Double q) const {
    if (any(s == 1) && wanted.in_variable == 0 && any(q == q))
      return wanted.in_parameters % 2 ? -infinity() : infinity();
    return wanted.pick(zeta_anywhere(wanted.seed(0, s), q, wanted.in_variable));
  }
};

// A derivative in q is -s zeta(s + 1, q).
struct ZetaHessian : SecondOrder<Zeta, Derivative<3>> {
  template <class V>
  SO_MEMBER Mask<V> suits(V s, V q) const {
    return is_moderate<20, 50>(s - 1) & is_moderate<30, 60>(q);
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> fast(V s, V q) const {
    const auto own = zeta_parts(variable<Jet<V, 2>>(s), q);
    const Dual<V> order = variable<Dual<V>>(s);
    const auto next = zeta_parts(order + 1, q);
    return {own.power.times(own.scale, own.sum.slope[0].slope[0]),
            -next.power.times(next.scale, (next.sum * order).slope[0]),
            next.power.times(next.scale / q, next.next * s)};
  }
};

}  // namespace specialops
