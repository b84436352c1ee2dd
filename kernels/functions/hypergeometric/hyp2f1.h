// Gauss's function F(a, b; c; z) (DLMF 15.2.1), of a real or a complex z.
//   a polynomial, or one times (1 - z)^s   its own terms (15.2.4, 15.8.1)
//   |z| <= 1/8, or c far above a and b     the power series
//   about 0, out to -3.5 and 0.78          conformal.h
//   nearer to 1 or to infinity             conformal.h's two solutions there, in the proportions
//                                          that match F at z = 16/25
// The matching takes the place of the gamma functions of 15.8.4, so whole differences between the
// parameters are no special case, and all but the last factor is arithmetic, in any precision.
// Error: see precisions.h.
#pragma once

#include "functions/hypergeometric/conformal.h"
#include "functions/hypergeometric/exponential.h"
#include "functions/hypergeometric/precisions.h"

namespace specialops {

template <class Z, class N>
struct TurnOf {
  using Type = NoTurn;
};
template <class V, class N>
struct TurnOf<Complex<V>, N> {
  using Type = Complex<N>;
};

template <class D, class V, class Turn>
SO_OUTLINE auto conformal_sums(const ConformalSeries<D, V>& series, Mask<V> wanted, Plain<D> radius,
                               Turn direction, Precision precision) {
  return series.sum(wanted, radius, direction, precision);
}

// Where z lies: the expansion that serves it, and that expansion's variable.
template <class Z, class V>
struct GaussPlace {
  Mask<V> is_near_zero, is_near_infinity, is_one;
  Z u, log_distance;  // log(1 - z)
  Z log_ratio;        // log(u / u0)
  Z rate;             // (1 - z) d log(u) / dz

  SO_MEMBER GaussPlace(Z z, Z log_of_distance) : log_distance(log_of_distance) {
    const Z distance = -z + 1, root = sqrt(distance), inverse = inverse_of(root + 1);
    u = z * inverse * inverse;
    is_one = sizes(distance) < kSmallest<V>;
    is_near_zero = (modulus_of(u) <= 0.36) & !is_one;
    is_near_infinity = (!is_near_zero) & !(modulus_of(distance) < 1);
    rate = root * inverse_of(z), log_ratio = 0;
    if (!any(!is_near_zero)) return;
    const Z local = select(is_near_infinity, inverse_of(distance), distance);
    const Z other_root = sqrt(select(is_near_infinity, -local + 1, z));
    const Z shrink = inverse_of(other_root + 1), per_root = inverse_of(other_root);
    log_ratio = select(is_near_infinity, -log_distance, log_distance) +
                log(shrink * shrink * kMatchingRate);
    log_ratio = select(is_near_zero | is_one, Z(0), log_ratio);
    u = select(is_near_zero, u, local * shrink * shrink);
    rate = select(is_near_zero, rate, select(is_near_infinity, per_root, -per_root));
  }
};

struct Gauss {
  static constexpr int kParameters = 3, kMostDigits = 16, kLargestInLongFloats = 150;
  static constexpr bool kPolesAreInfinite = true, kHasScalarMethod = false;

  template <class F>
  SO_INLINE Plain<F> degree(const Parameters<F, 3>& p) {
    return lesser(degree_from(p.at[0]), degree_from(p.at[1]));
  }

  template <class Z>
  SO_INLINE Edge edge(const Parameters<Double, 3>& p, Z z, bool moves_degree) {
    const auto [a, b, c] = p.at;
    const bool is_polynomial = any(degree(p) < infinity());
    const Double excess = difference_of(difference_of(c, a), b).high;
    if (any((sizes(z + -1) < kSmallest<Double>)&(excess <= 0))) {
      if (moves_degree) return Edge::constant(not_a_number());
      if (!is_polynomial)
        return Edge::constant(sign_of_gamma(a) * sign_of_gamma(b) * sign_of_gamma(c) * infinity());
    }
    if (any(larger_size(z) <= kLargest<Double>)) return {};
    if (is_polynomial) return Edge::like_power(degree(p));
    const Double by_a = degree_from(difference_of(c, a)), by_b = degree_from(difference_of(c, b));
    return Edge::like_power(any(by_a < by_b)   ? -b.high
                            : any(by_b < by_a) ? -a.high
                                               : -lesser(a.high, b.high));
  }

