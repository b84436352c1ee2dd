// Doubled: a number of 104 bits as the sum of two float64s (Dekker, 1971). Unlike an Extended it
// has all of a Pack's arithmetic, so that a whole method can run on it, and on its dual numbers.
// A sum errs relative to its larger operand.
#pragma once

#include "numbers/extended.h"

namespace specialops {

template <class V>
struct DoubledPack {
  using Scalar = double;
  using Mask = typename V::Mask;
  static constexpr int kLanes = V::kLanes;

  V high, low;

  DoubledPack() = default;
  SO_MEMBER DoubledPack(double x) : high(x), low(0) {}
  SO_MEMBER explicit DoubledPack(V x, int = 0) : high(x), low(0) {}
  SO_MEMBER explicit DoubledPack(V large, V small)
      : high(large + small), low(small - (high - large)) {}

  friend SO_MEMBER V to_float(DoubledPack a) { return a.high; }
  friend SO_MEMBER DoubledPack select(Mask mask, DoubledPack a, DoubledPack b) {
    a.high = select(mask, a.high, b.high), a.low = select(mask, a.low, b.low);
    return a;
  }

  friend SO_MEMBER DoubledPack operator-(DoubledPack a) {
    a.high = -a.high, a.low = -a.low;
    return a;
  }

  friend SO_MEMBER DoubledPack operator+(DoubledPack a, DoubledPack b) {
    const Extended<V> sum = exact_sum(a.high, b.high);
    return DoubledPack(sum.high, sum.low + (a.low + b.low));
  }
  friend SO_MEMBER DoubledPack operator+(DoubledPack a, V b) {
    const Extended<V> sum = exact_sum(a.high, b);
    return DoubledPack(sum.high, sum.low + a.low);
  }
  friend SO_MEMBER DoubledPack operator+(DoubledPack a, double b) { return a + V(b); }
  friend SO_MEMBER DoubledPack operator-(DoubledPack a, DoubledPack b) { return a + -b; }

  friend SO_MEMBER DoubledPack operator*(DoubledPack a, DoubledPack b) {
    const Extended<V> product = exact_product(a.high, b.high);
    return DoubledPack(product.high, fma(a.high, b.low, fma(a.low, b.high, product.low)));
  }
  friend SO_MEMBER DoubledPack operator*(DoubledPack a, V b) {
    const Extended<V> product = exact_product(a.high, b);
    return DoubledPack(product.high, fma(a.low, b, product.low));
  }
  friend SO_MEMBER DoubledPack operator*(DoubledPack a, double b) { return a * V(b); }
  friend SO_MEMBER DoubledPack fma(DoubledPack a, DoubledPack b, DoubledPack c) {
    return a * b + c;
  }

  friend SO_MEMBER DoubledPack operator/(DoubledPack a, DoubledPack b) {
    const V inverse = reciprocal(b.high), first = a.high * inverse;
    return DoubledPack(first, (fma(-first, b.high, a.high) + fma(-first, b.low, a.low)) * inverse);
  }
  friend SO_MEMBER DoubledPack divide(DoubledPack a, DoubledPack b) { return a / b; }
  friend SO_MEMBER DoubledPack reciprocal(DoubledPack a) { return 1 / a; }
};

using Doubled = DoubledPack<Double>;

}  // namespace specialops
