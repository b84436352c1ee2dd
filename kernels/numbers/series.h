// Series: a Taylor series in one step, with coefficients of 104 bits. It has enough of a dual
// number's arithmetic to run a recurrence, for derivatives of high order whose terms cancel.
#pragma once

#include "numbers/doubled.h"

namespace specialops {

template <int kMostTerms>
struct Series {
  using Scalar = double;
  using Mask = Double::Mask;

  int length;  // The terms past it are 0 in a constant, and otherwise unknown.
  Doubled at[kMostTerms];

  Series() = default;
  SO_MEMBER Series(Doubled constant) : length(1) { at[0] = constant; }
  SO_MEMBER Series(Double constant) : Series(Doubled(constant)) {}
  SO_MEMBER Series(double constant) : Series(Doubled(constant)) {}

  // The step itself, up to this order.
  SO_INLINE Series step(int order) {
    Series h;
    h.length = order + 1;
    SO_NO_UNROLL
    for (int i = 0; i <= order; ++i) h.at[i] = i == 1;
    return h;
  }

  SO_MEMBER Doubled term(int i) const { return i < length ? at[i] : 0; }

  friend SO_MEMBER Series operator+(const Series& a, const Series& b) {
    return series_fma(a, Series(1), b);
  }
  friend SO_MEMBER Series operator-(const Series& a, const Series& b) {
    return series_fma(b, Series(-1), a);
  }
  friend SO_MEMBER Series operator-(const Series& a) { return a * -1; }
  friend SO_MEMBER Series operator*(const Series& a, const Series& b) {
    return series_fma(a, b, Series(0));
  }
  friend SO_MEMBER Series fma(const Series& a, const Series& b, const Series& c) {
    return series_fma(a, b, c);
  }
  friend SO_MEMBER Series divide(const Series& a, Double b) { return a * reciprocal(Doubled(b)); }
  friend SO_MEMBER Series select(Mask mask, const Series& a, const Series& b) {
    return any(mask) ? a : b;
  }

  friend SO_MEMBER Double largest_part(const Series& x) {
    Double size = 0;
    SO_NO_UNROLL
    for (int i = 0; i < x.length; ++i) size = greater(size, abs(x.at[i].high));
    return size;
  }
};

template <int N>
SO_OUTLINE Series<N> series_fma(const Series<N>& a, const Series<N>& b, const Series<N>& c) {
  Series<N> result;
  result.length = a.length > b.length ? a.length : b.length;
  if (c.length > result.length) result.length = c.length;
  SO_NO_UNROLL
  for (int n = 0; n < result.length; ++n) {
    Doubled sum = c.term(n);
    const int end = n < a.length ? n + 1 : a.length;
    SO_NO_UNROLL
    for (int i = n < b.length ? 0 : n - b.length + 1; i < end; ++i) {
      sum = fma(a.at[i], b.at[n - i], sum);
    }
    result.at[n] = sum;
  }
  return result;
}

}  // namespace specialops
