// Gauss's equation in the variable u, with z = 4 u / (1 + u)^2, which maps the cut plane onto the
// unit disc. There F(a, b; c; z) is (1 + u)^2a times a solution of Heun's equation (DLMF 31.2.1),
// whose coefficients obey
//   (k + 1) (k + c) f[k + 1] = 2 (2 b - c) (k + a) f[k] + (k - 1 + 2 a) (k + 2 a - c) f[k - 1].
//
// About z = 1 the same holds with 1 - s for c, where s = c - a - b = m + e and |e| <= 1/2. A second
// solution starts at u^s, and as e goes to 0 it cancels a pole in the first from its m-th term on.
// So those terms are kept as p + q L, with L = ((u / u0)^e - 1) / e, in which nothing is singular.
#pragma once

#include "functions/hypergeometric/series.h"

namespace specialops {

// The direction of a real u, whose sign is kept in its radius.
struct NoTurn {
  NoTurn() = default;
  SO_MEMBER NoTurn(int) {}
  template <class X>
  friend SO_MEMBER X turned_by(NoTurn, const X& x) {
    return x;
  }
  template <class M>
  friend SO_MEMBER NoTurn select(M, NoTurn, NoTurn) {
    return {};
  }
};

template <class N>
SO_INLINE Complex<N> turned_by(const Complex<N>& turn, const Complex<N>& other) {
  return turn * other;
}

template <class N, class D>
SO_INLINE Tracked<Complex<D>> turned_by(const Complex<N>& turn, const Tracked<D>& x) {
  return {{x.value * turn.real, x.value * turn.imaginary}, x.size};
}

template <class Turn, class D>
using Turned = decltype(turned_by(Turn(), Tracked<D>()).value);

// A function of u, and u times its slope.
template <class X>
struct WithLogSlope {
  Tracked<X> value, slope;
};

// The solution that starts at 1 is regular + coupling second L, and the other one is
// lead second (u / u0)^e. The slope of `second` leaves out that last factor's.
template <class X, class D>
struct ConformalSums {
  WithLogSlope<X> regular, second;
  Tracked<D> coupling;
  Plain<D> lead;
  Mask<D> has_converged;
};

// u0 is the reciprocal of this. With u = 1/4 it makes a point, z = 16/25, at which the expansions
// about 0 and 1 can be matched in rational numbers.
constexpr double kMatchingRate = 9;

template <class D, class V>
struct ConformalSeries {
  D a, b, c;
  V m;  // Infinite for a single solution.
  V first_term = 1;
  // A term this small beside its sum ends the series. It is 0 where the sum may cancel later.
  V negligible = 0;
};

// The recurrence, for the terms' sizes at |u| = radius.
template <class D, class V>
class ConformalRecurrence {
  using N = Plain<D>;
  const D &a, &c;
  Tracked<D> weight;
  D before_twice, shifted;

  // A difference of rounded parameters has an error even where it is near 0.
  SO_INLINE Tracked<D> rounded(const D& x) { return {x, sizes(x) + 0.5}; }

  template <class K>
  SO_MEMBER Tracked<D> of_last(const K& k, const Tracked<D>& last) const {
    return weight * rounded(a + k) * last;
  }

  template <class K>
  SO_MEMBER Tracked<D> of_previous(const K& k, const Tracked<D>& previous) const {
    return rounded(before_twice + k) * rounded(shifted + k) * square * previous;
  }

 public:
  Tracked<N> square;

  SO_MEMBER ConformalRecurrence(const ConformalSeries<D, V>& series, const N& radius)
      : a(series.a),
        c(series.c),
        weight(rounded(series.b * 2.0 - c) * tracked(radius * 2.0)),
        before_twice(a * 2.0 + -1.0),
        shifted(a * 2.0 - c),
        square(tracked(radius * radius)) {}

  template <class K>
  SO_MEMBER Tracked<D> right_side(const K& k, const Tracked<D>& last,
                                  const Tracked<D>& previous) const {
    return of_last(k, last) + of_previous(k, previous);
  }

