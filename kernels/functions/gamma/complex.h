// log gamma, gamma, its reciprocal and digamma of a complex argument, with N = 4 (8 in float64).
//   Re z >= 1/2, |z| >= N   Stirling's series (DLMF 5.11.1-2), as a difference from N
//   Re z >= 1/2, |z| < N    the same at N + t, with t = z - 1 or z - 2, and the recurrence down.
//   within 1/4 of a zero    Taylor's series, for log gamma at 1 and 2 and digamma at 1.46
//   Re z < 1/2              reflection (DLMF 5.5.3-4), with the sine scaled by exp(-pi |Im z|)
// Error: within 32 ulps + 2 eps |z f'| of the modulus in float32, and twice that in float64.
#pragma once

#include "functions/gamma/generated/complex.h"
#include "functions/gamma/generated/polygamma.h"
#include "methods/complex_function.h"

namespace specialops {

// The numbers are attributes of exported programs.
enum class GammaFunction { kLogarithm = 0, kDigamma = 1, kGamma = 2, kReciprocal = 3 };

// The sum of Stirling's coefficients times square^j, for this derivative of log gamma.
template <int kOrder, class Number>
SO_INLINE Number stirling_sum(Number square) {
  using T = Scalar<Number>;
  constexpr int kTerms = (sizeof(T) == 4 ? 5 : 10) + (kOrder < 2 ? kOrder : 2);
  const auto coefficient = [](int j) SO_LAMBDA {
    return T(stirling_coefficient(j) * (kOrder > 0 ? 2 * j + 1 : 1) * (kOrder > 1 ? 2 * j + 2 : 1) *
             (kOrder > 2 ? 2 * j + 3 : 1));
  };
  Number sum = coefficient(kTerms - 1);
  SO_UNROLL_IF(true)
  for (int j = kTerms - 2; j >= 0; --j) sum = fma(sum, square, coefficient(j));
  return sum;
}

// In the order of coefficient_at_zero.
enum ZeroOfGamma { kLogarithmAtOne, kLogarithmAtTwo, kDigammaAtItsZero };

// At t from the zero. The other methods have only absolute accuracy there.
template <ZeroOfGamma kZero, class V>
SO_INLINE Complex<V> beside_zero(Complex<V> t, Complex<V> elsewhere) {
  const Mask<V> is_beside = norm(t) < kZeroRadius<V> * kZeroRadius<V>;
  if (!SO_UNLIKELY(any(is_beside))) return elsewhere;
  Complex<V> sum = 0;
  SO_NO_UNROLL
  for (int k = kZeroTerms<V> - 1; k >= 0; --k)
    sum = (sum + Scalar<V>(coefficient_at_zero(kZero * kZeroTerms<Double> + k))) * t;
  return select(is_beside, sum, elsewhere);
}

// log gamma(z) = real + i imaginary - log(1 + excess) - 2 pi i windings
template <class V>
struct LogGammaParts {
  Extended<V> real, imaginary;
  Complex<V> excess;
  V windings;
};

// For Re z >= 1/2 and Im z >= 0.
template <class V>
class AnchoredGamma {
  static constexpr Scalar<V> N = kAnchor<V>;

 public:
  // At z + low.
  SO_MEMBER AnchoredGamma(Complex<V> z, V low)
      : near_(norm(z) < N * N),
        from_one_(near_ & (z.real < 1.5)),
        t_(z - select(from_one_, V(1), select(near_, V(2), V(N))) + select(near_, low, V(0))),
        moved_(select(near_, exact_sum(t_.real, V(N)), Extended<V>{z.real, low})) {
    const Complex<V> moved{moved_.high, z.imaginary};
    log_ = log_extended(moved * (1 / N), moved_.low * (1 / N));
    inverse_ = reciprocal(moved);
  }

  // An exponential would magnify its rounding, so for that it is summed in two parts.
  template <bool kForExponential>
  SO_MEMBER LogGammaParts<V> logarithm() const {
    const Complex<V> rest =
        inverse_ * stirling_sum<0>(inverse_ * inverse_) - stirling_sum<0>(V(1 / (N * N))) * (1 / N);
    const Extended<V> lead = moved_ + Extended<V>{-0.5, 0};
    const Extended<V> rate{kLogAnchorLessOne<V>, kLogAnchorLessOneLow<V>};
    const Extended<V> start{
        select(near_, V(0), V(kLogGammaOfAnchor<V>)),
        select(near_, rest.real, fma(moved_.low, rate.high, rest.real + kLogGammaOfAnchorLow<V>))};
    const V y = t_.imaginary, angle = log_.high.imaginary;
    LogGammaParts<V> parts{lead * log_.real() + (t_.real * rate + exact_product(-y, angle)) + start,
                           angle * lead + y * (log_.real() + rate) + Extended<V>{0, rest.imaginary},
                           select(from_one_, t_, 0), 0};
    if constexpr (!kForExponential) {
      const V size = log_.rounded().real, x = lead.high;
      parts.real = {fma(x, size, fma(t_.real, rate.high, -y * angle)) + start.rounded(), 0};
      parts.imaginary = {fma(x, angle, fma(y, size + rate.high, rest.imaginary)), 0};
    }
    if (!any(near_)) return parts;
    const Complex<V> t = select(near_, t_, 0);
    SO_UNROLL
    for (int k = 2; k < N; ++k) {
      const Complex<V> step = t * (Scalar<V>(1) / k), before = parts.excess;
      parts.excess = fma(step, before, before + step);
      const Mask<V> crosses = (before.imaginary >= 0) & (parts.excess.imaginary < 0);
      parts.windings = select(crosses, parts.windings + 1, parts.windings);
    }
    return parts;
  }

