// The k-th derivative in z of a Bessel function. One float64 number at a time, or one dual number.
//   a sum over neighbouring orders   DLMF 10.6.7, 10.29.5 and 10.51.2
//   Cauchy's integral                where that cancels, as a scaled K or H does far from 0
#pragma once

#include "functions/bessel/complex/cauchy.h"
#include "functions/bessel/complex/connection.h"

namespace specialops {

// d log(scale) / dz, where that is holomorphic.
template <class V>
SO_INLINE Complex<V> scale_rate(ComplexBessel f) {
  if (!f.has_holomorphic_scale()) return 0;
  return times_i_to<V>(1, f.kind == f.kK ? 0 : f.kind == f.kH1 ? 3 : 1);
}

// The weights of the orders v - k to v + k in the k-th derivative.
struct NeighbourWeights {
  Complex<Double> at[2 * kRoomForOrders + 3];

  SO_MEMBER Complex<Double>& operator[](int shift) { return at[shift + kRoomForOrders + 1]; }
};

SO_OUTLINE NeighbourWeights neighbour_weights(ComplexBessel f, double v, int k) {
  NeighbourWeights weights{};
  weights[0] = 1;
  const Complex<Double> own = scale_rate<Double>(f);
  SO_NO_UNROLL
  for (int done = 0; done < k; ++done) {
    NeighbourWeights next{};
    SO_NO_UNROLL
    for (int s = -done; s <= done; ++s) {
      const double order = v + s;
      const double skew = f.form == f.kSpherical && order > 0 ? 0.25 / order : 0;
      next[s - 1] = fma(weights[s], f.kind == f.kK ? -0.5 : 0.5 - skew, next[s - 1]);
      next[s + 1] = fma(weights[s], f.kind == f.kI ? 0.5 : -0.5 - skew, next[s + 1]);
      next[s] = fma(weights[s], own, next[s]);
    }
    weights = next;
  }
  return weights;
}

// On CUDA one copy then serves a Hessian's float64 packs and its last resort.
template <class J, class V>
SO_OUTLINE auto complex_bessel_jets(ComplexBessel f, J v, int shift, Complex<V> z) {
  return complex_bessel_anywhere(f, v, shift, z, true).f;
}

template <class D>
SO_OUTLINE Complex<D> complex_neighbour(ComplexBessel f, D v, int shift, Complex<Double> z) {
  if (any((larger_part(z) < kSmallest<Double>)&(abs(v) <= kHighestComplexOrder)))
    return complex_bessel_at_zero(f, v, shift).value;
  if constexpr (kDepth<D> == 2) {
    return complex_bessel_jets(f, v, shift, z).value;
  } else {
    return complex_bessel_anywhere(f, v, shift, z, false).f.value;
  }
}

template <class D>
struct NeighbourSum {
  Complex<D> sum;
  Double size;
};

// Of f's neighbours, with the weights of the k-th derivative of `weighted`.
template <class D>
SO_OUTLINE NeighbourSum<D> neighbour_sum(ComplexBessel f, ComplexBessel weighted, D v,
                                         Complex<Double> z, int k) {
  NeighbourWeights weights = neighbour_weights(weighted, scalar(plain(v)), k);
  NeighbourSum<D> total{0, 0};
  SO_NO_UNROLL
  for (int shift = -k; shift <= k; ++shift) {
    const Complex<Double> weight = weights[shift];
    if (!any(larger_part(weight) > 0)) continue;
    const Complex<D> own = complex_neighbour(f, v, shift, z);
    // A weight has one part, and the other must not meet an infinity.
    const Complex<D> term =
        times_i_to(own, any(weight.real == 0)) * (weight.real + weight.imaginary);
    total = {total.sum + term, total.size + larger_part(term)};
  }
  return total;
}

// Of a scaled K or H, for Re z >= 0, where the circle does not meet the cut. It is NaN unless its
// terms are below `largest`.
template <class D>
SO_INLINE Complex<D> scaled_by_cauchy(ComplexBessel f, D v, Complex<Double> z, int k,
                                      Double largest) {
  // Near z the function goes as a power of about this size.
  const Double modulus = ::hypot(scalar(z.real), scalar(z.imaginary)), order = abs(plain(v));
  const Double power = order * order / fma(modulus, 2, order);
  Double radius = modulus * exp(Double(-6.5 / k)) / (1 + power / (2.0 * k));
  const auto at = [&](Complex<Double> point)
                      SO_LAMBDA { return complex_neighbour(f, v, 0, point); };
  SO_NO_UNROLL
  for (int attempt = 0; attempt < 8; ++attempt) {
    const CauchyIntegral<D> found = by_cauchy<D>(at, z, radius, k, k <= 2 ? 16 : k <= 8 ? 64 : 128);
    if (any((found.residue < (power + 1) * 0x1p-47) & (found.size < largest)))
      return found.derivative;
    radius = radius * 0.7;
  }
  return {undefined<D>(), undefined<D>()};
}

// The left half plane is turned onto the right one of a Hankel function (DLMF 10.11.5, 10.27.8).
// Past the cut of K there is a second term, which oscillates and so does not cancel.
template <class D>
SO_OUTLINE Complex<D> far_scaled_derivative(ComplexBessel f, D v, Complex<Double> z, int k,
                                            Double largest) {
  const bool is_left = any(z.real < 0), is_k = f.kind == f.kK;
  const int side = any(has_sign_bit(z.imaginary)) ? -1 : 1;
  const int sign = is_k ? side : f.kind == f.kH1 ? 1 : -1;
  const int turns = !is_left ? 0 : is_k ? -side : 2;
  const ComplexBessel turned{!is_left ? f.kind : sign > 0 ? f.kH2 : f.kH1, f.form};
  const Complex<Double> u = times_i_to(z, turns);
  Complex<D> sum = scaled_by_cauchy(turned, v, u, k, largest);
  if (!is_left) return sum;
  const Complex<D> phase = on_unit_circle(sin_cos_pi(v * (is_k ? -0.5 * sign : -1.0 * sign)));
  sum = times_i_to(sum * phase, is_k * turns) * (is_k ? kPi<Double> / 2 : -1.0 * sign * side);
  if (sign != side) {
    const Complex<Double> wave =
        on_unit_circle(sin_cos(u.real * double(sign))) * exp(-abs(u.imaginary));
    sum = fma(neighbour_sum(f, turned, v, u, k).sum * (wave * wave), phase.real * 2, sum);
  }
  return times_i_to(sum, turns * k);
}

template <class D>
SO_INLINE Complex<D> complex_bessel_derivative(ComplexBessel f, D v, Complex<Double> z, int k) {
  const auto [sum, size] = neighbour_sum(f, f, v, z, k);
  if (!f.has_holomorphic_scale() || !any(larger_part(sum) < size * 0x1p-12)) return sum;
  const Complex<D> far = far_scaled_derivative(f, v, z, k, size);
  return any(is_nan(plain(far.real))) ? sum : far;
}

}  // namespace specialops
