// The Voigt profile, Re w((x + i gamma) / (sigma sqrt 2)) / (sigma sqrt(2 pi)) (DLMF 7.19), from
// faddeeva.h. It is harmonic in (x, gamma) and obeys the heat equation in (x, sigma^2 / 2), so each
// partial is made of derivatives of w, which do not cancel in the wings.
// Error: within 16 ulps + eps sum |x_i df/dx_i| in float32, and twice that in float64.
#pragma once

#include "functions/normal/faddeeva.h"
#include "functions/normal/generated/erf.h"
#include "methods/hessian.h"

namespace specialops {

// The arguments, in units in which the largest is near 1.
template <class V>
struct VoigtPoint {
  Mask<V> is_undefined, is_infinite, is_peak;
  V unit, sigma, rate;  // z = (x + i gamma) rate
  Complex<V> z;

  SO_MEMBER VoigtPoint(V x, V width, V gamma) {
    const V size = greater(abs(x), greater(width, gamma));
    is_undefined = is_nan(x) | !((width > -kSmallest<V>)&(gamma > -kSmallest<V>));
    is_infinite = size > kLargest<V>, is_peak = size < kSmallest<V>;
    const Mask<V> is_edge = is_undefined | is_infinite | is_peak;
    unit = unit_scale(size);
    sigma = select(is_edge, V(1), width * unit);
    // A narrower Gaussian leaves no trace in the Lorentzian.
    rate = divide(V(kInverseRootTwo<V>), greater(sigma, V(1 / kFaddeevaFar<V>)));
    z = select(is_edge, 0, Complex<V>{x, abs(gamma)} * unit * rate);
  }

  // The factor of Re w, in these units.
  SO_MEMBER V height() const { return rate * (Scalar<V>(0.5) / kHalfRootPi<V>); }

  SO_MEMBER V with_edges(V inside, Scalar<V> at_peak) const {
    return select(is_undefined, V(not_a_number()),
                  select(is_infinite, V(0), select(is_peak, V(at_peak), inside)));
  }
};

struct VoigtProfile {
  template <int kOrder, bool kInParameters, class V>
  SO_MEMBER auto operator()(UpTo<kOrder, kInParameters>, V x, V sigma, V gamma) const {
    const VoigtPoint<V> at(x, sigma, gamma);
    // Without this gain, the wings would underflow before they met the unit.
    const V gain = 0x1p60, up = greater(at.unit, V(1)) * 0x1p-30, down = lesser(at.unit, V(1));
    const V gained = abs(gamma) * (up * 0x1p30) * (down * gain) * at.rate;
    const FaddeevaParts<V> parts = faddeeva_in_range<2 * kOrder>(at.z, gain, gained);
    const ScaledComplex<V> g = gaussian(select(larger_part(parts.pole) > 0, at.z, 0), -1);
    // A tiny profile's Gaussian can need more than the gain, and then meets the unit by itself.
    const Mask<V> is_faint = (at.unit > 0x1p20) & (abs(at.z.real) > (kIsSingle<V> ? 10 : 26));
    const Complex<V> pole = select(is_faint, 0, parts.pole * gain);
    const auto derivative = [&](int n) SO_LAMBDA {
      return (parts.sum[n] + g.times(pole * gaussian_factor(n, at.z))) * at.height();
    };
    const auto faint = [&](int n, V factor) SO_LAMBDA {
      const auto [first, second, third, vanishes] = g.size.power;
      const Complex<V> turned = g.turn * parts.pole * gaussian_factor(n, at.z);
      const Complex<V> lifted = turned * (g.size.factor * at.height() * factor) * first * at.unit;
      return select(is_faint & !vanishes, lifted * second * (n ? third * at.unit : third), 0);
    };
    V value = at.with_edges(derivative(0).real * (up * 0x1p-30) * down, infinity());
    if (SO_UNLIKELY(any(is_faint))) value = select(is_faint, value + faint(0, 1).real, value);
    if constexpr (kOrder == 0) {
      return value;
    } else {
      const auto finished = [&](V part) SO_LAMBDA {
        return at.with_edges(part * at.rate * up * up * down * down, not_a_number());
      };
      const Complex<V> slope = derivative(1);
      const V second_order = derivative(2).real * at.rate;
      // So near the centre, the slope's terms could underflow.
      const V in_x = select(abs(at.z.real) < 0x1p-30, second_order * (x * at.unit), slope.real);
      const V in_sigma = select(at.sigma > 0, second_order, V(0)) * at.rate * up *
                         (at.sigma * greater(up, V(1))) * lesser(up, V(1)) * down * down;
      Outputs<V, 4> results{value, finished(in_x), at.with_edges(in_sigma, not_a_number()),
                            finished(-slope.imaginary)};
      if (SO_UNLIKELY(any(is_faint))) {
        const Complex<V> first = faint(1, at.rate);
        const V added[] = {first.real, faint(2, at.rate * at.rate * at.sigma).real,
                           -first.imaginary};
        SO_UNROLL
        for (int k = 1; k < 4; ++k)
          results.at[k] = select(is_faint, results.at[k] + added[k - 1], results.at[k]);
      }
      return results;
    }
  }

