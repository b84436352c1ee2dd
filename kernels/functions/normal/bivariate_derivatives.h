// Second and higher derivatives of the bivariate normal distribution function and its logarithm.
//   the function    d/drho = d^2/dh dk (Plackett, 1954), so each is a Hermite polynomial in two
//                   variables times the density, or follows from the first partials
//   the logarithm   the logarithm of that Taylor series
//   a far tail      there its terms cancel, so up to the third order the formula of bivariate.h is
//                   run on jets, with each wedge from a Gauss-Laguerre rule
// Error: under 1e-9, beyond what rounding the inputs costs; docs/limits.md has the limits.
#pragma once

#include "functions/normal/bivariate.h"
#include "functions/normal/erfcx.h"

namespace specialops {

// He_n(x), by DLMF 18.9.1.
SO_OUTLINE Double corner_hermite(int n, Double x) {
  Double previous = 0, current = 1;
  for (int j = 0; j < n; ++j) {
    const Double next = fma(x, current, previous * -j);
    previous = current, current = next;
  }
  return current;
}

// The distribution function's derivatives, in the unit in which its first partials are given.
struct CornerDerivatives {
  Double h, k, rho, in_h, in_k, density;

  // Of the density, a times in h and b times in k.
  SO_MEMBER Double of_density(int a, int b) const {
    if (any(density == 0)) return 0;
    const Double inverse_deviation = rsqrt_normal(fma(-rho, rho, 1));
    const Double along_h = along_edge(h, k, rho, inverse_deviation),
                 along_k = along_edge(k, h, rho, inverse_deviation);
    Double sum = 0, weight = 1;
    for (int p = 0; p <= a && p <= b; ++p) {
      sum = fma(weight * corner_hermite(a - p, along_k), corner_hermite(b - p, along_h), sum);
      weight = weight * rho * ((a - p) * (b - p)) / (p + 1);
    }
    sum = sum * density;
    for (int p = 0; p < a + b; ++p) sum = sum * inverse_deviation;
    return sum;
  }
};

SO_OUTLINE Double corner_derivative(const CornerDerivatives& f, int i, int j, int n) {
  if (n > 0 || (i > 0 && j > 0)) return f.of_density(i + n - 1, j + n - 1);
  const Double x = i ? f.h : f.k, first = i ? f.in_h : f.in_k;
  if (i + j == 1) return first;
  const Double second = -x * first - f.rho * f.density;
  return i + j == 2 ? second : -first - x * second - f.rho * f.of_density(i > 0, j > 0);
}

// With f in units of the function itself. Euler's operator on f = exp(g) gives g's Taylor series.
SO_OUTLINE Double log_corner_derivative(const CornerDerivatives& f, int i, int j, int n) {
  constexpr int kMostTerms = 6 * (kRoomForOrders + 1);
  Double series[kMostTerms], logarithm[kMostTerms], factorials = 1;
  const int per_k = n + 1, per_h = (j + 1) * per_k, last = (i + 1) * per_h - 1;
  for (int at = 1; at <= last; ++at) {
    const int a = at / per_h, b = at % per_h / per_k, c = at % per_k;
    factorials = 1;
    for (int p = 2; p <= kHighestDerivative; ++p) {
      factorials = factorials * ((p <= a ? p : 1) * (p <= b ? p : 1) * (p <= c ? p : 1));
    }
    Double sum = 0;
    for (int part = 1; part < at; ++part) {
      const int p = part / per_h, q = part % per_h / per_k, r = part % per_k;
      if (q <= b && r <= c) sum = fma(logarithm[part] * (p + q + r), series[at - part], sum);
    }
    series[at] = corner_derivative(f, a, b, c) / factorials;
    logarithm[at] = series[at] - sum / (a + b + c);
  }
  return logarithm[last] * factorials;
}

using CornerJet = Jet<Double, 3>;

SO_OUTLINE CornerJet mills_ratio(CornerJet x) {
  Double f[4] = {mills_ratio(plain(x))}, scale = kRootHalfPi<Double>;
  SO_NO_UNROLL
  for (int n = 1; n <= 3; ++n) {
    scale = scale * kInverseRootTwo<Double>;
    f[n] = erfcx_derivative(n, plain(x) * kInverseRootTwo<Double>) * scale;
  }
  return with_derivatives(x, f[0], f[1], f[2], f[3]);
}

// From this radius on, the Gauss-Laguerre rule has converged.
constexpr double kTailRadius = 5.5;

// An edge's share of the mass. An acute wedge is x / sqrt(2 pi) times the integral over u > 0 of
// exp(-u) / ((x^2 + m^2 + 2 u) sqrt(m^2 + 2 u)).
SO_OUTLINE CornerJet tail_wedge(CornerJet signed_x, CornerJet along) {
  const CornerJet x = select(signed_x > 0, signed_x, -signed_x), m = abs(along);
  const Mask<Double> is_steep = x > m;
  const CornerJet small = select(is_steep, m, x), large = select(is_steep, x, m);
  const CornerJet small2 = small * small, large2 = large * large;
  CornerJet sum = 0;
  SO_NO_UNROLL
  for (int i = 0; i < kLaguerreNodes; ++i) {
    const CornerJet reach = large2 + 2 * laguerre_node(i);
    sum = sum + rsqrt_normal(reach) / (reach + small2) * laguerre_weight(i);
  }
  const CornerJet acute = sum * small * kNormalPeak<Double>;
  return signed_wedge(wedge(is_steep, acute, mills_ratio(x), mills_ratio(m)), plain(signed_x),
                      plain(along));
}

// The logarithm, but for a constant, where the region is over kTailRadius from the origin.
SO_OUTLINE CornerJet log_tail_corner(CornerJet low, CornerJet high, CornerJet rho) {
  const Mask<Double> is_line = abs(plain(rho)) == 1;
  const CornerJet inverse_deviation =
      rsqrt_normal(select(is_line, CornerJet(1), (1 - rho) * (1 + rho)));
  const CornerJet along_low = (rho * low - high) * inverse_deviation,
                  along_high = (rho * high - low) * inverse_deviation;
  CornerJet exponent = low * low * -0.5, scaled = 0;
  const bool has_wedges = any((along_low > -40) & !is_line);
  if (has_wedges) scaled = tail_wedge(low, along_low) + tail_wedge(high, along_high);
  const CornerJet to_corner = along_low * along_low * -0.5;
  if (any(along_low >= 0)) return exponent + to_corner + log(scaled);
  scaled = has_wedges ? mills_ratio(-low) + exp(to_corner) * scaled : mills_ratio(-low);
  const CornerJet to_high = (low - high) * (low + high) * 0.5;
  if (any((along_high < 0) & (to_high > -800))) scaled = scaled - exp(to_high) * mills_ratio(high);
  return exponent + log(scaled);
}

struct BivariateDerivative {
  bool is_log;

