// The kernels of the Matern correlation. matern.h has the methods.
#pragma once

#include "functions/modified_bessel/hessians.h"
#include "functions/modified_bessel/matern_closed.h"
#include "functions/modified_bessel/matern_derivatives.h"
#include "methods/fast_or_careful.h"

namespace specialops {

struct MaternMethod {
  static constexpr bool kWidens = false;
  bool with_slope;

  template <class V>
  SO_MEMBER Mask<V> suits(V nu, V r) const {
    return (nu >= 0x1p-20) & (r > 0x1p-24) & (nu * r * r > 0x1p-25);
  }

  template <class D, class V>
  SO_MEMBER ValueAndSlope<D> fast(D nu, V r) const {
    return matern_in_range(nu, r, with_slope);
  }

  template <class V>
  SO_MEMBER Mask<V> doubtful(V, V, V value) const {
    return is_nan(value);
  }

  template <class D>
  SO_MEMBER ValueAndSlope<D> careful(D nu, double r) const {
    return matern_anywhere(nu, r, with_slope);
  }
};

struct Matern {
  template <class Wanted, class V>
  SO_MEMBER Results<Wanted, V> operator()(Wanted, V nu, V r) const {
    return closed_or<Wanted>(ClosedMatern<false>{}, nu, r, [&]() SO_LAMBDA {
      return evaluate<Wanted>(MaternMethod{Wanted::kOrder > 0}, nu, r);
    });
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> operator()(Uneven<Hessian> wanted, V nu, V r) const {
    return hessian(wanted, MaternHessian<Matern, false>{}, nu, r);
  }

  template <int kLevels>
  SO_MEMBER Double operator()(Derivative<kLevels> wanted, Double nu, Double r) const {
    return wanted.pick(matern_derivative(wanted.seed(0, nu), scalar(r), wanted.in_variable));
  }
};

}  // namespace specialops
