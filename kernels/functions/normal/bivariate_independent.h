// The logarithm of the bivariate normal distribution function near rho = 0, on jets. There a
// derivative in both limits is of the order of rho, so the mass is taken apart as
//   ndtr(low) ndtr(m) (1 + the sum over n >= 1 of c^n u_n w_n / n!),
// where u_n is derivative number n of ndtr at m, over ndtr(m).
//   low > 0    the tetrachoric series: m = high, c = rho, and w_n is as u_n, at low
//   low <= 0   that would need a small rho low high. So the conditional probability is expanded
//              about the edge at low: m = (high - rho low) / s, c = rho / s, s^2 = 1 - rho^2, and
//              w_n is derivative number n of Mills's ratio M = ndtr / density at low, over M.
#pragma once

#include "functions/normal/bivariate_tail.h"
#include "functions/normal/derivatives.h"
#include "functions/normal/log_ndtr.h"
#include "methods/tangent.h"

namespace specialops {

// Below this rho, the terms that NormalDerivatives has room for are enough.
constexpr double kNearlyIndependent = 0x1p-10;

// log(ndtr(x)) but for a constant, and its slope.
SO_OUTLINE ValueAndSlope<CornerJet> log_ndtr_on_jets(CornerJet x) {
  Double f[5] = {0, log_ndtr(plain(x)).slope};
  f[2] = log_ndtr_curvature(plain(x), f[1]);
  SO_NO_UNROLL
  for (int n = 3; n <= 4; ++n) f[n] = log_ndtr_derivative(n, plain(x));
  return {with_derivatives(x, f[0], f[1], f[2], f[3]), with_derivatives(x, f[1], f[2], f[3], f[4])};
}

// The logarithm, but for a constant.
SO_OUTLINE CornerJet log_nearly_independent(CornerJet low, CornerJet high, CornerJet rho) {
  const bool is_shifted = any(low <= 0);
  const CornerJet inverse_deviation = is_shifted ? rsqrt_normal(1 - rho * rho) : CornerJet(1);
  const CornerJet m = is_shifted ? (high - rho * low) * inverse_deviation : high;
  const CornerJet c = rho * inverse_deviation;
  const auto of_low = log_ndtr_on_jets(low), of_m = log_ndtr_on_jets(m);

  // Far out M's derivatives would underflow, and the terms are powers of rho.
  const int terms = any(rho == 0) ? 3 : any(low < -0x1p40) ? 6 : kHighestDerivative - 3;
  NormalDerivatives f{};
  if (is_shifted) mills_derivatives(terms + 3, plain(low), 1 / plain(of_low.slope), f);
  const auto of_mills = [&](int n) SO_LAMBDA {
    return with_derivatives(low, f.at[n], f.at[n + 1], f.at[n + 2], f.at[n + 3]);
  };
  // u has the factor c^n / n!. Both follow Hermite's recurrence.
  CornerJet u = of_m.slope * c, w = of_low.slope, u_before = 0, w_before = 0, sum = 0;
  SO_NO_UNROLL
  for (int n = 1; n <= terms; ++n) {
    sum = fma(u, is_shifted ? of_mills(n) : w, sum);
    const CornerJet u_next = fma(m, u, u_before * ((n - 1.0) / n)) * c / -(n + 1.0);
    const CornerJet w_next = -fma(low, w, w_before * (n - 1.0));
    u_before = u * c, u = u_next, w_before = w, w = w_next;
  }
  if (is_shifted) sum = sum / of_mills(0);
  return of_low.value + of_m.value + log_tangent(sum + 1);
}

}  // namespace specialops
