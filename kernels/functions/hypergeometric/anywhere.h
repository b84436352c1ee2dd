// Any derivative of a hypergeometric function at any arguments, one number at a time: the edges,
// and the precisions past float64. precisions.h describes a Method.
#pragma once

#include "functions/hypergeometric/series.h"
#include "numbers/long_float.h"

namespace specialops {

// What is known of a function at an end of its domain.
struct DomainEnd {
  enum class Kind { kNone, kConstant, kLikePower } kind = Kind::kNone;
  double number = 0;

  SO_INLINE DomainEnd constant(double value) { return {Kind::kConstant, value}; }
  // For an infinite variable. Only the power's sign counts.
  SO_INLINE DomainEnd like_power(Double power) { return {Kind::kLikePower, scalar(power)}; }
};

template <class Method, class N, class F, int K, class Z>
SO_OUTLINE Attempt<F, Z> attempt_in(Mask<F> wanted, const Parameters<F, K>& parameters, Z z,
                                    Weight<F> weight, Precision precision) {
  return Method::template attempt<N>(wanted, parameters, z, weight, precision);
}

template <int kLevels, class F>
SO_INLINE Plain<F> picked(Derivative<kLevels> wanted, F x) {
  return wanted.pick(x);
}

template <int kLevels, class F>
SO_INLINE Complex<Plain<F>> picked(Derivative<kLevels> wanted, Complex<F> z) {
  return {wanted.pick(z.real), wanted.pick(z.imaginary)};
}

// The epsilons of a Doubled. Most sums need few of its bits, and so fewer terms.
constexpr double kRoughDoubled = 0x1p-73, kFineDoubled = 0x1p-103;

// Weight times one derivative in the parameters. With `was_tried`, packs have made the attempts up
// to a rough Doubled.
template <class Method, int kLevels, class F, int K, class Z>
SO_INLINE Z by_rising_precision(Derivative<kLevels> wanted, const Parameters<F, K>& parameters, Z z,
                                Weight<F> weight, Precision precision, bool was_tried) {
  Z result = Z(1) * not_a_number();
  bool goes_on = true;
  const auto try_in = [&](auto number, double epsilon, int digits = 0) SO_LAMBDA {
    precision.epsilon = epsilon, precision.digits = digits;
    const auto attempt = attempt_in<Method, decltype(number)>(everywhere<Double>(true), parameters,
                                                              z, weight, precision);
    result = picked(wanted, attempt.value);
    goes_on = any(attempt.has_estimate & is_nan(larger_size(result)));
  };
  if constexpr (kLevels % 2 == 0) {
    if (!was_tried) try_in(Double(), 0x1p-52);
  }
  double epsilon = was_tried ? kFineDoubled : kRoughDoubled;
  for (; epsilon >= kFineDoubled && goes_on; epsilon *= kFineDoubled / kRoughDoubled)
    try_in(Doubled(), epsilon);
  if constexpr (kLevels < 3) {
    constexpr int kMost = Method::kMostDigits;
    // The value of hyp2f1 needs the most: 2.8 kB, or 3.7 if it is complex.
    constexpr int kBytes = ScratchPool::kPageBytes << (kLevels + kIsComplex<Z>);
    for (const Extended<F>& p : parameters.at)
      goes_on &= any(abs(plain(p.high)) <= Method::kLargestInLongFloats);
    const auto in_long_floats = [&]() SO_LAMBDA {
      for (int digits = 8; digits <= kMost && goes_on; digits += 8)
        try_in(LongFloat<kMost>(), ::ldexp(1.0, (1 - digits) * kDigitBits + 2), digits);
    };
    if (goes_on && !with_long_floats<kMost, kBytes>(in_long_floats)) return Z(1) * not_a_number();
  }
  return result;
}

// z^n times the n-th derivative in z is (a)_n times the n-th difference in a (DLMF 16.3.2). This
// keeps the lower parameter's pole inside the sums, where a zero of the function may cancel it.
template <class Method, int kLevels, class F, int K, class Z>
SO_INLINE Z by_differences(Derivative<kLevels> wanted, Parameters<F, K> parameters, Z z,
                           Extended<Double> exponent, Precision precision) {
  const int n = wanted.in_variable;
  Weight<F> weight{n % 2 ? -1.0 : 1.0, exponent};
  Z sum = 0, scale = 1;
  Double size = 0;
  SO_NO_UNROLL
  for (int k = 0; k < n; ++k)
    weight.factor = weight.factor * (parameters.at[0].high + double(k)),
    scale = scale * inverse_of(z);
  SO_NO_UNROLL
  for (int k = 0; k <= n; ++k) {
    const Z term = by_rising_precision<Method>(wanted, parameters, z, weight, precision, false);
    if (any(is_nan(larger_size(term)))) return term;
    sum = sum + term, size = size + sizes(term);
    weight.factor = weight.factor * ((k - n) / (k + 1.0));
    parameters.at[0] = difference_of(parameters.at[0], parameter(F(-1)));
  }
  const Double least = lesser(size, sizes(scale)), most = greater(size, sizes(scale));
  const bool is_kept = any((sizes(sum) >= size * 0.25) & (least > 0x1p-1000) & (most < 0x1p1000));
  return sum * scale * (is_kept ? 1 : not_a_number());
}

// A parameter that moves on the levels that follow it, and on no others.
template <int kLevel, int kLevels, class V>
SO_INLINE Jet<V, kLevel> moving(Derivative<kLevels> wanted, int p, V value, V speed) {
  for (int level = wanted.in_parameters; level < kLevels; ++level) wanted.followed[level] = -1;
  return wanted.seed(p, value, speed);
}

// Any derivative at any arguments. One in the variable is the function at parameters that are
// raised by 1 (DLMF 16.3.1).
template <class Method, int kLevels, int K, class Z>
SO_OUTLINE Z hypergeometric_anywhere(Derivative<kLevels> wanted, Outputs<Double, K> given, Z z,
                                     bool is_for_float32, bool was_tried) {
  using F = Jet<Double, kLevels>;
  using V = Double;
  const Z nan = on_each_axis(z, [](V) SO_LAMBDA { return V(not_a_number()); });
  const int order = wanted.in_variable;
  const bool is_value = order + wanted.in_parameters == 0;
  const auto flushed = [](V x) SO_LAMBDA { return select(abs(x) < kSmallest<V>, x * 0, x); };
  z = on_each_axis(z, flushed);
  if (any(is_nan(larger_size(z))) || wanted.in_parameters > kLevels) return nan;
  for (int i = 0; i < K; ++i) {
    given.at[i] = flushed(given.at[i]);
    if (!any((abs(given.at[i]) <= kLargest<V>) | ((given.at[i] > 0) & everywhere<V>(i == K - 1))))
      return nan;
  }
  const V c = given.at[K - 1];
  if (any(c > kLargest<V>)) return any(larger_size(z) <= kLargest<V>) ? Z(is_value) : nan;

  // A slope in a tiny c is taken relative to it, or it would overflow before the result does.
  const V c_speed = select((abs(c) < 0x1p-60) & (c != 0), binade_of(abs(c)), V(1));
  Parameters<F, K> parameters;
  for (int i = 0; i < K; ++i)
    parameters.at[i] =
        parameter(moving<kLevels>(wanted, i, given.at[i], i == K - 1 ? c_speed : V(1)));
  const V degree = Method::degree(parameters);
  if (any(is_pole_of_gamma(c) & (degree > -c))) {
    if (!is_value || !Method::kPolesAreInfinite) return nan;
    return K == 3 && any(larger_size(z) == 0) ? 1 : infinity();
  }
  if (any(degree < order)) return 0;

  Weight<F> weight{1, {0, 0}};
  for (int level = 0; level < wanted.in_parameters; ++level) {
    if (wanted.followed[level] == K - 1) weight.exponent = weight.exponent + -log_of_power(c_speed);
  }
  const Parameters<F, K> unraised = parameters;
  const Extended<V> log_of_speeds = weight.exponent;
  Precision precision{is_for_float32};
  precision.has_floor = kLevels < 2 || any(log_of_speeds.high == 0);
  SO_NO_UNROLL
  for (int k = 0; k < order * K; ++k) {
    const F factor = parameters.at[k % K].high + double(k / K);
    weight.factor = k % K == K - 1 ? weight.factor / factor : weight.factor * factor;
    const V unit = unit_scale(greater(total_of(sizes(weight.factor)), V(kSmallest<V>)));
    weight = {weight.factor * unit, weight.exponent + -log_of_power(unit)};
  }
  Parameters<V, K> raised;
  for (int i = 0; i < K; ++i) {
    raised.at[i] = exact_sum(given.at[i], V(order));
    parameters.at[i] = {with_plain(parameters.at[i].high, raised.at[i].high), raised.at[i].low};
  }

  const bool moves_degree = any(Method::degree(raised) < infinity()) && any(degree == infinity());
  const DomainEnd edge = Method::edge(raised, z, moves_degree);
  const auto times_weight = [&](double value) SO_LAMBDA {
    const F product = weight.factor * scaled_exp(weight.exponent).factor;
    return scaled_exp(weight.exponent).power.times(wanted.pick(product)) * value;
  };
  if (edge.kind == DomainEnd::Kind::kConstant) {
    if (edge.number != edge.number) return nan;
    return wanted.in_parameters ? 0 : scalar(plain(weight.factor)) * edge.number;
  }
  if (any(larger_size(z) == 0)) return scalar(times_weight(1));
  const bool is_endless = edge.kind == DomainEnd::Kind::kLikePower && edge.number != 0;
  if (edge.kind == DomainEnd::Kind::kLikePower)
    z = on_each_axis(z, [](V x) SO_LAMBDA { return clamp(x, 0x1p1000); });

  // F - 1 is proportional to a tiny upper parameter, and may yet be large. No sum could be told
  // from 1 if it had to carry that parameter, so a small one stands in for it.
  Extended<V> log_share{0, 0};
  bool has_stand_in = false;
  for (int i = 0; i < K - 1; ++i) {
    constexpr double kStandIn = 0x1p-70;
    const V size = abs(raised.at[i].high);
    if (!any((size > 0) & (size < kStandIn))) continue;
    const V unit = unit_scale(size) * (kStandIn / 2);
    parameters.at[i].high = with_plain(parameters.at[i].high, raised.at[i].high * unit);
    bool is_followed = false;
    for (int level = 0; level < wanted.in_parameters; ++level)
      is_followed |= wanted.followed[level] == i;
    if (!is_followed && !is_endless) log_share = log_share + -log_of_power(unit);
    has_stand_in = true;
  }
  weight.exponent = weight.exponent + log_share;
  Z result = by_rising_precision<Method>(wanted, parameters, z, weight, precision,
                                         was_tried && !has_stand_in);
  if (!has_stand_in && edge.kind == DomainEnd::Kind::kNone) {
    if (any(is_nan(larger_size(result))))
      result = picked(wanted, Method::last_resort(parameters, z, weight));
    if constexpr (K > 1 && kLevels > 0) {
      if (order > 0 && any(is_nan(larger_size(result))))
        result = by_differences<Method>(wanted, unraised, z, log_of_speeds, precision);
    }
  }
  if (is_value && has_stand_in) result = result + (1 - exp(log_share.rounded()));
  if (!is_endless || any(is_nan(larger_size(result)))) return result;
  if (edge.number < 0 || wanted.in_parameters) return 0;
  return on_each_axis(result, [](V x) SO_LAMBDA { return InfiniteUnlessZero{}(x, x); });
}

}  // namespace specialops
