// The m-th derivative of Legendre's polynomial of degree n, by the recurrence in the degree (DLMF
// 14.10.3), cleared of its divisions. Its roundings add up over n steps, and near x = 0 the
// rounding of x excuses none of them. So it has about twice the digits of its result: it runs on
// float64 packs V, with the number type W = V for a float32 result and Extended<V> for a float64
// one.
#pragma once

#include "elementary/complex.h"

namespace specialops {

// The work grows with the degree, so it has a limit.
constexpr double kHighestDegree = 20000;

template <class W>
struct Arithmetic {
  using V = W;
  SO_INLINE W from(Extended<V> x) { return x.rounded(); }
  SO_INLINE V rounded(W x) { return x; }
  SO_INLINE W scaled(W x, V power_of_two) { return x * power_of_two; }
  SO_INLINE W settled(W x) { return x; }
  SO_INLINE W step(W a, W x, V b, W y) { return fma(a, x, -b * y); }
};

template <class Part>
struct Arithmetic<Extended<Part>> {
  using V = Part;
  using W = Extended<V>;
  SO_INLINE W from(W x) { return x; }
  SO_INLINE V rounded(W x) { return x.rounded(); }
  SO_INLINE W scaled(W x, V power_of_two) { return {x.high * power_of_two, x.low * power_of_two}; }
  SO_INLINE W settled(W x) { return exact_sum(x.high, x.low); }
  SO_INLINE W step(W a, W x, V b, W y) { return settled(a * x + -(b * y)); }
};

// A number, times 2^twos.
template <class W, class V>
struct Running {
  W value;
  V twos;

  // Returns the power of two by which it has multiplied the value.
  SO_MEMBER V rescale(V size) {
    const V scale = unit_scale(size);
    value = Arithmetic<W>::scaled(value, scale), twos = twos - reduce_toward(scale, V(1)).k;
    return scale;
  }
};

// No step grows by more than 2^31, so this many stay in range.
constexpr int kStepsInRange = 16;

// The product of factor(j) for j = 1 to count. Each is a positive integer.
template <class W, class V, class Factor>
SO_INLINE Running<V, V> long_product(V count, Factor factor) {
  using A = Arithmetic<W>;
  Running<W, V> product{A::from({1, 0}), 0};
  for (int j = 1; any(count >= double(j)); ++j) {
    product.value = select(count >= double(j), factor(double(j)), V(1)) * product.value;
    if (j % kStepsInRange == 0) product.rescale(A::rounded(product.value));
  }
  product.rescale(A::rounded(product.value));
  return {A::rounded(product.value), product.twos};
}

// The derivative times (n - m)! / (2 m - 1)!!, for 0 <= m <= n and finite x.
template <class W, class V>
SO_INLINE Running<V, V> legendre_recurrence(V n, V m, Extended<V> point) {
  using A = Arithmetic<W>;
  const V unit = lesser(unit_scale(greater(abs(point.high), V(1))), V(1)), square = unit * unit;
  const W x = A::scaled(A::from(point), unit);
  Running<W, V> current{A::from({1, 0}), (m - n) * reduce_toward(unit, V(1)).k};
  W previous = A::from({0, 0});
  for (int i = 0; any(n - m > double(i)); ++i) {
    const V j = m + double(i);
    const Mask<V> moves = j < n;
    const W next = A::step(fma(j, 2, 1) * x, current.value, (j + m) * double(i) * square, previous);
    previous = select(moves, current.value, previous);
    current.value = select(moves, next, current.value);
    if (i % kStepsInRange == kStepsInRange - 1) {
      const V size = greater(abs(A::rounded(current.value)), abs(A::rounded(previous)));
      previous = A::scaled(previous, current.rescale(select(moves, size, V(1))));
    }
  }
  return {A::rounded(current.value), current.twos};
}

// factor 2^twos exp(exponent)
template <class V>
SO_INLINE V multiplied_out(V factor, V twos, Extended<V> exponent = {0, 0}) {
  // A small factor's exponent must count before the range is judged.
  const V scale = select(abs(factor) >= kSmallest<V>, unit_scale(abs(factor)), V(1));
  const V all = twos - reduce_toward(scale, V(1)).k, near = clamp(all, 1000);
  const V power = with_exponent(V(1), to_bits(near + kRounder<V>) << kFractionBits<V>);
  const Mask<V> is_plain = (all == near) & (exponent.high == 0);
  const V general =
      scaled_exp(all * Extended<V>{kLn2<V>, kLn2Low<V>} + exponent).times(factor * scale);
  return select(is_plain, factor * scale * power, general);
}

}  // namespace specialops
