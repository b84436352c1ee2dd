// Parts of an iteration for a positive root, in the logarithm u of the unknown.
#pragma once

#include "elementary/elementary.h"

namespace specialops {

// Newton's step, corrected to be exact for a function c0 + c1 exp(c2 u), which covers both a power
// law and an exponential. It converges cubically. `second_order` is that step times f'' / f', above
// -1.
template <class V>
SO_INLINE V corrected_newton_step(V newton, V second_order) {
  return newton * select(abs(second_order) < kEpsilon<V>, V(1),
                         log1p(second_order) * reciprocal(second_order));
}

// What the steps so far say about the root. It catches a step that overshoots.
template <class V>
struct Bracket {
  V low = 0, high = infinity();

  SO_MEMBER void learn(V at, V step) {
    low = select(step > 0, at, low);
    high = select(step < 0, at, high);
  }

  SO_MEMBER Mask<V> is_closed() const { return high <= low * (1 + 4 * kEpsilon<V>); }

  // `next`, or where one of `lanes` has left the bracket, the middle of its part in [least, most].
  SO_MEMBER V confined(Mask<V> lanes, V next, V least, V most) const {
    const Mask<V> stray = lanes & ((next <= low) | (next >= high));
    if (!any(stray)) return next;
    return select(stray, sqrt_normal(greater(low, least)) * sqrt_normal(lesser(high, most)), next);
  }
};

}  // namespace specialops
