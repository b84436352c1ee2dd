// The k-th derivative in z of jv_ratio. One float64 number at a time, or one dual number.
//   beside the poles               Riccati's equation, which is stable there
//   nearer to 0 than they          Cauchy's integral
//   else where debye.h is sound    that of its series alone, on a circle that may enclose poles,
//                                  and Riccati's equation for the small wave that has them
//   elsewhere                      Riccati's equation in 104 bits, from the continued fraction
#pragma once

#include "functions/bessel/complex/cauchy.h"
#include "functions/bessel/complex/ratio.h"
#include "methods/taylor.h"
#include "numbers/tracked.h"

namespace specialops {

// Riccati's equation magnifies an error by about the exponential of this times the distance to the
// nearest pole.
SO_INLINE Double riccati_rate(Double v, Complex<Double> z) {
  return 2 * (sqrt(sqrt(norm(z * z - v * v))) + 1) / sqrt(norm(z));
}

// Fills in a ratio's Taylor coefficients up to the k-th, by r' = 1 + r^2 - (2 v + 1) r / z. Given
// the `base` series of another solution, they are those of its difference from that.
template <class D>
SO_OUTLINE void riccati_series(Complex<D>* series, D v, Complex<Plain<D>> inverse, int k,
                               const Complex<D>* base = nullptr) {
  const D weight = v * -2.0 + -1.0;
  Complex<D> over_z = 0;
  SO_NO_UNROLL
  for (int n = 0; n < k; ++n) {
    over_z = (series[n] - over_z) * inverse;
    Complex<D> sum = over_z * weight + double(n == 0 && !base);
    SO_NO_UNROLL
    for (int j = 0; j <= n; ++j)
      sum = sum + series[n - j] * (base ? series[j] + base[j] * 2.0 : series[j]);
    series[n + 1] = sum * reciprocal(Plain<D>(n + 1.0));
  }
}

// The k-th derivative of a ratio from its value.
template <class D>
SO_OUTLINE Complex<D> by_riccati(Complex<D> value, D v, Complex<Plain<D>> inverse, int k) {
  Complex<D> series[kHighestInKernel + 1];
  series[0] = value;
  riccati_series(series, v, inverse, k);
  return series[k] * factorial(k);
}

template <class D, class W = Jet<Doubled, kDepth<D>>>
SO_OUTLINE Complex<D> by_doubled_riccati(D v, Complex<Double> z, int k) {
  const W order = widened_to<Doubled>(v, 0);
  const Complex<Doubled> point = widened_to<Doubled>(z, 0);
  const Complex<Doubled> inverse = conjugate(point) * reciprocal(norm(point));
  Complex<W> r = 0;
  SO_NO_UNROLL
  for (int n = 2 * static_cast<int>(scalar(miller_depth(plain(v), sqrt(norm(z))))) + 8; n > 0;
       --n) {
    const Complex<W> bottom = inverse * ((order + double(n)) * 2.0) - r;
    r = conjugate(bottom) *
        (W(1) / (bottom.real * bottom.real + bottom.imaginary * bottom.imaginary));
  }
  return to_float(by_riccati(r, order, inverse, k));
}

// The ratio's series less its limit i, which it has everywhere off the segment from -v to v.
template <class D>
SO_OUTLINE Complex<D> smooth_ratio(D v, Complex<Double> z) {
  const Complex<Double> over_w = times_i(reciprocal(z));
  const Complex<D> steepness = over_w * v, root = sqrt(fma(steepness, steepness, 1));
  const Complex<D> over_root = reciprocal(root), inverse = over_root * over_w;
  const DebyeSum<Complex<D>> u = debye_sum<false>(inverse * v, inverse, 1);
  const DebyeSum<Complex<D>> t = debye_sum<true>(inverse * v, inverse, 1);
  return -times_i(steepness * reciprocal(root + steepness + 1) * 2 +
                  inverse * over_root * (t.even + t.odd) * reciprocal(u.even + u.odd));
}

// For z in the first quadrant.
template <class D>
SO_OUTLINE Complex<D> ratio_wave_derivative(D v, Complex<Double> z, int k) {
  Complex<D> wave[kHighestInKernel + 1], base[kHighestInKernel + 1];
  const Complex<D> of_i =
      ratio_by_debye<true>(v, Complex<D>{z.imaginary, z.real}, everywhere<Double>(true));
  wave[0] = {of_i.imaginary, of_i.real};
  base[0] = smooth_ratio(v, z) + Complex<Double>{0, 1};
  riccati_series(base, v, reciprocal(z), k);
  riccati_series(wave, v, reciprocal(z), k, base);
  return wave[k] * factorial(k);
}

// Of a function that has no singularity within this distance.
template <class D, class Function>
SO_INLINE Complex<D> within_distance(Function f, Complex<Double> z, Double distance, int k) {
  return by_cauchy<D>(f, z, distance * (k > 6 ? 0.625 : 0.5), k, k > 6 ? 128 : 64).derivative;
}

template <class D>
SO_INLINE Complex<D> bessel_ratio_derivative(D v, Complex<Double> z, int k) {
  using V = Double;
  // The poles are real, and no nearer to 0 than this (Ismail and Muldoon, 1995), but for v = -1.
  const V order = plain(v), first_pole = sqrt((order + 1) * (order + 5));
  const V x = abs(z.real), y = abs(z.imaginary);
  const V distance = sqrt(norm(Complex<V>{greater(first_pole - x, V(0)), y}));
  const Complex<D> value = outlined_ratio(v, Complex<D>(z));
  if (k == 0 || any(is_nan(plain(value.real)))) return value;
  if (any(y > kLargest<V>)) return 0;
  const V rate = any(larger_part(z) > 0x1p60) ? V(2) : riccati_rate(order, z);
  if (!any(rate * distance > 6)) return by_riccati(value, v, reciprocal(z), k);
  if (any((x < first_pole) & (y < abs(order) + 1))) {
    const auto ratio = [&](Complex<V> point)
                           SO_LAMBDA { return outlined_ratio(v, Complex<D>(point)); };
    // An even derivative is odd. Near 0 it is z times the mean of the next, by Gauss's rule.
    const bool is_slight = k % 2 == 0 && any(sqrt(norm(z)) < distance * 0x1p-10);
    const Complex<V> centre = is_slight ? z * rsqrt_normal(V(3)) : z;
    const Complex<D> f = within_distance<D>(ratio, centre, distance, k + is_slight);
    return is_slight ? f * z : f;
  }
  // The series is singular between the turning points. Nearer to them, its derivatives diverge.
  const V reach = ::hypot(scalar(greater(x - abs(order), V(0))), scalar(y));
  if (any(rate * reach < 92 + 70 * abs(order) / (abs(order) + reach)))
    return by_doubled_riccati(v, z, k);
  const auto smooth = [&](Complex<V> point) SO_LAMBDA { return smooth_ratio(v, point); };
  const Complex<D> f =
      within_distance<D>(smooth, {x, y}, reach, k) + ratio_wave_derivative(v, {x, y}, k);
  const Mask<V> left = has_sign_bit(z.real);
  return conjugate_if(differ(left, has_sign_bit(z.imaginary)), f) *
         (any(left) && k % 2 == 0 ? -1 : 1);
}

}  // namespace specialops
