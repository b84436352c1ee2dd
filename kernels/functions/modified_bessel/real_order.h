// I and K of real order, plain, scaled or as logarithms, on packs or dual numbers.
//   I, w = hypot(v, x) < 12 (26 in float64)   the power series of bessel/series.h
//   K, v < 12 (26) and x < 64                 recurrence from the order mu in [-1/2, 1/2], where K
//                                             is Temme's series for x < 1/2 and a fit in mu^2 and x
//   elsewhere                                 debye.h
//   I, v < 0                                  reflection (DLMF 10.27.2); for a logarithm near 0,
//   the
//                                             power series above -1/2
// Float32 also turns to float64 where a logarithm of low order crosses zero.
// Error: within 16 ulps + eps (|v df/dv| + |x df/dx|) in float32, and twice that in float64.
#pragma once

#include "functions/modified_bessel/debye.h"
#include "functions/modified_bessel/generated/real_order.h"

namespace specialops {

// Its square must be a float32 number.
constexpr double kHighestModifiedOrder = 1e15;

// The numbers are attributes of exported programs. Scaled means I exp(-x) and K exp(x).
enum class Form { kPlain = 0, kScaled = 1, kLogarithm = 2, kScaledLogarithm = 3 };

SO_INLINE constexpr bool is_scaled_form(Form form) { return static_cast<int>(form) & 1; }
SO_INLINE constexpr bool is_log_form(Form form) { return static_cast<int>(form) & 2; }

struct Modified {
  Bessel kind;
  Form form;
  bool with_slope;

