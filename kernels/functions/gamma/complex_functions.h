// The kernels of complex.h's functions. A higher derivative is a coefficient of their Taylor
// series, in float64. Those of log gamma are values of Hurwitz's zeta function
// (DLMF 5.15.2, 25.11.43).
#pragma once

#include "functions/gamma/complex.h"
#include "methods/hessian.h"
#include "methods/taylor.h"

namespace specialops {

// The coefficients of h^0 to h^order.
struct ComplexSeries {
  int order;
  Complex<Double> at[kHighestDerivative + 2];

  // Its constant term counts as 0.
  SO_MEMBER ComplexSeries exponential() const {
    ComplexSeries result{order, {1}};
    SO_NO_UNROLL
    for (int n = 1; n <= order; ++n) {
      Complex<Double> sum = 0;
      SO_NO_UNROLL
      for (int k = 1; k <= n; ++k) sum = fma(at[k] * double(k), result.at[n - k], sum);
      result.at[n] = sum * (1.0 / n);
    }
    return result;
  }
};

// Of sign * log gamma(z + direction h), from h^2 on, for Re z >= 1/2.
SO_OUTLINE ComplexSeries log_gamma_series(int order, Complex<Double> z, double sign,
                                          double direction) {
  using Z = Complex<Double>;
  ComplexSeries series{order, {}};
  SO_NO_UNROLL
  for (bool is_last = false; !is_last; z = z + 1) {
    is_last = !any(norm(z) < 900);
    const Z inverse = reciprocal(z), square = inverse * inverse;
    Z power = inverse * (-direction * sign);
    SO_NO_UNROLL
    for (int s = 2; s <= order; ++s) {
      Z sum = inverse;
      if (is_last) {
        Z term = square * double(s);
        sum = inverse * 0.5 + 1.0 / (s - 1);
        SO_NO_UNROLL
        for (int j = 0; j < kStirlingTerms; ++j) {
          sum = fma(term, stirling_coefficient(j), sum);
          term =
              term * square * ((s + 2.0 * j + 1) * (s + 2 * j + 2) / ((2 * j + 1) * (2 * j + 2)));
        }
      }
      series.at[s] = fma(power * (-direction / s), sum, series.at[s]);
      power = power * inverse * -direction;
    }
  }
  return series;
}

// Of log gamma(z + h), from h on, for Im z >= 0.
SO_INLINE ComplexSeries log_gamma_series(int order, const ComplexGamma<Double>& at) {
  using V = Double;
  const bool is_reflected = any(at.is_reflected);
  const double sign = is_reflected ? -1 : 1;
  ComplexSeries series = log_gamma_series(order, is_reflected ? -at.z + 1 : at.z, sign, sign);
  series.at[1] = at.digamma();
  if (!is_reflected) return series;
  // u = cot(pi z) + i, which is small far from the axis, obeys u' = -pi u (u - 2 i).
  const V decay = exp(at.z.imaginary * (-2 * kPi<V>));
  ComplexSeries u{order, {at.sine.turn * reciprocal(at.sine.sine) * (2 * decay)}};
  SO_NO_UNROLL
  for (int n = 1; n < order; ++n) {
    Complex<V> sum = times_i(u.at[n - 1]) * -2;
    SO_NO_UNROLL
    for (int k = 0; k < n; ++k) sum = fma(u.at[k], u.at[n - 1 - k], sum);
    u.at[n] = sum * (-kPi<V> / n);
    series.at[n + 1] = fma(u.at[n], -kPi<V> / (n + 1), series.at[n + 1]);
  }
  return series;
}

// The n-th derivative of 1 / gamma. It is entire, so its factors must have no pole nearby.
SO_INLINE Complex<Double> reciprocal_gamma_derivative(int n, Complex<Double> z) {
  using V = Double;
  const double steps = any((z.real > -8) & (z.real < 5)) ? scalar(nearest_integer(5 - z.real)) : 0;
  const ComplexGamma<V> at(z + steps);
  const bool is_reflected = any(at.is_reflected);
  const double direction = is_reflected ? -1 : 1;
  ComplexSeries series = log_gamma_series(n, is_reflected ? -z + 1 : at.z, -direction, direction);
  series.at[1] = -at.right_digamma();
  series = series.exponential();
  SO_NO_UNROLL
  for (double k = 0; k < steps; ++k) {
    SO_NO_UNROLL
    for (int j = n; j >= 0; --j) series.at[j] = fma(series.at[j], z + k, j ? series.at[j - 1] : 0);
  }
  Complex<V> sum = series.at[n];
  if (is_reflected) {
    sum = 0;
    double weight = 1;
    SO_NO_UNROLL
    for (int k = 0; k <= n; ++k) {
      sum = fma((k % 2 ? at.sine.cosine : at.sine.sine) * weight, series.at[n - k], sum);
      weight *= (k % 2 ? -kPi<V> : kPi<V>) / (k + 1);
    }
  }
  return at.power(true).times(sum * factorial(n));
}

SO_OUTLINE Complex<Double> gamma_function_derivative(GammaFunction function, int n,
                                                     Complex<Double> z) {
  if (function == GammaFunction::kReciprocal) return reciprocal_gamma_derivative(n, z);
  const ComplexGamma<Double> at(z);
  if (any(at.is_pole())) return complex_nan<Double>();
  n += function == GammaFunction::kDigamma;
  const ComplexSeries series = log_gamma_series(n, at);
  if (function != GammaFunction::kGamma) return series.at[n] * factorial(n);
  const Complex<Double> factor = select(at.is_reflected, reciprocal(at.sine.sine), 1);
  return at.power(false).times(factor * series.exponential().at[n] * factorial(n));
}

template <class Function>
struct ComplexGammaHessian : SecondOrder<OnAxes<Function>, Derivative<0>, 1> {
  template <class V>
  SO_MEMBER Mask<V> suits(V x, V y) const {
    const V from_pole = greater(select(x > 0.5, V(1), abs(offset_from_integer(x))), abs(y));
    return (larger_part(Complex<V>{x, y}) <= 0x1p20) & (from_pole >= 0x1p-20);
  }

