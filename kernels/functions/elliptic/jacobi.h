// Jacobi's sn, cn and dn, and his amplitude, for 0 <= m <= 1, on packs or dual numbers in m.
//   m <= 0.9    Landen's descending transformation, to the sine and cosine (DLMF 22.7.1-4)
//   m > 0.9     u less whole periods, and his ascending one, to tanh and sech (DLMF 22.7.5-8)
// The first is analytic at m = 0 and the second at m = 1, so the slopes in m hold at both ends.
// Derivatives in u follow from DLMF 22.13.1-3.
// Error: within 16 ulps + eps (|u df/du| + |m df/dm|) in float32, and twice that in float64.
#pragma once

#include "elementary/complex.h"
#include "functions/elliptic/complete.h"
#include "methods/hessian.h"
#include "methods/limits.h"
#include "methods/one_result.h"
#include "methods/taylor.h"

namespace specialops {

// Further out, the rounding of the period would move the phase by over 1e-4.
constexpr double kFurthestJacobi = 1e12;

template <class D>
struct Jacobi {
  D sn, cn, dn, amplitude;
};

// The amplitude is still to be added the angle of `rest`.
template <class D>
struct JacobiParts {
  Jacobi<D> f;
  Complex<D> rest;
};

template <class D, class V>
SO_INLINE JacobiParts<D> jacobi_descending(V u, D m) {
  constexpr int kSteps = kIsSingle<V> ? 4 : 5;
  // The arithmetic-geometric mean, whose fall from 1 is summed apart for the sake of the phase.
  D a = 1, b = sqrt_normal(1 - m), square = m, moduli[kSteps], falls[kSteps];
  SO_UNROLL_IF(kDepth<D> < 2)
  for (int i = 0; i < kSteps; ++i) {
    const D mean = (a + b) * 0.5, inverse = reciprocal(mean);
    falls[i] = divide(square * 0.25, mean), moduli[i] = falls[i] * inverse;
    if (i + 1 < kSteps) b = sqrt_normal(a * b);
    a = mean, square = falls[i] * falls[i];
  }
  D fall = 0;
  SO_UNROLL_IF(kDepth<D> < 2)
  for (int i = kSteps - 1; i >= 0; --i) fall = fall + falls[i];
  const Extended<D> phase = Extended<D>{u, 0} + -(fall * Extended<V>{u, 0});
  const Complex<D> turn =
      on_unit_circle(sin_cos(phase.high, select(abs(phase.low) < 64, phase.low, V(0))));
  Jacobi<D> f{turn.imaginary, turn.real, 1, phase.rounded()};
  SO_UNROLL_IF(kDepth<D> < 2)
  for (int i = kSteps - 1; i >= 0; --i) {
    const D k = moduli[i], small = k * f.sn * f.sn, inverse = reciprocal(1 + small);
    f = {fma(f.sn, k, f.sn) * inverse, f.cn * f.dn * inverse, fma(small * inverse, -2, 1),
         f.amplitude};
  }
  return {f, Complex<D>{f.cn, f.sn} * conjugate(turn)};
}

// K, with the derivatives that its differential equation gives (DLMF 19.4.8), for m < 1.
template <class D, class V = Plain<D>>
SO_INLINE D quarter_period(D parameter) {
  const V m = plain(parameter), inverse = reciprocal(m * (1 - m)), second_order = fma(m, 2, -1);
  const EllipticAt<V> at(m);
  const V k = at.k(), first = at.half_b() * m * inverse,
          second = fma(second_order, first, k * 0.25) * inverse;
  return with_derivatives(parameter, k, first, second,
                          fma(second_order + second_order, second, first * 2.25) * inverse);
}

template <class D, class V>
SO_INLINE JacobiParts<D> jacobi_ascending(V u, D m) {
  constexpr int kSteps = kIsSingle<V> ? 3 : 4;
  const D period = quarter_period(select(m < 1, m, D(0.95))) * 2;
  // Just past a zero of cn it keeps the lower count, which carries less of the period's rounding.
  const V whole = select(m < 1, nearest_integer(divide(u, plain(period)) - 0.05), V(0));
  D v = fma(period, -whole, u);
  D complement = 1 - m, k = sqrt_normal(m), moduli[kSteps], growth = 0;
  SO_UNROLL_IF(kDepth<D> < 2)
  for (int i = 0; i < kSteps; ++i) {
    const D inverse = reciprocal(1 + k);
    moduli[i] = complement * inverse * inverse;
    growth = fma(growth, moduli[i], growth + moduli[i]);
    complement = moduli[i] * moduli[i];
    if (i + 1 < kSteps) k = sqrt_normal(1 - complement);
  }
  v = fma(-v, divide(growth, 1 + growth), v);

  // Only at m = 1 can sech underflow.
  constexpr Scalar<V> kFurthest = -kExpLowest<V>;
  const Mask<V> is_beyond = abs(v) > kFurthest;
  const D size = select(is_beyond, D(kFurthest), abs(v)), decay = exp_in_range(-size);
  const D inverse = reciprocal(fma(decay, decay, 1)), rise = -expm1(size * -2) * inverse;
  Jacobi<D> f{select(v < 0, -rise, rise), decay * 2 * inverse, decay * 2 * inverse, whole * kPi<V>};
  SO_UNROLL_IF(kDepth<D> < 2)
  for (int i = kSteps - 1; i >= 0; --i) {
    const D small = divide(moduli[i], f.dn);
    f = {fma(f.sn, moduli[i], f.sn) * divide(f.cn, f.dn), divide(f.dn - small, 1 - moduli[i]),
         divide(f.dn + small, 1 + moduli[i]), f.amplitude};
  }
  const Complex<D> rest{f.cn, f.sn};
  const D vanished = with_plain(f.cn * Scalar<V>(kLargest<V>), 0);
  f.cn = select(is_beyond, vanished, f.cn), f.dn = select(is_beyond, -vanished, f.dn);
  return {{times_minus_one_to(f.sn, whole), times_minus_one_to(f.cn, whole), f.dn, f.amplitude},
          rest};
}

template <class D, class V>
SO_SHARED Jacobi<D> jacobi(V u, D m) {
  const Mask<V> has_phase = (abs(u) <= kFurthestJacobi) | ((m == 0) & (abs(u) <= kLargest<V>));
  const Mask<V> is_defined = (m > -kSmallest<V>)&(m <= 1) & (has_phase | ((m == 1) & (u == u)));
  const Mask<V> ascends = is_defined & (m > 0.9);
  const V x = select(is_defined, lesser(abs(u), V(kLargest<V>)), V(0));
  JacobiParts<D> parts{{0, 0, 0, 0}, 1};
  if (any(!ascends))
    parts = jacobi_descending(select(ascends, V(0), x), select(is_defined & !ascends, m, D(0)));
  Jacobi<D>& f = parts.f;
  if (any(ascends)) {
    const JacobiParts<D> other = jacobi_ascending(x, select(ascends, m, D(1)));
    parts = {{select(ascends, other.f.sn, f.sn), select(ascends, other.f.cn, f.cn),
              select(ascends, other.f.dn, f.dn), select(ascends, other.f.amplitude, f.amplitude)},
             select(ascends, other.rest, parts.rest)};
  }
  f.amplitude = f.amplitude + log_extended(parts.rest).high.imaginary;
  // Near 0 the steps would leave little of the slopes in m (DLMF 22.10.1, 22.16.7).
  if (const Mask<V> near = x < 0x1p-10; any(near)) {
    const V square = x * x, third = square * (Scalar<V>(-1) / 6), fifth = third * third * 0.3;
    const D sn = fma(fma(m, m + 14, 1), fifth, (m + 1) * third), am = m * fma(m + 4, fifth, third);
    f.sn = select(near, (sn + 1) * x, f.sn), f.amplitude = select(near, (am + 1) * x, f.amplitude);
  }
  const V sign = times_sign_of(V(1), u);
  const auto finished = [&](D part) SO_LAMBDA { return select(is_defined, part, undefined<D>()); };
  return {finished(f.sn * sign), finished(f.cn), finished(f.dn), finished(f.amplitude * sign)};
}

// The k-th derivatives in u, from Taylor's series.
template <class D>
SO_OUTLINE Jacobi<D> jacobi_derivative(Double u, D m, int k) {
  Jacobi<D> series[kHighestInKernel + 1];
  series[0] = jacobi(u, m);
  SO_NO_UNROLL
  for (int n = 0; n < k; ++n) {
    D sn = 0, cn = 0, dn = 0;
    SO_NO_UNROLL
    for (int i = 0; i <= n; ++i) {
      const Jacobi<D>&a = series[i], &b = series[n - i];
      sn = fma(a.cn, b.dn, sn), cn = fma(a.sn, b.dn, cn), dn = fma(a.sn, b.cn, dn);
    }
    const double share = 1.0 / (n + 1);
    series[n + 1] = {sn * share, cn * -share, dn * m * -share, series[n].dn * share};
  }
  const Jacobi<D> f = series[k];
  const double scale = factorial(k);
  return {f.sn * scale, f.cn * scale, f.dn * scale, f.amplitude * scale};
}

template <class Wanted, class V>
SO_INLINE auto jacobi_results(V u, V m) {
  const auto [sn, cn, dn, amplitude] =
      jacobi(u, variable<typename Wanted::template Parameter<V>>(m));
  const V s = plain(sn), c = plain(cn), d = plain(dn);
  const Outputs<V, 4> values{s, c, d, plain(amplitude)};
  if constexpr (Wanted::kOrder == 0) {
    return values;
  } else {
    return joined(values, Outputs<V, 8>{c * d, -s * d, -m * s * c, d, sn.slope[0], cn.slope[0],
                                        dn.slope[0], amplitude.slope[0]});
  }
}

template <class Wanted>
SO_OUTLINE auto jacobi_in_float64(double u, double m) {
  return jacobi_results<Wanted, Double>(u, m);
}

struct Ellipj {
  template <int kOrder, bool kInParameters, class V>
  SO_MEMBER auto operator()(UpTo<kOrder, kInParameters>, V u, V m) const {
    using Wanted = UpTo<kOrder, kInParameters>;
    m = select(abs(m) < kSmallest<V>, V(0), m);
    const auto f = jacobi_results<Wanted>(u, m);
    // Far out, float32's error in the phase would show even at a crest.
    if constexpr (kIsSingle<V>) return patch(abs(u) > 4096, f, jacobi_in_float64<Wanted>, u, m);
    return f;
  }

