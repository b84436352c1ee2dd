// Continues Gauss's function from conformal.h's series about 0 to its two solutions about 1, in the
// proportions that match it at z = 16/25. That takes the place of the gamma functions of DLMF
// 15.8.4, so whole differences between the parameters are no special case, and all but the last
// factor is arithmetic, in any precision.
#pragma once

#include "functions/hypergeometric/conformal.h"
#include "functions/hypergeometric/exponential.h"

namespace specialops {

template <class Z, class N>
struct TurnOf {
  using Type = NoTurn;
};
template <class V, class N>
struct TurnOf<Complex<V>, N> {
  using Type = Complex<N>;
};

// Where z lies: the expansion that serves it, and that expansion's variable.
template <class Z, class V>
struct GaussPlace {
  Mask<V> is_near_zero, is_near_infinity, is_one;
  Z u, log_distance;  // log(1 - z)
  Z log_ratio;        // log(u / u0)
  Z rate;             // (1 - z) d log(u) / dz

  SO_MEMBER GaussPlace(Z z, Z log_of_distance) : log_distance(log_of_distance) {
    const Z distance = -z + 1, root = sqrt(distance), inverse = inverse_of(root + 1);
    u = z * inverse * inverse;
    is_one = sizes(distance) < kSmallest<V>;
    is_near_zero = (modulus_of(u) <= 0.36) & !is_one;
    is_near_infinity = (!is_near_zero) & !(modulus_of(distance) < 1);
    rate = root * inverse_of(z), log_ratio = 0;
    if (!any(!is_near_zero)) return;
    const Z local = select(is_near_infinity, inverse_of(distance), distance);
    const Z other_root = sqrt(select(is_near_infinity, -local + 1, z));
    const Z shrink = inverse_of(other_root + 1), per_root = inverse_of(other_root);
    log_ratio = select(is_near_infinity, -log_distance, log_distance) +
                log(shrink * shrink * kMatchingRate);
    log_ratio = select(is_near_zero | is_one, Z(0), log_ratio);
    u = select(is_near_zero, u, local * shrink * shrink);
    rate = select(is_near_zero, rate, select(is_near_infinity, per_root, -per_root));
  }

  // A real u keeps its sign here.
  SO_MEMBER V radius() const {
    if constexpr (kIsComplex<Z>) {
      return modulus_of(u);
    } else {
      return u;
    }
  }
};

// For a, b and c with s = c - a - b >= 0. As in conformal.h, small steps save a GPU's stack.
template <class D, class Z, class V>
class GaussConnection {
  using N = Plain<D>;
  using Turn = typename TurnOf<Z, N>::Type;
  using X = Turned<Turn, D>;

  const GaussPlace<Z, V>& at;
  const Precision precision;
  const ConformalSeries<D, V> series;
  const Tracked<D> excess;
  // The two solutions' shares.
  Tracked<D> of_first, of_second;

  template <class A, class B>
  SO_MEMBER auto times(const A& x, const B& y) const {
    return product_of_sums(x, y, V(precision.epsilon));
  }

  template <class A, class B, class C, class E>
  SO_MEMBER auto sum_of_products(const A& x, const B& y, const C& u, const E& v) const {
    return times(x, y) + times(u, v);
  }

  SO_INLINE Tracked<D> real(const Tracked<X>& x) { return {real_part(x.value), x.size}; }

  SO_MEMBER N matching_radius() const {
    return widened_to<N>(V(1), precision.digits) / N(kMatchingRate);
  }

  // By Wronskians, all but the two solutions' own.
  SO_MEMBER Mask<V> find_shares(Mask<V> wanted, const WithLogSlope<X>& h) {
    const auto there = conformal_sums(series, wanted, matching_radius(), Turn(1), precision);
    const Tracked<D> slope = [&]() SO_LAMBDA {
      return scaled_by<N>(real(h.slope), V(-0.75)) + real(h.value) * tracked(series.a * -0.5);
    }();
    [&]() SO_LAMBDA {
      const Tracked<D> second = real(there.second.value);
      of_first =
          times(real(h.value), real(there.second.slope) + second * excess) - times(slope, second);
    }();
    [&]() SO_LAMBDA {
      const Tracked<D> first_slope =
          real(there.regular.slope) + times(there.coupling, real(there.second.value));
      of_second = times(real(there.regular.value), slope) - times(first_slope, real(h.value));
    }();
    return there.has_converged;
  }

