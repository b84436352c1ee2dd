// The modified spherical Bessel functions, sqrt(pi / 2 x) times I or K of the order n + 1/2 (DLMF
// 10.47.7-9), from real_order.h. A negative x is mirrored (DLMF 10.47.16-17). Higher derivatives
// are sums over neighbouring orders (DLMF 10.51.4), whose terms have one sign.
// Error: within 16 ulps + eps |x df/dx| in float32, and twice that in float64.
#pragma once

#include "functions/modified_bessel/real_order.h"
#include "methods/fast_or_careful.h"
#include "methods/hessian.h"
#include "methods/rescaling.h"

namespace specialops {

constexpr double kHighestSphericalOrder = 1e6;

template <class Method>
SO_OUTLINE ValueAndSlope<Double> modified_spherical_anywhere(Method method, double n, double x,
                                                             double scale = 1) {
  return method.anywhere(n, x, scale);
}

struct ModifiedSphericalMethod {
  static constexpr bool kWidens = false;
  Bessel kind;
  bool with_slope;

  template <class V>
  SO_MEMBER Mask<V> suits(V n, V x) const {
    return (n >= 0) & (n <= kHighestSphericalOrder) & (x > 0x1p-40);
  }

  template <class V>
  SO_MEMBER ValueAndSlope<V> fast(V n, V x) const {
    return finished(modified_in_range({kind, Form::kPlain, with_slope}, n + 0.5, x), n, x);
  }

  template <class V>
  SO_MEMBER Mask<V> doubtful(V, V, V) const {
    return everywhere<V>(false);
  }

  SO_MEMBER ValueAndSlope<Double> careful(Double n, double x) const {
    return modified_spherical_anywhere(*this, scalar(n), x);
  }

  // The function is multiplied by `scale` before it can leave the range.
  SO_MEMBER ValueAndSlope<Double> anywhere(double n, double x, double scale) const {
    if (!(n >= 0 && n <= kHighestSphericalOrder) || x != x) return {not_a_number(), not_a_number()};
    const ValueAndSlope<Double> f = at_size(n, hardware::abs(x), scale);
    if (!(x <= -kSmallest<Double>)) return f;
    const ValueAndSlope<Double> image{times_minus_one_to(f.value, Double(n)),
                                      times_minus_one_to(-f.slope, Double(n))};
    if (kind == Bessel::I) return image;
    const ValueAndSlope<Double> i =
        ModifiedSphericalMethod{Bessel::I, with_slope}.at_size(n, -x, scale);
    return {fma(i.value, -kPi<Double>, -image.value), fma(i.slope, kPi<Double>, -image.slope)};
  }

 private:
  SO_MEMBER ValueAndSlope<Double> at_size(double n, double x, double scale) const {
    const bool is_i = kind == Bessel::I;
    if (x > kLargest<Double>) return {is_i ? x : 0, is_i ? x : 0};
    if (x >= 0x1p-600) {
      Pending<Double> f = modified_once({kind, Form::kPlain, with_slope}, Double(n + 0.5), x);
      f.value = f.value * scale;
      return finished<Double>(f, n, x);
    }
    // Only the leading terms are left.
    if (x < kSmallest<Double>) x = 0;
    if (!is_i) return {n == 0 ? kPi<Double> / 2 / x * scale : infinity(), -infinity()};
    x *= scale;
    return {n == 0   ? scale
            : n == 1 ? x / 3
                     : 0,
            n == 0   ? x / 3
            : n == 1 ? scale / 3
            : n == 2 ? x * (2.0 / 15)
                     : 0};
  }

  template <class V>
  SO_MEMBER ValueAndSlope<V> finished(Pending<V> f, V n, V x) const {
    const V value = f.value * kSqrtHalfPi<V>;
    V rate = fma(reciprocal(x), -0.5, f.slope);
    if (const Mask<V> cancels = (n == 0) & (x < 1);
        with_slope && kind == Bessel::I && any(cancels)) {
      // i_1 / i_0, by Lambert's continued fraction.
      V tail = 0;
      for (Scalar<V> k = kIsSingle<V> ? 11 : 19; k > 3; k -= 2) tail = divide(x * x, tail + k);
      rate = select(cancels, divide(x, tail + 3), rate);
    }
    const Extended<V> logarithm = log_extended(x);
    const Extended<V> root{logarithm.high * -0.5, logarithm.low * -0.5};
    return Pending<V>{value, value * rate, f.exponent + root}.multiplied_out();
  }
};

// From the differential equation (DLMF 10.47.2).
template <class Function>
struct ModifiedSphericalHessian : SecondOrder<Function, Derivative<0>, 1> {
  template <class V>
  SO_MEMBER Mask<V> suits(V n, V x) const {
    return (n >= 0) & (n <= kHighestSphericalOrder) & is_moderate<20, 39>(x);
  }

  template <class V>
  SO_MEMBER Outputs<V, 1> fast(V n, V x) const {
    const auto [value, slope] = ModifiedSphericalMethod{this->function.kind, true}.fast(n, x);
    const V inverse = reciprocal(x), factor = fma(n * inverse, (n + 1) * inverse, 1);
    // It may be in range where the value is not.
    return {select(value < kSmallest<V> / kEpsilon<V>, V(not_a_number()),
                   sum_unless_cancelled(factor * value, slope * inverse * -2))};
  }
};

// The option says whether it is I or K.
struct ModifiedSpherical {
  Bessel kind;

  SO_MEMBER explicit ModifiedSpherical(double kind) : kind(static_cast<Bessel>(kind)) {}

  template <int kOrder, class V>
  SO_MEMBER auto operator()(UpTo<kOrder, false>, V n, V x) const {
    return evaluate<UpTo<kOrder, false>>(ModifiedSphericalMethod{kind, kOrder > 0}, n, x);
  }

  template <class V, class Self = ModifiedSpherical>
  SO_MEMBER Outputs<V, 1> operator()(Uneven<Hessian> wanted, V n, V x) const {
    return hessian(wanted, ModifiedSphericalHessian<Self>{{*this}}, n, x);
  }

  SO_MEMBER Double operator()(Derivative<0> wanted, Double order, Double x) const {
    const int k = wanted.in_variable;
    const double n = scalar(order);
    if (k < 0 || k > kHighestDerivative || !(n >= 0)) return not_a_number();
    // After each step, weights[j] is that of the order n - steps + 2 j.
    double weights[kHighestDerivative + 2] = {1};
    SO_NO_UNROLL
    for (int steps = 0; steps < k; ++steps) {
      SO_NO_UNROLL
      for (int j = steps; j >= 0; --j) {
        const double own = n - steps + 2 * j;
        weights[j + 1] += weights[j] * (own + 1) / (2 * own + 1);
        weights[j] *= own / (2 * own + 1);
      }
    }
    const Double total = rescaled_if_extreme(true, 0, [&](double scale) SO_LAMBDA {
      Double sum = 0;
      SO_NO_UNROLL
      for (int j = k; j >= 0; --j) {
        if (weights[j] == 0) continue;
        const Double f = modified_spherical_anywhere(ModifiedSphericalMethod{kind, false},
                                                     n - k + 2 * j, scalar(x), scale)
                             .value;
        sum = SumUnlessInfinite{}(sum, f * weights[j]);
      }
      return sum;
    });
    return kind == Bessel::K && k % 2 ? -total : total;
  }
};

using SphericalI = Member<ModifiedSpherical, 2>;
using SphericalK = Member<ModifiedSpherical, 3>;

}  // namespace specialops
