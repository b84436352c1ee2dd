// A derivative from Cauchy's integral, by the trapezoidal rule on a circle (Lyness and Moler,
// 1967). One complex float64 number at a time, or one dual number.
#pragma once

#include "elementary/complex.h"

namespace specialops {

template <class D>
struct CauchyIntegral {
  Complex<D> derivative;
  Double size;  // That which the derivative would have without cancellation.
  // The integral of f itself over that of its size. It is only rounding error, unless a pole is
  // near or the nodes are too few.
  Double residue;
};

template <class D, class Function>
SO_INLINE CauchyIntegral<D> by_cauchy(Function f, Complex<Double> centre, Double radius, int k,
                                      int nodes) {
  Complex<D> sum = 0;
  Complex<Double> integral = 0;
  Double size = 0;
  SO_NO_UNROLL
  for (int j = 0; j < nodes; ++j) {
    const Complex<Double> turn = on_unit_circle(sin_cos_pi(Double(2.0 * j / nodes)));
    const Complex<D> value = f(fma(turn, radius, centre));
    sum = fma(value, on_unit_circle(sin_cos_pi(Double(-2.0 * (j * k % nodes) / nodes))), sum);
    integral = fma(plain(value), turn, integral), size = size + larger_part(value);
  }
  const Double residue = larger_part(integral) / size;
  SO_NO_UNROLL
  for (int j = 1; j <= k; ++j) sum = sum * (double(j) / radius), size = size * (double(j) / radius);
  return {sum * (1.0 / nodes), size * (1.0 / nodes), residue};
}

}  // namespace specialops
