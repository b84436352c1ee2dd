// The error functions of a complex argument, from the two parts of w in faddeeva.h. Each needs one
// exponential (DLMF 7.2.3, 7.2.5, 7.4.2-3, 7.5.1).
//   erf and dawsn, |z| < 1/2   their power series (DLMF 7.6.1-2)
// Error: within 32 ulps + 2 eps |z f'| of the modulus in float32, and twice that in float64.
#pragma once

#include "functions/normal/faddeeva.h"
#include "functions/normal/generated/erfcx.h"
#include "methods/complex_function.h"
#include "methods/hessian.h"

namespace specialops {

// The numbers are attributes of exported programs.
enum class ErrorFunction { kWofz = 0, kErfcx = 1, kDawsn = 2, kErfc = 3, kErf = 4 };

// 1 + ratio(1) t (1 + ratio(2) t (...)), for |t| < 1/4.
template <class V, class Ratio>
SO_INLINE Complex<V> small_series(Complex<V> t, Ratio ratio) {
  Complex<V> sum = 1;
  SO_UNROLL_IF(true)
  for (int k = kIsSingle<V> ? 7 : 13; k > 0; --k) sum = fma(t * Scalar<V>(ratio(k)), sum, 1);
  return sum;
}

// sum_sign * sum + (constant + sum_sign * pole) exp(-z^2), at z or at -z, whichever is above the
// real axis. It is w for (1, 0) above and (-1, 2) below, and dawsn but for a factor for (-1, 1).
template <int kOrder, class V>
SO_INLINE ValueAndSlope<Complex<V>> faddeeva_mixture(Complex<V> z, V sum_sign, V constant) {
  const V side = select(z.imaginary < 0, V(-1), V(1));
  const FaddeevaParts<V> parts = faddeeva_parts<kOrder>(z * side);
  ValueAndSlope<Complex<V>> f{parts.sum[0] * sum_sign, 0};
  if constexpr (kOrder > 0) f.slope = parts.sum[1] * (sum_sign * side);
  const Complex<V> weight = parts.pole * sum_sign + constant;
  const Mask<V> has_gaussian = larger_part(weight) > 0;
  if (!any(has_gaussian)) return f;
  const ScaledComplex<V> g = gaussian(select(has_gaussian, z, 0), -1);
  f.value = f.value + g.times(weight);
  if constexpr (kOrder > 0) f.slope = f.slope + g.times(weight * finite(z) * -2);
  return f;
}

template <int kOrder, class V>
SO_INLINE ValueAndSlope<Complex<V>> wofz(Complex<V> z) {
  const Mask<V> usual = (z.imaginary >= 0) & (larger_part(z) <= kFaddeevaFar<V>);
  ValueAndSlope<Complex<V>> f{0, 0};
  if (any(usual)) {
    // Where there is a pole term, its exponent and its phase are small.
    const FaddeevaParts<V> parts = faddeeva_in_range<kOrder>(z, V(1), z.imaginary);
    const V exponent = fma(-z.real, z.real, z.imaginary * z.imaginary);
    const Mask<V> has_pole = (exponent > kExpLowest<V>)&(exponent < 64);
    const V angle = (z.real + z.real) * z.imaginary;
    const V rounded = fma(angle, kInversePi<V>, kRounder<V>), turns = rounded - kRounder<V>;
    const V r = fma(turns, -kPiMiddle<V>, fma(turns, -kPiHigh<V>, angle));
    const Complex<V> turn{sine_in_range(kPi<V> / 2 - abs(r)), -sine_in_range(r)};
    const V size = times_parity_of(exp_in_range(exponent), rounded);
    const Complex<V> pole = select(has_pole, turn * parts.pole * size, 0);
    f.value = parts.sum[0] + pole;
    if constexpr (kOrder > 0) f.slope = fma(pole, z * -2, parts.sum[1]);
  }
  if (!any(!usual)) return f;
  const Mask<V> below = z.imaginary < 0;
  return select(usual, f,
                faddeeva_mixture<kOrder>(z, select(below, V(-1), V(1)), select(below, V(2), V(0))));
}

template <int kOrder, class V>
SO_INLINE ValueAndSlope<Complex<V>> complex_dawsn(Complex<V> z) {
  const V side = select(z.imaginary < 0, V(-kHalfRootPi<V>), V(kHalfRootPi<V>));
  auto [value, slope] = faddeeva_mixture<kOrder>(z, V(-1), V(1));
  value = times_i(value) * side;
  if (const Mask<V> near = norm(z) < 0.25; any(near)) {
    const auto ratio = [](int k) SO_LAMBDA { return -2.0 / (2 * k + 1); };
    value = select(near, z * small_series(z * z, ratio), value);
  }
  return {odd_on_the_axes(z, value), times_i(slope) * side};
}

template <class V>
SO_INLINE ValueAndSlope<Complex<V>> complex_erf(bool is_complement, Complex<V> z) {
  const V side = select(z.real < 0, V(-1), V(1)), sign = is_complement ? -1 : 1;
  // Any further out the sum would underflow, beside an exponential that has overflowed.
  const Complex<V> turned{-clamp(z.imaginary, kLargest<V> * 0x1p-30), z.real};
  const FaddeevaParts<V> parts = faddeeva_parts<0>(turned * side);
  const ScaledComplex<V> g = gaussian(z, -1);
  const Complex<V> tail = (g.times(parts.sum[0]) + parts.pole) * (-side * sign);
  const Complex<V> slope = g.times(sign * kTwoOverSqrtPi<V>);
  if (is_complement) {
    const V real = select(z.real == 0, V(1), tail.real + (1 - side));
    return {real_on_the_axis(z, z.real == z.real, Complex<V>{real, tail.imaginary}), slope};
  }
  Complex<V> value = tail + side;
  if (const Mask<V> near = norm(z) < 0.25; any(near)) {
    const auto ratio = [](int k) SO_LAMBDA { return (1.0 - 2 * k) / (k * (2 * k + 1)); };
    value = select(near, z * small_series(z * z, ratio) * kTwoOverSqrtPi<V>, value);
  }
  return {odd_on_the_axes(z, value), slope};
}

// For n >= 2.
SO_OUTLINE Complex<Double> error_function_derivative(ErrorFunction function, int n,
                                                     Complex<Double> z) {
  using V = Double;
  if (function >= ErrorFunction::kErfc) {
    const double peak = function == ErrorFunction::kErf ? kTwoOverSqrtPi<V> : -kTwoOverSqrtPi<V>;
    return gaussian(z, -1).times(gaussian_factor(n - 1, z) * peak);
  }
  if (function == ErrorFunction::kDawsn && any(norm(z) < 0.0625)) {
    auto [previous, current] = complex_dawsn<1>(z);
    SO_NO_UNROLL
    for (double k = 1; k < n; ++k) {
      const Complex<V> next = fma(previous, k, z * current) * -2;
      previous = current, current = next;
    }
    return current;
  }
  const int turns = function == ErrorFunction::kErfcx;
  z = times_i_to(z, turns);
  const bool is_below = any(z.imaginary < 0);
  const Complex<V> w = times_i_to(faddeeva_derivative(n, is_below ? -z : z), is_below ? 2 * n : 0);
  if (function != ErrorFunction::kDawsn && !is_below) return times_i_to(w, turns * n);
  const Complex<V> g = gaussian(z, -1).times(gaussian_factor(n, z));
  if (function != ErrorFunction::kDawsn) return times_i_to(g * 2 - w, turns * n);
  return times_i(g - w) * (is_below ? -kHalfRootPi<V> : kHalfRootPi<V>);
}

template <class Function>
struct ErrorFunctionHessian : SecondOrder<OnAxes<Function>, Derivative<0>, 1> {
  // Near 0, the two parts of dawsn cancel.
  template <class V>
  SO_MEMBER Mask<V> suits(V x, V y) const {
    const V size = larger_part(Complex<V>{x, y});
    const bool is_dawsn = this->function.function.function == ErrorFunction::kDawsn;
    return (size <= 0x1p12) & (size >= (is_dawsn ? 0.25 : 0));
  }