  template <class N, class F, class Z, class V = Plain<F>>
  SO_INLINE Attempt<F, Z> attempt(Mask<V> wanted, const Parameters<F, 3>& p, Z z, Weight<F> weight,
                                  Precision precision) {
    const Extended<F> a = p.at[0], b = p.at[1], c = p.at[2];
    const Extended<F> c_less_a = difference_of(c, a), c_less_b = difference_of(c, b);
    const V own_degree = degree(p),
            euler_degree = lesser(degree_from(c_less_a), degree_from(c_less_b));
    const Mask<V> by_euler =
        (euler_degree < own_degree) & !is_pole_of_gamma(plain(c.high)) & (modulus_of(z) > 0x1p-8);
    const V last = select(by_euler, euler_degree, own_degree);
    const V largest = greater(abs(plain(a.high)), abs(plain(b.high))), size = modulus_of(z);
    const Mask<V> by_series = wanted & ((last < infinity()) | (size <= 0.125) |
                                        ((plain(c.high) > fma(largest, 4, 30)) & (size < 0.9)));
    const Z distance = -z + 1;
    const Extended<F> excess = difference_of(c_less_a, b);
    Estimate<F, Z> f = no_estimate<F, Z>();
    if (any(by_series)) {
      const HypergeometricSeries<F, 2> series{
          {select(by_euler, c_less_a, a), select(by_euler, c_less_b, b)},
          c,
          last,
          everywhere<V>(false)};
      f = series.template sum<N>(by_series, z, precision);
      if (any(by_series & by_euler)) f = select(by_euler, times_power(f, z, excess), f);
    }
    const Mask<V> is_pole = (sizes(distance) < kSmallest<V>)&!(plain(excess.high) > 0);
    const Mask<V> rest = wanted & (!by_series) & is_off_the_cut(z) & !is_pole;
    if (any(rest)) f = select(rest, by_conformal_series<N>(rest, p, excess.high, z, precision), f);
    return judged(f, weight, lesser(sizes(z), greater(sizes(distance), V(0x1p-8))), precision);
  }

 private:
  SO_INLINE double sign_of_gamma(Extended<Double> parameter) {
    const Double x = parameter.high;
    return any(x > 0) || any(offset_from_integer(x * 0.5) > 0) ? 1 : -1;
  }

  template <class V>
  SO_INLINE Mask<V> is_off_the_cut(V x) {
    return x <= 1;
  }
  template <class V>
  SO_INLINE Mask<V> is_off_the_cut(Complex<V>) {
    return everywhere<V>(true);
  }

  template <class F, class V>
  SO_INLINE void raise_exponent(Estimate<F, V>& f, F by) {
    f.exponent = f.exponent + parameter(by);
  }
  template <class F, class V>
  SO_INLINE void raise_exponent(Estimate<F, Complex<V>>& f, Complex<F> by) {
    f.exponent = f.exponent + parameter(by.real), f.phase = f.phase + by.imaginary;
  }

  // Times (1 - z)^s. Past 1 on the real line, that takes a whole s that no derivative moves.
  template <class F, class Z, class V = Plain<F>>
  SO_INLINE Estimate<F, Z> times_power(Estimate<F, Z> f, Z z, Extended<F> power) {
    // In two parts, since the polynomial may cancel nearly all of it.
    const F s = power.high;
    const ExtendedComplex<V> logarithm = extended_log_one_plus(-z);
    Extended<F> exponent = s * logarithm.real();
    exponent.low = fma(power.low, logarithm.high.real, exponent.low);
    f.exponent = f.exponent + exponent, f.phase = s * logarithm.high.imaginary;
    f.value =
        with_relative_error(f.value, abs(plain(s)) * fma(abs(logarithm.high.imaginary), 0.5, 0.05));
    if constexpr (kDepth<F> == 0) {
      const Z rate = inverse_of(z + -1) * s;
      f.slope =
          with_relative_error(f.slope, V(2)) + with_relative_error(f.value, V(4)) * tracked(rate);
      f.slope.size = f.slope.size + kSizeFloor<V>;
    }
    if constexpr (!kIsComplex<Z>) {
      const Mask<V> is_whole = degree_from(select(plain(s) < 0, power, -power)) < infinity();
      const V sign = select(
          z <= 1, V(1), select(is_whole, times_minus_one_to(V(1), plain(s)), V(not_a_number())));
      f.value.value = f.value.value * sign, f.slope.value = f.slope.value * sign;
    }
    return f;
  }

