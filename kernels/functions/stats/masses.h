// The log masses of the Poisson, binomial, negative binomial and beta-binomial laws, in
// saddle-point form (saddle_point.h). A count is exact, in two parts.
// Error: within 8 ulps of max(|f|, 1), plus eps times the condition number in the parameters.
#pragma once

#include "functions/stats/densities.h"

namespace specialops {

template <class V>
SO_INLINE Mask<V> is_count(Extended<V> k) {
  return (k.high >= 0) & (k.high <= kVastShape<V>)&is_integer(k.high);
}

// n - k, whose high part alone is right to rounding.
template <class V>
SO_INLINE Extended<V> failures(Extended<V> n, Extended<V> k) {
  const Extended<V> difference = n + -k;
  return exact_sum(difference.high, difference.low);
}

struct PoissonMass {
  static constexpr int kCounts = 1, kReals = 1;

  template <class D, class V = Plain<D>>
  SO_INLINE LogDensity<D, 1> of(Counts<V, 1> counts, Outputs<D, 1> reals) {
    const Extended<V> k = counts.at[0];
    const V mean = plain(reals.at[0]), gap = (mean - k.high) - k.low, c = at_least_one(k.high);
    const V spread = fma(log_normal(c), 0.5, stirling_excess(c) - kLogNormalPeak<V>);
    const V value = -(deviance(c, {mean, 0}, gap).value.rounded() + spread);
    const Mask<V> is_zero = k.high == 0;
    const D slope = with_plain(k.high / reals.at[0], -gap / mean);
    LogDensity<D, 1> f{select(is_zero, 0 - mean, value), {select(is_zero, D(-1), slope)}};
    if (SO_UNLIKELY(any(!(is_count(k) & is_positive_normal(mean))))) {
      f.value = select((mean < kSmallest<V>)&!is_zero, -infinity(), f.value);
      f.fix((!is_count(k)) | (mean > kLargest<V>), -infinity());
      f.require((mean >= 0) & !is_nan(k.high));
    }
    return f;
  }
};

// a log(p) + b log(1 - p) has this slope, where a zero count has no term.
template <class D, class V>
SO_INLINE D slope_in_probability(D a, V b, D p, V gap) {
  const D slope = select(a == 0, D(0), a / p) - select(b == 0, D(0), b / (1 - p));
  const V x = plain(p);
  return with_plain(slope, select((plain(a) == 0) | (b == 0) | (x * (1 - x) == 0), plain(slope),
                                  -gap / (x * (1 - x))));
}

struct BinomialMass {
  static constexpr int kCounts = 2, kReals = 1;

  template <class D, class V = Plain<D>>
  SO_INLINE LogDensity<D, 1> of(Counts<V, 2> counts, Outputs<D, 1> reals) {
    const Extended<V> k = counts.at[0], n = counts.at[1], m = failures(n, k);
    const V p = plain(reals.at[0]);
    // A zero count takes the closed form below, so the series for small shapes need not run.
    const V a = at_least_one(k.high), b = at_least_one(m.high);
    const BetaDeviances<V> d({a, k.low}, {b, m.low}, p);
    LogDensity<D, 1> f{BinomialTerm<V>(a, b, d.sum()).log_times(1, 1),
                       {slope_in_probability(D(k.high), m.high, reals.at[0], d.gap)}};
    f.value = select((p < kSmallest<V>) | (p == 1), -infinity(), f.value);
    if (const Mask<V> is_end = (k.high == 0) | (m.high == 0); any(is_end)) {
      const V of_all = n.high * select(k.high == 0, log1p(-p), log(p));
      f.value = select(is_end, select(n.high == 0, V(0), of_all), f.value);
    }
    f.fix(!(is_count(k) & (m.high >= 0)), -infinity());
    f.require(is_count(n) & (p >= 0) & (p <= 1) & !is_nan(k.high));
    return f;
  }
};

// Of k failures before success number r.
struct NegativeBinomialMass {
  static constexpr int kCounts = 1, kReals = 2;

