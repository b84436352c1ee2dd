// J and Y of high order near the turning point, by Olver's expansion in Airy functions (DLMF
// 10.20.4-8), on float64 packs or dual numbers. With r = (2 / v)^(1/3), and t = (v - x) r g:
//   J  =  r   (Ai(t) (a0 + a1 / v^2)       + Ai'(t) (b0 + b1 / v^2) r^4)
//   J' = -r^2 (Ai(t) (c0 + c1 / v^2) r^2   + Ai'(t) (d0 + d1 / v^2))
// Y has -Bi in place of Ai. The coefficients are power series in s = 1 - x / v. For v > 2048 and
// |s| < 0.07 truncation costs under 1 ulp, and the rounding of t far less than that of x does.
#pragma once

#include "math/airy.h"
#include "math/bessel_kind.h"
#include "math/generated/turning.h"

namespace specialops {

// Ai for J and -Bi for Y.
template <class V>
SO_OUTLINE ValueAndSlope<V> airy_of_kind(Bessel kind, V t) {
  const AiryAt<V> at(t);
  if (kind == Bessel::J) return {at.template get<Airy::Ai>(), at.template get<Airy::Aip>()};
  return {-at.template get<Airy::Bi>(), -at.template get<Airy::Bip>()};
}

template <class D, class V>
SO_OUTLINE ValueAndSlope<D> cylinder_by_airy(Bessel kind, D v, V x) {
  const D inverse = reciprocal(v), s = (v - x) * inverse;
  D series[9];
  for (D& sum : series) sum = 0;
  SO_NO_UNROLL
  for (int n = kTurningTerms - 1; n >= 0; --n) {
    SO_UNROLL_IF(kDepth<D> < 2)
    for (int j = 0; j < 9; ++j) series[j] = fma(series[j], s, turning_series(9 * n + j));
  }
  const auto& [g, a0, a1, b0, b1, c0, c1, d0, d1] = series;

  const V half = plain(v) * 0.5, rough = exp_in_range(log_normal(half) * (-1.0 / 3));
  const V root = fma(fma(rough * rough, rough * -half, 1), rough * (1.0 / 3), rough);
  const D r = with_derivatives(v * plain(inverse), root, root * (-1.0 / 3), root * (4.0 / 9));
  const D t = (v - x) * r * g, r2 = r * r, small = inverse * inverse;

  const auto [w, slope] = airy_of_kind(kind, plain(t));
  const V bend = plain(t) * w;
  const D airy = with_derivatives(t, w, slope, bend);
  const D airy_slope = with_derivatives(t, slope, bend, fma(plain(t), slope, w));
  return {r * fma(airy, fma(a1, small, a0), airy_slope * fma(b1, small, b0) * (r2 * r2)),
          -r2 * fma(airy_slope, fma(d1, small, d0), airy * fma(c1, small, c0) * r2)};
}

}  // namespace specialops
