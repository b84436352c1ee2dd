// What the Hessians of a distribution's functions share. The tail runs on a jet for each pair of
// shapes, whose first level follows the first of the pair.
#pragma once

#include "methods/distribution/tail.h"
#include "methods/hessian.h"

namespace specialops {

template <class Distribution, class V, int K>
SO_INLINE Mask<V> suits_jets(Shapes<V, K> shapes) {
  Mask<V> fine = everywhere<V>(true);
  SO_UNROLL
  for (int k = 0; k < K; ++k) fine = fine & is_moderate<6, 10>(shapes.at[k]);
  // The curvature of Student's fit below 1 is rough at its end.
  if (K > 0 && Distribution::kIsSymmetric && kIsSingle<V>)
    fine = fine & !(abs(shapes.at[0] - 0.9375) < 0.0625);
  return fine;
}

// The slopes of log(rate) and of log(density) in the first shape of a pair.
template <class J>
SO_INLINE Plain<J> rate_slope_in_shape(const Tail<J>& tail) {
  return tail.rate.value.slope[0] / plain(tail.rate);
}

template <class J>
SO_INLINE Plain<J> density_slope_in_shape(const Tail<J>& tail) {
  return tail.tangent_of_log().value.slope[0] + rate_slope_in_shape(tail);
}

// for_pair(jets) gives the partial in both shapes, those in the first and in each of the kVariables
// variables, and those in the variables alone.
template <int kVariables, class V, int K, class ForPair>
SO_INLINE SecondPartials<V, K + kVariables> for_each_pair(Shapes<V, K> shapes, ForPair for_pair) {
  constexpr int kAll = K + kVariables, kAlone = kVariables * (kVariables + 1) / 2;
  SecondPartials<V, kAll> results;
  SO_NO_UNROLL
  for (int i = 0, row = 0; i < K; row += kAll - i++) {
    SO_NO_UNROLL
    for (int j = i; j < K; ++j) {
      Shapes<Jet<V, 2>, K> jets;
      SO_UNROLL
      for (int k = 0; k < K; ++k) jets.at[k] = moving_on(shapes.at[k], k == i, k == j);
      const auto pair = for_pair(jets);
      results.at[row + j - i] = pair.at[0];
      SO_UNROLL
      for (int k = 0; k < kVariables; ++k) results.at[row + K - i + k] = pair.at[1 + k];
      SO_UNROLL
      for (int k = 0; k < kAlone; ++k)
        results.at[kAll * (kAll + 1) / 2 - kAlone + k] = pair.at[1 + kVariables + k];
    }
  }
  return results;
}

}  // namespace specialops
