// Poisson and binomial draws: the quantile of a uniform number, in the manner of Giles (2016).
//   variance < 16   the masses, added up from 0
//   otherwise       the floor of a Cornish-Fisher expansion
// Each bounds its own error. An element that is too near to a step of the cdf for that, about one
// in 10,000, goes again in float64, and if need be by a search on the incomplete gamma or beta
// function. So a draw is the same in either precision, and is wrong only within float64's rounding
// of a step.
#pragma once

#include "functions/incomplete/incomplete.h"
#include "functions/random/generated/counts.h"
#include "functions/random/noise.h"

namespace specialops {

constexpr double kLeastExpandedVariance = 16;
// From here on the expansion's remainder is below float64's rounding, in every tail.
constexpr double kExactlyExpandedVariance = 0x1p24;

template <class V>
struct PoissonCount {
  static constexpr int kSumRoundings = 48;
  V rate;

  SO_MEMBER Extended<V> mean() const { return {rate, 0}; }
  SO_MEMBER V variance() const { return rate; }
  SO_MEMBER V log_mass_at_zero() const { return -rate; }
  // (k + 1) mass(k + 1) / mass(k)
  SO_MEMBER V growth(Scalar<V>) const { return rate; }
  SO_MEMBER V quantile_rest(V s, V z) const { return poisson_quantile_rest(s, z); }

  SO_MEMBER V last() const { return infinity(); }
  // The mass up to k if it is the upper one, and otherwise that beyond k.
  SO_MEMBER Tail<V> tail(V k) const {
    return shared_tail<GammaDistribution>(Shapes<V, 1>{k + 1}, {rate, 1, 0}, everywhere<V>(false));
  }
};

// For p <= 1/2.
template <class V>
struct BinomialCount {
  static constexpr int kSumRoundings = 128;
  Extended<V> n;
  V p, odds = divide(p, 1 - p);

  SO_MEMBER Extended<V> mean() const { return p * n; }
  SO_MEMBER V variance() const { return (p * n.high) * (1 - p); }
  SO_MEMBER V log_mass_at_zero() const { return n.high * -log1p_unit(odds); }
  SO_MEMBER V growth(Scalar<V> k) const { return (n.high - k) * odds; }
  SO_MEMBER V quantile_rest(V s, V z) const { return binomial_quantile_rest(s, z, fma(p, -2, 1)); }

