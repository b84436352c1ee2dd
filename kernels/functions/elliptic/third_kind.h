// Legendre's integrals of the third kind and Bulirsch's cel. Each is half the integral over t > 0
// of (a t + b) / ((t + p) sqrt((t + x) (t + y) (t + 1))), with t = cot(theta)^2 for a complete one.
// trapezoids.h sums its two parts and their partials, in which no term is negative. Carlson's forms
// (DLMF 19.25.2, 19.25.14) would cancel at a large p, and their partials at a small y.
// Third and higher partials come from quadrature.h.
// Error: within 32 ulps + 2 eps sum |x_i df/dx_i| in float32, and four times that in float64.
#pragma once

#include "functions/elliptic/incomplete.h"

namespace specialops {

// The integral at a = 1, b = 0, and at a = 0, b = 1.
template <class D>
struct ThirdKindParts {
  D of_cosine, of_sine;
};

// Those two, with the integrand times 1, u, v, u^2, u v, v^2, ..., where u = p / (t + p) and
// v = y / (t + y).
template <class V, int kOrder>
struct ThirdKindMoments {
  static constexpr int kCount = (kOrder + 1) * (kOrder + 2) / 2;
  ThirdKindParts<V> at[kCount];

  // kIsVast is for arguments whose product may be out of range.
  template <bool kIsVast>
  SO_INLINE ThirdKindMoments of(V x, V y, V p) {
    ThirdKindMoments sums{};
    // The value may be a difference of its two parts, so their sums are compensated (Kahan, 1965).
    Extended<V> cosines{0, 0}, sines{0, 0};
    const V least = lesser(lesser(select(x == 0, V(1), x), y), p);
    const V most = greater(greater(V(1), y), p);
    over_trapezoids(least, most, x == 0, [&](V t, V weight) SO_LAMBDA {
      const V root = rsqrt_normal(t + y), inverse = reciprocal(t + p);
      const V common = kIsVast ? weight * rsqrt_normal(t + x) * rsqrt_normal(t + 1) * root
                               : weight * rsqrt_normal((t + x) * (t + 1)) * root;
      const V of_cosine = common * (t * inverse), of_sine = common * inverse;
      const auto factors = monomials(p * inverse, y * root * root, [](int) SO_LAMBDA { return 1; });
      cosines = fast_two_sum(cosines.high, of_cosine + cosines.low);
      sines = fast_two_sum(sines.high, of_sine + sines.low);
      SO_UNROLL
      for (int k = 1; k < kCount; ++k) {
        sums.at[k] = {fma(of_cosine, factors.at[k], sums.at[k].of_cosine),
                      fma(of_sine, factors.at[k], sums.at[k].of_sine)};
      }
    });
    sums.at[0] = {cosines.high, sines.high};
    for (auto& sum : sums.at) sum = {sum.of_cosine * 0.5, sum.of_sine * 0.5};
    return sums;
  }

  SO_MEMBER V total(int k) const { return at[k].of_cosine + at[k].of_sine; }

  // On dual numbers, from the tangents of p and y over their values.
  template <class D>
  SO_MEMBER ThirdKindParts<D> moved_by(D in_p, D in_y) const {
    const auto factors = monomials(-in_p, -in_y, [](int j) SO_LAMBDA { return (j - 0.5) / j; });
    ThirdKindParts<D> parts{at[0].of_cosine, at[0].of_sine};
    SO_UNROLL
    for (int k = 1; k < kCount; ++k) {
      parts = {fma(factors.at[k], at[k].of_cosine, parts.of_cosine),
               fma(factors.at[k], at[k].of_sine, parts.of_sine)};
    }
    return parts;
  }

