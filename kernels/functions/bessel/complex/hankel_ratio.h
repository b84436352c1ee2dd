// The ratio H_(v+1) / H_v of the first Hankel function, which above the real axis is -i times the
// ratio of K at w = -i z. The second's is its mirror image. Slopes come from dual numbers in both
// operands, as in ratio.h.
//   where debye.h is sound   its series, right of the turning point below the axis too
//   elsewhere                the recurrence upward, from an order at which it is sound, or from the
//                            lowest by Temme's series or Steed's fraction (Thompson and Barnett,
//                            1987)
//   else below the axis      the ratios of J and of the second function, in float64
// Error: within 32 ulps + 2 eps (|v df/dv| + |z df/dz|) of the modulus in float32, and twice that
// in float64.
#pragma once

#include "functions/bessel/complex/functions.h"
#include "functions/bessel/complex/ratio_functions.h"

namespace specialops {

// w K_(mu+1) / K_mu, for |mu| <= 1/2. Riccati's equation gives its slopes in w.
template <class D, class V = Plain<D>>
SO_INLINE Complex<D> lowest_k_ratio_near(D mu, Complex<D> w) {
  const Complex<V> point = plain(w);
  const Neighbours<Complex<D>> k = k_by_series(mu, point);
  const Complex<D> u = k.upper * reciprocal(k.lower);
  if constexpr (kDepth<D> == 0) return u;
  const Complex<D> step = (w - point) * reciprocal(point);
  const Complex<D> rate = fma(u, u - mu * 2, -(point * point));
  if constexpr (kDepth<D> == 1) return fma(step, rate, u);
  return fma(step, fma(step, fma(rate, u - (mu + 0.5), -(point * point)), rate), u);
}

// For v >= -1/2 and Im w >= 0. It is NaN where Re w < 0 and the methods here would not hold.
template <class D, class V = Plain<D>>
SO_SHARED Complex<D> k_ratio(D v, Complex<D> w) {
  const V order = plain(v), depth = -plain(w.real), modulus = sqrt(norm(plain(w)));
  const Mask<V> is_below = depth > 0;
  const Complex<D> mirrored{with_plain(select(is_below, -w.real, w.real), abs(depth)), w.imaginary};
  const Mask<V> is_sound = is_debye_sound(order, plain(mirrored));
  const Mask<V> from_lowest = (!is_sound) & (modulus < kLowestOrdersReach<V>);
  const Mask<V> is_near = from_lowest & (modulus - depth < kComplexKSeam);
  // Below the axis the recurrence magnifies an error by about exp(depth v^2 / |w|^2).
  const Mask<V> holds = (!is_below) | (is_sound & (w.imaginary > v)) |
                        ((!(is_sound | is_near)) & (depth * order * order < modulus * modulus));
  V steps = select(from_lowest, nearest_integer(order),
                   nearest_integer(steps_from_sound_order(order, modulus) + 0.5));
  steps = select(is_sound | !holds, V(0), steps);
  const D lowest = v - steps;
  // Near 0 every ratio is kept times w.
  const Complex<D> inverse = reciprocal(w);
  Complex<D> r = 1;
  if (any(holds & !from_lowest)) {
    const ComplexDebye<D, D> at(lowest, mirrored, true);
    DebyeFactor<D> f = at.factor(-1, fma(inverse, lowest * -2, -at.decay));
    f.slope = -f.slope;
    if (any(is_below)) f = select(is_below, at.factor(1, at.decay), f);
    r = conjugate_if(is_below, f.slope * reciprocal(f.value));
  }
  if (const Mask<V> is_far = holds & from_lowest & !is_near; any(is_far)) {
    const V terms = fma(reciprocal(modulus - depth), kIsSingle<V> ? 20 : 95, kIsSingle<V> ? 5 : 10);
    const Complex<D> tail = backward<Complex<D>>(
        select(is_far, nearest_integer(terms), V(0)), 1, [&](V n, Complex<D> above) SO_LAMBDA {
          return reciprocal((w + n) * 2 - above) * (((n - 0.5) - lowest) * ((n - 0.5) + lowest));
        });
    r = select(is_far, fma(-tail + (lowest + 0.5), inverse, 1), r);
  }
  if (any(holds & is_near)) r = select(is_near, lowest_k_ratio_near(lowest, w), r);
  const Complex<D> top = select(is_near, w, 1), rate = select(is_near, 1, inverse) * 2;
  for (V n = steps - 1; any(n >= 0); n = n - 1)
    r = select(n >= 0, fma(top, top * reciprocal(r), rate * (v - n)), r);
  return select(holds, select(is_near, r * inverse, r), {undefined<D>(), undefined<D>()});
}

// At an order of -1/2 or more, and at a finite z that is not tiny. It is NaN in part of the lower
// half plane.
template <class D, class V = Plain<D>>
SO_INLINE Complex<D> hankel_ratio_by_k(D v, Complex<D> z) {
  const Mask<V> is_left = z.real < 0;
  const Complex<D> k = k_ratio(v, Complex<D>{z.imaginary, select(is_left, -z.real, z.real)});
  const Complex<D> r = -times_i(conjugate_if(!is_left, k));
  return select(is_left & has_sign_bit(plain(z.imaginary)), {undefined<D>(), undefined<D>()}, r);
}

// By H1 = 2 J - H2 and their Wronskian (DLMF 10.5.4). Only a dual number of the first order may
// move z.
template <class D>
SO_INLINE Complex<D> hankel_ratio_below(D v, Complex<D> z, Complex<D> of_second) {
  const Complex<Double> point = plain(z);
  const Complex<D> second =
      complex_neighbour({ComplexBessel::kH2, ComplexBessel::kPlain}, v, 0, point);
  if (!any(larger_part(second) < 0x1p200)) return of_second;
  const Complex<D> rate = reciprocal(point) * fma(v, 2, 1) - of_second * 2;
  const Complex<D> weight =
      times_i(second * second * point) * fma(z - point, rate, 1) * (kPi<Double> / 4);
  const Complex<D> of_j = outlined_ratio(v, z), gap = of_j - of_second, share = weight * gap;
  if (any(norm(plain(share)) < 0.25)) return fma(gap * share, reciprocal(-share + 1), of_j);
  return of_second + reciprocal(reciprocal(gap) - weight);
}

// H_(-v) is a multiple of H_v (DLMF 10.4.6). `ratio` takes an order of -1/2 or more.
template <class D, class Ratio>
SO_INLINE Complex<D> at_either_sign(D v, Ratio ratio) {
  const Mask<D> is_negative = v < -0.5;
  const Complex<D> r = ratio(select(is_negative, -1 - v, v));
  return any(is_negative) ? select(is_negative, -reciprocal(r), r) : r;
}

template <class D>
SO_OUTLINE Complex<D> hankel_ratio_anywhere(D v, Complex<D> z) {
  using V = Double;
  const Complex<V> point = plain(z);
  const V size = larger_part(point);
  const Mask<V> oscillates =
      (point.real < -kLargest<V>)&has_sign_bit(point.imaginary) & (point.imaginary > -0x1p10);
  if (!any((abs(v) <= kHighestComplexOrder) & (size == size) & !oscillates))
    return {undefined<D>(), undefined<D>()};
  if (any(size > kLargest<V>)) return {0, -1};
  if (any(size < kSmallest<V>))
    return {any(v > -0.5) ? infinity() : 0, any(v == -0.5) ? -1.0 : 0.0};
  // The leading terms, whose inverses would overflow.
  if (any(size < 0x1p-250) && any(abs(v + 0.5) > 0.75))
    return any(v > 0) ? reciprocal(z) * (v * 2) : z * reciprocal(fma(v, 2, 2));
  return at_either_sign(v, [&](D order) SO_LAMBDA {
    Complex<D> r;
    SO_NO_UNROLL
    for (int is_mirrored = 0; is_mirrored < 2; ++is_mirrored) {
      r = hankel_ratio_by_k(order, is_mirrored ? conjugate(z) : z);
      if (!is_mirrored && !any(has_sign_bit(point.imaginary) & is_nan(plain(r.real)))) return r;
    }
    return hankel_ratio_below(order, z, conjugate(r));
  });
}

// The k-th derivative where |z| dwarfs the order, from the series in 1 / z that solves Riccati's
// equation.
template <class D>
SO_INLINE Complex<D> far_hankel_ratio_derivative(D v, Complex<Double> z, int k) {
  constexpr int kTerms = 12;
  const Complex<Double> inverse = reciprocal(z);
  Complex<D> terms[kTerms], sum = 0;
  terms[0] = {0, -1};
  SO_NO_UNROLL
  for (int n = 1; n < kTerms; ++n) {
    Complex<D> rest = terms[n - 1] * inverse * fma(v, 2, 2.0 - n);
    SO_NO_UNROLL
    for (int j = 1; j < n; ++j) rest = rest - terms[j] * terms[n - j];
    terms[n] = times_i(rest) * 0.5;
    sum = fma(terms[n], factorial(n + k - 1) / factorial(n - 1), sum);
  }
  SO_NO_UNROLL
  for (int j = 0; j < k; ++j) sum = sum * -inverse;
  return sum;
}

// By Cauchy's integral on the largest circle that is clear of the poles, or near one by Riccati's
// equation. It is NaN if either cancels too far.
template <class D>
SO_INLINE Complex<D> near_hankel_ratio_derivative(Complex<D> value, D v, Complex<Double> z, int k) {
  using V = Double;
  const V order = plain(v), modulus = sqrt(norm(z)), rate = riccati_rate(order, z);
  // There it is nearly z / (2 v + 2), which the recurrence can take out.
  const bool is_straight = k > 1 && any((order < -1.02) & (modulus < order * -0.5));
  const auto ratio = [&](Complex<V> point) SO_LAMBDA {
    const Complex<D> r = hankel_ratio_anywhere<D>(v, point);
    if (!is_straight) return r;
    return r * hankel_ratio_anywhere<D>(v + 1, point) * point * reciprocal(fma(v, 2, 2));
  };
  // At v = -1/2 it is constant, and the rounding of v excuses the error.
  const auto unless_lost = [&](Complex<D> f, V size) SO_LAMBDA {
    const bool is_lost = any((larger_part(f) < size * 0x1p-24) & (abs(order + 0.5) > 0x1p-10));
    return is_lost ? Complex<D>{undefined<D>(), undefined<D>()} : f;
  };
  SO_UNROLL_IF(false)
  for (V radius = (any(z.real < 0) ? abs(z.imaginary) : modulus) * 0.5;
       any(radius * rate > (is_straight ? 0.5 : 3)); radius = radius * 0.5) {
    const CauchyIntegral<D> f = by_cauchy<D>(ratio, z, radius, k, 64);
    if (any(f.residue <= 0x1p-46)) return unless_lost(f.derivative, f.size);
  }
  V size = larger_part(value);
  for (int n = 0; n < k; ++n) size = size * rate;
  return unless_lost(by_riccati(value, v, reciprocal(z), k), size);
}

template <class D>
SO_INLINE Complex<D> hankel_ratio_derivative(D v, Complex<Double> z, int k) {
  const Double size = larger_part(z);
  const Complex<D> value = hankel_ratio_anywhere<D>(v, z);
  if (k == 0 || any(is_nan(plain(value.real)))) return value;
  if (any(size > kLargest<Double>)) return 0;
  if (any(size < kSmallest<Double>)) return {undefined<D>(), undefined<D>()};
  const bool is_left = any(z.real < 0), is_above = !any(has_sign_bit(z.imaginary));
  if (any(size > fma(abs(plain(v)), 200, 200)) && (is_above || !is_left || any(z.imaginary < -200)))
    return far_hankel_ratio_derivative(v, z, k);
  // Cauchy's circle must not cross the cut. Where H2 is vast, both sides of it are alike.
  const auto is_vast = [&]() SO_LAMBDA {
    constexpr ComplexBessel kSecond{ComplexBessel::kH2, ComplexBessel::kPlain};
    return !any(larger_part(complex_neighbour(kSecond, plain(v), 0, z)) < 0x1p60);
  };
  const bool is_mirrored = is_left && (is_above || is_vast());
  const Complex<Double> point = !is_mirrored ? z : is_above ? -conjugate(z) : -z;
  const Complex<D> there = !is_mirrored ? value : is_above ? -conjugate(value) : -value;
  const Complex<D> f = near_hankel_ratio_derivative(there, v, point, k);
  return is_mirrored ? (is_above ? conjugate(f) : f) * (k % 2 ? 1 : -1) : f;
}

// The option is 1 for the first function, and -1 for the second.
struct HankelRatio {
  double sign;

