// The second partials of J and Y on packs (methods/hessian.h). Those in the order come from a jet,
// and the one in the variable from Bessel's equation (DLMF 10.2.1).
#pragma once

#include "functions/bessel/real_order.h"
#include "methods/hessian.h"

namespace specialops {

template <class Function>
struct CylinderHessian : SecondOrder<Function> {
  template <class V>
  SO_MEMBER Mask<V> suits(V v, V x) const {
    const Mask<V> in_range =
        kIsSingle<V> ? (v >= 0) & (v <= kHighestClimbedOrder) : abs(v) <= kHighestBesselOrder;
    return in_range & is_moderate<18, 40>(x);
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> fast(V v, V x) const {
    using J = Jet<V, 2>;
    const Cylinder cylinder{this->function.kind, false, true};
    const J order = variable<J>(v);
    Pending<J> f{0, 0, {0, 0}};
    if (any(v >= 0)) f = cylinder_in_range(cylinder, abs(order), x);
    if constexpr (!kIsSingle<V>) {
      if (SO_UNLIKELY(any(v < 0))) {
        const auto [value, slope] =
            reflected_cylinder(cylinder, abs(order), x, reflection(order, 0));
        f = select(v < 0, {unless_extreme(value), slope, {0, 0}}, f);
      }
    }
    const V inverse = reciprocal(x), steepness = plain(f.slope) * inverse;
    V second_order = fma((v - x) * inverse * ((v + x) * inverse), plain(f.value), -steepness);
    // Further out, the rounding of x excuses the error beside a zero.
    second_order = unless_cancelled(second_order, select(x < 0.5, abs(steepness), V(0)));
    const Scaled<J> scale = scaled_exp(f.exponent);
    return second_partials<V>(
        {scale.times(f.value), scale.times(f.slope)},
        select(is_nan(second_order), second_order, plain(scale.times(second_order))));
  }
};

}  // namespace specialops
