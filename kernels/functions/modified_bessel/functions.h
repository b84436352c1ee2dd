// The kernels of I and K in their four forms. real_order.h has the methods.
#pragma once

#include "functions/modified_bessel/derivatives.h"
#include "functions/modified_bessel/hessians.h"
#include "functions/modified_bessel/ratio.h"
#include "methods/fast_or_careful.h"

namespace specialops {

// With kReflects, float32 packs also take I at negative orders.
template <bool kReflects>
struct ModifiedMethod {
  static constexpr bool kWidens = false;
  Modified function;

  template <class V>
  SO_MEMBER Mask<V> suits(V v, V x) const {
    if (function.kind == Bessel::K) return abs(v) < kHighestModifiedOrder;
    Mask<V> in_range = (v >= 0) & (v < kHighestModifiedOrder);
    if constexpr (kReflects) {
      // A logarithm of the reflection can overflow first, which only `doubtful` would notice.
      const bool is_summed = function.form != Form::kScaledLogarithm;
      const Mask<V> is_known = everywhere<V>(is_summed) | !feels_reflection(v, x);
      in_range = in_range | ((v > -0x1p20) & (v < -0x1p-40) & (x > 0x1p-40) & is_known);
    }
    return is_log_form(function.form) ? in_range & !is_log_i_minute(v, x) : in_range;
  }

  template <class D, class V>
  SO_MEMBER ValueAndSlope<D> fast(D v, V x) const {
    if constexpr (!kReflects) {
      return at_size_of(abs(v), x);
    } else {
      const Mask<V> reflects = feels_reflection(plain(v), x);
      ValueAndSlope<D> f{0, 0};
      if (any(!reflects)) f = at_size_of(abs(v), x);
      if (any(reflects)) f = select(reflects, i_of_negative_order(function, abs(v), x), f);
      return f;
    }
  }

  template <class D, class V>
  SO_MEMBER ValueAndSlope<D> at_size_of(D v, V x) const {
    ValueAndSlope<D> f = in_form(function.form, kReflects ? modified_once(function, v, x)
                                                          : modified_in_range(function, v, x));
    if (kIsSingle<V> && function.form == Form::kScaledLogarithm && function.with_slope) {
      // The power series gives I' / I too roughly to take 1 from it.
      const Mask<V> cancels = (v < 4) & (x > 2) & (x < kDebyeReach<V>);
      if (any(cancels)) {
        const V ratio = iv_ratio_in_range(plain(v), x, false).value;
        f.slope = select(cancels, D(divide(plain(v), x) + (ratio - 1)), f.slope);
      }
    }
    return f;
  }

  // Where a logarithm crosses zero at small v and x, their rounding excuses little.
  template <class V>
  SO_MEMBER Mask<V> doubtful(V v, V x, V value) const {
    // A term of this slope could underflow alone.
    if (function.form == Form::kScaledLogarithm) return x > 0x1p100;
    if (function.form != Form::kLogarithm) return everywhere<V>(false);
    const Mask<V> is_small = (abs(value) < 0.25) & (abs(v) < 4);
    if (function.kind == Bessel::K) return is_small & (x > 0.25);
    return (is_small & ((x > 0.25) | (v < 0))) | ((v < 0) & !(abs(value) < 60));
  }

  template <class D>
  SO_MEMBER ValueAndSlope<D> careful(D v, double x) const {
    const bool is_log_i = function.kind == Bessel::I && is_log_form(function.form);
    if (is_log_i && any(is_log_i_minute(plain(v), Double(x))))
      return minute_log_i(v, x, is_scaled_form(function.form));
    // K is NaN at x < 0, and need not be computed to be thrown away.
    const auto f =
        modified_anywhere(function, v, 0, function.kind == Bessel::K ? x : hardware::abs(x));
    if (!(x < 0)) return f;
    return {mirrored_modified(function, f.value, plain(v), 0),
            mirrored_modified(function, f.slope, plain(v), 1)};
  }
};

// Outlined, so that positive orders pay for nothing but the test.
template <class Wanted, class V>
SO_OUTLINE Results<Wanted, V> i_of_any_order(Form form, V v, V x) {
  return evaluate<Wanted>(ModifiedMethod<true>{{Bessel::I, form, Wanted::kOrder > 0}}, v, x);
}

// The option is 4 times the Form plus the Bessel.
struct ModifiedFunction {
  Bessel kind;
  Form form;

  SO_MEMBER explicit ModifiedFunction(double code)
      : kind(static_cast<Bessel>(static_cast<int>(code) % 4)),
        form(static_cast<Form>(static_cast<int>(code) / 4)) {}

  template <class Wanted, class V>
  SO_MEMBER Results<Wanted, V> operator()(Wanted, V v, V x) const {
    if constexpr (kIsSingle<V>) {
      if (kind == Bessel::I && SO_UNLIKELY(any(v < 0))) return i_of_any_order<Wanted>(form, v, x);
    }
    return evaluate<Wanted>(ModifiedMethod<false>{{kind, form, Wanted::kOrder > 0}}, v, x);
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> operator()(Uneven<Hessian> wanted, V v, V x) const {
    return hessian(wanted, ModifiedHessian<ModifiedFunction>{{*this}, kIsSingle<V>}, v, x);
  }

  template <int kLevels>
  SO_MEMBER Double operator()(Derivative<kLevels> wanted, Double v, Double x) const {
    const int k = wanted.in_variable;
    auto f = modified_derivative(kind, form, wanted.seed(0, v), scalar(abs(x)), k);
    if (any((abs(x) < kSmallest<Double>)&(abs(plain(f)) > kLargest<Double>))) f = plain(f);
    return wanted.pick(any(x < 0) ? mirrored_modified({kind, form, false}, f, v, k) : f);
  }
};

template <Bessel kKind, Form kForm>
using ModifiedMember =
    Member<ModifiedFunction, 4 * static_cast<int>(kForm) + static_cast<int>(kKind)>;
using Iv = ModifiedMember<Bessel::I, Form::kPlain>;
using Ive = ModifiedMember<Bessel::I, Form::kScaled>;
using LogIv = ModifiedMember<Bessel::I, Form::kLogarithm>;
using LogIve = ModifiedMember<Bessel::I, Form::kScaledLogarithm>;
using Kv = ModifiedMember<Bessel::K, Form::kPlain>;
using Kve = ModifiedMember<Bessel::K, Form::kScaled>;
using LogKv = ModifiedMember<Bessel::K, Form::kLogarithm>;

}  // namespace specialops
