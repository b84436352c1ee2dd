// What lets one method take a real or a complex variable.
#pragma once

#include "elementary/complex.h"

namespace specialops {

// F, or Complex<F>, as the variable Z is real or complex.
template <class Z, class F>
using LikeVariable = decltype(Z() * F());

template <class Z>
constexpr bool kIsComplex = false;
template <class D>
constexpr bool kIsComplex<Complex<D>> = true;

template <class F, class Function>
SO_INLINE F on_each_axis(F x, Function function) {
  return function(x);
}

template <class F, class Function>
SO_INLINE Complex<F> on_each_axis(Complex<F> z, Function function) {
  return {function(z.real), function(z.imaginary)};
}

template <class V>
SO_INLINE V larger_size(V x) {
  return abs(x);
}

template <class V>
SO_INLINE V larger_size(Complex<V> z) {
  return larger_part(z);
}

template <class D>
SO_INLINE D real_part(const D& x) {
  return x;
}

template <class D>
SO_INLINE D real_part(const Complex<D>& z) {
  return z.real;
}

template <class V>
SO_INLINE V modulus_of(V x) {
  return abs(x);
}

template <class V>
SO_INLINE V modulus_of(Complex<V> z) {
  const V scale = unit_scale(greater(larger_part(z), V(kSmallest<V>)));
  return lesser(sqrt(norm(z * scale)) / scale, V(kLargest<V>));
}

template <class V>
SO_INLINE V inverse_of(V x) {
  return 1 / x;
}

template <class V>
SO_INLINE Complex<V> inverse_of(Complex<V> z) {
  return reciprocal(z);
}

// log(1 + z), or for a real z that of its size. At z = -1 it is merely vast.
template <class V>
constexpr Scalar<V> kVastLog = -kLargest<V> * 0x1p-30f;

template <class V>
SO_INLINE ExtendedComplex<V> extended_log_one_plus(V x) {
  const Extended<V> sum = exact_sum(V(1), x), logarithm = log_extended(select(x < -1, -sum, sum));
  return {{select(x == -1, V(kVastLog<V>), logarithm.high), 0},
          select(x == -1, V(0), logarithm.low)};
}

template <class V>
SO_INLINE ExtendedComplex<V> extended_log_one_plus(Complex<V> z) {
  const Extended<V> real = exact_sum(V(1), z.real);
  const Complex<V> sum{real.high, z.imaginary};
  const Mask<V> is_zero = larger_part(sum) < kSmallest<V>;
  const ExtendedComplex<V> logarithm = log_extended(sum, real.low);
  return {select(is_zero, Complex<V>(kVastLog<V>), logarithm.high),
          select(is_zero, V(0), logarithm.low)};
}

template <class Z>
SO_INLINE Z log_one_plus(Z z) {
  if constexpr (kIsComplex<Z>) {
    return extended_log_one_plus(z).rounded();
  } else {
    return extended_log_one_plus(z).real().rounded();
  }
}

}  // namespace specialops
