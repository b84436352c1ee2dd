// J and Y of integer order n > 128 near the turning point x = n, where Debye's expansions fail.
// Float64.
//   Y, and J for x >= n   recur upward (DLMF 10.6.1) from an order at which the expansions hold
//   J for x < n           J_(n+1) / J_n by recurring downward, then the Wronskian (DLMF 10.5.2)
// The recurrence runs on differences (Reinsch), so it loses about sqrt(steps) / 2 ulps in its 26
// n^(1/3) steps at most.
#pragma once

#include "math/bessel_debye.h"

namespace specialops {

// The highest order at which the oscillating expansion holds.
SO_INLINE double highest_oscillating_order(double x) { return ::floor(x - 9.2 * ::cbrt(x) - 4); }

// C_k and C_(k+1) - C_k.
struct Rung {
  double value, step;
};

// C_(k+1) - 2 C_k + C_(k-1) = curvature(k) C_k. Rounding 2 / x alone would bias every step alike.
struct Curvature {
  double x, high, low;

  SO_MEMBER explicit Curvature(double at)
      : x(at), high(2 / at), low(hardware::fma(-high, at, 2.0) / at) {}
  SO_MEMBER double operator()(double k) const { return hardware::fma(k - x, high, (k - x) * low); }
};

template <Bessel kKind>
SO_OUTLINE Rung climb_to(double order, double x) {
  double k = highest_oscillating_order(x);
  const ValueAndSlope start = debye_oscillating<true>(kKind, k, x);
  Rung rung{start.value, (k - x) / x * start.value - start.slope};
  const Curvature curvature(x);
  while (k < order) {
    rung.value += rung.step;
    rung.step = hardware::fma(curvature(++k), rung.value, rung.step);
  }
  return rung;
}

// J_(n+1) / J_n - 1 for x < n. The start is far enough up for its error to decay by 2^-55.
SO_INLINE double j_relative_step(double order, double x) {
  const Curvature curvature(x);
  Rung rung{1, -1};
  for (double k = order + ::ceil(7.6 * ::cbrt(order) + 3); k > order; --k) {
    rung.step = hardware::fma(-curvature(k), rung.value, rung.step);
    rung.value -= rung.step;
  }
  return rung.step / rung.value;
}

template <Bessel kKind>
SO_INLINE ValueAndSlope bessel_near_turning(double order, double x) {
  Rung rung;
  if (kKind == Bessel::Y || x >= order) {
    rung = climb_to<kKind>(order, x);
  } else {
    const Rung y = climb_to<Bessel::Y>(order, x);
    const double step = j_relative_step(order, x);
    rung.value = kTwoOverPi<One<double>> / (x * hardware::fma(step, y.value, -y.step));
    rung.step = step * rung.value;
  }
  return {rung.value, (order - x) / x * rung.value - rung.step};
}

}  // namespace specialops
