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
  using N = Plain<D>;
  D a, b, c;
  V m;  // Infinite for a single solution.
  V first_term = 1;
  // A term this small beside its sum ends the series. It is 0 where the sum may cancel later.
  V negligible = 0;

  // At u = radius direction.
  template <class Turn>
  SO_MEMBER auto sum(Mask<V> wanted, N radius, Turn direction, Precision precision) const {
    using X = decltype(turned_by(direction, Tracked<D>()).value);
    constexpr Scalar<V> kMost = kMostHypergeometricTerms<V>;
    const Tracked<D> zero{0, 0}, one{1, 1};
    // A difference of rounded parameters has an error even where it is near 0.
    const auto rounded = [](const D& x) SO_LAMBDA { return Tracked<D>{x, sizes(x) + 0.5}; };
    const Tracked<D> weight = rounded(b * 2.0 - c) * tracked(radius * 2.0);
    const Tracked<N> square = tracked(radius * radius);
    const D before_twice = a * 2.0 + -1.0, shifted = a * 2.0 - c;
    const V rough_a = plain(to_float(a)), rough_c = plain(to_float(c));

    // Of the k-th term, and of the one before, in the next.
    const auto of_last = [&](const auto& k) SO_LAMBDA { return weight * rounded(a + k); };
    const auto of_previous = [&](const auto& k) SO_LAMBDA {
      return rounded(before_twice + k) * rounded(shifted + k) * square;
    };
    const auto has_settled = [&](V k) SO_LAMBDA {
      const V from_last = later_ratios(k, rough_c, abs(k + rough_a));
      const V twice = fma(rough_a, 2, k);
      const V from_previous = later_ratios(k, rough_c, abs(twice - 1), abs(twice - rough_c));
      return from_last * plain(weight.size) + from_previous * square.size < 0.96;
    };
    const auto add = [&](WithLogSlope<X>& sums, const Tracked<D>& term, V n, const Turn& turn)
                         SO_LAMBDA {
                           const Tracked<X> turned = turned_by(turn, term);
                           sums = {sums.value + turned, sums.slope + scaled_by<N>(turned, n)};
                         };
    const auto counts = [&](const WithLogSlope<X>& sums, const Tracked<D>& term,
                            const Tracked<D>& before, V n, V least) SO_LAMBDA {
      return still_counts(fma(before.size, square.size, term.size) * n,
                          fma(sums.slope.size, V(precision.epsilon), least));
    };
    const auto floored = [&](Mask<V> active, Tracked<D> term) SO_LAMBDA {
      term.size = term.size + kSizeFloor<V>;
      return unless_ended<V>(active, term, zero);
    };

    const Mask<V> is_begun = wanted & has_settled(kMost / 2);
    ConformalSums<X, D> sums{{{0, 0}, {0, 0}}, {{0, 0}, {0, 0}}, one, 1, is_begun};
    Tracked<D> before = zero, term = select(m > 0, scaled_by<N>(one, first_term), zero);
    Turn turn = 1;
    add(sums.regular, term, 0, turn);
    Mask<V> active = is_begun & (m > 0);
    V k = 0;
    for (int count = 0; count < kMost && any(active); ++count, k = k + 1) {
      const auto step = beside<N>(k);
      const Mask<V> arrives = active & (k + 1 == m);
      const D divisor = select(arrives, D(1), c + step) * beside<N>(k + 1);
      Tracked<D> next =
          floored(active, (of_last(step) * term + of_previous(step) * before) / divisor);
      if (any(m < infinity())) {
        sums.lead = unless_ended<V>(active, sums.lead * radius * kMatchingRate, sums.lead);
        if (any(arrives))
          sums.coupling = select(arrives, next, sums.coupling), next = select(arrives, zero, next);
      }
      turn = unless_ended<V>(active, turned_by(turn, direction), turn);
      before = unless_ended<V>(active, term, before), term = next;
      add(sums.regular, term, k + 1, turn);
      active = active & !arrives;
      if (count % 2 == 0) continue;
      const Mask<V> goes_on = counts(
          sums.regular, term, before, k + 1,
          lesser(plain(sizes(sums.regular.value.value)), plain(sizes(sums.regular.slope.value))) *
              negligible);
      if (any(active & !goes_on))
        active = active & (goes_on | (m < infinity()) | !has_settled(k + 1));
    }
    sums.has_converged = is_begun & !active;

    active = sums.has_converged & (m < infinity());
    if (any(active)) {
      const V whole = select(active, m, V(0));
      const D excess = -c + beside<N>(1 - whole);
      Tracked<D> other = select(active, one, zero), other_before = zero;
      add(sums.second, other, whole, turn);
      V j = 1;
      for (int count = 0; count < kMost && any(active); ++count, j = j + 1) {
        const V n = whole + j;
        const auto step = beside<N>(n - 1);
        const D moved = excess + step;
        const Tracked<D> other_next =
            floored(active, (of_last(moved) * other + of_previous(moved) * other_before) /
                                ((moved + 1.0) * beside<N>(j)));
        // The divided differences of the three coefficients, between n and n + e.
        const Tracked<D> bend = rounded(before_twice + shifted + moved + step) * square;
        const Tracked<D> drive =
            weight * other + bend * other_before - scaled_by<N>(other_next, n + j);
        const Tracked<D> next = floored(
            active, (of_last(step) * term + of_previous(step) * before + sums.coupling * drive) /
                        ((-excess + beside<N>(j)) * beside<N>(n)));
        before = term, term = next, other_before = other, other = other_next;
        turn = turned_by(turn, direction);
        add(sums.regular, term, n, turn);
        add(sums.second, other, n, turn);
        const Mask<V> goes_on = counts(sums.regular, term, before, n, V(0)) |
                                counts(sums.second, other, other_before, n, V(0));
        if (any(active & !goes_on)) active = active & (goes_on | !has_settled(n));
      }
      sums.has_converged = sums.has_converged & !active;
    }
    count_roundings(sums.regular);
    count_roundings(sums.second);
    sums.coupling.size = sums.coupling.size * fma(lesser(m, V(kMost)), 0.5, 1);
    return sums;
  }

 private:
  template <class X>
  SO_INLINE void count_roundings(WithLogSlope<X>& sums) {
    const V roundings = error_per_size(plain(sums.value.size), plain(sums.slope.size));
    sums.value.size = sums.value.size * roundings;
    sums.slope.size = fma(sums.slope.size, roundings, V(kVanishedSize<V>));
  }
};

}  // namespace specialops