  template <class D, class V = Plain<D>>
  SO_INLINE LogDensity<D, 2> of(Counts<V, 1> counts, Outputs<D, 2> reals) {
    const Extended<V> k = counts.at[0];
    const auto [successes, probability] = reals.at;
    const V r = plain(successes), p = plain(probability), b = at_least_one(k.high);
    const BetaDeviances<V> d({r, 0}, {b, k.low}, p);
    LogDensity<D, 2> f{BinomialTerm<V>(r, b, d.sum()).log_times(r, r + b),
                       {beta_shape_slope(successes, D(b), probability, d.gap, d.of_a.log_ratio),
                        slope_in_probability(successes, k.high, probability, d.gap)}};
    f.value = select(p == 1, -infinity(), f.value);
    if (const Mask<V> is_zero = k.high == 0; any(is_zero)) {
      const D log_p = log(probability);
      f.value = select(is_zero, r * plain(log_p), f.value);
      f.slopes.at[0] = select(is_zero, log_p, f.slopes.at[0]);
    }
    f.slopes.at[0] = select((p == 1) & (k.high > 0), D(0), f.slopes.at[0]);
    f.fix((!is_count(k)) | (p < kSmallest<V>), -infinity());
    f.require(is_shape(r) & (p >= 0) & (p <= 1) & !is_nan(k.high));
    return f;
  }
};

// The same by its mean and r, which may be infinite. The two means are (1 + t) r and (1 + t) mean.
struct NegativeBinomialByMeanMass {
  static constexpr int kCounts = 1, kReals = 2;

  template <class D, class V = Plain<D>>
  SO_INLINE LogDensity<D, 2> of(Counts<V, 1> counts, Outputs<D, 2> reals) {
    const Extended<V> k = counts.at[0];
    const D mean = reals.at[0], concentration = capped(reals.at[1]), total = mean + concentration;
    const D t = ((k.high - mean) + k.low) / total;
    const V mu = plain(mean), r = plain(concentration), b = at_least_one(k.high);
    const V n = r + k.high, gap = r * plain(t), share = r / plain(total);
    const auto log_mean = [&](V part) SO_LAMBDA {
      return log_extended(part) + log_extended(n) + -log_extended(plain(total));
    };
    const Deviance<V> of_r =
        deviance_at_any_mean(r, {n * share, 0}, gap, [&]() SO_LAMBDA { return log_mean(r); });
    const Deviance<V> of_k = deviance_at_any_mean(b, {mu * (n / plain(total)), 0}, -gap,
                                                  [&]() SO_LAMBDA { return log_mean(mu); });
    const D logarithm = with_plain(log_tangent(concentration + k.high) - log_tangent(total),
                                   log_ratio_to(r, of_r.log_ratio));
    const Mask<V> is_zero = k.high == 0;
    const D surplus = with_plain(k.high / mean, ((k.high - mu) + k.low) / mu);
    const D of_r_share = select(mean < concentration, 1 - mean / total, concentration / total);
    LogDensity<D, 2> f{
        BinomialTerm<V>(r, b, of_r.value + of_k.value).log_times(r, n),
        {select(is_zero, D(-1), surplus) * of_r_share,
         log1p_less_itself(t, logarithm) + digamma_rise_excess(concentration, D(k.high))}};
    // At one count and a small mean, those two terms cancel.
    if (const Mask<V> is_rare = (k.high == 1) & (mu * 8 < at_most_one(r)); any(is_rare)) {
      const D s = mean / total;
      f.slopes.at[1] = select(is_rare, s * (1 / concentration - log1p_deficit(-s)), f.slopes.at[1]);
    }
    if (any(is_zero)) {
      const V odds = mu / r;
      const V of_zero =
          select(odds < kEpsilon<V>, -mu, select(mu < r, -r * log1p(odds), r * plain(logarithm)));
      f.value = select(is_zero, of_zero, f.value);
    }
    const Mask<V> is_impossible = (mu < kSmallest<V>)&!is_zero;
    f.value = select(is_impossible, -infinity(), f.value);
    f.slopes.at[1] = select(is_impossible, D(0), f.slopes.at[1]);
    f.fix((!is_count(k)) | (mu > kLargest<V>), -infinity());
    f.require((mu >= 0) & is_shape(r) & !is_nan(k.high));
    return f;
  }
};

// By Bayes' rule at the posterior mean p: the binomial mass times the prior density, over the
// posterior density. That has no deviance there.
struct BetaBinomialAtAnyCount {
  static constexpr int kCounts = 2, kReals = 2;

