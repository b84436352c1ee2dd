// CornerSeries: a Taylor series in h, k and rho, cut at orders that are chosen at run time. It has
// enough of a jet's arithmetic to run the formula for a far tail past the third order.
#pragma once

#include "elementary/elementary.h"
#include "methods/partials.h"

namespace specialops {

struct CornerSeries;
SO_OUTLINE CornerSeries scaled_sum(const CornerSeries& a, double weight, const CornerSeries& b);
SO_OUTLINE CornerSeries series_product(const CornerSeries& a, const CornerSeries& b);
SO_OUTLINE CornerSeries solve_for(const CornerSeries& x, Double value, double rise, double power,
                                  double source);

struct CornerSeries {
  using Scalar = double;
  using Mask = Double::Mask;
  // Enough for any derivative up to the eighth. Each term costs a GPU 600 bytes of stack.
  static constexpr int kMostTerms = kHighestInKernel > 4 ? 36 : 12;

  int per_h, per_k, length;  // A constant has one term.
  double at[kMostTerms];

  SO_MEMBER CornerSeries(Double constant) : per_h(1), per_k(1), length(1) {
    at[0] = scalar(constant);
  }
  SO_MEMBER CornerSeries(double constant = 0) : CornerSeries(Double(constant)) {}

  // Variable number `index`, for the derivative of these orders.
  SO_MEMBER CornerSeries(Double value, int index, int i, int j, int n)
      : per_h((j + 1) * (n + 1)), per_k(n + 1), length((i + 1) * per_h) {
    const int step = index == 0 ? (i ? per_h : 0) : index == 1 ? (j ? per_k : 0) : n > 0;
    SO_NO_UNROLL
    for (int t = 0; t < length; ++t) at[t] = t == step;
    at[0] = scalar(value);
  }

  SO_MEMBER int degree(int t) const { return t / per_h + t % per_h / per_k + t % per_k; }

  // Calls visit(part, its degree) for each term that divides term t.
  template <class Visit>
  SO_MEMBER void each_factor(int t, Visit visit) const {
    const int i = t / per_h, j = t % per_h / per_k, n = t % per_k;
    SO_NO_UNROLL
    for (int p = 0; p <= i; ++p) {
      SO_NO_UNROLL
      for (int q = 0; q <= j; ++q) {
        SO_NO_UNROLL
        for (int r = 0; r <= n; ++r) visit(p * per_h + q * per_k + r, p + q + r);
      }
    }
  }

  using S = CornerSeries;
  friend SO_MEMBER S operator+(const S& a, const S& b) { return scaled_sum(a, 1, b); }
  friend SO_MEMBER S operator-(const S& a, const S& b) { return scaled_sum(a, -1, b); }
  friend SO_MEMBER S operator-(const S& a) { return 0 - a; }
  friend SO_MEMBER S operator*(const S& a, const S& b) { return series_product(a, b); }
  friend SO_MEMBER S operator/(const S& a, const S& b) {
    return a * solve_for(b, 1 / b.at[0], 1, -1, 0);
  }
  friend SO_MEMBER S fma(const S& a, const S& b, const S& c) { return a * b + c; }
  friend SO_MEMBER const S& select(Mask mask, const S& a, const S& b) { return any(mask) ? a : b; }
};

SO_OUTLINE CornerSeries scaled_sum(const CornerSeries& a, double weight, const CornerSeries& b) {
  CornerSeries sum = a.length < b.length ? b : a;
  SO_NO_UNROLL
  for (int t = 0; t < sum.length; ++t)
    sum.at[t] = (t < a.length ? a.at[t] : 0) + (t < b.length ? weight * b.at[t] : 0);
  return sum;
}

SO_OUTLINE CornerSeries series_product(const CornerSeries& a, const CornerSeries& b) {
  if (a.length == 1) return scaled_sum(0, a.at[0], b);
  if (b.length == 1) return scaled_sum(0, b.at[0], a);
  CornerSeries product = a;
  SO_NO_UNROLL
  for (int t = 0; t < a.length; ++t) {
    double sum = 0;
    a.each_factor(t, [&](int part, int) SO_LAMBDA { sum += a.at[part] * b.at[t - part]; });
    product.at[t] = sum;
  }
  return product;
}

// The f(x) with this value that solves (1 - rise + rise x) f' = power f + source, by Euler's
// operator.
SO_OUTLINE CornerSeries solve_for(const CornerSeries& x, Double value, double rise, double power,
                                  double source) {
  CornerSeries f = x;
  f.at[0] = scalar(value);
  const double inverse = 1 / (1 - rise + rise * x.at[0]);
  SO_NO_UNROLL
  for (int t = 1; t < x.length; ++t) {
    const int degree = x.degree(t);
    double sum = source * degree * x.at[t] * inverse;
    x.each_factor(t, [&](int part, int own) SO_LAMBDA {
      if (part)
        sum += x.at[part] * inverse * f.at[t - part] * (power * own - rise * (degree - own));
    });
    f.at[t] = sum / degree;
  }
  return f;
}

SO_INLINE Double plain(const CornerSeries& x) { return x.at[0]; }
SO_INLINE CornerSeries exp(const CornerSeries& x) { return solve_for(x, exp(plain(x)), 0, 1, 0); }
SO_INLINE CornerSeries log(const CornerSeries& x) { return solve_for(x, log(plain(x)), 1, 0, 1); }
SO_INLINE CornerSeries rsqrt_normal(const CornerSeries& x) {
  return solve_for(x, rsqrt_normal(plain(x)), 1, -0.5, 0);
}

}  // namespace specialops
