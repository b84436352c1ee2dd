// The polylogarithm's power series (DLMF 25.12.10), on packs or dual numbers in the order. At a
// positive x the formula of Euler and Maclaurin (DLMF 2.10.1) sums the terms after the first few.
// Its integral is an E_s, so a whole order is no special case, and neither is x = 1.
#pragma once

#include "functions/gamma/gamma.h"
#include "functions/integrals/integrals.h"
#include "functions/polylog/generated/tables.h"

namespace specialops {

// Within this of 0, the first terms are the whole sum. So too for log(-x) below its logarithm.
template <class V>
constexpr Scalar<V> kPolylogSeam = kIsSingle<V> ? 0x1p-7 : 0x1p-5;
template <class V>
constexpr Scalar<V> kLogPolylogSeam = (kIsSingle<V> ? -7 : -5) * kLn2<V>;
// The first term that is left out, for up to two derivatives in x.
template <class V>
constexpr int kPolylogEnd = kIsSingle<V> ? 5 : 12;

// The sum of x^k / k^s from k = end on, at x = exp(-decay).
template <class D, class V>
SO_OUTLINE D polylog_tail(D s, V decay, int end, Mask<V> wanted) {
  using T = Scalar<V>;
  const T n = end, inverse = 1 / n;
  // The term's derivatives in k over the term, by t f' = -(decay t + s) f.
  const D rate = fma(s, -inverse, -decay);
  D even = 1, odd = rate, corrections = 0.5;
  SO_NO_UNROLL
  for (int j = 0; j < (kIsSingle<V> ? 5 : 10); ++j) {
    corrections = fma(odd, -T(bernoulli_over_factorial(j)), corrections);
    const T first = (2 * j + 1) * inverse, second = first + inverse;
    even = fma(rate - first, odd, even * (decay * -first));
    odd = fma(rate - second, even, odd * (decay * -second));
  }
  const D integral = expn_of_real_order(s, decay * n, wanted);
  const D sum = fma(integral, n, corrections * exp(decay * -n));
  return select(plain(integral) > kLargest<V>, D(infinity()),
                sum * exp(s * -T(log_of_integer(end))));
}

// The k-th derivative in x, or for k = 0 the function over x. It is for -kPolylogSeam <= x <= 1.
template <class D, class V>
SO_INLINE D polylog_by_series(D s, V x, int k, int end = kPolylogEnd<V>) {
  using T = Scalar<V>;
  // Past this, every term but the first has underflowed.
  s = select(s > (kIsSingle<V> ? 200 : 1200), D(kIsSingle<V> ? 200 : 1200), s);
  D sum = 0;
  SO_NO_UNROLL
  for (int n = end - 1; n >= k && n > 0; --n) {
    T falling = 1;
    for (int i = 0; i < k; ++i) falling *= n - i;
    sum = fma(sum, x, n == 1 ? D(1) : exp(s * -T(log_of_integer(n))) * falling);
  }
  const Mask<V> has_tail = x > kPolylogSeam<V>;
  if (!any(has_tail)) return sum;
  // The falling factorial is a sum of powers, with Stirling's numbers of the first kind.
  T stirling[kHighestInKernel + 3];
  stirling[0] = 1;
  for (int i = 0; i < k; ++i) {
    stirling[i + 1] = 1;
    for (int m = i; m > 0; --m) stirling[m] = stirling[m - 1] - i * stirling[m];
    stirling[0] = 0;
  }
  x = select(has_tail, x, V(0.5));
  D tail = 0;
  const int lowest = k > 0;
  SO_NO_UNROLL
  for (int m = k; m >= lowest; --m) {
    const D own = polylog_tail(s - T(m), 0 - log_normal(x), end, has_tail);
    tail = select(plain(tail) > kLargest<V>, tail, tail + (m == k ? own : own * stirling[m]));
  }
  V power = x;
  for (int i = 1; i < k; ++i) power = power * x;
  sum = select(has_tail, fma(tail, reciprocal(power), sum), sum);
  return select(has_tail & (plain(tail) > kLargest<V>), D(infinity()), sum);
}

}  // namespace specialops
