// The higher derivatives that no short formula gives without cancelling, in float64.
//   dawsn       exp(-x^2) times a power series that solves Hermite's equation, whose terms have one
//               sign after the first n / 2. Far out, its asymptotic series, differentiated.
//   log_ndtr    Leibniz's rule, solved for the logarithm's derivatives. For x < 0 it is applied to
//               Mills's ratio M = ndtr / density, whose logarithm differs by x^2 / 2.
//   ndtri_exp   its slope is M at its value, and every derivative of M is positive
// Error: under 1e-10, relative to the size of the oscillation where there is one.
#pragma once

#include "functions/normal/erf.h"
#include "functions/normal/quantiles.h"

namespace specialops {

// For n >= 0.
SO_INLINE Double dawsn_derivative(int n, Double x) {
  const Double square = x * x;
  if (any(square > 44 + 3 * n)) {
    const Double inverse = 1 / x, step = inverse * inverse * 0.25;
    Double term = 0.5, sum = 0;
    // The terms fall until m is about x^2 - n.
    for (int m = 0; m < 44 + 2 * n && any(term > sum * 0x1p-54); ++m) {
      sum = sum + term;
      term = term * step * ((2.0 * m + n + 1) * (2 * m + n + 2) / (m + 1));
    }
    SO_NO_UNROLL
    for (int k = 1; k <= n; ++k) sum = sum * (-k * inverse);
    return sum * inverse;
  }
  Double term = n % 2 ? Double(1) : x, sum = 0;
  SO_NO_UNROLL
  for (int k = 1; k <= n / 2; ++k) term = term * (-4.0 * k);
  for (int power = 1 - n % 2; any(abs(term) > abs(sum) * 0x1p-55) || power < n; power += 2) {
    sum = sum + term;
    term = term * square * (2.0 * (power - n) / ((power + 1) * (power + 2)));
  }
  return sum * exp(-square);
}

// A function's derivatives of orders 0 to kHighestDerivative.
using NormalDerivatives = Outputs<Double, kHighestDerivative + 1>;

// Those of M over M itself, up to order n, by M(k+1) = x M(k) + k M(k-1). As for erfcx, their
// ratios go upward where that is stable, and elsewhere come from a continued fraction.
SO_INLINE void mills_derivatives(int n, Double x, Double mills, NormalDerivatives& f) {
  const Double root = sqrt_normal(Double(n));
  if (any(-x * root > 3.5)) {
    const Double reach = root - 16 / x;
    Double ratio = 0;
    SO_NO_UNROLL
    for (int k = static_cast<int>(scalar(reach * reach)) + 12; k > 0; --k) {
      ratio = k / (ratio - x);
      if (k <= n) f.at[k] = ratio;
    }
  } else {
    f.at[1] = x + 1 / mills;
    SO_NO_UNROLL
    for (int k = 1; k < n; ++k) f.at[k + 1] = x + k / f.at[k];
  }
  f.at[0] = 1;
  SO_NO_UNROLL
  for (int k = 1; k <= n; ++k) f.at[k] = f.at[k] * f.at[k - 1];
}

// Those of ndtr over ndtr itself, which are Hermite polynomials times the density.
SO_INLINE void ndtr_derivatives(int n, Double x, NormalDerivatives& f) {
  const Double size = size_up_to(kNdtrVanishes<Double>, x);
  const HalfGaussian<Double> gaussian(0.5, size);
  Double previous = 0, current = 2 * kNormalPeak<Double> / ndtr(size);
  SO_NO_UNROLL
  for (int k = 1; k <= n; ++k) {
    f.at[k] = gaussian.times(current);
    const Double next = -fma(size, current, (k - 1) * previous);
    previous = current, current = next;
  }
}

// For n >= 3.
SO_INLINE Double log_ndtr_derivative(int n, Double x) {
  NormalDerivatives f, logarithm;
  if (any(x < 0)) {
    const Double scaled = erfcx(abs(x) * kInverseRootTwo<Double>).value;
    mills_derivatives(n, x, scaled * (0.5 / kNormalPeak<Double>), f);
  } else {
    ndtr_derivatives(n, x, f);
  }
  SO_NO_UNROLL
  for (int k = 1; k <= n; ++k) {
    Double sum = f.at[k];
    double binomial = 1;
    SO_NO_UNROLL
    for (int i = 1; i < k; ++i) {
      sum = fma(-binomial * logarithm.at[i], f.at[k - i], sum);
      binomial = binomial * (k - i) / i;
    }
    logarithm.at[k] = sum;
  }
  return logarithm.at[n];
}

// For n >= 2. Each derivative is a function g of the value, and the next is M g'. The array
// holds the derivatives of g / M that later steps need.
SO_INLINE Double ndtri_exp_derivative(int n, Double y) {
  const auto [x, mills] = ndtri_exp(y);
  NormalDerivatives f, g;
  mills_derivatives(n - 1, x, mills, f);
  SO_NO_UNROLL
  for (int j = 0; j < n; ++j) g.at[j] = f.at[j];
  SO_NO_UNROLL
  for (int left = n - 1; left > 0; --left) {
    SO_NO_UNROLL
    for (int j = 0; j < left; ++j) g.at[j] = g.at[j + 1];
    SO_NO_UNROLL
    for (int j = left - 1; j >= 0; --j) {
      Double sum = 0;
      double binomial = 1;
      SO_NO_UNROLL
      for (int i = 0; i <= j; ++i) {
        sum = fma(binomial * f.at[i], g.at[j - i], sum);
        binomial = binomial * (j - i) / (i + 1);
      }
      g.at[j] = sum * mills;
    }
  }
  return g.at[0] * mills;
}

// M M', where M' = 1 + x M cancels below 0.
struct NdtriExpCurvature {
  template <class V>
  SO_MEMBER V operator()(Hessian, V y) const {
    const auto [x, mills] = ndtri_exp(y);
    const V below = erfcx(abs(x) * kInverseRootTwo<V>).slope / -kTwoOverSqrtPi<V>;
    return mills * select(x < 0, below, fma(x, mills, 1));
  }
};

struct NormalDerivative {
  enum Function { kDawsn, kLogNdtr, kNdtriExp };
  int function;

  SO_MEMBER explicit NormalDerivative(double code) : function(static_cast<int>(code)) {}

  SO_MEMBER Double operator()(Derivative<0> wanted, Double x) const {
    const int n = wanted.in_variable;
    if (n < (function == kLogNdtr ? 3 : 2) || n > kHighestDerivative) return not_a_number();
    if (function == kDawsn) return dawsn_derivative(n, x);
    return function == kLogNdtr ? log_ndtr_derivative(n, x) : ndtri_exp_derivative(n, x);
  }
};

}  // namespace specialops
