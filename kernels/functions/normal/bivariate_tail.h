// The logarithm of the bivariate normal distribution function far from the origin, where the terms
// of its derivatives would cancel. The formula of bivariate.h is run on a jet, or past the third
// order on a CornerSeries, with each wedge from a quadrature whose nodes stay put.
#pragma once

#include "functions/normal/bivariate.h"
#include "functions/normal/corner_series.h"
#include "functions/normal/erfcx.h"
#include "methods/taylor.h"

namespace specialops {

using CornerJet = Jet<Double, 3>;

SO_OUTLINE Double mills_derivative(int n, Double x) {
  Double scale = kRootHalfPi<Double>;
  for (int k = 0; k < n; ++k) scale = scale * kInverseRootTwo<Double>;
  return n ? erfcx_derivative(n, x * kInverseRootTwo<Double>) * scale : mills_ratio(x);
}

SO_OUTLINE CornerJet mills_ratio(CornerJet x) {
  const auto f = [&](int n) SO_LAMBDA { return mills_derivative(n, plain(x)); };
  return with_derivatives(x, f(0), f(1), f(2), f(3));
}

SO_OUTLINE CornerSeries mills_ratio(const CornerSeries& x) {
  const CornerSeries change = x - plain(x);
  CornerSeries sum = 0;
  SO_NO_UNROLL
  for (int n = x.degree(x.length - 1); n >= 0; --n)
    sum = sum * change * (1.0 / (n + 1)) + mills_derivative(n, plain(x));
  return sum;
}

// From these radii on, the rules for a jet and for a series have converged.
constexpr double kTailRadius = 5.5, kSeriesRadius = 3;

// The integral over u > 0 of exp(-u) / ((x^2 + m^2 + 2 u) sqrt(m^2 + 2 u)), given x^2 <= m^2. A jet
// takes the Gauss-Laguerre rule. Higher derivatives have poles of too high an order for that, and
// take the trapezoidal rule in t, where u = exp(t - exp(-t)) (Takahasi and Mori, 1974).
template <class J>
SO_OUTLINE J wedge_integral(const J& x2, const J& m2) {
  constexpr bool kIsJet = kDepth<J> > 0;
  J sum = 0;
  SO_NO_UNROLL
  for (int i = 0; i < (kIsJet ? kLaguerreNodes : 46); ++i) {
    Double u, weight;
    if constexpr (kIsJet) {
      u = laguerre_node(i), weight = laguerre_weight(i);
    } else {
      const Double t = (i - 22) / 6.0, fall = exp(-t);
      u = exp(t - fall), weight = exp(-u) * u * (fall + 1) / 6;
    }
    const J reach = m2 + u * 2;
    sum = sum + rsqrt_normal(reach) / (reach + x2) * weight;
  }
  return sum;
}

// An edge's share of the mass. An acute wedge is x / sqrt(2 pi) times that integral.
template <class J>
SO_OUTLINE J tail_wedge(const J& signed_x, const J& along) {
  const J x = signed_x * (any(plain(signed_x) > 0) ? 1.0 : -1.0);
  const J m = along * (any(plain(along) < 0) ? -1.0 : 1.0);
  const Mask<Double> is_steep = plain(x) > plain(m);
  const J &small = any(is_steep) ? m : x, &large = any(is_steep) ? x : m;
  J mass = wedge_integral<J>(small * small, large * large) * small * kNormalPeak<Double>;
  if (any(is_steep)) mass = wedge(is_steep, mass, mills_ratio(x), mills_ratio(m));
  return signed_wedge(mass, plain(signed_x), plain(along));
}

// The logarithm, but for a constant.
template <class J>
SO_OUTLINE J log_tail_corner(const J& low, const J& high, const J& rho) {
  const Mask<Double> is_line = abs(plain(rho)) == 1;
  const J inverse_deviation = any(is_line) ? J(1) : rsqrt_normal((1 - rho) * (1 + rho));
  const J along_low = (rho * low - high) * inverse_deviation,
          along_high = (rho * high - low) * inverse_deviation;
  J exponent = low * low * -0.5, scaled = 0;
  const bool has_wedges = any((plain(along_low) > -40) & !is_line);
  if (has_wedges) scaled = tail_wedge(low, along_low) + tail_wedge(high, along_high);
  const J to_corner = along_low * along_low * -0.5;
  if (any(plain(along_low) >= 0)) return exponent + to_corner + log(scaled);
  scaled = has_wedges ? mills_ratio(-low) + exp(to_corner) * scaled : mills_ratio(-low);
  const J to_high = (low - high) * (low + high) * 0.5;
  if (any((plain(along_high) < 0) & (plain(to_high) > -800)))
    scaled = scaled - exp(to_high) * mills_ratio(high);
  return exponent + log(scaled);
}

SO_OUTLINE Double log_tail_corner_derivative(Double h, Double k, Double rho, int i, int j, int n) {
  if ((i + 1) * (j + 1) * (n + 1) > CornerSeries::kMostTerms) return not_a_number();
  const CornerSeries of_h(h, 0, i, j, n), of_k(k, 1, i, j, n);
  const CornerSeries logarithm = log_tail_corner(
      select(k < h, of_k, of_h), select(k < h, of_h, of_k), CornerSeries(rho, 2, i, j, n));
  return logarithm.at[of_h.length - 1] * (factorial(i) * factorial(j) * factorial(n));
}

}  // namespace specialops
