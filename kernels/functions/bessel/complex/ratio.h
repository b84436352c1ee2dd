// jv_ratio, J_(v+1) / J_v for v >= -1, from the ratio of I at w = |Im z| + i |Re z|. Its slopes
// come from dual numbers in both operands, since Riccati's equation for them cancels.
//   where debye.h is sound   its series, whose exponentials cancel or leave only exp(-2 xi)
//   elsewhere                the continued fraction (DLMF 10.33.1)
// Higher derivatives in z are in float64: from Riccati's equation near the poles, where it is
// stable, and from Cauchy's integral elsewhere.
// Error: within 32 ulps + 2 eps (|v df/dv| + |z df/dz|) of the modulus in float32, and twice that
// in float64.
#pragma once

#include "functions/bessel/complex/connection.h"
#include "methods/backward.h"
#include "methods/hessian.h"
#include "methods/taylor.h"

namespace specialops {

template <class D, class V = Plain<D>>
SO_INLINE Complex<D> ratio_by_debye(D v, Complex<D> w, Mask<V> wanted) {
  const ComplexDebye<D, D> at(v, w, true);
  DebyeFactor<D> f = at.factor(1, at.decay);
  const Mask<V> oscillates = wanted & (w.imaginary > v) & (w.real < 0x1p20);
  if (any(oscillates)) {
    const ComplexExponent<D> xi = at.exponent();
    const Mask<V> outer = xi.lacks_argument;
    // i exp(i pi v - 2 xi)
    const Complex<D> along = conjugate(on_unit_circle(sin_cos(select(outer, w.imaginary, D(0)))));
    const Complex<D> turn =
        along * on_unit_circle(sin_cos_pi(select(outer, v * 0.5, D(0)))) *
        on_unit_circle(sin_cos(select(oscillates, -xi.imaginary.high, D(0)), -xi.imaginary.low));
    const D size = exp((xi.real.rounded() + select(outer, w.real, D(0))) * -2);
    const Complex<D> weight = times_i(turn * turn) * size;
    const DebyeFactor<D> k = at.factor(-1, fma(reciprocal(w), v * -2, -at.decay));
    f = select(oscillates, {fma(weight, k.value, f.value), fma(weight, k.slope, f.slope)}, f);
  }
  return f.slope * reciprocal(f.value);
}

// Near 0 the fraction is multiplied through by w, so that no slope has a pole there.
template <class D, class V = Plain<D>>
SO_INLINE Complex<D> ratio_by_fraction(D v, Complex<D> w, Mask<V> wanted) {
  const V modulus = sqrt(norm(plain(w)));
  const Mask<V> near = modulus < 2;
  const Complex<D> inverse = reciprocal(w);
  const Complex<V> lost = inverse_residual(plain(w), plain(inverse)) * plain(inverse);
  const Complex<D> top = select(near, w, 1), rate = select(near, 1, inverse + lost) * 2;
  const V depth = select(wanted, miller_depth(plain(v), modulus) + 2, V(0));
  return backward<Complex<D>>(depth, 1, [&](V n, Complex<D> above) SO_LAMBDA {
    // The sum v + n is exact only at the last step, where it may cancel.
    const Complex<D> own = select(n == 1, rate * (v + 1), fma(rate, n, rate * v));
    Complex<D> bottom = fma(top, above, own);
    // A pole on the way must not become a NaN.
    const Mask<V> is_pole = (n > 1) & (larger_part(bottom) == 0);
    bottom.imaginary = bottom.imaginary + select(is_pole, V(kEpsilon<V> / 4), V(0));
    return top * reciprocal(bottom);
  });
}

// For any operands.
template <class D, class V = Plain<D>>
SO_SHARED Complex<D> bessel_ratio(D v, Complex<D> z) {
  const Complex<V> point = plain(z);
  const V size = larger_part(point);
  const Mask<V> is_defined = (v >= -1) & (v <= kHighestComplexOrder) & (size == size);
  // At v = -1 it is minus the inverse of the next ratio, which is z / 2 here.
  const Mask<V> is_steep = (v == -1) & (size < (kIsSingle<V> ? 0x1p-20 : 0x1p-200));
  const Mask<V> is_inside = is_defined & (size <= kLargest<V>);
  const Mask<V> left = has_sign_bit(point.real), below = has_sign_bit(point.imaginary);
  const Complex<D> w = select(
      is_inside,
      Complex<D>{select(below, -z.imaginary, z.imaginary), select(left, -z.real, z.real)}, 64);
  const D order = select(is_inside, v, D(0));
  // The series would lose its small terms to underflow.
  const Mask<V> is_far = is_debye_sound(plain(order), plain(w)) & !(size < 0x1p-30);
  Complex<D> r = 0;
  if (any(is_far)) r = ratio_by_debye(order, w, is_far);
  if (any(!is_far)) r = select(is_far, r, ratio_by_fraction(order, w, !is_far));
  if (SO_UNLIKELY(any(is_steep))) {
    // Its slope in v has overflowed by then, and must not do so on the way.
    const Complex<V> inverse = reciprocal(
        plain(w) * greater(V(1), unit_scale(size) * (kIsSingle<V> ? 0x1p-60 : 0x1p-500)));
    r = select(is_steep, reciprocal(fma(inverse, (v + 1) * 4, w)) * 2, r);
  }
  r = select(is_inside, r, 1);
  // The ratio of J at i conj(w) is i conj(r), and it is odd.
  Complex<D> f{select(left, -r.imaginary, r.imaginary), select(below, -r.real, r.real)};
  f.real = select(is_steep & (size < kSmallest<V>), D(times_sign_of(V(infinity()), -point.real)),
                  f.real);
  const Mask<V> has_limit = is_inside | (is_defined & (abs(point.imaginary) > kLargest<V>));
  return select(has_limit, real_on_the_axis(point, is_inside, f), {undefined<D>(), undefined<D>()});
}

template <class D>
SO_OUTLINE Complex<D> outlined_ratio(D v, Complex<D> z) {
  return bessel_ratio(v, z);
}

// Riccati's equation magnifies an error by about the exponential of this times the distance to the
// nearest pole.
SO_INLINE Double riccati_rate(Double v, Complex<Double> z) {
  return 2 * (sqrt(sqrt(norm(z * z - v * v))) + 1) / sqrt(norm(z));
}

// The k-th derivative of a ratio from its value, by r' = 1 + r^2 - (2 v + 1) r / z.
template <class D>
SO_INLINE Complex<D> by_riccati(Complex<D> value, D v, Complex<Double> z, int k) {
  Complex<D> series[kHighestInKernel + 1], over_z = 0;
  series[0] = value;
  SO_NO_UNROLL
  for (int n = 0; n < k; ++n) {
    over_z = (series[n] - over_z) * reciprocal(z);
    Complex<D> sum = over_z * fma(v, -2, -1) + double(n == 0);
    SO_NO_UNROLL
    for (int j = 0; j <= n; ++j) sum = fma(series[j], series[n - j], sum);
    series[n + 1] = sum * (1.0 / (n + 1));
  }
  return series[k] * factorial(k);
}

template <class D>
struct CauchyIntegral {
  Complex<D> derivative;
  Double size;    // That which the derivative would have without cancellation.
  bool is_clear;  // Whether the integral of f itself vanishes, as it does if no pole is near.
};

// The k-th derivative of f, by the trapezoidal rule on a circle.
template <class D, class Function>
SO_INLINE CauchyIntegral<D> by_cauchy(Function f, Complex<Double> centre, Double radius, int k) {
  constexpr int kNodes = 64;
  Complex<D> sum = 0;
  Complex<Double> residue = 0;
  Double size = 0, scale = 1.0 / kNodes;
  SO_NO_UNROLL
  for (int j = 0; j < kNodes; ++j) {
    const Double angle = 2.0 * j / kNodes;
    const Complex<Double> turn = on_unit_circle(sin_cos_pi(angle));
    const Complex<D> value = f(fma(turn, radius, centre));
    sum = fma(value, on_unit_circle(sin_cos_pi(angle * double(-k))), sum);
    residue = fma(plain(value), turn, residue), size = size + larger_part(value);
  }
  const bool is_clear = any(larger_part(residue) <= size * 0x1p-46);
  SO_NO_UNROLL
  for (int j = 1; j <= k; ++j) sum = sum * (double(j) / radius), size = size * (double(j) / radius);
  return {sum * scale, size * scale, is_clear};
}

// The k-th derivative in z.
template <class D>
SO_INLINE Complex<D> bessel_ratio_derivative(D v, Complex<Double> z, int k) {
  using V = Double;
  const auto ratio = [&](Complex<V> point)
                         SO_LAMBDA { return outlined_ratio(v, Complex<D>(point)); };
  // The poles are real, and no nearer to 0 than this (Ismail and Muldoon, 1995), but for v = -1.
  const V order = plain(v), first_pole = sqrt((order + 1) * (order + 5));
  const V distance = sqrt(norm(Complex<V>{greater(first_pole - abs(z.real), V(0)), z.imaginary}));
  if (k == 0 || !any(riccati_rate(order, z) * distance > 6)) return by_riccati(ratio(z), v, z, k);
  // An even derivative is odd. Near 0 it is z times the mean of the next, by Gauss's rule.
  const bool is_slight = k % 2 == 0 && any(sqrt(norm(z)) < distance * 0x1p-10);
  const Complex<V> centre = is_slight ? z * rsqrt_normal(V(3)) : z;
  const Complex<D> f = by_cauchy<D>(ratio, centre, distance * 0.5, k + is_slight).derivative;
  return is_slight ? f * z : f;
}

// From a jet for each pair of the order and z.
template <class V, class Ratio>
SO_INLINE Outputs<V, 6> ratio_second_partials(V v, V x, V y, Ratio ratio) {
  Outputs<V, 6> results;
  SO_NO_UNROLL
  for (int in_z = 0; in_z <= 2; ++in_z) {
    const Complex<Jet<V, 2>> z{moving_on(x, in_z > 1, in_z > 0), y};
    const Complex<V> partial = slope_of(slope_of(ratio(moving_on(v, in_z <= 1, in_z == 0), z)));
    results.at[2 * in_z] = partial.real, results.at[2 * in_z + 1] = partial.imaginary;
  }
  return results;
}

template <class Function>
struct RatioHessian : SecondOrder<OnAxes<Function>, Derivative<2>, 1> {
  template <class V>
  SO_MEMBER Mask<V> suits(V v, V x, V y) const {
    return is_moderate<6, 10>(v + 1) & is_moderate<8, 40>(larger_part(Complex<V>{x, y}));
  }