 private:
  // In the order of `at`. The j-th power of v also has the factors rate(1) to rate(j).
  template <class D, class Rate>
  SO_INLINE Outputs<D, kCount> monomials(D u, D v, Rate rate) {
    Outputs<D, kCount> terms{1};
    SO_UNROLL
    for (int degree = 1; degree <= kOrder; ++degree) {
      const int first = degree * (degree + 1) / 2;
      SO_UNROLL
      for (int j = 0; j < degree; ++j) terms.at[first + j] = terms.at[first - degree + j] * u;
      terms.at[first + degree] = terms.at[first - 1] * v * Scalar<V>(rate(degree));
    }
    return terms;
  }
};

// Within this, every sum up to the order is in range.
template <int kOrder, bool kIsVast = false, class V>
SO_INLINE Mask<V> suits_third_kind(V z) {
  constexpr Scalar<V> kLimit = kIsVast         ? 0x1p1000
                               : !kIsSingle<V> ? 0x1p200
                               : kOrder < 2    ? 0x1p50
                                               : 0x1p30;
  return (z >= 1 / kLimit) & (z <= kLimit);
}

// The partials of Pi(n, phi, m) / sin(phi) in n and m, in the order of the moments.
template <int kOrder, bool kIsVast, class V>
SO_INLINE auto legendre_third_kind(V x, V y, V p, V square) {
  const Mask<V> wanted = ((x == 0) | suits_third_kind<kOrder, kIsVast>(x)) &
                         suits_third_kind<kOrder, kIsVast>(y) &
                         suits_third_kind<kOrder, kIsVast>(p);
  x = select(wanted, x, V(1)), y = select(wanted, y, V(1)), p = select(wanted, p, V(1));
  using Moments = ThirdKindMoments<V, kOrder>;
  const Moments moments = Moments::template of<kIsVast>(x, y, p);
  const V in_n = divide(square, p), in_m = divide(square * 0.5, y);
  const V factors[] = {1, in_n, in_m, in_n * in_n * 2, in_n * in_m, in_m * in_m * 3};
  Outputs<V, Moments::kCount> partials;
  SO_UNROLL
  for (int k = 0; k < Moments::kCount; ++k)
    partials.at[k] = select(wanted, moments.total(k) * factors[k], V(not_a_number()));
  return partials;
}

// A Form has
//   on_packs<kOrder>(operands...)           the value and its slopes, or for kOrder = 2 the second
//                                           partials; NaN where the operands are extreme
//   anywhere(operands...)                   the value and its slopes, in float64
//   derivative(counts, operands...)
template <class Form>
struct ThirdKind {
  template <int kOrder>
  struct Carefully {
    template <class... Numbers>
    SO_MEMBER auto operator()(Numbers... numbers) const {
      const auto f = Form::anywhere(Double(numbers)...);
      if constexpr (kOrder > 0)
        return f;
      else
        return Outputs<Double, 1>{f.at[0]};
    }
  };

  template <class Self>
  struct SecondPartialsOf : SecondOrder<Self, Derivative<kHighestDerivative>> {
    template <class V, class... Rest>
    SO_MEMBER Mask<V> suits(V, Rest...) const {
      return everywhere<V>(true);
    }

    template <class V, class... Rest>
    SO_MEMBER auto fast(V first, Rest... rest) const {
      return Form::template on_packs<2>(first, rest...);
    }
  };

  template <int kOrder, bool kInParameters, class V, class... Rest>
  SO_MEMBER auto operator()(UpTo<kOrder, kInParameters>, V first, Rest... rest) const {
    const auto f = Form::template on_packs<kOrder>(first, rest...);
    return patch(is_nan(f.at[0]), f, Carefully<kOrder>{}, first, rest...);
  }

  template <class... V>
  SO_MEMBER auto operator()(Uneven<Hessian> wanted, V... operands) const {
    return hessian(wanted, SecondPartialsOf<ThirdKind>{}, operands...);
  }

  template <class... Operands>
  SO_MEMBER Double operator()(Derivative<kHighestDerivative> wanted, Operands... operands) const {
    if (wanted.in_parameters > kHighestDerivative || wanted.in_variable > kHighestDerivative)
      return not_a_number();
    return Form::derivative(wanted.template counts<sizeof...(operands)>().at, operands...);
  }
};

struct CompleteThirdKind {
  template <int kOrder, bool kIsVast = false, class V>
  SO_INLINE auto on_packs(V n, V m) {
    const auto f = legendre_third_kind<kOrder, kIsVast>(V(0), 1 - m, 1 - n, V(1));
    if constexpr (kOrder < 2)
      return f;
    else
      return Outputs<V, 3>{f.at[3], f.at[4], f.at[5]};
  }

  SO_INLINE Outputs<Double, 3> anywhere(Double n, Double m) {
    const double inf = infinity();
    if (any((n <= 1) & (m <= 1))) {
      const bool vanishes = any((n == -inf) | (m == -inf)), diverges = any((n == 1) | (m == 1));
      if (vanishes && !diverges) return {0, 0, 0};
      if (diverges && !vanishes) return {inf, any(m < 1) ? inf : 0, any(n < 1) ? inf : 0};
    }
    return on_packs<1, true>(n, m);
  }

