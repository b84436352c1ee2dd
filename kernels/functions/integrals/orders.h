// A run of orders of E_n, by n E_(n+1) = exp(-x) - x E_n (DLMF 8.19.12). That is stable upward from
// n = x and downward below it. So the caller gives E_n and E_(n-1) at a pivot, and the entries
// below it are found first.
#pragma once

#include "methods/recurrence_driver.h"

namespace specialops {

// The partner is the order before, which is minus the derivative.
template <class V>
struct ExpnRecurrence : Recurrence {
  V pivot, x, decay;

  SO_MEMBER TwoTerms<V> step(V k, TwoTerms<V> at) const {
    return {divide(fma(-x, at.value, decay), pivot + k), at.value};
  }
};

struct ExpnOrders {
  static constexpr int kMostBelow = 64;

  // The pivot is the order n + place.
  template <class Entries, class V>
  SO_MEMBER void operator()(WithSlope, Entries& entries, V n, V place, V value, V before,
                            V x) const {
    const V decay = exp(-x);
    place = lesser(greater(place, V(0)), V(kMostBelow));
    int highest = 0;
    while (any(place > highest)) ++highest;
    V below[kMostBelow + 1], term = before;  // From the order n - 1.
    SO_NO_UNROLL
    for (int i = highest; i >= 0; --i) {
      below[i] = term = select(place > i, divide(fma(1 - i - n, term, decay), x), before);
    }
    recur(ExpnRecurrence<V>{{}, n + place, x, decay}, Running<V, V>{{value, before}, 0}, -place,
          entries.count, [&](int i, Mask<V> has_risen, V, const Running<V, V>& at) SO_LAMBDA {
            TwoTerms<V> f = at.terms;
            if (i < highest)
              f = {select(has_risen, f.value, below[i + 1]),
                   select(has_risen, f.partner, below[i])};
            entries(i, outputs(f.value, -f.partner));
          });
  }
};

}  // namespace specialops