  template <class N, class F, class Z, class V = Plain<F>>
  SO_INLINE Estimate<F, Z> by_conformal_series(Mask<V> wanted, const Parameters<F, 3>& p, F excess,
                                               Z z, Precision precision) {
    using D = decltype(widened_to<N>(F(), 0));
    using Turn = typename TurnOf<Z, N>::Type;
    const int digits = precision.digits;
    const V epsilon = precision.epsilon;
    const GaussPlace<Z, V> at(z, log_one_plus(-z));

    // Of a, b, c - a and c - b, the least goes first (15.8.1). Then neither s nor b - a is
    // negative.
    const Mask<V> is_ordered = plain(difference_of(p.at[0], p.at[1]).high) <= 0;
    const Extended<F> least = select(is_ordered, p.at[0], p.at[1]),
                      most = select(is_ordered, p.at[1], p.at[0]);
    const Mask<V> by_euler = plain(excess) < 0;
    const D c = widened_to<N>(p.at[2], digits);
    const D low = widened_to<N>(least, digits), high = widened_to<N>(most, digits);
    const D a = select(by_euler, c - high, low);
    // Pfaff's transformation brings infinity to 1.
    const D partner = select(by_euler, low, high);
    const D b = select(differ(by_euler, at.is_near_infinity), c - partner, partner);
    const F power = select(at.is_near_infinity, -least.high, select(by_euler, excess, F(0)));

    N radius;
    Turn direction = 1;
    if constexpr (kIsComplex<Z>) {
      const V size = modulus_of(at.u);
      radius = widened_to<N>(size, digits);
      direction = widened_to<N>(select(at.is_near_zero, at.u * (1 / size), Z(1)), digits);
    } else {
      radius = widened_to<N>(at.u, digits);
    }
    const V first = first_term_for(plain(p.at[2].high));
    const auto about_zero = conformal_sums(
        ConformalSeries<D, V>{a, b, c, infinity(), first,
                              select(at.is_near_zero, V(precision.negligible() / 4), V(0))},
        wanted, select(at.is_near_zero, radius, widened_to<N>(V(0.25), digits)), direction,
        precision);
    auto h = about_zero.regular;
    Mask<V> has_converged = about_zero.has_converged;
    const F rough_a = to_float(a);
    F constant = 0;
    V roundings = 4;
    if (const Mask<V> far = has_converged & !at.is_near_zero; any(far)) {
      D s;
      if constexpr (kIsWide<N>) {
        s = c - a - b;
      } else {
        s = select(at.is_near_infinity, difference_of(most, least).high, abs(excess));
      }
      const Connection<decltype(h), F> joined =
          connected<N, F>(far, h, a, b, c, s, at, radius, precision);
      h = {select(far, joined.sums.value, h.value), select(far, joined.sums.slope, h.slope)};
      constant = select(far, joined.exponent, constant);
      roundings = select(far, roundings + joined.roundings, roundings);
      has_converged = has_converged & (at.is_near_zero | joined.has_converged);
    }

    const Z log_gauge = log_one_plus(at.u) * 2;
    // Past that size, the logarithm's rounding is within what the parameters' own costs.
    roundings = roundings + abs(plain(rough_a)) * sizes(log_gauge) +
                abs(plain(power)) * lesser(sizes(at.log_distance), V(1));
    // Those scale the value and its slopes alike, so they do not grow where the two cancel.
    if constexpr (kIsWide<N> && kDepth<F> > 0) roundings = 3;
    const Extended<V> log_first = -log_of_power(first);
    Estimate<F, Z> f{
        with_error(h.value, epsilon), {0, 0}, constant_in<F>(log_first) + parameter(constant), 0};
    raise_exponent(f, log_gauge * rough_a + at.log_distance * power);
    if constexpr (kDepth<F> == 0) {
      const Z of_gauge = at.u * inverse_of(at.u + 1) * (rough_a * 2) * at.rate;
      const V missed = precision.left_out<V>() + 4;
      const Tracked<Z> slope =
          with_relative_error(with_error(h.slope, epsilon), missed) * tracked(at.rate) +
          with_relative_error(f.value, missed) * (tracked(of_gauge) - tracked(Z(1) * power));
      f.slope = with_relative_error(slope * tracked(inverse_of(-z + 1)), roundings);
      f.slope.size = f.slope.size + kSizeFloor<V>;
    }
    f.value = with_relative_error(f.value, roundings);
    return select(has_converged, f, no_estimate<F, Z>());
  }

  template <class Sums, class F>
  struct Connection {
    Sums sums;
    F exponent;
    Plain<F> roundings;
    Mask<F> has_converged;
  };