  SO_INLINE double derivative(const int* counts, Double n, Double m) {
    const double edge = scalar(anywhere(n, m).at[0]);
    if (edge == 0 || edge != edge) return edge;
    if (edge == infinity())
      return (counts[0] && any(m == 1)) || (counts[1] && any(n == 1)) ? 0 : edge;
    const LegendreFactor factors[] = {{scalar(n), scalar(1 - n), 1, counts[0]},
                                      {scalar(m), scalar(1 - m), 0.5, counts[1]}};
    return legendre_integral(factors, 2, 1, 0);
  }
};

struct IncompleteThirdKind {
  template <int kOrder, bool kIsVast = false, class V>
  SO_INLINE auto on_packs(V n, V phi, V m) {
    const Amplitude<V> at(phi, m);
    const V s = at.sine, x = at.cosine * at.cosine, p = at.one_less(n);
    // Where the root vanishes, a tiny one gives the same integral.
    const V y =
        select(everywhere<V>(kIsVast) & (at.square == 0), lesser(x, p) * 0x1p-120, at.square);
    auto f = legendre_third_kind<kOrder, kIsVast>(x, y, p, s * s);
    f.at[0] = select((x == 1) & (y == 1) & (p == 1), V(1), f.at[0]);
    for (V& partial : f.at) partial = partial * s;
    if (const Mask<V> turns = at.half_turns != 0; any(turns)) {
      const auto whole = legendre_third_kind<kOrder, kIsVast>(V(0), select(turns, 1 - m, V(1)),
                                                              select(turns, 1 - n, V(1)), V(1));
      SO_UNROLL
      for (unsigned k = 0; k < sizeof(f) / sizeof(V); ++k)
        f.at[k] = at.with_periods(whole.at[k], f.at[k]);
    }
    if constexpr (kOrder == 0) {
      return f;
    } else {
      const V integrand = divide(rsqrt_normal(y), p);
      if constexpr (kOrder == 1) {
        return Outputs<V, 4>{f.at[0], f.at[1], integrand, f.at[2]};
      } else {
        const V in_n = divide(integrand, p), in_m = divide(integrand * 0.5, y);
        return Outputs<V, 6>{f.at[3],      in_n * s * s,
                             f.at[4],      fma(n, in_n, m * in_m) * (s * at.cosine * 2),
                             in_m * s * s, f.at[5]};
      }
    }
  }

  SO_INLINE Outputs<Double, 4> anywhere(Double n, Double phi, Double m) {
    const double inf = infinity(), nan = not_a_number();
    const Outputs<Double, 4> none{nan, nan, nan, nan};
    const bool vanishes = any((n == -inf) | (m == -inf)), has_periods = any((n <= 1) & (m <= 1));
    if (any(abs(phi) == inf))
      return has_periods && !vanishes ? Outputs<Double, 4>{phi, 0, nan, 0} : none;
    const Amplitude<Double> at(phi, m);
    const Double p = at.one_less(n), endless = phi * inf;
    const bool turns = any(at.half_turns != 0),
               diverges = turns ? any((n == 1) | (m == 1)) : any(p == 0);
    if (any(phi == 0) && any((n < inf) & (m < inf))) return {phi, 0, 1, 0};
    if (!any(at.is_real & (p >= 0)) || (turns && !has_periods) || (vanishes && diverges))
      return none;
    if (vanishes) return {phi * 0, 0, 0, 0};
    if (diverges) {
      if (!turns) return {endless, endless, inf, 0};
      return {endless, any(m < 1) ? endless : 0, 0, any(n < 1) ? endless : 0};
    }
    auto f = on_packs<1, true>(n, phi, m);
    if (any(is_nan(f.at[0]))) return none;
    if (any(at.square == 0)) f.at[2] = inf, f.at[3] = endless;
    return f;
  }

  SO_INLINE double derivative(const int* counts, Double n, Double phi, Double m) {
    const double edge = scalar(anywhere(n, phi, m).at[0]);
    if (edge != edge) return edge;
    if (any((n < -kLargest<Double>) | (m < -kLargest<Double>) | (abs(phi) > kLargest<Double>)))
      return 0;
    const Amplitude<Double> at(phi, m);
    if (hardware::abs(edge) == infinity()) {
      const bool turns = any(at.half_turns != 0);
      const bool is_in_n = !turns || any(n == 1), is_in_m = turns && any(m == 1);
      const bool stays = (counts[0] && is_in_m) || (counts[1] && turns) || (counts[2] && is_in_n);
      return stays ? 0 : counts[1] % 2 ? infinity() : edge;
    }
    const LegendreFactor factors[] = {{scalar(n), scalar(at.one_less(n)), 1, counts[0]},
                                      {scalar(m), scalar(at.square), 0.5, counts[2]}};
    return legendre_partial(at, factors, 2, counts[1]);
  }
};

}  // namespace specialops
