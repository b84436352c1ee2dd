// beta, betaln, poch and log_poch, with their first partials.
//   positive arguments of moderate size   rising.h, on packs
//   elsewhere                             poles.h, one float64 number at a time
// Error: within 16 ulps + eps * condition number in float32, and twice that in float64.
#pragma once

#include "functions/gamma/poles.h"

namespace specialops {

// The option `form` of their derivatives' kernel. Released programs hold these numbers.
enum QuotientForm { kBeta, kBetaln, kPoch, kLogPoch, kGamma, kRgamma };

template <class V>
constexpr Scalar<V> kModerate = kIsSingle<V> ? 0x1p60 : 0x1p500;

SO_INLINE double flushed(double x) { return hardware::abs(x) < kSmallest<Double> ? 0 : x; }
SO_INLINE bool is_infinite(double x) { return hardware::abs(x) > kLargest<Double>; }

// The regular part of beta(u, v), where u starts the step and |v| <= |u|.
SO_INLINE SignedLog regular_beta(GammaStep s, GammaArgument v) {
  if (v.has_pole || s.from.has_pole) return regular_gamma(v).over(regular_rising(s));
  SignedLog result{log_beta_from_one(Double(v.x), Double(s.from.x))};
  if (v.x < 1) result = result.over(v.x);
  return s.from.x < 1 ? result.times(s.to.x / s.from.x) : result;
}

// With the larger argument in size first.
SO_OUTLINE SignedLog beta_anywhere(double u, double v) {
  const GammaArgument other = gamma_argument(v);
  // As in SciPy, minus infinity counts as a pole.
  if (u < -kLargest<Double> || v < -kLargest<Double>) return {{0, 0}, 1, 1};
  if (is_infinite(u)) {
    if (v > 0 || other.is_at_pole()) return {{0, 0}, 1, v > 0 ? -1 : 1};
    return {{infinity(), 0}, other.offset < 0 ? -other.sign : other.sign};
  }
  const GammaStep s = gamma_step(u, v);
  return with_pole(with_pole(with_pole(regular_beta(s, other), s.from, 1), other, 1), s.to, -1);
}

// The value and both partials.
template <bool kIsLog, bool kHasPartials>
SO_OUTLINE Outputs<Double, 3> careful_beta(double a, double b) {
  if (a != a || b != b) return {a + b, a + b, a + b};
  const double both[] = {flushed(a), flushed(b)};
  const int larger = hardware::abs(a) < hardware::abs(b);
  const SignedLog beta = beta_anywhere(both[larger], both[1 - larger]);
  Outputs<Double, 3> results{kIsLog ? beta.log() : beta.value(), 0, 0};
  if (!kHasPartials || is_infinite(a) || is_infinite(b)) return results;
  SO_NO_UNROLL
  for (int i = 0; i < 2; ++i) {
    // The other's pole leaves it infinite whatever this one is.
    if (beta.poles > 0 && gamma_argument(both[1 - i]).is_at_pole()) continue;
    const GammaStep s = gamma_step(both[i], both[1 - i]);
    results.at[1 + i] = -times_digamma_rise(kIsLog ? SignedLog() : beta, s);
  }
  return results;
}

template <int K, class V, int J>
SO_INLINE Outputs<V, K> leading(Outputs<V, J> all) {
  Outputs<V, K> some;
  SO_UNROLL
  for (int k = 0; k < K; ++k) some.at[k] = all.at[k];
  return some;
}

template <bool kIsLog>
struct Beta {
  template <class Wanted, class V, int K = Wanted::kOrder ? 3 : 1>
  SO_MEMBER Outputs<V, K> operator()(Wanted, V a, V b) const {
    const V p = lesser(a, b), q = greater(a, b);
    const Extended<V> exponent = log_beta_from_one(p, q);
    // The steps up to 1 leave the factor top / bottom.
    const V top = select(q < 1, fma(p, reciprocal(q), 1), V(1)), bottom = lesser(p, V(1));
    Outputs<V, 3> results;
    if constexpr (K > 1) {
      results.at[1] = -divide(scaled_digamma_rise<true>(a, b), a);
      results.at[2] = -divide(scaled_digamma_rise<true>(b, a), b);
    }
    if constexpr (kIsLog) {
      results.at[0] = exponent.rounded();
      if (any(p <= 1)) {
        // beta(1, x) is 1 / x, whose logarithm keeps its digits beside x = 1.
        const Mask<V> has_one = (p == 1) | (q == 1);
        const Extended<V> steps = log_extended(select(has_one, p * q, bottom), top);
        results.at[0] = select(has_one, 0 - steps.high, (exponent + -steps).rounded());
      }
    } else {
      const Scaled<V> scale = scaled_exp(exponent);
      const V factor = divide(top, bottom);
      results.at[0] = scale.times(factor);
      for (int k = 1; k < K; ++k) results.at[k] = scale.times(results.at[k] * factor);
    }
    const Mask<V> fast = (a > 1 / kModerate<V>)&(b > 1 / kModerate<V>)&(q < kModerate<V>);
    return patch(!fast, leading<K>(results), careful_beta<kIsLog, (K > 1)>, a, b);
  }
};

// Where x or m is infinite.
SO_OUTLINE double poch_at_infinity(double x, double m) {
  if (m == 0) return 1;
  const GammaArgument start = gamma_argument(x);
  if (!is_infinite(x)) {
    if (start.is_at_pole()) return 0;
    return m < 0 ? not_a_number() : x > 0 ? m : start.offset < 0 ? -start.sign * m : start.sign * m;
  }
  if (x > 0 ? m < -kLargest<Double> : !any(is_integer(Double(m)))) return not_a_number();
  return m < 0 ? 0 : x > 0 ? x : parity_of(m) * infinity();
}

// Derivative i in x and j in m. It has none in an argument that leaves it 0 or infinite.
SO_OUTLINE double poch_derivative_at_infinity(double x, double m, int i, int j) {
  const double value = poch_at_infinity(x, m);
  if (value != value || (is_infinite(m) && i == 0)) return value;
  if (m == 0 && i == 0) return x > 0 ? x : not_a_number();
  if (is_infinite(m) || j > 0) return 0;
  double falling = 1;
  for (int k = 0; k < i; ++k) falling *= m - k;
  return falling == 0 ? 0 : falling * poch_at_infinity(x, m - i);
}

SO_INLINE SignedLog poch_anywhere(GammaStep s) {
  return with_pole(with_pole(regular_rising(s), s.from, -1), s.to, 1);
}

template <bool kHasPartials>
SO_OUTLINE Outputs<Double, 3> careful_poch(double x, double m) {
  if (x != x || m != m) return {x + m, x + m, x + m};
  x = flushed(x), m = flushed(m);
  if (is_infinite(x) || is_infinite(m)) {
    return {poch_at_infinity(x, m), poch_derivative_at_infinity(x, m, 1, 0),
            poch_derivative_at_infinity(x, m, 0, 1)};
  }
  const GammaStep s = gamma_step(x, m);
  const SignedLog poch = poch_anywhere(s);
  if (!kHasPartials) return {poch.value(), 0, 0};
  return {poch.value(), times_digamma_rise(poch, s), times_digamma(poch, s.to)};
}

// The interval from x to x + m, from its lower end.
template <class V>
struct Span {
  V low, high, length;
  Mask<V> falls;

