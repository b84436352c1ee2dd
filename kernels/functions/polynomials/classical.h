// The polynomials of Jacobi, Gegenbauer, Laguerre, Hermite and Chebyshev, from recurrences.h. A
// derivative of order d is a multiple of the polynomial of degree n - d whose parameters are larger
// by d (DLMF 18.9(iii)). Error: see "polynomials" in docs/accuracy.md.
//
// A Kind<P, V> is made from (seed, d, operands...), where seed(p, value) is parameter number p. It
// has that recurrence, and factor(i, n) for the multiple's d factors.
#pragma once

#include "functions/polynomials/recurrences.h"

namespace specialops {

template <class V>
struct ClassicalKind {
  // How many degrees in x a polynomial loses to each derivative in a parameter.
  static constexpr int kDegreesPerPartial = 0;
  Moderated<V> x;
  Mask<V> is_defined;
  V twos = 0;

  SO_MEMBER V squared_sine() const { return fma(-x.point, x.point, 1); }
  // The polynomial and its slope, from the recurrence's terms.
  template <class R, class P>
  SO_MEMBER TwoTerms<P> value_and_slope(const R& recurrence, V k, const TwoTerms<P>& at) const {
    return {at.value, recurrence.slope(k, at)};
  }
};

template <class V>
SO_INLINE Mask<V> is_parameter(V alpha, Scalar<V> above) {
  return (alpha > above) & (alpha <= kLargestParameter);
}

template <class P, class V>
struct JacobiKind : ClassicalKind<V> {
  static constexpr int kParameters = 2;
  JacobiRecurrence<P, V> recurrence;
  P sum;

  template <class Seed>
  SO_MEMBER JacobiKind(Seed seed, int d, V alpha, V beta, V x)
      : ClassicalKind<V>{x, is_parameter(alpha, -1) & is_parameter(beta, -1) & (x == x)} {
    const P a = seed(0, alpha), b = seed(1, beta);
    const V point = this->x.point;
    recurrence = {a + V(d), b + V(d), point, point + 1, point - 1, abs(point) < 0.5};
    sum = (a + 1) + (b + 1);
  }
  SO_MEMBER P factor(int i, V n) const { return (sum + (n + (i - 1))) * 0.5; }
};

template <class P, class V>
struct GegenbauerKind : ClassicalKind<V> {
  static constexpr int kParameters = 1;
  GegenbauerRecurrence<P, V> recurrence;
  P twice;
  V lift;  // It keeps a tiny alpha from making the terms underflow before their power of two.

  template <class Seed>
  SO_MEMBER GegenbauerKind(Seed seed, int d, V alpha, V x)
      : ClassicalKind<V>{x, is_parameter(alpha, -0.5) & (x == x)}, twice(seed(0, alpha) * 2) {
    recurrence = {{}, twice + V(2 * d), this->x.point, this->squared_sine()};
    const Mask<V> is_tiny = abs(alpha + d) < 0x1p-9;
    lift = select(is_tiny, V(0x1p64), V(1)), this->twos = select(is_tiny, V(-64), V(0));
  }
  template <class R>
  SO_MEMBER TwoTerms<P> value_and_slope(const R&, V k, const TwoTerms<P>& at) const {
    const P common = recurrence.lacking(k) * lift;
    return {common * at.value, common * at.partner};
  }
  SO_MEMBER P factor(int i, V) const { return twice + V(2 * i); }
};

template <class P, class V>
struct LaguerreKind : ClassicalKind<V> {
  static constexpr int kParameters = 1, kDegreesPerPartial = 1;
  LaguerreRecurrence<P, V> recurrence;

  // Its second term is alpha n / x of the first, and its steps grow only as x.
  template <class Seed>
  SO_MEMBER LaguerreKind(Seed seed, int d, V alpha, V x)
      : ClassicalKind<V>{{x, 0x1p56}, is_parameter(alpha, -1) & (x == x)},
        recurrence{{}, seed(0, alpha) + V(d), this->x.point} {}
  SO_MEMBER V factor(int, V) const { return -1; }
};

template <class, class V>
struct HermiteKind : ClassicalKind<V> {
  static constexpr int kParameters = 0;
  HermiteRecurrence<V, V> recurrence;

  template <class Seed>
  SO_MEMBER HermiteKind(Seed, int, V lead, V x)
      : ClassicalKind<V>{x, x == x}, recurrence{{}, lead, lead * this->x.point} {}
  SO_MEMBER V factor(int i, V n) const { return recurrence.lead * (n - i); }
};

// For the value and the slope alone.
template <class, class V>
struct ChebyshevKind : ClassicalKind<V> {
  static constexpr int kParameters = 0;
  ChebyshevRecurrence<V> recurrence;

  template <class Seed>
  SO_MEMBER ChebyshevKind(Seed, int, V x)
      : ClassicalKind<V>{x, x == x}, recurrence{{}, this->x.point, this->squared_sine()} {}
  SO_MEMBER V factor(int, V) const { return 1; }
};

// For the derivatives, which are those of n U_(n-1).
template <class, class V>
struct ChebyshevSlopesKind : GegenbauerKind<V, V> {
  static constexpr int kParameters = 0;

  template <class Seed>
  SO_MEMBER ChebyshevSlopesKind(Seed seed, int d, V x) : GegenbauerKind<V, V>(seed, d - 1, 1, x) {}
  SO_MEMBER V factor(int i, V n) const { return i ? V(2 * i) : n; }
};

// How a Wanted carries K parameters on numbers N, and which derivative in x its recurrence gives.
template <class Wanted, int K, class N>
struct Seeds {
  using Type = N;
  Wanted wanted;

