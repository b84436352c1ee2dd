// A tail or the density of a gamma or beta variable whose first shape is a + j, where j is a
// Poisson count. The terms are positive, and gather within a few sqrt(j*) of a known index j*.
//   j* up to 256 for a density, and from   their sum, by the recurrence in the shape (DLMF 8.8.5,
//   40 to 16384 for a tail                8.17.20), from one central tail
//   beyond                                 the trapezoid rule in j: 12 to 16 nodes (26 to 37 in
//                                          float64), each with its own central tail
// Both tails run forward: the lower is summed by parts, as Ding (1992) does.
// Error: within 32 eps + 2 eps times the condition number, of the sum itself.
#pragma once

#include "functions/incomplete/incomplete.h"
#include "functions/stats/normal_masses.h"
#include "functions/stats/poisson_term.h"

namespace specialops {

// First derivatives in the mean and the odds have closed forms, which do not cancel as those of a
// dual number would. So only jets carry them.
template <class D, bool kIsJet = (kDepth<D> > 1)>
struct OnlyOnJets {
  using Type = D;
};
template <class D>
struct OnlyOnJets<D, false> {
  using Type = Plain<D>;
};

// Its variable is at x / y = `odds`, where y = 1 - x for a beta variable, and 1 for a gamma one.
template <class Central, class D>
struct PoissonMixture {
  using V = Plain<D>;
  using X = typename OnlyOnJets<D>::Type;
  static constexpr bool kIsBeta = Central::kIsBounded, kIsJet = kDepth<D> > 1;

  D a, b;
  V a_low;  // What a count has lost in rounding to a.
  X mean;
  V odds;
  X growth;  // The odds over their value.
  bool is_density;
  // The index also takes half-integers from -1/2 on, and every weight is halved, as in the
  // noncentral t law (Lenth, 1989).
  bool has_halves;

  // The smaller of x and y is exact.
  SO_MEMBER Place<V> place() const {
    if constexpr (!kIsBeta) return {odds, 1, 0};
    const V least = lesser(odds, V(1)) / (odds + 1);
    return {select(odds < 1, least, 1 - least), select(odds < 1, 1 - least, least), 0};
  }

  // Those two, with their slopes.
  SO_MEMBER Outputs<X, 2> moving_place(Place<V> at) const {
    const X x = growth * at.x, y = at.y;
    if constexpr (!kIsBeta || !kIsJet) return {x, y};
    const X share = select(at.x < at.y, x, -y) / (x + y);
    return {with_plain(share, at.x), with_plain(-share, at.y)};
  }

  // Where the density's terms stop rising: j (a + j) = mean (a + b + j) x.
  SO_MEMBER V peak(Place<V> at) const {
    const V m = plain(mean), half = (kIsBeta ? fma(-m, at.x, plain(a)) : plain(a)) * 0.5;
    const V side = sqrt(m) * sqrt(kIsBeta ? (plain(a) + plain(b)) * at.x : at.x);
    const V most = greater(greater(abs(half), side), V(kSmallest<V>));
    const V ratio = lesser(abs(half), side) / most, root = most * sqrt_normal(fma(ratio, ratio, 1));
    return select(half > 0, side * (side / (root + half)), root - half);
  }

  // Whether the slopes leave out one power of the odds, which would otherwise cancel later: those
  // of a density, unless it is nearer to the top, and a jet of a lower tail that starts straight.
  SO_MEMBER Mask<V> is_per_odds(Mask<V> is_upper) const {
    if (is_density) return everywhere<V>(!kIsBeta) | (odds < 1);
    return everywhere<V>(kIsJet) & (a == 1) & (odds < 1) & !is_upper;
  }
};

template <class D>
struct MixtureSum {
  Extended<D> logarithm;
  Plain<D> in_mean, in_log_odds;

