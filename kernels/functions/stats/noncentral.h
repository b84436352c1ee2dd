// The log tails and densities of the noncentral chi-square and F laws, and of Rice's and Skellam's,
// as Poisson mixtures (poisson_mixture.h). Each finds a tail of at most 4/5, and the other as its
// complement. Where the odds leave the range, the tail at that end is a power of them.
// Past a Poisson mean of 2^32 (2^80 in float64) the result is NaN.
// Error: within 64 ulps + 4 eps times the condition number.
#pragma once

#include "functions/stats/poisson_mixture.h"

namespace specialops {

// The values of the rows' option. Exported programs hold them.
enum class Quantity { kLowerTail = 0, kUpperTail = 1, kDensity = 2 };

// Below this, rounding moves the terms' peak by far less than their width.
template <class V>
constexpr Scalar<V> kLargestPoissonMean = kIsSingle<V> ? 0x1p32 : 0x1p80;
template <class V>
constexpr Scalar<V> kFaintOdds = kIsSingle<V> ? 0x1p-115 : 0x1p-960;
// A beta variable with one shape this many times the other is a gamma variable, to rounding.
template <class V>
constexpr Scalar<V> kDwarfing = kIsSingle<V> ? 0x1p30 : 0x1p60;

// The mass on one side of a point, or a density: exp(logarithm) * growth, whose value is 1.
template <class D>
struct LogMass {
  using V = Plain<D>;
  Mask<V> is_upper;
  Extended<D> logarithm;
  D growth;

  SO_MEMBER D mass() const { return scaled_exp(logarithm).times(growth); }

