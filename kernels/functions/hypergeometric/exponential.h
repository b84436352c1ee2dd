// exp(x) and (exp(x) - 1) / x from arithmetic alone, so in any precision and on any shape of
// number: Taylor's series at x / 2^k, and k doublings. Error: about 2 + 4 |x| epsilons.
#pragma once

#include "numbers/tracked.h"

namespace specialops {

template <class X>
struct Exponential {
  X value, excess_over_x;
};

// X is built on N. For |x| < 2^12.
template <class N, class X>
SO_OUTLINE Exponential<X> exponential_of(X x, double epsilon, int digits) {
  using V = FloatOf<N>;
  const V size = plain(sizes(x));
  V scale = 1;
  for (int i = 0; i < 14 && any(size * scale > 0.25); ++i)
    scale = select(size * scale > 0.25, scale * 0.5, scale);
  x = x * beside<N>(scale);
  int terms = kDepth<decltype(sizes(x))>;
  for (double term = 1; term > epsilon; term /= 4 * (terms + 1)) ++terms;
  // One fraction, since a division costs more than all the rest.
  X numerator = 1;
  N denominator = widened_to<N>(V(1), digits);
  SO_NO_UNROLL
  for (int k = terms; k > 1; --k) {
    denominator = denominator * Scalar<V>(k);
    numerator = numerator * x + denominator;
  }
  Exponential<X> f;
  f.excess_over_x = numerator * reciprocal(denominator);
  f.value = f.excess_over_x * x + 1.0;
  for (; any(scale < 1); scale = scale * 2) {
    f.excess_over_x = select(scale < 1, f.excess_over_x * (f.value + 1.0) * 0.5, f.excess_over_x);
    f.value = select(scale < 1, f.value * f.value, f.value);
  }
  return f;
}

}  // namespace specialops
