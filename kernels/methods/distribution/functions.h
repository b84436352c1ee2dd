// A distribution's functions, in the form that a table of rows takes. The option is their form.
#pragma once

#include "methods/distribution/cdf_hessian.h"
#include "methods/distribution/derivatives.h"
#include "methods/distribution/interval_derivatives.h"
#include "methods/distribution/interval_hessian.h"
#include "methods/distribution/quantile_hessian.h"

namespace specialops {

// Past the cap on df, a slope in it falls as its inverse square.
template <class Distribution, class Wanted, class Results, class V, class... Rest>
SO_INLINE Results uncapped(Results results, V shape, Rest...) {
  if constexpr (Distribution::kIsSymmetric && Wanted::kInParameters) {
    const V share = kLargestShape<V> / greater(shape, V(kLargestShape<V>));
    results.at[1] = results.at[1] * share * share;
  }
  return results;
}

template <class Distribution>
struct DistributionFunction {
  int form;

  SO_MEMBER explicit DistributionFunction(double form) : form(static_cast<int>(form)) {}

  template <int kLevels, class... V>
  SO_MEMBER Double operator()(Derivative<kLevels> wanted, V... operands) const {
    return distribution_derivative<Distribution>(wanted, gather<Distribution>(operands...), form);
  }
};

template <class Distribution>
struct Cdf : DistributionFunction<Distribution> {
  using DistributionFunction<Distribution>::DistributionFunction;

  template <class Wanted, class... V>
  SO_MEMBER auto operator()(Wanted wanted, V... operands) const {
    return cdf<Distribution>(wanted, gather<Distribution>(operands...), this->form);
  }

  template <class... V>
  SO_MEMBER auto operator()(Uneven<Hessian> wanted, V... operands) const {
    using Method = CdfHessian<Distribution, DistributionFunction<Distribution>>;
    return hessian(wanted, Method{{*this}}, operands...);
  }
};

template <class Distribution>
struct Quantile : DistributionFunction<Distribution> {
  using DistributionFunction<Distribution>::DistributionFunction;

  template <class Wanted, class... V>
  SO_MEMBER auto operator()(Wanted wanted, V... operands) const {
    const auto gathered = gather<Distribution>(operands...);
    return uncapped<Distribution, Wanted>(quantile<Distribution>(wanted, gathered, this->form),
                                          operands...);
  }

  template <class... V>
  SO_MEMBER auto operator()(Uneven<Hessian> wanted, V... operands) const {
    using Method = QuantileHessian<Distribution, DistributionFunction<Distribution>>;
    return hessian(wanted, Method{{*this}}, operands...);
  }
};

// The logarithm of the mass between two bounds.
template <class Distribution>
struct LogInterval {
  template <int kOrder, bool kInShapes, int kLast, class... V>
  SO_MEMBER auto operator()(UpTo<kOrder, kInShapes, kLast> wanted, V... operands) const {
    const auto bounds = gather_bounds<Distribution>(operands...);
    return uncapped<Distribution, decltype(wanted)>(log_interval(wanted, bounds), operands...);
  }

  template <class... V>
  SO_MEMBER auto operator()(Uneven<Hessian> wanted, V... operands) const {
    return hessian(wanted, IntervalHessian<Distribution, LogInterval>{}, operands...);
  }

  template <int kLevels, class... V>
  SO_MEMBER Double operator()(EndsDerivative<kLevels> wanted, V... operands) const {
    const auto bounds = gather_bounds<Distribution>(operands...);
    return log_interval_derivative(wanted, wanted.in_lower_end, bounds);
  }
};

// The logarithm of a symmetric distribution's cdf.
template <class Distribution>
struct SymmetricLogCdf {
  template <int kOrder, bool kInShapes, class V>
  SO_MEMBER auto operator()(UpTo<kOrder, kInShapes> wanted, V shape, V t) const {
    const auto results = symmetric_log_cdf<Distribution>(wanted, gather<Distribution>(shape, t));
    return uncapped<Distribution, decltype(wanted)>(results, shape);
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> operator()(Uneven<Hessian> wanted, V shape, V t) const {
    return hessian(wanted, SymmetricLogCdfHessian<Distribution, SymmetricLogCdf>{}, shape, t);
  }

  template <int kLevels>
  SO_MEMBER Double operator()(Derivative<kLevels> wanted, Double shape, Double t) const {
    const auto bounds = gather_bounds<Distribution>(shape, Double(-infinity()), t);
    return log_interval_derivative(wanted, 0, bounds);
  }
};

}  // namespace specialops
