// I0, I1, K0 and K1, plain or scaled by exp(-+x).
//   I, x < 3 (6 in float64)   a polynomial in x^2
//   K, x <= 1                 -+I log(x) plus a polynomial in x^2 (DLMF 10.31.1)
//   beyond                    exp(+-x) / sqrt(x) times a polynomial in 1 / x (DLMF 10.40.1-2)
// Each factor is kept as 1 + small, so that their product is rounded about once.
// Error: under 4 ulps in float32 and 8 in float64.
#pragma once

#include "functions/bessel/bessel.h"
#include "functions/modified_bessel/generated/low_orders.h"

namespace specialops {

// lead (1 + excess)
template <class V>
struct Factored {
  V lead, excess;
};

template <Bessel kKind, int kOrder, class V>
SO_INLINE Factored<V> modified01_near(V x, V log_x) {
  const V t = x * x;
  if constexpr (kKind == Bessel::I) {
    return {kOrder ? x * 0.5 : V(1), t * (kOrder ? i1_near(t) : i0_near(t))};
  } else if constexpr (kOrder == 0) {
    return {fma(-log_x * t, k0_log_factor(t), k0_rest(t)) - log_x, 0};
  } else {
    const V half = log_x * 0.5;
    return {divide(V(1), x), t * (fma(half * t, k1_log_factor(t), k1_rest(t)) + half)};
  }
}

// The scaled function over its leading term, less 1, is t times this, at t = 1 / x.
template <Bessel kKind, int kOrder, class V>
SO_INLINE V modified01_series(V t) {
  if constexpr (kKind == Bessel::I) return kOrder ? i1_far(t) : i0_far(t);
  return kOrder ? k1_far(t) : k0_far(t);
}

// What the two orders share, at x >= 0.
template <Bessel kKind, bool kScaled, class V>
class Modified01At {
  static constexpr bool kIsI = kKind == Bessel::I;
  static constexpr Scalar<V> kVast = kIsSingle<V> ? 0x1p100 : 0x1p1000;  // 1 / x is negligible.

 public:
  SO_MEMBER explicit Modified01At(V x)
      : x_(x),
        near_(kIsI ? x < kISeam<V> : x <= 1),
        t_(reciprocal(select(x > kVast, V(kVast), x))) {
    constexpr Scalar<V> kSquare = kIsI ? kInverseTwoPi<V> : kHalfPi<V>;
    constexpr Scalar<V> kSquareLow = kIsI ? kInverseTwoPiLow<V> : kHalfPiLow<V>;
    lead_ = rsqrt_estimate(x) * (kIsI ? kSqrtInverseTwoPi<V> : kSqrtHalfPi<V>);
    const V root = x * lead_;
    const V residual = fma(fma(x, lead_, -root), -lead_, fma(-root, lead_, kSquare));
    newton_ = fma(residual, 1 / (2 * kSquare), kSquareLow / (2 * kSquare));
    // The near form is plain and the far one scaled, so each result needs one of the two mended.
    needs_exp_ = kScaled ? near_ : !near_;
    if (any(needs_exp_)) {
      constexpr Scalar<V> kBeyond = kIsSingle<V> ? 110 : 750;
      const V size = select(needs_exp_, select(x > kBeyond, V(kBeyond), x), V(0));
      const auto [r, exponent] = reduce_by_ln2(kIsI == kScaled ? -size : size);
      growth_ = fma(r * r, exp_tail(r), r);
      power_ = one_sided_power<kReach, V>(exponent);
    }
    if (!kIsI && any(near_)) log_ = log_normal(x);
  }

  template <int kOrder>
  SO_MEMBER V order() const {
    Factored<V> f{lead_, far_excess<kOrder>()};
    if (any(near_)) {
      const Factored<V> near = modified01_near<kKind, kOrder>(x_, log_);
      f = {select(near_, near.lead, f.lead), select(near_, near.excess, f.excess)};
    }
    return multiplied_out(f);
  }

  // I0 - I1 / x, or K0 + K1 / x, given its terms, which may leave the range before it does.
  SO_MEMBER V slope_of_first(V zeroth, V quotient) const {
    const V t = kIsI ? -t_ : t_;
    const V far = multiplied_out({lead_, far_excess<0>() + fma(t, far_excess<1>(), t)});
    return select(near_, kIsI ? zeroth - quotient : zeroth + quotient, far);
  }

  // Scaled order 1 less order 0, which cancel at large x.
  SO_MEMBER V difference() const {
    const V far = lead_ * t_ * (modified01_series<kKind, 1>(t_) - modified01_series<kKind, 0>(t_));
    return select(near_, order<1>() - order<0>(), select(x_ > kVast, V(0), fma(far, newton_, far)));
  }

  // I1 - I2 / x, or K1 + K2 / x, given the two orders.
  SO_MEMBER V curvature_of_first(V zeroth, V first) const {
    const V t = kIsI ? -t_ : t_, square = t * t * 2;
    const V excess = fma(far_excess<1>(), square + 1, square) + fma(t, far_excess<0>(), t);
    V near = first + (first / x_ * 2 + (kIsI ? -zeroth : zeroth)) / x_;
    if (kIsI) {
      const V series = x_ * order_one_curvature(x_ * x_);
      near = select(x_ < 0.5, kScaled ? series * power_.times(1 + growth_) : series, near);
    }
    return select(near_, near, multiplied_out({lead_, excess}));
  }