  SO_MEMBER V last() const { return n.high; }
  SO_MEMBER Tail<V> tail(V k) const {
    // So many trials are as good as more.
    const V failures = lesser(n.high - k, V(0x1p200)), x = p * ((n.high - k) / failures);
    return shared_tail<BetaDistribution>(Shapes<V, 2>{k + 1, failures}, {x, 1 - x, 0},
                                         everywhere<V>(false));
  }
};

// The count base + offset.
template <class V>
struct CountEstimate {
  V base, offset;
  Mask<V> is_sure;
};

// The quantile of a slightly lower probability is sure if it is also that of a slightly higher one.
template <class Law, class V>
SO_INLINE CountEstimate<V> count_by_summing(const Law& law, Uniform<V> u, Mask<V> wanted) {
  constexpr int kMostTerms = 128, kAtOnce = 4;
  const V below = u.below(), doubt = below * (Law::kSumRoundings * kEpsilon<V>);
  V mass = exp_in_range(law.log_mass_at_zero()), count = 0;
  V shortfall = select(wanted, (below - doubt) - mass, V(0));
  SO_NO_UNROLL
  for (Scalar<V> first = 0; first < kMostTerms; first += kAtOnce) {
    if (!any(shortfall > 0)) break;
    SO_UNROLL
    for (int i = 0; i < kAtOnce; ++i) {
      const Scalar<V> k = first + i;
      const Mask<V> goes_on = shortfall > 0;
      mass = mass * (law.growth(k) * hardware::reciprocal(k + 1));
      count = select(goes_on, count + 1, count);
      shortfall = select(goes_on, shortfall - mass, shortfall);
    }
  }
  return {0, count, shortfall <= doubt * -2};
}

template <class Law, class V>
SO_INLINE CountEstimate<V> count_by_expansion(const Law& law, Uniform<V> u) {
  const Extended<V> mean = law.mean();
  const V s = rsqrt_estimate(law.variance()), sigma = s * law.variance(), z = u.normal_score();
  const V fraction = offset_from_integer(mean.high);
  const V centred = fma(sigma, z, law.quantile_rest(s, z) + (fraction + mean.low));
  const V from_centre = offset_from_integer(centred);
  // The first term that is left out has the order (z^2 + c)^4 / sigma^6.
  const V spread = fma(z, z, 2), step = spread * (s * s);
  const V remainder = (step * step) * (step * spread) * 0x1p-10;
  const V rounding = fma(sigma, fma(abs(z), 8, 2), spread * 2) * kEpsilon<V>;
  return {mean.high - fraction, centred - from_centre,
          (abs(from_centre) + (remainder + rounding) < 0.5) & (step < 1.125)};
}

template <class Law, class V>
SO_INLINE CountEstimate<V> estimate_count(const Law& law, Uniform<V> u) {
  const Mask<V> is_small = law.variance() < kLeastExpandedVariance;
  CountEstimate<V> count{};
  if (any(!is_small)) count = count_by_expansion(law, u);
  if (!any(is_small)) return count;
  const CountEstimate<V> summed = count_by_summing(law, u, is_small);
  return {select(is_small, V(0), count.base), select(is_small, summed.offset, count.offset),
          (is_small & summed.is_sure) | (count.is_sure & !is_small)};
}

// It strides out from the guess, and then bisects. The answer is in (too_few, enough].
template <class Law>
SO_INLINE double search_count(const Law& law, Uniform<Double> u, double guess) {
  double too_few = -1, enough = scalar(law.last());
  double probe = ::fmin(::fmax(guess, 0.0), enough - 1), stride = 1;
  for (int i = 0; i < 64 && enough - too_few > 1; ++i, stride *= 2) {
    const Tail<Double> tail = law.tail(probe);
    const bool reaches =
        any(tail.is_upper) ? any(tail.mass() >= u.below()) : any(tail.mass() <= u.above());
    (reaches ? enough : too_few) = probe;
    const double step = ::fmin(stride, ::floor((enough - too_few) / 2));
    probe += reaches ? -step : step;
  }
  return enough;
}

template <class Law>
SO_OUTLINE Outputs<Double, 2> careful_count(Law law, Uniform<Double> u) {
  const auto [base, offset, is_sure] = estimate_count(law, u);
  if (any(is_sure | (law.variance() >= kExactlyExpandedVariance))) return {base, offset};
  return {search_count(law, u, scalar(base + offset)), 0};
}

// Two parts that T holds.
template <class T>
SO_INLINE Outputs<One<T>, 2> count_in(Outputs<Double, 2> count) {
  const double base = scalar(count.at[0]), offset = scalar(count.at[1]);
  const T high = static_cast<T>(base + offset);
  return {high, static_cast<T>((base - high) + offset)};
}

template <class T>
SO_OUTLINE Outputs<One<T>, 2> careful_poisson(T rate, T high, T low) {
  return count_in<T>(careful_count(PoissonCount<Double>{rate}, widened_noise(high, low).uniform()));
}

template <class T>
SO_OUTLINE Outputs<One<T>, 2> careful_binomial(T n, T n_low, T p, T side, T high, T low) {
  const BinomialCount<Double> law{{double{n} + n_low, 0}, p};
  return count_in<T>(careful_count(law, {widened_noise(high, low).uniform().tail, side}));
}

// As an integer, which stops at 2^bits - 1. An invalid one is -1, as in jax.random.
template <class V>
SO_INLINE V as_integer(Mask<V> is_valid, Extended<V> count, int bits) {
  constexpr int kWidth = 8 * sizeof(Scalar<V>);
  constexpr Scalar<V> kHighest = Scalar<V>(kSignBit<V>) * (2 - kEpsilon<V>);
  const Unsigned<V> all = ~Unsigned<V>(0), largest = all >> (kWidth - bits);
  const Mask<V> fits = (count.high - Scalar<V>(largest / 2 + 1) * 2) + count.low < 0;
  const V high = select(fits, lesser(count.high, V(kHighest)), V(0));
  const V low = select(fits, (count.high - high) + count.low, V(0));
  const Bits<V> whole = converted<Bits<V>>(high), rest = converted<Bits<V>>(abs(low));
  const V sum = select(low < 0, from_bits<V>(whole - rest), from_bits<V>(whole + rest));
  return select(is_valid, select(fits, sum, from_bits<V>(largest)), from_bits<V>(all));
}

struct IntegerStream : Stream {
  int bits;