  // With its coefficients replaced by their divided differences between k and `moved`.
  template <class K>
  SO_MEMBER Tracked<D> divided_right_side(const K& k, const D& moved, const Tracked<D>& last,
                                          const Tracked<D>& previous) const {
    return weight * last + rounded(before_twice + shifted + moved + k) * square * previous;
  }

  // Whether the terms past the k-th can only shrink.
  SO_MEMBER Mask<V> has_settled(V k) const {
    const V rough_a = plain(to_float(a)), rough_c = plain(to_float(c)), twice = fma(rough_a, 2, k);
    const V from_last = later_ratios(k, rough_c, abs(k + rough_a));
    const V from_previous = later_ratios(k, rough_c, abs(twice - 1), abs(twice - rough_c));
    return from_last * plain(weight.size) + from_previous * square.size < 0.96;
  }
};

// Sums a series at u = radius direction. Its steps are small functions, since nvcc reuses the stack
// of a temporary only once its function has returned.
template <class D, class V, class Turn>
class ConformalSummation {
  using N = Plain<D>;
  using X = Turned<Turn, D>;
  using Sums = ConformalSums<X, D>;
  static constexpr Scalar<V> kMost = kMostHypergeometricTerms<V>;

  // The last two terms of a solution.
  struct Terms {
    Tracked<D> last, previous;
  };

  const ConformalSeries<D, V>& series;
  const N& radius;
  const Turn& direction;
  const V epsilon;
  const ConformalRecurrence<D, V> recurrence;
  Terms own;
  Turn turn = 1;

  SO_MEMBER void add(WithLogSlope<X>& total, const Tracked<D>& term, V n) const {
    const Tracked<X> turned = turned_by(turn, term);
    total = {total.value + turned, total.slope + scaled_by<N>(turned, n)};
  }

  SO_INLINE void push(Terms& terms, Mask<V> active, Tracked<D> next) {
    next.size = next.size + kSizeFloor<V>;
    terms.previous = unless_ended<V>(active, terms.last, terms.previous);
    terms.last = unless_ended<V>(active, next, {0, 0});
  }

  SO_MEMBER Mask<V> counts(const WithLogSlope<X>& total, const Terms& terms, V n, V least) const {
    return still_counts(fma(terms.previous.size, recurrence.square.size, terms.last.size) * n,
                        fma(total.slope.size, epsilon, least));
  }

  SO_MEMBER void step_before_the_pole(Sums& sums, Mask<V> active, Mask<V> arrives, V k) {
    const auto step = beside<N>(k);
    const D divisor = select(arrives, D(1), series.c + step) * beside<N>(k + 1);
    push(own, active, recurrence.right_side(step, own.last, own.previous) / divisor);
    if (any(series.m < infinity())) {
      sums.lead = unless_ended<V>(active, sums.lead * radius * kMatchingRate, sums.lead);
      if (any(arrives)) {
        sums.coupling = select(arrives, own.last, sums.coupling);
        own.last = select(arrives, Tracked<D>{0, 0}, own.last);
      }
    }
    turn = unless_ended<V>(active, turned_by(turn, direction), turn);
  }

  SO_MEMBER void up_to_the_pole(Sums& sums) {
    const V m = series.m;
    add(sums.regular, own.last, 0);
    Mask<V> active = sums.has_converged & (m > 0);
    V k = 1;
    for (int count = 0; count < kMost && any(active); ++count, k = k + 1) {
      const Mask<V> arrives = active & (k == m);
      step_before_the_pole(sums, active, arrives, k - 1);
      add(sums.regular, own.last, k);
      active = active & !arrives;
      if (count % 2 == 0) continue;
      const V least =
          lesser(plain(sizes(sums.regular.value.value)), plain(sizes(sums.regular.slope.value)));
      const Mask<V> goes_on = counts(sums.regular, own, k, least * series.negligible);
      if (any(active & !goes_on))
        active = active & (goes_on | (m < infinity()) | !recurrence.has_settled(k));
    }
    sums.has_converged = sums.has_converged & !active;
  }

