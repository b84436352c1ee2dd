// The derivatives in x of the logarithm of a tail. Near an end and far out, that is a
// few plain logarithms plus a small rest. Each method keeps those apart, since a derivative in a
// shape can remove the first exactly and leave only the second.
//   near the tail's own end, of shape below 1   the power series (DLMF 8.7.1, 8.17.7)
//   where it converges                          a continued fraction for the rest's Taylor series
//   nearer the middle, at a high order          the same, started from the tail's moments
//   elsewhere                                   the differential equation, which is stable there
#pragma once

#include "methods/distribution/density_series.h"
#include "methods/distribution/local_density.h"
#include "methods/taylor.h"

namespace specialops {

// Derivative number n >= 1 of the logarithm of the computed tail. Its slope h solves
// h' = h (g' / g - h), and the caller gives that difference, which would otherwise cancel.
template <class J>
SO_OUTLINE J log_tail_by_equation(const Pearson<J>& e, J slope, J log_rate_slope, int n) {
  J h[kRoomForOrders], log_rate_slopes[kRoomForOrders];
  h[0] = slope, log_rate_slopes[0] = log_rate_slope;
  J taylor = e.l0, earlier = 0;  // Of l / q.
  SO_NO_UNROLL
  for (int k = 1; k < n; ++k) {
    J sum = 0;
    SO_NO_UNROLL
    for (int j = 0; j < k; ++j) sum = sum + outlined_product(h[j], log_rate_slopes[k - 1 - j]);
    h[k] = sum / Double(k);
    const J next =
        (k == 1 ? e.l1 : J(0)) - outlined_product(e.q1, taylor) - outlined_product(e.q2, earlier);
    earlier = taylor;
    taylor = next;
    log_rate_slopes[k] = taylor - h[k];
  }
  return add_scaled(J(0), h[n - 1] * factorial(n - 1), Double(-n) * outlined_log(e.unit));
}

// A tail's shapes, in the beta distribution's terms. The gamma distribution has no b.
template <class J>
struct TailAt {
  J a, b;
  Place<Double> place;
  Double score;  // a y - b x, or a - x, without cancellation.
  bool is_bounded, is_upper;

