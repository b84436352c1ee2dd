// The functions of Hermite and Laguerre, Zernike's radial polynomials and Wigner's d, as kinds for
// weighted.h.
#pragma once

#include "functions/gamma/gamma.h"
#include "functions/polynomials/weighted.h"

namespace specialops {

template <class V>
struct HermiteFunctionKind : WeightedKind<V> {
  V x;

  // Out there every degree has long underflowed.
  SO_MEMBER explicit HermiteFunctionKind(V x) : WeightedKind<V>{x == x}, x(clamp(x, 1024)) {}

  template <class Seed, class X>
  SO_MEMBER auto recurrence(Seed, const X& h, int) const {
    return normalised(HermiteRecurrence<V, X>{{}, 2, (h + x) * V(2)},
                      [](V k) SO_LAMBDA { return rsqrt_normal(fma(k, 2, 2)); });
  }

  template <class Seed, class X>
  SO_MEMBER ScaledWeight<X, V> weight(Seed, const X& h, int order, bool = true) const {
    const X factor = exp_of_change<V>(fma(h, V(-0.5), -x) * h, order) *
                     (sqrt_normal(sqrt_normal(V(kInversePi<V>))) * kHeadStart);
    return times_exponential(ScaledWeight<X, V>{factor, -kHeadStartTwos},
                             exact_product(x, x * -0.5));
  }
};

// With a negative alpha, only the first term has the root of alpha + 1. If the next divided it out
// again, their slopes in alpha would cancel.
template <class P, class X>
struct OrthonormalLaguerre : LaguerreRecurrence<P, X> {
  template <class V, class D>
  SO_MEMBER TwoTerms<D> step(V k, const TwoTerms<D>& at) const {
    const Mask<V> restarts = (k == 0) & (this->alpha < 0);
    const TwoTerms<D> next = LaguerreRecurrence<P, X>::step(
        k, TwoTerms<D>{select(restarts, D(kHeadStart), at.value), at.partner});
    // The sum k + alpha would be rounded the same way at every step.
    const P ratio = rsqrt_normal(fma(this->alpha, select(restarts, V(0), reciprocal(k + 1)), 1));
    return {next.value * ratio, next.partner * ratio};
  }
};

template <class V>
struct LaguerreFunctionKind : WeightedKind<V> {
  static constexpr int kParameters = 1;
  V alpha, x;

  SO_MEMBER LaguerreFunctionKind(V alpha, V x)
      : WeightedKind<V>{is_parameter(alpha, -1) & (x >= 0)} {
    this->alpha = select(this->is_defined, alpha, V(0));
    this->x = select(this->is_defined, lesser(x, V(0x1p26)), V(1));
  }

  template <class Seed, class X>
  SO_MEMBER auto recurrence(Seed seed, const X& h, int) const {
    return OrthonormalLaguerre<typename Seed::Type, X>{{{}, seed(0, alpha), h + x}};
  }

  template <class Seed>
  SO_MEMBER auto first_term(Seed seed) const {
    return sqrt_normal(select(alpha < 0, seed(0, alpha) + 1, typename Seed::Type(1)));
  }

  // The square root of a Poisson term. One of a negative count comes from the next.
  template <class Seed, class X>
  SO_MEMBER ScaledWeight<X, V> weight(Seed seed, const X& h, int order,
                                      bool is_fixed = true) const {
    using P = typename Seed::Type;
    const P a = seed(0, alpha), next = a + 1;
    const V mean = greater(x, V(kSmallest<V>));
    const Mask<V> is_negative = alpha < 0;
    const Extended<P> count =
        select(is_negative, Extended<P>{next, exact_sum(alpha, V(1)).low}, {a, 0});
    const Extended<V> log_x = log_extended(mean);
    const Extended<P> term =
        log_poisson_term(count, Extended<V>{mean, 0}, (mean - plain(count.high)) - count.low);
    const auto power = lowered_power(x, h, a * 0.5, order, is_fixed);
    const Extended<V> lowering = -(select(is_negative, power.lowered + 0.5, power.lowered) * log_x);
    const X factor = power.factor * exp_of_change<V>(h * V(-0.5), order);
    return times_exponential(
        ScaledWeight<X, V>{factor, power.twos},
        Extended<P>{term.high * 0.5, term.low * 0.5} + Extended<P>{lowering.high, lowering.low});
  }
};

template <class R>
struct EveryOtherDegree : R {
  static constexpr int kEntriesPerStep = 2;
};

// r^m P_k^(0, m)(2 r^2 - 1), at n = m + 2 k.
template <class V>
struct ZernikeKind : WeightedKind<V> {
  V r;

