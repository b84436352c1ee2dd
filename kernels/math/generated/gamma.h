// Written by tools/generate.py from tools/fit_gamma.py. Do not edit.
// clang-format off
#pragma once

#include "math/pack.h"

namespace specialops {

template <class V>
constexpr Scalar<V> kDigammaSeam = kIsSingle<V> ? 2.0f : 2.0;

template <class V>
constexpr Scalar<V> kDigammaZero = kIsSingle<V> ? 1.4616321f : 1.4616321449683622;
template <class V>
constexpr Scalar<V> kDigammaZeroLow = kIsSingle<V> ? 1.243815e-08f : 9.549995429965697e-17;

template <class V>
constexpr Scalar<V> kDigammaInverseZero = kIsSingle<V> ? 0.68416667f : 0.6841666717870696;

template <class V>
constexpr Scalar<V> kTrigammaShift = kIsSingle<V> ? 2.0f : 2.0;

// psi(x) / (x - zero) - 1 / (zero x) at t = x - kDigammaZero
template <class V>
SO_INLINE V digamma_near(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [-1.462, 0.5384]; adds at most 0.16 * 2^-24 to the result's relative error.
    return polynomial(t,
        0.49958822f, -0.12251568f, 0.03939682f, -0.014040979f, 0.0052660736f, -0.0020163392f,
        0.00082209404f, -0.0003786859f, -2.793664e-05f, -5.638897e-05f, 0.0002653796f,
        0.00023100319f, 7.895065e-05f);
  } else {
    // t in [-1.462, 0.5384]; adds at most 0.46 * 2^-53 to the result's relative error.
    return polynomial(t,
        0.49958821066342546, -0.12251567278862743, 0.039397097335797236, -0.014039965293703549,
        0.005265591872313807, -0.00203248183319547, 0.0007983109458442222, -0.0003170366006122371,
        0.00012681711399596335, -5.0974329142330656e-05, 2.0548343512246274e-05,
        -8.293557635018414e-06, 3.4101532428187742e-06, -1.3844197695999385e-06,
        3.3489622185145855e-07, -3.588648487347944e-07, 5.732697292555514e-07,
        7.528014569804464e-07, -1.3688006292881562e-07, -1.423159200199046e-06,
        -1.2236549149479988e-06, 2.708445419405626e-07, 1.322635333770713e-06,
        1.1679469449729886e-06, 5.32456597582841e-07, 1.303903755142333e-07, 1.377261798409394e-08);
  }
}

// (psi(y + 1/2) - log(y)) / t at t = 1 / y^2
template <class V>
SO_INLINE V digamma_far(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 0.4444]; adds at most 0.09 * 2^-24 to the result's relative error.
    return polynomial(t,
        0.04166572f, -0.00726311f, 0.0035297778f, -0.002347246f, 0.0010103266f);
  } else {
    // t in [0, 0.4444]; adds at most 0.61 * 2^-53 to the result's relative error.
    return polynomial(t - 0.125,
        0.040808601533797735, -0.006482077507527317, 0.002756682028066217, -0.00207242953587098,
        0.002274007595560704, -0.003263416053902194, 0.005719066624362079, -0.011695464891243701,
        0.026975344018316545, -0.06820723281186286, 0.18939767983530367, -0.6045469380777194,
        2.1300014911372696, -6.872109817360965, 16.974267055229618, -28.38479369030269,
        28.166899402115146, -12.467445350964885);
  }
}

// (1 / f - pi cot(pi f)) / f at t = f^2
template <class V>
SO_INLINE V cot_tail(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 0.25]; adds at most 0.27 * 2^-24 to the result's relative error.
    return polynomial(t,
        3.2898686f, 2.164585f, 2.0371048f, 1.9658003f, 2.380003f, 0.2462537f, 5.7878723f);
  } else {
    // t in [0, 0.25]; adds at most 0.08 * 2^-53 to the result's relative error.
    return polynomial(t,
        3.2898681336964533, 2.164646467421994, 2.0346861240249776, 2.0081547073343278,
        2.001989406498441, 2.000484045394141, 2.00029494713551, 1.997482805271695,
        2.0268354911024846, 1.7965747264258891, 3.1084330358560726, -2.26771592348662,
        13.167945329083729, -16.29401871493828, 17.276238291934018);
  }
}

// (psi'(x + 1) - t) / t^2 at t = 1 / (x + kTrigammaShift)
template <class V>
SO_INLINE V trigamma_tail(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 0.5]; adds at most 0.20 * 2^-24 to the result's relative error.
    return polynomial(t,
        1.4999956f, 2.1671793f, 2.9797018f, 4.357693f, 0.7560985f, 33.84197f, -105.92534f,
        287.84665f, -385.1309f, 262.31848f);
  } else {
    // t in [0, 0.5]; adds at most 0.68 * 2^-53 to the result's relative error.
    return polynomial(t,
        1.500000000000103, 2.1666666666219823, 3.0000000068083357, 3.966666138145786,
        5.000024658980352, 6.023049847078487, 7.016410269160999, 7.707738837835352,
        12.070954403658812, -17.862416096268394, 208.70222234390056, -1086.1116643973587,
        4817.5805212499745, -16551.91357709932, 44795.77030374875, -93821.58382694438,
        149478.08716332028, -175089.84951618017, 142632.4823669883, -72386.19102674385,
        17421.018282431112);
  }
}

// Entry j is B_(2 j + 2) / (2 j + 2)!.
SO_INLINE double bernoulli_over_factorial(int index) {
  static constexpr double kTable[] = {
      0.08333333333333333, -0.001388888888888889, 3.306878306878307e-05, -8.267195767195768e-07,
      2.08767569878681e-08, -5.284190138687493e-10, 1.3382536530684679e-11, -3.3896802963225827e-13,
      8.586062056277845e-15, -2.174868698558062e-16, 5.5090028283602295e-18, -1.3954464685812522e-19};
  return kTable[index];
}

}  // namespace specialops