  // In sigma, the m-th derivative of exp(sigma^2 D / 2) is a Hermite polynomial in D = d^2 / dx^2.
  template <int kLevels>
  SO_MEMBER Double operator()(Derivative<kLevels> wanted, Double x, Double sigma,
                              Double gamma) const {
    using V = Double;
    const VoigtPoint<V> at(x, sigma, gamma);
    int m = 0;
    for (int i = 0; i < wanted.in_parameters; ++i) m += wanted.followed[i];
    const int order = wanted.in_parameters + wanted.in_variable;
    if (wanted.in_parameters > kLevels || wanted.in_variable > kHighestDerivative)
      return not_a_number();
    V sum = 0;
    double count = 1;
    SO_NO_UNROLL
    for (int j = 0; 2 * j <= m; ++j) {
      const int n = order + m - 2 * j;
      V term = times_i_to(faddeeva_derivative(n, at.z), wanted.in_variable).real * count;
      for (int k = 0; k < m - 2 * j; ++k) term = term * (at.sigma * at.rate);
      sum = sum + term;
      count = count * (m - 2 * j) * (m - 2 * j - 1) / (2 * j + 2);
    }
    for (int k = 0; k < order; ++k) sum = sum * at.rate;
    sum = sum * at.height();
    for (int k = 0; k <= order; ++k) sum = sum * at.unit;
    return at.with_edges(sum, not_a_number());
  }
};

// The third and fourth derivatives of w come from its recurrence (DLMF 7.10.3), which cancels by
// |z|^2 at each step, or far out from its asymptotic series (7.12.1).
struct VoigtHessian : SecondOrder<VoigtProfile, Derivative<kHighestDerivative>> {
  static constexpr bool kNeedsFloat64 = true;

  template <class V>
  SO_MEMBER Mask<V> suits(V x, V sigma, V gamma) const {
    return is_moderate<60, 60>(greater(abs(x), greater(sigma, gamma))) & (x == x) & (sigma >= 0) &
           (gamma >= 0);
  }

  template <class V>
  SO_MEMBER Outputs<V, 6> fast(V x, V sigma, V gamma) const {
    const VoigtPoint<V> at(x, sigma, gamma);
    const Complex<V> z = at.z;
    const FaddeevaParts<V> parts = faddeeva_in_range<2>(z, V(1), z.imaginary);
    Complex<V> w[3] = {parts.sum[2], fma(z, parts.sum[2], parts.sum[1] * 2) * -2};
    w[2] = fma(z, w[1], w[0] * 3) * -2;
    if (const Mask<V> far = norm(z) > 49; any(far)) {
      const Complex<V> inverse = reciprocal(z), square = inverse * inverse;
      Complex<V> third = 1, fourth = 1;
      SO_UNROLL_IF(true)
      for (int k = 20; k > 0; --k) {
        third = third * square * Scalar<V>((2.0 * k + 2) * (2 * k + 3) / (4 * k)) + 1;
        fourth = fourth * square * Scalar<V>((2.0 * k + 3) * (2 * k + 4) / (4 * k)) + 1;
      }
      const Complex<V> lead = times_i(square * square) * (-3 / kHalfRootPi<V>);
      w[1] = select(far, lead * third, w[1]),
      w[2] = select(far, lead * inverse * fourth * -4, w[2]);
    }
    const ScaledComplex<V> g = gaussian(select(larger_part(parts.pole) > 0, z, 0), -1);
    const V rate = at.rate * at.unit, scale = at.height() * at.unit * rate * rate;
    SO_UNROLL
    for (int n = 0; n < 3; ++n)
      w[n] = w[n] * scale + g.times(parts.pole * gaussian_factor(n + 2, z) * scale);
    const V width = at.sigma * at.rate;
    return {w[0].real,
            w[1].real * width,
            -w[0].imaginary,
            fma(w[2].real * width, width, w[0].real),
            -w[1].imaginary * width,
            -w[0].real};
  }
};

}  // namespace specialops
