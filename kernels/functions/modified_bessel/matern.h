// The Matern correlation M = 2 (z / 2)^nu K_nu(z) / gamma(nu), z = sqrt(2 nu) r.
//   nu < 12 (26 in float64)   the recurrence of real_order.h, corrected for the rounding of z
//   beyond                    Debye's and Stirling's series, their large terms cancelled exactly
//   z < 2^-60, nu < 1/2       the first two terms of the series at 0 (DLMF 10.27.4)
// Float32 turns to float64 for z < 2^-12. At r = 0 a derivative that would be infinite is 0.
// Error: within 16 ulps + eps (|nu dM/dnu| + |r dM/dr|) in float32, and twice that in float64.
#pragma once

#include "functions/modified_bessel/real_order.h"

namespace specialops {

constexpr double kLowestSmoothness = 1e-300;  // Below it, slopes in nu overflow on the way.

// M has underflowed by this z.
template <class V>
constexpr Scalar<V> kMaternFar = kIsSingle<V> ? 256 : 2000;

// z rounded, and by how much of itself the true z differs, with the slopes that z has in nu.
template <class D>
struct MaternArgument {
  Plain<D> z;
  D change;
};

template <class D, class V>
SO_INLINE MaternArgument<D> matern_argument(D nu, V r) {
  constexpr Scalar<V> kFar = kMaternFar<V>;
  const V twice = plain(nu) * 2, root = sqrt_normal(twice), z = root * r;
  const V inverse = reciprocal(twice);
  const V lost = fma(fma(-root, root, twice), inverse * 0.5, fma(root, r, -z) * reciprocal(z));
  return {select(z < kFar, z, V(kFar)),
          with_derivatives(nu * inverse, select(z < kFar, lost, V(0)), 1, -1, 3)};
}

// The second and third derivatives of log M in `change`, from the first by Bessel's equation.
template <class D, class V>
SO_INLINE Outputs<D, 2> further_slopes(D v, V z, D slope) {
  const D second = fma(fma(v, 2, -1) - slope, slope, z * z);
  return {second, fma(fma(v - slope, 2, -3), second + slope, (slope + z * z) * 2)};
}

// (z / 2)^v K_v(z) for v >= 0, with K_(v-1) / K_v as `slope`.
template <class D, class V>
SO_INLINE Pending<D> power_times_k(D v, V z, D change, Extended<V> log_half_z) {
  const LowOrderK<D> k = low_order_k(v, z, log_half_z);
  const D slope = -z * k.ratio;
  D shift = slope * change;
  if constexpr (kDepth<D> > 1) {
    const auto [second, third] = further_slopes(v, z, slope).at;
    D second_order = second * 0.5;
    if constexpr (kDepth<D> > 2) second_order = fma(third, change / 6, second_order);
    shift = fma(second_order, change * change, shift);
  }
  const Extended<D> exponent = (v - k.whole) * log_half_z + Extended<D>{-k.decay, plain(shift)};
  return {k.value, k.ratio, {exponent.high + with_plain(shift, 0), exponent.low}};
}

// 2 / gamma(nu)
template <class D>
SO_INLINE D matern_constant(D nu) {
  const SplitOrder<D> order = split_order(nu);
  const D gamma = fma(reciprocal_gamma_minus_one(order.mu), 2, 2);
  return select(order.whole == 0, gamma * nu,
                divide(gamma, rising_product<D>({order.whole - 1, order.mu})));
}

// `slope` is the logarithmic derivative in r. Unless `square_scale` is 1, this is M at r
// sqrt(square_scale).
template <class D, class V>
SO_INLINE Pending<D> matern_by_debye(D nu, V r, D square_scale, bool with_slope) {
  nu = select(nu < 0x1p100, nu, D(0x1p100));
  r = select(r < 1000, r, V(1000));
  const D inverse = reciprocal(nu), square = square_scale * r * r * inverse;
  const D p = rsqrt_normal(fma(square, 2, 1));  // nu / w
  const D y = fma(square, divide(p, 1 + p), 1);
  // The exponent, nu (log(y) - y + 1) - r^2 / 2 y, is stationary in y.
  const Extended<V> second_order = log_extended(plain(y)) + Extended<V>{1 - plain(y), 0};
  const Extended<V> exponent = plain(nu) * second_order +
                               r * Extended<V>{divide(r, plain(y)) * -0.5 * plain(square_scale), 0};
  D high = exponent.high;
  if constexpr (kDepth<D> > 0) {
    const D rough =
        fma(nu,
            with_derivatives(y, second_order.high, (1 - plain(y)) / plain(y),
                             -1 / (plain(y) * plain(y)), 2 / (plain(y) * plain(y) * plain(y))),
            square_scale * r * r * -0.5 / y);
    high = with_plain(rough, exponent.high);
  }
  const DebyeSeries<D> series = debye_series(p, p * inverse, -1, with_slope);
  const D slope = (r + r) * p * fma(p * inverse, series.slope, -reciprocal(1 + p));
  return {sqrt_normal(p) * series.value, slope,
          Extended<D>{high, exponent.low} + Extended<D>{-stirling_remainder(inverse), 0}};
}

// For normal nu > 0 and z > 0. With the slope, the value is at r + lost, for a rounded distance.
template <class D, class V>
SO_SHARED ValueAndSlope<D> matern_in_range(D nu, V r, bool with_slope, V lost = 0) {
  const Mask<V> low = nu < kDebyeReach<V>;
  Pending<D> f{0, 0, {0, 0}};
  if (any(!low)) f = matern_by_debye(nu, r, D(1), with_slope);
  if (any(low)) {
    nu = select(low, nu, D(1));
    const auto [z, change] = matern_argument(nu, r);
    const Pending<D> g = power_times_k(nu, z, change, log_extended(z, V(2)));
    f = select(
        low, {g.value * matern_constant(nu), -sqrt_normal(plain(nu) * 2) * g.slope, g.exponent}, f);
  }
  if (with_slope) f.exponent.low = fma(plain(f.slope), lost, f.exponent.low);
  const auto [value, slope] = in_form(Form::kPlain, f);
  return {with_plain(value, select(plain(value) > 1, V(1), plain(value))), slope};
}

// Where z^2 is negligible and nu < 1/2, M is 1 less the exponential of this.
template <class D>
SO_INLINE D matern_singular_exponent(D nu, double r) {
  const D gammas = log1p(reciprocal_gamma_minus_one(nu)) - log1p(reciprocal_gamma_minus_one(-nu));
  // The slopes of log(nu) would overflow long before those of nu log(nu).
  const Double order = plain(nu), log_s = (log(order) - kLn2<Double>)+2 * log(Double(r));
  return with_derivatives(nu, order * log_s, log_s + 1, 1 / order, -1 / order / order) + gammas;
}

// The k-th derivative of M there.
template <class D>
SO_OUTLINE D matern_near_zero(D nu, double r, int k) {
  const D exponent = matern_singular_exponent(nu, r);
  if (k == 0) return -expm1(exponent);
  D falling = -1;
  for (int i = 0; i < k; ++i) falling = falling * fma(nu, 2, -double(i));
  return scaled_exp(Extended<D>{exponent, 0} + D(-k) * log_extended(Double(r))).times(falling);
}

// The k-th derivative at r = 0, from the right.
template <class D>
SO_OUTLINE D matern_at_zero(D nu, int k) {
  if (any(nu * 2 > k)) {
    D result = k % 2 == 0;
    for (int m = 1; 2 * m <= k; ++m)
      result = result * (1 - 2.0 * m) / (1 - double(m) / select(nu < 0x1p100, nu, D(0x1p100)));
    return result;
  }
  // At nu = p + 1/2, M is exp(-z) times a polynomial (DLMF 10.49.12).
  const double p = scalar(plain(nu)) - 0.5;
  if (!any(is_integer(Double(p)))) return 0;
  double sum = 0, term = 1;
  for (int i = 0; i <= p; ++i) {
    sum += term;
    if (i < p) term *= -2 * (p - i) * (k - i) / ((2 * p - i) * (i + 1));
  }
  for (int i = 0; i < k; ++i) sum *= -::sqrt(2 * p + 1);
  return sum;
}

SO_INLINE bool is_matern_near_zero(double nu, double r) {
  return nu < 0.5 && ::sqrt(nu) * r < 0x1p-60;
}

template <class D>
SO_OUTLINE ValueAndSlope<D> matern_anywhere(D nu, double r, bool with_slope, double lost = 0) {
  if (!(any(nu >= kLowestSmoothness) && r >= 0)) return {undefined<D>(), undefined<D>()};
  if (r < kSmallest<Double>) return {1, matern_at_zero(nu, 1)};
  if (r > kLargest<Double>) return {0, 0};
  if (is_matern_near_zero(scalar(plain(nu)), r))
    return {matern_near_zero(nu, r, 0), matern_near_zero(nu, r, 1)};
  if (r < 0x1p-600 && any(nu > 1.125)) return {1, matern_at_zero(nu, 2) * r};
  const ValueAndSlope<D> f = matern_in_range(nu, Double(r), with_slope, Double(lost));
  // There 1 - M is below rounding, and the slopes in nu would be rounding error alone.
  return {any((nu >= 0.5) & (Double(r) < 0x1p-64)) ? D(1) : f.value, f.slope};
}

}  // namespace specialops