  friend SO_MEMBER MixtureSum select(Mask<D> mask, MixtureSum a, MixtureSum b) {
    return {select(mask, a.logarithm, b.logarithm), select(mask, a.in_mean, b.in_mean),
            select(mask, a.in_log_odds, b.in_log_odds)};
  }
};

// The logarithm of the lower tail at the shape p less that at p + 1, which is the density in the
// log odds over p.
template <class Central, class D, class V>
SO_INLINE Extended<D> log_central_step(const PoissonMixture<Central, D>& law, Extended<D> p,
                                       Place<V> at, Mask<V> is_per_odds) {
  const Extended<V> shape{plain(p.high), p.low};
  Extended<D> step;
  if constexpr (Central::kIsBounded) {
    const Extended<V> x = Central::exactly(at.x, at.y, V(0)),
                      y = Central::exactly(at.y, at.x, V(0));
    const Extended<D> n = p + Extended<D>{law.b, 0};
    const Extended<V> total{plain(n.high), n.low};
    const V gap = (plain(law.b) * x + -(shape * y)).rounded();
    step = log_poisson_term(p, total * x, gap) +
           log_poisson_term(Extended<D>{law.b, 0}, total * y, -gap) +
           -log_poisson_term(n, total, V(0)) + log_in_two_parts(law.b) + -log_in_two_parts(n.high);
  } else {
    step = log_poisson_term(p, Extended<V>{at.x, 0}, (at.x - shape.high) - shape.low);
  }
  if constexpr (kDepth<D> > 1) {
    const V left_out = select(is_per_odds, V(1), V(0));
    const D change = log_tangent(law.growth);
    D power = p.high - left_out, decay = tangent_of(law.growth) * at.x;
    if (const Mask<V> is_high = at.x > at.y; Central::kIsBounded && any(is_high)) {
      power = select(is_high, -(law.b + left_out), power);
      decay = select(is_high, tangent_of(1 / law.growth) * at.y, decay);
    }
    if constexpr (Central::kIsBounded) decay = (p.high + law.b) * log_tangent(decay + 1);
    step.high = step.high + (power * change - decay);
    const Mask<V> is_large = (p.high > kLargeShape) | (law.b > kLargeShape);
    if (Central::kIsBounded && any(is_large)) {
      const auto [x, y] = law.moving_place(at).at;
      const D n = p.high + law.b, of_total = log_tangent(n);
      const D gap = with_plain(law.b * x - p.high * y,
                               BetaDistribution::gap_from_mean(shape.high, plain(law.b), at));
      const D of_y = -log_tangent(fma(law.growth, at.x, at.y));
      const D of_x = select(at.x < at.y, change + of_y, -log_tangent(at.y / law.growth + at.x));
      const D tangent = poisson_term_tangent(p.high, plain(n) * at.x, gap, of_total + of_x) +
                        poisson_term_tangent(law.b, plain(n) * at.y, -gap, of_total + of_y) -
                        poisson_term_tangent(n, plain(n), D(0), of_total);
      const D whole = tangent + log_tangent(law.b) - of_total - change * left_out;
      step.high = select(is_large, with_plain(whole, plain(step.high)), step.high);
    }
  }
  return step;
}

// Of a function with these three derivatives, over a step that is a jet's tangent.
template <class D>
SO_INLINE D cubic_change(D step, D first, D second, D third) {
  return step * fma(step, fma(step, third * (1.0 / 6), second * 0.5), first);
}

// The central tail at a shape, over that step, times `scale`.
template <class Central, class D, class V>
SO_INLINE D central_tail_in_steps(const PoissonMixture<Central, D>& law, Extended<D> shape,
                                  Place<V> at, Mask<V> is_upper, V scale) {
  // What the shape has lost in rounding moves the tail as this change of x does.
  const D p = shape.high;
  at.low_part = Central::kIsBounded ? -shape.low * (at.y / (plain(p) + plain(law.b))) : -shape.low;
  Shapes<D, Central::kShapes> shapes{p};
  if constexpr (Central::kIsBounded) shapes.at[1] = law.b;
  Tail<D> tail = shared_tail<Central, D>(shapes, at, everywhere<V>(false));
  if constexpr (kDepth<D> > 1) {
    // The signed rate r obeys (log r)' = score - r in the log odds.
    const D change = log_tangent(law.growth), rate = select(tail.is_upper, -tail.rate, tail.rate);
    const V skew = Central::kIsBounded ? at.y - at.x : V(1);
    const D curvature = Central::kIsBounded ? (p + law.b) * -(at.x * at.y) : D(-at.x);
    const D first = tail.log_rate_slope + skew, second = curvature - rate * first;
    const D bent = fma(first, first, second), third = curvature * skew - rate * bent;
    tail.tangent = fma(rate, cubic_change(change, D(1), first, bent), tail.tangent);
    tail.rate = times_exp(tail.rate, cubic_change(change, first, second, third));
  }
  const D own = p * scale / tail.rate;
  const Mask<V> is_other = differ(tail.is_upper, is_upper);
  if (!any(is_other)) return own;
  const D mass = tail.mass();
  return select(is_other, own * ((1 - mass) / mass), own);
}

// The indices that a sum takes: `runs` of them, `stride` apart from base + offset, each with
// `steps` more after it.
template <class V>
struct MixtureWindow {
  // The Poisson weights are negligible past this many deviations, and this many terms more.
  static constexpr Scalar<V> kReach = kIsSingle<V> ? 5.8 : 8.8, kExtra = kIsSingle<V> ? 7 : 14;
  Mask<V> is_wide;
  V base, offset, stride, runs, steps, weight;

