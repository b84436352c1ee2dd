// Polynomials that use what the engine offers and no released function does yet.
#pragma once

#include "methods/partials.h"

namespace specialops {

// k a^3 b^2 c x^2
struct Monomial {
  template <int kLevels, class V>
  SO_MEMBER V operator()(Derivative<kLevels> wanted, V a, V k, V b, V c, V x) const {
    const auto first = wanted.seed(0, a), second = wanted.seed(1, b, V(2));
    V result = wanted.pick(first * first * first * second * second * wanted.seed(2, c));
    for (int level = 0; level < wanted.in_parameters; ++level) {
      if (wanted.followed[level] == 1) result = result * 0.5;
    }
    const int n = wanted.in_variable;
    return result * k * (n == 0 ? x * x : n == 1 ? x + x : V(n == 2 ? 2 : 0));
  }

  template <class V>
  SO_MEMBER V operator()(Value, V a, V k, V b, V c, V x) const {
    return k * a * a * a * b * b * c * x * x;
  }

  template <class V>
  SO_MEMBER Outputs<V, 15> operator()(WithHessian, V a, V k, V b, V c, V x) const {
    using D = Dual<Dual<V, 4>, 4>;
    const D first = variable<D>(a, 0), second = variable<D>(b, 1), last = variable<D>(x, 3);
    const D f = first * first * first * second * second * variable<D>(c, 2) * last * last * k;
    Outputs<V, 15> results{plain(f)};
    SO_UNROLL
    for (int i = 0, next = 5; i < 4; ++i) {
      results.at[1 + i] = f.slope[i].value;
      SO_UNROLL
      for (int j = i; j < 4; ++j) results.at[next++] = f.slope[i].slope[j];
    }
    return results;
  }
};

// a z^2 - z + w
struct Quadratic {
  template <class V>
  SO_MEMBER Complex<V> operator()(Value, Complex<V> w, V a, Complex<V> z) const {
    return z * z * a - z + w;
  }

  template <class V>
  SO_MEMBER auto operator()(WithPartials, Complex<V> w, V a, Complex<V> z) const {
    const Complex<V> one{1, 0};
    return outputs((*this)(Value(), w, a, z), one, z * z, z * (a + a) - one);
  }
};

// a z, and the real part of z.
struct TwoKinds {
  template <class V>
  SO_MEMBER auto operator()(Value, V a, Complex<V> z) const {
    return outputs(z * a, z.real);
  }
};

}  // namespace specialops

#define SPECIALOPS_ROWS(ROW)                                                                     \
  ROW(monomial, Monomial, Value, kCheap, "pnxxx->x")                                             \
  ROW(monomial_with_hessian, Monomial, WithHessian, kCostly, "pnxxx->x")                         \
  ROW(monomial_derivative, Monomial, Derivative<3>, kCostly, "pnxxx->x", "in_a", "in_b", "in_c", \
      "in_x")                                                                                    \
  ROW(quadratic, Quadratic, Value, kCheap, "zpz->z")                                             \
  ROW(quadratic_with_partials, Quadratic, WithPartials, kCostly, "zpz->z")                       \
  ROW(two_kinds, TwoKinds, Value, kSeldom, "xz->zx")
