// Doubled: one number of 104 bits as the sum of two float64s (Dekker, 1971). Unlike an Extended it
// has all of a Pack's arithmetic, so that a whole method can run on it, and on its dual numbers.
// A sum errs relative to its larger operand.
#pragma once

#include "numbers/extended.h"

namespace specialops {

struct Doubled {
  using Scalar = double;
  using Mask = Double::Mask;
  static constexpr int kLanes = 1;

  Double high, low;

  Doubled() = default;
  SO_MEMBER Doubled(double x) : high(x), low(0) {}
  SO_MEMBER explicit Doubled(Double x, int = 0) : high(x), low(0) {}
  SO_MEMBER explicit Doubled(Double large, Double small)
      : high(large + small), low(small - (high - large)) {}

  friend SO_MEMBER Double to_float(Doubled a) { return a.high; }
  friend SO_MEMBER Doubled select(Mask mask, Doubled a, Doubled b) { return any(mask) ? a : b; }

  friend SO_MEMBER Doubled operator-(Doubled a) {
    a.high = -a.high, a.low = -a.low;
    return a;
  }

  friend SO_MEMBER Doubled operator+(Doubled a, Doubled b) {
    const Extended<Double> sum = exact_sum(a.high, b.high);
    return Doubled(sum.high, sum.low + (a.low + b.low));
  }
  friend SO_MEMBER Doubled operator+(Doubled a, double b) {
    const Extended<Double> sum = exact_sum(a.high, Double(b));
    return Doubled(sum.high, sum.low + a.low);
  }
  friend SO_MEMBER Doubled operator-(Doubled a, Doubled b) { return a + -b; }

  friend SO_MEMBER Doubled operator*(Doubled a, Doubled b) {
    const Extended<Double> product = exact_product(a.high, b.high);
    return Doubled(product.high, fma(a.high, b.low, fma(a.low, b.high, product.low)));
  }
  friend SO_MEMBER Doubled operator*(Doubled a, double b) {
    const Extended<Double> product = exact_product(a.high, Double(b));
    return Doubled(product.high, fma(a.low, b, product.low));
  }
  friend SO_MEMBER Doubled fma(Doubled a, Doubled b, Doubled c) { return a * b + c; }

  friend SO_MEMBER Doubled operator/(Doubled a, Doubled b) {
    const Double inverse = reciprocal(b.high), first = a.high * inverse;
    return Doubled(first, (fma(-first, b.high, a.high) + fma(-first, b.low, a.low)) * inverse);
  }
  friend SO_MEMBER Doubled divide(Doubled a, Doubled b) { return a / b; }
  friend SO_MEMBER Doubled reciprocal(Doubled a) { return 1 / a; }
};

}  // namespace specialops