  template <class V>
  SO_MEMBER Outputs<V, 2> fast(V x, V y) const {
    const ErrorFunction function = this->function.function.function;
    const int turns = function == ErrorFunction::kErfcx;
    const Complex<V> z = times_i_to(Complex<V>{x, y}, turns);
    if (function >= ErrorFunction::kErfc) {
      const V peak = function == ErrorFunction::kErf ? kTwoOverSqrtPi<V> : -kTwoOverSqrtPi<V>;
      return outputs(gaussian(z, -1).times(gaussian_factor(1, z) * peak));
    }
    const bool is_dawsn = function == ErrorFunction::kDawsn;
    const V side = select(z.imaginary < 0, V(-1), V(1)), sign = is_dawsn ? V(-1) : side;
    const FaddeevaParts<V> parts = faddeeva_in_range<2>(z * side, V(1), abs(z.imaginary));
    const Complex<V> weight = parts.pole * sign + (is_dawsn ? V(1) : 1 - side);
    const ScaledComplex<V> g = gaussian(select(larger_part(weight) > 0, z, 0), -1);
    const Complex<V> f = parts.sum[2] * sign + g.times(weight * gaussian_factor(2, z));
    return outputs(is_dawsn ? times_i(f) * (side * kHalfRootPi<V>) : times_i_to(f, 2 * turns));
  }
};

struct ComplexErrorFunction {
  ErrorFunction function;

  SO_MEMBER explicit ComplexErrorFunction(double code)
      : function(static_cast<ErrorFunction>(code)) {}

  template <int kOrder, class V>
  SO_MEMBER auto operator()(UpTo<kOrder, false> wanted, Complex<V> z) const {
    const ValueAndSlope<Complex<V>> f = with_slope<kOrder>(z);
    // The others have parts that are set on the axes, where a NaN could be lost.
    return function <= ErrorFunction::kErfcx ? value_with_slope(wanted, f)
                                             : complex_results(wanted, z, f);
  }

  template <class V, class Self = ComplexErrorFunction>
  SO_MEMBER Outputs<V, 2> operator()(Uneven<Hessian> wanted, Complex<V> z) const {
    return hessian(wanted, ErrorFunctionHessian<Self>{{{*this}}}, z.real, z.imaginary);
  }

  SO_MEMBER Complex<Double> operator()(Derivative<0> wanted, Complex<Double> z) const {
    const int n = wanted.in_variable;
    if (n < 2 || n > kHighestDerivative || any(is_nan(larger_part(z))))
      return complex_nan<Double>();
    return error_function_derivative(function, n, z);
  }

 private:
  template <int kOrder, class V>
  SO_MEMBER ValueAndSlope<Complex<V>> with_slope(Complex<V> z) const {
    if (function >= ErrorFunction::kErfc) return complex_erf(function == ErrorFunction::kErfc, z);
    if (function == ErrorFunction::kDawsn) return complex_dawsn<kOrder>(z);
    const int turns = function == ErrorFunction::kErfcx;
    z = times_i_to(z, turns);
    const auto [value, slope] = wofz<kOrder>(z);
    return {value, times_i_to(slope, turns)};
  }
};

using Wofz = Member<ComplexErrorFunction, 0>;

}  // namespace specialops
