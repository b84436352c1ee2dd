// Gauss's function F(a, b; c; z) (DLMF 15.2.1), of a real or a complex z.
//   a polynomial, or one times (1 - z)^s   its own terms (15.2.4, 15.8.1)
//   |z| <= 1/8, or c far above a and b     the power series, which past |z| = 1 is asymptotic
//                                          in c (15.12.3)
//   about 0, out to -3.5 and 0.78          conformal.h
//   nearer to 1 or to infinity             connection.h
//   where all of those fail                large_parameters.h
// Error: see precisions.h.
#pragma once

#include "functions/hypergeometric/connection.h"
#include "functions/hypergeometric/large_parameters.h"
#include "functions/hypergeometric/precisions.h"

namespace specialops {

struct Gauss {
  static constexpr int kParameters = 3, kMostDigits = 16, kLargestInLongFloats = 150;
  static constexpr bool kPolesAreInfinite = true, kHasScalarMethod = false;

  template <class F>
  SO_INLINE Plain<F> degree(const Parameters<F, 3>& p) {
    return lesser(degree_from(p.at[0]), degree_from(p.at[1]));
  }

  template <class Z>
  SO_INLINE DomainEnd edge(const Parameters<Double, 3>& p, Z z, bool moves_degree) {
    const auto [a, b, c] = p.at;
    const bool is_polynomial = any(degree(p) < infinity());
    const Double excess = difference_of(difference_of(c, a), b).high;
    if (any((sizes(z + -1) < kSmallest<Double>)&(excess <= 0))) {
      if (moves_degree) return DomainEnd::constant(not_a_number());
      if (!is_polynomial)
        return DomainEnd::constant(sign_of_gamma(a) * sign_of_gamma(b) * sign_of_gamma(c) *
                                   infinity());
    }
    if (any(larger_size(z) <= kLargest<Double>)) return {};
    if (is_polynomial) return DomainEnd::like_power(degree(p));
    const Double by_a = degree_from(difference_of(c, a)), by_b = degree_from(difference_of(c, b));
    return DomainEnd::like_power(any(by_a < by_b)   ? -b.high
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
    // At a pole in c, Euler's transformation holds only if a and b both end the series before it.
    const Mask<V> has_euler = (!is_pole_of_gamma(plain(c.high))) |
                              (greater(degree_from(a), degree_from(b)) <= -plain(c.high));
    const Mask<V> by_euler = (euler_degree < own_degree) & has_euler & (modulus_of(z) > 0x1p-8);
    const V last = select(by_euler, euler_degree, own_degree);
    const V largest = greater(abs(plain(a.high)), abs(plain(b.high))), size = modulus_of(z);
    const Mask<V> is_far_above = plain(c.high) > fma(largest, 4, 30);
    Mask<V> is_asymptotic = is_far_above & (size >= 0.9) & (last == infinity()) & is_off_the_cut(z);
    if (SO_UNLIKELY(any(is_asymptotic)))
      is_asymptotic =
          is_asymptotic & (ratio_at(fma(largest, 2, 64), largest, plain(c.high)) * size < 0.75);
    const Mask<V> by_series = wanted & ((last < infinity()) | (size <= 0.125) | is_asymptotic |
                                        (is_far_above & (size < 0.9)));
    const Z distance = -z + 1;
    const Extended<F> excess = difference_of(c_less_a, b);
    Estimate<F, Z> f = no_estimate<F, Z>();
    if (any(by_series)) {
      const HypergeometricSeries<F, 2> series{
          {select(by_euler, c_less_a, a), select(by_euler, c_less_b, b)},
          c,
          last,
          everywhere<V>(false),
          is_asymptotic};
      f = series.template sum<N>(by_series, z, precision);
      if (any(by_series & by_euler)) f = select(by_euler, times_power(f, z, excess), f);
    }
    const Mask<V> is_pole = (sizes(distance) < kSmallest<V>)&!(plain(excess.high) > 0);
    const Mask<V> rest = wanted & (!by_series) & is_off_the_cut(z) & !is_pole;
    if (any(rest)) f = select(rest, by_conformal_series<N>(rest, p, excess.high, z, precision), f);
    return judged(f, weight, lesser(sizes(z), greater(sizes(distance), V(0x1p-8))), precision);
  }

  template <class F, class Z>
  SO_INLINE LikeVariable<Z, F> last_resort(const Parameters<F, 3>& p, Z z, Weight<F> weight) {
    const Double x = real_part(z);
    const bool is_real = any((x <= 1) & (larger_size(z + -x) == 0));
    return Z(1) * (is_real ? gauss_at_large_parameters(p, x, weight) : undefined<F>());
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

  // At z, or where that is far from 0, at the matching point.
  template <class D, class Z, class V, class X>
  SO_INLINE Mask<V> sum_about_zero(Mask<V> wanted, const ConformalSeries<D, V>& series,
                                   const GaussPlace<Z, V>& at, Precision precision,
                                   WithLogSlope<X>& h) {
    using N = Plain<D>;
    const V radius = select(at.is_near_zero, at.radius(), V(0.25));
    typename TurnOf<Z, N>::Type direction = 1;
    if constexpr (kIsComplex<Z>)
      direction =
          widened_to<N>(select(at.is_near_zero, at.u * (1 / radius), Z(1)), precision.digits);
    const auto sums = conformal_sums(series, wanted, widened_to<N>(radius, precision.digits),
                                     direction, precision);
    h = sums.regular;
    return sums.has_converged;
  }

  template <class N, class F, class Z, class V = Plain<F>>
  SO_INLINE Estimate<F, Z> by_conformal_series(Mask<V> wanted, const Parameters<F, 3>& p, F excess,
                                               Z z, Precision precision) {
    using D = decltype(widened_to<N>(F(), 0));
    const V epsilon = precision.epsilon, first = first_term_for(plain(p.at[2].high));
    const GaussPlace<Z, V> at(z, log_one_plus(-z));

    // Of a, b, c - a and c - b, the least goes first (15.8.1). Then neither s nor b - a is
    // negative.
    const Mask<V> is_ordered = plain(difference_of(p.at[0], p.at[1]).high) <= 0;
    const Extended<F> least = select(is_ordered, p.at[0], p.at[1]),
                      most = select(is_ordered, p.at[1], p.at[0]);
    const Mask<V> by_euler = plain(excess) < 0;
    const F power = select(at.is_near_infinity, -least.high, select(by_euler, excess, F(0)));
    const auto series = [&]() SO_LAMBDA {
      const auto wide = [&](Extended<F> x) SO_LAMBDA { return widened_to<N>(x, precision.digits); };
      const D c = wide(p.at[2]), partner = wide(select(by_euler, least, most));
      const D leader = wide(select(by_euler, most, least));
      // Pfaff's transformation brings infinity to 1.
      return ConformalSeries<D, V>{
          select(by_euler, c - leader, leader),
          select(differ(by_euler, at.is_near_infinity), c - partner, partner),
          c,
          infinity(),
          first,
          select(at.is_near_zero, V(precision.negligible() / 4), V(0))};
    }();
    const F rough_a = to_float(series.a);

    WithLogSlope<Turned<typename TurnOf<Z, N>::Type, D>> h;
    Mask<V> has_converged = sum_about_zero(wanted, series, at, precision, h);
    F constant = 0;
    V roundings = 4;
    if (const Mask<V> far = has_converged & !at.is_near_zero; any(far)) {
      auto connection = [&]() SO_LAMBDA {
        D s;
        if constexpr (kIsWide<N>) {
          s = series.c - series.a - series.b;
        } else {
          s = select(at.is_near_infinity, difference_of(most, least).high, abs(excess));
        }
        return GaussConnection<D, Z, V>(series.a, series.b, s, at, precision);
      }();
      const auto near = h;
      has_converged = has_converged & (at.is_near_zero | connection.carry_over(far, h));
      h = {unless_ended<V>(far, h.value, near.value), unless_ended<V>(far, h.slope, near.slope)};
      // The Wronskian's powers.
      [&]() SO_LAMBDA {
        const F of_nine_eighths = fma(to_float(series.a - series.c), 2, 1),
                of_ten_ninths = fma(to_float(series.a - series.b), 2, 1);
        constant = select(
            far, fma(of_nine_eighths, log1p(V(0.125)), of_ten_ninths * log1p(V(Scalar<V>(1) / 9))),
            constant);
        const V size = abs(plain(of_nine_eighths)) + abs(plain(of_ten_ninths));
        roundings = select(far, fma(size, 0.125, roundings), roundings);
      }();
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
