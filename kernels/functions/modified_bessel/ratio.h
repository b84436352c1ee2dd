// R = I_(v+1)(x) / I_v(x), for v >= -1. It is odd in x. One method serves every v and x, Perron's
// continued fraction (Gautschi and Slavik, Math. Comp. 32, 1978), with c_k = 2 v + 2 + k:
//   R = x / (c_0 + x - a_1 / (c_1 + 2 x - a_2 / (c_2 + 2 x - ...))),  a_k = (2 v + 2 k + 1) x.
// At its slowest, at low orders and x near half its length, each level gains one bit.
// The slope 1 - R^2 - (2 v + 1) R / x would cancel at large x, so the fraction is differentiated.
// Error: within 16 ulps + eps (|v dR/dv| + |x dR/dx|) in float32, and twice that in float64.
#pragma once

#include "functions/modified_bessel/quotient_derivatives.h"
#include "methods/fast_or_careful.h"

namespace specialops {

template <class D, class V>
SO_INLINE D perron_term(D start, V step, int count) {
  return with_plain(start, fma(step, Scalar<V>(count), plain(start)));
}

// For finite v >= -1 and x >= 0. The slope has no slope of its own in v.
template <class D, class V>
SO_SHARED ValueAndSlope<D> iv_ratio_in_range(D v, V x, bool with_slope) {
  // c_k and x are measured in units of 2 v + 2 x + 16, whose reciprocal may underflow.
  const V scale = reciprocal(fma(plain(v), 0.0625, fma(x, 0.0625, 0.5)));
  const V unit = scale * 0.03125, share = x * scale * 0.03125;
  const D first = (v + 1) * scale * 0.0625;
  const D base = first + share * 2, weight = first * share;
  const V weight_step = unit * share;
  // A level's denominator is upper / lower, and its slope in log(1 / x) is rise / lower^2, if the
  // level is divided by x.
  constexpr int kLevels = kIsSingle<V> ? 21 : 50;
  D upper = perron_term(base, unit, kLevels), lower = 1.5;
  V rise = 0;
  SO_UNROLL
  for (int k = kLevels; k > 1; --k) {
    const D a = perron_term(weight, weight_step, 2 * k + 1), rest = a * lower;
    if (with_slope) {
      const V own = fma(perron_term(plain(first), unit, k), plain(upper), -plain(rest));
      rise = fma(own, plain(upper), plain(a) * rise);
    }
    lower = upper;
    upper = fma(perron_term(base, unit, k), upper, -rest);
  }
  // The top two levels, with the terms that cancel beside v = -1 taken out.
  const D second = first + unit, third = perron_term(first, unit, 3);
  const D excess = fma(-third, lower, upper * 2) * share;
  const D numerator = fma(second, upper, excess),
          denominator = fma(first, numerator, excess * share);
  const D value = divide(numerator, denominator) * (x * scale) * 0.03125;
  const V second_order =
      fma(-plain(third), rise, plain(upper) * plain(upper) * 2) * (share * share);
  const V inverse = reciprocal(plain(denominator));
  const V top =
      fma(plain(first) * plain(numerator), plain(numerator), -plain(second) * second_order);
  return {with_plain(value, select((value > 1) & (v >= -0.5), V(1), plain(value))),
          top * inverse * inverse * scale * 0.03125};
}

SO_INLINE bool has_iv_ratio(double v, double x) {
  return v >= -1 && x >= 0 && (v < infinity() || x < infinity());
}

template <class D>
SO_OUTLINE ValueAndSlope<D> iv_ratio_anywhere(D v, double x, bool with_slope) {
  const double order = scalar(plain(v));
  if (!has_iv_ratio(order, x)) return {undefined<D>(), undefined<D>()};
  if (order == infinity() || x == infinity()) return {double(x == infinity()), 0};
  if (order == -1 && x < 0x1p-100) {
    const double pole = 2 / x;
    return {with_derivatives(v, pole, -pole * pole * pole, 0, 0), -pole / x};
  }
  return iv_ratio_in_range(v, Double(x), with_slope);
}

struct IvRatioMethod {
  static constexpr bool kWidens = false;
  bool with_slope;

  template <class V>
  SO_MEMBER Mask<V> suits(V v, V x) const {
    return (v >= -1) & (v <= kLargest<V>)&(v + 1 + x > 0x1p-20);
  }

  template <class D, class V>
  SO_MEMBER ValueAndSlope<D> fast(D v, V x) const {
    return iv_ratio_in_range(v, x, with_slope);
  }

  // Rounding may have taken the smallest normal numbers to zero.
  template <class V>
  SO_MEMBER Mask<V> doubtful(V, V, V value) const {
    return value == 0;
  }

  template <class D>
  SO_MEMBER ValueAndSlope<D> careful(D v, double x) const {
    return iv_ratio_anywhere(v, x, with_slope);
  }
};

struct IvRatio {
  template <class Wanted, class V>
  SO_MEMBER Results<Wanted, V> operator()(Wanted, V v, V x) const {
    Results<Wanted, V> f = evaluate<Wanted>(IvRatioMethod{Wanted::kOrder > 0}, v, abs(x));
    SO_UNROLL
    for (int i = 0; i <= Wanted::kInParameters; ++i) f.at[i] = times_sign_of(f.at[i], x);
    return f;
  }

  // For the second and higher derivatives.
  template <int kLevels>
  SO_MEMBER Double operator()(Derivative<kLevels> wanted, Double v, Double x) const {
    Double size = abs(x);
    if (!has_iv_ratio(scalar(v), scalar(size))) return not_a_number();
    if (any((v == infinity()) | (size == infinity()))) return 0;
    // Nearer to the pole they have all overflowed, and x^2 would underflow.
    if (any(v == -1)) size = greater(size, Double(0x1p-400));
    const Double speed = quotient_speed(v + 1, size * size / 4);
    const auto order = wanted.seed(0, v, speed);
    const int k = wanted.in_variable;
    const Double f = pick_at_speed(
        wanted, quotient_derivative(BesselQuotient::kRatio, order, order + 1, scalar(size), k),
        speed);
    return k % 2 ? f : times_sign_of(f, x);
  }
};

}  // namespace specialops
