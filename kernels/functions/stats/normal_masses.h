// Masses of the standard normal law, on dual numbers, and a truncated one's normaliser.
// Error: within 16 ulps + eps times the condition number.
#pragma once

#include "functions/normal/normal.h"
#include "functions/stats/protocol.h"
#include "functions/stats/quadrature.h"

namespace specialops {

// ndtr(-x) exp(x^2 / 2)
template <class D>
SO_INLINE D scaled_normal_tail(D x) {
  using V = Plain<D>;
  const D y = x * kInverseRootTwo<V>;
  const auto [value, slope] = erfcx(plain(y));
  V second = 0, third = 0;
  if constexpr (kDepth<D> > 1) second = erfcx_derivative(2, plain(y));
  if constexpr (kDepth<D> > 2) third = erfcx_derivative(3, plain(y));
  return with_derivatives(y, value, slope, second, third) * 0.5;
}

// Between -x and x.
template <class D>
SO_INLINE D central_normal_mass(D x) {
  using V = Plain<D>;
  const V z = plain(x), density = exp(z * z * -0.5) * (2 * kNormalPeak<V>);
  const V value = erf(z * kInverseRootTwo<V>);
  return with_derivatives(x, value, density, -z * density, fma(z, z, -1) * density);
}

// The log mass between two bounds, over the density at the point of them that is nearest to loc.
//   loc between them           the two central masses
//   a fall of the density < 1  quadrature
//   otherwise                  the difference of two scaled tails
struct NormalRelativeMass {
  static constexpr int kCounts = 0, kReals = 4;

  template <class D, class V = Plain<D>>
  SO_MEMBER D operator()(Counts<V, 0>, Outputs<D, 4> reals) const {
    const auto [low, high, scale, loc] = reals.at;
    // So far off, a bound no longer counts, and it may be infinite.
    const auto within_reach = [&, scale = scale](D length) SO_LAMBDA {
      const Mask<V> is_near = !(length > plain(scale) * 40);
      return any(is_near) ? select(is_near, length / scale, D(40)) : D(40);
    };
    const auto central = [&](D length) SO_LAMBDA {
      const D z = within_reach(length);
      return any(!(z == 40)) ? select(z == 40, D(1), central_normal_mass(z)) : D(1);
    };
    const Mask<V> is_between = (low <= loc) & (loc <= high);
    D mass = 1;
    if (any(is_between)) mass = (central(loc - low) + central(high - loc)) * (0.5 / kNormalPeak<V>);
    if (any(!is_between)) {
      const D u = select(low > loc, low - loc, loc - high) / scale,
              width = within_reach(high - low);
      const D fall = width * fma(width, 0.5, u);
      D aside = scaled_normal_tail(u);
      if (const Mask<V> feels_both = fall < 2 * kNegligibleFall<V>; any(feels_both))
        aside = select(feels_both, aside - exp(-fall) * scaled_normal_tail(u + width), aside);
      aside = aside * (1 / kNormalPeak<V>);
      if (const Mask<V> is_narrow = (fall < 1) & !is_between; any(is_narrow)) {
        const auto density = [&](V node) SO_LAMBDA {
          return exp(width * -node * fma(width, node * 0.5, u));
        };
        aside = select(is_narrow, width * mean_of<D>(density), aside);
      }
      mass = select(is_between, mass, aside);
    }
    const D length = mass * scale;
    const Mask<V> is_in_range = is_positive_normal(plain(length));
    return any(!is_in_range) ? select(is_in_range, log(length), log(mass) + log(scale))
                             : log(length);
  }
};

}  // namespace specialops
