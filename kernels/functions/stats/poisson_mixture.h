// A tail or the density of a gamma or beta variable whose first shape is a + j, where j is a
// Poisson count. The terms are positive, and gather within a few sqrt(j*) of a known index j*.
//   j* < 512 (4096 in float64; 256 for a density)   their sum, by the recurrence in the shape
//                                                   (DLMF 8.8.5, 8.17.20), from one central tail
//   beyond                                          the trapezoid rule in j, with 16 (36) nodes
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

  // Where the density's terms stop rising: j (a + j) = mean (a + b + j) x.
  SO_MEMBER V peak(Place<V> at) const {
    const V m = plain(mean), half = (kIsBeta ? fma(-m, at.x, plain(a)) : plain(a)) * 0.5;
    const V side = sqrt(m) * sqrt(kIsBeta ? (plain(a) + plain(b)) * at.x : at.x);
    const V most = greater(greater(abs(half), side), V(kSmallest<V>));
    const V ratio = lesser(abs(half), side) / most, root = most * sqrt_normal(fma(ratio, ratio, 1));
    return select(half > 0, side * (side / (root + half)), root - half);
  }

  // Whether a jet leaves out one power of the odds: a density always, and a lower tail if it is
  // straight, since the exponential of its logarithm would cancel.
  SO_MEMBER Mask<V> is_per_odds(Mask<V> is_upper) const {
    return everywhere<V>(is_density) | (everywhere<V>(kIsJet) & (a == 1) & (odds < 1) & !is_upper);
  }
};

template <class D>
struct MixtureSum {
  Extended<D> logarithm;
  Plain<D> in_mean, in_log_odds;
};

// The logarithm of the lower tail at the shape p less that at p + 1, which is the density in the
// log odds over p.
template <class Central, class D, class V>
SO_INLINE Extended<D> log_central_step(const PoissonMixture<Central, D>& law, Extended<D> p,
                                       Place<V> at, Mask<V> is_per_odds) {
  const Extended<V> shape{plain(p.high), p.low};
  Extended<D> step;
  if constexpr (Central::kIsBounded) {
    const Extended<V> x = Central::exactly(at.x, at.y, V(0)), y = Central::exactly(at.y, at.x, V(0));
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
    if (Central::kIsBounded && any(at.x > at.y))
      power = -(law.b + left_out), decay = tangent_of(1 / law.growth) * at.y;
    if constexpr (Central::kIsBounded) decay = (p.high + law.b) * log_tangent(decay + 1);
    step.high = step.high + (power * change - decay);
  }
  return step;
}

// The central tail at the shape p, over that step.
template <class Central, class D, class V>
SO_INLINE D central_tail_in_steps(const PoissonMixture<Central, D>& law, D p, Place<V> at,
                                  Mask<V> is_upper) {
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
    const auto series = [&](D c1, D c2, D c3) SO_LAMBDA {
      return change * fma(change, fma(change, c3 * (1.0 / 6), c2 * 0.5), c1);
    };
    tail.tangent = fma(rate, series(D(1), first, bent), tail.tangent);
    tail.rate = times_exp(tail.rate, series(first, second, third));
  }
  const D own = p / tail.rate;
  const Mask<V> is_other = differ(tail.is_upper, is_upper);
  if (!any(is_other)) return own;
  const D mass = tail.mass();
  return select(is_other, own * ((1 - mass) / mass), own);
}

// Which indices a sum takes: `runs` of them, `stride` apart, each with `steps` more after it.
template <class V>
struct MixtureWindow {
  // The Poisson weights are negligible past this many deviations, and this many terms more.
  static constexpr Scalar<V> kReach = kIsSingle<V> ? 5.8 : 8.8, kExtra = kIsSingle<V> ? 7 : 14;
  static constexpr int kNodes = kIsSingle<V> ? 16 : 36;
  V start, stride, runs, steps, weight;

