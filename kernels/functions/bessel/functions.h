// The kernels of J and Y: real and spherical orders. real_order.h has the methods.
#pragma once

#include "functions/bessel/derivatives.h"
#include "functions/bessel/hessian.h"
#include "functions/bessel/spherical_closed.h"
#include "methods/fast_or_careful.h"

namespace specialops {

template <bool kSpherical>
struct CylinderMethod {
  static constexpr bool kWidens = true;
  Bessel kind;
  bool with_slope;

  template <class V>
  SO_MEMBER Mask<V> suits(V v, V x) const {
    // Nearer 0, one of the two reflected slopes could overflow alone.
    if constexpr (kIsSingle<V>)
      return (abs(v) <= kHighestClimbedOrder) & ((v >= 0) | (x > 0x1p-40));
    return abs(v) <= kHighestBesselOrder + 0.5 * kSpherical;
  }

  template <class D, class V>
  SO_MEMBER ValueAndSlope<D> fast(D v, V x) const {
    if constexpr (!kSpherical) {
      if (const Mask<V> negative = v < 0; SO_UNLIKELY(any(negative))) {
        const SineAndCosine<D> turn = reflection(v, 0);
        return reflected_cylinder(
            {kind, false, with_slope}, abs(v), x,
            {select(negative, turn.sine, D(0)), select(negative, turn.cosine, D(1))});
      }
    }
    return unreflected(v, x);
  }

  template <class D, class V>
  SO_MEMBER ValueAndSlope<D> unreflected(D v, V x) const {
    const Pending<D> f = cylinder_in_range({kind, kSpherical, with_slope}, v, x);
    // Most of the plane has no exponent.
    const bool is_scaled = any((x < kCylinderSeam) | (x < plain(v)));
    return is_scaled ? f.multiplied_out() : ValueAndSlope<D>{f.value, f.slope};
  }

  // At the first zeros the rounding of x excuses little.
  template <class V>
  SO_MEMBER Mask<V> doubtful(V v, V x, V value) const {
    return (x < (kSpherical ? 6 : 3)) & (v < x) & (abs(value) < (kSpherical ? 0.03125 : 0.0625));
  }

  template <class D>
  SO_MEMBER ValueAndSlope<D> careful(D v, double x) const {
    return cylinder_anywhere({kind, kSpherical, with_slope}, v, 0, x);
  }
};

// Its `value` is the k-th derivative in x, for v >= 0.
template <bool kSpherical>
struct CylinderDerivativeMethod : CylinderMethod<kSpherical> {
  using Base = CylinderMethod<kSpherical>;
  int k;

  template <class V>
  SO_MEMBER Mask<V> suits(V v, V x) const {
    return Base::suits(v, x) & (x >= Scalar<V>(k < 2 ? 0 : equation_holds_from(k)));
  }

  template <class V>
  SO_MEMBER ValueAndSlope<V> fast(V v, V x) const {
    const ValueAndSlope<V> f = Base::unreflected(v, x);
    if (k == 0) return {f.value, 0};
    // The equation's terms would leave the range before their sum does.
    const V size = abs(f.value);
    const Mask<V> is_small = size < 0x1p-64, is_large = size > 0x1p64;
    const V scale = select(is_small, V(0x1p32), select(is_large, V(0x1p-32), V(1)));
    const V back = select(is_small, V(0x1p-32), select(is_large, V(0x1p32), V(1)));
    const ValueAndSlope<V> start{f.value * scale, f.slope * scale};
    return {derivative_by_equation(kSpherical, start, v, x, k) * back, 0};
  }

  SO_MEMBER ValueAndSlope<Double> careful(Double v, double x) const {
    if (k == 0) return Base::careful(v, x);
    return {cylinder_derivative<kSpherical>(this->kind, v, x, k), 0};
  }
};

// The option says whether it is J or Y.
template <bool kSpherical>
struct CylinderFunction {
  Bessel kind;

  SO_MEMBER explicit CylinderFunction(double kind) : kind(static_cast<Bessel>(kind)) {}

  template <class Wanted, class V>
  SO_MEMBER Results<Wanted, V> operator()(Wanted, V order, V x) const {
    const auto general = [&]() SO_LAMBDA { return at_any_order<Wanted>(order, x); };
    if constexpr (kSpherical) {
      return closed_or<Wanted>(ClosedSphericalOf{kind}, order, x, general);
    } else {
      return general();
    }
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> operator()(Uneven<Hessian> wanted, V order, V x) const {
    return hessian(wanted, CylinderHessian<CylinderFunction>{{*this}}, order, x);
  }

  template <class Wanted, class V>
  SO_MEMBER Results<Wanted, V> at_any_order(V order, V x) const {
    const CylinderMethod<kSpherical> method{kind, Wanted::kOrder > 0};
    auto f = evaluate<Wanted>(method, real_order(order), abs(x));
    if (SO_UNLIKELY(any(x < 0))) {
      SO_UNROLL
      for (int i = 0; i < kResults<Wanted>; ++i) {
        const bool is_in_order = Wanted::kInParameters && i == 1;
        const V image = is_in_order ? V(not_a_number()) : mirror_image(f.at[i], order, i > 0);
        f.at[i] = select(x < 0, image, f.at[i]);
      }
    }
    return f;
  }

  template <int kLevels, class V>
  SO_MEMBER V operator()(Derivative<kLevels> wanted, V order, V x) const {
    const int k = wanted.in_variable;
    Jet<V, kLevels> f;
    if constexpr (kLevels == 0) {
      const CylinderDerivativeMethod<kSpherical> method{{kind, true}, k};
      f = evaluate<Value>(method, real_order(order), abs(x)).at[0];
    } else {
      f = cylinder_derivative<kSpherical>(kind, wanted.seed(0, order), scalar(abs(x)), k);
    }
    return wanted.pick(any(x < 0) ? select(x < 0, mirror_image(f, order, k), f) : f);
  }

 private:
  template <class V>
  SO_INLINE V real_order(V order) {
    return kSpherical ? select(order < 0, V(not_a_number()), order + 0.5) : order;
  }

  // The k-th derivative at -x. DLMF 10.47.14 mirrors the spherical functions.
  template <class D>
  SO_MEMBER D mirror_image(D at_positive_x, Plain<D> order, int k) const {
    const bool is_y = kind == Bessel::Y;
    if (!is_y) return mirrored(at_positive_x, order, k);
    if (!kSpherical) return undefined<D>();
    return select(order < kParityKnownBelow, mirrored(at_positive_x, order, k + 1), undefined<D>());
  }
};

using Jv = Member<CylinderFunction<false>, 0>;
using Yv = Member<CylinderFunction<false>, 1>;
using SphericalJ = Member<CylinderFunction<true>, 0>;
using SphericalY = Member<CylinderFunction<true>, 1>;

}  // namespace specialops
