// Written by tools/generate.py from tools/fits/gamma/complex.py. Do not edit.
// clang-format off
#pragma once

#include "numbers/pack.h"

namespace specialops {

template <class V>
constexpr Scalar<V> kAnchor = kIsSingle<V> ? 4.0f : 8.0;

template <class V>
constexpr Scalar<V> kLogAnchorLessOne = kIsSingle<V> ? 0.38629436f : 1.079441541679836;
template <class V>
constexpr Scalar<V> kLogAnchorLessOneLow = kIsSingle<V> ? -3.8093084e-09f : -4.1450898047126664e-17;

template <class V>
constexpr Scalar<V> kLogGammaOfAnchor = kIsSingle<V> ? 1.7917595f : 8.525161361065415;
template <class V>
constexpr Scalar<V> kLogGammaOfAnchorLow = kIsSingle<V> ? -2.1738742e-08f : -3.667166030063331e-16;

template <class V>
constexpr Scalar<V> kDigammaOfOne = kIsSingle<V> ? -0.5772157f : -0.5772156649015329;

template <class V>
constexpr Scalar<V> kDigammaOfTwo = kIsSingle<V> ? 0.42278433f : 0.42278433509846713;

template <class V>
constexpr Scalar<V> kDigammaOfAnchor = kIsSingle<V> ? 1.2561177f : 2.01564147795561;

constexpr int kStirlingTerms = 12;

// B_2j / (2 j (2 j - 1)), from j = 1 (DLMF 5.11.1)
SO_INLINE double stirling_coefficient(int index) {
  static constexpr double kTable[] = {
      0.08333333333333333, -0.002777777777777778, 0.0007936507936507937, -0.0005952380952380953,
      0.0008417508417508417, -0.0019175269175269176, 0.00641025641025641, -0.029550653594771242,
      0.17964437236883057, -1.3924322169059011, 13.402864044168393, -156.84828462600203};
  return kTable[index];
}

}  // namespace specialops