  SO_MEMBER BivariateDerivative(double is_log) : is_log(is_log != 0) {}

  SO_MEMBER Double operator()(Derivative<3> wanted, Double any_h, Double any_k, Double rho) const {
    int j = 0;
    for (int p = 0; p < wanted.in_parameters; ++p) j += wanted.followed[p];
    const int i = wanted.in_parameters - j, n = wanted.in_variable;
    if (i + j > 3 || n < 0 || n > kRoomForOrders || i + j + n < 1) return not_a_number();

    const auto first =
        is_log ? bivariate_ndtr<true>(any_h, any_k, rho) : bivariate_ndtr<false>(any_h, any_k, rho);
    if (any(is_nan(first.at[0]))) return first.at[0];
    constexpr double kLimit = 0x1p200;
    const Double h = clamp(any_h, kLimit), k = clamp(any_k, kLimit);
    const CornerDerivatives f{h, k, rho, first.at[1], first.at[2], first.at[3]};
    if (!is_log) return corner_derivative(f, i, j, n);

    const Double low = lesser(any_h, any_k), high = greater(h, k);
    if (any((low < -kLargest<Double>) | ((rho == -1) & (low < -high)))) return 0;
    if (any(low < -kLimit / 2)) return not_a_number();
    const Double gap = greater(fma(rho, low, -high), Double(0));
    const Double past2 = select(gap > 0, gap * gap / fma(-rho, rho, 1), gap);
    const Mask<Double> is_far = (low <= 0) & (fma(low, low, past2) > kTailRadius * kTailRadius);
    const Mask<Double> is_narrow = (fma(rho, high, -low) < 0) & is_narrow_strip(low, high);
    const Mask<Double> is_kink = f.density > kLargest<Double>;
    if (i + j + n > 3 || any(is_narrow | is_kink | !is_far))
      return log_corner_derivative(f, i, j, n);

    const double counts[4] = {double(i), double(j), double(n), 0};
    const Derivative<3> each(counts, 3);
    const CornerJet jet_h = each.seed(0, h), jet_k = each.seed(1, k);
    return each.pick(log_tail_corner(select(k < h, jet_k, jet_h), select(k < h, jet_h, jet_k),
                                     each.seed(2, rho)));
  }
};

}  // namespace specialops