  SO_MEMBER D of_side(Mask<V> of_upper) const {
    const D own = logarithm.rounded() + log_tangent(growth);
    const Mask<V> is_other = differ(is_upper, of_upper);
    if (!any(is_other)) return own;
    D other = log1p(-mass());
    if (const Mask<V> is_most = is_other & (own > -0.2); SO_UNLIKELY(any(is_most)))
      other = select(is_most, log(-expm1(own)), other);
    return select(is_other, other, own);
  }
};

// The odds of a mixture's variable. Their value may be out of range.
template <class D>
struct Odds {
  Plain<D> value, logarithm;
  D growth;  // The odds over their value.
};

template <class D>
SO_INLINE D growth_of(D x) {
  return with_plain(x / plain(x), 1);
}

// Slopes and all.
template <class D>
SO_INLINE D or_not_a_number(Mask<Plain<D>> is_valid, D f) {
  return f * select(is_valid, Plain<D>(1), Plain<D>(not_a_number()));
}

// The type on which a sum runs, for a result of the type D and so many shapes that move.
template <class D, int kShapes, int kLevels = kDepth<D>>
struct ShapeCarrier {
  using Type = D;
};
template <class D, int kShapes>
struct ShapeCarrier<D, kShapes, 1> {
  using Type = Dual<Plain<D>, kShapes>;
};
template <class D>
struct ShapeCarrier<D, 0, 1> {
  using Type = Plain<D>;
};

// Whether x is above the median, roughly. A gamma variable's is its shape less 1/3, or far less.
template <class V>
SO_INLINE Mask<V> is_above_median(V shape, V other_shape, V odds, bool is_beta) {
  const auto median = [](V p) SO_LAMBDA {
    return select(p < 1, p * greater(p, V(0x1p-10)) * (2.0 / 3), p - 1.0 / 3);
  };
  return (is_beta ? odds * median(other_shape) : odds) > median(shape);
}

// For odds in range. The slopes of D are in any variables.
template <class Central, int kShapes, class D, class V = Plain<D>>
SO_INLINE LogMass<D> smaller_side(PoissonMixture<Central, D> given, D mean, D growth,
                                  Mask<V> is_wanted) {
  using S = typename ShapeCarrier<D, kShapes>::Type;
  PoissonMixture<Central, S> law;
  if constexpr (kDepth<D> == 1) {
    law = {variable<S>(plain(given.a)),
           kShapes > 1 ? variable<S>(plain(given.b), kShapes - 1) : S(plain(given.b)),
           given.a_low,
           given.mean,
           given.odds,
           given.growth,
           given.is_density,
           given.has_halves};
  } else {
    law = given;
  }
  Mask<V> is_upper =
      is_above_median(plain(law.a) + plain(mean), plain(law.b), law.odds, Central::kIsBounded);
  MixtureSum<S> sum = sum_mixture(law, is_upper, is_wanted);
  const Mask<V> is_most = is_wanted & (plain(sum.logarithm.high) > -0.22);
  if (!law.is_density && any(is_most)) {
    is_upper = differ(is_upper, is_most);
    sum = select(is_most, sum_mixture(law, is_upper, is_most), sum);
  }
  if constexpr (kDepth<D> == 1) {
    // An infinite slope would turn the other partials' zeros into NaN.
    D tangent = fma(mean, clamp(sum.in_mean, kLargest<V>), growth * sum.in_log_odds);
    if constexpr (kShapes > 0) tangent = fma(given.a, sum.logarithm.high.slope[0], tangent);
    if constexpr (kShapes > 1) tangent = fma(given.b, sum.logarithm.high.slope[1], tangent);
    return {is_upper, {with_plain(tangent, plain(sum.logarithm.high)), sum.logarithm.low}, 1};
  } else {
    return {is_upper, sum.logarithm, 1};
  }
}

// A density is in the odds, but the slopes of a beta one from 1 on are those in their logarithm.
// Lanes that are not wanted may hold anything.
template <class Central, int kShapes, class D, class V = Plain<D>>
SO_SHARED LogMass<D> mixture(Extended<D> shape, D b, D mean, Odds<D> odds, Mask<V> is_wanted,
                             bool is_density, bool has_halves = false) {
  constexpr bool kIsBeta = Central::kIsBounded;
  const D a = select(is_wanted, shape.high, D(1));
  b = select(is_wanted, b, D(1)), mean = select(is_wanted, mean, D(1));
  const V lowest = kIsBeta ? kFaintOdds<V> / at_most_one(plain(a) + plain(b)) : V(kFaintOdds<V>);
  const V highest = kIsBeta ? reciprocal(lowest) : V(kLargest<V>);
  const V near = select(is_wanted, greater(lesser(odds.value, highest), lowest), V(1));
  const Mask<V> is_low = is_wanted & (odds.value < lowest);
  const Mask<V> is_faint = is_low | (is_wanted & (odds.value > highest));
  D growth = odds.growth;
  V distance = 0;
  if (SO_UNLIKELY(any(is_faint))) {
    // Beside 0 the odds keep their own slopes, which the terms after the power need.
    distance = odds.logarithm - log_normal(near);
    const V shrink = select(is_low, exp(distance), V(0));
    growth = select(is_faint, with_plain(growth * shrink, 1), growth);
  }

  PoissonMixture<Central, D> law{
      a, b, select(is_wanted, shape.low, V(0)), {}, near, {}, is_density, has_halves};
  if constexpr (kDepth<D> == 1) {
    law.mean = plain(mean), law.growth = 1;
  } else {
    law.mean = mean, law.growth = growth;
  }
  LogMass<D> f = smaller_side<Central, kShapes>(law, mean, growth, is_wanted);
  if (is_density) f.logarithm = f.logarithm + -log_in_two_parts(D(near));

  if (SO_UNLIKELY(any(is_faint))) {
    if (!is_density) {
      const Mask<V> turns = is_faint & differ(f.is_upper, !is_low);
      f.logarithm = select(turns, Extended<D>{log1p(-f.mass()), 0}, f.logarithm);
      f.is_upper = differ(f.is_upper, turns);
    }
    const D power = select(is_low, a, -b) - select(law.is_per_odds(f.is_upper), V(1), V(0));
    const D change = with_plain(log_tangent(odds.growth) - log_tangent(growth), distance);
    // The limit of a zero power is no change, where the slopes of the logarithm may overflow.
    D shift = select(power == 0, tangent_of(power) * distance, power * change);
    if (is_density) {
      // At a tiny shape the second term may still count.
      const V second = plain(mean) * (kIsBeta ? plain(a) + plain(b) : V(1)) * near;
      const Mask<V> is_power = second < plain(a) * kEpsilon<V>;
      shift = select(is_low, or_not_a_number(is_power, shift), shift - distance);
    }
    f.logarithm = select(is_faint, f.logarithm + Extended<D>{shift, 0}, f.logarithm);
  }
  if (kDepth<D> > 1 && !is_density)
    f.growth = select(law.is_per_odds(f.is_upper), odds.growth, f.growth);
  return f;
}

template <class V>
SO_INLINE Mask<V> is_poisson_mean(V mean) {
  return (mean >= 0) & (mean <= kLargestPoissonMean<V>);
}

// A stand-in for 0 at which a result has the slopes of its limit there.
template <class D>
SO_INLINE D off_zero(D x) {
  using V = Plain<D>;
  return with_plain(x, select(x < kSmallest<V>, V(kIsSingle<V> ? 0x1p-100 : 0x1p-300), plain(x)));
}

// The law of a gamma variable with the shape a + j. The odds are that variable.
template <int kShapes, class D, class V = Plain<D>>
SO_INLINE D gamma_mixture(Extended<D> a, D mean, Odds<D> y, Mask<V> of_upper, bool is_density) {
  const Mask<V> is_valid = is_shape(plain(a.high)) & is_poisson_mean(plain(mean)) & (y.value >= 0);
  const LogMass<D> f = mixture<GammaDistribution, kShapes>(a, D(1), mean, y, is_valid, is_density);
  const D limit = select(of_upper | everywhere<V>(is_density), V(-infinity()), V(0));
  const D inside = f.of_side(is_density ? f.is_upper : of_upper);
  return or_not_a_number(is_valid, select(y.value > kLargest<V>, limit, inside));
}

struct NoncentralFunction {
  double quantity;

