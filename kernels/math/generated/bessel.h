// Written by tools/generate.py from tools/fit_bessel.py. Do not edit.
// clang-format off
#pragma once

#include "math/pack.h"

namespace specialops {

template <class V>
constexpr Scalar<V> kTwoOverPi = kIsSingle<V> ? 0.63661975f : 0.6366197723675814;
template <class V>
constexpr Scalar<V> kTwoOverPiLow = kIsSingle<V> ? 2.5682553e-08f : -3.935735335036497e-17;

template <class V>
constexpr Scalar<V> kSqrtTwoOverPi = kIsSingle<V> ? 0.7978846f : 0.7978845608028654;

template <class V>
constexpr Scalar<V> kBesselSeam = kIsSingle<V> ? 3.0f : 5.0;

template <class V>
constexpr Scalar<V> kJ0ZeroSquared = kIsSingle<V> ? 5.783186f : 5.783185962946784;

template <class V>
constexpr Scalar<V> kJ0Offset = kIsSingle<V> ? 4.4087345e-10f : 4.450579652724827e-17;

// (J0(x) - offset) / t at t = zero^2 - x^2
template <class V>
SO_INLINE V j0_near(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [-3.217, 5.783]; adds at most 0.37 * 2^-24 to the result's relative error.
    return polynomial(t,
        0.1079387f, 0.009332114f, 0.00029810015f, 5.0412173e-06f, 5.3015356e-08f, 4.0396486e-10f);
  } else {
    // t in [-19.22, 5.783]; adds at most 0.54 * 2^-53 to the result's relative error.
    return polynomial(t,
        0.1079387017549201, 0.0093321140325151, 0.0002980992587132082, 5.041408295988149e-06,
        5.3065197080178675e-08, 3.8201465092568515e-10, 2.0018137255392826e-12,
        7.982531199016405e-15, 2.5045220480025114e-17, 6.345749686644524e-20,
        1.3258159921413517e-22, 2.3108002240874317e-25, 3.0316569390438696e-28);
  }
}

// J1(x) / x at t = x^2
template <class V>
SO_INLINE V j1_near(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 9]; adds at most 0.82 * 2^-24 to the result's relative error.
    return polynomial(t - 4.0f,
        0.2883624f, -0.044104256f, 0.0020147327f, -4.426433e-05f, 5.732931e-07f, -4.95096e-09f,
        2.5747274e-11f);
  } else {
    // t in [0, 25]; adds at most 0.27 * 2^-53 to the result's relative error.
    return polynomial(t - 12.0,
        0.044001532306266584, -0.019288709202326802, 0.0011490431386702892, -2.877891015888922e-05,
        4.033759530493336e-07, -3.636631338607255e-09, 2.293042193229228e-11,
        -1.0698390169554685e-13, 3.8466222358614873e-16, -1.099196110437369e-18,
        2.557523357408839e-21, -4.941844512780848e-24, 7.831129040423898e-27);
  }
}

template <class V>
constexpr Scalar<V> kY0Zero = kIsSingle<V> ? 0.893577f : 0.8935769662791675;

template <class V>
constexpr Scalar<V> kY0ZeroSquared = kIsSingle<V> ? 0.7984798f : 0.7984797946646804;

template <class V>
constexpr Scalar<V> kY0Offset = kIsSingle<V> ? 7.843573e-09f : -2.341262998580486e-17;

// (M0(x) sqrt(pi x / 2) - 1) / t at t = 1 / x^2
template <class V>
SO_INLINE V bessel0_modulus(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 0.1111]; adds at most 0.10 * 2^-24 to the result's relative error.
    return polynomial(t,
        -0.062495824f, 0.10261036f, -0.47226378f, 2.8383954f, -12.88962f, 27.578703f);
  } else {
    // t in [0, 0.04]; adds at most 0.12 * 2^-53 to the result's relative error.
    return polynomial(t,
        -0.06249999999984932, 0.10351562444733767, -0.5428459609245696, 5.84821701539082,
        -106.68836620690173, 2912.7356176207622, -105213.69853266007, 4339040.637977595,
        -177445602.8664788, 6491323261.228165, -198745551503.03998, 4865889161507.699,
        -91623844864681.53, 1269409490108080.2, -1.213423220153857e+16, 7.128190789116287e+16,
        -1.9356495875997616e+17);
  }
}