  SO_MEMBER Span(V x, V m)
      : low(select(m < 0, x + m, x)), high(select(m < 0, x, x + m)), length(abs(m)), falls(m < 0) {}

  SO_MEMBER Mask<V> is_moderate() const { return (low > 1 / kModerate<V>)&(high < kModerate<V>); }
  SO_MEMBER V directed(V change) const { return select(falls, -change, change); }
  SO_MEMBER V digamma_rise() const { return directed(scaled_digamma_rise(low, length) / low); }
  SO_MEMBER V digamma_at_end() const { return digamma_positive(select(falls, low, high)); }
};

struct Poch {
  template <class Wanted, class V, int K = Wanted::kOrder ? 3 : 1>
  SO_MEMBER Outputs<V, K> operator()(Wanted, V x, V m) const {
    const Span<V> span(x, m);
    const Extended<V> exponent = log_rising_from_one(from_one(span.low), span.length);
    const Scaled<V> scale = scaled_exp(select(span.falls, -exponent, exponent));
    const V factor = select(span.low < 1, divide(x, x + m), V(1));
    // A product of a few integers is then exact.
    V value = scale.times(factor);
    const Mask<V> is_whole = (nearest_integer(x) == x) & (nearest_integer(m) == m) & (m >= 0);
    Outputs<V, 3> results;
    results.at[0] = select(is_whole & (value < kRounder<V> / 3), nearest_integer(value), value);
    Mask<V> fast = span.is_moderate();
    if constexpr (K > 1) {
      const V rise = span.directed(scaled_digamma_rise(span.low, span.length));
      results.at[1] = scale.times(rise, factor * reciprocal(span.low));
      results.at[2] = scale.times(factor * span.digamma_at_end());
    }
    return patch(!fast, leading<K>(results), careful_poch<(K > 1)>, x, m);
  }
};

// For finite x > 0 and x + m > 0, which in float32 must be moderate.
template <class V>
SO_INLINE Outputs<V, 3> log_poch_inside(Span<V> span) {
  const Extended<V> rise = log_rising_from_one(from_one(span.low), span.length);
  V value = rise.rounded();
  if (any(span.low < 1)) {
    // log(high / low), of which a length past the cap would leave no trace.
    const V lift = kIsSingle<V> ? V(1) : select(span.low < 0x1p-100, V(1 / kEpsilon<V>), V(1));
    const V low = span.low * lift, length = lesser(span.length, V(kModerate<V>)) * lift;
    const Extended<V> high = exact_sum(low, length);
    const auto [k, scaled] = reduce_toward(high.high, low);
    Extended<V> step = log_reduced_extended(k, select(k == 0, length, scaled - low), low);
    step.low = select(k == 0, step.low, fma(high.low, reciprocal(high.high), step.low));
    // What rounding low + 1 has cost, by a rough difference of digamma.
    const V lost = fast_two_sum(V(1), span.low).low;
    step.low = fma(-lost, divide(length, fma(length, 0.5, (span.low + 0.5) * lift)), step.low);
    value = select(span.low < 1, (rise + -step).rounded(), value);
  }
  // A step of 1 is a factor of the lower end, whose logarithm keeps its digits beside 1.
  if (const Mask<V> is_one = span.length == 1; SO_UNLIKELY(any(is_one)))
    value = select(is_one, log_normal(span.low), value);
  if constexpr (!kIsSingle<V>) value = select(rise.high > kLargest<V>, rise.high, value);
  return {span.directed(value) + 0, span.digamma_rise(), span.digamma_at_end()};
}

SO_OUTLINE Outputs<Double, 3> careful_log_poch(double x, double m) {
  x = flushed(x), m = flushed(m);
  const double end = flushed(x + m), inf = infinity();
  if (!(x >= 0 && end >= 0)) return {not_a_number(), not_a_number(), not_a_number()};
  if (m == 0 && (x == 0 || x == inf)) return {0, 0, x == 0 ? -inf : inf};
  if (x == 0) return {m == inf ? not_a_number() : -inf, inf, 0};
  if (end == 0) return {inf, -inf, -inf};
  if (x == inf || m == inf) return {m < 0 ? -inf : inf, 0, m == inf ? inf : 0};
  const Span<Double> span{Double(x), Double(m)};
  Outputs<Double, 3> results = log_poch_inside(span);
  if (end == inf) results.at[2] = log_normal(Double(x / 2 + m / 2)) + kLn2<Double>;
  if (any(span.length < lesser(span.low, Double(1)) * 0x1p-100)) results.at[0] = m * results.at[2];
  return results;
}

struct LogPoch {
  template <class Wanted, class V, int K = Wanted::kOrder ? 3 : 1>
  SO_MEMBER Outputs<V, K> operator()(Wanted, V x, V m) const {
    const Span<V> span(x, m);
    const Mask<V> fast = span.is_moderate() & ((span.length > 0x1p30 * kSmallest<V>) | (m == 0));
    return patch(!fast, leading<K>(log_poch_inside(span)), careful_log_poch, x, m);
  }
};

}  // namespace specialops
