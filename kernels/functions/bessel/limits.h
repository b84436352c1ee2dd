// Bessel functions at x = 0, and derivatives in x as sums over neighbouring orders (DLMF 10.6.7,
// 10.29.5), which have the right limits there. One float64 number at a time, or one dual number.
#pragma once

#include "functions/bessel/kind.h"
#include "methods/limits.h"

namespace specialops {

// The limit of coefficient * x^power. Each derivative of the power brings down a factor log(x).
template <class D>
SO_INLINE D limit_at_zero(D coefficient, D power) {
  if (any(power > 0)) return 0;
  const D growing = coefficient * with_derivatives(power, 1, -0x1p100, 0x1p200, -0x1p300);
  const D limit = each_part(growing, growing, InfiniteUnlessZero{});
  if (any(power == 0)) return with_plain(limit, plain(coefficient));
  // What is infinite at every order nearby has no slope in the order.
  return any(plain(limit) != 0) ? D(plain(limit)) : limit;
}

// sin and cos of pi |v + shift|, free of the rounding of that sum, where it is negative.
template <class D>
SO_INLINE SineAndCosine<D> reflection(D v, int shift) {
  SineAndCosine<D> turn = sin_cos_pi(-v);
  // Its reduction halves v, which would flush the smallest.
  const Plain<D> order = plain(v), sine = plain(turn.sine);
  turn.sine = with_plain(turn.sine, select(abs(order) < 2 * kSmallest<D>, order * -kPi<D>, sine));
  return shift % 2 ? SineAndCosine<D>{-turn.sine, -turn.cosine} : turn;
}

// At the order v + shift (DLMF 10.7.3-5, 10.30.1-3).
template <class D>
SO_OUTLINE D bessel_at_zero(Bessel kind, D v, int shift) {
  const D order = v + double(shift);
  const bool negative = any(order < -0x1p-1000);  // Nearer to 0, the sine would be flushed.
  const SineAndCosine<D> turn = reflection(v, shift);
  if (is_first_kind(kind)) return limit_at_zero(negative ? turn.sine : D(1), order);
  const D coefficient = kind == Bessel::K ? D(1) : negative ? -turn.cosine : D(-1);
  return limit_at_zero(coefficient, -abs(order) - kSmallest<Double>);
}

// Below this, Bessel's equation mixes a growing solution into the k-th derivative of J or I.
SO_INLINE float equation_holds_from(int k) { return 2 + k * 0.5f; }

// Below this a slope's own slopes may overflow before the exponent is applied.
constexpr double kSteepBelow = 0x1p-400;

// The k-th derivative in x, from at(shift), the function at the order v + shift. With `scaled`
// that is I exp(-x) or K exp(x).
template <class D, class Neighbour>
SO_INLINE D sum_over_neighbours(Bessel kind, bool scaled, D v, int k, const Neighbour& at) {
  const int last = scaled ? 2 * k : k;
  const bool alternates = scaled || kind == Bessel::J || kind == Bessel::Y;
  // Start at the end that dominates where terms are infinite.
  const bool downward = !is_first_kind(kind) && any(v >= 0);
  const bool negated = (kind == Bessel::K) != (downward && alternates && !scaled);
  double weight = ::ldexp(negated && k % 2 ? -1.0 : 1.0, -k);
  D sum = 0;
  SO_NO_UNROLL
  for (int j = 0; j <= last; ++j) {
    const int shift = (scaled ? j : 2 * j) - k;
    sum = each_part(sum, at(downward ? -shift : shift) * weight, SumUnlessInfinite{});
    weight = (alternates ? -weight : weight) * (last - j) / (j + 1);
  }
  return sum;
}

template <class D>
struct NeighbourAtZero {
  Bessel kind;
  D v;

  SO_MEMBER D operator()(int shift) const { return bessel_at_zero(kind, v, shift); }
};

template <class D>
SO_INLINE ValueAndSlope<D> value_and_slope_at_zero(Bessel kind, bool scaled, D v, int shift) {
  const D order = v + double(shift);
  return {bessel_at_zero(kind, v, shift),
          sum_over_neighbours(kind, scaled, order, 1, NeighbourAtZero<D>{kind, order})};
}

// J or I at -x, from that at x (DLMF 10.11.1, 10.34.1). Only an integer order has a real value
// there, so there is no derivative in the order. k counts the derivatives in x.
template <class D>
SO_INLINE D mirrored(D at_positive_x, Plain<D> order, int k) {
  const Plain<D> value = times_minus_one_to(plain(at_positive_x), order + k);
  return with_plain(undefined<D>(), select(is_integer(order), value, not_a_number()));
}

}  // namespace specialops
