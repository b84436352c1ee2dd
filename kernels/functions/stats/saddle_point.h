// The parts of a log density in Loader's (2000) saddle-point form, and of its slopes in a shape.
// None cancels, however large the shapes. Throughout, c = max(shape, 1).
#pragma once

#include "functions/gamma/gamma.h"
#include "functions/stats/protocol.h"

namespace specialops {

// Past this a finite shape is refused, and an infinite one is taken to be this.
template <class V>
constexpr Scalar<V> kVastShape = kIsSingle<V> ? 0x1p100 : 0x1p1000;

template <class V>
SO_INLINE Mask<V> is_shape(V a) {
  return (a >= kSmallest<V>)&(a <= kVastShape<V>);
}

template <class D>
SO_INLINE D capped(D shape) {
  return select(shape > kVastShape<D>, D(kVastShape<D>), shape);
}

// The deviance of a mean y from a, whose logarithm `log_mean()` gives where y has underflowed.
template <class V, class LogMean>
SO_INLINE Deviance<V> deviance_at_any_mean(V a, Extended<V> y, V gap, LogMean log_mean) {
  constexpr Scalar<V> kFaint = kSmallest<V> * 0x1p24;
  const Mask<V> is_faint = y.high < kFaint;
  Deviance<V> result = deviance(a, select(is_faint, {kFaint, 0}, y), gap);
  if (SO_UNLIKELY(any(is_faint))) {
    const Extended<V> rest = select(is_faint, log_mean() + -log_extended(V(kFaint)), {0, 0});
    result = {result.value + -(a * rest), result.log_ratio + rest.rounded()};
  }
  return result;
}

// That of a from itself, which is 0 unless c is not a.
template <class V>
SO_INLINE V own_deviance(V a) {
  return any(a < 1) ? select(a < 1, fma(-a, log(a), a - 1), V(0)) : V(0);
}

// With n = a + b, x^a y^b n! / (a! b!) = exp(exponent) / deviation.
template <class V>
struct BinomialTerm {
  Extended<V> exponent;
  V deviation;

  // From the deviances of n x from a, and of n y from b.
  SO_MEMBER BinomialTerm(V a, V b, Extended<V> deviances) {
    const V n = a + b;
    const V of_total = stirling_excess(n) + own_deviance(n) + kLogNormalPeak<V>;
    const V excess = (stirling_excess(a) + stirling_excess(b)) - of_total;
    exponent = -(deviances + Extended<V>{excess, 0});
    const V share = divide(at_least_one(greater(a, b)), at_least_one(n));
    deviation = sqrt_normal(at_least_one(lesser(a, b)) * share);
  }

  // The logarithm of its product with top / bottom.
  SO_MEMBER V log_times(V top, V bottom) const {
    return (exponent + -log_extended(bottom, divide(top, deviation))).rounded();
  }
};

// a b / (a + b), which turns that term into a beta density times x y.
template <class V>
SO_INLINE V beta_weight(V a, V b) {
  return lesser(a, b) * divide(greater(a, b), a + b);
}

// log(y / a), from log(y / c).
template <class V>
SO_INLINE V log_ratio_to(V a, V log_ratio) {
  return any(a < 1) ? log_ratio - log(at_most_one(a)) : log_ratio;
}

// log1p(t) - t, given that logarithm.
template <class D>
SO_INLINE D log1p_less_itself(D t, D logarithm) {
  return select((t > -0.5) & (t < 1), t * log1p_deficit(t), logarithm - t);
}

// The tangent of log((a + b) / a).
template <class D>
SO_INLINE D log_growth_tangent(D a, D b) {
  if constexpr (kDepth<D> == 0) return Scalar<D>(0);
  return select(a < b, log_tangent(a + b) - log_tangent(a), log_tangent(b / a + 1));
}

// log(c) - digamma(a), by two steps of the recurrence (DLMF 5.5.2).
template <class D>
SO_INLINE D digamma_shortfall(D a) {
  const D inverse = reciprocal(a), from = reciprocal(a + 1.5), t = from * from;
  const D logarithm = log1p(select(a < 1, a + 0.5, inverse * 1.5));
  return inverse + (fma(-t, digamma_far(t), reciprocal(a + 1)) - logarithm);
}

// digamma(a + b) - digamma(a) - log1p(b / a), likewise. The fit is subtracted term by term.
template <class D>
SO_INLINE D digamma_rise_excess(D a, D b) {
  const D end = a + b, from = reciprocal(a + 1.5), to = reciprocal(end + 1.5);
  const auto share_of = [&](D part, D inverse) SO_LAMBDA {
    if constexpr (kDepth<D> == 0) return b * inverse;
    return select(part < b, 1 - part * inverse, b * inverse);
  };
  const D share = share_of(a, reciprocal(end)), next_share = share_of(a + 1, reciprocal(end + 1));
  const Chord<D> chord = digamma_far(Chord<D>(from * from, 1, to * to));
  const D fitted = fma(chord.slope, to * to, chord.value) * (from + to) * share_of(a + 1.5, to);
  // Beside 0 the logarithm is slight next to the pole, and only has to stay finite.
  const D fall = share * from * 1.5;
  const D logarithm = log1p(-select(fall < 1 - kEpsilon<D>, fall, D(1 - kEpsilon<D>)));
  return fma(share, reciprocal(a), fma(next_share, reciprocal(a + 1), logarithm - fitted * from));
}

// Stirling's remainder: log gamma(a) less (a - 1/2) log(a) - a + log(2 pi) / 2.
struct StirlingRemainder {
  static constexpr int kCounts = 0, kReals = 1;

  template <class D>
  SO_MEMBER D operator()(Counts<Plain<D>, 0>, Outputs<D, 1> reals) const {
    const D a = capped(reals.at[0]), excess = stirling_excess(a);
    return select(a < 1, excess + (a - 1) - (a + 0.5) * log(a), excess);
  }
};

}  // namespace specialops
