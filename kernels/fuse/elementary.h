// Elementary functions as functors on packs, where CUDA's own cost more than their result needs.
// Theirs still take the rare arguments.
#pragma once

#include "elementary/rough.h"
#include "elementary/series_log.h"
#include "fuse/arithmetic.h"
#include "fuse/operations.h"

namespace specialops::cuda {

template <class Operation, class T>
SO_OUTLINE T outlined(T x) {
  return Operation{}(x);
}

// Error: under 2 ulps.
template <class T>
struct Logarithm {
  template <class V>
  SO_MEMBER V operator()(V x) const {
    const V value = log_by_series(x);
    return patch(!((x >= kSmallest<V>)&(x <= kLargest<V>)), value, outlined<lax::Log, T>, x);
  }
};

// The rest are for a bfloat16 result. They err by under 2^-15, a hundredth of its ulp.

template <class T>
struct RoughLog1p {
  template <class V>
  SO_MEMBER V operator()(V x) const {
    const V series = x * fma(fma(x, 1.0 / 3, -0.5), x, 1);
    return select(abs(x) < 0x1p-5, series, kIsCuda ? rough_log(1 + x) : log(1 + x));
  }
};

template <class T>
struct RoughExp {
  template <class V>
  SO_MEMBER V operator()(V x) const {
    // A square can be subnormal, which the estimate cannot.
    const V root = kIsCuda ? rough_exp(x * 0.5) : exp(x * 0.5);
    return root * root;
  }
};

// It rounds correctly, since no quotient of such numbers is within 2^-17 of a tie.
template <class T>
struct RoughQuotient {
  template <class V>
  SO_MEMBER V operator()(V a, V b) const {
    const V inverse = reciprocal(b);
    return patch(!(abs(fma(inverse, b, -1)) < 0.5), a * inverse, ieee_quotient<T>, a, b);
  }
};

// sin(x - k pi), with the sign of (-1)^n. `rounded` is n + kRounder.
template <class Operation, class V>
SO_INLINE V rough_sine(V x, V k, V rounded) {
  const V r = fma(k, -kPiMiddle<V>, fma(k, -kPiHigh<V>, x)), t = r * r;
  const V sine = times_parity_of(r * fma(t, sin_tail(t), 1), rounded);
  return patch(abs(x) >= 0x1p16, sine, outlined<Operation, Scalar<V>>, x);
}

template <class T>
struct RoughSine {
  template <class V>
  SO_MEMBER V operator()(V x) const {
    const V rounded = fma(x, kInversePi<V>, kRounder<V>);
    return rough_sine<lax::Sin>(x, rounded - kRounder<V>, rounded);
  }
};

template <class T>
struct RoughCosine {
  template <class V>
  SO_MEMBER V operator()(V x) const {
    const V rounded = fma(x, kInversePi<V>, 0.5) + kRounder<V>;
    return rough_sine<lax::Cos>(x, (rounded - kRounder<V>)-0.5, rounded);
  }
};

}  // namespace specialops::cuda
