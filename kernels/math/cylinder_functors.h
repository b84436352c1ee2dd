// The kernels of J and Y: real and spherical orders. bessel_jy.h has the methods.
#pragma once

#include "math/bessel_derivatives.h"
#include "math/order_functors.h"

namespace specialops {

template <bool kSpherical>
struct CylinderMethod {
  Bessel kind;
  bool with_slope;

  template <class V>
  SO_MEMBER Mask<V> suits(V v, V) const {
    return (v >= 0) & (v <= (kIsSingle<V> ? 2048 : kHighestBesselOrder));
  }

  template <class D, class V>
  SO_MEMBER ValueAndSlope<D> fast(D v, V x) const {
    const Scaled<D> f = cylinder_in_range({kind, kSpherical, with_slope}, v, x);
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
    const Cylinder function{kind, kSpherical, with_slope};
    const auto f = cylinder_anywhere(function, v, 0, hardware::abs(x));
    if (!(x < 0)) return f;
    return {mirrored_cylinder(function, f.value, plain(v), 0),
            mirrored_cylinder(function, f.slope, plain(v), 1)};
  }
};

template <int kOutputs, bool kSpherical>
struct CylinderOf : Costly {
  Bessel kind;

  SO_MEMBER explicit CylinderOf(double kind) : kind(static_cast<Bessel>(kind)) {}

  template <class V>
  SO_MEMBER Outputs<V, kOutputs> operator()(V order, V x) const {
    if constexpr (kSpherical) order = select(order < 0, V(not_a_number()), order + 0.5);
    return evaluate<kOutputs>(CylinderMethod<kSpherical>{kind, kOutputs > 1}, order, x);
  }
};

// Knowing the kind lets CUDA drop the other's code.
template <Bessel kKind, bool kSpherical>
struct CylinderValue : Costly {
  template <class V>
  SO_MEMBER Outputs<V, 1> operator()(V order, V x) const {
    return CylinderOf<1, kSpherical>(static_cast<int>(kKind))(order, x);
  }
};

template <class D>
SO_INLINE D signed_cylinder_derivative(Bessel kind, D v, double x, int k) {
  const D f = cylinder_derivative(kind, v, hardware::abs(x), k);
  return x < 0 ? mirrored_cylinder({kind, false, false}, f, plain(v), k) : f;
}

template <class T>
struct CylinderDerivative : Seldom {
  double kind, in_order, in_x;

  SO_MEMBER CylinderDerivative(double kind, double in_order, double in_x)
      : kind(kind), in_order(in_order), in_x(in_x) {}

  SO_MEMBER Double operator()(Double v, Double x) const {
    const auto order = variable<Dual<Dual<Double>>>(v);
    return derivative_in_order(
        signed_cylinder_derivative(static_cast<Bessel>(kind), order, scalar(x), in_x), in_order);
  }
};

template <class T>
using Jv = CylinderValue<Bessel::J, false>;
template <class T>
using Yv = CylinderValue<Bessel::Y, false>;
template <class T>
using SphericalJ = CylinderValue<Bessel::J, true>;
template <class T>
using SphericalY = CylinderValue<Bessel::Y, true>;
template <class T>
using SphericalWithSlope = CylinderOf<2, true>;
template <class T>
using CylinderWithSlope = CylinderOf<2, false>;
template <class T>
using CylinderWithPartials = CylinderOf<3, false>;

}  // namespace specialops
