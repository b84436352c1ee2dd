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
constexpr Scalar<V> kPolygammaShift = kIsSingle<V> ? 2.0f : 2.0;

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

// pi f cot(pi f) / (1/4 - t) at t = f^2
template <class V>
SO_INLINE V cot_factor(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 0.25]; adds at most 0.25 * 2^-24 to the result's relative error.
    return polynomial(t,
        4.0f, 2.840513f, 2.7046275f, 2.647662f, 2.9823673f, 0.9342519f, 6.9743214f);
  } else {
    // t in [0, 0.25]; adds at most 0.09 * 2^-53 to the result's relative error.
    return polynomial(t,
        4.0, 2.840527465214143, 2.703523991184052, 2.675351466726871, 2.6687871571146276,
        2.6671865552518597, 2.666917319232595, 2.664721292930817, 2.68950162771042,
        2.4794801999727447, 3.758475374660147, -1.7975742128626484, 14.997628321685065,
        -18.564710589292346, 21.286074325381488);
  }
}

// |polygamma(1, x + 1)| / t^1 at t = 1 / (x + kPolygammaShift)
template <class V>
SO_INLINE V polygamma1_tail(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 0.5]; adds at most 1.05 * 2^-24 to the result's relative error.
    return polynomial(t,
        0.99999994f, 1.50003f, 2.1642542f, 3.0734813f, 2.8551757f, 14.41493f, -40.980236f,
        145.50276f, -218.69495f, 175.83922f);
  } else {
    // t in [0, 0.5]; adds at most 0.98 * 2^-53 to the result's relative error.
    return polynomial(t,
        0.9999999999999999, 1.5000000000001916, 2.1666666666045136, 3.000000008397513,
        3.966666056000342, 5.000027349974576, 6.022990087513581, 7.017350636009711,
        7.696942248430437, 12.163026635122916, -18.449930882105416, 211.4924635317923,
        -1095.7102265409287, 4839.549528896717, -16574.303716886203, 44746.24039539347,
        -93545.66622493685, 148841.47407795102, -174188.6535517632, 141824.54931563273,
        -71961.87540877338, 17320.97386387297);
  }
}

// |polygamma(2, x + 1)| / t^2 at t = 1 / (x + kPolygammaShift)
template <class V>
SO_INLINE V polygamma2_tail(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 0.5]; adds at most 0.59 * 2^-24 to the result's relative error.
    return polynomial(t,
        1.0f, 2.9999845f, 6.5020933f, 11.904552f, 21.933607f, 4.152644f, 233.02841f, -811.74774f,
        2468.134f, -3654.2368f, 2762.1995f);
  } else {
    // t in [0, 0.5]; adds at most 0.61 * 2^-53 to the result's relative error.
    return polynomial(t,
        1.0, 2.999999999999891, 6.500000000056085, 11.999999989866412, 19.833334264631027,
        29.999948615120196, 42.168537873176355, 55.95221096734686, 72.5923083491528,
        77.4542713533577, 246.50410954493464, -1013.6285325369657, 7784.306222588439,
        -40167.265040800536, 169911.3862770423, -566277.9999503124, 1492038.0052179024,
        -3060640.557644805, 4795340.396021794, -5545090.872199962, 4471888.403583216,
        -2252089.1591727124, 538157.1552266938);
  }
}

// |polygamma(3, x + 1)| / t^3 at t = 1 / (x + kPolygammaShift)
template <class V>
SO_INLINE V polygamma3_tail(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 0.5]; adds at most 1.98 * 2^-24 to the result's relative error.
    return polynomial(t,
        2.0000002f, 8.99985f, 26.016544f, 59.268505f, 135.52492f, -4.110034f, 2022.8237f,
        -7718.6157f, 25165.754f, -40207.97f, 32828.953f);
  } else {
    // t in [0, 0.5]; adds at most 1.94 * 2^-53 to the result's relative error.
    return polynomial(t,
        2.0000000000000004, 8.999999999998835, 26.00000000052566, 59.999999905770885,
        119.00000890454834, 209.9994875367356, 337.3529259357208, 503.4730285120608,
        727.3765837412099, 836.0800010713497, 3085.8419585040283, -13916.926346187787,
        111866.5999269785, -608081.8872166491, 2705784.5915560746, -9477729.519494068,
        26222587.82655736, -56432798.099484846, 92680483.36567971, -112242689.03821513,
        94729142.04275548, -49889258.38887684, 12460906.845916357);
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
