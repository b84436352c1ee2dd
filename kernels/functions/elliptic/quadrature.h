// Every partial of an elliptic integral is a multiple of the integral over t > 0 of a product of
// powers of t + z_i (DLMF 19.16.9, 19.18.1). The trapezoidal rule in log(t) finds it in float64.
// With a negative z_i the path is the imaginary axis, and the real part is the principal value.
// Error: about 1e-13, or NaN where a principal value has cancelled by more than 1e6.
#pragma once

#include "elementary/complex.h"

namespace specialops {

// (t + base)^-power, and the derivatives of that in its base.
struct PowerFactor {
  double base, power;

  // Becomes its own derivative, but for the factor that this returns.
  SO_MEMBER double differentiate(int times) {
    double factor = 1;
    for (int i = 0; i < times; ++i) factor *= -power++;
    return factor;
  }
};

// Times exp(log_scale). It is infinite if it diverges at t = 0.
SO_OUTLINE double integral_of_powers(const PowerFactor* factors, int count, double log_scale = 0) {
  using V = Double;
  double least = infinity(), most = 0, rise = 1, fall = -1, sign = 1;
  bool is_turned = false;
  for (int i = 0; i < count; ++i) {
    const double size = hardware::abs(factors[i].base);
    if (size > most) most = size;
    if (size > 0 && size < least) least = size;
    if (size == 0) rise -= factors[i].power;
    if (factors[i].base < 0)
      is_turned = true, sign = static_cast<int>(factors[i].power) % 2 ? -1 : 1;
    fall += factors[i].power;
  }
  if (most > kLargest<V>) return 0;
  if (rise <= 0 || most == 0) return sign * infinity();
  const double step = is_turned ? 0.0625 : 0.1875;
  const double first = scalar(log(V(least))) - 42 / rise, last = scalar(log(V(most))) + 42 / fall;

  // A running maximum keeps the sum in range.
  double peak = -infinity(), sum = 0, total = 0;
  SO_NO_UNROLL
  for (double s = step * ::floor(first / step); s < last; s += step) {
    Complex<V> exponent{s, is_turned ? kPi<V> / 2 : 0};
    SO_NO_UNROLL
    for (int i = 0; i < count; ++i) {
      const double base = factors[i].base;
      const V own = log(V(hardware::abs(base))), gap = own - s, ratio = exp(-abs(gap));
      Complex<V> logarithm{
          greater(own, V(s)) + log1p(is_turned ? ratio * ratio : ratio) * (is_turned ? 0.5 : 1), 0};
      if (is_turned) {
        const V x = select(gap > 0, V(1), ratio), y = select(gap > 0, ratio, V(1));
        logarithm.imaginary = argument_of(Complex<V>{base < 0 ? -x : x, y});
      }
      exponent = fma(logarithm, -factors[i].power, exponent);
    }
    const double height = scalar(exponent.real), small = scalar(exp(-abs(V(height - peak))));
    const double turn = is_turned ? scalar(sin_cos(exponent.imaginary).cosine) : 1;
    if (height > peak) {
      sum = sum * small + turn, total = total * small + 1, peak = height;
    } else {
      sum += small * turn, total += small;
    }
  }
  if (hardware::abs(sum) < total * 1e-6) return not_a_number();
  return scalar(scaled_exp(Extended<V>{peak, 0} + Extended<V>{log_scale, 0}).times(V(sum * step)));
}

}  // namespace specialops
