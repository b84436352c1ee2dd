// Every Bessel function of real order at a complex z, as a I + b K at w in the first quadrant
// (DLMF 10.27.2-11, 10.34.1-2). Up to conjugation z is w or w exp(-i pi) for I and K, and
// w exp(+-i pi / 2) for the others. The weights are written so that they never cancel.
// Error: within 32 ulps + 2 eps (|v df/dv| + |z df/dz|) of the modulus in float32, and twice that
// in float64.
#pragma once

#include "functions/bessel/complex/modified.h"
#include "functions/bessel/limits.h"

namespace specialops {

constexpr double kHighestComplexOrder = 1e6;

// The numbers are attributes of exported programs.
struct ComplexBessel {
  enum Kind { kJ = 0, kY = 1, kI = 2, kK = 3, kH1 = 4, kH2 = 5 } kind;
  enum Form { kPlain = 0, kScaled = 1, kSpherical = 2 } form;

  SO_MEMBER bool is_modified() const { return kind == kI || kind == kK; }
  // The others are scaled by the exponential of a real part alone.
  SO_MEMBER bool has_holomorphic_scale() const { return form == kScaled && kind >= kK; }
};

template <class D>
struct Weights {
  Complex<D> of_i, of_k;
};

// Where z lies, for one function.
template <class V>
struct Quadrant {
  Mask<V> is_left, is_conjugated;
  Mask<V> is_recessive;  // The function is a multiple of K.
  Complex<V> w;

