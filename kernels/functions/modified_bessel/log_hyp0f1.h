// log 0F1(; b; y) = log(gamma(b) I_v(x) / (x / 2)^v), with v = b - 1 and x = 2 sqrt(y)
// (DLMF 10.39.9), for b > 0 and y >= 0.
//   y < 36 + 3 b (169 + 3 b in float64)   log1p of the power series, summed as one fraction
//   beyond                                Debye's and Stirling's series, with their large terms
//                                         cancelled exactly. The result there is above 2.
// Error: within 16 ulps + eps (|b df/db| + |y df/dy|) in float32, and twice that in float64.
#pragma once

#include "functions/bessel/bessel.h"
#include "functions/modified_bessel/quotient_derivatives.h"
#include "methods/fast_or_careful.h"

namespace specialops {

// Between this and its reciprocal, no slope in b leaves float32's range on the way.
constexpr double kLowestPlainHyp0f1Parameter = 0x1p-40;

template <class V>
SO_INLINE Mask<V> suits_hyp0f1_series(V b, V y) {
  return y < fma(b, 3, kDebyeReach<V> * kDebyeReach<V> / 4);
}

// b (0F1 - 1), and the slope of log 0F1 in y.
template <class D, class V>
SO_INLINE ValueAndSlope<D> hyp0f1_series(D b, V y) {
  const V scale = reciprocal(fma(plain(b), 8, 80));  // Keeps the denominator in range.
  const V q = y * scale;
  const D start = b * scale;
  D numerator = 1, denominator = 1;
  V numerator_slope = 0;
  SO_UNROLL_IF(kDepth<D> < 2)
  for (int i = kIsSingle<V> ? 19 : 41; i > 2; --i) {
    const Scalar<V> k = i;
    denominator = denominator * fma(start, k, scale * (k * (k - 1)));
    numerator_slope = fma(numerator_slope, q, plain(numerator));
    numerator = fma(numerator, q, denominator);
  }
  const D inverse = reciprocal(denominator * (start + scale) * 2);
  const D excess = fma(numerator * inverse, q, 1) * y;
  const V rise = fma(fma(numerator_slope, q, plain(numerator) * 2) * plain(inverse), q, 1);
  return {excess, divide(rise, plain(b) + plain(excess))};
}

// v / w, x / w and 1 / w, with w = hypot(v, x).
template <class D>
struct DebyePolar {
  D cosine, sine, inverse;
};

// For any finite v and x >= 0 with w > 1. Neither w nor its slopes can leave the range on the way.
template <class D, class V>
SO_INLINE DebyePolar<D> debye_polar(D v, V x) {
  const Mask<V> is_flat = abs(plain(v)) > x;
  const V scale = reciprocal(select(is_flat, abs(plain(v)), x) * 0.125);
  const D along = v * 0.125 * scale;
  const V across = select(is_flat, x * 0.125 * scale, V(1));
  const D norm = rsqrt_normal(fma(along, along, across * across));
  return {along * norm, norm * across, norm * 0.125 * scale};
}

template <class D, class V>
SO_INLINE ValueAndSlope<D> log_hyp0f1_by_debye(D b, V y, bool with_slope) {
  const D v = b - 1;
  const V x = sqrt_normal(y) * 2;
  const auto [cosine, sine, inverse] = debye_polar(v, x);
  const DebyeSeries<D> series = debye_series(cosine, inverse, 1, with_slope);
  const D lead = reciprocal(1 + cosine), gap = sine * lead * x;  // w - v
  // Stirling's series is taken at v + shift, which is at least 4.
  const Mask<V> shifts = plain(v) < 4;
  const V shift = select(shifts, V(5), V(0));
  const D shifted = v + shift, inverse_shifted = reciprocal(shifted);
  D factor = sqrt_normal(shifted * inverse) * series.value;
  D rest = stirling_remainder(inverse_shifted) - shift;
  if (any(shifts)) {
    const D square = shifted * shifted;
    factor = select(shifts, factor * divide(square * square, (b + 1) * (b + 2) * (b + 3)), factor);
    rest = select(shifts, rest - log_normal(b), rest);
  }
  const D second_order = log1p(fma(gap, 0.5, -shift) * inverse_shifted);
  return {fma(-v, second_order, gap) + (log_normal(factor) + rest),
          fma(plain(inverse), plain(series.slope), plain(lead)) * plain(inverse) * 2};
}

// The slope has no slope of its own in b.
template <class D, class V>
SO_SHARED ValueAndSlope<D> log_hyp0f1_in_range(D b, V y, bool with_slope) {
  const Mask<V> low = suits_hyp0f1_series(plain(b), y);
  ValueAndSlope<D> f{0, 0};
  if (any(!low)) f = log_hyp0f1_by_debye(b, y, with_slope);
  if (!any(low)) return f;
  const auto [excess, slope] = hyp0f1_series(b, y);
  D value = log1p(divide(excess, b));
  if constexpr (!kIsSingle<V> && V::kLanes == 1) {
    // That quotient, or its slope, may overflow.
    if (any((b < kLowestPlainHyp0f1Parameter) & (excess > b))) {
      const D difference = log(b + excess) - log(b);
      value = with_plain(difference, select(difference > 700, plain(difference), plain(value)));
    }
  }
  return select(low, {value, slope}, f);
}

SO_INLINE bool has_log_hyp0f1(double b, double y) {
  return b >= kSmallest<Double> && y >= 0 && (b < infinity() || y < infinity());
}

template <class D>
SO_OUTLINE ValueAndSlope<D> log_hyp0f1_anywhere(D b, double y, bool with_slope) {
  const double size = scalar(plain(b));
  if (!has_log_hyp0f1(size, y)) return {undefined<D>(), undefined<D>()};
  if (size == infinity() || y == infinity()) return {y == infinity() ? y : 0, 0};
  // The next term is smaller by y / 2 b (b + 1).
  const bool is_plain =
      size > kLowestPlainHyp0f1Parameter && size < 1 / kLowestPlainHyp0f1Parameter;
  if (!is_plain && y / size < (size + 1) * 0x1p-60) return {y / b, 1 / size};
  return log_hyp0f1_in_range(b, Double(y), with_slope);
}

struct LogHyp0f1Method {
  static constexpr bool kWidens = false;
  bool with_slope;