  SO_MEMBER Complex<V> digamma() const {
    const Complex<V> square = inverse_ * inverse_;
    const V at_anchor = fma(stirling_sum<1>(V(1 / (N * N))), 1 / (N * N), 0.5 / N);
    Complex<V> sum =
        log_.high + (log_.low + at_anchor) - fma(square, stirling_sum<1>(square), inverse_ * 0.5);
    if (any(near_)) {
      const auto [x, y] = t_;
      Complex<V> steps = 0;  // The sum of 1 / (k (k + t)).
      SO_UNROLL
      for (int k = int(N) - 1; k > 0; --k) {
        const V along = x + Scalar<V>(k);
        const V weight = reciprocal(fma(along, along, y * y) * Scalar<V>(k));
        const Complex<V> more = fma(Complex<V>{along, -y}, weight, steps);
        steps = k > 1 ? more : select(from_one_, more, steps);
      }
      sum = select(near_, fma(t_, steps, sum), sum);
    }
    return sum + select(from_one_, V(kDigammaOfOne<V>),
                        select(near_, V(kDigammaOfTwo<V>), V(kDigammaOfAnchor<V>)));
  }

  // Of the order 1 or 2.
  template <int kOrder>
  SO_MEMBER Complex<V> polygamma() const {
    const Complex<V> square = inverse_ * inverse_;
    Complex<V> sum =
        fma(square, fma(inverse_, stirling_sum<kOrder + 1>(square), 0.5 * kOrder), inverse_);
    if (kOrder == 2) sum = -inverse_ * sum;
    if (!any(near_)) return sum;
    SO_UNROLL
    for (int k = int(N) - 1; k > 0; --k) {
      const Complex<V> at = t_ + Scalar<V>(k), inverse = conjugate(at) * reciprocal(norm(at));
      sum = select(k > 1 ? near_ : from_one_,
                   fma(kOrder == 2 ? inverse * inverse * -2 : inverse, inverse, sum), sum);
    }
    return sum;
  }

 private:
  Mask<V> near_, from_one_;
  Complex<V> t_;
  Extended<V> moved_;  // N + Re t
  ExtendedComplex<V> log_;
  Complex<V> inverse_;
};

// sin(pi z) and cos(pi z) are (-1)^whole exp(pi y) / 2 times these, for y = Im z >= 0.
template <class V>
struct ScaledSine {
  V whole;
  Complex<V> turn, sine, cosine;

  SO_MEMBER explicit ScaledSine(Complex<V> z) {
    const V offset = offset_from_integer(z.real);
    const V rise = abs(expm1_in_range(lesser(z.imaginary, V(12)) * (-2 * kPi<V>)));
    whole = z.real - offset;
    turn = {sine_in_range((0.5 - abs(offset)) * kPi<V>), sine_in_range(offset * kPi<V>)};
    sine = {turn.imaginary * (2 - rise), turn.real * rise};
    cosine = {turn.real * (2 - rise), -turn.imaginary * rise};
  }
};

// For Im z >= 0.
template <class V>
struct ComplexGamma {
  Complex<V> z;
  Mask<V> is_reflected;
  AnchoredGamma<V> right;
  ScaledSine<V> sine;

  SO_MEMBER explicit ComplexGamma(Complex<V> z)
      : z(z),
        is_reflected(z.real < 0.5),
        right({select(is_reflected, 1 - z.real, z.real), z.imaginary},
              select(is_reflected, exact_sum(V(1), -z.real).low, V(0))),
        sine(z) {}

