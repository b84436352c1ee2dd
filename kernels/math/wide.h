// Numbers in two parts, for an exponent whose rounding would show in its exponential (Dekker,
// 1971). A logarithm errs by under 0.05 eps absolutely, an exponential by under 1 ulp.
#pragma once

#include "math/elementary.h"

namespace specialops {

template <class V>
struct Wide {
  V high, low;

  SO_MEMBER V rounded() const { return high + low; }
};

template <class V>
SO_INLINE Wide<V> exact_sum(V a, V b) {
  const V sum = a + b, from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

template <class V>
SO_INLINE Wide<V> exact_product(V a, V b) {
  const V product = a * b;
  return {product, fma(a, b, -product)};
}

template <class V>
SO_INLINE Wide<V> operator+(Wide<V> a, Wide<V> b) {
  const Wide<V> sum = exact_sum(a.high, b.high);
  return {sum.high, sum.low + (a.low + b.low)};
}

template <class V>
SO_INLINE Wide<V> operator-(Wide<V> a) {
  return {-a.high, -a.low};
}

template <class V>
SO_INLINE Wide<V> times(Wide<V> a, V b) {
  const Wide<V> product = exact_product(a.high, b);
  return {product.high, fma(a.low, b, product.low)};
}

template <class V>
SO_INLINE Wide<V> choose(Mask<V> mask, Wide<V> a, Wide<V> b) {
  return {select(mask, a.high, b.high), select(mask, a.low, b.low)};
}

// k log 2 + log(1 + difference / q), reduced as in log.h.
template <class V>
SO_INLINE Wide<V> wide_log_reduced(V k, V difference, V q) {
  const auto [s, s_low] = atanh_argument(difference, q);
  const Wide<V> octaves = exact_product(k, V(kLn2<V>));
  const V t = s * s, high = octaves.high + s;
  const V lost = (s - (high - octaves.high)) + fma(k, kLn2Low<V>, octaves.low);
  return {high, fma(s * t, log_tail(t), s_low + lost)};
}

// For normal x > 0.
template <class V>
SO_INLINE Wide<V> wide_log(V x) {
  const auto [k, scaled] = reduce_toward(x, V(1));
  return wide_log_reduced(k, scaled - 1, V(1));
}

template <class V>
SO_INLINE Wide<V> wide_log(Wide<V> x) {
  const Wide<V> result = wide_log(x.high);
  return {result.high, fma(x.low, reciprocal(x.high), result.low)};
}

// exp(x) = first * second, which spans twice the exponents that one number does. A product
// (y * first) * second therefore underflows only if its true value does.
template <class V>
struct SplitExp {
  V first, second;
};

// For x below twice kExpHighest.
template <class V>
SO_INLINE SplitExp<V> split_exp(Wide<V> x) {
  const V rough = x.rounded();
  const V rounded = fma(rough, kLog2E<V>, kRounder<V>), k = rounded - kRounder<V>;
  const V r = fma(k, -kLn2<V>, x.high) + fma(k, -kLn2Low<V>, x.low);
  const V mantissa = fma(fma(exp_tail(r), r, 1), r, 1);
  const Bits<V> half = to_bits(select(abs(k) < 32, k, fma(k, 0.5, 0.25)) + kRounder<V>)
                       << kFractionBits<V>;
  const Bits<V> rest = (to_bits(rounded) << kFractionBits<V>)-half;
  const Mask<V> vanishes = (rough < 2 * kExpLowest<V>) | (x.high < -kLargest<V>);
  return {select(vanishes, V(0), from_bits<V>(to_bits(V(1)) + half) * mantissa),
          select(vanishes, V(0), from_bits<V>(to_bits(V(1)) + rest))};
}

}  // namespace specialops
