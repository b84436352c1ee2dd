// The Fermi-Dirac integral F_j(x), which is -Li_(j+1)(-exp(x)). Its k-th derivative is F_(j - k).
//   x < -4.9 (-3.5 in float64)   series.h
//   j >= -2                      fermi_integral.h, or its slope
//   elsewhere                    the sum over the poles of the Fermi function (DLMF 25.12.12)
// Error: within 32 ulps + 2 eps (|j df/dj| + |x df/dx|) in float32, and four times that in float64.
#pragma once

#include "elementary/complex.h"
#include "functions/polylog/fermi_integral.h"
#include "functions/polylog/series.h"
#include "methods/fast_or_careful.h"

namespace specialops {

// The k-th derivative of F_j, for j - k < -2 and a finite x past the seam.
template <class D>
SO_INLINE D fermi_by_poles(D j, int k, Double x) {
  using V = Double;
  constexpr int kTerms = 16;
  const D s = j - (k - 1.0);
  // The sum of ((2 n + 1) pi - i |x|)^(s - 1), by the formula of Euler and Maclaurin.
  Complex<D> sum = 0;
  SO_NO_UNROLL
  for (int n = 0; n <= kTerms; ++n) {
    const Complex<V> pole{kPi<V> * (2 * n + 1), -abs(x)};
    Complex<D> weight = 1, exponent = log(pole) * (s - 1);
    if (n == kTerms) {
      const Complex<V> step = reciprocal(pole) * (2 * kPi<V>);
      Complex<D> derivative = step * step * (s - 1);
      weight = step * 0.5 - Complex<V>(1) * reciprocal(s);
      SO_NO_UNROLL
      for (int i = 0; i < 10; ++i) {
        weight = fma(derivative, -bernoulli_over_factorial(i), weight);
        derivative = derivative * (step * step) * ((s - (2.0 * i + 2)) * (s - (2.0 * i + 3)));
      }
      weight = weight * (0.5 * kInversePi<V>), exponent = log(pole) * s;
    }
    sum = fma(on_unit_circle(sin_cos(exponent.imaginary)) * exp(exponent.real), weight, sum);
  }
  // The phases come from j itself, so that they are exact at a whole order.
  sum = sum * times_i_to(on_unit_circle(sin_cos_pi(j * 0.5)), -k) *
        (exp(log_factorial(-s).rounded()) * 2);
  if (any(x <= 0)) return -sum.real;
  const V q = exp(-x);
  const D mirrored =
      any(q < kPolylogSeam<V>) ? polylog_by_series(s, -q, 0, kLoggedIntegers) * q : -sum.real;
  const auto [sine, cosine] = sin_cos_pi(j);
  return fma(sine, sum.imaginary, -cosine * mirrored) * (k % 2 ? 1.0 : -1.0);
}

struct FermiDirac {
  // At the order j + shift - 1, with jets in j or in x.
  template <class S, class X, class V = Plain<S>, class D = typename Deeper<S, X>::Type>
  SO_INLINE ValueAndSlope<D> with_slope(S j, X x, bool is_slope_wanted, V shift = 1) {
    const S s = j + shift;
    const X q = exp(x);
    const Mask<V> is_defined = (s >= 0) & (x == x), is_near = x < kLogPolylogSeam<V>;
    const Mask<V> is_far = is_defined & (!is_near) & (x <= kLargest<V>);
    ValueAndSlope<D> f{0, 0};
    if (any(is_far)) {
      const LowParts<V> low{exact_sum(plain(j), shift).low, 0};
      f = fermi_integral(select(s > kLargest<V>, S(kLargest<V>), s), x, q, low, is_far,
                         is_slope_wanted);
    }
    if (any(is_near)) {
      const V point = select(is_near, -plain(q), V(0));
      f.value = select(is_near, polylog_by_series(s, point, 0) * q, f.value);
      if (is_slope_wanted) {
        D slope = polylog_by_series(s, point, 1);
        if constexpr (kDepth<X> > 0)
          slope = fma(tangent_of(q), -polylog_by_series(s, point, 2), slope);
        f.slope = select(is_near, slope * q, f.slope);
      }
    }
    if (SO_UNLIKELY(any(!(is_defined & (is_far | is_near))))) {
      f = select(x > kLargest<V>, {at_infinity(plain(s)), at_infinity(plain(j) + (shift - 1))}, f);
      f = select(is_defined, f, {undefined<D>(), undefined<D>()});
    }
    return f;
  }

  template <int kOrder, bool kInParameters, class V>
  SO_MEMBER auto operator()(UpTo<kOrder, kInParameters>, V j, V x) const {
    using Wanted = UpTo<kOrder, kInParameters>;
    return to_results<Wanted>(
        with_slope(variable<typename Wanted::template Parameter<V>>(j), x, kOrder > 0));
  }

  template <int kLevels>
  SO_MEMBER Double operator()(Derivative<kLevels> wanted, Double j, Double x) const {
    using D = Jet<Double, kLevels>;
    const double k = wanted.in_variable;
    if (!any((j >= -1) & (x == x)) || k > kHighestDerivative) return not_a_number();
    const D given = wanted.seed(0, j);
    if (const bool is_slope = any(j < k - 1); any(j >= k - 2)) {
      const auto f = with_slope(given, x, is_slope, Double(1 + is_slope - k));
      return wanted.pick(is_slope ? f.slope : f.value);
    }
    if (any(abs(x) > kLargest<Double>)) return 0;
    if (any(x >= kLogPolylogSeam<Double>))
      return wanted.pick(fermi_by_poles(given, wanted.in_variable, x));
    return wanted.pick(polylog_by_series(given - (k - 1), -exp(x), 0, kLoggedIntegers) * exp(x));
  }

 private:
  // The limit of x^s / gamma(s + 1).
  template <class V>
  SO_INLINE V at_infinity(V s) {
    return select(s > 0, V(infinity()), select(s == 0, V(1), V(0)));
  }
};

struct FermiDiracHessian : SecondOrder<FermiDirac> {
  template <class V>
  SO_MEMBER Mask<V> suits(V j, V x) const {
    return (j >= -1) & (j < 1000) & (abs(x) <= 0x1p30);
  }

  // From j = 0 on, the second derivative is the slope at the order below, which cannot cancel.
  template <class V>
  SO_MEMBER Outputs<V, 3> fast(V j, V x) const {
    const Dual<V> slope =
        function.with_slope(j, variable<Dual<V>>(x), true, select(j < 0, V(1), V(0))).slope;
    const V size = select(x < kDegenerate<V>, slope.value, slope.value / x);
    return second_partials(function.with_slope(variable<Jet<V, 2>>(j), x, true),
                           select(j < 0, unless_cancelled(slope.slope[0], size), slope.value));
  }
};

}  // namespace specialops