  template <class Law>
  SO_MEMBER MixtureWindow(V centre, const Law& law) {
    // A sum is the cheaper up to here. In float32 a heavy tail's quantile cannot bear its rounding.
    V longest = kIsSingle<V> ? 4096 : 16384;
    if constexpr (kIsSingle<V> && Law::kIsBeta) longest = select(law.b < 0.5, V(40), V(512));
    is_wide = centre > (law.is_density ? V(256) : longest);
    const V deviation = sqrt(centre);
    base = nearest_integer(greater(fma(deviation, -kReach, centre), V(0)));
    // Far from 0 the half-integers' sum is that of the integers.
    const Mask<V> has_two = everywhere<V>(law.has_halves) & (base == 0);
    offset = 0, stride = 0.5, runs = select(has_two, V(2), V(1));
    steps = nearest_integer(fma(deviation, kReach, centre + kExtra)) - base;
    weight = select(has_two, V(0.5), V(1));
    if (!any(is_wide)) return;

    // The central factor adds its curvature to the weights'. A tail's may do so on one side only.
    const V shape = plain(law.a) + centre, b = plain(law.b) + 1;
    const V sharpness = sqrt(fma(centre / shape, Law::kIsBeta ? b / (shape + b) : V(1), 1));
    constexpr Scalar<V> kSpacing = kIsSingle<V> ? 1 : 0.69, kSkew = kReach * kReach / 6;
    const V nodes = nearest_integer((law.is_density ? V(1) : sharpness) * (2 * kReach / kSpacing));
    base = select(is_wide, centre, base);
    stride = select(is_wide, deviation * kSpacing / sharpness, stride);
    offset = select(is_wide, fma(stride, fma(nodes, -0.5, 0.5), kSkew), offset);
    runs = select(is_wide, nodes, runs), steps = select(is_wide, V(0), steps);
    weight = select(is_wide, stride, weight);
  }
};

// Sums of terms, and for their first derivatives in the mean and in the log odds.
template <class D>
struct MixtureTotals {
  D terms;
  Plain<D> steps, rates;
};

// Totals in units of exp(level), which follows the largest of those that are added.
template <class D>
struct LevelledTotals {
  using V = Plain<D>;
  D level;
  MixtureTotals<D> totals;