  SO_MEMBER ConformalSums<X, D> sums_here(Mask<V> wanted) const {
    const auto log_ratio = widened_to<N>(at.log_ratio, precision.digits);
    const auto exponential = [&](const auto& x) SO_LAMBDA {
      return exponential_of<N>(x, precision.epsilon, precision.digits).value;
    };
    N radius;
    if constexpr (kIsWide<N>) {
      // L must agree with u to the last digit, so u is made from its logarithm.
      radius = select(at.is_one, N(0), exponential(real_part(log_ratio)) * matching_radius());
    } else {
      radius = at.radius();
    }
    Turn direction = 1;
    if constexpr (kIsComplex<Z>) direction = exponential(Turn{N(0), log_ratio.imaginary});
    return conformal_sums(series, wanted, radius, direction, precision);
  }

  // (u / u0)^e and L.
  SO_MEMBER void find_powers(Tracked<X>& power, Tracked<X>& logarithm) const {
    const auto log_ratio = widened_to<N>(at.log_ratio, precision.digits);
    const X angle = log_ratio * excess.value;
    const Exponential<X> growth = exponential_of<N>(angle, precision.epsilon, precision.digits);
    const V spread = fma(plain(sizes(angle)), 2, 2) +
                     (kIsWide<N> ? V(4) : V(0.5)) * lesser(sizes(at.log_ratio), V(16));
    power = tracked(growth.value), logarithm = tracked(growth.excess_over_x * log_ratio);
    power.size = power.size * spread, logarithm.size = logarithm.size * spread;
  }

  SO_MEMBER void take_limits_at_one(Tracked<X>& power, Tracked<X>& logarithm) const {
    const Tracked<X> none{0, 0};
    Tracked<X> limit = tracked(X(-1) * reciprocal(select(series.m == 0, excess.value, D(1))));
    limit.size = limit.size * 2;
    power = select(at.is_one, none, power);
    logarithm = select(at.is_one, select(series.m == 0, limit, none), logarithm);
  }

  SO_MEMBER Mask<V> combine(Mask<V> wanted, WithLogSlope<X>& h) const {
    const ConformalSums<X, D> here = sums_here(wanted);
    Tracked<X> along, across;
    [&]() SO_LAMBDA {
      Tracked<X> power, logarithm;
      find_powers(power, logarithm);
      if (SO_UNLIKELY(any(at.is_one))) take_limits_at_one(power, logarithm);
      const Tracked<D> coupled = times(of_first, here.coupling);
      const Tracked<D> free = of_second * tracked(here.lead);
      along = sum_of_products(logarithm, coupled, power, free);
      across = times(power, coupled + free * excess);
    }();
    [&]() SO_LAMBDA {
      h.value = sum_of_products(here.regular.value, of_first, here.second.value, along);
    }();
    [&]() SO_LAMBDA {
      h.slope = sum_of_products(here.regular.slope, of_first, here.second.slope, along) +
                times(here.second.value, across);
    }();
    return here.has_converged;
  }

  // By Abel's formula. Its powers are left for the exponent.
  SO_MEMBER void divide_by_wronskian(WithLogSlope<X>& h) const {
    const auto inverse =
        tracked(reciprocal(select(series.m == 0, D(-1), excess.value + beside<N>(series.m))));
    h = {h.value * inverse, h.slope * inverse};
  }

 public:
  SO_MEMBER GaussConnection(const D& a, const D& b, const D& s, const GaussPlace<Z, V>& at,
                            Precision precision)
      : at(at),
        precision(precision),
        series{a, b, -s + 1.0, nearest_integer(plain(to_float(s)))},
        excess(tracked(s + beside<N>(-series.m))) {}

  // Replaces F's own sums at u = 1/4 with those at the place, and tells where they converged.
  SO_MEMBER Mask<V> carry_over(Mask<V> wanted, WithLogSlope<X>& h) {
    const Mask<V> has_converged = combine(wanted & find_shares(wanted, h), h);
    divide_by_wronskian(h);
    return has_converged;
  }
};

}  // namespace specialops