  // That of the scaled function, by its fit. Here the terms of its equation cancel.
  template <int kOrder>
  SO_MEMBER V far_curvature() const {
    using J = Jet<V, 2>;
    const J t = variable<J>(t_), series = t * modified01_series<kKind, kOrder>(t);
    const V slopes = fma(series.slope[0].slope[0], t_, series.value.slope[0] * 3);
    return select(x_ > kVast, V(0),
                  lead_ * t_ * t_ * fma(slopes, t_, fma(plain(series), 0.75, 0.75)));
  }

 private:
  // The side on which the exponential may be out of range where the result is not.
  static constexpr int kReach = kScaled ? 0 : kIsI ? 1 : -1;

  template <int kOrder>
  SO_MEMBER V far_excess() const {
    const V series = t_ * modified01_series<kKind, kOrder>(t_);
    return series + (kIsSingle<V> ? newton_ : fma(series, newton_, newton_));
  }

  SO_MEMBER V multiplied_out(Factored<V> f) const {
    const V value = fma(f.lead, f.excess + fma(f.excess, growth_, growth_), f.lead);
    return with_limits(kScaled ? power_.times(value) : select(near_, value, power_.times(value)));
  }

  SO_MEMBER V with_limits(V value) const {
    if constexpr (kIsI && !kScaled) return select(x_ > 1000, V(infinity()), value);
    value = select(x_ > kLargest<V>, V(0), value);
    if constexpr (kIsI) return value;
    return select(x_ < kSmallest<V>, select(x_ < 0, V(not_a_number()), V(infinity())), value);
  }

  V x_;
  Mask<V> near_, needs_exp_;
  V t_, lead_, newton_, growth_ = 0, log_ = 0;
  PowerOfTwo<V> power_ = one_sided_power<kReach, V>(0);
};

template <Bessel kKind, int kOrder, bool kScaled>
struct Modified01 {
  template <class V>
  SO_MEMBER V operator()(Value, V x) const {
    constexpr bool kIsI = kKind == Bessel::I;
    const V value = Modified01At<kKind, kScaled, V>(kIsI ? abs(x) : x).template order<kOrder>();
    return kIsI && kOrder == 1 ? times_sign_of(value, x) : value;
  }

  // DLMF 10.29.2-3. At the cusp of scaled I0 the slope is that from the right.
  template <class V>
  SO_MEMBER Outputs<V, 2> operator()(WithSlope, V signed_x) const {
    constexpr bool kIsI = kKind == Bessel::I;
    const V x = kIsI ? abs(signed_x) : signed_x;
    const Modified01At<kKind, kScaled, V> at(x);
    const V zeroth = at.template order<0>(), first = at.template order<1>();
    V slope;
    if constexpr (kOrder == 0) {
      slope = kScaled ? at.difference() : first;
      slope = kIsI ? select(signed_x < 0, -slope, slope) : select(x < kSmallest<V>, -first, -slope);
      return {zeroth, slope};
    } else {
      const V quotient = kIsI ? select(x < 0x1p-60, V(0.5), first / x) : first / x;
      if constexpr (kScaled) {
        slope = (kIsI ? -at.difference() : at.difference()) - quotient;
      } else {
        slope = at.slope_of_first(zeroth, quotient) * (kIsI ? 1 : -1);
      }
      if constexpr (kIsI) return {times_sign_of(first, signed_x), slope};
      return {first, select(x < kSmallest<V>, -first, slope)};
    }
  }

  template <class V>
  SO_MEMBER V operator()(Hessian, V signed_x) const {
    constexpr bool kIsI = kKind == Bessel::I;
    const V x = kIsI ? abs(signed_x) : signed_x;
    const Modified01At<kKind, kScaled, V> at(x);
    const V zeroth = at.template order<0>(), first = at.template order<1>();
    const V of_first =
        at.slope_of_first(zeroth, kIsI ? select(x < 0x1p-60, V(0.5), first / x) : first / x);
    V curvature = kOrder ? at.curvature_of_first(zeroth, first) : of_first;
    if constexpr (kScaled) {
      const V near = kOrder ? (curvature + first) - of_first * 2 : (curvature + zeroth) - first * 2;
      curvature =
          select(x < (kIsSingle<V> ? 5 : 16), select(curvature > kLargest<V>, curvature, near),
                 at.template far_curvature<kOrder>());
    }
    return kIsI && kOrder == 1 ? select(signed_x < 0, -curvature, curvature) : curvature;
  }
};

using I0 = Modified01<Bessel::I, 0, false>;
using I1 = Modified01<Bessel::I, 1, false>;
using I0e = Modified01<Bessel::I, 0, true>;
using I1e = Modified01<Bessel::I, 1, true>;
using K0 = Modified01<Bessel::K, 0, false>;
using K1 = Modified01<Bessel::K, 1, false>;
using K0e = Modified01<Bessel::K, 0, true>;
using K1e = Modified01<Bessel::K, 1, true>;

}  // namespace specialops