  SO_MEMBER ZernikeKind(V m, V radius) : WeightedKind<V>{radius == radius, abs(m)} {
    const Moderated<V> moderated(radius, 0x1p16, 0x1p100);
    r = moderated.point, this->excess = moderated.excess;
  }

  SO_MEMBER V chain() const { return r * 4; }

  template <class Seed, class X>
  SO_MEMBER auto recurrence(Seed, const X& h, int) const {
    const V x = fma(r, r + r, -1);
    const X change = (h + (r + r)) * (h + h);
    const X above = change + r * (r + r), below = change + fma(r, r, -1) * 2;
    return EveryOtherDegree<JacobiRecurrence<V, X>>{
        {0, this->lowest, change + x, above, below, abs(x) < 0.5}};
  }

  template <class Seed, class X>
  SO_MEMBER ScaledWeight<X, V> weight(Seed, const X& h, int order, bool = true) const {
    const auto power = lowered_power(r, h, this->lowest, order);
    return times_exponential<X>(power, (this->lowest - power.lowered) * log_of_size(r));
  }
};

// With a = |m1 - m2| and b = |m1 + m2| it is sin^a cos^b of half the angle, times the orthonormal
// P_k^(a, b) of its cosine (Edmonds, 1957, 4.1.23).
template <class V>
struct WignerKind : WeightedKind<V> {
  V a, b;
  ConsistentAngle<V> half;
  Mantissa<V> first;

  SO_MEMBER WignerKind(V j, V m1, V m2, V beta) : WeightedKind<V>{}, half(beta * 0.5) {
    this->is_defined = is_integer(j + j) & is_integer(j - m1) & is_integer(j - m2) &
                       is_integer(m1 + m1) & is_integer(m2 + m2) & (j >= 0) &
                       (abs(beta) <= kLargest<V>);
    this->lowest = greater(abs(m1), abs(m2));
    const Mask<V> starts = this->is_defined & (this->lowest <= 2 * kHighestDegree);
    a = select(starts, abs(m1 - m2), V(0)), b = select(starts, abs(m1 + m2), V(0));
    const V fewer = lesser(a, b), more = greater(a, b);
    first = sqrt(long_product(fewer, [more](V i) SO_LAMBDA { return more + i; }) /
                 long_product(fewer, [](V i) SO_LAMBDA { return i; }));
    first.value = select(m1 > m2, times_minus_one_to(first.value, a), first.value);
  }

  SO_MEMBER V chain() const { return half.sine * half.cosine * -2; }

  template <class Seed, class X>
  SO_MEMBER auto recurrence(Seed, const X& h, int order) const {
    const X step = half.changes(h * V(0.5), order).sine;
    const X change = (step + (half.sine + half.sine)) * step * V(-2);
    const V x = (half.cosine_squared + -half.sine_squared).rounded();
    const X above = change + half.cosine_squared.rounded() * 2,
            below = change - half.sine_squared.rounded() * 2;
    const V a = this->a, b = this->b;
    return normalised(JacobiRecurrence<V, X>(a, b, change + x, above, below, abs(x) < 0.5),
                      [a, b](V k) SO_LAMBDA {
                        return rsqrt_normal(divide(a * b, (k + 1) * (k + 1 + a + b)) + 1);
                      });
  }

  template <class Seed, class X>
  SO_MEMBER ScaledWeight<X, V> weight(Seed, const X& h, int order, bool = true) const {
    const SineAndCosine<X> change = half.changes(h * V(0.5), order);
    const auto sines = lowered_power(half.sine, change.sine, a, order);
    const auto cosines = lowered_power(half.cosine, change.cosine, b, order);
    return times_exponential(
        ScaledWeight<X, V>{sines.factor * cosines.factor * first.value,
                           sines.twos + cosines.twos + first.twos},
        (a - sines.lowered) * half.log_sine + (b - cosines.lowered) * half.log_cosine);
  }
};

struct WignerOrders {
  template <class Wanted, class Entries, class V>
  SO_MEMBER void operator()(Wanted wanted, Entries& entries, Extended<V> j, Extended<V> m1,
                            Extended<V> m2, V beta) const {
    visit_weighted(wanted, WignerKind<V>(j.high, m1.high, m2.high, beta), entries, j.high);
  }
};

}  // namespace specialops