  SO_MEMBER void add(Mask<V> mask, D own_level, MixtureTotals<D> own) {
    const Mask<V> is_higher = mask & (own_level > level);
    const D less = exp(select(is_higher, level - own_level, own_level - level));
    const auto sum = [&](auto old, auto added, auto share) SO_LAMBDA {
      const auto least = select(is_higher, old, added), most = select(is_higher, added, old);
      return select(mask, fma(least, share, most), old);
    };
    totals = {sum(totals.terms, own.terms, less), sum(totals.steps, own.steps, plain(less)),
              sum(totals.rates, own.rates, plain(less))};
    level = select(is_higher, own_level, level);
  }
};

// The first three forward differences of a sequence, over its term. The ratio of its neighbours is
// 1 + c / shape - y, and the shape grows by 1.
template <class D>
SO_OUTLINE Outputs<D, 3> relative_differences(D c, D shape, D y) {
  const D beyond = reciprocal(shape + 2), share = c / shape;
  const D fall = share / (shape + 1), next_fall = fall * shape * beyond;
  const D rise = share - y, next_rise = rise - fall;
  const D third = rise * fma(next_rise, next_rise - next_fall, -next_fall) -
                  next_rise * (fall + next_fall) + fall * beyond * 2;
  return {rise, fma(rise, next_rise, -fall), third};
}

template <class Central, class D>
struct MixtureTerms {
  using V = Plain<D>;
  using X = typename OnlyOnJets<D>::Type;
  static constexpr bool kIsBeta = Central::kIsBounded;

  PoissonMixture<Central, D> law;
  Place<V> at;
  Mask<V> is_upper;
  X x, y;
  V pivot;  // A density's rates are measured from this index.
  V unit;  // Shapes are in this unit, and steps start at exp(log_scale), so that sums are in range.
  V log_scale;
  // Where neighbouring central terms are nearly equal, the weights' derivatives cancel. A jet then
  // takes those in the mean from the terms' differences, and this is the mean's tangent.
  Mask<V> is_by_differences = everywhere<V>(false);
  X shift = 0;

  SO_MEMBER MixtureTerms(PoissonMixture<Central, D> law, Place<V> at, Mask<V> is_upper, V centre,
                         V rise)
      : law(law), at(at), is_upper(is_upper) {
    const Outputs<X, 2> moving = law.moving_place(at);
    x = moving.at[0], y = moving.at[1];
    const V a = plain(law.a);
    pivot = greater(nearest_integer(centre), select(a < 0.5, V(1), V(0)));
    unit = reciprocal(a + (centre + 1));
    // The steps rise to their peak, and a far upper tail is a small share of its step.
    const V steepness =
        log_normal(fma(mean_shape(), unit, 1)) - log_normal(at_most_one(a + centre));
    log_scale = nearest_integer(fma(steepness, 0.45, rise * -1.4));
  }

  SO_MEMBER V mean_shape() const { return kIsBeta ? plain(law.b) * at.x : at.x; }

  SO_MEMBER void choose_differences(V base, V centre) {
    const V rise = mean_shape() / (plain(law.a) + centre) - at.y;
    const Mask<V> is_flat = (rise * rise * (centre + 1) < 1) & (plain(law.a) + base > 1);
    is_by_differences = is_flat & everywhere<V>(!law.has_halves);
    shift = tangent_of(law.mean);
    law.mean = select(is_by_differences, X(plain(law.mean)), law.mean);
  }

  // What the shift adds to a term: of a density over the term, and of a tail over its step.
  SO_MEMBER D shifted(D shape) const {
    const V ahead = law.is_density ? 0 : 1;
    const D c = kIsBeta ? (law.b - ahead) * x : x;
    const auto [first, second, third] = relative_differences<D>(c, shape + ahead, y).at;
    if (law.is_density) return cubic_change(shift, first, second, third);
    return cubic_change(shift, D(1), first, second) * select(is_upper, V(1), V(-1));
  }

  // Of the weight times the central step, at the index j.
  SO_MEMBER Extended<D> logarithm(V j) const {
    Extended<D> weight{D(0) - law.mean, 0};
    if (any(j > 0)) {
      const V m = plain(law.mean);
      const Extended<V> own = log_poisson_term(Extended<V>{j, 0}, Extended<V>{m, 0}, m - j);
      const X tangent = log_tangent(law.mean) * j - tangent_of(law.mean);
      weight = select(j > 0, Extended<D>{D(own.high) + tangent, own.low}, weight);
    }
    const Extended<D> shape = Extended<D>{law.a, law.a_low} + Extended<D>{j, 0};
    return weight + log_central_step(law, shape, at, law.is_per_odds(is_upper));
  }

