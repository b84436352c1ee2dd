// Legendre's incomplete integrals F(phi, m) and E(phi, m). The amplitude is n pi + r, which adds
// 2 n complete integrals to the one at r. That comes from duplication.h at cos(r)^2, 1 - m sin(r)^2
// and 1, by whichever of DLMF 19.25.5 and 19.25.9-11 has no negative term.
// Higher partials are in float64: in m alone from quadrature.h, and the rest from a Taylor series.
// Error: within 16 ulps + eps (|phi df/dphi| + |m df/dm|) in float32, and twice that in float64.
#pragma once

#include "functions/elliptic/carlson.h"
#include "functions/elliptic/complete.h"
#include "methods/taylor.h"

namespace specialops {

template <class V>
struct Amplitude {
  V half_turns, sine, cosine;  // n, and the sine and cosine of r.
  V square;                    // 1 - m sine^2
  Mask<V> is_real;

  SO_MEMBER Amplitude(V phi, V m) {
    const SineAndCosine<V> whole = sin_cos(phi);
    cosine = abs(whole.cosine), sine = times_sign_of(whole.sine, whole.cosine);
    // The sine is within 0.6 of r.
    const V rough = (phi - sine) * kInversePi<V>;
    half_turns = rough - offset_from_integer(rough);
    square = select(m > 2, fma(-m * sine, sine, 1), fma((1 - m) * sine, sine, cosine * cosine));
    is_real = (square >= 0) & ((m <= 1) | (half_turns == 0));
  }