  // Here u is the parameter of the protocol, and m its variable.
  template <int kLevels>
  SO_MEMBER Outputs<Double, 4> operator()(Derivative<kLevels> wanted, Double u, Double m) const {
    const int k = wanted.in_parameters;
    const Double nan = not_a_number();
    if (k > kLevels || wanted.in_variable > 3) return {nan, nan, nan, nan};
    if (wanted.in_variable == 0) {
      const auto [sn, cn, dn, amplitude] = jacobi_derivative(u, m, k);
      return {sn, cn, dn, amplitude};
    }
    const double counts[] = {double(wanted.in_variable), 0};
    const Derivative<3> in_m(counts, 1);
    const auto [sn, cn, dn, amplitude] = jacobi_derivative(u, in_m.seed(0, m), k);
    return {in_m.pick(sn), in_m.pick(cn), in_m.pick(dn), in_m.pick(amplitude)};
  }
};

template <int kIndex>
using EllipjPart = OneResult<Ellipj, kIndex>;

struct JacobiHessian : SecondOrder<Ellipj> {
  // Near 0 the slopes in m are far below their terms.
  template <class V>
  SO_MEMBER Mask<V> suits(V u, V) const {
    return kIsSingle<V> ? (abs(u) >= 0.5) & (abs(u) <= 16) : abs(u) <= kFurthestJacobi;
  }

  template <class V>
  SO_MEMBER Outputs<V, 12> fast(V u, V m) const {
    const Jacobi<Jet<V, 2>> f = jacobi(u, variable<Jet<V, 2>>(m));
    const Dual<V> sn = f.sn.value, cn = f.cn.value, dn = f.dn.value;
    const V s = sn.value, c = cn.value, d = dn.value, sc = s * c;
    return {-s * fma(m * c, c, d * d),
            c * fma(m * s, s, -d * d),
            m * d * (s - c) * (s + c),
            -m * sc,
            (cn * dn).slope[0],
            -(sn * dn).slope[0],
            -fma(m, (sn * cn).slope[0], sc),
            dn.slope[0],
            f.sn.slope[0].slope[0],
            f.cn.slope[0].slope[0],
            f.dn.slope[0].slope[0],
            f.amplitude.slope[0].slope[0]};
  }
};

}  // namespace specialops