  // That at j + d less that at j, without their common part, which may dwarf it.
  SO_MEMBER D change(V j, V d) const {
    const D shape = law.a + j;
    D ratio = x / shape, curved = -log_factorial_curve(shape, d) - log_factorial_curve(j, d);
    if constexpr (kIsBeta) {
      const D total = shape + (law.b - 1);
      ratio = ratio * total, curved = curved + log_factorial_curve(total, d);
    }
    return fma(log(ratio * (law.mean / j)), d, curved);
  }

  // Of the indices from j to j + steps. `step` is the weight times the central step. Of an upper
  // tail `part` is the weight times the central tail, and of a lower one the central step times the
  // weights so far.
  SO_MEMBER MixtureTotals<D> run(V base, V offset, V steps) const {
    const V first = base + offset, scale = exp_in_range(log_scale);
    D step = scale, part = scale, last = 1;
    MixtureTotals<D> sum{0, scale, 0};
    if (!law.is_density) {
      const Extended<D> shape = Extended<D>{law.a, law.a_low} + Extended<D>{base, 0} +
                                Extended<D>{offset + select(is_upper, V(0), steps), 0};
      const D ratio =
          central_tail_in_steps(law, shape, at, is_upper, select(is_upper, scale, V(1)));
      part = select(is_upper, ratio, part), last = select(is_upper, last, ratio);
    }
    if (kIsBeta && law.has_halves) {
      const V at_minus_half = scale / (plain(law.mean) * 2 * mean_shape());
      sum.steps = select(first == 0.5, scale + at_minus_half, scale);
    }
    V lost = 0;
    D moved = 0;
    for (V i = 0;; i = i + 1) {
      const V j = first + i;
      const D shape = law.a + j;
      const Mask<V> goes_on = i < steps;
      if (law.is_density) {
        const D density = step * (shape * unit);
        sum.terms = sum.terms + density;
        sum.rates = fma(plain(density), ((base - pivot) + offset + i) * unit, sum.rates);
      } else {
        sum.terms = select(goes_on, sum.terms + part, sum.terms);
        sum.rates = fma(plain(step), plain(shape) * unit, sum.rates);
      }
      if constexpr (kDepth<D> > 1) {
        if (any(is_by_differences))
          moved = fma(law.is_density ? step * (shape * unit) : step, shifted(shape), moved);
      }
      if (!any(goes_on)) break;
      const X of_weight = divide(select(goes_on, law.mean, X(0)), j + 1);
      // Neighbouring central steps have the ratio whole + rest. Rounding one that stays near 1
      // would err the same way each time.
      D rest = reciprocal(shape + 1) * x;
      V whole = 0;
      if constexpr (kIsBeta) {
        const Mask<V> is_near_one = (at.x > at.y) & (shape > 1);
        rest = select(is_near_one, fma(law.b - 1, rest, -y), (shape + law.b) * rest);
        whole = select(is_near_one, V(1), V(0));
      }
      const D next = step * (kIsBeta ? fma(rest, of_weight, of_weight * whole) : rest * of_weight);
      if (!law.is_density) {
        D lower = fma(part, rest, kIsBeta ? next + lost : next);
        if constexpr (kIsBeta) {
          lost = fast_two_sum(plain(part) * whole, plain(lower)).low;
          lower = fma(part, whole, lower);
        }
        part = select(goes_on, select(is_upper, (part + step) * of_weight, lower), part);
      }
      step = next, sum.steps = sum.steps + plain(next);
    }
    if (!law.is_density) sum.terms = fma(part, last, sum.terms);
    if constexpr (kDepth<D> > 1)
      sum.terms = select(is_by_differences, sum.terms + moved, sum.terms);
    return sum;
  }

