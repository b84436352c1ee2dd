// The density's Taylor series from Pearson's equation, on jets, and two things that are integrals
// of it: the moments of a tail, and the mean density of a narrow interval.
#pragma once

#include "methods/distribution/jets.h"
#include "methods/taylor.h"

namespace specialops {

// The terms of density(z + step) / density(z), one at a time. They fall at least as 3^-k in the
// end, and the density changes by no more than a few times.
template <class J>
struct DensitySeries {
  J l0, l1, q1, q2, before, term;
  double step;
};

template <class J>
SO_OUTLINE DensitySeries<J> density_series(const Pearson<J>& e, double z, double direction) {
  const J rise = fma(e.q2, z, e.q1), inverse = outlined_quotient(J(1), fma(rise, z, 1));
  const J l0 = outlined_product(fma(e.l1, z, e.l0), inverse), l1 = outlined_product(e.l1, inverse);
  const J q1 = outlined_product(fma(e.q2, z, rise), inverse), q2 = outlined_product(e.q2, inverse);
  const Double of_top = abs(plain(l0)) + sqrt(abs(plain(l1)));
  const Double of_poles = abs(plain(q1)) + sqrt(abs(plain(q2)));
  const double h = direction / scalar(of_top * 0.5 + of_poles * 3);
  return {l0 * h, l1 * h * h, q1 * h, q2 * h * h, 0, 1, h};
}

// From term number k to the next.
template <class J>
SO_OUTLINE void advance(DensitySeries<J>& s, int k) {
  const J next = outlined_product(fma(s.q1, -double(k), s.l0), s.term) +
                 outlined_product(fma(s.q2, 1.0 - k, s.l1), s.before);
  s.before = s.term, s.term = next * (1.0 / (k + 1));
}

// The integral of z^n times the density from z = 0 to an end, over that of z^(n - 1). It is NaN if
// the tail is too heavy.
template <class J>
SO_OUTLINE J moment_ratio(const Pearson<J>& e, double direction, int n) {
  J level = 1, lower = 0, upper = 0;
  double z = 0, unit = 0;
  SO_NO_UNROLL
  for (int panel = 0; panel < 256; ++panel) {
    DensitySeries<J> series = density_series(e, z, direction);
    if (panel == 0) unit = series.step;
    // The coefficients of (from + width s)^(n - 1), for s in [0, 1].
    const double from = z / unit, width = series.step / unit;
    double powers[kRoomForOrders + 1] = {width};
    SO_NO_UNROLL
    for (int power = 1; power < n; ++power) {
      SO_NO_UNROLL
      for (int i = power; i >= 0; --i)
        powers[i] = powers[i] * from + (i ? powers[i - 1] * width : 0);
    }
    J growth = 0, plain_sum = 0, weighted_sum = 0;
    SO_NO_UNROLL
    for (int k = 0; k < 40; ++k) {
      double weight = 0, moment = 0;
      SO_NO_UNROLL
      for (int i = 0; i < n; ++i)
        weight += powers[i] / (i + k + 1), moment += powers[i] / (i + k + 2);
      growth = growth + series.term, plain_sum = fma(series.term, weight, plain_sum);
      weighted_sum = fma(series.term, weight * from + moment * width, weighted_sum);
      advance(series, k);
    }
    const J part = outlined_product(level, weighted_sum);
    lower = lower + outlined_product(level, plain_sum), upper = upper + part;
    if (any(plain(part) < plain(upper) * 0x1p-64)) return outlined_quotient(upper, lower) * unit;
    level = outlined_product(level, growth), z += series.step;
  }
  return not_a_number();
}

// Derivative (i, j) in its bounds of the logarithm of the mean density from z = 0 to `width` steps,
// for a width of up to 1. They are per step. The mean of z^m from h to k is the sum of
// h^p k^(m - p) / (m + 1), in which nothing is divided by the width.
template <class J>
SO_OUTLINE J log_mean_derivative(DensitySeries<J>& series, double width, int i, int j) {
  constexpr int kMostTerms = (kHighestInKernel / 2 + 1) * ((kHighestInKernel + 1) / 2 + 1);
  const int per_row = j + 1, last = (i + 1) * per_row - 1;
  if (last >= kMostTerms) return not_a_number();
  J mean[kMostTerms], slopes[kMostTerms];  // The logarithm's coefficients times their degrees.
  SO_NO_UNROLL
  for (int at = 0; at <= last; ++at) mean[at] = 0;
  SO_NO_UNROLL
  for (int m = 0; m < 40 + i + 4 * j; ++m) {
    SO_NO_UNROLL
    for (int at = 0; at <= last; ++at) {
      const int p = at / per_row, q = at % per_row;
      double weight = (m >= p + q) / (m + 1.0);
      SO_NO_UNROLL
      for (int t = 1; t <= m - p - q; ++t) weight *= width * (q + t) / t;
      mean[at] = fma(series.term, weight, mean[at]);
    }
    advance(series, m);
  }
  SO_NO_UNROLL
  for (int at = 1; at <= last; ++at) {
    J sum = mean[at] * double(at / per_row + at % per_row);
    SO_NO_UNROLL
    for (int part = 1; part < at; ++part) {
      if (part % per_row <= at % per_row)
        sum = sum - outlined_product(slopes[part], mean[at - part]);
    }
    slopes[at] = outlined_quotient(sum, mean[0]);
  }
  return slopes[last] * (factorial(i) * factorial(j) / (i + j));
}

}  // namespace specialops