  SO_MEMBER bool is(Quantity wanted) const { return quantity == static_cast<int>(wanted); }
};

// Of (df, nc, x).
struct NoncentralChiSquare : NoncentralFunction {
  static constexpr int kCounts = 0, kReals = 3;

  template <class D, class V = Plain<D>>
  SO_MEMBER D operator()(Counts<V, 0>, Outputs<D, 3> reals) const {
    const D x = off_zero(reals.at[2]);
    const Odds<D> y{plain(x) * 0.5, log(plain(x)) - kLn2<V>, growth_of(x)};
    const bool is_density = is(Quantity::kDensity);
    const D f = gamma_mixture<1, D>({reals.at[0] * 0.5, 0}, reals.at[1] * 0.5, y,
                                    everywhere<V>(is(Quantity::kUpperTail)), is_density);
    return is_density ? f - kLn2<V> : f;
  }
};

// Of (b, x). It has only the tails.
struct RiceTail : NoncentralFunction {
  static constexpr int kCounts = 0, kReals = 2;

  template <class D, class V = Plain<D>>
  SO_MEMBER D operator()(Counts<V, 0>, Outputs<D, 2> reals) const {
    const D b = reals.at[0], x = off_zero(reals.at[1]), growth = growth_of(x);
    const Odds<D> y{plain(x) * (plain(x) * 0.5), fma(log(plain(x)), 2, -kLn2<V>), growth * growth};
    return gamma_mixture<0, D>({1, 0}, b * (b * 0.5), y, everywhere<V>(is(Quantity::kUpperTail)),
                               false);
  }
};

// Of (k in two parts, mu1, mu2). Given the second count j, the first is at most k + j when a gamma
// variable of the shape k + j + 1 is above mu1. Below 0 the two counts change places.
struct Skellam : NoncentralFunction {
  static constexpr int kCounts = 2, kReals = 2;

