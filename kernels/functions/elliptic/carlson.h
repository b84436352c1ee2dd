// The kernels of Carlson's R_C, R_F, R_D, R_G and R_J. Values and first partials come from
// duplication.h: on packs for moderate positive arguments, and else one at a time in float64.
// Second partials come from hessians.h. Higher ones come from quadrature.h, or for a principal
// value from duplication on jets. Error: within 16 ulps + eps sum |x_i df/dx_i| in float32, and
// twice that in float64.
#pragma once

#include "functions/elliptic/duplication.h"
#include "functions/elliptic/hessians.h"
#include "functions/elliptic/quadrature.h"
#include "methods/limits.h"

namespace specialops {

// Each has kCount arguments, is homogeneous of the degree kHalves / 2, and is kConstant times the
// integral of powers whose halves it lists. `inside` takes arguments at which it is finite.

template <class D, int K>
SO_INLINE Outputs<D, K + 1> value_and_slopes(Dual<D, K> f) {
  Outputs<D, K + 1> results{f.value};
  SO_UNROLL
  for (int k = 0; k < K; ++k) results.at[k + 1] = f.slope[k];
  return results;
}

// Runs Form::on_duals on plain numbers, or on a dual number for each argument.
template <class Form, bool kSlopes, class V>
SO_INLINE auto by_duals(Outputs<V, Form::kCount> at) {
  if constexpr (kSlopes) {
    Outputs<Dual<V, Form::kCount>, Form::kCount> duals;
    SO_UNROLL
    for (int i = 0; i < Form::kCount; ++i)
      duals.at[i] = variable<Dual<V, Form::kCount>>(at.at[i], i);
    return value_and_slopes(Form::on_duals(duals.at));
  } else {
    return Outputs<V, 1>{Form::on_duals(at.at)};
  }
}

struct Rc {
  static constexpr int kCount = 2, kHalves = -1;
  static constexpr bool kHasPrincipalValue = true, kHasDuals = true;
  static constexpr double kConstant = 0.5;
  SO_INLINE int halves(int i) { return i + 1; }

  template <class D>
  SO_INLINE D on_duals(const D* at) {
    if constexpr (D::kLanes == 1 && !kIsSingle<D>) {
      if (any(at[1] < 0)) return principal_rc(at[0], -at[1]);
    }
    return carlson_rc(at[0], at[1]);
  }
};

struct Rd {
  static constexpr int kCount = 3, kHalves = -3;
  static constexpr bool kHasPrincipalValue = false, kHasDuals = true;
  static constexpr double kConstant = 1.5;
  SO_INLINE int halves(int i) { return i < 2 ? 1 : 3; }

  template <class D>
  SO_INLINE D on_duals(const D* at) {
    return duplicate<1, D>({at[0], at[1], at[2]}).second.z;
  }
};

struct Rj {
  static constexpr int kCount = 4, kHalves = -3;
  static constexpr bool kHasPrincipalValue = true, kHasDuals = true;
  static constexpr double kConstant = 1.5;
  SO_INLINE int halves(int i) { return i < 3 ? 1 : 2; }

  template <class D>
  SO_INLINE D on_duals(const D* at) {
    if constexpr (D::kLanes == 1 && !kIsSingle<D>) {
      if (any(at[3] < 0)) return principal_rj<D>({at[0], at[1], at[2]}, -at[3]);
      // Each step would bring so large a p only four times closer.
      const Triple<D> others{at[0], at[1], at[2]};
      if (any(at[3] * 0x1p-110 > others.most())) {
        // Their differences must not underflow.
        const double lift = any(others.most() < 0x1p-900) ? 0x1p50 : 1, square = lift * lift;
        const Triple<D> lifted{at[0] * square, at[1] * square, at[2] * square};
        return duplicate<0>(lifted).first * (3 * lift) / at[3];
      }
    }
    return carlson_rj<D>({at[0], at[1], at[2]}, at[3]);
  }
};

struct Rf {
  static constexpr int kCount = 3, kHalves = -1;
  static constexpr bool kHasPrincipalValue = false, kHasDuals = false;
  static constexpr double kConstant = 0.5;
  SO_INLINE int halves(int) { return 1; }
};

// Only its partials are such integrals, with one more factor t.
struct Rg : Rf {
  static constexpr int kHalves = 1;
  static constexpr double kConstant = -0.25;
};

template <class Form>
constexpr bool kIsRg = Form::kHalves > 0;

template <class Form, bool kSlopes, class V>
SO_INLINE Outputs<V, 1 + kSlopes * Form::kCount> carlson_inside(
    Outputs<V, Form::kCount> arguments) {
  if constexpr (kIsRg<Form>) {
    // DLMF 19.18.4 and 19.21.9-11, in which no term is negative.
    const Triple<V> at{arguments.at[0], arguments.at[1], arguments.at[2]};
    const auto [x, y, z] = duplicate<3>(at, at).second;
    constexpr Scalar<V> kSixth = Scalar<V>(1) / 6;
    const Triple<V> twice{(y + z) * kSixth, (x + z) * kSixth, (x + y) * kSixth};
    const V value = fma(at.x, twice.x, fma(at.y, twice.y, at.z * twice.z));
    if constexpr (kSlopes) {
      return {value, twice.x * 0.5, twice.y * 0.5, twice.z * 0.5};
    } else {
      return {value};
    }
  } else if constexpr (!Form::kHasDuals) {
    const V weight = Scalar<V>(-1) / 6;
    const auto [value, slopes] = duplicate<3 * kSlopes, V>(
        {arguments.at[0], arguments.at[1], arguments.at[2]}, {weight, weight, weight});
    if constexpr (kSlopes) {
      return {value, slopes.x, slopes.y, slopes.z};
    } else {
      return {value};
    }
  } else {
    return by_duals<Form, kSlopes>(arguments);
  }
}

// What is known of a function from its arguments' signs and zeros.
template <class Form>
struct CarlsonPoint {
  static constexpr int kCount = Form::kCount;
  Outputs<Double, kCount> at;
  bool is_undefined = false, is_infinite = false, is_principal = false;
  int vanishing = 0;                    // The integrand's pole at t = 0, in halves.
  double most = 0, least = infinity();  // Of the sizes that are not 0.

