// The second partials of I, K and the Matern correlation on packs (methods/hessian.h). Those in the
// order come from a jet, and the one in the variable from Bessel's equation (DLMF 10.25.1).
#pragma once

#include "functions/modified_bessel/matern.h"
#include "methods/hessian.h"

namespace specialops {

template <class Function>
struct ModifiedHessian : SecondOrder<Function> {
  bool is_for_float32;

  // The slope of a scaled function or a logarithm loses too much in float32.
  template <class V>
  SO_MEMBER Mask<V> suits(V v, V x) const {
    const V order = this->function.kind == Bessel::K ? abs(v) : v;
    const Mask<V> in_range = kIsSingle<V>
                                 ? everywhere<V>(this->function.form == Form::kPlain) & (order >= 0)
                                 : order >= -0x1p10;
    return in_range & (order <= 0x1p20) & is_moderate<20, 40>(x);
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> fast(V v, V x) const {
    using J = Jet<V, 2>;
    // Both logarithms have the same second partials, and the scaled one's cancel less.
    const bool is_logarithm = is_log_form(this->function.form);
    const Modified own{this->function.kind,
                       is_logarithm ? Form::kScaledLogarithm : this->function.form, true};
    Pending<J> f = modified_in_range(own, abs(variable<J>(v)), x);
    if constexpr (!kIsSingle<V>) {
      const Mask<V> reflects = everywhere<V>(own.kind == Bessel::I) & feels_reflection(v, x);
      if (SO_UNLIKELY(any(reflects))) f = select(reflects, reflected(own.form, v, x), f);
    }
    const Scalar<V> shift = is_scaled_form(own.form) ? own.sign() : 0;
    const V g = plain(f.slope), inverse = reciprocal(x), square = v * inverse * (v * inverse);
    V second_order = fma(g, -2 * shift, fma(g + shift, -inverse, square + (1 - shift * shift)));
    if (is_logarithm) second_order = fma(-g, g, second_order);
    // Only Debye's expansion gives a scaled function's slope to its own precision.
    const V floor = select(x < 64, V(1), V(1 - shift * shift));
    const V size = fma(abs(g) + shift * shift, inverse, square + floor);
    // For a float32 result, packs of float64 have that many more bits to lose.
    second_order =
        unless_cancelled(second_order, !kIsSingle<V> && is_for_float32 ? size * 0x1p-16 : size);
    if (!kIsSingle<V> && is_logarithm) return second_partials(in_form(own.form, f), second_order);
    const Scaled<J> scale = scaled_exp(f.exponent);
    const V curvature = plain(scale.times(plain(f.value) * second_order));
    return second_partials<V>({scale.times(f.value), scale.times(f.value * f.slope)},
                              select(is_nan(second_order), second_order, curvature));
  }

 private:
  // I at v < 0. Beside a zero, the slopes of its logarithmic derivative would cancel later.
  template <class V, class J = Jet<V, 2>>
  SO_INLINE Pending<J> reflected(Form form, V v, V x) {
    const Modified sum{Bessel::I, form == Form::kPlain ? form : Form::kScaled, true};
    const auto [value, slope] = i_of_negative_order(sum, -variable<J>(v), x);
    const V size = is_log_form(form) ? plain(value) : abs(plain(value));
    const Mask<V> is_apart = size * 0x1p14 > abs(value.value.slope[0]);
    return {select(is_apart, unless_extreme(value), undefined<J>()), slope / value, {0, 0}};
  }
};

// M and its slope in r. It climbs from an order below 3/2 with K already over gamma (DLMF 10.29.4),
// since those two have large slopes in nu that cancel.
template <class J, class V>
SO_INLINE ValueAndSlope<J> matern_by_climbing(J nu, V r) {
  const auto [z, change] = matern_argument(nu, r);
  const V steps = greater(split_order(plain(nu)).whole - 1, V(0));
  J order = nu - steps;
  const Pending<J> start = power_times_k(order, z, change, log_extended(z, V(2)));
  const J first = start.slope * -z, square = nu * (r * r * -2);
  const auto [second, third] = further_slopes(order, z, first).at;
  const J in_log_r = fma(fma(third * 0.5, change, second), change, first) * (change + 1);
  const J value = start.value * matern_constant(order);
  ValueAndSlope<J> f{value, value * in_log_r};
  for (V left = select(z < kMaternFar<V>, steps, V(0)); any(left > 0); left = left - 1) {
    const J inverse = reciprocal(order * 2);
    f = select(left > 0, {fma(-inverse, f.slope, f.value), square * inverse * f.value}, f);
    order = order + 1;
  }
  const Scaled<J> scale = scaled_exp(start.exponent);
  return {scale.times(f.value), scale.times(f.slope * reciprocal(r))};
}

// With `kIsSquared` the variable is r^2.
template <class Function, bool kIsSquared>
struct MaternHessian : SecondOrder<Function> {
  // The equation cancels by a factor 2 nu. Near 0 the slopes in nu are far below their terms.
  template <class V>
  SO_MEMBER Mask<V> suits(V nu, V variable) const {
    const V square = kIsSquared ? variable : variable * variable;
    const Mask<V> is_apart = kIsSingle<V> ? nu * square >= 0x1p-4 : square >= 0x1p-16;
    return is_moderate<4, 10>(nu) & is_apart & (variable > 0) & (variable <= 0x1p20);
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> fast(V nu, V distance) const {
    const V r = kIsSquared ? sqrt_normal(distance) : distance, inverse = reciprocal(r);
    using J = Jet<V, 2>;
    const Mask<V> low = nu < kDebyeReach<V>;
    ValueAndSlope<J> f{0, 0};
    if (any(!low)) f = in_form(Form::kPlain, matern_by_debye(variable<J>(nu), r, J(1), true));
    if (any(low)) f = select(low, matern_by_climbing(variable<J>(select(low, nu, V(1))), r), f);
    const V value = plain(f.value), steepness = plain(f.slope) * inverse;
    const V own = (nu + nu) * value;
    V second_order = fma(fma(nu, 2, kIsSquared ? -2 : -1), steepness, own);
    const Mask<V> vanishes = value < kSmallest<V>;
    // It may have underflowed alone.
    second_order = select(abs(steepness) < kSmallest<V>, V(not_a_number()), second_order);
    if constexpr (kIsSquared) {
      const V curvature = unless_cancelled(second_order, own) * (inverse * inverse * 0.25);
      return second_partials<V>({f.value, f.slope * (inverse * 0.5)},
                                select(vanishes, V(0), curvature));
    } else {
      return second_partials(f, select(vanishes, V(0), second_order));
    }
  }
};

}  // namespace specialops
