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
    square = one_less(m);
    is_real = (square >= 0) & ((m <= 1) | (half_turns == 0));
  }

  // 1 - m sine^2
  SO_MEMBER V one_less(V m) const {
    return select(m > 2, fma(-m * sine, sine, 1), fma((1 - m) * sine, sine, cosine * cosine));
  }

  SO_MEMBER V with_periods(V complete, V rest) const {
    return select(half_turns == 0, rest, fma(half_turns, complete + complete, rest));
  }
};

// A factor (1 - parameter sin^2)^-power of an integrand, to be differentiated `count` times in that
// parameter. Each time adds 1 to the power, and brings a factor sin^2.
struct LegendreFactor {
  double parameter, base, power;
  int count;
};

// That partial of the integral up to an amplitude between -pi/2 and pi/2, for up to two factors.
SO_OUTLINE double legendre_integral(const LegendreFactor* factors, int size, double sine,
                                    double cosine) {
  if (!(hardware::abs(sine) >= kSmallest<Double>)) return 0;
  PowerFactor powers[4] = {{cosine * cosine, 0.5}, {1, 1}};
  double constant = ::copysign(0.5, sine);
  int sines = 1;
  for (int i = 0; i < size; ++i) {
    const auto [_, base, power, count] = factors[i];
    powers[1].power -= power, powers[2 + i] = {base, power}, sines += 2 * count;
    constant *= powers[2 + i].differentiate(count) * (count % 2 ? -1 : 1);
  }
  return constant * integral_of_powers(powers, 2 + size, scalar(log(abs(Double(sine)))) * sines);
}

// And the k-th derivative of the integrand's, from its Taylor series.
SO_OUTLINE double integrand_derivative(const Amplitude<Double>& at, const LegendreFactor* factors,
                                       int size, int k) {
  using Series = Taylor<kHighestDerivative + 1>;
  const double s = scalar(at.sine), c = scalar(at.cosine);
  Series sine(0, k, s * s), product(0, k);
  // sin^2 is (1 - cos(2 phi)) / 2.
  double even = (s - c) * (s + c) / 2, odd = s * c;
  SO_NO_UNROLL
  for (int i = 1; i <= k; ++i) {
    const double before = even;
    even = odd * 2 / i, odd = before * -2 / i;
    sine.at(0, i) = even;
  }
  SO_NO_UNROLL
  for (int f = 0; f < size; ++f) {
    const auto [m, base, first_power, count] = factors[f];
    PowerFactor own{base, first_power};
    const double constant = own.differentiate(count) * (count % 2 ? -1 : 1);
    Series series(0, k, constant * scalar(exp(log(Double(base)) * -own.power)));
    // A power of a series, by J. C. P. Miller's rule.
    SO_NO_UNROLL
    for (int i = 1; i <= k; ++i) {
      SO_NO_UNROLL
      for (int a = 1; a <= i; ++a)
        series.at(0, i) +=
            (own.power * a + (i - a)) / i * (m * sine.at(0, a) / base) * series.at(0, i - a);
    }
    SO_NO_UNROLL
    for (int i = 0; i < count; ++i) series.multiply(sine);
    if (f > 0) series.multiply(product);
    product = series;
  }
  return product.at(0, k) * factorial(k);
}

// At any amplitude, and `in_phi` times in that.
SO_INLINE double legendre_partial(const Amplitude<Double>& at, const LegendreFactor* factors,
                                  int size, int in_phi) {
  if (in_phi > 0) return integrand_derivative(at, factors, size, in_phi - 1);
  const double rest = legendre_integral(factors, size, scalar(at.sine), scalar(at.cosine));
  if (any(at.half_turns == 0)) return rest;
  LegendreFactor whole[2];
  for (int i = 0; i < size; ++i) whole[i] = factors[i], whole[i].base = 1 - factors[i].parameter;
  return scalar(at.with_periods(legendre_integral(whole, size, 1, 0), rest));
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

  template <int kLevels>
  SO_MEMBER Double operator()(Derivative<kLevels> wanted, Double phi, Double m) const {
    using V = Double;
    const int k = wanted.in_parameters, j = wanted.in_variable;
    const Amplitude<V> at(phi, m);
    if (any((abs(phi) > kLargest<V>)&(m <= 1)) && j > 0) return 0;
    if (k > kLevels || j > kHighestDerivative || !any(at.is_real)) return not_a_number();
    if (any(m < -kLargest<V>)) return j > 0 ? 0 : not_a_number();
    const LegendreFactor factor{scalar(m), scalar(at.square), kSecondKind ? -0.5 : 0.5, j};
    return legendre_partial(at, &factor, 1, k);
  }
};

}  // namespace specialops
