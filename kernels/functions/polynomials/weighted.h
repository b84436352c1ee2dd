// A polynomial times a weight, such as exp(-x^2 / 2). Each keeps its power of two apart, so that
// the product is in range wherever its true value is. Derivatives past the first come from running
// both on jets, or past the second on a series.
//
// A Kind<V> is made from the operands after the degree. With h for a step in the variable, it has
//   recurrence(seed, h, order)  that of the normalised polynomials, from first_term(seed) and 0
//   weight(seed, h, order)      the rest, for the derivative of this order in the variable
//   chain()                     the derivative of the recurrence's variable
#pragma once

#include "functions/polynomials/classical.h"
#include "methods/taylor.h"
#include "numbers/series.h"

namespace specialops {

// factor 2^twos
template <class X, class V>
struct ScaledWeight {
  X factor;
  V twos;
};

// A power of two that no polynomial makes up for.
constexpr double kVastTwos = 0x1p21;

// factor exp(exponent) 2^twos
template <class X, class P, class V>
SO_INLINE auto times_exponential(ScaledWeight<X, V> weight, Extended<P> exponent) {
  const Mask<V> is_vast = !(abs(plain(exponent.high)) < kVastTwos / 2);
  const V high = clamp(plain(exponent.high), kVastTwos / 2),
          low = select(is_vast, V(0), exponent.low);
  const V k = nearest_integer((high + low) * kLog2E<V>);
  const V power = exp_reduced(fma(k, -kLn2<V>, high) + fma(k, -kLn2Low<V>, low));
  const auto factor = weight.factor * with_derivatives(exponent.high, power, power, power, power);
  return ScaledWeight<X, V>{factor, weight.twos + k};
}

// (u + change)^power over |u|^(power - lowered), and `lowered`: the powers of u that derivatives up
// to this order can take away. What is left is a polynomial in u, and so holds at 0. There `twos`
// stands for the rest, which the caller takes at the smallest normal u.
template <class X, class V>
struct LoweredPower : ScaledWeight<X, V> {
  V lowered;
};

template <class X, class P, class V>
SO_INLINE LoweredPower<X, V> lowered_power(V u, const X& change, P power, int order,
                                           bool is_fixed = true) {
  const V a = plain(power);
  const Mask<V> ends = is_integer(a) & (a >= 0) & everywhere<V>(is_fixed);
  const V lowered = select(ends, lesser(a, V(order)), V(order)), left = a - lowered;
  X term = X(kHeadStart), sum = term;
  SO_NO_UNROLL
  for (int i = 1; i <= order; ++i) {
    term = divide(term * change * (power - V(i - 1)), V(i));
    sum = select(lowered >= i, fma(sum, u, term), sum);
  }
  const V sign = select(u < 0, times_minus_one_to(V(1), left), V(1));
  const Mask<V> is_extreme = (abs(u) < kSmallest<V>)&(left != 0);
  return {{sum * sign, select(is_extreme, times_sign_of(V(kVastTwos), -left), V(-kHeadStartTwos))},
          lowered};
}

template <class V>
SO_INLINE Extended<V> log_of_size(V u) {
  return log_extended(greater(abs(u), V(kSmallest<V>)));
}

// exp(change), where the change's value is 0.
template <class V, class X>
SO_INLINE X exp_of_change(const X& change, int order) {
  X sum = X(1);
  SO_NO_UNROLL
  for (int i = order; i > 0; --i) sum = divide(sum * change, V(i)) + V(1);
  return sum;
}

// An angle's sine and cosine. The larger is made to agree with the smaller to twice the digits, or
// their high powers would not.
template <class V>
struct ConsistentAngle {
  V sine, cosine;
  Extended<V> log_sine, log_cosine, sine_squared, cosine_squared;

  SO_MEMBER explicit ConsistentAngle(V angle) {
    const SineAndCosine<V> rounded = sin_cos(angle);
    const Mask<V> is_polar = abs(rounded.sine) < abs(rounded.cosine);
    const V small = select(is_polar, rounded.sine, rounded.cosine);
    const Extended<V> square = exact_product(small, small), rest = Extended<V>{1, 0} + -square;
    const V large = select(is_polar, rounded.cosine, rounded.sine);
    const V root = sqrt_normal(rest.high);
    const V agreeing = times_sign_of(
        fma(fma(-root, root, rest.high) + rest.low, reciprocal(root) * 0.5, root), large);
    const Extended<V> log_small = log_of_size(small), log_large = V(0.5) * log_extended(rest);
    sine = select(is_polar, small, agreeing), cosine = select(is_polar, agreeing, small);
    log_sine = select(is_polar, log_small, log_large),
    log_cosine = select(is_polar, log_large, log_small);
    sine_squared = select(is_polar, square, rest), cosine_squared = select(is_polar, rest, square);
  }

  // Those of the sine and the cosine, for a step h.
  template <class X>
  SO_MEMBER SineAndCosine<X> changes(const X& h, int order) const {
    SineAndCosine<X> sum{X(0), X(0)};
    SO_NO_UNROLL
    for (int i = order; i > 0; --i) {
      sum = {divide((sum.cosine + cosine) * h, V(i)), divide((sum.sine + sine) * h, V(-i))};
    }
    return sum;
  }
};

template <class V>
struct WeightedKind {
  static constexpr int kParameters = 0;
  Mask<V> is_defined;
  V lowest = 0;  // The degree of the recurrence's first term.
  V excess = 0;  // As in Moderated.

