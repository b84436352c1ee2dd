// The polylogarithm Li_s(x), for s >= 0 and x <= 1.
//   x >= -1/128 (-1/32 in float64)   series.h
//   elsewhere                        fermi_integral.h. Its higher derivatives in x come from the
//                                    trapezoidal rule for those of DLMF 25.12.11, in float64.
// Error: within 32 ulps + 2 eps (|s df/ds| + |x df/dx|) in float32, and four times that in float64.
#pragma once

#include "functions/polylog/fermi_integral.h"
#include "functions/polylog/series.h"
#include "methods/fast_or_careful.h"
#include "methods/taylor.h"

namespace specialops {

// The k-th derivative at -q < 0. With r = (1 + q) / (1 + q exp(-t)), it is k! / (1 + q)^(k + 1)
// times k^-s plus the integral of t^(s - 1) exp(-k t) (r^(k + 1) - 1) / gamma(s).
template <class D>
SO_INLINE D polylog_derivative(D s, Double q, int k) {
  using V = Double;
  constexpr double kStep = 0.125;
  const V mu = log(q), level = log(V(factorial(k))) - log1p(q) * (k + 1.0);
  const D lead = level - log_factorial(s).rounded();
  const double end = scalar(greater(mu, plain(s) * (1.0 / k)) + sqrt(plain(s)) * 9 + 44);
  D sum = 0;
  SO_NO_UNROLL
  for (double u = -40; u < end; u += kStep) {
    const V small = exp(-abs(V(u))), t = greater(V(u), V(0)) + log1p(small);
    const V speed = (u < 0 ? small : 1) / (small + 1);
    const V rise = log1p(-expm1(-t) / (1 / q + exp(-t))) * (k + 1.0);
    sum = fma(exp(fma(s, log(t), lead) + fma(t, double(-k), rise)), -expm1(-rise) * speed / t, sum);
  }
  return fma(sum * kStep, s, exp(fma(s, -log(V(k)), level)));
}

struct Polylog {
  // With jets in s or in x. The slope of a dual x is 1.
  template <class S, class X, class V = Plain<S>, class D = typename Deeper<S, X>::Type>
  SO_INLINE ValueAndSlope<D> with_slope(S s, X given, bool is_slope_wanted) {
    const V x = plain(given);
    const Mask<V> is_defined = (s > -kSmallest<V>)&(x <= 1),
                  is_near = is_defined & (x >= -kPolylogSeam<V>);
    const Mask<V> is_far = is_defined & (!is_near) & (x >= -kLargest<V>);
    ValueAndSlope<D> f{0, 0};
    if (any(is_far)) {
      const X q = select(is_far, -given, X(1));
      const Extended<X> mu = log_in_two_parts(q);
      const auto [value, slope] =
          fermi_integral(select(s > kLargest<V>, S(kLargest<V>), s), mu.high, q,
                         LowParts<V>{0, mu.low}, is_far, is_slope_wanted);
      // Beside the largest q, only that slope's rounding can overflow.
      f = {-value, with_plain(slope, lesser(plain(slope), plain(q))) / q};
    }
    if (any(is_near)) {
      const S order = select(is_near, s, S(2));
      const V point = select(is_near, x, V(0));
      if constexpr (kDepth<X> > 0) {
        f.slope = select(is_near, tangent_of(given) * polylog_by_series(order, point, 2), f.slope);
      } else {
        f.value = select(is_near, polylog_by_series(order, point, 0) * x, f.value);
        if (is_slope_wanted) f.slope = select(is_near, polylog_by_series(order, point, 1), f.slope);
      }
    }
    if (SO_UNLIKELY(any(!(is_far | is_near)))) {
      const V limit = select(s < kSmallest<V>, V(-1), V(-infinity()));
      f = select(is_far | is_near, f,
                 select(is_defined, ValueAndSlope<D>{limit, 0}, {undefined<D>(), undefined<D>()}));
    }
    return f;
  }

  template <int kOrder, bool kInParameters, class V>
  SO_MEMBER auto operator()(UpTo<kOrder, kInParameters>, V s, V x) const {
    using Wanted = UpTo<kOrder, kInParameters>;
    return to_results<Wanted>(
        with_slope(variable<typename Wanted::template Parameter<V>>(s), x, kOrder > 0));
  }

  template <int kLevels>
  SO_MEMBER Double operator()(Derivative<kLevels> wanted, Double s, Double x) const {
    const int k = wanted.in_variable;
    if (!any((s > -kSmallest<Double>)&(x <= 1)) || k > kHighestInKernel) return not_a_number();
    if (k < 2) {
      const auto f = with_slope(wanted.seed(0, s), x, k > 0);
      return wanted.pick(k ? f.slope : f.value);
    }
    // So far out, it has underflowed.
    if (any((x < -0x1p600) | (s > 1200))) return 0;
    if (any(x < -0.125)) return wanted.pick(polylog_derivative(wanted.seed(0, s), -x, k));
    return wanted.pick(polylog_by_series(wanted.seed(0, s), x, k, kLoggedIntegers));
  }
};

struct PolylogHessian : SecondOrder<Polylog> {
  template <class V>
  SO_MEMBER Mask<V> suits(V s, V x) const {
    return (s >= 0) & (s < 100) & (x >= -0x1p40) & (x < 1);
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> fast(V s, V x) const {
    const Dual<V> slope = function.with_slope(s, variable<Dual<V>>(x), true).slope;
    const V size = select(x < -kPolylogSeam<V>, slope.value / -x, V(0));
    return second_partials(function.with_slope(variable<Jet<V, 2>>(s), x, true),
                           unless_cancelled(slope.slope[0], size));
  }
};

}  // namespace specialops
