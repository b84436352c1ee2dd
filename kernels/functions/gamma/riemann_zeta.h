// Riemann's zeta function.
//   s >= 2        zeta.h's sum at q = 1
//   -1 <= s < 2   a polynomial over s - 1
//   s < -1        reflected (DLMF 25.4.2)
// Higher derivatives come from a longer sum of Taylor series, with the same reflection.
// Error: within 16 ulps + eps * condition number in float32, and twice that in float64.
#pragma once

#include "functions/gamma/generated/zeta.h"
#include "functions/gamma/polygamma.h"
#include "functions/gamma/rising.h"
#include "functions/gamma/zeta.h"
#include "methods/signed_log.h"
#include "methods/taylor.h"

namespace specialops {

// Past these the function is 1, and out of range except at its zeros.
template <class V>
constexpr Scalar<V> kZetaIsOne = kIsSingle<V> ? 200 : 1100;
template <class V>
constexpr Scalar<V> kZetaOverflows = kIsSingle<V> ? -100 : -400;

// log(2 gamma(w) / (2 pi)^w) at w = 1 - s >= 2, mended for the rounding of that difference.
template <class V>
SO_INLINE Extended<V> log_reflection(V s) {
  const auto [w, lost] = fast_two_sum(-s, V(1));
  const V mending = fma(lost, log_normal(w - 0.5) - kLogTwoPi<V>, kLn2Low<V>);
  return log_gamma_from_one(w) + -w * Extended<V>{kLogTwoPi<V>, kLogTwoPiLow<V>} +
         Extended<V>{kLn2<V>, mending};
}

template <class D, class V = Plain<D>>
SO_INLINE D riemann_zeta(D s) {
  const Mask<V> reflects = s < -1;
  const D bounded =
      with_plain(s, greater(lesser(V(kZetaIsOne<V>), plain(s)), V(kZetaOverflows<V>)));
  const D w = select(reflects, 1 - bounded, bounded);
  const auto log_step = [](int k) SO_LAMBDA { return V(Scalar<V>(log_of_integer(k + 1))); };
  const ZetaSums<D> sums = zeta_sums(w, V(1), log_step);
  const D far = fma(sums.residue, reciprocal(w - 1) * Scalar<V>(kZetaTerms<V> + 1), sums.regular);
  const D near = select(s == 1, D(infinity()), divide(fma(s, zeta_near(s), 0.5), s - 1));
  const D direct = select(s < 2, near, far);
  if (!any(reflects)) return direct;

  const V curvature = kDepth<D> > 1 ? polygamma_fitted<1>(plain(w)) : V(0);
  const D of_gamma =
      with_derivatives(w, 0, digamma_positive(1 - plain(s)) - kLogTwoPi<V>, curvature, 0);
  const D product = times_exp(sin_cos_pi(s * 0.5).sine * far, of_gamma);
  const Scaled<V> scale = scaled_exp(log_reflection(plain(bounded)));
  const auto scaled = [&](V part, V)
                          SO_LAMBDA { return select(part == 0, V(0), scale.times(part)); };
  return select(reflects, each_part(product, product, scaled), direct);
}

using ZetaSeries = Taylor<kHighestDerivative + 1>;

// Of zeta(s + direction k), for s >= -1.
SO_OUTLINE void riemann_zeta_series(double s, double direction, int n, ZetaSeries& sum) {
  constexpr int kEnd = 16, kLength = 10;
  ZetaSeries power(0, n), pole(0, n, kEnd), tail(0, n, bernoulli_over_factorial(kLength - 1));
  SO_NO_UNROLL
  for (int j = kLength - 1; j >= 0; --j) {
    tail.multiply(Linear{(s + 2 * j) / kEnd, 0, direction / kEnd});
    if (j > 0) tail.multiply(Linear{(s + (2 * j - 1)) / kEnd, 0, direction / kEnd});
    tail.at(0, 0) += j > 0 ? bernoulli_over_factorial(j - 1) : 0.5;
  }
  pole.divide({s - 1, 0, direction});
  tail.each([&](int, int j) SO_LAMBDA { tail.at(0, j) += pole.at(0, j); });
  SO_NO_UNROLL
  for (int k = kEnd; k > 0; --k) {
    const double rate = log_of_integer(k);
    power.at(0, 0) = scalar(exp(Double(-s * rate)));
    SO_NO_UNROLL
    for (int j = 1; j <= n; ++j) power.at(0, j) = power.at(0, j - 1) * -direction * rate / j;
    if (k == kEnd) power.multiply(tail);
    sum.each([&](int, int j) SO_LAMBDA { sum.at(0, j) += power.at(0, j); });
  }
}

SO_INLINE double riemann_zeta_derivative(int n, double s) {
  if (s == 1) return n % 2 ? -infinity() : infinity();
  if (!(s >= -kLargest<Double>)) return not_a_number();
  if (s > kZetaIsOne<Double>) return 0;
  ZetaSeries series(0, n);
  riemann_zeta_series(s < -1 ? (s < -1e4 ? 1e3 : 1 - s) : s, s < -1 ? -1 : 1, n, series);
  if (s >= -1) return series.at(0, n) * factorial(n);

  ZetaSeries terms(0, n), factor(0, n);
  SO_NO_UNROLL
  for (int j = 1; j <= n; ++j) {
    const double derivative = polygamma_one<double>(j - 1, 1 - s) - (j == 1) * kLogTwoPi<Double>;
    terms.at(0, j) = derivative / factorial(j) * (j % 2 ? -1 : 1);
  }
  factor.set_to_exp(terms);
  series.multiply(factor);
  const auto [sine, cosine] = sin_cos_pi(Double(s / 2));
  double scale = 1;
  SO_NO_UNROLL
  for (int j = 0; j <= n; ++j) {
    terms.at(0, j) = scalar(j % 2 ? cosine : sine) * (j % 4 < 2 ? scale : -scale);
    scale *= kPi<Double> / 2 / (j + 1);
  }
  series.multiply(terms);
  const Double bounded = greater(Double(s), Double(kZetaOverflows<Double>));
  return SignedLog{log_reflection(bounded)}.times(series.at(0, n) * factorial(n)).value();
}

struct RiemannZeta {
  template <class V>
  SO_MEMBER V operator()(Value, V s) const {
    return riemann_zeta(s);
  }

  template <class V>
  SO_MEMBER Outputs<V, 2> operator()(WithSlope, V s) const {
    const Dual<V> zeta = riemann_zeta(variable<Dual<V>>(s));
    return {zeta.value, select(s == 1, -infinity(), zeta.slope[0])};
  }

  SO_MEMBER Double operator()(Derivative<0> wanted, Double s) const {
    const int n = wanted.in_variable;
    return n < 0 || n > kHighestDerivative ? not_a_number() : riemann_zeta_derivative(n, scalar(s));
  }
};

struct RiemannZetaHessian : SecondOrder<RiemannZeta, Derivative<0>> {
  // In float32 the polynomial's curvature is too rough.
  template <class V>
  SO_MEMBER Mask<V> suits(V s) const {
    return (s != 1) & (abs(s) < kZetaIsOne<V>)&(s > kZetaOverflows<V>)&(
                          everywhere<V>(!kIsSingle<V>) | (s > 0.5));
  }

  template <class V>
  SO_MEMBER Outputs<V, 1> fast(V s) const {
    return {riemann_zeta(variable<Jet<V, 2>>(s)).slope[0].slope[0]};
  }
};

}  // namespace specialops
