// The associated Legendre functions of a real argument, in the call's own precision: a power of the
// sine, times a Gegenbauer polynomial of the cosine (DLMF 14.3.21 and 14.10.4).
#pragma once

#include "functions/polynomials/polynomials.h"

namespace specialops {

// From the degree m, with the derivative as its partner. It is homogeneous in x and the root of q.
template <class V, class X>
struct AssociatedRecurrence : Recurrence {
  X x, q;
  V m;
  bool is_orthonormal;
  Mask<V> is_of_negative_order;

  SO_MEMBER TwoTerms<X> step(V k, const TwoTerms<X>& at) const {
    const V sum = fma(m, 2, k + 1), difference = k + 1;
    V factor;
    if (is_orthonormal) {
      const V odd = sum + k;
      factor = (odd + 2) * rsqrt_normal(odd * (odd + 2) * (sum * difference));
    } else {
      factor = divide(V(1), select(is_of_negative_order, sum, difference));
    }
    const TwoTerms<X> next = turned(x, q, at.value * sum, at.partner);
    return {next.value * factor, next.partner * (factor * difference)};
  }
  SO_MEMBER X slope(V, const TwoTerms<X>& at) const { return at.partner; }
};

// The function of degree |m|, over the power of the sine and with no sign. An orthonormal one is
// left to be multiplied by the root of `share`.
template <class V>
SO_INLINE Mantissa<V> first_associated(V order, bool is_orthonormal, Scalar<V> share) {
  const V m = select(abs(order) <= 2 * kHighestDegree, abs(order), V(0));
  const Mask<V> takes_both = everywhere<V>(is_orthonormal);
  const Mantissa<V> ratio =
      long_product(select(takes_both | (order > 0), m, V(0)),
                   [](V j) SO_LAMBDA { return fma(j, 2, -1); }) /
      long_product(select(takes_both | (order < 0), m, V(0)), [](V j) SO_LAMBDA { return j + j; });
  return is_orthonormal ? sqrt(Mantissa<V>::of(ratio.value * fma(m, 2, 1) * share, ratio.twos))
                        : ratio;
}

// Ferrers's function on [-1, 1], or with `is_outside` Legendre's from 1 on.
template <class V>
struct AssociatedKind : WeightedKind<V> {
  V x, side;
  Extended<V> square;  // side (1 - x^2)
  Mantissa<V> first;
  bool is_orthonormal;
  Mask<V> is_negative;

  SO_MEMBER AssociatedKind(bool is_orthonormal, bool is_outside, V m, V z)
      : WeightedKind<V>{(is_outside ? z >= 1 : abs(z) <= 1) | ((m == 0) & (z == z)), abs(m)},
        side(is_outside ? -1 : 1),
        first(first_associated(m, is_orthonormal, 0.5)),
        is_orthonormal(is_orthonormal),
        is_negative(m < 0) {
    const Moderated<V> moderated(z);
    x = moderated.point, this->excess = moderated.excess;
    const Extended<V> rest = Extended<V>{1, 0} + -exact_product(x, x);
    square = fast_two_sum(rest.high * side, rest.low * side);
    if (!is_outside) first.value = select(m > 0, times_minus_one_to(first.value, m), first.value);
  }

  template <class X>
  SO_MEMBER X change_of_q(const X& h) const {
    return -((h + (x + x)) * h);
  }

  template <class Seed, class X>
  SO_MEMBER AssociatedRecurrence<V, X> recurrence(Seed, const X& h, int) const {
    return {{},           h + x,          change_of_q(h) + square.high * side,
            this->lowest, is_orthonormal, is_negative};
  }

  template <class Seed, class X>
  SO_MEMBER ScaledWeight<X, V> weight(Seed, const X& h, int order, bool = true) const {
    const V half = this->lowest * 0.5;
    const auto power = lowered_power(square.high, change_of_q(h) * side, half, order);
    const Extended<V> logarithm = log_extended(select(square.high > 0, square, {kSmallest<V>, 0}));
    return times_exponential(
        ScaledWeight<X, V>{power.factor * first.value, power.twos + first.twos},
        (half - power.lowered) * logarithm);
  }
};

// The spherical harmonic at an azimuth of 0.
template <class V>
struct SphericalKind : WeightedKind<V> {
  ConsistentAngle<V> angle;
  Mantissa<V> first;

  SO_MEMBER SphericalKind(V m, V theta)
      : WeightedKind<V>{abs(theta) <= kLargest<V>, abs(m)},
        angle(theta),
        first(first_associated(m, true, kInversePi<V> / 4)) {
    first.value = select(m > 0, times_minus_one_to(first.value, m), first.value);
  }

  SO_MEMBER V chain() const { return -angle.sine; }

  template <class Seed, class X>
  SO_MEMBER AssociatedRecurrence<V, X> recurrence(Seed, const X& h, int order) const {
    const auto [sine, cosine] = angle.changes(h, order);
    const X q = (sine + (angle.sine + angle.sine)) * sine + angle.sine_squared.rounded();
    return {{}, cosine + angle.cosine, q, this->lowest, true, {}};
  }

  template <class Seed, class X>
  SO_MEMBER ScaledWeight<X, V> weight(Seed, const X& h, int order, bool = true) const {
    const auto power = lowered_power(angle.sine, angle.changes(h, order).sine, this->lowest, order);
    return times_exponential(
        ScaledWeight<X, V>{power.factor * first.value, power.twos + first.twos},
        (this->lowest - power.lowered) * angle.log_sine);
  }
};

struct AssociatedOrders {
  double norm, branch_cut;

  template <class Wanted, class Entries, class V>
  SO_MEMBER void operator()(Wanted wanted, Entries& entries, V n, V m, V z) const {
    visit_weighted(wanted, AssociatedKind<V>(norm != 0, branch_cut == 3, m, z), entries, n);
  }
};

using SphericalOrders = WeightedOrders<SphericalKind>;

// At one degree. A negative one gives 0, as in SciPy.
template <class Function>
struct AtOneDegree : Function {
  template <class Wanted, class V>
  SO_MEMBER auto operator()(Wanted wanted, V n, V m, V z) const {
    return at_one_order<V>(static_cast<const Function&>(*this), wanted, n, m, z);
  }
};

}  // namespace specialops