  SO_MEMBER V chain() const { return 1; }
  template <class Seed>
  SO_MEMBER V first_term(Seed) const {
    return 1;
  }
};

// visit(i, k, terms, finish), where finish(part, twos, order in the variable) makes an output.
template <class Kind, class R, class D, class V, class Visit>
SO_INLINE void recur_weighted(const Kind& kind, const R& recurrence, D first_term, V n, int count,
                              Visit visit) {
  constexpr Scalar<V> kPace = Scalar<V>(1) / R::kEntriesPerStep;
  const Mask<V> is_defined = kind.is_defined & (n <= kHighestDegree);
  const V first = select(is_defined, greater((n - kind.lowest) * kPace, V(kNoStep)), V(kNoStep));
  const V absent = select(is_defined, V(0), V(not_a_number()));
  recur(recurrence, Running<D, V>{{first_term * V(kHeadStart), D(0)}, -kHeadStartTwos}, first,
        count, [&](int i, Mask<V> exists, V k, const Running<D, V>& at) SO_LAMBDA {
          const V degree = fma(k, R::kEntriesPerStep, kind.lowest);
          visit(i, k, at.terms, [&](V part, V twos, int order) SO_LAMBDA {
            const V all = fma(degree - order, kind.excess, at.twos + twos);
            return select(exists, times_two_to(part, all), absent);
          });
        });
}

template <int kOrder, bool kInParameters, class Kind, class Entries, class V>
SO_INLINE void visit_weighted(UpTo<kOrder, kInParameters> wanted, const Kind& kind,
                              Entries& entries, V n) {
  const Seeds<decltype(wanted), Kind::kParameters, V> seeds{wanted};
  using P = typename decltype(seeds)::Type;
  const auto recurrence = kind.recurrence(seeds, V(0), 0);
  const auto weight = kind.weight(seeds, P(0), 0);
  ScaledWeight<Dual<V>, V> sloped{};
  if constexpr (kOrder > 0) sloped = kind.weight(Seeds<Value, 0, V>{}, variable<Dual<V>>(0), 1);
  recur_weighted(kind, recurrence, P(kind.first_term(seeds)), n, entries.count,
                 [&](int i, V k, const TwoTerms<P>& at, auto finish) SO_LAMBDA {
                   const auto slope = [&]() SO_LAMBDA {
                     const V own = plain(recurrence.slope(k, at)) * kind.chain();
                     return fma(own, sloped.factor.value, plain(at.value) * sloped.factor.slope[0]);
                   };
                   entries(i, chosen_outputs(wanted, at.value * weight.factor, slope,
                                             [&](V part, int, bool is_slope) SO_LAMBDA {
                                               return finish(part,
                                                             is_slope ? sloped.twos : weight.twos,
                                                             is_slope);
                                             }));
                 });
}

// On jets that follow the variable too, so that kLevels bounds the whole order.
template <int kLevels, class Kind, class Entries, class V>
SO_INLINE void visit_weighted(Derivative<kLevels> wanted, const Kind& kind, Entries& entries, V n) {
  using X = Jet<V, kLevels>;
  const int d = wanted.in_variable;
  Derivative<kLevels> all = wanted;
  for (int i = 0; i < d && all.in_parameters <= kLevels; ++i)
    all.followed[all.in_parameters++] = Kind::kParameters;
  const Seeds<Derivative<kLevels>, Kind::kParameters, V> seeds{all};
  const X h = all.seed(Kind::kParameters, V(0));
  const auto weight = kind.weight(seeds, h, d, wanted.in_parameters == 0);
  recur_weighted(kind, kind.recurrence(seeds, h, d), X(kind.first_term(seeds)), n, entries.count,
                 [&](int i, V, const TwoTerms<X>& at, auto finish) SO_LAMBDA {
                   entries(i, outputs(finish(all.pick(at.value * weight.factor), weight.twos, d)));
                 });
}

template <class Kind, class Entries>
SO_INLINE void visit_weighted(Derivative<0> wanted, const Kind& kind, Entries& entries, Double n) {
  using X = Series<kHighestInKernel + 1>;
  const int d = wanted.in_variable < kHighestInKernel ? wanted.in_variable : kHighestInKernel;
  const Seeds<Value, 0, Double> seeds{};
  const X h = X::step(d);
  const auto weight = kind.weight(seeds, h, d);
  const double scale = d == wanted.in_variable ? factorial(d) : not_a_number();
  recur_weighted(kind, kind.recurrence(seeds, h, d), X(kind.first_term(seeds)), n, entries.count,
                 [&](int i, Double, const TwoTerms<X>& at, auto finish) SO_LAMBDA {
                   const Double term = (at.value * weight.factor).term(d).high;
                   entries(i, outputs(finish(term * scale, weight.twos, d)));
                 });
}

// The row of a Kind's run of orders.
template <template <class> class Kind>
struct WeightedOrders {
  template <class Wanted, class Entries, class V, class... Rest>
  SO_MEMBER void operator()(Wanted wanted, Entries& entries, V n, Rest... rest) const {
    visit_weighted(wanted, Kind<V>(rest...), entries, n);
  }
};

}  // namespace specialops