  template <class V>
  SO_MEMBER Mask<V> suits(V b, V) const {
    return (b > kLowestPlainHyp0f1Parameter) & (b < 1 / kLowestPlainHyp0f1Parameter);
  }

  template <class D, class V>
  SO_MEMBER ValueAndSlope<D> fast(D b, V y) const {
    return log_hyp0f1_in_range(b, y, with_slope);
  }

  template <class V>
  SO_MEMBER Mask<V> doubtful(V, V, V) const {
    return everywhere<V>(false);
  }

  template <class D>
  SO_MEMBER ValueAndSlope<D> careful(D b, double y) const {
    return log_hyp0f1_anywhere(b, y, with_slope);
  }
};

struct LogHyp0f1 {
  template <class Wanted, class V>
  SO_MEMBER Results<Wanted, V> operator()(Wanted, V b, V y) const {
    return evaluate<Wanted>(LogHyp0f1Method{Wanted::kOrder > 0}, b, y);
  }

  // For the second and higher derivatives.
  template <int kLevels>
  SO_MEMBER Double operator()(Derivative<kLevels> wanted, Double b, Double y) const {
    if (!has_log_hyp0f1(scalar(b), scalar(y))) return not_a_number();
    if (any((b == infinity()) | (y == infinity()))) return 0;
    const int k = wanted.in_variable;
    const Double speed = k == 0 ? b : quotient_speed(b, y);
    const auto moving = wanted.seed(0, b, speed);
    const auto f = k == 0 ? log_hyp0f1_anywhere(moving, scalar(y), false).value
                          : quotient_derivative(BesselQuotient::kHyp0f1Slope, moving - 1, moving,
                                                scalar(y), k - 1);
    return pick_at_speed(wanted, f, speed);
  }
};

}  // namespace specialops
