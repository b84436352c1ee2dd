// J and Y of high order near the turning point, by Olver's expansion in Airy functions (DLMF
// 10.20.4-8), on float64 packs or dual numbers. With r = (2 / v)^(1/3), and t = (v - x) r g:
//   J  =  r   (Ai(t) (a0 + a1 / v^2)       + Ai'(t) (b0 + b1 / v^2) r^4)
//   J' = -r^2 (Ai(t) (c0 + c1 / v^2) r^2   + Ai'(t) (d0 + d1 / v^2))
// Y has -Bi in place of Ai. The coefficients are power series in s = 1 - x / v. For v > 2048 and
// |s| < 0.07 truncation costs under 1 ulp, and the rounding of t far less than that of x does.
#pragma once

#include "functions/airy/airy.h"
#include "functions/bessel/generated/uniform.h"
#include "functions/bessel/kind.h"

namespace specialops {

// Ai for J and -Bi for Y.
template <class V>
SO_SHARED ValueAndSlope<V> airy_of_kind(Bessel kind, V t) {
  const AiryAt<V> at(t);
  if (kind == Bessel::J) return {at.template get<Airy::Ai>(), at.template get<Airy::Aip>()};
  return {-at.template get<Airy::Bi>(), -at.template get<Airy::Bip>()};
}

// Series number j, plus the next times `weight`. Rolled up, since CUDA's kernels pay for the
// registers of their rarest path.
template <class D>
SO_INLINE D turning_sum(int j, D s, D weight) {
  D sum = 0;
  SO_NO_UNROLL
  for (int at = 9 * (kTurningTerms - 1) + j; at >= 0; at -= 9) {
    sum = fma(sum, s, fma(weight, turning_series(at + 1), turning_series(at)));
  }
  return sum;
}

template <class D, class V>
SO_OUTLINE ValueAndSlope<D> cylinder_by_airy(Bessel kind, D v, V x) {
  const V half = plain(v) * 0.5, rough = exp_in_range(log_normal(half) * (-1.0 / 3));
  const V root = fma(fma(rough * rough, rough * -half, 1), rough * (1.0 / 3), rough);
  const D r = with_derivatives(v * reciprocal(plain(v)), root, root * (-1.0 / 3), root * (4.0 / 9),
                               root * (-28.0 / 27));
  const D s = divide(v - x, v), t = (v - x) * r * turning_sum(0, s, D(0));

  const auto [w, slope] = airy_of_kind(kind, plain(t));
  const V second_order = plain(t) * w, third = fma(plain(t), slope, w);
  const D airy = with_derivatives(t, w, slope, second_order, third);
  const D airy_slope =
      with_derivatives(t, slope, second_order, third, fma(plain(t), second_order, slope + slope));
  const D r2 = r * r, small = r2 * r2 * r2 * 0.25;  // 1 / v^2
  return {
      r * fma(airy, turning_sum(1, s, small), airy_slope * turning_sum(3, s, small) * (r2 * r2)),
      -r2 * fma(airy, turning_sum(5, s, small) * r2, airy_slope * turning_sum(7, s, small))};
}

}  // namespace specialops