  // The shape of the end that it touches, and that of the other.
  SO_MEMBER J own() const { return is_upper ? b : a; }
  SO_MEMBER J other() const { return is_upper ? a : b; }
  SO_MEMBER Double distance() const { return is_upper ? place.y : place.x; }
};

// total plus the n-th derivative of weight * log(z), where dz / dx = direction.
template <class J>
SO_OUTLINE J add_log_derivative(J total, J weight, Double z, double direction, int n) {
  for (int k = 1; k < n; ++k) weight = weight * (-k * direction);
  return add_scaled(total, weight * direction, Double(-n) * outlined_log(z));
}

// total plus the n-th derivative of log(f), given the Taylor coefficients of f in (x - place) /
// unit.
template <class J>
SO_OUTLINE J add_log_of_series(J total, const J* f, Double unit, int n) {
  J slopes[kRoomForOrders + 1];  // k times the logarithm's coefficients.
  SO_NO_UNROLL
  for (int k = 1; k <= n; ++k) {
    J sum = f[k] * double(k);
    SO_NO_UNROLL
    for (int j = 1; j < k; ++j) sum = sum - outlined_product(slopes[j], f[k - j]);
    slopes[k] = outlined_quotient(sum, f[0]);
  }
  const double scale = factorial(n - 1) * (any(unit < 0) && n % 2 ? -1 : 1);
  return add_scaled(total, slopes[n] * scale, Double(-n) * outlined_log(abs(unit)));
}

// The tail is z^p times a constant and the sum of (1 - q)_k z^k p / (k! (p + k)).
template <class J>
SO_OUTLINE J log_tail_by_series(const TailAt<J>& at, int n) {
  const J p = at.own(), q = at.other();
  const double size = at.is_bounded ? scalar(plain(q)) : 0, unit = 1 / (size + 1);
  const double z = scalar(at.distance()) / unit, direction = at.is_upper ? -1 : 1;
  J f[kRoomForOrders + 1], coefficient = 1;
  double powers[kRoomForOrders + 1], bound = 1;  // The Taylor coefficients of z^k.
  for (int j = 0; j <= n; ++j) f[j] = powers[j] = j == 0;
  SO_NO_UNROLL
  for (int k = 1; k < 64 + 8 * n; ++k) {
    if (k > n + 2 && bound * powers[n] < 0x1p-64) break;
    coefficient =
        outlined_product(coefficient, (at.is_bounded ? double(k) - q : J(-1)) * (unit / k));
    bound *= (at.is_bounded ? k + size : 1) * (unit / k);
    const J term = outlined_product(coefficient, outlined_quotient(p, p + double(k)));
    SO_NO_UNROLL
    for (int j = n; j >= 0; --j) {
      powers[j] = powers[j] * z + (j > 0 ? powers[j - 1] : 0);
      f[j] = fma(term, powers[j], f[j]);
    }
  }
  const J pole = add_log_derivative(J(0), p, at.distance(), direction, n);
  return add_log_of_series(pole, f, unit * direction, n);
}

// The tail is x^a y^b F, or x^a exp(-x) F, times a constant. The ratios of F's Taylor coefficients
// are
//   r_k = (a + b + k - 1) / (score + k (y - x) + (k + 1) x y r_(k+1)),
// with a numerator of 1 and y - x = 1 for the gamma distribution. This is the depth from which to
// run that, or 0 if there is none: unless x is in the tail's own half, the fraction is only
// asymptotic.
template <class J>
SO_INLINE int ratio_depth(const TailAt<J>& at, int n) {
  constexpr int kSpare = 3;  // For the derivatives in the shapes.
  const auto [x, y, low_part] = at.place;
  const Double log_jacobian_slope = at.is_bounded ? y - x : 1, total = plain(at.a) + plain(at.b);
  Double error = 1;
  for (int k = n; k < 256; ++k) {
    const Double bottom = fma(log_jacobian_slope, k + kSpare, at.score),
                 top = at.is_bounded ? total + (k - 1) : 1;
    if (!any((at.is_upper ? -bottom : bottom) > 0)) break;
    const Double size = top / bottom * (x / bottom) * y * (4 * (k + 1)), root = 1 + sqrt(1 + size);
    error = error * size / (root * root);
    if (any(error < 0x1p-60)) return k + kSpare;
  }
  return 0;
}

template <class J>
SO_OUTLINE J log_tail_by_ratios(const TailAt<J>& at, int n, int depth) {
  const auto [x, y, low_part] = at.place;
  // Everything is divided by the tail's own shape, whose derivatives would otherwise cancel.
  const J scale = at.is_upper && !at.is_bounded ? J(1) : outlined_quotient(J(1), at.own());
  const J a = at.is_upper ? outlined_product(at.a, scale) : J(1);
  const J b = !at.is_bounded ? scale : at.is_upper ? J(1) : outlined_product(at.b, scale);
  const J score = with_plain(a * y - b * x, at.score * plain(scale));
  J f[kRoomForOrders + 1], ratio = 0;
  SO_NO_UNROLL
  for (int k = depth; k >= 1; --k) {
    const J top = at.is_bounded ? fma(scale, k - 1.0, a + b) : scale;
    const J rest = ratio * (x * y) * (k + 1.0) + (at.is_bounded ? y - x : 1) * double(k);
    ratio = outlined_quotient(top, score + outlined_product(scale, rest));
    if (k <= n) f[k] = ratio;
  }
  const Double unit = 1 / abs(plain(ratio));
  f[0] = 1;
  SO_NO_UNROLL
  for (int k = 1; k <= n; ++k) f[k] = outlined_product(f[k - 1], f[k] * unit);

  J total = 0;
  if (n == 1) {
    const J slope = with_plain(at.is_bounded ? at.a * y - at.b * x : at.a, at.score);
    total = add_scaled(total, slope, -(outlined_log(x) + outlined_log(y)));
  } else {
    total = add_log_derivative(total, at.a, x, 1, n);
    if (at.is_bounded) total = add_log_derivative(total, at.b, y, -1, n);
  }
  return add_log_of_series(total, f, unit, n);
}

// Below this order the differential equation loses little, wherever no fraction converges.
constexpr int kFirstUnstableOrder = 4;

// The same from Pearson's equation alone, with a rate that is per its unit. The tail is q R times
// the density, and the ratios of R's Taylor coefficients are
//   r_k = -(l1 + (k + 1) q2) / (l0 + (k + 1) (q1 + r_(k+1))).
// Run downward, that forgets a rough start. Where it does not do so in time, it starts from
//   r_k = (l1 + (k + 1) q2) M_k / (k M_(k-1)),
// since the tail's moments M_k solve the same recurrence.
template <class J>
SO_OUTLINE J log_pearson_tail(const Pearson<J>& e, J rate, J log_rate_slope, bool is_upper, int n) {
  constexpr int kSpare = 3, kDeepest = 256;
  const auto top = [&](int k) SO_LAMBDA { return fma(e.q2, k + 1.0, e.l1); };
  // What a step down multiplies an error by, or NaN where the steps up are the stable ones.
  const auto damping = [&](int k, int spare) SO_LAMBDA {
    const Double bottom = fma(plain(e.q1), k + spare + 1, plain(e.l0));
    const Double size = -plain(top(k)) / bottom * (4 * (k + 1) / bottom), root = 1 + sqrt(1 + size);
    return select((is_upper ? -bottom : bottom) > 0, abs(size) / (root * root), not_a_number());
  };
  int depth = n > 1 ? n : kDeepest;
  Double error = 1;
  for (; depth < kDeepest && any(error > 0x1p-60); ++depth) error = error * damping(depth, kSpare);
  J f[kRoomForOrders + 1], ratio = 0;
  if (any(error <= 0x1p-60)) {
    depth += kSpare;
    ratio = outlined_quotient(-top(depth), fma(e.q1, depth + 1.0, e.l0));
  } else {
    error = 1;
    for (depth = 0; depth < n && any(damping(depth + 1, 0) < 1);)
      error = error * damping(++depth, 0);
    ratio = not_a_number();
    if (n >= kFirstUnstableOrder && any(error < 0x1p-10))
      ratio =
          outlined_product(top(depth), moment_ratio(e, is_upper ? 1 : -1, depth)) / double(depth);
    if (any(is_nan(plain(ratio))))
      return log_tail_by_equation(e, is_upper ? -rate : rate, log_rate_slope, n);
  }
  SO_NO_UNROLL
  for (int k = depth; k >= 1; --k) {
    if (k < depth) ratio = outlined_quotient(-top(k), fma(e.q1 + ratio, k + 1.0, e.l0));
    if (k <= n) f[k] = ratio;
  }
  f[0] = 1;
  J taylor = e.l0 + e.q1, earlier = 0;  // Of the slope of log(q density).
  SO_NO_UNROLL
  for (int k = 1; k <= n; ++k) {
    f[k] = k <= depth ? outlined_product(f[k - 1], f[k])
                      : (outlined_product(f[k - 1], fma(e.q1, double(k), e.l0)) +
                         outlined_product(f[k - 2], top(k - 1))) /
                            -double(k);
    if (k == n) break;
    const J next = (k == 1 ? fma(e.q2, 2, e.l1) : J(0)) - outlined_product(e.q1, taylor) -
                   outlined_product(e.q2, earlier);
    earlier = taylor, taylor = next;
  }
  const J lead = add_scaled(J(0), taylor * factorial(n - 1), Double(-n) * outlined_log(e.unit));
  return add_log_of_series(lead, f, e.unit, n);
}

// Derivative number n >= 1 of the logarithm of the computed tail, of a gamma or beta distribution.
template <class Distribution, class J, int K>
SO_OUTLINE J log_skewed_tail(Shapes<J, K> shapes, Place<Double> place, const Tail<J>& tail, int n) {
  Shapes<Double, K> values;
  for (int k = 0; k < K; ++k) values.at[k] = plain(shapes.at[k]);
  const TailAt<J> at{shapes.at[0],
                     shapes.at[K - 1],
                     place,
                     Distribution::score(values, place).slope,
                     Distribution::kIsBounded,
                     any(tail.is_upper)};
  if ((at.is_bounded || !at.is_upper) && any(at.own() < 1)) {
    const Double z = at.distance(), q = plain(at.other());
    const Mask<Double> is_near = at.is_bounded ? (z <= 0.5) & (z * (q + 1) < 1) : z < 1;
    if (any(is_near)) return log_tail_by_series(at, n);
  } else if (const int depth = ratio_depth(at, n)) {
    return log_tail_by_ratios(at, n, depth);
  }
  const Pearson<J> equation = Distribution::pearson(shapes, place);
  if (n >= kFirstUnstableOrder)
    return log_pearson_tail(equation, tail.rate, tail.log_rate_slope, at.is_upper, n);
  return log_tail_by_equation(equation, at.is_upper ? -tail.rate : tail.rate, tail.log_rate_slope,
                              n);
}

// Of any distribution's Tail. For a symmetric one that must be the upper.
template <class Distribution, class J, int K>
SO_INLINE J log_tail_derivative(Shapes<J, K> shapes, Place<Double> place, const Tail<J>& tail,
                                int n) {
  if constexpr (Distribution::kIsSymmetric) {
    const Pearson<J> equation = Distribution::pearson(shapes, place);
    const J rate = tail.rate * (equation.unit / place.x);
    return log_pearson_tail(equation, rate, equation.l0 + rate, true, n);
  } else {
    return log_skewed_tail<Distribution>(shapes, place, tail, n);
  }
}

// Derivative number n >= 1 of log(mass), where mass is 1 minus the computed tail.
template <class J>
SO_OUTLINE J log_complement_derivative(const LocalDensity<J>& local, J signed_mass, int n, J move) {
  J moments[kRoomForOrders + 1], cumulants[kRoomForOrders + 1];
  SO_NO_UNROLL
  for (int k = 1; k <= n; ++k) {
    cumulants[k] = moments[k] =
        outlined_quotient(derivative_from_density(local, k, false, move), signed_mass);
    double binomial = 1;
    SO_NO_UNROLL
    for (int j = 1; j < k; ++j) {
      const J product = outlined_product(cumulants[j], moments[k - j]);
      cumulants[k] = add_scaled(cumulants[k], product * Double(-binomial), {0, 0});
      binomial = binomial * (k - j) / j;
    }
  }
  return cumulants[n];
}

}  // namespace specialops
