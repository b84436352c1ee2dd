// Written by tools/generate.py from tools/fits/integrals/trigonometric.py. Do not edit.
// clang-format off
#pragma once

#include "numbers/pack.h"

namespace specialops {

template <class V>
constexpr Scalar<V> kSiciSeam = kIsSingle<V> ? 2.0f : 2.0;

template <class V>
constexpr Scalar<V> kSiciShift = kIsSingle<V> ? 3.0f : 3.0;

template <class V>
constexpr Scalar<V> kCiZero = kIsSingle<V> ? 0.6165055f : 0.6165054856207163;

template <class V>
constexpr Scalar<V> kCiOffset = kIsSingle<V> ? 2.3866484e-08f : 5.571548945612863e-17;

// (Si(x) - x) / x^3 at t = x^2
template <class V>
SO_INLINE V si_near(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 4]; adds at most 0.08 * 2^-24 to the result's relative error.
    return polynomial(t,
        -0.05555552f, 0.001666575f, -2.827426e-05f, 2.8484894e-07f);
  } else {
    // t in [0, 4]; adds at most 0.01 * 2^-53 to the result's relative error.
    return polynomial(t,
        -0.05555555555555553, 0.001666666666666476, -2.8344671201290154e-05, 3.0619243512361383e-07,
        -2.277463882426477e-09, 1.2352887889822516e-11, -5.0925217710776594e-14,
        1.578130520275587e-16);
  }
}

// (Ci(x) - log(x / z)) / (t - z^2) at t = x^2, z its first zero
template <class V>
SO_INLINE V ci_near(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 4]; adds at most 0.02 * 2^-24 to the result's relative error.
    return polynomial(t,
        -0.24607411f, 0.010329118f, -0.00023029033f, 3.0811113e-06f, -2.5498213e-08f);
  } else {
    // t in [0, 4]; adds at most 0.00 * 2^-53 to the result's relative error.
    return polynomial(t,
        -0.2460741137876754, 0.010329131758866144, -0.00023030713252300043, 3.089749541232216e-06,
        -2.749131394744841e-08, 1.7366198209944605e-10, -8.181975743714285e-13,
        2.9816328954039388e-15, -8.331119589146327e-18);
  }
}

// (x f(x) - 1) / t^2 at t = 1 / (x + kSiciShift)
template <class V>
SO_INLINE V sici_f(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 0.2]; adds at most 0.08 * 2^-24 to the result's relative error.
    return polynomial(t - 0.125f,
        -3.7943122f, -15.729182f, -8.9307f, -32.109207f, -351.82388f, 266.42932f, -2960.578f,
        -14589.922f, 53000.258f);
  } else {
    // t in [0, 0.2]; adds at most 0.22 * 2^-53 to the result's relative error.
    return polynomial(t - 0.125,
        -3.7943121371461697, -15.729212324176366, -8.930573025283188, -32.047949197274875,
        -352.3202696324305, 235.9895257190988, -2744.285835480208, -9164.316165746135,
        26700.96586900831, -313240.5957686839, 670887.6137840301, -2975449.5967106507,
        -7510648.035435932, 65474598.293965444, -551470219.2183248, 1761657888.5324175,
        -25121513716.61895, 168649433033.85773, 1669885357875.1687, -12115126386318.877,
        -146212852660210.44, 420979601028609.6, 7960721488137414.0, -8158967556073262.0,
        -1.470493119638453e+17);
  }
}

// x g(x) / t at t = 1 / (x + kSiciShift)
template <class V>
SO_INLINE V sici_g(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 0.2]; adds at most 0.20 * 2^-24 to the result's relative error.
    return polynomial(t - 0.125f,
        1.3558489f, 2.1528447f, -9.736092f, -34.141056f, -42.355087f, -441.90796f, -1250.3983f,
        -3951.7034f, -26267.502f);
  } else {
    // t in [0, 0.2]; adds at most 0.14 * 2^-53 to the result's relative error.
    return polynomial(t - 0.125,
        1.3558488244648705, 2.1528415483000702, -9.735744886373224, -34.1355590760958,
        -42.59680641905235, -444.8096526847315, -1204.4343009495642, -3327.2152545729687,
        -26510.37890734808, -39725.60085411329, -365949.32830829715, -1213421.3981485148,
        -3140538.893019312, -32214739.262081414, -5118012.324457822, -810356307.8422875,
        -4776538801.361107, 17859443551.374718, 699903021558.62, -685189529226.9141,
        -88221688896530.31, -245679788005797.53, 5385846451945019.0, 3.4023760279554644e+16,
        -1.0580161516380843e+17, -1.4074513150084959e+18, -3.2017924664564767e+18);
  }
}

