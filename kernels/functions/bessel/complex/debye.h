// Debye's expansions of I and K (DLMF 10.41.3-6) at w in the first quadrant, on packs or dual
// numbers. With W = sqrt(v^2 + w^2) and xi = W - v log((v + W) / w), K is exp(-xi) times a series.
// So is I with exp(xi), but above the turning point w = i v it lacks i exp(i pi v) K / pi.
#pragma once

#include "functions/bessel/debye.h"
#include "methods/complex_function.h"

namespace specialops {

// W^2, which does not cancel at the turning point.
template <class D, class Z>
SO_INLINE auto debye_square(D v, Complex<Z> w) {
  const auto [x, y] = w;
  return complex_of(fma(v - y, v + y, x * x), (x + x) * y);
}

// Whether truncation costs under 1 ulp. The quotient tested follows |xi - i pi v / 2|, which
// measures the distance from the turning point.
template <class V>
SO_INLINE Mask<V> is_debye_sound(V v, Complex<V> w) {
  const V size = larger_part(w), unit = reciprocal(greater(greater(size, abs(v)), V(1)));
  const V order = v * unit;
  const Complex<V> square = debye_square(order, w * unit);
  const V fourth = norm(square), least = unit * (kIsSingle<V> ? 32 : 44),
          reach = unit * kDebyeReach<V>;
  const V second_order = norm(square * 1.65 - order * order * 3) * (reach * reach);
  return (size > 0x1p40) |
         ((fourth >= least * least * (least * least)) & (fourth * sqrt(fourth) >= second_order));
}

// xi = real + i imaginary, plus w itself or else i pi v / 2. Those are applied exactly, later.
template <class D>
struct ComplexExponent {
  Extended<D> real, imaginary;
  Mask<D> lacks_argument, lacks_quarter_turn;
};

// The series of I (sign = 1) or K (-1), and its derivative but for that of exp(sign xi).
template <class D>
using DebyeFactor = ValueAndSlope<Complex<D>>;

template <class D, class Z>
struct ComplexDebye {
  using V = Plain<D>;
  D v;
  Complex<Z> w;
  Complex<D> root, inverse;  // W and 1 / W
  Complex<D> h, decay;       // v / (W + w) and w / (W + v)
  Mask<V> is_far;            // |h| <= 1/2
  DebyeSum<Complex<D>> u, t;

  SO_MEMBER ComplexDebye(D v, Complex<Z> w, bool with_slope) : v(v), w(w) {
    const Mask<V> huge = larger_part(w) > (kIsSingle<V> ? 0x1p60 : 0x1p500);
    root = select(huge, Complex<D>(w), sqrt(debye_square(v, w)));
    inverse = reciprocal(root);
    h = reciprocal(fma(root, 0.5, w * 0.5)) * (v * 0.5);
    is_far = norm(plain(h)) <= 0.25;
    // The first form's slopes do not cancel at large w.
    decay = select(is_far, -h + 1, Complex<D>(w)) * reciprocal(select(is_far, h + 1, root + v));
    u = t = debye_sum<false>(inverse * v, inverse, 1);
    if (with_slope) t = debye_sum<true>(inverse * v, inverse, 1);
  }

  // The slope is that of the product with exp(sign xi), given `rate` in place of sign xi'.
  SO_MEMBER DebyeFactor<D> factor(Scalar<V> sign, Complex<D> rate) const {
    const Complex<D> series = fma(u.odd, sign, u.even);
    return {series, series * rate - w * inverse * inverse * fma(t.odd, sign, t.even)};
  }

  SO_MEMBER ComplexExponent<D> exponent() const {
    // About the turning point, the argument of J takes the place of w.
    const Complex<Z> turned = -times_i(w);
    const Complex<D> other = root * reciprocal(turned + v);
    const Mask<V> is_inner = (norm(plain(other)) <= 0.25) & (larger_part(w) < plain(v) * 2);
    const Mask<V> is_outer = is_far & !is_inner;
    const Mask<V> has_series = is_inner | is_outer;
    ComplexExponent<D> xi{{0, 0}, {0, 0}, is_outer, !is_outer};
    if (any(has_series)) {
      // With s = tanh(t / 2), it is w (cosh(t) - 1) - v t, or turned sinh(t) - v t. Both are
      // stationary in t, so the rounding of s does not matter.
      const Complex<D> s = select(is_outer, h, other), square = s * s;
      Complex<D> tail = 0;
      SO_UNROLL_IF(kIsLight<Complex<D>>)
      for (int k = kIsSingle<V> ? 11 : 25; k > 0; --k)
        tail = fma(tail, square, Scalar<V>(2) / (2 * k + 1));
      const Complex<D> lead = (select(is_outer, 0, Complex<D>(turned)) - v) * 2;
      const Complex<D> argument = select(is_outer, w, turned);
      const Complex<D> first = fma(select(is_outer, tail * s, tail), v * -0.5, argument);
      const Complex<D> rest = select(is_outer, square, square * s) * 2 *
                              fma(argument, square * reciprocal(-square + 1), first);
      const Extended<D> along{lead.real, 0}, across{lead.imaginary, 0};
      xi.real = s.real * along + -(s.imaginary * across) + Extended<D>{rest.real, 0};
      xi.imaginary = s.real * across + s.imaginary * along + Extended<D>{rest.imaginary, 0};
    }
    if (any(!has_series)) {
      const ExtendedComplex<D> angle = log_extended(-times_i(decay));
      // What rounding has taken from the quotient, and from its divisor.
      const Extended<V> divisor = exact_sum(plain(root.real), plain(v));
      const Complex<V> g = plain(decay), rounded{divisor.high, plain(root.imaginary)};
      const Complex<V> lost = (fma(-g, rounded, plain(w)) - g * divisor.low) * reciprocal(plain(w));
      const Extended<D> real{angle.high.real, angle.low + lost.real};
      const Extended<D> imaginary{angle.high.imaginary, lost.imaginary};
      xi.real = select(has_series, xi.real, v * real + Extended<D>{root.real, 0});
      xi.imaginary =
          select(has_series, xi.imaginary, v * imaginary + Extended<D>{root.imaginary, 0});
    }
    return xi;
  }
};

}  // namespace specialops
