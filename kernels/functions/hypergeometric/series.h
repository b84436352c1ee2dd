// The hypergeometric series (DLMF 16.2.1), with up to two upper parameters and one lower.
#pragma once

#include "functions/hypergeometric/attempt.h"
#include "functions/hypergeometric/parameters.h"

namespace specialops {

// A bound on the ratio of each term past the k-th to the one before, over |x|. It holds since every
// quotient of two linear factors moves steadily to 1. `upper` has the sizes of the a + k.
template <class V, class... Upper>
SO_INLINE V later_ratios(V k, V c, Upper... upper) {
  const V lower = k + c, least = lesser(lower, k + 1), most = greater(lower, k + 1);
  const V given[] = {upper..., V(0)};
  V top = 1;
  if constexpr (sizeof...(upper) == 1) top = greater(given[0], least);
  if constexpr (sizeof...(upper) == 2)
    top = greater(greater(given[0], given[1]), most) * greater(lesser(given[0], given[1]), least);
  return select(lower > 0, top / most / least, V(infinity()));
}

// The same for the k-th ratio alone, with two upper parameters of at most this size.
template <class V>
SO_INLINE V ratio_at(V k, V largest, V c) {
  return (largest + k) / (c + k) * ((largest + k) / (k + 1));
}

// The first term. It is small where the second would be too large.
template <class V>
SO_INLINE V first_term_for(V c) {
  if constexpr (kIsSingle<V>) {
    return 1;
  } else {
    return select(abs(c) < 0x1p-400, V(0x1p-500), V(1));
  }
}

// A lane that has ended must not go on while others do.
template <class V, class X>
SO_INLINE X unless_ended(Mask<V> active, const X& x, const X& otherwise) {
  if constexpr (V::kLanes == 1) {
    return x;
  } else {
    return select(active, x, otherwise);
  }
}

// Whether the term exceeds its threshold, in the value or in any slope.
template <class F, class V = Plain<F>>
SO_INLINE Mask<V> still_counts(F term, F threshold) {
  if constexpr (kDepth<F> == 0) {
    return term > threshold + kVanishedSize<V>;
  } else {
    Mask<V> counts = still_counts(term.value, threshold.value);
    SO_UNROLL
    for (int k = 0; k < F::kSlopes; ++k)
      counts = counts | still_counts(term.slope[k], threshold.slope[k]);
    return counts;
  }
}

// The error of a sum over its size, in epsilons, given the size of its terms times their numbers.
// Each step rounds a few times, and the later terms inherit that.
template <class V>
SO_INLINE V error_per_size(V size, V moment) {
  return fma(moment / (size + kSmallest<V>), 0.75, 2);
}

template <class F, int kUpper, bool kHasLower = true>
struct HypergeometricSeries {
  using V = Plain<F>;
  Parameters<F, kUpper> upper;
  Extended<F> lower;
  V degree;
  // Lanes in which `slope` is to be the sum of the terms, each over lower + k.
  Mask<V> wants_quotients;
  // Lanes in which the terms rise again, but only long after they have become negligible.
  Mask<V> is_asymptotic;

  // Whether no term past the k-th can be larger than it, while the series is of any use.
  SO_MEMBER Mask<V> has_settled(V k, V size) const {
    const V c = plain(lower.high);
    const auto at = [&](int i, V shift) SO_LAMBDA { return abs(plain(upper.at[i].high) + shift); };
    if constexpr (!kHasLower) {
      return k * fma(-size, at(0, 0) + at(1, 0), 1) >= at(0, 0) * at(1, 0) * size * 2;
    } else if constexpr (kUpper == 0) {
      return later_ratios(k, c) * size < 0.96;
    } else if constexpr (kUpper == 1) {
      return later_ratios(k, c, at(0, k)) * size < 0.96;
    } else {
      const Mask<V> settles = later_ratios(k, c, at(0, k), at(1, k)) * size < 0.96;
      if (!SO_UNLIKELY(any(is_asymptotic))) return settles;
      return settles | (is_asymptotic & (ratio_at(k, greater(at(0, 0), at(1, 0)), c) * size < 0.9));
    }
  }

  // Lanes that are not wanted, or that would take too many terms, have no estimate.
  template <class N, class Z>
  SO_MEMBER Estimate<F, Z> sum(Mask<V> wanted, Z x, Precision precision) const {
    constexpr Scalar<V> kMost = kMostHypergeometricTerms<V>;
    wanted = wanted & ((degree < kMost) | is_asymptotic | has_settled(kMost, modulus_of(x)));
    if (!any(wanted)) return no_estimate<F, Z>();
    const V first = first_term_for(plain(lower.high));
    const auto term = tracked(Z(1) * F(first));
    Progress<LikeVariable<Z, F>> sums{term, term, {0, 0}, 0, 0, -log_of_power(first), wanted};
    if constexpr (kIsWide<N>) sums = leading_terms<N>(sums, x, precision);
    if (any(sums.has_ended)) {
      precision.epsilon = kEpsilon<V>;
      add_terms<V>(sums, x, precision, precision.negligible());
    }
    const V unit = error_per_size(plain(sums.value.size), sums.moment) * kEpsilon<V>;
    const auto ended = [&](const auto& sum) SO_LAMBDA {
      return with_relative_error(with_error(sum, unit), precision.left_out<V>());
    };
    Estimate<F, Z> result{ended(sums.value), {0, 0}, constant_in<F>(sums.exponent), 0};
    if constexpr (kHasSlope) {
      result.slope = ended(sums.slope);
      result.slope.size = result.slope.size + select(degree > 0, V(kVanishedSize<V>), V(0));
    }
    return select(sums.has_ended, result, no_estimate<F, Z>());
  }