  // The slope in the log odds of the log density at the pivot, whose two terms cancel.
  SO_MEMBER V score() const {
    const V left_out = select(law.is_per_odds(is_upper), V(1), V(0));
    const Extended<V> shape =
        Extended<V>{plain(law.a), law.a_low} + Extended<V>{pivot - left_out, 0};
    if constexpr (kIsBeta) {
      const Extended<V> falling = exact_sum(plain(law.b), left_out);
      return (shape * Central::exactly(at.y, at.x, V(0)) +
              -(falling * Central::exactly(at.x, at.y, V(0))))
          .rounded();
    } else {
      return (shape + Extended<V>{-at.x, 0}).rounded();
    }
  }
};

// A density's value is that in the log odds.
template <class Central, class D, class V = Plain<D>>
SO_OUTLINE MixtureSum<D> sum_mixture(PoissonMixture<Central, D> law, Mask<V> is_upper,
                                     Mask<V> is_wanted) {
  using Window = MixtureWindow<V>;
  const Place<V> at = law.place();
  const V m = plain(law.mean), peak = law.peak(at);
  V centre = law.is_density ? peak : select(is_upper, greater(peak, m), lesser(peak, m));
  centre = select(is_wanted, centre, V(0));
  const Window window(centre, law);
  const V rise = select(window.is_wide, V(0), lesser(centre, V(Window::kReach * Window::kReach)));
  MixtureTerms<Central, D> terms(law, at, is_upper, centre, rise);
  if constexpr (kDepth<D> > 1) terms.choose_differences(window.base, centre);

  Extended<D> at_base{0, 0};
  LevelledTotals<D> sum{0, {0, 0, 0}};
  for (V run = 0; any(run < window.runs); run = run + 1) {
    const Mask<V> is_live = run < window.runs;
    const V offset = fma(select(is_live, run, V(0)), window.stride, window.offset);
    const bool is_first = !any(run > 0);
    D level = 0;
    if (is_first || any(is_live & !window.is_wide)) {
      const Extended<D> own = terms.logarithm(window.base + run * 0.5);
      if (is_first) at_base = own;
      if (!is_first) level = (own + -at_base).rounded();
    }
    if (any(window.is_wide))
      level = select(window.is_wide, terms.change(window.base, offset), level);
    const auto own = terms.run(window.base, offset, select(is_live, window.steps, V(0)));
    if (is_first) sum = {level, own};
    if (!is_first) sum.add(is_live, level, own);
  }

  const V size = law.is_density ? window.weight / terms.unit : window.weight;
  const Extended<V> log_size = log_extended(size) + Extended<V>{-terms.log_scale, 0};
  const auto [total, steps, rates] = sum.totals;
  const V per_step = steps / plain(total), per_rate = rates / plain(total) / terms.unit;
  MixtureSum<D> result{
      at_base + Extended<D>{sum.level, 0} + log_in_two_parts(greater(total, D(kSmallest<V>))) +
          Extended<D>{log_size.high, log_size.low},
      select(is_upper, per_step, -per_step), select(is_upper, -per_rate, per_rate)};
  if (law.is_density) {
    result.in_mean = fma(per_step * terms.unit, terms.mean_shape(), -at.y);
    result.in_log_odds = fma(per_rate, at.y, terms.score());
  }
  if (Central::kIsBounded && law.has_halves && any(!is_upper)) {
    // The index -1/2 stands for the mass below 0.
    const Extended<D> below = Extended<D>{D(0) - law.mean, 0} +
                              Extended<D>{D(0) + log(scaled_normal_tail(sqrt(law.mean * 2))), 0};
    const D excess = (below + -result.logarithm).rounded();
    const Mask<V> is_more = excess > 0;
    const D less = exp(select(is_more, -excess, excess));
    const V share = select(is_more, plain(less), V(1)) / (plain(less) + 1);
    const Extended<D> both = select(is_more, below, result.logarithm) + Extended<D>{log1p(less), 0};
    result = select(is_upper, result, {both, result.in_mean * share, result.in_log_odds * share});
  }
  return result;
}

}  // namespace specialops