  // The sums about z = 1 that continue h, which is F's own at u = 1/4.
  template <class N, class F, class X, class D, class Z, class V>
  SO_INLINE Connection<WithLogSlope<X>, F> connected(Mask<V> wanted, const WithLogSlope<X>& h,
                                                     const D& a, const D& b, const D& c, const D& s,
                                                     const GaussPlace<Z, V>& at, N radius,
                                                     Precision precision) {
    using Turn = typename TurnOf<Z, N>::Type;
    const int digits = precision.digits;
    const V epsilon = precision.epsilon;
    const auto times = [&](const auto& x, const auto& y)
                           SO_LAMBDA { return product_of_sums(x, y, epsilon); };
    const V m = nearest_integer(plain(to_float(s)));
    const ConformalSeries<D, V> series{a, b, -s + 1.0, m};
    const Tracked<D> excess = tracked(s + beside<N>(-m));
    const N matching = widened_to<N>(V(1), digits) / N(kMatchingRate);

    // The two solutions' shares, by Wronskians. Their own, by Abel's formula, is left for the end.
    const auto there = conformal_sums(series, wanted, matching, Turn(1), precision);
    const auto real = [](const Tracked<X>& x)
                          SO_LAMBDA { return Tracked<D>{real_part(x.value), x.size}; };
    const Tracked<D> value = real(h.value),
                     slope = scaled_by<N>(real(h.slope), V(-0.75)) + value * tracked(a * -0.5);
    const Tracked<D> second = real(there.second.value);
    const Tracked<D> first_slope = real(there.regular.slope) + times(there.coupling, second);
    const Tracked<D> of_first =
        times(value, real(there.second.slope) + second * excess) - times(slope, second);
    const Tracked<D> of_second =
        times(real(there.regular.value), slope) - times(first_slope, value);

    // L must agree with u to the last digit, so in a wide type u is made from its logarithm.
    const auto log_ratio = widened_to<N>(at.log_ratio, digits);
    Turn direction = 1;
    if constexpr (kIsWide<N>) {
      radius = exponential_of<N>(real_part(log_ratio), precision.epsilon, digits).value * matching;
      radius = select(at.is_one, N(0), radius);
    }
    if constexpr (kIsComplex<Z>) {
      direction =
          exponential_of<N>(Turn{N(0), log_ratio.imaginary}, precision.epsilon, digits).value;
    }
    const auto here =
        conformal_sums(series, wanted & there.has_converged, radius, direction, precision);
    const X angle = log_ratio * excess.value;
    const Exponential<X> growth = exponential_of<N>(angle, precision.epsilon, digits);
    const V spread = fma(plain(sizes(angle)), 2, 2) +
                     (kIsWide<N> ? V(4) : V(0.5)) * lesser(sizes(at.log_ratio), V(16));
    Tracked<X> power = tracked(growth.value), logarithm = tracked(growth.excess_over_x * log_ratio);
    if (SO_UNLIKELY(any(at.is_one))) {
      const Tracked<X> none{0, 0};
      const Tracked<X> limit = tracked(X(-1) * reciprocal(select(m == 0, excess.value, D(1))));
      power = select(at.is_one, none, power);
      logarithm = select(at.is_one, select(m == 0, limit, none), logarithm);
    }
    power.size = power.size * spread, logarithm.size = logarithm.size * spread;

    const Tracked<D> coupled = times(of_first, here.coupling);
    const Tracked<D> free = of_second * tracked(here.lead);
    const Tracked<X> along = times(logarithm, coupled) + times(power, free);
    const Tracked<X> across = times(power, coupled + free * excess);
    Connection<WithLogSlope<X>, F> result;
    result.sums.value = times(here.regular.value, of_first) + times(here.second.value, along);
    result.sums.slope = times(here.regular.slope, of_first) + times(here.second.slope, along) +
                        times(here.second.value, across);

    const auto per_wronskian = tracked(reciprocal(select(m == 0, D(-1), s)));
    result.sums = {result.sums.value * per_wronskian, result.sums.slope * per_wronskian};
    const F of_nine_eighths = fma(to_float(a - c), 2, 1),
            of_ten_ninths = fma(to_float(a - b), 2, 1);
    result.exponent =
        fma(of_nine_eighths, log1p(V(0.125)), of_ten_ninths * log1p(V(Scalar<V>(1) / 9)));
    result.roundings = (abs(plain(of_nine_eighths)) + abs(plain(of_ten_ninths))) * 0.125;
    result.has_converged = here.has_converged;
    return result;
  }
};

using Hyp2f1 = Hypergeometric<Gauss>;

// It is computed in the upper half plane, so that its symmetry is exact.
struct ComplexHyp2f1 {
  template <class Wanted, class V>
  SO_MEMBER auto operator()(Wanted wanted, V a, V b, V c, Complex<V> z) const {
    auto results = Hyp2f1()(wanted, a, b, c, z.real, abs(z.imaginary));
    const Mask<V> is_real = (z.imaginary == 0) & (z.real <= 1);
    SO_UNROLL
    for (unsigned k = 1; k < sizeof(results) / sizeof(V); k += 2) {
      const V part = select(is_real & !is_nan(results.at[k]), V(0), results.at[k]);
      results.at[k] = times_sign_of(part, z.imaginary);
    }
    return results;
  }
};

}  // namespace specialops
