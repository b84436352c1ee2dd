// The complete elliptic integrals K(m) and E(m), and for their slopes D = (K - E) / m and B = K - D
// (DLMF 19.2.8), which do not cancel at m = 0.
//   0 <= m <= 1   P(t) - log(t) Q(t), t = 1 - m, with P and Q fitted together (Cody, 1965)
//   m < 0         the same at t = 1 / (1 - m), times a power of sqrt(t) (DLMF 19.7.2)
// Error: under 4 ulps in float32 and 8 in float64.
#pragma once

#include "elementary/elementary.h"
#include "functions/elliptic/generated/complete.h"
#include "methods/partials.h"

namespace specialops {

// What the four integrals share at one m.
template <class V>
class EllipticAt {
 public:
  SO_MEMBER explicit EllipticAt(V m) : EllipticAt(m, 1 - m) {}

  SO_MEMBER EllipticAt(V m, V complement)
      : complement_(complement), negative_(m < 0), t_(complement_), log_(-log_normal(complement_)) {
    if (!any(negative_)) return;
    // Past 2^60 t is negligible, and the reciprocal could leave the normal range.
    const V inverse = divide(V(1), select(complement_ < 0x1p60, complement_, V(0x1p60)));
    t_ = select(negative_, inverse, t_);
    log_ = abs(log_);
  }

  SO_MEMBER V k() const {
    const V k = singular(kPi<V> / 2, elliptic_k_rest(t_), elliptic_k_log_factor(t_));
    return with_limits(over_root(k), infinity(), 0);
  }

  SO_MEMBER V e() const {
    V e = bounded(kPi<V> / 2, elliptic_e_rest(t_), elliptic_e_log_factor(t_));
    if (any(negative_)) e = select(negative_, e * sqrt_normal(complement_), e);
    return with_limits(e, 1, infinity());
  }

  // B / 2 and D / 2. Below 0 the two integrals trade places.
  SO_MEMBER V half_b() const {
    return with_limits(over_root(any(negative_) ? select(negative_, d(), b()) : b()) * 0.5, 0.5, 0);
  }

  SO_MEMBER V half_d() const {
    const V d_at_t = any(negative_) ? select(negative_, b(), d()) : d();
    return with_limits(over_root(d_at_t) * 0.5, infinity(), 0);
  }

  // K'' or E'', from the differential equation (DLMF 19.4.8-9), or where that cancels the series.
  template <bool kSecondKind>
  SO_MEMBER V curvature(V m) const {
    const V sum = kSecondKind ? fma(complement_, half_d(), e() * -0.25)
                              : fma(m / complement_ - 1, half_b(), k() * 0.25);
    V value = sum / m / complement_;
    if (const Mask<V> near = abs(m) < 0.0625; any(near)) {
      constexpr double a = kSecondKind ? -0.5 : 0.5;
      V series = 1;
      SO_UNROLL
      for (int n = kIsSingle<V> ? 4 : 9; n > 0; --n)
        series = fma(series * m, (a + n + 1) * (n + 1.5) / ((n + 2) * n), 1);
      value = select(near, series * (a * (a + 1) * kPi<V> * 3 / 16), value);
    }
    return with_limits(value, kSecondKind ? -infinity() : infinity(), 0);
  }

 private:
  SO_MEMBER V singular(V at_zero, V rest, V log_factor) const {
    return fma(log_, 0.5, fma(log_ * t_, log_factor, (1 - t_) * rest) + at_zero);
  }

  SO_MEMBER V bounded(V at_zero, V rest, V log_factor) const {
    return fma(t_, fma(log_, log_factor, fma(1 - t_, rest, at_zero - 1)), 1);
  }

  SO_MEMBER V d() const {
    return singular(kPi<V> / 4, elliptic_d_rest(t_), elliptic_d_log_factor(t_));
  }

  SO_MEMBER V b() const {
    return bounded(kPi<V> / 4, elliptic_b_rest(t_), elliptic_b_log_factor(t_));
  }

  SO_MEMBER V over_root(V value) const {
    if (!any(negative_)) return value;
    return select(negative_, divide(value, sqrt_normal(complement_)), value);
  }

  SO_MEMBER V with_limits(V value, V at_one, V at_minus_infinity) const {
    const V outside = select(complement_ == 0, at_one, V(not_a_number()));
    value = select(complement_ > kLargest<V>, at_minus_infinity, value);
    return select(complement_ > 0, value, outside);
  }

  V complement_;
  Mask<V> negative_;
  V t_, log_;  // log_ is -log(t).
};

// The slopes are DLMF 19.4.1-2.
struct Ellipk {
  template <class V>
  SO_MEMBER V operator()(Value, V m) const {
    return EllipticAt<V>(m).k();
  }

  template <class V>
  SO_MEMBER Outputs<V, 2> operator()(WithSlope, V m) const {
    const EllipticAt<V> at(m);
    return {at.k(), at.half_b() / (1 - m)};
  }

  template <class V>
  SO_MEMBER V operator()(Hessian, V m) const {
    return EllipticAt<V>(m).template curvature<false>(m);
  }
};

// K(1 - p).
struct Ellipkm1 {
  template <class V>
  SO_INLINE V flushed(V p) {
    return select(abs(p) < kSmallest<V>, V(0), p);
  }

  template <class V>
  SO_MEMBER V operator()(Value, V p) const {
    return EllipticAt<V>(1 - p, flushed(p)).k();
  }

  template <class V>
  SO_MEMBER Outputs<V, 2> operator()(WithSlope, V p) const {
    const EllipticAt<V> at(1 - p, flushed(p));
    return {at.k(), -at.half_b() / flushed(p)};
  }

  template <class V>
  SO_MEMBER V operator()(Hessian, V p) const {
    return EllipticAt<V>(1 - p, flushed(p)).template curvature<false>(1 - p);
  }
};

struct Ellipe {
  template <class V>
  SO_MEMBER V operator()(Value, V m) const {
    return EllipticAt<V>(m).e();
  }

  template <class V>
  SO_MEMBER Outputs<V, 2> operator()(WithSlope, V m) const {
    const EllipticAt<V> at(m);
    return {at.e(), -at.half_d()};
  }

  template <class V>
  SO_MEMBER V operator()(Hessian, V m) const {
    return EllipticAt<V>(m).template curvature<true>(m);
  }
};

}  // namespace specialops
