// Spence's function, the dilogarithm Li2(1 - x), from the one logarithm u = -log(x).
//   1/8 < x < 8   the series in u with Bernoulli's numbers ('t Hooft and Veltman, 1979), fitted
//   elsewhere     reflection, at t = x or 1 / x (DLMF 25.12.3, 25.12.6)
// Error: under 6 ulps.
#pragma once

#include "elementary/elementary.h"
#include "functions/integrals/generated/spence.h"
#include "methods/partials.h"
#include "methods/taylor.h"

namespace specialops {

struct Spence {
  template <int kOrder, class V>
  SO_MEMBER auto operator()(UpTo<kOrder, false>, V x) const {
    const V u = -log(x), square = u * u, size = abs(u);
    const V middle = fma(square, fma(u, spence_middle(square), -0.25), u);
    const V t = select(x > 1, reciprocal(lesser(x, V(0x1p60))), x);
    const V reflected =
        fma(-t, fma(lesser(size, V(1000)), spence_log_factor(t), spence_rest(t)), kZetaOfTwo<V>);
    const V outer = select(x > 1, fma(square, -0.5, -reflected), reflected);
    const V value = select((x < 1 / kSpenceSeam<V>) | (x > kSpenceSeam<V>), outer, middle);
    const V defined = select(is_nan(u), u, value);
    if constexpr (kOrder == 0) {
      return defined;
    } else {
      return Outputs<V, 2>{defined,
                           select(x == 1, V(-1), select(x > kLargest<V>, V(0), u / (x - 1)))};
    }
  }

  // The sum below, at n = 2.
  template <class V>
  SO_MEMBER V operator()(Hessian, V x) const {
    const V gap = x - 1, y = gap / x;
    V series = 0;
    SO_UNROLL
    for (int j = kIsSingle<V> ? 5 : 11; j >= 0; --j)
      series = fma(series, y, Scalar<V>(1) / (2 + j));
    const V value = select(abs(y) < 0.125, series / x, (log(x) / y - 1) / gap) / x;
    return select(abs(x) < kSmallest<V>, V(infinity()), select(x > kLargest<V>, V(0), value));
  }

  // With y = 1 - 1 / x, the n-th is (-1)^n (n - 1)! / x^n times the sum of y^j / (n + j).
  SO_MEMBER Double operator()(Derivative<0> wanted, Double operand) const {
    const int n = wanted.in_variable;
    const double x = scalar(operand), y = (x - 1) / x, lead = factorial(n - 1) * (n % 2 ? -1 : 1);
    if (!(x > -kSmallest<Double>) || n < 2 || n > kHighestDerivative) return not_a_number();
    if (x < kSmallest<Double> || x > kLargest<Double>) return lead * (x < 1 ? infinity() : 0);
    double sum = 0;
    if (hardware::abs(y) < 0.9) {
      for (int j = 360; j >= 0; --j) sum = sum * y + 1.0 / (n + j);
    } else {
      // The logarithm, less the first terms of its series in y, over y^n.
      sum = scalar(log(operand)) / y;
      for (int j = 1; j < n; ++j) sum = (sum - 1.0 / j) / y;
    }
    sum *= lead;
    for (int j = 0; j < n; ++j) sum /= x;
    return sum;
  }
};

}  // namespace specialops
