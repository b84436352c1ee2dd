// A derivative of beta from the two halves of its integral, each a series with a term for every
// pole (DLMF 8.17.7). A residue is a polynomial, so a derivative that removes it does so exactly.
// One float64 number at a time.
#pragma once

#include "elementary/elementary.h"
#include "methods/partials.h"
#include "methods/taylor.h"

namespace specialops {

struct HalfOfBeta {
  double sum, size;
};

// Derivative (i, j) of the sum over n of (1 - b)_n / n! times 2^-(a + n) / (a + n).
SO_OUTLINE HalfOfBeta half_of_beta(double a, double b, int i, int j) {
  Taylor<kRoomForOrders + 1> residue(0, j, ::exp2(-a) * factorial(j));
  HalfOfBeta half{0, 0};
  const int terms = 96 + static_cast<int>(4 * hardware::abs(b));
  SO_NO_UNROLL
  for (int n = 0; n < terms; ++n) {
    if (n >= j) {
      const double inverse = 1 / (a + n);
      double pole = inverse, size = hardware::abs(inverse), power = 1;
      SO_NO_UNROLL
      for (int m = 1; m <= i; ++m) {
        power *= kLn2<Double>;
        pole = (power + m * pole) * inverse, size = (power + m * size) * hardware::abs(inverse);
      }
      half.sum += residue.at(0, j) * (i % 2 ? -pole : pole);
      half.size += hardware::abs(residue.at(0, j)) * size;
    }
    residue.multiply(Linear{(n + 1 - b) / (2 * n + 2), 0, -1.0 / (2 * n + 2)});
  }
  return half;
}

// It is NaN where the terms cancel too far, as they do at large arguments.
SO_INLINE double beta_derivative_by_halves(double a, double b, int i, int j) {
  if (!(hardware::abs(a) < 32 && hardware::abs(b) < 32)) return not_a_number();
  const HalfOfBeta lower = half_of_beta(a, b, i, j), upper = half_of_beta(b, a, j, i);
  const double sum = lower.sum + upper.sum;
  return hardware::abs(sum) > (lower.size + upper.size) * 0x1p-18 ? sum : not_a_number();
}

}  // namespace specialops
