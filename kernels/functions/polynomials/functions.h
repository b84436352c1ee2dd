// Each polynomial at one degree, with SciPy's results at a negative one.
#pragma once

#include "functions/polynomials/nonclassical.h"
#include "functions/polynomials/weighted_forms.h"

namespace specialops {

using JacobiOrders = ClassicalOrders<JacobiKind>;
using GegenbauerOrders = ClassicalOrders<GegenbauerKind>;
using LaguerreOrders = ClassicalOrders<LaguerreKind>;
using ChebyshevOrders = ClassicalOrders<ChebyshevKind>;
using ChebyshevSlopesOrders = ClassicalOrders<ChebyshevSlopesKind>;
using HermiteFunctionOrders = WeightedOrders<HermiteFunctionKind>;
using LaguerreFunctionOrders = WeightedOrders<LaguerreFunctionKind>;
using ZernikeOrders = WeightedOrders<ZernikeKind>;

// Within the limits of nonclassical.h.
template <class V>
SO_INLINE Mask<V> is_checkable(V n, V size_of_parameters, V x) {
  return (n <= kHighestDegree) & (size_of_parameters <= kLargestParameter) &
         (abs(x) <= (kIsSingle<V> ? kLargest<V> : 0x1p200));
}

struct EvalJacobi {
  template <class Wanted, class V>
  SO_MEMBER auto operator()(Wanted wanted, V n, V alpha, V beta, V x) const {
    const Mask<V> is_wide =
        ((alpha <= -1) | (beta <= -1)) & is_checkable(n, greater(abs(alpha), abs(beta)), x);
    return patch(is_wide, at_one_order<V, 2>(JacobiOrders(), wanted, n, alpha, beta, x),
                 CheckedInTwoPrecisions<WideJacobi, Wanted>{wanted}, n, alpha, beta, x);
  }
};

struct EvalGegenbauer {
  template <class Wanted, class V>
  SO_MEMBER auto operator()(Wanted wanted, V n, V alpha, V x) const {
    return patch((alpha <= -0.5) & is_checkable(n, -alpha, x),
                 at_one_order<V, 1>(GegenbauerOrders(), wanted, n, alpha, x),
                 CheckedInTwoPrecisions<WideGegenbauer, Wanted>{wanted}, n, alpha, x);
  }
};

struct EvalGenlaguerre {
  template <class Wanted, class V>
  SO_MEMBER auto operator()(Wanted wanted, V n, V alpha, V x) const {
    return at_one_order<V, 1>(LaguerreOrders(), wanted, n, alpha, x);
  }
};

struct EvalLaguerre {
  template <class Wanted, class V>
  SO_MEMBER auto operator()(Wanted wanted, V n, V x) const {
    return at_one_order<V>(LaguerreOrders(), wanted, n, V(0), x);
  }
};

template <int kLead>
struct EvalHermite {
  template <class Wanted, class V>
  SO_MEMBER auto operator()(Wanted wanted, V n, V x) const {
    return nan_where(n < 0, at_one_order<V>(HermiteOrders{kLead}, wanted, n, x));
  }
};

template <class Function>
struct EvalChebyt {
  template <class Wanted, class V>
  SO_MEMBER auto operator()(Wanted wanted, V n, V x) const {
    return at_one_order<V>(Function(), wanted, abs(n), x);
  }
};

struct EvalChebyu {
  template <class Wanted, class V>
  SO_MEMBER auto operator()(Wanted wanted, V n, V x) const {
    const auto results = at_one_order<V>(GegenbauerOrders(), wanted, abs(n + 1) - 1, V(1), x);
    return each_output(results, [&](V f) SO_LAMBDA { return select(n < -1, -f, f); });
  }
};

// A weighted form, which has no negative degree.
template <class Function, int kParameters = 0>
struct WeightedForm {
  template <class Wanted, class V, class... Rest>
  SO_MEMBER auto operator()(Wanted wanted, V n, Rest... rest) const {
    return nan_where(n < 0, at_one_order<V, kParameters>(Function(), wanted, n, rest...));
  }
};

using HermiteFunction = WeightedForm<HermiteFunctionOrders>;
using LaguerreFunction = WeightedForm<LaguerreFunctionOrders, 1>;
using ZernikeRadial = WeightedForm<ZernikeOrders>;

struct WignerD {
  template <class Wanted, class V>
  SO_MEMBER auto operator()(Wanted wanted, Extended<V> j, Extended<V> m1, Extended<V> m2,
                            V beta) const {
    return at_one_order<V>(WignerOrders(), wanted, j, m1, m2, beta);
  }
};

}  // namespace specialops