  template <class V>
  SO_MEMBER Outputs<V, 6> fast(V v, V x, V y) const {
    return ratio_second_partials(
        v, x, y, [](auto order, auto z) SO_LAMBDA { return bessel_ratio(order, z); });
  }
};

struct ComplexJvRatio {
  template <class V>
  SO_MEMBER Complex<V> operator()(Value, V v, Complex<V> z) const {
    return bessel_ratio(v, z);
  }

  template <class V>
  SO_MEMBER Outputs<V, 6> operator()(WithPartials, V v, Complex<V> z) const {
    using D = Dual<V, 2>;
    const Complex<D> f = bessel_ratio(variable<D>(v), {variable<D>(z.real, 1), z.imaginary});
    return outputs(value_of(f), slope_of(f, 0), slope_of(f, 1));
  }

  template <class V, class Self = ComplexJvRatio>
  SO_MEMBER Outputs<V, 6> operator()(Uneven<Hessian> wanted, V v, Complex<V> z) const {
    return hessian(wanted, RatioHessian<Self>{}, v, z.real, z.imaginary);
  }

  template <int kLevels>
  SO_MEMBER Complex<Double> operator()(Derivative<kLevels> wanted, Double v,
                                       Complex<Double> z) const {
    const int k = wanted.in_variable;
    if (k < 0 || k > kHighestInKernel) return complex_nan<Double>();
    const auto f = bessel_ratio_derivative(wanted.seed(0, v), z, k);
    return {wanted.pick(f.real), wanted.pick(f.imaginary)};
  }
};

// On the real axis.
struct JvRatio {
  template <class Wanted, class V>
  SO_MEMBER auto operator()(Wanted wanted, V v, V x) const {
    const auto parts = outputs(ComplexJvRatio{}(wanted, v, Complex<V>{x, 0}));
    Outputs<V, sizeof(parts) / sizeof(V) / 2> reals;
    SO_UNROLL
    for (unsigned k = 0; k < sizeof(reals) / sizeof(V); ++k) reals.at[k] = parts.at[2 * k];
    return reals;
  }
};

}  // namespace specialops
