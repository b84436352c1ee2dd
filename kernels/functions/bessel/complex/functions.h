// The kernels of the Bessel functions of a complex argument. connection.h has the methods, and
// derivatives.h those for higher derivatives in z.
#pragma once

#include "functions/bessel/complex/derivatives.h"
#include "methods/hessian.h"

namespace specialops {

template <class Wanted, class D>
SO_INLINE auto with_order_slope(ValueAndSlope<Complex<D>> f) {
  if constexpr (Wanted::kOrder == 0) {
    return outputs(f.value);
  } else if constexpr (!Wanted::kInParameters) {
    return outputs(f.value, f.slope);
  } else {
    return outputs(value_of(f.value), slope_of(f.value), value_of(f.slope));
  }
}

template <class Wanted>
struct ComplexBesselAtZero {
  ComplexBessel function;

  SO_MEMBER auto operator()(double v) const {
    const auto order = variable<typename Wanted::template Parameter<Double>>(v);
    return with_order_slope<Wanted>(complex_bessel_at_zero(function, order, 0));
  }
};

struct ComplexBesselInFloat64 {
  ComplexBessel function;

  SO_MEMBER Outputs<Double, 2> operator()(double v, double x, double y) const {
    return outputs(complex_neighbour(function, Double(v), 0, {x, y}));
  }
};

// Twice in z it comes from Bessel's equation (DLMF 10.2.1, 10.25.1, 10.47.1).
template <class Function>
struct ComplexBesselHessian : SecondOrder<OnAxes<Function>, Derivative<2>, 1> {
  template <class V>
  SO_MEMBER Mask<V> suits(V v, V x, V y) const {
    return (abs(v) <= (kIsSingle<V> ? 1000 : 1e5)) &
           is_moderate<10, 20>(larger_part(Complex<V>{x, y}));
  }

  template <class V>
  SO_MEMBER Outputs<V, 6> fast(V given, V x, V y) const {
    const ComplexBessel f = this->function.function.function;
    const V v = this->function.function.real_order(given);
    const Complex<V> z{x, y}, inverse = reciprocal(z);
    const auto solution = complex_bessel_jets(f, variable<Jet<V, 2>>(v), 0, z);
    const Complex<V> value = plain(solution.value), slope = plain(solution.slope);
    const bool is_spherical = f.form == f.kSpherical;
    const Complex<V> scale = scale_rate<V>(f), steepness = (slope - scale * value) * inverse;
    const V sign = f.has_holomorphic_scale() ? 0 : f.kind == f.kI || f.kind == f.kK ? 1 : -1;
    const V square = is_spherical ? (v - 0.5) * (v + 0.5) : v * v;
    const Complex<V> sum = fma(inverse * square * inverse + sign, value, scale * slope * 2) -
                           steepness * (is_spherical ? 2 : 1);
    // A scaled function's slope errs relative to its value, unless Debye's expansion gives it. One
    // that has underflowed may have left its derivatives behind.
    const Mask<V> is_near = larger_part(z) < kLowestOrdersReach<V>;
    const V size = larger_part(steepness) + larger_part(scale * select(is_near, value, slope));
    const Mask<V> fails = is_nan(unless_cancelled(larger_part(sum), size)) |
                          (larger_part(value) < kSmallest<V> / kEpsilon<V>);
    return outputs(slope_of(slope_of(solution.value)), value_of(slope_of(solution.slope)),
                   select(fails, complex_nan<V>(), sum));
  }
};

struct ComplexBesselFunction {
  ComplexBessel function;

  SO_MEMBER ComplexBesselFunction(double kind, double form)
      : function{static_cast<ComplexBessel::Kind>(kind), static_cast<ComplexBessel::Form>(form)} {}

  template <int kOrder, bool kInParameters, class V>
  SO_MEMBER auto operator()(UpTo<kOrder, kInParameters>, V given, Complex<V> z) const {
    using Wanted = UpTo<kOrder, kInParameters>;
    const V v = real_order(given);
    const auto order = variable<typename Wanted::template Parameter<V>>(v);
    const auto solution = complex_bessel_anywhere(function, order, 0, z, kOrder > 0);
    auto f = with_order_slope<Wanted>(solution.f);
    if constexpr (kIsSingle<V>) {
      const auto value = patch(solution.is_doubtful, Outputs<V, 2>{f.at[0], f.at[1]},
                               ComplexBesselInFloat64{function}, v, z.real, z.imaginary);
      f.at[0] = value.at[0], f.at[1] = value.at[1];
    }
    const Mask<V> is_zero = (larger_part(z) < kSmallest<V>)&(abs(v) <= kHighestComplexOrder + 0.5);
    return patch(is_zero, f, ComplexBesselAtZero<Wanted>{function}, v);
  }

  template <class V, class Self = ComplexBesselFunction>
  SO_MEMBER Outputs<V, 6> operator()(Uneven<Hessian> wanted, V v, Complex<V> z) const {
    return hessian(wanted, ComplexBesselHessian<Self>{{{*this}}}, v, z.real, z.imaginary);
  }

  template <int kLevels>
  SO_MEMBER Complex<Double> operator()(Derivative<kLevels> wanted, Double given,
                                       Complex<Double> z) const {
    const int k = wanted.in_variable;
    const Double v = real_order(given);
    if (k < 0 || k > kRoomForOrders || any(is_nan(v))) return complex_nan<Double>();
    const auto f = complex_bessel_derivative(function, wanted.seed(0, v), z, k);
    return {wanted.pick(f.real), wanted.pick(f.imaginary)};
  }

  template <class V>
  SO_MEMBER V real_order(V given) const {
    if (function.form != function.kSpherical) return given;
    return select(given < 0, V(not_a_number()), given + 0.5);
  }
};

}  // namespace specialops
