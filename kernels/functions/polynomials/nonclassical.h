// Jacobi's polynomials with a parameter of -1 or less, and Gegenbauer's with one of -1/2 or less.
// No weight makes them orthogonal, and a recurrence can lose any number of digits. So it runs in
// float64 and in 104 bits. If the first has not lost them all the second is right, and otherwise
// the result is NaN.
#pragma once

#include "functions/polynomials/classical.h"
#include "numbers/doubled.h"

namespace specialops {

SO_INLINE Double largest_part(Doubled x) { return abs(x.high); }

// For times_power. As a template it takes no plain number for its first operand.
template <class N, class = decltype(to_float(N()).part), class = decltype(N().low)>
SO_INLINE N operator*(N x, Double y) {
  return x * scalar(y);
}

// Of degree k, with both parameters larger by n - k. It follows Rodrigues's formula (DLMF 18.9.16),
// so it never divides by a sum of them, which may be 0. The partner is the derivative.
template <class P, class N>
struct WideJacobi : Recurrence {
  static constexpr int kParameters = 2;
  P alpha, beta;
  N x, n;

  template <class Seed>
  SO_MEMBER WideJacobi(Seed seed, double n, int d, double alpha, double beta, double x)
      : alpha(seed(0, alpha) + N(d)), beta(seed(1, beta) + N(d)), x(x), n(n - d) {}

  SO_MEMBER TwoTerms<P> step(Double count, const TwoTerms<P>& at) const {
    const N k(count), above = x + 1, below = x - 1;
    const P a = alpha + (n - k), b = beta + (n - k);
    const P sum = (a * above + b * below) * at.value + at.partner * (above * below);
    return {divide(sum, (k + 1) * 2), (a + b + k) * at.value * N(0.5)};
  }
  SO_MEMBER P lacking(double) const { return 1; }
  SO_MEMBER P factor(int i) const { return (alpha + beta + (n - i)) * N(0.5); }
};

template <class P, class N>
struct WideGegenbauer : Recurrence {
  static constexpr int kParameters = 1;
  GegenbauerRecurrence<P, N> recurrence;

  template <class Seed>
  SO_MEMBER WideGegenbauer(Seed seed, double, int d, double alpha, double x)
      : recurrence{{}, (seed(0, alpha) + N(d)) * N(2), x, (N(1) - x) * (N(1) + x)} {}

  SO_MEMBER TwoTerms<P> step(Double count, const TwoTerms<P>& at) const {
    const N k(count);
    TwoTerms<P> next = recurrence.step(k, at);
    // At a whole alpha the polynomials end here, and rounding must not keep them going.
    if (any(is_integer((count + 1) * 0.5) &
            (largest_part(plain(recurrence.twice_alpha) + (k + 1)) == 0))) {
      next.partner = with_plain(next.partner, 0);
    }
    return next;
  }
  SO_MEMBER P lacking(double k) const { return recurrence.lacking(N(k)); }
  SO_MEMBER P factor(int i) const { return recurrence.twice_alpha - N(2 * (i + 1)); }
};

SO_INLINE Double to_float64(Double x) { return x; }
SO_INLINE Double to_float64(Doubled x) { return x.high; }

// The outputs over 2^twos, and then twos.
template <template <class, class> class Wide, class N, class Wanted, class... Numbers>
SO_OUTLINE auto unscaled_outputs(Wanted wanted, double n, Numbers... operands) {
  const Seeds<Wanted, Wide<N, N>::kParameters, N> seeds{wanted};
  using P = typename decltype(seeds)::Type;
  const int d = seeds.order();
  const Wide<P, N> recurrence(seeds, n, d, operands...);
  Running<P, Double> at =
      advanced(recurrence, Running<P, Double>{{P(n >= d), P(0)}, 0}, Double(n - d));
  const P lacking = recurrence.lacking(n - d);
  at.terms = {at.terms.value * lacking, at.terms.partner * lacking};
  SO_NO_UNROLL
  for (int i = 0; i < d; ++i) at.terms.value = at.terms.value * recurrence.factor(i);
  const auto parts = chosen_outputs(
      wanted, at.terms.value, [&]() SO_LAMBDA { return at.terms.partner; },
      [](N part, int, bool) SO_LAMBDA { return to_float64(part); });
  return outputs(parts, at.twos);
}

template <template <class, class> class Wide, class Wanted>
struct CheckedInTwoPrecisions {
  static constexpr int K = kOutputsOf<Wanted, Wide<Double, Double>::kParameters>;
  Wanted wanted;

  template <class... Numbers>
  SO_MEMBER Outputs<Double, K> operator()(Numbers... operands) const {
    const auto rough = unscaled_outputs<Wide, Double>(wanted, double(operands)...);
    const auto fine = unscaled_outputs<Wide, Doubled>(wanted, double(operands)...);
    Outputs<Double, K> results;
    SO_NO_UNROLL
    for (int k = 0; k < K; ++k) {
      const Double error = times_two_to(rough.at[k], rough.at[K] - fine.at[K]) - fine.at[k];
      const Mask<Double> is_right = abs(error) <= abs(fine.at[k]) * 16;
      results.at[k] = select(is_right, times_two_to(fine.at[k], fine.at[K]), not_a_number());
    }
    return results;
  }
};

}  // namespace specialops