  SO_MEMBER int sign() const { return kind == Bessel::I ? 1 : -1; }
};

// K_v = value (x / 2)^-whole exp(-decay), and `ratio` is K_(v-1) / K_v.
template <class D>
struct LowOrderK {
  D value, ratio;
  Plain<D> whole, decay;
};

template <class D, class V>
SO_INLINE LowOrderK<D> low_order_k(D v, V x, Extended<V> log_half_x) {
  const SplitOrder<D> order = split_order(v);
  const V whole = order.whole;
  // K is even in the order, so starting from -v gives K_v and K_(v-1).
  const Mask<V> lowest = whole == 0;
  const D mu = select(lowest, -order.mu, order.mu);
  const Mask<V> near = x < kKSeam;
  Neighbours<D> pair{0, 0};
  if (any(!near)) {
    const V leading = rsqrt_normal(x) * kSqrtHalfPi<V>;
    D value = leading, decline = leading;
    if (order.needs_fits()) {
      const V t = reciprocal(x + kKShift);
      const D m = mu * mu, size = fma(mu, mu, -0.25) * (t * leading);
      if constexpr (kIsSingle<V> && kDepth<D> > 1) {
        value = fma(size, fine_k_surface(m, t), leading);
        decline = fma(size, fine_k_slope_surface(m, t), leading);
      } else {
        value = fma(size, k_surface(m, t), leading);
        decline = fma(size, k_slope_surface(m, t), leading);
      }
    }
    pair = {value, fma(mu + 0.5, value, decline * x) * 0.5};
  }
  if (any(near)) pair = select(near, temme_series<true>(mu, x, log_half_x), pair);
  const auto [lower, upper] = recur_scaled(pair, mu, whole - 1, x, 1);
  const D ratio = select(lowest, (upper + upper) / lower / x, lower / (upper + upper) * x);
  return {select(lowest, lower, upper), ratio, whole, select(near, V(0), x)};
}

// For 0 <= v <= kHighestModifiedOrder and normal x > 0; for the series of I, from v > -1/2. `slope`
// is the logarithmic derivative.
template <class D, class V>
SO_SHARED Pending<D> modified_in_range(Modified function, D v, V x) {
  const bool scaled = is_scaled_form(function.form);
  const Scalar<V> sign = function.sign();
  const V order = plain(v);
  // Far past overflow, the slope in v would underflow before the exponent made it infinite.
  if (kDepth<D> > 0 && function.form == Form::kPlain) {
    const V beyond = fma(order, 2, 2048);
    x = select(x > beyond, beyond, x);
  }
  constexpr Scalar<V> kReach = kDebyeReach<V>;
  const Mask<V> low =
      sign > 0 ? fma(order, order, x * x) < kReach * kReach : (order < kReach) & (x < 64);
  Pending<D> result{0, 0, {0, 0}};
  if (any(!low)) result = modified_debye(v, x, sign, scaled, function.with_slope);
  if (!any(low)) return result;
  v = select(low, v, D(0));
  const Extended<V> log_half_x = log_extended(x, V(2));
  const Scalar<V> scaling = scaled ? -sign : 0;
  if (sign > 0) {
    const PowerSeries<D> series = power_series<kIsSingle<V> ? 19 : 41>(v, x, 1);
    const D slope = v / x + (divide(series.slope, series.factor) + scaling);
    return select(low,
                  {series.factor, slope, v * log_half_x + Extended<D>{x * scaling, series.lost}},
                  result);
  }
  const LowOrderK<D> k = low_order_k(v, x, log_half_x);
  const Extended<V> exponent = -k.whole * log_half_x + Extended<V>{fma(x, scaling, -k.decay), 0};
  return select(low, {k.value, (scaling - k.ratio) - v / x, {exponent.high, exponent.low}}, result);
}

// From a result of modified_in_range.
template <class D>
SO_INLINE ValueAndSlope<D> in_form(Form form, Pending<D> f) {
  using V = Plain<D>;
  if (!is_log_form(form))
    return Pending<D>{f.value, f.value * f.slope, f.exponent}.multiplied_out();
  const Extended<V> logarithm = log_extended(plain(f.value));
  const V inverse = reciprocal(plain(f.value));
  const D high = with_derivatives(f.value * inverse, logarithm.high, 1, -1, 2);
  const Extended<D> sum = f.exponent + Extended<D>{high, logarithm.low};
  return {sum.rounded(), f.slope};
}

template <class D>
SO_OUTLINE Pending<D> modified_once(Modified function, D v, Plain<D> x) {
  return modified_in_range(function, v, x);
}

// Whether I at the order v differs from that at |v|.
template <class V>
SO_INLINE Mask<V> feels_reflection(V v, V x) {
  return (v < 0) & (x < fma(v, -2, kIsSingle<V> ? 16 : 32));
}

// I at the order -v, where no slope's terms overflow. A logarithm is that of the plain sum.
template <class D, class V>
SO_OUTLINE ValueAndSlope<D> i_of_negative_order(Modified function, D v, V x) {
  const bool is_scaled = function.form == Form::kScaled;
  const Form form = is_scaled ? Form::kScaled : Form::kPlain;
  const auto own = in_form(form, modified_once({Bessel::I, form, function.with_slope}, v, x));
  Pending<D> k = modified_once({Bessel::K, Form::kPlain, function.with_slope}, v, x);
  if (is_scaled) k = {k.value, k.slope - 1, k.exponent + Extended<D>{-x, 0}};
  k.value = k.value * (sin_cos_pi(v).sine * kTwoOverPi<V>);
  const auto other = in_form(form, k);
  const D value = own.value + other.value, slope = own.slope + other.slope;
  if (is_log_form(function.form)) return {log(value), slope / value};
  return {value, slope};
}

// I at the order -v: scale I_v + weight K_v.
template <class D>
SO_OUTLINE ValueAndSlope<D> reflected_i(Modified function, D v, double scale, D weight, Double x) {
  Pending<D> lead = modified_once(function, v, x);
  lead.value = lead.value * scale;
  if (any(x > 2 * plain(v) + 1000)) return in_form(function.form, lead);
  Pending<D> other = modified_once({Bessel::K, Form::kPlain, function.with_slope}, v, x);
  if (is_scaled_form(function.form)) {
    other = {other.value, other.slope - 1, other.exponent + Extended<D>{-x, 0}};
  }
  if (!is_log_form(function.form)) {
    other.slope = other.value * other.slope;
    const auto first = in_form(function.form, lead),
               second = other.weighted(weight).multiplied_out();
    return {first.value + second.value, first.slope + second.slope};
  }
  other.value = other.value * weight;
  if (any((weight != 0) & (other.exponent.high > lead.exponent.high))) {
    const Pending<D> smaller = lead;
    lead = other, other = smaller;
  }
  const D rest = scaled_exp(other.exponent + -lead.exponent).times(other.value);
  const D value = lead.value + rest;
  if (!any(value > 0)) return {with_plain(undefined<D>(), log(plain(value))), undefined<D>()};
  const D slope = fma(rest / value, other.slope - lead.slope, lead.slope);
  return in_form<D>(Form::kLogarithm,
                    {value, select(abs(lead.slope) > 0x1p1000, lead.slope, slope), lead.exponent});
}

template <class D>
SO_INLINE ValueAndSlope<D> modified_at_zero(Modified function, D v, int shift) {
  const auto limit =
      value_and_slope_at_zero(function.kind, function.form == Form::kScaled, v, shift);
  if (!is_log_form(function.form)) return limit;
  // The logarithm is power * log(x) and a finite rest.
  const bool is_i = function.kind == Bessel::I;
  const D power = is_i && any((v < 0) & !is_integer(plain(v))) ? v : abs(v) * function.sign();
  const D steep = each_part(power, power, InfiniteUnlessZero{});
  const Double value = log(plain(limit.value));
  if (any(is_nan(value))) return {undefined<D>(), undefined<D>()};
  if (any(abs(value) > kLargest<Double>)) return {value, is_i ? plain(steep) : -infinity()};
  return {with_plain(-steep, value), is_scaled_form(function.form) ? steep - 1 : steep};
}

// Here log I is so near underflow that terms of the power series would be flushed.
template <class V>
SO_INLINE Mask<V> is_log_i_minute(V v, V x) {
  return (abs(v) < kSmallest<V> * 0x1p32) & (x * x < kSmallest<V> * 0x1p40) & (x >= kSmallest<V>);
}

// There the first terms in v and in x suffice.
template <class D>
SO_INLINE ValueAndSlope<D> minute_log_i(D v, Double x, bool scaled) {
  const Double euler = reciprocal_gamma_odd(Double(0));
  return {fma(v, log_normal(x) + (euler - kLn2<Double>), scaled ? -x : x / 2 * (x / 2)),
          v / x + (scaled ? -1 : x / 2)};
}

constexpr double kStandInOrder = 1e6;

// For an order past the limit: an x at which kStandInOrder leaves the range on the same side, or
// NaN if the result may be in range. I and K cross 1 at x = 0.6627 v, and exp(-v^2 / 2 x) scales
// them.
SO_INLINE double stand_in(Form form, double v, double x) {
  if (form == Form::kPlain && (x < 0.66 * v || x > 0.665 * v))
    return x < 0.66 * v ? 1 : 2 * kStandInOrder;
  return form == Form::kScaled && x / v < v / 4000 ? 1 : not_a_number();
}

// Any order v + shift and any x >= 0, or NaN. A logarithm has no shift. At a normal x, the
// function is multiplied by `scale` before it can leave the range.
template <class D>
SO_OUTLINE ValueAndSlope<D> modified_anywhere(Modified function, D v, int shift, double x,
                                              double scale = 1) {
  const double order = scalar(plain(v)) + shift;
  const bool is_i = function.kind == Bessel::I, is_logarithm = is_log_form(function.form);
  if ((is_i ? order : hardware::abs(order)) == infinity() && x >= 0 && x < infinity()) {
    if (is_i) return {is_logarithm ? -order : 0, is_logarithm ? order : 0};
    return {infinity(), -infinity()};
  }
  const double highest = hardware::abs(order - shift);
  const bool is_too_high = highest > kHighestModifiedOrder;
  if (is_too_high && any(is_positive_normal(Double(x)))) x = stand_in(function.form, highest, x);
  if (!(highest < infinity() && x >= 0)) return {undefined<D>(), undefined<D>()};
  if (x < kSmallest<Double>) return modified_at_zero(function, v, shift);
  if (x > kLargest<Double>) {
    if (function.form == Form::kScaledLogarithm) return {-x, 0};
    if (is_logarithm) return {function.sign() * x, function.sign()};
    return is_i && function.form == Form::kPlain ? ValueAndSlope<D>{x, x} : ValueAndSlope<D>{0, 0};
  }
  D size = abs(v + double(shift));
  if (is_too_high) size = with_plain(size, kStandInOrder);
  if (is_i && order < 0) {
    if (order > -0.5 && x < kDebyeReach<Double> - 1) {
      size = -size;
    } else {
      const D weight = reflection(v, shift).sine * (kTwoOverPi<Double> * scale);
      if (kDepth<D> > 0 || any(weight != 0)) return reflected_i(function, size, scale, weight, x);
    }
  }
  Pending<D> f = modified_once(function, size, x);
  f.value = f.value * scale;
  return in_form(function.form, f);
}

// At x < 0, given the function at -x.
template <class D>
SO_INLINE D mirrored_modified(Modified function, D at_positive_x, Double v, int k) {
  if (function.kind == Bessel::K) return undefined<D>();
  if (!is_log_form(function.form)) return mirrored(at_positive_x, v, k);
  return any(is_integer(v * 0.5)) ? mirrored(at_positive_x, 0, k) : undefined<D>();
}

}  // namespace specialops
