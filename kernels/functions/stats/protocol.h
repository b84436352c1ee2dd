// The two forms in which a law's mathematics is written, and their rows. Each is a struct with
// kCounts operands that are counts, and then kReals that have derivatives.
//   a log density   of(counts, reals) gives its value and its first partials. Higher ones come from
//                   running those on dual numbers.
//   a function      is called with (counts, reals), and all its partials come from dual numbers.
#pragma once

#include "methods/hessian.h"
#include "methods/tangent.h"
#include "numbers/extended.h"

namespace specialops {

template <class V, int C>
using Counts = Outputs<Extended<V>, C>;

template <class D, int K>
struct LogDensity {
  using V = Plain<D>;
  V value;
  Outputs<D, K> slopes;

  // Where it does not move with any operand.
  SO_MEMBER void fix(Mask<V> mask, V constant) {
    if (!any(mask)) return;
    value = select(mask, constant, value);
    SO_UNROLL
    for (D& slope : slopes.at) slope = select(mask, D(0), slope);
  }

  SO_MEMBER void require(Mask<V> is_valid) {
    if (!any(!is_valid)) return;
    value = select(is_valid, value, V(not_a_number()));
    SO_UNROLL
    for (D& slope : slopes.at) slope = select(is_valid, slope, slope * V(not_a_number()));
  }
};

template <class Form, class V>
struct Gathered {
  Counts<V, Form::kCounts> counts{};
  Outputs<V, Form::kReals> reals;

  template <class... Operands>
  SO_MEMBER explicit Gathered(Operands... operands) {
    int i = 0;
    (put(i++, operands), ...);
  }

  // The last operands move, one for each slope of D.
  template <class D>
  SO_MEMBER Outputs<D, Form::kReals> variables() const {
    Outputs<D, Form::kReals> seeded;
    SO_UNROLL
    for (int k = 0; k < Form::kReals; ++k) {
      const int slope = k - (Form::kReals - D::kSlopes);
      seeded.at[k] = slope < 0 ? D(reals.at[k]) : variable<D>(reals.at[k], slope);
    }
    return seeded;
  }

 private:
  SO_MEMBER void put(int i, Extended<V> count) { counts.at[i] = count; }
  SO_MEMBER void put(int i, V real) { reals.at[i - Form::kCounts] = real; }
};

template <class V>
SO_INLINE V pack_in(Extended<V> count) {
  return count.high;
}
template <class V>
SO_INLINE V pack_in(V real) {
  return real;
}

template <class Form, class First, class... Rest>
SO_INLINE auto gathered(First first, Rest... rest) {
  return Gathered<Form, decltype(pack_in(first))>(first, rest...);
}

// A log density as a function on any dual numbers.
template <class Density>
struct OnDuals {
  static constexpr int kCounts = Density::kCounts, kReals = Density::kReals;

  template <class D>
  SO_MEMBER D operator()(Counts<Plain<D>, kCounts> counts, Outputs<D, kReals> reals) const {
    if constexpr (kDepth<D> == 0) {
      return Density::of(counts, reals).value;
    } else {
      Outputs<decltype(D::value), kReals> inner;
      for (int i = 0; i < kReals; ++i) inner.at[i] = reals.at[i].value;
      const auto density = Density::of(counts, inner);
      D result = density.value;
      if constexpr (kDepth<D> > 1) result.value = (*this)(counts, inner);
      for (int k = 0; k < D::kSlopes; ++k) {
        for (int i = 0; i < kReals; ++i)
          result.slope[k] = fma(density.slopes.at[i], reals.at[i].slope[k], result.slope[k]);
      }
      return result;
    }
  }
};

// The same derivative, with the variable followed like one more parameter.
template <int K, int kLevels>
SO_INLINE Derivative<kLevels> in_all_operands(Derivative<kLevels> wanted) {
  for (int i = 0; i < wanted.in_variable && wanted.in_parameters <= kLevels; ++i)
    wanted.followed[wanted.in_parameters++] = K - 1;
  return wanted;
}

// The second partials on packs of float64, with a jet for each pair of operands.
template <class Function, class V, int K = Function::kReals>
SO_OUTLINE SecondPartials<V, K> each_pair(Function function, Gathered<Function, V> given) {
  SecondPartials<V, K> results;
  int next = 0;
  for_each_pair_of<K>([&](int i, int j) SO_LAMBDA {
    Outputs<Jet<V, 2>, K> jets;
    SO_UNROLL
    for (int k = 0; k < K; ++k) jets.at[k] = moving_on(given.reals.at[k], k == i, k == j);
    results.at[next++] = function(given.counts, jets).slope[0].slope[0];
  });
  return results;
}

template <class Function>
struct OnPairs {
  Function function;