  SO_MEMBER explicit CarlsonPoint(Outputs<Double, kCount> given) : at(given) {
    for (int i = 0; i < kCount; ++i) {
      const double x = scalar(at.at[i]), size = hardware::abs(x);
      if (size < kSmallest<Double>) at.at[i] = 0, vanishing += Form::halves(i);
      if (x <= -kSmallest<Double>)
        (Form::kHasPrincipalValue && i == kCount - 1 ? is_principal : is_undefined) = true;
      is_undefined |= x != x, is_infinite |= size > kLargest<Double>;
      if (size > most) most = size;
      if (size < least && size >= kSmallest<Double>) least = size;
    }
  }
};

template <class Form, bool kSlopes>
SO_OUTLINE Outputs<Double, 1 + kSlopes * Form::kCount> carlson_anywhere(
    Outputs<Double, Form::kCount> given) {
  using V = Double;
  constexpr int kOutputs = 1 + kSlopes * Form::kCount;
  CarlsonPoint<Form> point(given);
  const V sign = point.is_principal ? -1 : 1;
  Outputs<V, kOutputs> f;
  if (point.is_undefined || point.is_infinite || point.vanishing > 1) {
    const bool diverges = point.vanishing > 1;
    for (V& each : f.at) each = point.is_undefined ? not_a_number() : 0;
    if (point.is_undefined) return f;
    if constexpr (kIsRg<Form>) {
      f.at[0] = sqrt(V(point.most)) * 0.5;
      for (int i = 1; i < kOutputs; ++i) {
        if (!point.is_infinite)
          f.at[i] = select(point.at.at[i - 1] > 0, 0.125 / f.at[0], V(infinity()));
      }
    } else if (diverges) {
      f.at[0] = point.is_infinite ? V(not_a_number()) : sign * infinity();
      for (int i = 1; i < kOutputs; ++i) f.at[i] = select(point.at.at[i - 1] == 0, -f.at[0], V(0));
    }
    return f;
  }
  // With the arguments centred on 1, no slope leaves the range on the way, unless they are too far
  // apart for that.
  const bool is_centred = point.most * 0x1p-664 <= point.least;
  const V middle = sqrt(sqrt(V(point.most)) * sqrt(V(point.least)));
  // Otherwise they are moved off the one end of the range that they are at, since a step of R_C or
  // R_J takes a quarter of each. At both ends, R_G's value cannot tell one tiny argument from
  // another.
  const bool is_vast = point.most > 0x1p1018, is_tiny = point.least < 16 * kSmallest<V>;
  const bool is_cramped = is_vast && is_tiny;
  // These have no value here, and their steps might underflow and never converge.
  if ((point.is_principal && !is_centred) || (is_cramped && Form::kCount == 4)) {
    for (V& each : f.at) each = not_a_number();
    return f;
  }
  const double outer = is_cramped && !kIsRg<Form> ? 1 : is_vast ? 0.5 : is_tiny ? 2 : 1;
  const double root = is_centred ? scalar(unit_scale(middle)) : outer;
  Outputs<V, Form::kCount> scaled;
  for (int i = 0; i < Form::kCount; ++i) {
    const V x = point.at.at[i] * root * root;
    scaled.at[i] = select((point.at.at[i] > 0) & (x < kSmallest<V>), V(kSmallest<V>), x);
  }
  f = carlson_inside<Form, kSlopes>(scaled);
  for (int i = 0; i < kOutputs; ++i) {
    const int halves = (i ? 2 : 0) - Form::kHalves;
    for (int k = 0; k < (halves < 0 ? 1 : halves); ++k)
      f.at[i] = f.at[i] * (halves < 0 ? 1 / root : root);
    if (i && !kIsRg<Form> && any(point.at.at[i - 1] == 0)) f.at[i] = sign * -infinity();
    const bool is_lost = (Form::kHasDuals && !is_centred) || (kIsRg<Form> && is_cramped);
    if (i && is_lost) f.at[i] = not_a_number();
  }
  return f;
}

template <class Form>
SO_OUTLINE double carlson_derivative(Outputs<Double, Form::kCount> given, const int* counts) {
  const CarlsonPoint<Form> point(given);
  if (point.is_undefined) return not_a_number();
  int order = 0;
  bool moves_zero = false, moves_other = false;
  for (int i = 0; i < Form::kCount; ++i) {
    order += counts[i];
    if (counts[i]) (any(point.at.at[i] == 0) ? moves_zero : moves_other) = true;
  }
  // What is infinite whatever the other arguments are has no slope in them.
  if (!kIsRg<Form> && point.vanishing > 1 && moves_other) return 0;
  if constexpr (Form::kHasPrincipalValue) {
    if (point.is_principal && order <= 3 && !moves_zero && !point.is_infinite) {
      double each[Form::kCount + 1] = {};
      for (int i = 0; i < Form::kCount; ++i) each[i] = counts[i];
      const Derivative<3> wanted(each, Form::kCount);
      Jet<Double, 3> jets[Form::kCount];
      for (int i = 0; i < Form::kCount; ++i) jets[i] = wanted.seed(i, point.at.at[i]);
      return scalar(wanted.pick(Form::on_duals(jets)));
    }
  }
  PowerFactor factors[Form::kCount + 1];
  double constant = Form::kConstant;
  for (int i = 0; i < Form::kCount; ++i) {
    factors[i] = {scalar(point.at.at[i]), Form::halves(i) * 0.5};
    constant *= factors[i].differentiate(counts[i]);
  }
  factors[Form::kCount] = {0, -1};
  return constant * integral_of_powers(factors, Form::kCount + kIsRg<Form>);
}

template <class Form, bool kSlopes>
struct CarlsonCarefully {
  template <class... Numbers>
  SO_MEMBER auto operator()(Numbers... numbers) const {
    return carlson_anywhere<Form, kSlopes>({{Double(numbers)...}});
  }
};

template <class Form>
struct Carlson {
  template <int kOrder, bool kInParameters, class V, class... Rest>
  SO_MEMBER auto operator()(UpTo<kOrder, kInParameters>, V first, Rest... rest) const {
    constexpr bool kSlopes = kOrder > 0;
    const CarlsonCarefully<Form, kSlopes> carefully;
    if constexpr (V::kLanes == 1 && !kIsSingle<V>) {
      return carefully(scalar(first), scalar(rest)...);
    } else {
      // The first may be 0, as it is in a complete integral.
      constexpr Scalar<V> kLimit = kIsSingle<V> ? 0x1p30 : 0x1p50;
      const auto is_moderate = [](V x) SO_LAMBDA { return (x >= 1 / kLimit) & (x <= kLimit); };
      const Mask<V> fine = (is_moderate(first) | (first == 0)) & (is_moderate(rest) & ...);
      auto f = carlson_inside<Form, kSlopes, V>(
          {{select(fine, first, V(1)), select(fine, rest, V(1))...}});
      if constexpr (kSlopes && !kIsRg<Form>) f.at[1] = select(first == 0, V(-infinity()), f.at[1]);
      return patch(!fine, f, carefully, first, rest...);
    }
  }

  template <class V, class... Rest>
  SO_MEMBER auto operator()(Uneven<Hessian> wanted, V first, Rest... rest) const {
    auto partials = hessian(wanted, CarlsonHessian<Form, Carlson>{}, first, rest...);
    const Mask<V> is_complete = (first == 0) & suits_trapezoids(first, rest...);
    SO_UNROLL
    for (int k = 0; k < (kIsRg<Form> ? 1 : Form::kCount); ++k)
      partials.at[k] = select(is_complete, V(Form::kConstant * infinity()), partials.at[k]);
    return partials;
  }

  template <int kLevels, class... Operands>
  SO_MEMBER Double operator()(Derivative<kLevels> wanted, Operands... operands) const {
    if (wanted.in_parameters > kLevels || wanted.in_variable > kHighestDerivative)
      return not_a_number();
    return carlson_derivative<Form>({{operands...}}, wanted.template counts<Form::kCount>().at);
  }
};

}  // namespace specialops