  SO_MEMBER IntegerStream(double stream, double bits)
      : Stream(stream), bits(static_cast<int>(bits)) {}
};

struct PoissonDraw : IntegerStream {
  using IntegerStream::IntegerStream;

  template <class V>
  SO_MEMBER V operator()(Value, V first_key, V second_key, V position, V given) const {
    const Noise<V> own = noise(first_key, second_key, position).own;
    // No integer holds a draw at the larger rate.
    const V rate = select(given >= kSmallest<V>, lesser(given, V(0x1p65)), V(0));
    const auto [base, offset, is_sure] = estimate_count(PoissonCount<V>{rate}, own.uniform());
    const auto count = patch((!is_sure) & (rate > 0), Outputs<V, 2>{base, offset},
                             careful_poisson<Scalar<V>>, rate, own.high, own.low);
    return as_integer<V>(given >= 0, {count.at[0], count.at[1]}, bits);
  }
};

// Of floor(n) trials. Above p = 1/2 it counts the failures.
template <class V>
SO_SHARED Extended<V> binomial_count(Extended<V> trials, V given, Noise<V> noise) {
  const Mask<V> is_mirrored = given > 0.5, is_infinite = trials.high > kLargest<V>;
  const V fraction = offset_from_integer(trials.high), lesser_p = lesser(given, 1 - given);
  const V whole = (trials.high - fraction) - select(fraction < 0, V(1), V(0));
  const Mask<V> is_random = is_positive_normal(whole) & (lesser_p >= kSmallest<V>);
  const Extended<V> n{select(is_random, whole, V(0)), select(is_random, trials.low, V(0))};
  const V p = select(is_random, lesser_p, V(0));
  Uniform<V> u = noise.uniform();
  u.side = select(is_mirrored, -u.side, u.side);
  const auto [base, offset, is_sure] = estimate_count(BinomialCount<V>{n, p}, u);
  const auto found =
      patch(is_random & !is_sure, Outputs<V, 2>{base, offset}, careful_binomial<Scalar<V>>, n.high,
            n.low, p, u.side, noise.high, noise.low);
  const Extended<V> count{found.at[0], found.at[1]};
  return select(is_infinite, {select(given > 0, trials.high, V(0)), 0},
                select(is_mirrored, Extended<V>{whole, trials.low} + -count, count));
}

struct BinomialDraw : Stream {
  using Stream::Stream;

  template <class V>
  SO_INLINE Mask<V> is_valid(Extended<V> n, V p) {
    return (n.high >= 0) & (p >= 0) & (p <= 1);
  }

  template <class V>
  SO_MEMBER V operator()(Value, V first_key, V second_key, V position, Extended<V> n, V p) const {
    const Extended<V> count = binomial_count(n, p, noise(first_key, second_key, position).own);
    return select(is_valid(n, p), count.rounded(), V(not_a_number()));
  }
};

struct IntegerBinomialDraw : IntegerStream {
  using IntegerStream::IntegerStream;

  template <class V>
  SO_MEMBER V operator()(Value, V first_key, V second_key, V position, Extended<V> n, V p) const {
    const Extended<V> count = binomial_count(n, p, noise(first_key, second_key, position).own);
    return as_integer(BinomialDraw::is_valid(n, p), count, bits);
  }
};

}  // namespace specialops