// x^3 times theta0(x) past its 1 / x term, at t = 1 / x^2
template <class V>
SO_INLINE V bessel0_phase(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 0.1111]; adds at most 0.22 * 2^-24 to the result's relative error.
    return polynomial(t,
        0.06510406f, -0.2094861f, 1.6162925f, -20.677193f, 310.85556f, -4139.367f, 41114.715f,
        -271745.0f, 1.0486225e+06f, -1.7743101e+06f);
  } else {
    // t in [0, 0.04]; adds at most 0.08 * 2^-53 to the result's relative error.
    return polynomial(t,
        0.06510416666274804, -0.20957030163849627, 1.6380542626677579, -23.468376553265085,
        533.1532320386024, -17198.037575089736, 693592.8717498848, -30235569.609191734,
        1256430326.8067346, -45659387225.69635, 1373196743900.0107, -32861148136844.1,
        603759267323779.6, -8160986997166721.0, 7.616096008661986e+16, -4.372512411395196e+17,
        1.1617867762688348e+18);
  }
}

// (2 / pi) J0(x) / x^0 at t = x^2
template <class V>
SO_INLINE V y0_log_factor(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 9]; adds at most 0.86 * 2^-24 to the result's relative error.
    return polynomial(t,
        0.63661975f, -0.15915477f, 0.00994698f, -0.00027621636f, 4.296865e-06f, -4.0990606e-08f,
        1.9586062e-10f);
  } else {
    // t in [0, 25]; adds at most 0.35 * 2^-53 to the result's relative error.
    return polynomial(t - 12.0,
        -0.23868527691831382, -0.014006122740320103, 0.0030698934154124425, -0.00012191726356346872,
        2.290152904292211e-06, -2.5679710740868358e-08, 1.9292928458580445e-10,
        -1.042711428253047e-12, 4.256754131393226e-15, -1.3604639107149401e-17,
        3.498888878810151e-20, -7.403162926636267e-23, 1.302060031650086e-25,
        -1.3762918582486596e-28);
  }
}

// (x^0 (Y0(x) - (2 / pi) J0(x) log(x / zero)) - offset) / (t - zero^2) at t = x^2
template <class V>
SO_INLINE V y0_rest(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 9]; adds at most 1.02 * 2^-24 to the result's relative error.
    return polynomial(t,
        0.18214428f, -0.01674463f, 0.00056175626f, -9.882174e-06f, 1.0582009e-07f, -6.523609e-10f);
  } else {
    // t in [0, 25]; adds at most 0.24 * 2^-53 to the result's relative error.
    return polynomial(t - 12.0,
        0.04705705511994349, -0.006867847415839097, 0.00028615944292077885, -5.734887593309498e-06,
        6.813460707599429e-08, -5.379071168910711e-10, 3.033685133660578e-12,
        -1.2851162255293426e-14, 4.2427869146312584e-17, -1.123060616228273e-19,
        2.4379854966217324e-22, -4.426476211581829e-25, 6.1053852941590845e-28);
  }
}

template <class V>
constexpr Scalar<V> kY1Zero = kIsSingle<V> ? 2.1971414f : 2.197141326031017;

template <class V>
constexpr Scalar<V> kY1ZeroSquared = kIsSingle<V> ? 4.82743f : 4.827430006553336;

template <class V>
constexpr Scalar<V> kY1Offset = kIsSingle<V> ? -1.2914945e-08f : 7.289679048466117e-17;

