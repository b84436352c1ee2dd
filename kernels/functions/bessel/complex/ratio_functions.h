// The kernels of jv_ratio. ratio.h has the methods, and ratio_derivatives.h those for higher
// derivatives in z.
#pragma once

#include "functions/bessel/complex/ratio_derivatives.h"
#include "methods/hessian.h"

namespace specialops {

// From a jet for each pair of the order and z.
template <class V, class Ratio>
SO_INLINE Outputs<V, 6> ratio_second_partials(V v, V x, V y, Ratio ratio) {
  Outputs<V, 6> results;
  SO_NO_UNROLL
  for (int in_z = 0; in_z <= 2; ++in_z) {
    const Complex<Jet<V, 2>> z{moving_on(x, in_z > 1, in_z > 0), y};
    const Complex<V> partial = slope_of(slope_of(ratio(moving_on(v, in_z <= 1, in_z == 0), z)));
    results.at[2 * in_z] = partial.real, results.at[2 * in_z + 1] = partial.imaginary;
  }
  return results;
}

template <class Function>
struct RatioHessian : SecondOrder<OnAxes<Function>, Derivative<2>, 1> {
  template <class V>
  SO_MEMBER Mask<V> suits(V v, V x, V y) const {
    return is_moderate<6, 10>(v + 1) & is_moderate<8, 40>(larger_part(Complex<V>{x, y}));
  }

  template <class V>
  SO_MEMBER Outputs<V, 6> fast(V v, V x, V y) const {
    return ratio_second_partials(
        v, x, y, [](auto order, auto z) SO_LAMBDA { return bessel_ratio(order, z); });
  }
};

struct ComplexJvRatio {
  template <class V>
  SO_MEMBER Complex<V> operator()(Value, V v, Complex<V> z) const {
    return bessel_ratio(v, z);
  }

  template <class V>
  SO_MEMBER Outputs<V, 6> operator()(WithPartials, V v, Complex<V> z) const {
    using D = Dual<V, 2>;
    const Complex<D> f = bessel_ratio(variable<D>(v), {variable<D>(z.real, 1), z.imaginary});
    return outputs(value_of(f), slope_of(f, 0), slope_of(f, 1));
  }

  template <class V, class Self = ComplexJvRatio>
  SO_MEMBER Outputs<V, 6> operator()(Uneven<Hessian> wanted, V v, Complex<V> z) const {
    return hessian(wanted, RatioHessian<Self>{}, v, z.real, z.imaginary);
  }

  template <int kLevels>
  SO_MEMBER Complex<Double> operator()(Derivative<kLevels> wanted, Double v,
                                       Complex<Double> z) const {
    const int k = wanted.in_variable;
    if (k < 0 || k > kHighestInKernel) return complex_nan<Double>();
    const auto f = bessel_ratio_derivative(wanted.seed(0, v), z, k);
    return {wanted.pick(f.real), wanted.pick(f.imaginary)};
  }
};

// On the real axis.
struct JvRatio {
  template <class Wanted, class V>
  SO_MEMBER auto operator()(Wanted wanted, V v, V x) const {
    const auto parts = outputs(ComplexJvRatio{}(wanted, v, Complex<V>{x, 0}));
    Outputs<V, sizeof(parts) / sizeof(V) / 2> reals;
    SO_UNROLL
    for (unsigned k = 0; k < sizeof(reals) / sizeof(V); ++k) reals.at[k] = parts.at[2 * k];
    return reals;
  }
};

}  // namespace specialops