  SO_MEMBER int order() const { return 0; }
  template <class V>
  SO_MEMBER N operator()(int, V value) const {
    return N(value);
  }
};

template <int K, class N>
struct Seeds<WithPartials, K, N> {
  using Type = Dual<N, K>;
  WithPartials wanted;

  SO_MEMBER int order() const { return 0; }
  template <class V>
  SO_MEMBER Type operator()(int p, V value) const {
    return variable<Type>(N(value), p);
  }
};

template <int kLevels, int K, class N>
struct Seeds<Derivative<kLevels>, K, N> {
  using Type = Jet<N, kLevels>;
  Derivative<kLevels> wanted;

  SO_MEMBER int order() const { return wanted.in_variable; }
  template <class V>
  SO_MEMBER Type operator()(int p, V value) const {
    return wanted.seed(p, N(value));
  }
};

// What is wanted, from the value and the slope in x. finish(part, order in the parameters, whether
// it is of the slope) makes an output.
template <bool kInParameters, int kOrder, class P, class Slope, class Finish>
SO_INLINE auto chosen_outputs(UpTo<kOrder, kInParameters>, const P& value, Slope slope,
                              Finish finish) {
  const auto first = outputs(finish(plain(value), 0, false));
  if constexpr (kOrder == 0) {
    return first;
  } else if constexpr (!kInParameters) {
    return outputs(first, finish(slope(), 0, true));
  } else {
    Outputs<decltype(finish(plain(value), 0, false)), P::kSlopes> partials;
    SO_UNROLL
    for (int p = 0; p < P::kSlopes; ++p) partials.at[p] = finish(value.slope[p], 1, false);
    return outputs(first, partials, finish(plain(slope()), 0, true));
  }
}

template <int kLevels, class P, class Slope, class Finish>
SO_INLINE auto chosen_outputs(Derivative<kLevels> wanted, const P& value, Slope, Finish finish) {
  return outputs(finish(wanted.pick(value), wanted.in_parameters, false));
}

// Those of the degrees from n on. A negative degree gives 0.
template <template <class, class> class Kind, class Wanted, class Entries, class V, class... Rest>
SO_INLINE void visit_classical(Wanted wanted, Entries& entries, V n, Rest... operands) {
  const Seeds<Wanted, Kind<V, V>::kParameters, V> seeds{wanted};
  using P = typename decltype(seeds)::Type;
  const int d = seeds.order();
  const Kind<P, V> kind(seeds, d, operands...);
  const Mask<V> is_defined = kind.is_defined & (n <= kHighestDegree);
  // With one degree for all, the lanes then need no mask.
  const V first = select(n <= kHighestDegree, greater(n - d, V(kNoStep)), V(kNoStep));
  const V absent = select(is_defined, V(0), V(not_a_number()));
  recur<kIsOneEntry<Entries> && kDepth<P> == 0>(
      kind.recurrence, Running<P, V>{{P(kHeadStart), P(0)}, kind.twos}, first, entries.count,
      [&](int i, Mask<V> exists, V k, const Running<P, V>& at) SO_LAMBDA {
        const TwoTerms<P> f = kind.value_and_slope(kind.recurrence, k, at.terms);
        P value = f.value * V(1 / kHeadStart);
        SO_NO_UNROLL
        for (int j = 0; j < d; ++j) value = value * kind.factor(j, k + d);
        const bool is_scaled = any((at.twos != 0) | (kind.x.excess != 0));
        const auto slope = [&]() SO_LAMBDA { return f.partner * V(1 / kHeadStart); };
        entries(
            i,
            chosen_outputs(wanted, value, slope, [&](V part, int order, bool is_slope) SO_LAMBDA {
              if (SO_UNLIKELY(is_scaled)) {
                const V degree = k - (is_slope + order * Kind<P, V>::kDegreesPerPartial);
                part = times_two_to(part, fma(degree, kind.x.excess, at.twos));
                // What is infinite at every parameter has no slope in it.
                if (order > 0)
                  part = select((kind.x.excess == kInfiniteExcess) & (k > 0), V(0), part);
              }
              return select(exists & is_defined, part, absent);
            }));
      });
}

// The row of a Kind's run of orders.
template <template <class, class> class Kind>
struct ClassicalOrders {
  template <class Wanted, class Entries, class... Operands>
  SO_MEMBER void operator()(Wanted wanted, Entries& entries, Operands... operands) const {
    visit_classical<Kind>(wanted, entries, operands...);
  }
};

struct HermiteOrders {
  double lead;

  template <class Wanted, class Entries, class V>
  SO_MEMBER void operator()(Wanted wanted, Entries& entries, V n, V x) const {
    visit_classical<HermiteKind>(wanted, entries, n, V(lead), x);
  }
};

// For a function of this many parameters.
template <class Wanted, int kParameters>
constexpr int kOutputsOf = 1;
template <int kOrder, bool kInParameters, int kParameters>
constexpr int kOutputsOf<UpTo<kOrder, kInParameters>, kParameters> =
    1 + kOrder + kInParameters * kParameters;

template <class V, int kParameters = 0, class Function, class Wanted, class... Operands>
SO_INLINE auto at_one_order(const Function& orders, Wanted wanted, Operands... operands) {
  OneEntry<V, kOutputsOf<Wanted, kParameters>> entry;
  orders(wanted, entry, operands...);
  return entry.outputs;
}

template <class V, int K, class Change>
SO_INLINE Outputs<V, K> each_output(Outputs<V, K> results, Change change) {
  SO_UNROLL
  for (int k = 0; k < K; ++k) results.at[k] = change(results.at[k]);
  return results;
}

template <class V, int K>
SO_INLINE Outputs<V, K> nan_where(Mask<V> mask, Outputs<V, K> results) {
  return each_output(results, [&](V f) SO_LAMBDA { return select(mask, V(not_a_number()), f); });
}

}  // namespace specialops
