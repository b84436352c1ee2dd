// The classical polynomials' recurrences in the degree. Each steps a polynomial together with its
// derivative (DLMF 18.9(iii)). The three-term forms lose up to n^2 ulps beside the ends of the
// interval, where two successive polynomials are nearly equal. These do not, and need no branch.
//
// X is the variable's number type, and P the parameters'. Each starts from the terms 1 and 0.
#pragma once

#include "methods/recurrence_driver.h"

namespace specialops {

// Terms start this large, so that those of the order of a tiny x do not underflow.
constexpr double kHeadStart = 0x1p10, kHeadStartTwos = 10;

// The step of an angle whose cosine is x, and whose squared sine is q.
template <class D, class X>
SO_INLINE TwoTerms<D> turned(const X& x, const X& q, const D& value, const D& partner) {
  return {fma(x, value, -(q * partner)), fma(x, partner, value)};
}

// T_k, and U_(k-1).
template <class X>
struct ChebyshevRecurrence : Recurrence {
  X x, q;

  SO_MEMBER TwoTerms<X> step(X, TwoTerms<X> at) const { return turned(x, q, at.value, at.partner); }
  SO_MEMBER X slope(X k, TwoTerms<X> at) const { return k * at.partner; }
};

// Past the first, the terms lack their common factor 2 alpha, which may be tiny.
template <class P, class X>
struct GegenbauerRecurrence : Recurrence {
  P twice_alpha;
  X x, q;

  SO_MEMBER TwoTerms<P> step(X k, TwoTerms<P> at) const {
    // The sum k + 2 alpha would be rounded the same way at every step.
    const TwoTerms<P> next = turned(x, q, fma(lacking(k), at.value, k * at.value), at.partner);
    return {divide(next.value, k + 1), next.partner};
  }
  SO_MEMBER P lacking(X k) const { return select(largest_part(k) == 0, P(1), twice_alpha); }
};

// The partner is the derivative over k + alpha + beta + 1. Both parameters must be over -1.
template <class P, class X, class D = decltype(P() * X())>
struct JacobiRecurrence : Recurrence {
  P sum, raised_sum;    // alpha + beta, and 2 more
  D lean, raised_lean;  // alpha (x + 1) + beta (x - 1), and 2 x more
  X x, q;

  JacobiRecurrence() = default;
  // `above` is x + 1, and `below` is x - 1.
  SO_MEMBER JacobiRecurrence(P alpha, P beta, const X& x, const X& above, const X& below,
                             Mask<X> is_central)
      : sum(alpha + beta), raised_sum((alpha + 1) + (beta + 1)), x(x), q(-(above * below)) {
    const P gap = alpha - beta;
    lean = select(is_central, fma(sum, x, gap), fma(alpha, above, beta * below));
    raised_lean =
        select(is_central, fma(raised_sum, x, gap), fma(alpha + 1, above, (beta + 1) * below));
  }

  template <class V>
  SO_MEMBER TwoTerms<D> step(V k, const TwoTerms<D>& at) const {
    const auto& [y, s] = at;
    const D bend = -(q * s), drift = fma(lean, y, sum * bend);
    const D pull = fma(raised_lean, s, raised_sum * y);
    const D partner = fma(pull, reciprocal(raised_sum + k) * -0.5, fma(x, s, y));
    return {fma(x, y, fma(drift, reciprocal(k + 1) * 0.5, bend)),
            select(k == 0, y * V(0.5), partner)};
  }
  template <class V>
  SO_MEMBER D slope(V k, const TwoTerms<D>& at) const {
    return (raised_sum + (k - 1)) * at.partner;
  }
};

// The partner is minus the derivative.
template <class P, class X>
struct LaguerreRecurrence : Recurrence {
  P alpha;
  X x;

  template <class V, class D>
  SO_MEMBER TwoTerms<D> step(V k, const TwoTerms<D>& at) const {
    const D sum = at.value + at.partner;
    return {fma(fma(alpha, at.value, -(x * sum)), reciprocal(k + 1), at.value), sum};
  }
  template <class V, class D>
  SO_MEMBER D slope(V, const TwoTerms<D>& at) const {
    return -at.partner;
  }
};

// `lead` is 2 for H, and 1 for He.
template <class V, class X>
struct HermiteRecurrence : Recurrence {
  V lead;
  X lead_x;

  SO_MEMBER TwoTerms<X> step(V k, const TwoTerms<X>& at) const {
    return {fma(lead_x, at.value, -at.partner), at.value * fma(lead, k, lead)};
  }
  SO_MEMBER X slope(V, const TwoTerms<X>& at) const { return at.partner; }
};

// Another recurrence, whose terms are multiplied by ratio(k) at each step.
template <class R, class Ratio>
struct Normalised : R {
  Ratio ratio;

  template <class V, class D>
  SO_MEMBER TwoTerms<D> step(V k, const TwoTerms<D>& at) const {
    const TwoTerms<D> next = R::step(k, at);
    const auto factor = ratio(k);
    return {next.value * factor, next.partner * factor};
  }
};

template <class R, class Ratio>
SO_INLINE Normalised<R, Ratio> normalised(const R& recurrence, Ratio ratio) {
  return {recurrence, ratio};
}

constexpr double kInfiniteExcess = 0x1p16;

// x = point 2^excess. So far out a polynomial is its leading term, and its steps stay in range.
template <class V>
struct Moderated {
  V point, excess;

  SO_MEMBER Moderated(V x, double in_float32 = 0x1p32, double in_float64 = 0x1p200)
      : point(x), excess(0) {
    const Scalar<V> largest = kIsSingle<V> ? in_float32 : in_float64;
    const Mask<V> is_far = abs(x) > largest;
    if (SO_UNLIKELY(any(is_far))) {
      const V scale = select(is_far, unit_scale(abs(x)) * largest, V(1));
      point = select(is_far, clamp(x, kLargest<V>) * scale, x);
      excess = select(abs(x) > kLargest<V>, V(kInfiniteExcess), -twos_in(scale));
    }
  }
};

// Past this size a parameter gives NaN.
constexpr double kLargestParameter = 1e6;

}  // namespace specialops
