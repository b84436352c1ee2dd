// The spherical Bessel functions of orders 0 to 3.
//   j, x < 1 + 0.8 n   the power series (DLMF 10.53.1), summed as one fraction
//   y, x < 2^-30       its leading term (DLMF 10.52.2)
//   elsewhere          upward from the sine and cosine (DLMF 10.51.1-2)
// Error: within 8 ulps + eps |x df/dx|.
#pragma once

#include "elementary/sine.h"
#include "functions/bessel/kind.h"
#include "methods/fast_or_careful.h"

namespace specialops {

template <class Form>
SO_OUTLINE Outputs<Double, 2> closed_at_extreme(double n, double x) {
  return Form::at_extreme(n, x);
}

template <Bessel kKind>
struct ClosedSpherical {
  static constexpr bool kIsJ = kKind == Bessel::J;

  template <class V>
  SO_INLINE Mask<V> serves(V n) {
    return (n >= 0) & (n <= 3);
  }

  template <class V>
  SO_INLINE ValueAndSlope<V> with_slope(V n, V signed_x) {
    const V x = abs(signed_x);
    const auto phase = reduce_by_pi<V>(x, 0, 0);
    const V complement = (kPiHigh<V> / 2 - abs(phase.r)) + kPiMiddle<V> / 2;
    const V cosine = ReducedPhase<V>{complement, phase.rounded}.sine();
    ValueAndSlope<V> f = upward(n, reciprocal(x), phase.sine(), cosine);
    Mask<V> is_extreme = !(x < (kIsSingle<V> ? 0x1p19 : kCodyWaiteLimit));
    if constexpr (kIsJ) {
      const Mask<V> near = x < fma(n, 0.8, 1);
      if (any(near)) f = select(near, by_series(n, x), f);
    } else {
      is_extreme = is_extreme | (x < 0x1p-20);
    }
    const auto [value, slope] =
        patch(is_extreme, outputs(f.value, f.slope), closed_at_extreme<ClosedSpherical>, n, x).at;
    // DLMF 10.47.14
    const V parity = select(abs(n - 2) == 1, V(kIsJ ? -1 : 1), V(kIsJ ? 1 : -1));
    return select(signed_x < 0, ValueAndSlope<V>{value * parity, slope * -parity}, {value, slope});
  }

  template <class Wanted, class V>
  SO_MEMBER Results<Wanted, V> operator()(Wanted, V n, V x) const {
    return to_results<Wanted>(with_slope(n, x));
  }

  SO_INLINE Outputs<Double, 2> at_extreme(double n, double x) {
    if (!(x < infinity())) return x == x ? Outputs<Double, 2>{0, 0} : Outputs<Double, 2>{x, x};
    if (x < 0x1p-30) {
      double value = -scalar(double_factorial(Double(n))) / (2 * n + 1);
      for (int k = 0; k <= n; ++k) value /= x;
      return {value, -(n + 1) * value / x};
    }
    const auto f = upward<Double>(n, 1 / x, shifted_sine(x, 0, 0), shifted_sine(x, -0.5, 0));
    return {f.value, f.slope};
  }

 private:
  template <class V>
  SO_INLINE ValueAndSlope<V> upward(V n, V inverse, V sine, V cosine) {
    V lower = kIsJ ? cosine : sine, upper = kIsJ ? sine : -cosine;
    SO_UNROLL
    for (int k = 0; k < 3; ++k) {
      const Mask<V> climbs = n > Scalar<V>(k);
      if (!any(climbs)) break;
      const V next = fma(inverse * Scalar<V>(2 * k + 1), upper, -lower);
      lower = select(climbs, upper, lower);
      upper = select(climbs, next, upper);
    }
    const V value = upper * inverse;
    return {value, fma(-(n + 1), value, lower) * inverse};
  }

  template <class V>
  SO_INLINE V double_factorial(V n) {  // (2 n + 1)!!
    return select(n < 2, fma(n, 2, 1), fma(n, 90, -165));
  }

  template <class V>
  SO_INLINE ValueAndSlope<V> by_series(V n, V x) {
    const V q = x * x * -0.5;
    V numerator = 1, denominator = 1, in_q = 0;
    SO_UNROLL
    for (int k = kIsSingle<V> ? 7 : 13; k > 0; --k) {
      denominator = denominator * fma(n, Scalar<V>(2 * k), Scalar<V>(k * (2 * k + 1)));
      in_q = fma(in_q, q, numerator);
      numerator = fma(numerator, q, denominator);
    }
    // 1 exactly at n = 0 and x = 0.
    const V sum = divide(numerator, denominator * double_factorial(n));
    const V inverse = reciprocal(denominator * double_factorial(n));
    const V lower_power = select(n < 2, V(1), select(n < 3, x, x * x));
    const V slope = select(n == 0, (0 - x) * in_q, fma(q + q, in_q, n * numerator) * lower_power);
    return {sum * lower_power * select(n == 0, V(1), x), slope * inverse};
  }
};

struct ClosedSphericalOf {
  Bessel kind;

  template <class V>
  SO_INLINE Mask<V> serves(V n) {
    return ClosedSpherical<Bessel::J>::serves(n);
  }

  template <class V>
  SO_MEMBER ValueAndSlope<V> with_slope(V n, V x) const {
    if (kind == Bessel::J) return ClosedSpherical<Bessel::J>::with_slope(n, x);
    return ClosedSpherical<Bessel::Y>::with_slope(n, x);
  }
};

}  // namespace specialops