  template <int kOrder, bool kInParameters, class V>
  SO_MEMBER auto operator()(Uneven<UpTo<kOrder, kInParameters>> wanted, V v, Complex<V> z) const {
    return mirrored(in_enough_precision(Attempts<kOrder>{}, wanted.effort, v, z.real,
                                        z.imaginary * Scalar<V>(sign)));
  }

  template <class V, class Self = HankelRatio>
  SO_MEMBER Outputs<V, 6> operator()(Uneven<Hessian> wanted, V v, Complex<V> z) const {
    return mirrored(
        hessian(wanted, SecondPartialsOf<Self>{{{{1}}}}, v, z.real, z.imaginary * Scalar<V>(sign)));
  }

  template <int kLevels>
  SO_MEMBER Complex<Double> operator()(Derivative<kLevels> wanted, Double v,
                                       Complex<Double> z) const {
    const int k = wanted.in_variable;
    if (k < 0 || k > kHighestInKernel) return complex_nan<Double>();
    const auto f = hankel_ratio_derivative(wanted.seed(0, v), {z.real, z.imaginary * sign}, k);
    return {wanted.pick(f.real), wanted.pick(f.imaginary) * sign};
  }

 private:
  template <class V, int K>
  SO_MEMBER Outputs<V, K> mirrored(Outputs<V, K> parts) const {
    SO_UNROLL
    for (int k = 1; k < K; k += 2) parts.at[k] = parts.at[k] * Scalar<V>(sign);
    return parts;
  }