template <class V>
constexpr Scalar<V> kFresnelSeam = kIsSingle<V> ? 1.5f : 1.5;

template <class V>
constexpr Scalar<V> kFresnelShift = kIsSingle<V> ? 2.0f : 2.0;

// S(x) / x^3 at t = x^4
template <class V>
SO_INLINE V fresnel_s_near(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 5.062]; adds at most 0.47 * 2^-24 to the result's relative error.
    return polynomial(t,
        0.5235988f, -0.092280746f, 0.00724509f, -0.00031233972f, 8.518602e-06f, -1.6756945e-07f,
        2.5944804e-09f);
  } else {
    // t in [0, 5.062]; adds at most 0.92 * 2^-53 to the result's relative error.
    return polynomial(t,
        0.5235987755982989, -0.09228058535803695, 0.0072447842042071605, -0.0003121169423779044,
        8.444272911101974e-06, -1.5647146382770078e-07, 2.108220027908447e-09,
        -2.1576314737704317e-11, 1.736459331370671e-13, -1.1463135047530716e-15,
        6.510321431346088e-18);
  }
}

// C(x) / x at t = x^4
template <class V>
SO_INLINE V fresnel_c_near(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 5.062]; adds at most 0.11 * 2^-24 to the result's relative error.
    return polynomial(t,
        1.0f, -0.24674007f, 0.02818537f, -0.0016047262f, 5.398664e-05f, -1.1750167e-06f,
        1.5216736e-08f);
  } else {
    // t in [0, 5.062]; adds at most 0.18 * 2^-53 to the result's relative error.
    return polynomial(t,
        1.0, -0.24674011002723345, 0.0281855008778897, -0.0016048831356285788,
        5.4074133792508415e-05, -1.2000972365146933e-06, 1.884348830234405e-08,
        -2.2022380197405008e-10, 1.988782922179275e-12, -1.417824354787214e-14,
        7.297314239128607e-17);
  }
}

// x f(x) at t = 1 / (x^2 + kFresnelShift)
template <class V>
SO_INLINE V fresnel_f(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 0.2353]; adds at most 0.06 * 2^-24 to the result's relative error.
    return polynomial(t - 0.125f,
        0.31583637f, -0.048978213f, -0.32338756f, -0.85043466f, -1.2315247f, -2.1179006f,
        -6.953723f, -12.119637f);
  } else {
    // t in [0, 0.2353]; adds at most 0.29 * 2^-53 to the result's relative error.
    return polynomial(t - 0.125,
        0.31583637103196915, -0.048978368284397784, -0.32338084693940966, -0.8502931080511084,
        -1.235152923836256, -2.150263727053037, -6.442299388990269, -9.33405107371513,
        -20.63834691505877, -80.01778419028788, -26.612048259374593, -441.1891863083381,
        -882.7326735358555, 1779.6643167521706, -16331.882660084735, 53118.244426763544,
        -427736.9706797389, -509153.4899718667, 15868658.117550662, -18218468.12391226,
        -154902833.77982405);
  }
}

// x g(x) / t at t = 1 / (x^2 + kFresnelShift)
template <class V>
SO_INLINE V fresnel_g(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 0.2353]; adds at most 0.03 * 2^-24 to the result's relative error.
    return polynomial(t - 0.125f,
        0.13014756f, 0.25401813f, 0.14577246f, -0.3497219f, -0.07336891f, -0.3896506f, -7.586676f);
  } else {
    // t in [0, 0.2353]; adds at most 0.17 * 2^-53 to the result's relative error.
    return polynomial(t - 0.125,
        0.1301475443793315, 0.2540183278289244, 0.14579665882424342, -0.349895956042899,
        -0.0791873066783808, -0.3752970100737649, -7.087626761212958, 1.8901843412774064,
        -20.177698907694822, -134.49685822738252, 353.0040950349265, -1652.2014228749708,
        918.5221672151702, 6733.633375653842, -78157.43085802827, 501891.23064235394,
        -2430189.2725115535, -536117.0748601153, 52044537.26056959, -141031837.34015825);
  }
}

}  // namespace specialops
