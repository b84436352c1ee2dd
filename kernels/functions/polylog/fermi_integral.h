// F = -Li_s(-q) and its slope in mu = log(q), for s >= 0 and q past series.h's seam, on packs or
// dual numbers in s or in mu.
//   s so large that q^2 / 3^s is negligible   the first two terms of the series
//   mu >= 17 (38 in float64)                  Sommerfeld's expansion, with the reflected term
//   elsewhere                                 the trapezoidal rule for DLMF 25.12.14, by parts
#pragma once

#include "functions/gamma/gamma.h"
#include "functions/polylog/generated/tables.h"

namespace specialops {

template <class V>
constexpr Scalar<V> kDegenerate = kIsSingle<V> ? 17 : 38;

// The parts of the operands that rounding has left out.
template <class V>
struct LowParts {
  V of_order, of_mu;
};

// log gamma(1 + s), for s >= 0.
template <class D, class V = Plain<D>>
SO_INLINE Extended<D> log_factorial(D s) {
  return -(log_poisson_term(Extended<D>{s, 0}, Extended<V>{1, 0}, 1 - plain(s)) +
           Extended<D>{1, 0});
}

// F / q is the mean of 1 / (1 + q exp(-t))^2 under the weight t^s exp(-t). Dividing by the same
// rule's sum of that weight cancels most of its rounding. The slope is written so that no term is
// negative.
template <class D, class S, class X, class V>
SO_INLINE ValueAndSlope<D> fermi_by_quadrature(S s, V mu, X q, Mask<V> wanted, bool with_slope) {
  const auto entry = [](int i) SO_LAMBDA {
    return V(kIsSingle<V> ? fermi_node_single(i) : fermi_node_double(i));
  };
  const V order = plain(s), level = order * (1 - log_normal(order + 1));
  const V spread = fma(sqrt_normal(order + 1), kIsSingle<V> ? 5.5 : 8.5, kIsSingle<V> ? 14 : 31);
  const V end = select(wanted, log_normal(greater(mu, order) + spread), V(-infinity()));
  // Near 1 the mean is found from its deficit, so that its slopes keep their digits.
  const Mask<V> is_dilute = mu < order;
  S total = 0;
  D mean = 0, excess = 0;
  SO_NO_UNROLL
  for (int i = 0; i < 4 * (kIsSingle<V> ? kSingleFermiNodes : kDoubleFermiNodes); i += 4) {
    const Mask<V> counts = entry(i) < end;
    if (!any(counts)) break;
    const S exponent = fma(s, entry(i), level) + entry(i + 1);
    const S weight = select(counts & (exponent > kExpLowest<V>), exp_in_range(exponent), S(0));
    const X own = q * entry(i + 2), vacancy = reciprocal(own + 1), square = vacancy * vacancy;
    total = total + weight;
    mean = fma(weight, select(is_dilute, own * (own + 2) * square, square), mean);
    if (with_slope) excess = fma(weight, (own + (q + 2)) * (square * entry(i + 3)), excess);
  }
  const S inverse = reciprocal(total);
  const X vacancy = reciprocal(q + 1);
  mean = mean * inverse;
  return {select(is_dilute, 1 - mean, mean) * q,
          fma(excess * inverse, s * q, 1) * (q * vacancy * vacancy)};
}

// The sum over k of 2 eta(2 k) mu^(s - 2 k) / gamma(s + 1 - 2 k), up to its least term.
template <class D, class S, class X, class V>
SO_INLINE ValueAndSlope<D> fermi_by_sommerfeld(S s, X mu, LowParts<V> low, bool with_slope) {
  using T = Scalar<V>;
  const V order = plain(s), size = plain(mu);
  const X inverse = 1 / mu, square = inverse * inverse;
  // Its rounding would bias every step alike.
  const V unit = plain(inverse), excess = fma(-size, unit, 1) * 2;
  const V square_low = fma(plain(square), excess, exact_product(unit, unit).low);
  D term = 1, sum = 1, slope = s;
  V bound = 1;  // Of the term, and of its slopes where a whole order ends the sum.
  Mask<V> goes_on = everywhere<V>(true);
  SO_UNROLL_IF(false)
  for (int k = 1; any(goes_on); ++k) {
    const S left = s - T(2 * k), first = s - T(2 * k - 2), second = s - T(2 * k - 1);
    const D grown = term * (first * second);
    term = select(goes_on, fma(grown, square, grown * square_low), D(0));
    const D own = term * T(twice_even_eta(k < kEtas ? k : kEtas));
    sum = sum + own;
    if (with_slope) slope = fma(own, left, slope);
    bound = bound * plain(square) * (abs(plain(first)) + 1) * (abs(plain(second)) + 1);
    goes_on = goes_on & (bound > plain(sum) * (kEpsilon<V> / 64)) & (order + size > T(2 * k + 2));
  }
  const Extended<V> log_mu = log_extended(size);
  const Extended<S> lead = s * log_mu + -log_factorial(s);
  // These are roughly the slopes of log(F).
  const V in_order = greater(log_mu.high - log_normal(order + 0.5), V(0));
  const V lost = fma(low.of_order, in_order, low.of_mu * lesser(order * unit, V(1)));
  const Extended<D> exponent{lead.high + s * log_tangent(mu), lead.low + lost};
  const D reflected = sin_cos_pi(s).cosine * exp(-mu);
  ValueAndSlope<D> f{scaled_exp(exponent).times(sum) - reflected, 0};
  if (with_slope) {
    const Extended<D> over_mu{log_tangent(mu) + log_mu.high, log_mu.low};
    f.slope = scaled_exp(exponent + -over_mu).times(slope) + reflected;
  }
  return f;
}

// For a finite s and mu. One of S and X may be a dual number, and q may have overflowed.
template <class S, class X, class V, class D = typename Deeper<S, X>::Type>
SO_OUTLINE ValueAndSlope<D> fermi_integral(S s, X mu, X q, LowParts<V> low, Mask<V> wanted,
                                           bool with_slope) {
  const V order = plain(s), size = plain(mu);
  const Mask<V> is_short = wanted & (order * 0.549 > size + kDegenerate<V> / 2);
  const Mask<V> overflows = wanted & (lesser(order, size) > (kIsSingle<V> ? 110 : 760));
  const Mask<V> is_degenerate = wanted & (size >= kDegenerate<V>)&!(is_short | overflows);
  ValueAndSlope<D> f{0, 0};
  if (const Mask<V> rest = wanted & (size < kDegenerate<V>)&!is_short; any(rest))
    f = fermi_by_quadrature<D>(s, size, q, rest, with_slope);
  if (any(is_degenerate)) {
    const auto own = fermi_by_sommerfeld<D>(select(is_degenerate, s, S(1)),
                                            select(is_degenerate, mu, X(0x1p30)), low, with_slope);
    f = select(is_degenerate, own, f);
  }
  if (SO_UNLIKELY(any(is_short | overflows))) {
    const D endless = each_part(D(0), D(0), [](V, V) SO_LAMBDA { return V(infinity()); });
    const D second = exp(mu * 2 - s * kLn2<V>);
    const auto less = [&](D part) SO_LAMBDA {
      return with_plain(q - part, select(plain(q) > kLargest<V>, plain(q), plain(q - part)));
    };
    f = select(is_short, {less(second), less(second * 2)},
               select(overflows, {endless, endless}, f));
  }
  return f;
}

}  // namespace specialops