  template <class D, class V = Plain<D>>
  SO_MEMBER D operator()(Counts<V, 2> counts, Outputs<D, 2> reals) const {
    const Extended<V> count = counts.at[0] + counts.at[1];
    const V k = count.high;
    const bool is_mass = is(Quantity::kDensity);
    const Mask<V> is_mirrored = k < 0, is_whole = is_integer(k) & (abs(k) <= kLargest<V>);
    const D own = select(is_mirrored, reals.at[1], reals.at[0]), x = off_zero(own);
    const D other = select(is_mirrored, reals.at[0], reals.at[1]);
    const V extra = is_mass ? V(1) : select(is_mirrored, V(0), V(1));
    const Extended<V> size = select(is_whole, select(is_mirrored, -count, count), {1, 0});
    const Extended<V> a = size + Extended<V>{extra, 0};
    const Mask<V> of_upper = differ(everywhere<V>(is(Quantity::kLowerTail)), is_mirrored);
    D f = gamma_mixture<0, D>({a.high, a.low}, other, {plain(x), log(plain(x)), growth_of(x)},
                              of_upper, is_mass);
    if (const Mask<V> is_empty = own < kSmallest<V>; SO_UNLIKELY(any(is_empty))) {
      const Mask<V> is_none = is_mass ? k != 0 : !of_upper;
      const D limit = with_plain(f, is_mass ? 0 - plain(other) : V(0));
      f = select(is_empty, select(is_none, D(-infinity()), limit), f);
    }
    const Mask<V> is_valid = is_poisson_mean(plain(own)) & is_poisson_mean(plain(other));
    return or_not_a_number(is_valid & !is_nan(k), select(is_whole, f, D(-infinity())));
  }
};

// Of (dfn, dfd, nc, x). Either df may be infinite.
struct NoncentralFisher : NoncentralFunction {
  static constexpr int kCounts = 0, kReals = 4;

  template <class D, class V = Plain<D>>
  SO_MEMBER D operator()(Counts<V, 0>, Outputs<D, 4> reals) const {
    const D mean = reals.at[2] * 0.5, x = off_zero(reals.at[3]);
    const D own_a = capped(reals.at[0] * 0.5), own_b = capped(reals.at[1] * 0.5);
    // The scales beside which each shape is as good as infinite.
    const V z = plain(x), least = plain(mean) + 1;
    const V for_a = (least + plain(own_b) / at_most_one(z)) * kDwarfing<V>;
    const V for_b = fma(plain(own_a), at_least_one(z), least) * kDwarfing<V>;
    const D a = select(own_a > for_a, D(for_a), own_a), b = select(own_b > for_b, D(for_b), own_b);
    // A shape that the range has capped must still dwarf the gamma variable that is left.
    constexpr Scalar<V> kMostLeft = kVastShape<V> * kEpsilon<V>;
    const Mask<V> is_cut =
        ((a >= kVastShape<V>)&(b < a) & (plain(b) > at_most_one(z) * kMostLeft)) |
        ((b >= kVastShape<V>)&(a < b) & (plain(a) * at_least_one(z) > kMostLeft));
    const Mask<V> is_valid =
        is_shape(plain(a)) & is_shape(plain(b)) &
        (z <= kLargest<V>)&(plain(a) + plain(b) > kFaintOdds<V> * kDwarfing<V> *
                                                      kDwarfing<V>)&is_poisson_mean(plain(mean)) &
        !is_cut;

    Extended<D> log_unit = log_in_two_parts(a) + -log_in_two_parts(b);
    const V unit = plain(a) / plain(b), log_odds = plain(log_unit.high) + log(z);
    const Odds<D> odds{select(is_positive_normal(unit), unit * z, exp(log_odds)), log_odds,
                       growth_of(a) * growth_of(x) / growth_of(b)};
    const bool is_density = is(Quantity::kDensity);
    log_unit.high = select(odds.value < 1, log_unit.high, plain(log_unit.high) - log_tangent(x));
    const LogMass<D> f =
        mixture<BetaDistribution, 2, D>({a, 0}, b, mean, odds, is_valid, is_density);
    return or_not_a_number(is_valid, is_density
                                         ? (f.logarithm + log_unit).rounded()
                                         : f.of_side(everywhere<V>(is(Quantity::kUpperTail))));
  }
};

}  // namespace specialops
