// Division, the square root and hypot as functors on packs. CUDA's own branch at every element, and
// its division leaves the fast path for a zero numerator, of which a gradient is full. Error: under
// 0.501 ulp, so an exact result is exact; under 2 ulps for a numerator near underflow. hypot errs
// by under 1.25 ulps.
#pragma once

#include "elementary/elementary.h"

namespace specialops::cuda {

template <class T>
SO_OUTLINE T ieee_quotient(T a, T b) {
  return a / b;
}

template <class T>
SO_OUTLINE T ieee_root(T x) {
  return ::sqrt(x);
}

template <class T>
SO_OUTLINE T scaled_hypot(T x, T y) {
  return ::hypot(x, y);
}

SO_INLINE float copy_sign(float size, float sign) { return ::copysignf(size, sign); }
SO_INLINE double copy_sign(double size, double sign) { return ::copysign(size, sign); }

template <class T>
struct Quotient {
  template <class V>
  SO_MEMBER V operator()(V a, V b) const {
    const V inverse = reciprocal(b), first = a * inverse;
    const V second = fma(fma(-first, b, a), inverse, first);
    // The product makes a NaN of an infinity too.
    const Mask<V> ordinary = fma(second, 0, abs(inverse)) >= kSmallest<V>;
    // The correction loses the sign of a zero.
    V value;
    SO_UNROLL
    for (int i = 0; i < V::kLanes; ++i) value.part[i] = copy_sign(second.part[i], first.part[i]);
    return patch(!ordinary, value, ieee_quotient<T>, a, b);
  }
};

// A Quotient whose numerator is 1.
template <class T>
struct Inverse {
  template <class V>
  SO_MEMBER V operator()(V one, V b) const {
    const V first = reciprocal(b), second = fma(fma(-first, b, one), first, first);
    return patch(!(abs(second) >= kSmallest<V>), second, ieee_quotient<T>, one, b);
  }
};

// sqrt_normal gives NaN for what is not normal, and its residual underflows below this root.
template <class V>
SO_INLINE Mask<V> is_sound(V root) {
  return root >= (kIsSingle<V> ? 0x1p-50 : 0x1p-480);
}

template <class T>
struct Root {
  template <class V>
  SO_MEMBER V operator()(V x) const {
    const V root = sqrt_normal(x);
    return patch(!is_sound(root), root, ieee_root<T>, x);
  }
};

template <class T>
struct Hypot {
  template <class V>
  SO_MEMBER V operator()(V x, V y) const {
    const V root = sqrt_normal(fma(x, x, y * y));
    return patch(!is_sound(root), root, scaled_hypot<T>, x, y);
  }
};

}  // namespace specialops::cuda
