// Written by tools/generate.py from tools/fits/integrals/spence.py. Do not edit.
// clang-format off
#pragma once

#include "numbers/pack.h"

namespace specialops {

template <class V>
constexpr Scalar<V> kSpenceSeam = kIsSingle<V> ? 8.0f : 8.0;

template <class V>
constexpr Scalar<V> kZetaOfTwo = kIsSingle<V> ? 1.644934f : 1.6449340668482264;

// (Li2(1 - exp(-u)) - u + u^2 / 4) / u^3 at t = u^2
template <class V>
SO_INLINE V spence_middle(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 4.324]; adds at most 0.17 * 2^-24 to the result's relative error.
    return polynomial(t,
        0.02777774f, -0.00027769362f, 4.6639952e-06f, -7.449918e-08f);
  } else {
    // t in [0, 4.324]; adds at most 0.01 * 2^-53 to the result's relative error.
    return polynomial(t,
        0.027777777777777755, -0.00027777777777751676, 4.724111865927656e-06,
        -9.185772869896785e-08, 1.897884687608154e-09, -4.064600023140127e-11,
        8.914432936778772e-13, -1.9728499343801868e-14, 4.1316756990466967e-16,
        -6.127995855113665e-18);
  }
}

// -log(1 - t) / t
template <class V>
SO_INLINE V spence_log_factor(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 0.125]; adds at most 0.03 * 2^-24 to the result's relative error.
    return polynomial(t,
        1.0000001f, 0.49998453f, 0.33394617f, 0.23983158f, 0.272873f);
  } else {
    // t in [0, 0.125]; adds at most 0.01 * 2^-53 to the result's relative error.
    return polynomial(t,
        1.0000000000000002, 0.49999999999987427, 0.3333333333562019, 0.24999999800453193,
        0.20000009878610342, 0.16666364378735782, 0.14291687800280656, 0.12422615840573593,
        0.11760193947787581, 0.06650563624757772, 0.18373454810873785);
  }
}

// Li2(t) / t
template <class V>
SO_INLINE V spence_rest(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 0.125]; adds at most 0.06 * 2^-24 to the result's relative error.
    return polynomial(t,
        0.9999991f, 0.25006747f, 0.10953444f, 0.07671669f);
  } else {
    // t in [0, 0.125]; adds at most 0.01 * 2^-53 to the result's relative error.
    return polynomial(t,
        0.9999999999999989, 0.25000000000043204, 0.11111111105322811, 0.06250000382588393,
        0.0399998552078472, 0.027781152135086903, 0.020358218464460395, 0.016093361556439017,
        0.009681607237912926, 0.01809823053558216);
  }
}

}  // namespace specialops