  template <class M, class First, class... Rest>
  SO_MEMBER auto operator()(M, First first, Rest... rest) const {
    return each_pair(function, gathered<Function>(first, rest...));
  }
};

template <class Function>
struct FunctionRows {
  static constexpr int K = Function::kReals;
  Function function;

  template <class... Options>
  SO_MEMBER explicit FunctionRows(Options... options) : function{options...} {}

  template <int kOrder, bool kInParameters, int kLast, class First, class... Rest>
  SO_MEMBER auto operator()(UpTo<kOrder, kInParameters, kLast>, First first, Rest... rest) const {
    using V = decltype(pack_in(first));
    const Gathered<Function, V> given(first, rest...);
    if constexpr (kOrder == 0) {
      return function(given.counts, given.reals);
    } else {
      constexpr int kMoving = kInParameters ? K : kLast;
      const auto f = function(given.counts, given.template variables<Dual<V, kMoving>>());
      Outputs<V, kMoving + 1> results{f.value};
      SO_UNROLL
      for (int k = 0; k < kMoving; ++k) results.at[k + 1] = f.slope[k];
      return results;
    }
  }

  template <class First, class... Rest>
  SO_MEMBER auto operator()(Hessian, First first, Rest... rest) const {
    using V = decltype(pack_in(first));
    const OnPairs<Function> on_pairs{function};
    if constexpr (kIsSingle<V>) {
      return in_float64<K*(K + 1) / 2, V>(on_pairs, everywhere<V>(true), first, rest...);
    } else {
      return on_pairs(everywhere<V>(true), first, rest...);
    }
  }

  template <int kLevels, class... Operands>
  SO_MEMBER Double operator()(Derivative<kLevels> wanted, Operands... operands) const {
    const Gathered<Function, Double> given(operands...);
    wanted = in_all_operands<K>(wanted);
    Outputs<Jet<Double, kLevels>, K> jets;
    for (int k = 0; k < K; ++k) jets.at[k] = wanted.seed(k, given.reals.at[k]);
    return wanted.pick(function(given.counts, jets));
  }
};

template <class Density>
struct DensityRows {
  static constexpr int K = Density::kReals;

  template <int kOrder, bool kInParameters, class... Operands>
  SO_MEMBER auto operator()(UpTo<kOrder, kInParameters>, Operands... operands) const {
    const auto given = gathered<Density>(operands...);
    const auto density = Density::of(given.counts, given.reals);
    if constexpr (kOrder == 0) {
      return density.value;
    } else {
      return outputs(density.value, density.slopes);
    }
  }

  template <class First, class... Rest>
  SO_MEMBER auto operator()(Hessian, First first, Rest... rest) const {
    using V = decltype(pack_in(first));
    const Gathered<Density, V> given(first, rest...);
    const auto slopes = Density::of(given.counts, given.template variables<Dual<V, K>>()).slopes;
    Outputs<V, K*(K + 1) / 2> results;
    int next = 0;
    SO_UNROLL
    for (int i = 0; i < K; ++i) {
      SO_UNROLL
      for (int j = i; j < K; ++j) results.at[next++] = slopes.at[i].slope[j];
    }
    return results;
  }

  // The first level of the derivative is one of the density's own slopes.
  template <class... Operands>
  SO_MEMBER Double operator()(Derivative<3> wanted, Operands... operands) const {
    const Gathered<Density, Double> given(operands...);
    wanted = in_all_operands<K>(wanted);
    Outputs<Jet<Double, 2>, K> jets;
    for (int k = 0; k < K; ++k) jets.at[k] = wanted.template seed<2>(k, given.reals.at[k]);
    return wanted.pick(Density::of(given.counts, jets).slopes.at[wanted.followed[0]]);
  }
};

}  // namespace specialops
