// Faddeeva's w(z) = exp(-z^2) erfc(-i z) for Im z >= 0, by the modified trapezoidal rule (Matta and
// Reichel, 1971; Al Azah and Chandler-Wilde, SIAM J. Numer. Anal. 59, 2021):
//   w = (2 i h z / pi) sum exp(-t^2) / (z^2 - t^2) + exp(-z^2) 2 q / (1 + q)
// The nodes t are the multiples of h or their midpoints, whichever keep further from Re z, and
// q = +-exp(2 pi i z / h). One formula serves the half plane. Each real part is Im z times a sum of
// positive terms, so it keeps its relative accuracy beside the real axis. The derivatives have sums
// of their own, in which the leading terms at large z have cancelled exactly.
// Error: about 2 eps of the modulus.
#pragma once

#include "elementary/complex.h"
#include "functions/normal/generated/faddeeva.h"

namespace specialops {

// exp(sign z^2)
template <class V>
SO_INLINE ScaledComplex<V> gaussian(Complex<V> z, Scalar<V> sign) {
  const auto [x, y] = z;
  const Extended<V> real = exact_sum(x, -y) * exact_sum(x, y), half = exact_product(x, y);
  const Mask<V> on_axis = (x == 0) | (y == 0);
  return scaled_exp(
      Extended<V>{real.high * sign, real.low * sign},
      Extended<V>{select(on_axis, V(0), half.high * (2 * sign)), half.low * (2 * sign)});
}

// The n-th derivative of w is sum[n], plus `pole` times that of exp(-z^2).
template <class V>
struct FaddeevaParts {
  Complex<V> sum[3], pole;
};

// From here on, w is i / (sqrt(pi) z) to the last place.
template <class V>
constexpr Scalar<V> kFaddeevaFar = kIsSingle<V> ? 0x1p14 : 0x1p29;

// Up to the derivative kOrder, for |z| < 8 kFaddeevaFar. The sums come multiplied by `gain`,
// and `gained` is Im z times that, which need not have underflowed where Im z has.
template <int kOrder, class V>
SO_INLINE FaddeevaParts<V> faddeeva_in_range(Complex<V> z, V gain, V gained) {
  using T = Scalar<V>;
  constexpr T kStep = kFaddeevaStep<V>, kHalf = kStep / 2;
  const V x = z.real, y = z.imaginary;
  const V rounded = fma(x, 1 / kHalf, kRounder<V>);
  const Mask<V> midpoints = times_parity_of(V(1), rounded) > 0;
  const Complex<V> square{(x - y) * (x + y), (x + x) * y};
  const V height = square.imaginary * square.imaginary, size = norm(z);

  // The sums of weight t^2j / |z^2 - t^2|^2.
  V moment[4] = {0, 0, 0, 0};
  SO_UNROLL_IF(true)
  for (int k = kFaddeevaNodes<V> - 1; k >= 0; --k) {
    const auto weight = [](int j) SO_LAMBDA {
      return V(T(kIsSingle<V> ? single_faddeeva_weight(j) : double_faddeeva_weight(j)));
    };
    const T node = k * kStep, next = node + kHalf;
    const V t2 = select(midpoints, V(next * next), V(node * node)), gap = square.real - t2;
    V term =
        select(midpoints, weight(2 * k + 1), weight(2 * k)) * reciprocal(fma(gap, gap, height));
    moment[0] = moment[0] + term;
    SO_UNROLL
    for (int j = 1; j <= kOrder + 1; ++j) {
      moment[j] = fma(term, t2, moment[j]);
      term = term * t2;
    }
  }

  FaddeevaParts<V> parts;
  // i z times the sum of weights / (z^2 - t^2), from two successive moments.
  const auto with_z = [&](V lower, V upper) SO_LAMBDA {
    return Complex<V>{gained * fma(size, lower, upper), x * gain * fma(size, lower, -upper)};
  };
  // Likewise, without the z.
  const auto without_z = [&](V lower, V upper) SO_LAMBDA {
    return Complex<V>{(x + x) * gained * lower, fma(square.real, lower, -upper) * gain};
  };
  parts.sum[0] = with_z(moment[0], moment[1]);
  if constexpr (kOrder > 0) parts.sum[1] = without_z(moment[1], moment[2]) * -2;
  if constexpr (kOrder > 1) {
    const auto combined_moment = [&](int j)
                                     SO_LAMBDA { return fma(moment[j + 1], 4, moment[j] * -2); };
    // without_z(combined_moment(1), combined_moment(2)) over z, with `gained` for each small factor
    // y.
    const V across = (x + x) * combined_moment(1),
            along = fma(square.real, combined_moment(1), -combined_moment(2));
    const Complex<V> far =
        Complex<V>{gained * fma(across, x, along), fma(along * gain, x, -across * gained * y)} *
        reciprocal(size);
    parts.sum[2] = select(size > 4, far, with_z(combined_moment(0), combined_moment(1)));
  }

  constexpr T kRate = 2 * kPi<V> / kStep;
  const Mask<V> has_pole = y < kRate / 2;
  const V angle = fma(rounded - kRounder<V>, -kHalf, x) * kRate;
  const V decay = exp_in_range(select(has_pole, y, V(0)) * -kRate);
  const V along = decay * sine_in_range(kPi<V> / 2 - abs(angle));
  const V scale = select(has_pole, 2 * reciprocal(fma(decay, decay, fma(along, 2, 1))), V(0));
  parts.pole = Complex<V>{fma(decay, decay, along), decay * sine_in_range(angle)} * scale;
  return parts;
}

// For any z with Im z >= 0.
template <int kOrder, class V>
SO_INLINE FaddeevaParts<V> faddeeva_parts(Complex<V> z) {
  const V size = larger_part(z);
  const Mask<V> far = size > kFaddeevaFar<V>;
  V scale = 1;
  if (SO_UNLIKELY(any(far))) {
    scale = select(far, unit_scale(size) * kFaddeevaFar<V>, scale);
    z = select(size > kLargest<V>, Complex<V>(kFaddeevaFar<V>), z * scale);
    scale = select(size > kLargest<V>, V(0), scale);
  }
  FaddeevaParts<V> parts = faddeeva_in_range<kOrder>(z, scale, z.imaginary * scale);
  if constexpr (kOrder > 0) parts.sum[1] = parts.sum[1] * scale;
  if constexpr (kOrder > 1) parts.sum[2] = parts.sum[2] * scale * scale;
  if (SO_UNLIKELY(any(far))) parts.pole = select(far, 0, parts.pole);
  return parts;
}

// The n-th derivative of exp(-z^2), over that function.
template <class V>
SO_INLINE Complex<V> gaussian_factor(int n, Complex<V> z) {
  Complex<V> previous = 0, current = 1;
  for (int k = 0; k < n; ++k) {
    const Complex<V> next = fma(previous, Scalar<V>(k), z * current) * -2;
    previous = current, current = next;
  }
  return current;
}

// The n-th derivative of w is (i / pi) (-1)^n n! times the integral of exp(-t^2) / (z - t)^(n + 1)
// (DLMF 7.7.2). On a line through its saddle point, little cancels.
SO_OUTLINE Complex<Double> faddeeva_by_contour(int n, Complex<Double> z) {
  using V = Double;
  if (any(larger_part(z) > kLargest<V>)) return 0;
  const V saddle = sqrt(greater(V(0), fma(z.real, z.real * -0.25, 0.5 * (n + 1))));
  const V depth = greater(V(1.5), fma(z.imaginary, -0.5, saddle));
  constexpr double kStep = 0.125;
  Complex<V> sum = 0;
  SO_NO_UNROLL
  for (double s = -9; s <= 9; s += kStep) {
    const Complex<V> t{s, -depth}, inverse = reciprocal(z - t);
    Complex<V> term = gaussian(t, -1).times(V(1));
    SO_NO_UNROLL
    for (int k = 1; k <= n; ++k) term = term * (inverse * double(-k));
    sum = fma(term, inverse, sum);
  }
  return times_i(sum) * (kStep * kInversePi<V>);
}

// The n-th derivative of w, for Im z >= 0. Beside the axes each part is accurate by itself.
SO_OUTLINE Complex<Double> faddeeva_derivative(int n, Complex<Double> z) {
  using V = Double;
  const Complex<V> factor = gaussian_factor(n, z);
  if (n <= 2) {
    const FaddeevaParts<V> parts = faddeeva_parts<2>(z);
    if (!any(larger_part(parts.pole) > 0)) return parts.sum[n];
    return parts.sum[n] + gaussian(z, -1).times(parts.pole * factor);
  }
  // Beside an axis one part is small, so it comes from Taylor's series about a point on the axis.
  const V x = z.real, y = z.imaginary;
  const bool is_upright = any(abs(x) < greater(V(1), y) * 1e-4);
  if (!is_upright && !any(y < greater(V(1), abs(x)) * 1e-4)) return faddeeva_by_contour(n, z);
  const Complex<V> step = is_upright ? Complex<V>{x, 0} : Complex<V>{0, y};
  Complex<V> sum = 0;
  SO_NO_UNROLL
  for (int k = 4; k >= 0; --k) {
    // On the real axis, the real part is left to the Gaussian.
    const Complex<V> f = faddeeva_by_contour(n + k, z - step);
    const bool is_real = is_upright && (n + k) % 2 == 0;
    sum = fma(sum, step * (1.0 / (k + 1)),
              is_real ? Complex<V>{f.real, 0} : Complex<V>{0, f.imaginary});
  }
  return !is_upright && any(y < 1) ? sum + gaussian(z, -1).times(factor) : sum;
}

}  // namespace specialops