 private:
  static constexpr bool kHasSlope = kDepth<F> == 0;

  // The sums up to the k-th term, all over exp(exponent).
  template <class X>
  struct Progress {
    Tracked<X> term, value, slope;
    V k, moment;
    Extended<V> exponent;
    Mask<V> has_ended;  // Within the limit on terms. Only such lanes are taken further.
  };

  // Those that can cancel, in a wide type. The sizes come back in the units of float64.
  template <class N, class X, class Z>
  SO_MEMBER Progress<X> leading_terms(const Progress<X>& start, Z x, Precision precision) const {
    using Wide = decltype(widened_to<N>(X(), 0));
    const Tracked<Wide> first{widened_to<N>(start.term.value, precision.digits), start.term.size};
    Progress<Wide> sums{first, first, {0, 0}, 0, 0, start.exponent, start.has_ended};
    add_terms<N>(sums, x, precision, 0x1p-6);
    const V unit =
        error_per_size(plain(sums.value.size), sums.moment) * (precision.epsilon / kEpsilon<V>);
    const auto narrowed = [&](const Tracked<Wide>& x) SO_LAMBDA {
      const X value = to_float(x.value);
      return Tracked<X>{value, fma(x.size, unit, sizes(value))};
    };
    return {narrowed(sums.term), narrowed(sums.value), narrowed(sums.slope), sums.k, 0,
            sums.exponent,       sums.has_ended};
  }

  // Until a term is negligible beside its sum.
  template <class N, class X, class Z>
  SO_MEMBER void add_terms(Progress<X>& sums, Z x, Precision precision, V negligible) const {
    using D = decltype(widened_to<N>(F(), 0));
    auto& [term, value, slope, k, moment, exponent, has_ended] = sums;
    const int digits = precision.digits;
    Outputs<D, kUpper> a;
    SO_UNROLL
    for (int i = 0; i < kUpper; ++i) a.at[i] = widened_to<N>(upper.at[i], digits);
    const D c = widened_to<N>(lower, digits);
    const auto wide_x = widened_to<N>(x, digits);
    const Tracked<X> zero{0, 0};
    const V size = modulus_of(x);
    const V ceiling = Scalar<V>(kIsSingle<V> ? 0x1p80 : 0x1p700) / greater(size, V(1));
    // A quotient that underflows has yet to meet the other factors.
    V floor = size * kSizeFloor<V>;
    SO_UNROLL
    for (int i = 0; i < kUpper; ++i) floor = floor * (abs(plain(upper.at[i].high)) + 1);
    floor = greater(floor, V(kSizeFloor<V>));
    const auto counts = [&](const Tracked<X>& last, const Tracked<X>& total) SO_LAMBDA {
      return still_counts(
          last.size, fma(total.size, V(precision.epsilon / 4), sizes(total.value) * negligible));
    };
    Mask<V> active = has_ended & (k < degree);
    for (int count = 0; count < kMostHypergeometricTerms<V> && any(active); ++count) {
      const auto step = beside<N>(k);
      const Tracked<X> previous = term;
      k = k + 1;
      const Tracked<X> quotient =
          term / (kHasLower ? (c + step) * beside<N>(k) : widened_to<N>(F(k), digits));
      Tracked<X> next = quotient;
      SO_UNROLL
      for (int i = 0; i < kUpper; ++i) {
        D factor = a.at[i] + step;
        if constexpr (!kIsWide<N>) factor = factor + upper.at[i].low;
        next = next * tracked(factor);
      }
      next = unless_ended<V>(active, next, zero);
      Tracked<X> in_slope = zero;
      if constexpr (kHasSlope) {
        in_slope = scaled_by<N>(select(active & wants_quotients, quotient, next), k);
        slope = slope + in_slope;
      }
      term = next;
      if (const V peak = total_of(term.size); SO_UNLIKELY(any(active & (peak > ceiling))))
        scale_down<N>(sums, active & (peak > ceiling) & (peak <= kLargest<V>), ceiling, peak);
      if constexpr (kIsComplex<Z>) {
        term.value = term.value * wide_x;
      } else {
        term.value = term.value * beside<N>(x);
      }
      term.size = fma(term.size, size, unless_ended<V>(active, floor, V(0)));
      value = value + term;
      moment = fma(plain(term.size), k, moment);
      // A lane's sum goes on in float64 from where it ended here.
      if constexpr (kIsWide<N> && V::kLanes > 1)
        term = select(active, term, previous), k = select(active, k, step);
      active = active & (k < degree);
      // On packs, a test costs as much as a term.
      if (!kIsWide<N> && count % 4 != 3) continue;
      Mask<V> goes_on = counts(term, value);
      if constexpr (kHasSlope) goes_on = goes_on | counts(in_slope, slope);
      if (any(active & !goes_on)) active = active & (goes_on | !has_settled(k, size));
    }
    has_ended = has_ended & !active;
  }

  // To well under the ceiling, in two halves, since the whole factor may be too small for a number.
  template <class N, class X>
  SO_INLINE void scale_down(Progress<X>& sums, Mask<V> lanes, V ceiling, V peak) {
    const V half =
        select(lanes, binade_of(sqrt_normal(ceiling) * rsqrt_normal(peak) * 0x1p-20), V(1));
    SO_NO_UNROLL
    for (int twice = 0; twice < 2; ++twice) {
      sums.term = scaled_by<N>(sums.term, half), sums.value = scaled_by<N>(sums.value, half);
      if constexpr (kHasSlope) sums.slope = scaled_by<N>(sums.slope, half);
      sums.moment = sums.moment * half, sums.exponent = sums.exponent + -log_of_power(half);
    }
  }
};

}  // namespace specialops