// (M1(x) sqrt(pi x / 2) - 1) / t at t = 1 / x^2
template <class V>
SO_INLINE V bessel1_modulus(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 0.1111]; adds at most 0.13 * 2^-24 to the result's relative error.
    return polynomial(t,
        0.18749462f, -0.1922f, 0.7156412f, -3.9667714f, 17.463259f, -36.850822f);
  } else {
    // t in [0, 0.04]; adds at most 0.13 * 2^-53 to the result's relative error.
    return polynomial(t,
        0.1874999999998311, -0.19335937438089762, 0.8052970469172395, -7.739414194544913,
        132.54006664423096, -3481.4582197320815, 122774.82118375292, -4991683.345718841,
        202477710.77344584, -7372082039.938172, 225062771824.42047, -5499982783540.141,
        103432395009177.75, -1431708755958922.8, 1.367634441881433e+16, -8.029876317600165e+16,
        2.1795903548700816e+17);
  }
}

// x^3 times theta1(x) past its 1 / x term, at t = 1 / x^2
template <class V>
SO_INLINE V bessel1_phase(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 0.1111]; adds at most 0.13 * 2^-24 to the result's relative error.
    return polynomial(t,
        -0.16406246f, 0.37084204f, -2.3505046f, 27.816418f, -414.25314f, 5623.153f, -57334.44f,
        388671.6f, -1.5338328e+06f, 2.6459545e+06f);
  } else {
    // t in [0, 0.04]; adds at most 0.09 * 2^-53 to the result's relative error.
    return polynomial(t,
        -0.16406249999560293, 0.3708984253198971, -2.369384822550482, 30.616452834792327,
        -656.4032102944997, 20442.328874850562, -807069.3008953338, 34750693.26565151,
        -1433909814.0497432, 51893431216.161476, -1556671234796.049, 37188673847376.14,
        -682464780863082.6, 9216943061977478.0, -8.59597544004258e+16, 4.932579535053464e+17,
        -1.310066669640163e+18);
  }
}

// (2 / pi) J1(x) / x^1 at t = x^2
template <class V>
SO_INLINE V y1_log_factor(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 9]; adds at most 0.43 * 2^-24 to the result's relative error.
    return polynomial(t,
        0.31830987f, -0.039788675f, 0.0016578023f, -3.4513785e-05f, 4.268834e-07f, -3.1442395e-09f,
        4.120839e-12f);
  } else {
    // t in [0, 25]; adds at most 0.22 * 2^-53 to the result's relative error.
    return polynomial(t - 12.0,
        0.028012245480640206, -0.01227957366164976, 0.0007315035813808119, -1.8321223234339278e-05,
        2.567971074087567e-07, -2.315151414962094e-09, 1.4597959992172653e-11,
        -6.81080672692895e-14, 2.448835661038088e-16, -6.997690089241186e-19,
        1.6282020877529235e-21, -3.1487584829656467e-24, 4.984693331935185e-27);
  }
}

// (x^1 (Y1(x) - (2 / pi) J1(x) log(x / zero)) - offset) / (t - zero^2) at t = x^2
template <class V>
SO_INLINE V y1_rest(V t) {
  if constexpr (kIsSingle<V>) {
    // t in [0, 9]; adds at most 0.67 * 2^-24 to the result's relative error.
    return polynomial(t,
        0.13187551f, 0.016027683f, -0.0014502081f, 4.142332e-05f, -6.2054505e-07f, 5.5371543e-09f,
        -2.2346826e-11f);
  } else {
    // t in [0, 25]; adds at most 0.96 * 2^-53 to the result's relative error.
    return polynomial(t - 12.0,
        0.17539997138983388, -0.004631672251059712, -0.0004066896974026583, 1.877824012595135e-05,
        -3.4282043932241843e-07, 3.626809722824932e-09, -2.557028470064504e-11,
        1.2981398735085542e-13, -4.992082070118811e-16, 1.5078637244156728e-18,
        -3.676914147559093e-21, 7.402396346169118e-24, -1.2453980208191644e-26);
  }
}

}  // namespace specialops