  template <class D>
  SO_INLINE Complex<D> on_packs(D v, Complex<D> z) {
    return at_either_sign(v, [&](D order) SO_LAMBDA { return hankel_ratio_by_k(order, z); });
  }

  template <class V>
  SO_INLINE Mask<V> is_ordinary(V v, V x, V y) {
    return (abs(v) <= kHighestComplexOrder) & is_moderate<30, 60>(larger_part(Complex<V>{x, y}));
  }

  template <int kOrder>
  struct Attempts {
    static constexpr bool kOutputsAreApart = false;
    template <class V>
    static constexpr bool kWidens = false;

    template <class V>
    SO_MEMBER auto operator()(Mask<V> wanted, V v, V x, V y) const {
      wanted = wanted & is_ordinary(v, x, y);
      v = select(wanted, v, V(0)), x = select(wanted, x, V(-64)), y = select(wanted, y, V(-1));
      if constexpr (kOrder == 0) {
        return outputs(on_packs(v, Complex<V>{x, y}));
      } else {
        using D = Dual<V, 2>;
        const Complex<D> f = on_packs(variable<D>(v), {variable<D>(x, 1), y});
        return outputs(value_of(f), slope_of(f, 0), slope_of(f, 1));
      }
    }

    SO_MEMBER auto carefully(int, Double v, Double x, Double y) const {
      if constexpr (kOrder == 0) {
        return outputs(hankel_ratio_anywhere(v, {x, y}));
      } else {
        using D = Dual<Double>;
        const Complex<D> in_v = hankel_ratio_anywhere<D>(variable<D>(v), {x, y});
        return outputs(value_of(in_v), slope_of(in_v),
                       slope_of(hankel_ratio_anywhere<D>(v, {variable<D>(x), y})));
      }
    }
  };

  template <class Self>
  struct SecondPartialsOf : SecondOrder<OnAxes<Self>, Derivative<2>, 1> {
    template <class V>
    SO_MEMBER Mask<V> suits(V v, V x, V y) const {
      // At a negative order it is nearly straight near 0.
      const V size = larger_part(Complex<V>{x, y});
      return is_ordinary(v, x, y) & is_moderate<8, 40>(size) &
             ((v >= -1) | (size > v * (kIsSingle<V> ? -0.25 : -0x1p-7)));
    }

    template <class V>
    SO_MEMBER Outputs<V, 6> fast(V v, V x, V y) const {
      return ratio_second_partials(v, x, y,
                                   [](auto order, auto z) SO_LAMBDA { return on_packs(order, z); });
    }
  };
};

}  // namespace specialops
