// The log tails of the beta-binomial law, one element at a time in float64, for 0 <= k < n <= 2^53.
//   up to 4096 terms, or falling fast   their sum, by the ratio of neighbours
//   otherwise                           that for 512 terms at each end. The rest is an integral of
//                                       the mass, with Gregory's end corrections (DLMF 2.10.1).
// Error: within 64 ulps + 4 eps times the condition number.
#pragma once

#include "functions/stats/masses.h"
#include "functions/stats/quadrature.h"

namespace specialops {

template <class D>
SO_OUTLINE D log_beta_binomial(double k, double n, D a, D b) {
  return OnDuals<BetaBinomialAtAnyCount>()(Counts<Double, 2>{{{k, 0}, {n, 0}}},
                                           Outputs<D, 2>{a, b});
}

template <class D>
struct BetaBinomialSum {
  static constexpr int kMostTerms = 4096, kEndTerms = 512;
  double n;
  D a, b;
  D level = 0, sum = 0;  // The sum is in units of exp(level).

  // The mass at k - 1 over that at k.
  template <class X>
  SO_MEMBER X ratio(double k, X first, X second) const {
    return (second + (n - k)) / (first + (k - 1)) * (k / (n - k + 1));
  }

  SO_MEMBER D term(double k) const { return exp(log_beta_binomial(k, n, a, b) - level); }

  // With a >= 1, terms that have begun to fall go on falling.
  SO_MEMBER bool ends_at(double k, Double last) const {
    return any((a >= 1) & (last * k < plain(sum) * (kEpsilon<D> / 64)));
  }

  // Adds the terms from k down to `lowest`, and says whether any below can still count.
  SO_MEMBER bool add_terms(double k, double lowest, D current) {
    for (sum = sum + current; k > lowest; --k) {
      current = current * ratio(k, a, b), sum = sum + current;
      if (ends_at(k, plain(current))) return false;
    }
    return lowest > 0;
  }

  SO_MEMBER void add_corrections(double k, double direction) {
    for (int i = 0; i < kGregoryTerms; ++i)
      sum = fma(term(k + direction * i), gregory_weight(i), sum);
  }

  // Likewise for the integral, in panels over which the mass is smooth and changes moderately.
  SO_MEMBER bool add_integral(double k) {
    const Double first = plain(a), second = plain(b);
    while (k > kEndTerms) {
      const double m = n - k;
      const Double curvature =
          abs(first - 1) / (first + k) / k + abs(second - 1) / (second + m) / m;
      const Double smooth = lesser(Double(k * 0.625), Double(m * 2));
      const Double gentle = lesser(24 / abs(log(ratio(k, first, second))), 5 / sqrt(curvature));
      const Double whole = nearest_integer(greater(lesser(smooth, gentle), Double(1)));
      const double length = scalar(lesser(whole, Double(k - kEndTerms)));
      sum = sum + mean_of<D>([&](Double node) SO_LAMBDA {
                    return term(k - length * scalar(node));
                  }) * length;
      k -= length;
      if (ends_at(k, plain(term(k)))) return false;
    }
    return true;
  }
};

// Of the counts up to k.
template <class D>
SO_OUTLINE D log_beta_binomial_below(double k, double n, D a, D b) {
  using Sum = BetaBinomialSum<D>;
  Sum terms{n, a, b, log_beta_binomial(k, n, a, b)};
  const double middle = k - Sum::kEndTerms;
  if (terms.add_terms(k, k > Sum::kMostTerms ? middle + 1 : 0, D(1))) {
    terms.add_corrections(middle, -1);
    if (terms.add_integral(middle)) {
      terms.add_corrections(Sum::kEndTerms, 1);
      terms.add_terms(Sum::kEndTerms - 1, 0, terms.term(Sum::kEndTerms - 1));
    }
  }
  return terms.level + log(terms.sum);
}

struct BetaBinomialTail {
  static constexpr int kCounts = 2, kReals = 2;
  double upper;

  template <class D>
  SO_MEMBER D operator()(Counts<Double, 2> counts, Outputs<D, 2> reals) const {
    const double k = scalar(counts.at[0].high), n = scalar(counts.at[1].high);
    const bool is_inside = k >= 0 && k < n && n <= 0x1p53 && any(is_count(counts.at[0]));
    if (!is_inside || !any(is_beta_binomial(counts.at[1], plain(reals.at[0]), plain(reals.at[1]))))
      return reals.at[0] * not_a_number();
    const D a = capped(reals.at[0]), b = capped(reals.at[1]);
    const auto side = [&](bool is_upper) SO_LAMBDA {
      return log_beta_binomial_below(is_upper ? n - k - 1 : k, n, is_upper ? b : a,
                                     is_upper ? a : b);
    };
    // The side away from the mean is the smaller, unless the law is very skew.
    bool is_upper = any(k + 0.5 > plain(a) / plain(a + b) * n);
    D own = side(is_upper);
    if (any(own > -0.25)) own = side(is_upper = !is_upper);
    return is_upper == (upper != 0) ? own : log1p(-exp(own));
  }
};

}  // namespace specialops