  // To the n-th term, which is the j-th of the other solution.
  SO_MEMBER void step_past_the_pole(const Tracked<D>& coupling, Terms& other, const D& excess,
                                    Mask<V> active, V n, V j) {
    const auto step = beside<N>(n - 1);
    const D moved = excess + step;
    Tracked<D> drive = recurrence.divided_right_side(step, moved, other.last, other.previous);
    [&]() SO_LAMBDA {
      const D divisor = (moved + 1.0) * beside<N>(j);
      push(other, active, recurrence.right_side(moved, other.last, other.previous) / divisor);
    }();
    [&]() SO_LAMBDA { drive = coupling * (drive - scaled_by<N>(other.last, n + j)); }();
    [&]() SO_LAMBDA { drive = recurrence.right_side(step, own.last, own.previous) + drive; }();
    [&]() SO_LAMBDA { push(own, active, drive / ((-excess + beside<N>(j)) * beside<N>(n))); }();
    turn = turned_by(turn, direction);
  }

  SO_MEMBER void past_the_pole(Sums& sums) {
    Mask<V> active = sums.has_converged & (series.m < infinity());
    if (!any(active)) return;
    const V whole = select(active, series.m, V(0)), first = select(active, V(1), V(0));
    const D excess = -series.c + beside<N>(1 - whole);
    Terms other{{D(beside<N>(first)), first}, {0, 0}};
    add(sums.second, other.last, whole);
    V j = 1;
    for (int count = 0; count < kMost && any(active); ++count, j = j + 1) {
      const V n = whole + j;
      step_past_the_pole(sums.coupling, other, excess, active, n, j);
      add(sums.regular, own.last, n);
      add(sums.second, other.last, n);
      const Mask<V> goes_on = counts(sums.regular, own, n, 0) | counts(sums.second, other, n, 0);
      if (any(active & !goes_on)) active = active & (goes_on | !recurrence.has_settled(n));
    }
    sums.has_converged = sums.has_converged & !active;
  }

  SO_INLINE void count_roundings(WithLogSlope<X>& total) {
    const V roundings = error_per_size(plain(total.value.size), plain(total.slope.size));
    total.value.size = total.value.size * roundings;
    total.slope.size = fma(total.slope.size, roundings, V(kVanishedSize<V>));
  }

 public:
  SO_MEMBER ConformalSummation(const ConformalSeries<D, V>& series, const N& radius,
                               const Turn& direction, V epsilon)
      : series(series),
        radius(radius),
        direction(direction),
        epsilon(epsilon),
        recurrence(series, radius) {
    const V first = select(series.m > 0, series.first_term, V(0));
    own = {{D(beside<N>(first)), first}, {0, 0}};
  }

  SO_MEMBER void sum(Mask<V> wanted, Sums& sums) {
    sums.regular = sums.second = {{0, 0}, {0, 0}};
    sums.coupling = {1, 1}, sums.lead = 1;
    sums.has_converged = wanted & recurrence.has_settled(kMost / 2);
    up_to_the_pole(sums);
    past_the_pole(sums);
    count_roundings(sums.regular);
    count_roundings(sums.second);
    sums.coupling.size = sums.coupling.size * fma(lesser(series.m, V(kMost)), 0.5, 1);
  }
};

template <class D, class V, class Turn>
SO_OUTLINE auto conformal_sums(const ConformalSeries<D, V>& series, Mask<V> wanted,
                               const Plain<D>& radius, const Turn& direction, Precision precision) {
  ConformalSums<Turned<Turn, D>, D> sums;
  ConformalSummation<D, V, Turn>(series, radius, direction, precision.epsilon).sum(wanted, sums);
  return sums;
}

}  // namespace specialops