  SO_MEMBER V with_periods(V complete, V rest) const {
    return select(half_turns == 0, rest, fma(half_turns, complete + complete, rest));
  }
};

// The k-th derivative of sin^2j / (1 - m sin^2)^power.
SO_OUTLINE double integrand_derivative(const Amplitude<Double>& at, double m, int k, int j,
                                       double power) {
  if (k < 0) return not_a_number();
  const double s = scalar(at.sine), c = scalar(at.cosine), square = scalar(at.square);
  Taylor<kHighestDerivative + 1> sine(0, k, s * s),
      series(0, k, scalar(exp(log(at.square) * -power)));
  // sin^2 is (1 - cos(2 phi)) / 2.
  double even = (s - c) * (s + c) / 2, odd = s * c;
  SO_NO_UNROLL
  for (int i = 1; i <= k; ++i) {
    const double before = even;
    even = odd * 2 / i, odd = before * -2 / i;
    sine.at(0, i) = even;
    // A power of a series, by J. C. P. Miller's rule.
    double sum = 0;
    SO_NO_UNROLL
    for (int a = 1; a <= i; ++a)
      sum += (power * a + (i - a)) * (m * sine.at(0, a) / square) * series.at(0, i - a);
    series.at(0, i) = sum / i;
  }
  SO_NO_UNROLL
  for (int i = 0; i < j; ++i) series.multiply(sine);
  return series.at(0, k) * factorial(k);
}

// Twice in m, each is sin^5 times a second partial of R_F.
template <bool kSecondKind, class Function>
struct IncompleteHessian : SecondOrder<Function, Derivative<kHighestDerivative>> {
  template <class V>
  SO_MEMBER Mask<V> suits(V phi, V m) const {
    return (abs(phi) <= 0x1p20) & (abs(m) <= 0x1p20) &
           ((abs(phi) >= 0x1p-12) | everywhere<V>(!kIsSingle<V>));
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> fast(V phi, V m) const {
    const Amplitude<V> at(phi, m);
    const V s = at.sine, c = at.cosine, square = s * s;
    const Mask<V> fine = at.is_real & suits_trapezoids(c * c, at.square);
    const V delta_squared = select(fine, at.square, V(1)), root = rsqrt_normal(delta_squared);
    const auto of_rf = by_trapezoids<Rf, V>({{select(fine, c * c, V(1)), delta_squared, 1}});
    V in_m = (kSecondKind ? -of_rf.at[4] : of_rf.at[3]) * s * square * square;
    if (any(at.half_turns != 0))
      in_m = at.with_periods(EllipticAt<V>(m).template curvature<kSecondKind>(m), in_m);
    const V power = select(fine, kSecondKind ? -root : root * root * root, V(not_a_number()));
    return {m * power * s * c, power * s * s * 0.5, in_m};
  }
};

template <bool kSecondKind>
struct IncompleteElliptic {
  template <int kOrder, bool kInParameters, class V>
  SO_MEMBER auto operator()(UpTo<kOrder, kInParameters>, V phi, V m) const {
    const Amplitude<V> at(phi, m);
    const Mask<V> is_inside = at.is_real & (abs(m) <= kLargest<V>);
    const V s = at.sine, c = at.cosine, sixth = Scalar<V>(1) / 6;
    const V c2 = select(is_inside, c * c, V(1)), d2 = select(is_inside, at.square, V(1));
    const V delta = root_or_zero(d2);
    const Mask<V> is_above = m > 1;
    // This keeps the terms of F's slope in range where it is near underflow.
    const Mask<V> is_lifted = m < (kSecondKind ? -infinity() : -0x1p40);
    const V lift = select(is_lifted, V(0x1p24), V(1)), drop = select(is_lifted, V(0x1p-24), V(1));
    V value, in_m = 0;
    if constexpr (kSecondKind) {
      const Mask<V> is_below = m < 0;
      const V weight =
          select(is_below, -m, select(is_above, m - 1, m * (1 - m))) * s * s * (sixth * 2);
      const Triple<V> arguments{select(is_above, d2, c2), select(is_below, d2, V(1)),
                                select(is_below, V(1), select(is_above, c2, d2))};
      const auto [first, second] = duplicate<1 + kOrder>(arguments, {1, sixth, 1});
      const V middle = fma(1 - m, first, divide(m * c, delta));
      value = s * fma(weight, second.z,
                      select(is_below, first, select(is_above, divide(delta, c), middle)));
      value = select(m == 1, s, value);
      in_m = select(is_below, second.z * sixth, second.y) * -s * s * s;
    } else {
      const auto [first, second] = duplicate<kOrder, V>({c2, 1, d2}, {1, 1, s * (sixth * lift)});
      value = s * first;
      in_m = select(d2 == 0, s * Scalar<V>(infinity()), second.z * s * s);
    }
    if (any(at.half_turns != 0)) {
      const EllipticAt<V> complete(m);
      value = at.with_periods(kSecondKind ? complete.e() : complete.k(), value);
      if constexpr (kOrder > 0) {
        // K's slope could underflow before it met the count.
        const V periods = at.half_turns * 2;
        const V whole = kSecondKind ? -complete.half_d() * periods
                                    : complete.half_b() * periods / ((1 - m) * drop);
        in_m = select(periods == 0, in_m, in_m + whole);
      }
    }
    V in_phi = kSecondKind ? delta : 1 / delta;
    if (SO_UNLIKELY(any(!is_inside))) {
      const V nan = not_a_number(), endless = Scalar<V>(infinity());
      const Mask<V> is_flat = (m < -kLargest<V>)&(abs(phi) <= kLargest<V>);
      const Mask<V> is_long =
          (abs(phi) > kLargest<V>)&(m <= 1) & (kSecondKind ? m == m : m >= -kLargest<V>);
      const V flat = kSecondKind ? select(phi == 0, phi, phi * endless) : phi * 0;
      value = select(is_inside, value, select(is_flat, flat, select(is_long, phi, nan)));
      in_phi = select(is_inside, in_phi, nan);
      in_m = select(is_inside, in_m, select(is_flat | is_long, V(0), nan));
    }
    if constexpr (kOrder == 0) {
      return value;
    } else {
      return Outputs<V, 3>{value, in_phi, in_m * drop};
    }
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> operator()(Uneven<Hessian> wanted, V phi, V m) const {
    return hessian(wanted, IncompleteHessian<kSecondKind, IncompleteElliptic>{}, phi, m);
  }

  // The integrand's j-th derivative in m is a constant times sin^2j / (1 - m sin^2)^(j +- 1/2).
  template <int kLevels>
  SO_MEMBER Double operator()(Derivative<kLevels> wanted, Double phi, Double m) const {
    using V = Double;
    const int k = wanted.in_parameters, j = wanted.in_variable;
    const Amplitude<V> at(phi, m);
    if (any((abs(phi) > kLargest<V>)&(m <= 1)) && j > 0) return 0;
    if (k > kLevels || j > kHighestDerivative || !any(at.is_real)) return not_a_number();
    if (any(m < -kLargest<V>)) return j > 0 ? 0 : not_a_number();
    constexpr double kPower = kSecondKind ? -0.5 : 0.5;
    PowerFactor own{scalar(at.square), kPower};
    const double constant = own.differentiate(j) * (j % 2 ? -1 : 1);
    if (k > 0) return constant * integrand_derivative(at, scalar(m), k - 1, j, own.power);
    V parts[2] = {0, 0};
    const int count = 1 + any(at.half_turns != 0);
    SO_NO_UNROLL
    for (int is_whole = 0; is_whole < count; ++is_whole) {
      const V s = is_whole ? 1 : at.sine, c = is_whole ? 0 : at.cosine;
      const PowerFactor factors[] = {
          {scalar(c * c), 0.5}, {is_whole ? scalar(1 - m) : own.base, own.power}, {1, 1 - kPower}};
      if (!any(abs(s) >= kSmallest<V>)) continue;
      const double integral = integral_of_powers(factors, 3, scalar(log(abs(s))) * (2 * j + 1));
      parts[is_whole] = times_sign_of(V(constant * 0.5 * integral), s);
    }
    return at.with_periods(parts[1], parts[0]);
  }
};

}  // namespace specialops
