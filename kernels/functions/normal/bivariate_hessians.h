// The second partials of Owen's T and of the bivariate normal distribution on packs
// (methods/hessian.h), from the first. bivariate_derivatives.h has the formulas' source.
#pragma once

#include "functions/normal/bivariate_derivatives.h"
#include "functions/normal/owens_t.h"
#include "methods/hessian.h"

namespace specialops {

// Whether a density with this exponent is in range, or so far below that its derivatives are too.
template <class V>
SO_INLINE Mask<V> is_clear_of_underflow(V density, V exponent) {
  return (density >= kSmallest<V> * 0x1p10) | (exponent < kExpLowest<V> - 32);
}

struct OwensHessian : SecondOrder<OwensT, Derivative<3>> {
  template <class V>
  SO_MEMBER Mask<V> suits(V h, V a) const {
    return (abs(h) <= 0x1p8) & (abs(a) <= 0x1p8);
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> fast(V h, V a) const {
    const auto [value, in_h, in_a] = owens_t(h, a).at;
    const V spread = fma(a, a, 1), density = spread * in_a;
    const Mask<V> fine = is_clear_of_underflow(in_a, h * h * spread * -0.5);
    return {select(fine, -fma(h, in_h, a * density), V(not_a_number())), -h * density,
            -a * in_a * fma(h, h, divide(V(2), spread))};
  }
};

template <bool kIsLog>
struct BivariateHessian : SecondOrder<Member<BivariateDerivative, kIsLog>, Derivative<3>> {
  template <class V>
  SO_MEMBER Mask<V> suits(V h, V k, V rho) const {
    return (abs(h) <= 64) & (abs(k) <= 64) & (abs(rho) < 1 - 0x1p-12);
  }

  template <class V>
  SO_MEMBER Outputs<V, 6> fast(V h, V k, V rho) const {
    const auto [value, in_h, in_k, density] = bivariate_ndtr<kIsLog>(h, k, rho).at;
    const V inverse = rsqrt_normal(fma(-rho, rho, 1));
    const V along_h = along_edge(h, k, rho, inverse), along_k = along_edge(k, h, rho, inverse);
    const V steep = density * inverse, own = kIsLog ? -1 : 0;
    const auto is_clear = [&, &value = value](V slope, V x, V along) SO_LAMBDA {
      return is_clear_of_underflow(slope,
                                   fma(fma(x, x, along * along), -0.5, kIsLog ? -value : V(0)));
    };
    const Mask<V> fine = is_clear(density, h, along_h) & is_clear(in_h, h, greater(along_h, V(0))) &
                         is_clear(in_k, k, greater(along_k, V(0)));
    // In a tail the terms cancel throughout, and have larger errors. In float32 so do the
    // logarithm's at a small rho.
    const V weight = select(lesser(h, k) < -1, V(kIsSingle<V> ? 2 : 64), V(kIsLog && kIsSingle<V>));
    const auto sum = [&](V first, V second, V third = 0) SO_LAMBDA {
      return unless_cancelled(first + second + third, abs(first) * weight);
    };
    // That in both limits does so in float64 too, and the density's error grows with its exponent.
    const V exponent = kIsLog && !kIsSingle<V> ? fma(fma(h, h, k * k), 0.5, 1) : V(0);
    return {select(fine, sum(-h * in_h, own * in_h * in_h, -rho * density), V(not_a_number())),
            unless_cancelled(density + own * in_h * in_k, density * greater(weight, exponent)),
            sum(steep * along_k, own * in_h * density),
            sum(-k * in_k, own * in_k * in_k, -rho * density),
            sum(steep * along_h, own * in_k * density),
            sum(steep * inverse * fma(along_h, along_k, rho), own * density * density)};
  }
};

}  // namespace specialops
