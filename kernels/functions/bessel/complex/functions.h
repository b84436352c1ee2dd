// The kernels of the Bessel functions of a complex argument. connection.h has the methods. A higher
// derivative in z is a sum over neighbouring orders, in float64 (DLMF 10.6.7, 10.29.5, 10.51.2).
#pragma once

#include "functions/bessel/complex/connection.h"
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

// d log(scale) / dz, where that is holomorphic.
template <class V>
SO_INLINE Complex<V> scale_rate(ComplexBessel f) {
  if (!f.has_holomorphic_scale()) return 0;
  return times_i_to<V>(1, f.kind == f.kK ? 0 : f.kind == f.kH1 ? 3 : 1);
}

// The weights of the orders v - k to v + k in the k-th derivative.
struct NeighbourWeights {
  Complex<Double> at[2 * kRoomForOrders + 3];

  SO_MEMBER Complex<Double>& operator[](int shift) { return at[shift + kRoomForOrders + 1]; }
};

SO_OUTLINE NeighbourWeights neighbour_weights(ComplexBessel f, double v, int k) {
  NeighbourWeights weights{};
  weights[0] = 1;
  const Complex<Double> own = scale_rate<Double>(f);
  SO_NO_UNROLL
  for (int done = 0; done < k; ++done) {
    NeighbourWeights next{};
    SO_NO_UNROLL
    for (int s = -done; s <= done; ++s) {
      const double order = v + s;
      const double skew = f.form == f.kSpherical && order > 0 ? 0.25 / order : 0;
      next[s - 1] = fma(weights[s], f.kind == f.kK ? -0.5 : 0.5 - skew, next[s - 1]);
      next[s + 1] = fma(weights[s], f.kind == f.kI ? 0.5 : -0.5 - skew, next[s + 1]);
      next[s] = fma(weights[s], own, next[s]);
    }
    weights = next;
  }
  return weights;
}

// On CUDA one copy then serves a Hessian's float64 packs and its last resort.
template <class J, class V>
SO_OUTLINE auto complex_bessel_jets(ComplexBessel f, J v, int shift, Complex<V> z) {
  return complex_bessel_anywhere(f, v, shift, z, true).f;
}

template <class D>
SO_OUTLINE Complex<D> complex_neighbour(ComplexBessel f, D v, int shift, Complex<Double> z) {
  if (any((larger_part(z) < kSmallest<Double>)&(abs(v) <= kHighestComplexOrder)))
    return complex_bessel_at_zero(f, v, shift).value;
  if constexpr (kDepth<D> == 2) {
    return complex_bessel_jets(f, v, shift, z).value;
  } else {
    return complex_bessel_anywhere(f, v, shift, z, false).f.value;
  }
}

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
    // A scaled function's slope errs relative to its value. One that has underflowed may have left
    // its derivatives behind.
    const V size = larger_part(steepness) + larger_part(scale * value);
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
    NeighbourWeights weights = neighbour_weights(function, scalar(v), k);
    Complex<Double> sum = 0;
    SO_NO_UNROLL
    for (int shift = -k; shift <= k; ++shift) {
      const Complex<Double> weight = weights[shift];
      if (!any(larger_part(weight) > 0)) continue;
      const auto f = complex_neighbour(function, wanted.seed(0, v), shift, z);
      const Complex<Double> picked{wanted.pick(f.real), wanted.pick(f.imaginary)};
      // A weight has one part, and the other must not meet an infinity.
      sum =
          sum + (any(weight.real == 0) ? times_i(picked) * weight.imaginary : picked * weight.real);
    }
    return sum;
  }

  template <class V>
  SO_MEMBER V real_order(V given) const {
    if (function.form != function.kSpherical) return given;
    return select(given < 0, V(not_a_number()), given + 0.5);
  }
};

}  // namespace specialops