  SO_MEMBER Quadrant(ComplexBessel f, Complex<V> z) : is_left(z.real < 0) {
    const Mask<V> below = has_sign_bit(z.imaginary);
    const V x = abs(z.real), y = abs(z.imaginary);
    w = f.is_modified() ? Complex<V>{x, y} : Complex<V>{y, x};
    is_conjugated = differ(below, f.is_modified() ? is_left : !is_left);
    is_recessive = f.kind == f.kK    ? !is_left
                   : f.kind == f.kH1 ? !below
                   : f.kind == f.kH2 ? below
                                     : everywhere<V>(false);
  }
};

// `turn` is exp(i pi v / 2), and `reflected` the sine and cosine of pi v if v < 0, or else 0.
template <class D, class V>
SO_INLINE Weights<D> weights(ComplexBessel f, Quadrant<V> at, Mask<V> negative, Complex<D> turn,
                             SineAndCosine<D> reflected, Mask<V> i_lacks_k) {
  const Complex<D> half_turn = conjugate_if(negative, turn * turn);
  const Complex<D> own = conjugate_if(!at.is_left, turn), other = conjugate(own);
  const V side = select(at.is_left, V(1), V(-1));
  constexpr Scalar<V> kConstant = kTwoOverPi<V>;
  Weights<D> c;
  Mask<V> cancels = everywhere<V>(false);
  if (f.kind == f.kJ || f.kind == f.kI) {
    c.of_i = f.kind == f.kJ ? own : select(at.is_left, other * other, 1);
    c.of_k = c.of_i * (reflected.sine * -kConstant);
  } else if (f.kind == f.kY) {
    c = {times_i(own) * side, select(negative, own * reflected.cosine, other) * -kConstant};
  } else if (f.kind == f.kK) {
    c = {Complex<V>{0, kPi<V>}, select(at.is_left, half_turn, 1)};
    cancels = at.is_left;
  } else {
    const Complex<D> dominant = select(negative, own * own * own, other);
    c = {own * 2, times_i(select(at.is_recessive, -other, dominant)) * (side * kConstant)};
    cancels = !at.is_left;
  }
  const Complex<D> more = times_i(c.of_i * half_turn) * kInversePi<V>;
  c.of_k = select(i_lacks_k & !at.is_recessive, select(cancels, 0, c.of_k + more), c.of_k);
  return c;
}

template <class D>
struct ComplexSolution {
  ValueAndSlope<Complex<D>> f;
  // Beside one of the first zeros, where the terms cancel and the rounding of z excuses little.
  Mask<D> is_doubtful;
};

// At the order v + shift, up to kHighestComplexOrder, and a finite z with a normal part. The slope
// leaves out that of a scale which is not holomorphic.
template <class D, class V>
SO_SHARED ComplexSolution<D> complex_bessel(ComplexBessel f, D v, int shift, Complex<V> z,
                                            bool with_slope) {
  Quadrant<V> at(f, z);
  const D order = v + Scalar<V>(shift), size = abs(order);
  const Mask<V> negative = order < 0;
  // There the result has left the range already, and a slope would do so on the way.
  constexpr Scalar<V> kTiny = kIsSingle<V> ? 0x1p-60 : 0x1p-500;
  const V smallness = larger_part(at.w);
  const Complex<V> w =
      select((smallness < kTiny) & (size > 8), at.w * unit_scale(smallness) * kTiny, at.w);

  const V growth = f.form == f.kScaled ? select(at.is_recessive, V(1), V(-1)) : V(0);
  const SlopeForm<V> form{with_slope, f.has_holomorphic_scale() ? growth : V(0),
                          Scalar<V>(f.form == f.kSpherical ? 0.5 : 0)};
  const ModifiedPair<D> pair = modified_pair(size, w, form, !at.is_recessive);

  const Complex<D> turn = times_i_to(on_unit_circle(sin_cos_pi(v * 0.5)), shift);
  SineAndCosine<D> reflected{0, 0};
  if (any(negative)) {
    const auto [sine, cosine] = reflection(v, shift);
    reflected = {select(negative, -sine, D(0)), cosine};
  }
  Weights<D> c = weights(f, at, negative, turn, reflected, pair.i_lacks_k);

  const ComplexExponent<D>& e = pair.exponent;
  const Complex<V> along = on_unit_circle(sin_cos(w.imaginary));
  Complex<D> phase = select(e.lacks_argument, Complex<D>(along),
                            select(e.lacks_quarter_turn, conjugate_if(negative, turn), 1));
  if (kDepth<D> > 0 || any((e.imaginary.high != 0) | (e.imaginary.low != 0))) {
    phase = phase * on_unit_circle(sin_cos(e.imaginary.high, e.imaginary.low));
  }
  c = {c.of_i * phase, c.of_k * conjugate(phase)};
  Extended<V> common{0, 0};
  if (f.has_holomorphic_scale() || f.form == f.kSpherical) {
    Complex<V> factor = conjugate_if(!at.is_recessive, along);
    if (f.form == f.kSpherical) {
      const V scale = unit_scale(larger_part(w));
      const Complex<V> turned = times_i(w * scale);
      factor = reciprocal(sqrt(select(at.is_left, turned, -turned))) * kSqrtHalfPi<V>;
      common = V(0.5) * log_of_power(scale);
    }
    c = {c.of_i * factor, c.of_k * factor};
  }

  const V x = lesser(w.real, V(kLargest<V> / 4)), whole = select(e.lacks_argument, V(1), V(0));
  const auto term = [&](Scalar<V> sign, Complex<D> weight,
                        ValueAndSlope<Complex<D>> part) SO_LAMBDA {
    const Extended<V> rest = common + Extended<V>{fma(whole, sign, growth) * x, 0};
    const Extended<D> exponent = (sign > 0 ? e.real : -e.real) + Extended<D>{rest.high, rest.low};
    const ScaledComplex<D> scale{scaled_exp(exponent), weight};
    return ValueAndSlope<Complex<D>>{scale.times(part.value), scale.times(part.slope)};
  };
  ValueAndSlope<Complex<D>> sum = term(-1, c.of_k, pair.k);
  const V of_k = larger_part(sum.value);
  if (any(!at.is_recessive)) {
    const auto [value, slope] = term(1, c.of_i, pair.i);
    sum = select(at.is_recessive, sum, {sum.value + value, sum.slope + slope});
  }

  const Complex<D> in_z = f.is_modified() ? sum.slope : times_i(sum.slope);
  const Mask<V> is_entire = everywhere<V>(f.kind == f.kJ || f.kind == f.kI) & is_integer(plain(v));
  const Mask<V> is_real = everywhere<V>(f.kind < f.kH1) &
                          ((!at.is_left) | is_entire | everywhere<V>(f.form == f.kSpherical));
  return {{real_on_the_axis(z, is_real, conjugate_if(at.is_conjugated, sum.value)),
           real_on_the_axis(z, is_real,
                            conjugate_if(at.is_conjugated, select(at.is_left, -in_z, in_z)))},
          (smallness < 4) & (larger_part(sum.value) < of_k * 0.25)};
}

// The limits along the positive real axis.
template <class D>
SO_OUTLINE ValueAndSlope<Complex<D>> complex_bessel_at_zero(ComplexBessel f, D v, int shift) {
  ValueAndSlope<D> parts[2] = {{0, 0}, {0, 0}};
  SO_NO_UNROLL
  for (int i = 0; i <= (f.kind >= f.kH1); ++i) {
    const auto kind = static_cast<Bessel>(f.kind >= f.kH1 ? i : f.kind);
    const double order = scalar(plain(v)) + shift;
    if (f.form != f.kSpherical) {
      parts[i] = value_and_slope_at_zero(kind, false, v, shift);
    } else if (kind == Bessel::Y) {
      parts[i] = {-infinity(), infinity()};
    } else {
      parts[i] = {order == 0.5 ? 1 : 0, order == 1.5 ? 1.0 / 3 : 0};
    }
  }
  const double sign = f.kind == f.kH2 ? -1 : 1;
  return {{parts[0].value, parts[1].value * sign}, {parts[0].slope, parts[1].slope * sign}};
}

// For any operands but z = 0.
template <class D, class V>
SO_INLINE ComplexSolution<D> complex_bessel_anywhere(ComplexBessel f, D v, int shift, Complex<V> z,
                                                     bool with_slope) {
  const V size = larger_part(z);
  const Mask<V> is_defined =
      (abs(v) <= kHighestComplexOrder + 0.5 * (f.form == f.kSpherical)) & (size >= kSmallest<V>);
  auto [result, is_doubtful] = complex_bessel(f, select(is_defined, v, D(0)), shift,
                                              select(is_defined, finite(z), 64), with_slope);
  if (SO_UNLIKELY(any(!(is_defined & (size <= kLargest<V>))))) {
    // Toward infinity it vanishes or overflows, and then needs a phase.
    const Mask<V> vanishes = (size > kLargest<V>)&(larger_part(result.value) <= kLargest<V>);
    const Mask<V> grows_along_real = everywhere<V>(f.is_modified());
    const V turning = select(grows_along_real, z.imaginary, z.real);
    const V growing = select(grows_along_real, z.real, z.imaginary);
    const Mask<V> oscillates = abs(turning) > kLargest<V>;
    result = select(vanishes | (oscillates & (abs(growing) <= kLargest<V>)), {0, 0}, result);
    const Complex<D> nan{undefined<D>(), undefined<D>()};
    result =
        select((!is_defined) | (oscillates & (larger_part(result.value) != 0)), {nan, nan}, result);
  }
  return {result, is_doubtful & is_defined};
}

}  // namespace specialops
