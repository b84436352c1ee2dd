// Written by tools/generate.py from tools/fits/random/gamma.py. Do not edit.
// clang-format off
#pragma once

#include "numbers/pack.h"

namespace specialops {

constexpr double kGammaFitSeam = 2, kGammaFitShift = 8;

constexpr double kGammaFitLeastTail = 3.167e-05;

// cbrt(x / a) - 1, at m = 1 / a and t = z / sqrt(a)
template <class D>
SO_INLINE D gamma_cube_root_rise(D m, D t) {
    // It uses 0.23 of its tolerance.
    D sum = polynomial(t,
        0.0001223073f, 0.0005136709f);
    sum = fma(sum, m, polynomial(t,
        0.0018316609f, -0.0015950137f, 7.069953e-05f, 0.00015907663f, -8.135289e-05f));
    sum = fma(sum, m, polynomial(t,
        -0.005808315f, -0.0018514012f, 0.001823832f, -0.00054519076f, 6.352706e-05f, 6.346605e-05f,
        -5.033022e-05f, 7.807153e-06f, 7.212852e-06f, -1.896021e-06f, -3.1335853e-07f,
        9.4172236e-08f));
    sum = fma(sum, m, polynomial(t,
        -0.11111007f, 0.009253738f, 0.0032968454f, -0.0017144189f, 0.00036731712f, -2.4822783e-05f,
        -5.88013e-06f, 6.95176e-06f, -4.819215e-06f, 4.7307063e-07f, 2.8483655e-07f, -4.7875496e-08f));
    sum = fma(sum, m, polynomial(t,
        0.0f, 0.33333334f, 0.0f, -0.003086127f, 0.0008230667f, -0.00012874181f, 5.1431803e-06f,
        4.8301945e-06f, -2.3589023e-06f, 4.4416709e-07f, 1.1377113e-07f, -4.3524803e-08f,
        -3.3908898e-09f, 1.417025e-09f));
    return sum;
}

// cbrt(x / a) times the slope of log(x / a) in log(a), likewise
template <class D>
SO_INLINE D gamma_cube_root_slope(D m, D t) {
    // It uses 1.09 of its tolerance.
    D sum = polynomial(t,
        -0.01832535f, 0.014238485f, 0.00019522506f, -0.007481853f, 0.0010323953f, 0.0010840667f);
    sum = fma(sum, m, polynomial(t,
        0.035605505f, 0.013109576f, -0.01812022f, 0.009490392f, 0.00090994756f, -0.0017181716f));
    sum = fma(sum, m, polynomial(t,
        0.33325282f, -0.04139611f, -0.01934694f, 0.012079218f, -0.0038727329f, 0.00063056446f,
        0.0003465173f, -0.0002592876f, 2.9949493e-05f, 3.0779778e-05f, -3.8505686e-06f,
        -1.2373858e-06f));
    sum = fma(sum, m, polynomial(t,
        0.0f, -0.5000053f, -1.412571e-05f, 0.013927444f, -0.0048997044f, 0.0009235024f,
        -7.5961434e-05f, -2.7733035e-05f, 3.595117e-05f, -9.880269e-06f, -2.736798e-06f,
        6.062258e-07f, 1.4315347e-07f));
    return sum;
}

// x / y, at m = a - 1 and t = 8 / (y + 8) - 3/4. The cdf is (1 - exp(-y))^a
template <class D>
SO_INLINE D gamma_over_exponential(D m, D t) {
    // It uses 0.19 of its tolerance.
    D sum = polynomial(t,
        -5.1465868e-05f);
    sum = fma(sum, m, polynomial(t,
        0.00016331993f, -0.00011195932f, -0.00093916437f));
    sum = fma(sum, m, polynomial(t,
        -0.00025804908f, 0.00025255673f, 0.0018547435f));
    sum = fma(sum, m, polynomial(t,
        0.00053844065f, -0.00025973f, -0.001778078f));
    sum = fma(sum, m, polynomial(t,
        -0.0015436431f, 0.00068946334f, 0.0055199666f, -0.0020781737f, -0.01096412f));
    sum = fma(sum, m, polynomial(t,
        0.0045131654f, -0.0023468642f, -0.016310772f, 0.008472216f, 0.030481106f));
    sum = fma(sum, m, polynomial(t,
        -0.015328668f, 0.011068044f, 0.043590795f, -0.06282711f, -0.086478464f, 0.16730219f,
        0.26255617f));
    sum = fma(sum, m, polynomial(t,
        0.33070973f, 0.42064282f, -0.1560319f, -0.31046748f, 0.3209805f, 0.5659493f, -1.1663282f,
        -0.67522204f, 2.100442f));
    sum = fma(sum, m, polynomial(t,
        1.0000004f, -2.1186706e-06f, -9.141936e-05f, -0.00070293376f, 0.0024418668f, 0.03528259f,
        0.027764846f, -0.3851283f, -0.76710343f));
    return sum;
}

// The slope of log(x) in log(y), likewise
template <class D>
SO_INLINE D gamma_slope_in_exponential(D m, D t) {
    // It uses 0.93 of its tolerance.
    D sum = polynomial(t,
        0.00077550183f, -0.0021048079f);
    sum = fma(sum, m, polynomial(t,
        -0.002109492f, 0.0043692132f, 0.016663276f));
    sum = fma(sum, m, polynomial(t,
        0.0035854022f, -0.0071458514f, -0.05316239f, 0.019640129f, 0.21863548f));
    sum = fma(sum, m, polynomial(t,
        -0.008360702f, 0.021747205f, 0.078271575f, -0.11137549f, -0.21442264f, 0.5845217f));
    sum = fma(sum, m, polynomial(t,
        0.023875332f, -0.0667435f, -0.16665547f, 0.21229444f, 0.17991646f, -0.6775501f));
    sum = fma(sum, m, polynomial(t,
        -0.07892169f, 0.26852456f, 0.43988097f, -0.9980068f, -0.88043815f, 3.6812248f, 1.2826275f,
        -9.203626f));
    sum = fma(sum, m, polynomial(t,
        1.0000162f, -6.600916e-05f, -0.0018299657f, 0.008938572f, 0.030973151f, -0.2210187f,
        -0.12943928f, 1.52109f));
    return sum;
}

// The slope of log(x) in a at a fixed y, likewise
template <class D>
SO_INLINE D gamma_slope_in_shape(D m, D t) {
    // It uses 0.98 of its tolerance.
    D sum = polynomial(t,
        0.0013978542f, 0.0033645388f);
    sum = fma(sum, m, polynomial(t,
        -0.0035488668f, -0.008392571f));
    sum = fma(sum, m, polynomial(t,
        0.0039933277f, 0.010992339f, 0.008877803f));
    sum = fma(sum, m, polynomial(t,
        -0.0065585137f, -0.019154212f, -0.010522149f, 0.0349513f));
    sum = fma(sum, m, polynomial(t,
        0.015325757f, 0.038594898f, 0.00080693787f, -0.07107633f));
    sum = fma(sum, m, polynomial(t,
        -0.03166196f, -0.07330365f, -0.008383411f, 0.06757917f));
    sum = fma(sum, m, polynomial(t,
        0.06486115f, 0.13907489f, 0.016588395f, -0.11542536f, 0.024527583f, 0.16650017f));
    sum = fma(sum, m, polynomial(t,
        -0.13998814f, -0.25637916f, 0.011561494f, 0.21981971f, -0.09431373f, -0.42377484f));
    sum = fma(sum, m, polynomial(t,
        0.3307131f, 0.42077607f, -0.15561834f, -0.31901717f, 0.26866484f, 0.6456838f, -0.24106224f));
    return sum;
}

}  // namespace specialops