  // digamma(a + k) - digamma(a) - digamma(a + b + k + m) + digamma(a + b)
  template <class D, class V>
  SO_INLINE D shape_slope(D a, D b, V k, V m) {
    const D prior = a + b, t = (b / a * k - m) / (prior + (k + m));
    const D far = log_growth(a, D(k)) - log_growth(prior, D(k + m));
    const D shorter = select(b < k, b, D(k)), longer = select(b < k, D(k), b);
    return select((t > -0.5) & (t < 1), log1p(t), far) +
           (digamma_rise_excess(a, shorter) - digamma_rise_excess(a + longer, shorter + m));
  }

  template <class D>
  SO_INLINE D log_growth(D from, D step) {
    return select(step < from, log1p(step / from), log(from + step) - log(from));
  }

  template <class D, class V = Plain<D>>
  SO_INLINE LogDensity<D, 2> of(Counts<V, 2> counts, Outputs<D, 2> reals) {
    const V k = counts.at[0].high, n = counts.at[1].high;
    const V m = failures(counts.at[1], counts.at[0]).high;
    const D first = capped(reals.at[0]), second = capped(reals.at[1]);
    const V a = plain(first), b = plain(second), prior = a + b, total = prior + n;
    const V gap = fma(a, m / total, -b * (k / total));
    const auto of = [&](V own, V whole, V posterior, V own_gap) SO_LAMBDA {
      const auto log_mean = [&]() SO_LAMBDA {
        return log_extended(whole) + log_extended(posterior) + -log_extended(total);
      };
      return deviance_at_any_mean(own, {whole * (posterior / total), 0}, own_gap, log_mean).value;
    };
    const BinomialTerm<V> mass(k, m, of(k, n, a + k, gap) + of(m, n, b + m, -gap));
    const BinomialTerm<V> before(a, b, of(a, prior, a + k, -gap) + of(b, prior, b + m, gap));
    const BinomialTerm<V> after(a + k, b + m, {own_deviance(a + k) + own_deviance(b + m), 0});
    const Extended<V> weights = log_extended(beta_weight(a, b) / before.deviation / mass.deviation,
                                             beta_weight(a + k, b + m) / after.deviation);
    const V value = (mass.exponent + before.exponent + -after.exponent + weights).rounded();
    return {select(n == 0, V(0), value),
            {shape_slope(first, second, k, m), shape_slope(second, first, m, k)}};
  }
};

template <class V>
SO_INLINE Mask<V> is_beta_binomial(Extended<V> n, V a, V b) {
  return is_count(n) & is_shape(capped(a)) & is_shape(capped(b)) & (lesser(a, b) <= kVastShape<V>);
}

struct BetaBinomialMass : BetaBinomialAtAnyCount {
  template <class D, class V = Plain<D>>
  SO_INLINE LogDensity<D, 2> of(Counts<V, 2> counts, Outputs<D, 2> reals) {
    const auto [k, n] = counts.at;
    LogDensity<D, 2> f = BetaBinomialAtAnyCount::of(counts, reals);
    f.fix(!(is_count(k) & (failures(n, k).high >= 0)), -infinity());
    f.require(is_beta_binomial(n, plain(reals.at[0]), plain(reals.at[1])) & !is_nan(k.high));
    return f;
  }
};

}  // namespace specialops
