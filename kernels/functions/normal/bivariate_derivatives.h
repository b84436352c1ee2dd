// Second and higher derivatives of the bivariate normal distribution function and its logarithm.
//   the function    d/drho = d^2/dh dk (Plackett, 1954), so each is a Hermite polynomial in two
//                   variables times the density, or follows from the first partials
//   the logarithm   the logarithm of that Taylor series
//   a far tail      there its terms cancel, and bivariate_tail.h serves
//   rho near 0      likewise, bivariate_independent.h
// Error: under 1e-9, beyond what rounding the inputs costs; docs/limits.md has the limits.
#pragma once

#include "functions/normal/bivariate.h"
#include "functions/normal/bivariate_independent.h"
#include "functions/normal/bivariate_tail.h"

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
    const double radius = i + j + n > 6 ? kSeriesRadius : kTailRadius;
    const Mask<Double> is_far = (low <= 0) & (fma(low, low, past2) > radius * radius);
    const Mask<Double> is_narrow = (fma(rho, high, -low) < 0) & is_narrow_strip(low, high);
    const Mask<Double> is_kink = f.density > kLargest<Double>;
    const bool is_tail = any(is_far & !(is_narrow | is_kink));
    const bool is_independent =
        i + j + n <= 3 && any(abs(rho) < kNearlyIndependent) && ((i && j) || is_tail);
    if (!is_tail && !is_independent) return log_corner_derivative(f, i, j, n);
    if constexpr (kHighestInKernel > 3) {
      if (i + j + n > 3) return log_tail_corner_derivative(h, k, rho, i, j, n);
    }

    const double counts[4] = {double(i), double(j), double(n), 0};
    const Derivative<3> each(counts, 3);
    const CornerJet jet_h = each.seed(0, h), jet_k = each.seed(1, k);
    const CornerJet least = select(k < h, jet_k, jet_h), most = select(k < h, jet_h, jet_k);
    return each.pick(is_independent ? log_nearly_independent(least, most, each.seed(2, rho))
                                    : log_tail_corner(least, most, each.seed(2, rho)));
  }
};

}  // namespace specialops
