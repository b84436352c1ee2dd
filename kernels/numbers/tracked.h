// Tracked<X>: a number with the size that it would have if nothing in it had cancelled. That size
// times epsilon estimates its rounding error. X is built on any of Pack, Doubled and LongFloat, and
// may be dual or complex; each slope has a size of its own.
#pragma once

#include "numbers/by_reference.h"

namespace specialops {

// The same shape of number, on packs.
template <class T, int N>
SO_INLINE Pack<T, N> to_float(Pack<T, N> x) {
  return x;
}

template <class D, int K>
SO_INLINE auto to_float(const Dual<D, K>& x) {
  Dual<decltype(to_float(x.value)), K> result;
  result.value = to_float(x.value);
  SO_UNROLL
  for (int k = 0; k < K; ++k) result.slope[k] = to_float(x.slope[k]);
  return result;
}

template <class D>
SO_INLINE auto to_float(const Complex<D>& z) {
  return complex_of(to_float(z.real), to_float(z.imaginary));
}

template <class X>
using FloatOf = decltype(to_float(X()));

// The reverse. `digits` is a LongFloat's limit.
template <class N, class T, int kLanes>
SO_INLINE N widened_to(Pack<T, kLanes> x, int digits) {
  if constexpr (kIsWide<N>) {
    return N(x, digits);
  } else {
    return x;
  }
}

template <class N, class F, int K>
SO_INLINE auto widened_to(Dual<F, K> x, int digits) {
  Dual<decltype(widened_to<N>(x.value, 0)), K> result;
  result.value = widened_to<N>(x.value, digits);
  SO_UNROLL
  for (int k = 0; k < K; ++k) result.slope[k] = widened_to<N>(x.slope[k], digits);
  return result;
}

template <class N, class F>
SO_INLINE auto widened_to(Complex<F> z, int digits) {
  return complex_of(widened_to<N>(z.real, digits), widened_to<N>(z.imaginary, digits));
}

// A pack as an operand beside an N, for which a plain double is cheaper than another N.
template <class N, class V>
SO_INLINE auto beside(V x) {
  if constexpr (kIsWide<N> && V::kLanes == 1) {
    return scalar(x);
  } else {
    return x;
  }
}

template <class X>
SO_INLINE auto sizes(const X& x) {
  using F = FloatOf<X>;
  const F rounded = to_float(x);
  return each_part(rounded, rounded, [](Plain<F> part, Plain<F>) SO_LAMBDA { return abs(part); });
}

template <class D>
SO_INLINE auto sizes(const Complex<D>& z) {
  return sizes(z.real) + sizes(z.imaginary);
}

// The sum of a dual number's value and all its slopes.
template <class F>
SO_INLINE Plain<F> total_of(F x) {
  if constexpr (kDepth<F> == 0) {
    return x;
  } else {
    Plain<F> total = total_of(x.value);
    SO_UNROLL
    for (const auto& slope : x.slope) total = total + total_of(slope);
    return total;
  }
}

template <class X>
struct Tracked {
  using Size = decltype(sizes(X()));
  X value;
  Size size;

  friend SO_MEMBER Tracked operator+(const Tracked& a, const Tracked& b) {
    return {a.value + b.value, a.size + b.size};
  }
  friend SO_MEMBER Tracked operator-(const Tracked& a, const Tracked& b) {
    return {a.value - b.value, a.size + b.size};
  }
  friend SO_MEMBER Tracked select(Mask<Size> mask, const Tracked& a, const Tracked& b) {
    return {select(mask, a.value, b.value), select(mask, a.size, b.size)};
  }
};

template <class X>
SO_INLINE Tracked<X> tracked(const X& x) {
  return {x, sizes(x)};
}

// A complex factor comes first.
template <class A, class B>
SO_INLINE auto operator*(const Tracked<A>& a, const Tracked<B>& b) {
  return Tracked<decltype(a.value * b.value)>{a.value * b.value, a.size * b.size};
}

// X is built on N.
template <class N, class X, class V>
SO_INLINE Tracked<X> scaled_by(const Tracked<X>& a, V factor) {
  return {a.value * beside<N>(factor), a.size * abs(factor)};
}

template <class D>
SO_INLINE D quotient_of(const D& a, const D& divisor) {
  return a / divisor;
}

template <class D>
SO_INLINE Complex<D> quotient_of(const Complex<D>& a, const D& divisor) {
  return {a.real / divisor, a.imaginary / divisor};
}

// On packs the sizes need a reciprocal anyway, which then serves the value too.
template <class X, class D>
SO_INLINE Tracked<X> operator/(const Tracked<X>& a, const D& divisor) {
  const auto inverse = reciprocal(to_float(divisor));
  if constexpr (kIsWide<Plain<D>>) {
    return {quotient_of(a.value, divisor), a.size * sizes(inverse)};
  } else {
    return a * tracked(inverse);
  }
}

// Of two sums that have cancelled already. Their errors add, where their sizes would multiply.
template <class A, class B, class V>
SO_INLINE auto product_of_sums(const Tracked<A>& a, const Tracked<B>& b, V epsilon) {
  return Tracked<decltype(a.value * b.value)>{
      a.value * b.value, a.size * fma(b.size, epsilon, sizes(b.value)) + sizes(a.value) * b.size};
}

}  // namespace specialops
