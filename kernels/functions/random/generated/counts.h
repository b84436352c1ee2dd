// Written by tools/generate.py from tools/fits/random/counts.py. Do not edit.
// clang-format off
#pragma once

#include "numbers/pack.h"

namespace specialops {

// The quantile less mean + 1/2 + z / s, at the normal score z
template <class V>
SO_INLINE V poisson_quantile_rest(V s, V z) {
  const V s2 = s * s, z2 = z * z;
  const V odd = fma(fma(fma(fma(fma(V(0.0005584950029394474), z2,
      V(0.0016534391534391533)), z2,
      V(-0.01271066039584558)), z2,
      V(-0.00062708210856359)), s2,
      fma(fma(V(0.003703703703703704), z2,
      V(0.008641975308641974)), z2,
      V(-0.019753086419753086))), s2,
      fma(V(0.16666666666666666), z2,
      V(-0.16666666666666666)));
  const V even = fma(fma(fma(fma(fma(V(-0.0002580513300999412), z2,
      V(-0.0008460045969691032)), z2,
      V(0.009008552294946327)), z2,
      V(0.001870271027935637)), s2,
      fma(fma(V(-0.0013310185185185185), z2,
      V(-0.003523662551440329)), z2,
      V(0.017258230452674897))), s2,
      fma(V(-0.013888888888888888), z2,
      V(-0.027777777777777776)));
  return fma(even, s * z, odd);
}

// The quantile less mean + 1/2 + z / s, at the normal score z
template <class V>
SO_INLINE V binomial_quantile_rest(V s, V z, V skew) {
  const V s2 = s * s, z2 = z * z, skew2 = skew * skew;
  const V odd = fma(fma(fma(fma(fma(fma(fma(V(1.8371546149323928e-06), skew2, V(0.00014329805996472663)), skew2, V(0.00041335978835978834)), z2,
      fma(fma(V(-3.7202380952380956e-05), skew2, V(0.0008019179894179895)), skew2, V(0.0008887235449735449))), z2,
      fma(fma(V(-0.0001413078091318832), skew2, V(-0.0023800338036449147)), skew2, V(-0.010189318783068783))), z2,
      fma(fma(V(0.00022535763276504018), skew2, V(-0.002175191064079953)), skew2, V(0.0013227513227513227))), s2,
      fma(fma(fma(V(-0.000462962962962963), skew2, V(0.004166666666666667)), z2,
      fma(V(-0.0010802469135802468), skew2, V(0.009722222222222222))), z2,
      fma(V(0.0024691358024691358), skew2, V(-0.022222222222222223)))), s2,
      fma(V(0.16666666666666666), z2,
      V(-0.16666666666666666)));
  const V even = fma(fma(fma(fma(fma(fma(fma(fma(V(-3.9900701793062907e-07), skew2, V(-2.575748181216931e-05)), skew2, V(-0.000194304935515873)), skew2, V(-3.7589905753968256e-05)), z2,
      fma(fma(fma(V(-4.627971087268927e-07), skew2, V(-0.0001673045037845385)), skew2, V(-0.0006229934826940035)), skew2, V(-5.5243813381834216e-05))), z2,
      fma(fma(fma(V(3.07805261951031e-05), skew2, V(0.0005825033604619831)), skew2, V(0.006896107184193122)), skew2, V(0.0014991612240961199))), z2,
      fma(fma(fma(V(3.080178955870185e-05), skew2, V(0.0010600965807490692)), skew2, V(0.0013620807842813052)), skew2, V(-0.0005827081266534392))), s2,
      fma(fma(fma(fma(V(1.4467592592592593e-05), skew2, V(-0.00078125)), skew2, V(-0.0005642361111111111)), z2,
      fma(fma(V(0.00041152263374485596), skew2, V(-0.003414351851851852)), skew2, V(-0.0005208333333333333))), z2,
      fma(fma(V(-0.0006960519547325103), skew2, V(0.010098379629629629)), skew2, V(0.007855902777777778)))), s2,
      fma(fma(V(0.006944444444444444), skew2, V(-0.020833333333333332)), z2,
      fma(V(-0.04861111111111111), skew2, V(0.020833333333333332))));
  return fma(even, s * z, odd * skew);
}

}  // namespace specialops
