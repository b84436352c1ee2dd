// The k-th positive zero of J_v. Debye's phase (DLMF 10.19.6) places it to within a fiftieth of a
// half wave, and steps that are exact for a sinusoid refine it. Its slope in v is minus J's over
// J's in x. Higher ones come from Watson's integral for it (DLMF 10.21.17), in which nothing
// cancels. Error: under 4 ulps.
#pragma once

#include "functions/bessel/complex/low_orders.h"
#include "functions/bessel/functions.h"

namespace specialops {

// The x > v at which w - v atan(w / v), with w = sqrt(x^2 - v^2), has this value; and its slope in
// v.
template <class V>
SO_INLINE ValueAndSlope<V> inverse_phase(V v, V phase) {
  // Either term is the solution in one limit, and Newton's method descends from their sum.
  V w = phase + lesser(v * (kPi<V> / 2), rough_cube_root(greater(phase * v * v * 3, V(1)))), angle,
    square;
  SO_NO_UNROLL
  for (int step = 0; step < 4; ++step) {
    const V unit = reciprocal(w + v), t = divide(w, v), t2 = t * t;
    angle = argument_of(Complex<V>{v * unit, w * unit}), square = fma(w, w, v * v);
    const V own = select(w < v, -w * t2 * arctangent_tail(t2), fma(-v, angle, w));
    w = fma(phase - own, divide(square, w * w), w);
  }
  const V x = sqrt_normal(fma(w, w, v * v));
  return {x, divide(angle * x, w)};
}

// Watson's integral, over s = 2 x sinh(t), by the trapezoidal rule in log(s).
template <class D>
SO_OUTLINE D zero_slope_by_watson(D v, D x) {
  constexpr double kStep = 0.1875;
  const D inverse = 0.5 / x;
  D sum = 0;
  SO_NO_UNROLL
  for (double u = -42; u < 4; u += kStep) {
    const Double s = exp(Double(u));
    const Double k0 =
        any(s < 1) ? k_by_series(Double(0), Complex<Double>{s, 0}).lower.real
                   : k_by_recurrence(Double(0), Complex<Double>{s, 0}, s * 2).lower.real * exp(-s);
    const D sinh = inverse * s, cosh = sqrt_normal(fma(sinh, sinh, 1));
    const D t = log1p(fma(sinh, sinh / (cosh + 1), sinh));
    sum = fma(exp(v * t * -2) / cosh, k0 * s * kStep, sum);
  }
  return sum;
}

struct JvZero {
  template <int kOrder, class V>
  SO_MEMBER auto operator()(UpTo<kOrder, false>, V order, V index) const {
    // An index arrives clamped to 2^30.
    const Mask<V> is_defined =
        (order > -kSmallest<V>)&(order <= kHighestBesselOrder) & (index >= 1) & (index < 0x1p30);
    const V v = select(is_defined, abs(order), V(0)), k = select(is_defined, index, V(1));
    auto [x, slope] = inverse_phase(v, (k - 0.25) * kPi<V>);
    // Further out that is final, and the digits of x may not tell one zero from the next.
    const Mask<V> refines = k < (kIsSingle<V> ? 0x1p12 : 0x1p28);
    const CylinderFunction<false> j(0);
    SO_NO_UNROLL
    for (int step = 0; step < (kIsSingle<V> ? 2 : 3); ++step) {
      const auto f = j(WithSlope(), v, x);
      const V newton = -f.at[0] / f.at[1], inverse = reciprocal(x);
      const V second_order = newton * newton * ((x - v) * inverse * ((x + v) * inverse));
      x = select(refines,
                 fma(newton, fma(second_order, -1.0 / 3, fma(newton * 0.5, inverse, 1)), x), x);
    }
    const V nan = not_a_number();
    if constexpr (kOrder == 0) {
      return select(is_defined, x, nan);
    } else {
      const auto f = j(WithPartials(), v, x);
      slope = select(refines, -f.at[1] / f.at[2], slope);
      return Outputs<V, 2>{select(is_defined, x, nan), select(is_defined, slope, nan)};
    }
  }

  SO_MEMBER Double operator()(Derivative<0> wanted, Double v, Double k) const {
    using D = Jet<Double, 2>;
    const int n = wanted.in_variable;
    const Double x = (*this)(Value(), v, k);
    if (n < 1 || n > 3 || any(is_nan(x))) return not_a_number();
    // Each pass finds one more derivative.
    const D order = variable<D>(v);
    D slope = 0;
    SO_NO_UNROLL
    for (int pass = 0; pass < n; ++pass) {
      slope = zero_slope_by_watson(
          order, with_derivatives(order, x, plain(slope), slope.value.slope[0], 0));
    }
    return n == 1 ? plain(slope) : n == 2 ? slope.value.slope[0] : slope.slope[0].slope[0];
  }
};

// Along a zero, J's second derivative vanishes too. The zero's rounding costs its square in ulps.
struct JvZeroHessian : SecondOrder<JvZero, Derivative<0>, 1> {
  static constexpr bool kNeedsFloat64 = true;

  template <class V>
  SO_MEMBER Mask<V> suits(V v, V k) const {
    return (v >= 0) & (v <= 256) & (k >= 1) & (k <= 128);
  }

  template <class V>
  SO_MEMBER Outputs<V, 1> fast(V v, V k) const {
    const V x = JvZero()(Value(), v, greater(k, V(1)));
    const auto j =
        cylinder_in_range({Bessel::J, false, true}, variable<Jet<V, 2>>(v), x).multiplied_out();
    const V per_slope = reciprocal(plain(j.slope)), rate = -j.value.value.slope[0] * per_slope;
    return {sum_unless_cancelled(-j.value.slope[0].slope[0] * per_slope,
                                 j.slope.value.slope[0] * per_slope * rate * -2, rate * rate / x)};
  }
};

}  // namespace specialops