  template <class V>
  SO_MEMBER Outputs<V, 2> fast(V x, V y) const {
    const GammaFunction function = this->function.function.function;
    const ComplexGamma<V> at({x, abs(y)});
    Complex<V> f = function == GammaFunction::kDigamma ? at.template polygamma<2>()
                                                       : at.template polygamma<1>();
    if (function >= GammaFunction::kGamma) {
      const bool is_reciprocal = function == GammaFunction::kReciprocal;
      const Complex<V> digamma = at.digamma(), sum = fma(digamma, digamma, is_reciprocal ? -f : f);
      const Mask<V> cancels = is_nan(unless_cancelled(larger_part(sum), larger_part(f)));
      const Complex<V> factor =
          select(at.is_reflected, is_reciprocal ? at.sine.sine : reciprocal(at.sine.sine), 1);
      f = select(cancels, complex_nan<V>(), at.power(is_reciprocal).times(factor * sum));
    }
    return outputs(conjugate_if(has_sign_bit(y), f));
  }
};

struct ComplexGammaFunction {
  GammaFunction function;

  SO_MEMBER explicit ComplexGammaFunction(double code)
      : function(static_cast<GammaFunction>(code)) {}

  template <int kOrder, class V>
  SO_MEMBER auto operator()(UpTo<kOrder, false> wanted, Complex<V> z) const {
    const Mask<V> below = has_sign_bit(z.imaginary);
    auto f = gamma_function_above<kOrder>(function, finite(conjugate_if(below, z)));
    if (const Mask<V> infinite = larger_part(z) > kLargest<V>; SO_UNLIKELY(any(infinite))) {
      f = select(infinite, at_infinity(conjugate_if(below, z)), f);
    }
    return complex_results(wanted, z, {conjugate_if(below, f.value), conjugate_if(below, f.slope)});
  }

  template <class V, class Self = ComplexGammaFunction>
  SO_MEMBER Outputs<V, 2> operator()(Uneven<Hessian> wanted, Complex<V> z) const {
    return hessian(wanted, ComplexGammaHessian<Self>{{{*this}}}, z.real, z.imaginary);
  }

  SO_MEMBER Complex<Double> operator()(Derivative<0> wanted, Complex<Double> z) const {
    const int n = wanted.in_variable;
    if (n < 1 || n > kHighestDerivative || !any(larger_part(z) <= kLargest<Double>))
      return complex_nan<Double>();
    const Mask<Double> below = has_sign_bit(z.imaginary);
    return conjugate_if(below, gamma_function_derivative(function, n, conjugate_if(below, z)));
  }

 private:
  // The limit along the positive real axis. No other direction is given one.
  template <class V>
  SO_MEMBER ValueAndSlope<Complex<V>> at_infinity(Complex<V> z) const {
    const Complex<V> limit = function == GammaFunction::kReciprocal ? 0 : infinity();
    const Complex<V> slope = function == GammaFunction::kDigamma ? 0 : limit,
                     nan = complex_nan<V>();
    return select((z.real > 0) & (z.imaginary == 0), ValueAndSlope<Complex<V>>{limit, slope},
                  {nan, nan});
  }
};

using ComplexLoggamma = Member<ComplexGammaFunction, 0>;
using ComplexDigamma = Member<ComplexGammaFunction, 1>;

}  // namespace specialops