  SO_MEMBER Complex<V> logarithm() const {
    const LogGammaParts<V> parts = right.template logarithm<false>();
    // One logarithm and one angle serve the recurrence's product and the reflection's sine.
    const V scale = select(is_reflected, unit_scale(larger_part(sine.sine)), V(1));
    const Complex<V> e = parts.excess, factor = select(is_reflected, sine.sine * scale, 1);
    const Complex<V> both = (e + 1) * factor;
    const Mask<V> crosses = (e.imaginary >= 0) & (both.imaginary < 0);
    const V angle =
        fma(select(crosses, parts.windings + 1, parts.windings), 2 * kPi<V>, argument_of(both));
    const V excess = fma(e.real, e.real + 2, e.imaginary * e.imaginary);
    const V square = select(excess < -0.5, norm(e + 1), 1 + excess);
    const V lost = select(abs(excess) < 0.5, excess - (square - 1), V(0));
    const V size = fma(log_ratio(square, norm(factor)) + lost, -0.5, parts.real.high);
    const V rest = fma(z.imaginary, -kPi<V>, log_of_power(scale).rounded() - 2 * kLogNormalPeak<V>);
    const V turned = parts.imaginary.high - angle;
    const Complex<V> value = select(
        is_reflected, Complex<V>{rest - size, fma(sine.whole, kPi<V>, turned)}, {size, turned});
    return beside_zero<kLogarithmAtOne>(z - 1, beside_zero<kLogarithmAtTwo>(z - 2, value));
  }

  // At z, or at 1 - z if it is reflected.
  SO_MEMBER Complex<V> right_digamma() const { return conjugate_if(is_reflected, right.digamma()); }

  SO_MEMBER Complex<V> digamma() const {
    const Complex<V> value =
        beside_zero<kDigammaAtItsZero>(z - kDigammaZero<V> - kDigammaZeroLow<V>, right_digamma());
    if (!any(is_reflected)) return value;
    return select(is_reflected, fma(sine.cosine * reciprocal(sine.sine), -kPi<V>, value), value);
  }

  template <int kOrder>
  SO_MEMBER Complex<V> polygamma() const {
    const Complex<V> value = right.template polygamma<kOrder>();
    if (!any(is_reflected)) return value;
    const Complex<V> root = reciprocal(sine.sine) * (exp(z.imaginary * -kPi<V>) * (2 * kPi<V>));
    const Complex<V> rate = sine.cosine * reciprocal(sine.sine) * (-2 * kPi<V>);
    return select(
        is_reflected,
        kOrder == 2 ? fma(root * root, rate, conjugate(value)) : root * root - conjugate(value),
        value);
  }

  // gamma(z) or its reciprocal, but for the reflection's `sine.sine`.
  SO_MEMBER ScaledComplex<V> power(bool is_reciprocal) const {
    const LogGammaParts<V> parts = right.template logarithm<true>();
    const Extended<V> mirrored = parts.real + z.imaginary * Extended<V>{kPiHigh<V>, kPiMiddle<V>};
    // This lifts a sine that is near underflow.
    constexpr Scalar<V> kLift = 0x1p24;
    const Extended<V> real =
        select(is_reflected, -mirrored + log_of_power(V(is_reciprocal ? kLift : 1)), parts.real);
    const Extended<V> phase =
        exact_sum(parts.imaginary.high,
                  select(abs(parts.imaginary.high) <= kLargest<V>, parts.imaginary.low, V(0)));
    ScaledComplex<V> result = is_reciprocal ? scaled_exp(-real, -phase) : scaled_exp(real, phase);
    const Complex<V> product = conjugate_if(is_reflected, parts.excess + 1);
    const V constant =
        times_minus_one_to(V(is_reciprocal ? kInversePi<V> / 2 * kLift : 2 * kPi<V>), sine.whole);
    const Mask<V> divides = is_reciprocal ? is_reflected : !is_reflected;
    result.turn = result.turn * select(divides, reciprocal(product), product) *
                  select(is_reflected, constant, V(1));
    return result;
  }

  SO_MEMBER Mask<V> is_pole() const {
    return is_reflected & (larger_part(sine.sine) < kSmallest<V>);
  }
};

// For Im z >= 0.
template <int kOrder, class V>
SO_INLINE ValueAndSlope<Complex<V>> gamma_function_above(GammaFunction function, Complex<V> z) {
  const ComplexGamma<V> at(z);
  ValueAndSlope<Complex<V>> f{0, 0};
  if (function == GammaFunction::kReciprocal) {
    const ScaledComplex<V> power = at.power(true);
    f.value = power.times(select(at.is_reflected, at.sine.sine, 1));
    if constexpr (kOrder > 0) {
      const Complex<V> psi = at.right_digamma();
      f.slope =
          power.times(select(at.is_reflected, at.sine.cosine * kPi<V> - at.sine.sine * psi, -psi));
    }
    return f;
  }
  if (kOrder > 0 || function == GammaFunction::kDigamma) f.value = f.slope = at.digamma();
  if (kOrder > 0 && function == GammaFunction::kDigamma) f.slope = at.template polygamma<1>();
  if (function == GammaFunction::kLogarithm) f.value = at.logarithm();
  if (function == GammaFunction::kGamma) {
    const ScaledComplex<V> power = at.power(false);
    const Complex<V> factor = select(at.is_reflected, reciprocal(at.sine.sine), 1);
    f = {power.times(factor), power.times(factor * f.slope)};
  }
  return select(at.is_pole(), {complex_nan<V>(), complex_nan<V>()}, f);
}

}  // namespace specialops
