// Division and the square root as functors on packs. CUDA's own branch at every element, and its
// division leaves the fast path for a zero numerator, of which a gradient is full.
// Error: under 0.501 ulp, so an exact result is exact; under 2 ulps for a numerator near underflow.
#pragma once

#include "math/elementary.h"

namespace specialops::fuse {

template <class T>
SO_OUTLINE T ieee_quotient(T a, T b) {
  return a / b;
}

template <class T>
SO_OUTLINE T ieee_root(T x) {
  return ::sqrt(x);
}

template <class T>
struct Quotient {
  template <class V>
  SO_MEMBER V operator()(V a, V b) const {
    const V inverse = reciprocal(b), first = a * inverse;
    const V second = fma(fma(-first, b, a), inverse, first);
    // The correction loses the sign of a zero.
    const V value = from_bits<V>((to_bits(second) & ~kSignBit<V>) | (to_bits(first) & kSignBit<V>));
    const Mask<V> ordinary = (abs(second) <= kLargest<V>)&(abs(inverse) >= kSmallest<V>);
    return patch(!ordinary, value, ieee_quotient<T>, a, b);
  }
};

template <class T>
struct Root {
  template <class V>
  SO_MEMBER V operator()(V x) const {
    constexpr T kNoUnderflow = kIsSingle<V> ? 0x1p-100 : 0x1p-960;
    return patch(!((x >= kNoUnderflow) & (x <= kLargest<V>)), sqrt_normal(x), ieee_root<T>, x);
  }
};

}  // namespace specialops::fuse
