// A run of orders of a Bessel function, by the recurrence f_(v-1) + s f_(v+1) = 2 v f_v / x with
// its signs (DLMF 10.6.1 and 10.29.1). The caller gives the first two entries, from the function
// itself. Y, K and H rise from them. J and I fall from the ratio after the last entry: once to find
// their scale at the first two, and again to give the entries. Z is a pack, or a complex one.
#pragma once

#include "methods/recurrence_driver.h"

namespace specialops {

// The partner is the next order's. Rounding 2 / x once would bias every step alike.
template <class Z, class V>
struct BesselRecurrence : Recurrence {
  Z high, low;
  V order, last, sign;
  bool falls;

  SO_MEMBER BesselRecurrence(Z x, V order, V last, V sign, bool falls)
      : order(order), last(last), sign(sign), falls(falls) {
    const Z inverse = reciprocal(x);
    if constexpr (sizeof(Z) == sizeof(V)) {
      low = fma(-inverse, x, 1) * inverse * 2;
    } else {
      low = inverse_residual(x, inverse) * inverse * V(2);
    }
    high = inverse * V(2);
  }

  SO_MEMBER TwoTerms<Z> step(V k, TwoTerms<Z> at) const {
    const Z middle = falls ? at.value : at.partner, behind = falls ? at.partner : at.value;
    // The index and the first order are kept apart, since their sum too would round alike.
    const Z scaled = fma(middle, falls ? last - k : k + 1, middle * order);
    const Z next = fma(scaled, high, fma(scaled, low, behind * sign));
    return {falls ? next : middle, falls ? middle : next};
  }
};

template <class V>
SO_INLINE V conjugate(V x) {
  return x;
}

struct BesselOrders {
  enum Form { kValues, kRatios, kLogarithms };
  // `half` is 1/2 for a spherical function. The slope of a scaled one has `drift` times its value.
  double form, falls, sign, half, drift, imaginary_drift;

  // For kLogarithms the first two entries are logarithms, and a rising `ratio` is theirs.
  template <class Entries, class V, class Z>
  SO_MEMBER void operator()(WithSlope, Entries& entries, V v, Z x, Z first, Z second,
                            Z ratio) const {
    constexpr bool kIsReal = sizeof(Z) == sizeof(V);
    const bool is_falling = falls != 0;
    const int last = entries.count - 1;
    const BesselRecurrence<Z, V> recurrence(x, v + half, last, sign, is_falling);
    const bool starts_from_ratio = is_falling || form != kValues;
    Running<Z, V> start{{starts_from_ratio ? Z(1) : first, starts_from_ratio ? ratio : second}, 0};
    const V unit =
        unit_scale(greater(largest_part(start.terms.value), largest_part(start.terms.partner)));
    start = {{start.terms.value * unit, start.terms.partner * unit}, -twos_in(unit)};
    Running<Z, V> lowest = start;
    if (is_falling && form != kRatios) lowest = advanced(recurrence, start, V(last));
    Z factor = Z(1);
    if (form == kLogarithms) {
      factor = reciprocal(lowest.terms.value), start.twos = start.twos - lowest.twos;
    } else if (is_falling && form == kValues) {
      // By least squares, since either of the two may be near a zero.
      const V scale = unit_scale(greater(largest_part(first), largest_part(second)));
      const auto [f, g] = lowest.terms;
      factor = fma(conjugate(f), first * scale, conjugate(g) * (second * scale)) *
               reciprocal(fma(conjugate(f), f, conjugate(g) * g));
      start.twos = start.twos - lowest.twos - twos_in(scale);
    }
    recur(recurrence, start, V(0), entries.count,
          [&](int i, Mask<V>, V, const Running<Z, V>& at) SO_LAMBDA {
            const int index = is_falling ? last - i : i;
            const auto [f, g] = at.terms;
            Z slope = fma(recurrence.high * ((v + index) * 0.5), f, g * V(is_falling ? sign : -1));
            Z value;
            if (form == kValues) {
              slope = fma(f, V(drift), slope);
              if constexpr (!kIsReal) slope = fma(times_i(f), V(imaginary_drift), slope);
              value = times_two_to(f * factor, at.twos),
              slope = times_two_to(slope * factor, at.twos);
            } else if (form == kRatios) {
              value = g * reciprocal(f);
            } else if constexpr (kIsReal) {
              const Mantissa<V> size = Mantissa<V>::of(f * factor, at.twos);
              value = (Extended<V>{first, 0} + size.twos * Extended<V>{kLn2<V>, kLn2Low<V>} +
                       log_extended(size.value))
                          .rounded();
              slope = divide(slope, f) + drift;
            } else {
              value = slope = complex_nan<V>();
            }
            if (index < 2 && form != kRatios) value = index ? second : first;
            entries(index, outputs(value, slope));
          });
  }
};

}  // namespace specialops