  SO_MEMBER MixtureWindow(V centre, bool is_density, bool has_halves) {
    const Mask<V> is_wide = centre > (is_density ? 256 : kIsSingle<V> ? 512 : 4096);
    const V deviation = sqrt(centre);
    const V first = nearest_integer(greater(fma(deviation, -kReach, centre), V(0)));
    // Far from 0 the half-integers' sum is that of the integers.
    const Mask<V> has_two = everywhere<V>(has_halves) & (first == 0);
    // On this grid the nodes are exact.
    const V coarse = centre * 8;
    const V spacing = greater(deviation * (kIsSingle<V> ? 0.75 : 0.5), coarse * kEpsilon<V>);
    stride = select(is_wide, (spacing + coarse) - coarse, V(0.5));
    start = select(is_wide, fma(stride, 0.5 - kNodes / 2, (centre + coarse) - coarse), first);
    runs = select(is_wide, V(kNodes), select(has_two, V(2), V(1)));
    steps = select(is_wide, V(0), nearest_integer(fma(deviation, kReach, centre + kExtra)) - first);
    weight = select(is_wide | has_two, stride, V(1));
  }
};

// The density is in the log odds, but its slopes are those of the density in the odds.
template <class Central, class D, class V = Plain<D>>
SO_OUTLINE MixtureSum<D> sum_mixture(PoissonMixture<Central, D> law, Mask<V> is_upper,
                                     Mask<V> is_wanted) {
  using X = typename OnlyOnJets<D>::Type;
  using Window = MixtureWindow<V>;
  constexpr bool kIsBeta = Central::kIsBounded;
  const Place<V> at = law.place();
  const V m = plain(law.mean), peak = law.peak(at);
  const V centre = law.is_density ? peak : select(is_upper, greater(peak, m), lesser(peak, m));
  const Window window(select(is_wanted, centre, V(0)), law.is_density, law.has_halves);

  X x = law.growth * at.x, y = at.y;
  if constexpr (kIsBeta && kDepth<X> > 0) {
    const X whole = x + at.y;
    x = with_plain(select(at.x < at.y, x / whole, -at.y / whole), at.x);
    y = with_plain(-x, at.y);
  }
  // The steps rise to their peak, and a far upper tail is a small share of its step.
  const V unit = reciprocal(plain(law.a) + (centre + 1));
  const V steepness = (kIsBeta ? plain(law.b) * at.x : at.x) * unit;
  const V rise = select(window.steps > 0, lesser(centre, V(Window::kReach * Window::kReach)), V(0));
  const V log_scale = nearest_integer(fma(log_normal(steepness + 1), 0.4, rise * -1.4));
  const V scale = exp_in_range(log_scale);

  Extended<D> level{0, 0};
  D total = 0;
  V of_steps = 0, of_rates = 0;
  for (V run = 0; any(run < window.runs); run = run + 1) {
    const Mask<V> is_live = run < window.runs;
    const V first = fma(select(is_live, run, V(0)), window.stride, window.start);
    const V steps = select(is_live, window.steps, V(0));
    const Extended<D> p = Extended<D>{law.a, 0} + Extended<D>{first, 0};

    Extended<D> term{-law.mean + D(0), 0};
    if (any(first > 0)) {
      const auto own = log_poisson_term(Extended<V>{first, 0}, Extended<V>{m, 0}, m - first);
      const X tangent = log_tangent(law.mean) * first - tangent_of(law.mean);
      term = select(first > 0, Extended<D>{(tangent + own.high) + D(0), own.low}, term);
    }
    term = term + log_central_step(law, p, at, law.is_per_odds(is_upper));

    // `step` is the weight times the central step. Of an upper tail `part` is the weight times the
    // central tail, and of a lower one the central step times the weights so far.
    D step = scale, part = scale, sum = 0, last = 1;
    V own_steps = scale, own_rates = 0;
    if (!law.is_density) {
      const D ratio = central_tail_in_steps(law, p.high + select(is_upper, V(0), steps), at, is_upper);
      part = select(is_upper, ratio * scale, part), last = select(is_upper, last, ratio);
    }
    if (kIsBeta && law.has_halves) {
      const V before = scale / (m * 2 * at.x * plain(law.b));
      own_steps = select(first == 0.5, scale + before, scale);
    }
    for (V i = 0;; i = i + 1) {
      const V j = first + i;
      const D shape = law.a + j;
      const Mask<V> goes_on = i < steps;
      if (law.is_density) {
        const D density = step * (shape * unit);
        sum = sum + density;
        own_rates = fma(plain(density), ((plain(law.a) - 1) + j) * unit, own_rates);
      } else {
        sum = select(goes_on, sum + part, sum);
        own_rates = fma(plain(step), plain(shape) * unit, own_rates);
      }
      if (!any(goes_on)) break;
      const X of_weight = law.mean * select(goes_on, reciprocal(j + 1), V(0));
      // Neighbouring central steps have the ratio whole + rest. Rounding one that stays near 1
      // would err the same way each time.
      const D inverse = reciprocal(shape + 1);
      D rest = inverse * x;
      V whole = 0;
      if constexpr (kIsBeta) {
        const Mask<V> is_near_one = (at.x > at.y) & (shape > 1);
        rest = select(is_near_one, fma(law.b - 1, rest, -y), (shape + law.b) * rest);
        whole = select(is_near_one, V(1), V(0));
      }
      const D next = step * (kIsBeta ? fma(rest, of_weight, of_weight * whole) : rest * of_weight);
      if (!law.is_density) {
        const D upper = (part + step) * of_weight, added = fma(part, rest, next);
        const D lower = kIsBeta ? fma(part, whole, added) : added;
        part = select(goes_on, select(is_upper, upper, lower), part);
      }
      step = next, own_steps = own_steps + plain(next);
    }
    if (!law.is_density) sum = fma(part, last, sum);

    if (!any(run > 0)) {
      level = term, total = sum, of_steps = own_steps, of_rates = own_rates;
      continue;
    }
    const D excess = (term + -level).rounded();
    const Mask<V> is_higher = is_live & (excess > 0);
    const D less = exp(select(is_higher, -excess, excess));
    const D old_share = select(is_higher, less, D(1));
    const D share = select(is_higher, D(1), less);
    level = select(is_higher, term, level);
    total = select(is_live, fma(total, old_share, sum * share), total);
    of_steps = select(is_live, fma(of_steps, plain(old_share), own_steps * plain(share)), of_steps);
    of_rates = select(is_live, fma(of_rates, plain(old_share), own_rates * plain(share)), of_rates);
  }

  if (kIsBeta && law.has_halves && any(!is_upper)) {
    const D share = exp((Extended<D>{-law.mean + D(0), 0} + -level).rounded() + log_scale);
    const D below_zero = share * (scaled_normal_tail(sqrt(law.mean * 2)) / window.weight);
    total = select(is_upper, total, total + below_zero);
  }

  const V per_step = of_steps / plain(total), per_rate = of_rates / plain(total) / unit;
  const V size = law.is_density ? window.weight / unit : window.weight;
  const Extended<V> log_size = log_extended(size) + Extended<V>{-log_scale, 0};
  MixtureSum<D> result{level + log_in_two_parts(greater(total, D(kSmallest<V>))) +
                           Extended<D>{log_size.high, log_size.low},
                       select(is_upper, per_step, -per_step), select(is_upper, -per_rate, per_rate)};
  if (law.is_density) {
    result.in_mean = fma(per_step * unit, kIsBeta ? plain(law.b) * at.x : at.x, -at.y);
    result.in_log_odds = fma(per_rate, at.y, -(kIsBeta ? (plain(law.b) + 1) * at.x : at.x));
  }
  return result;
}

}  // namespace specialops
