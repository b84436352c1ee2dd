// The derivative protocol. A function is a struct that is made from its options, and is called with
// what is wanted of it and then its operands: f(WithSlope(), v, x). It has an overload for each row
// in its family's table. The last operand is the variable, or the last two are an interval's ends.
// The other real ones are parameters.
//
//   Value           the function's results
//   WithSlope       those, then their derivatives in the variable
//   WithEndSlopes   those, then their derivatives in each end
//   WithPartials    those, then their derivatives in each real or complex operand in turn
//   WithHessian     those, then the second derivatives: in (a, a), (a, b), ..., (b, b), ...
//   Gradient, Hessian   the first or the second derivatives alone
//   Derivative<k>   one derivative, chosen at run time, of order up to k in the parameters
//   EndsDerivative<k>   the same, for an interval
//   Uneven<Wanted>  any of those, where some elements cost far more than the rest
//   Orders<Wanted>  any of them at a run of orders: see methods/recurrence_driver.h
//
// All run on packs in the call's own precision, unless the row is kSeldom.
#pragma once

#include "numbers/complex.h"

namespace specialops {

// The limit on derivatives in the variable, for the kernels that keep a series of fixed length.
constexpr int kHighestDerivative = 16;
// A CUDA kernel is compiled for the orders that its call needs, since shorter series save stack.
#if defined(SPECIALOPS_HIGHEST_ORDER)
constexpr int kHighestInKernel = SPECIALOPS_HIGHEST_ORDER;
#else
constexpr int kHighestInKernel = kHighestDerivative;
#endif
// With three to spare, which a quantile takes of its tail.
constexpr int kRoomForOrders =
    kHighestInKernel + 3 < kHighestDerivative ? kHighestInKernel + 3 : kHighestDerivative;

// An integer operand arrives in the call's precision, so only below this is its parity sure.
constexpr double kParityKnownBelow = 0x1p22;

// Every partial up to an order.
template <int kHighest, bool kAlsoParameters, int kLast = 1>
struct UpTo {
  static constexpr int kOrder = kHighest, kLowestOrder = 0, kVariables = kLast;
  static constexpr bool kInParameters = kAlsoParameters;
  // The number type that carries a parameter.
  template <class V>
  using Parameter = Jet<V, kInParameters ? kOrder : 0>;
};

using Value = UpTo<0, false>;
using WithSlope = UpTo<1, false>;
using WithEndSlopes = UpTo<1, false, 2>;
using WithPartials = UpTo<1, true>;
using WithHessian = UpTo<2, true>;

// Every partial of one order.
template <int kOnly>
struct Exactly {
  static constexpr int kOrder = kOnly, kLowestOrder = kOnly, kVariables = 1;
  static constexpr bool kInParameters = true;
};

using Gradient = Exactly<1>;
using Hessian = Exactly<2>;

// How far an element goes for its precision: see methods/raising_precision.h.
enum class Effort : char { kAll, kPacks, kOwnPrecision };

// Short of all effort, an output that needs more is NaN. A driver gathers such elements, and calls
// again for them together.
template <class Wanted>
struct Uneven : Wanted {
  Effort effort = Effort::kAll;
};

// The function is called as f(wanted, entries, operands...), and returns nothing.
template <class Wanted>
struct Orders : Wanted {};
template <class Wanted>
using Itself = Wanted;

// Each level of a Jet follows one parameter. Levels that are not needed follow the first.
template <int kLevels>
struct Derivative {
  static constexpr int kVariables = 1;
  int in_variable, in_parameters;
  int followed[kLevels + 1];

  // From how often to differentiate in each parameter, and then in the variable.
  SO_MEMBER Derivative(const double* counts, int parameters)
      : in_variable(static_cast<int>(counts[parameters])), in_parameters(0), followed() {
    for (int p = 0; p < parameters; ++p) {
      for (int i = 0; i < counts[p] && in_parameters <= kLevels; ++i) followed[in_parameters++] = p;
    }
  }

  // How often it is in each of K operands.
  template <int K>
  SO_MEMBER Outputs<int, K> counts() const {
    Outputs<int, K> each{};
    for (int i = 0; i < in_parameters; ++i) ++each.at[followed[i]];
    each.at[K - 1] = in_variable;
    return each;
  }

  // Parameter number p, moving at this speed on the levels that follow it.
  template <int kLevel = kLevels, class V>
  SO_MEMBER Jet<V, kLevel> seed(int p, V value, V speed = 1) const {
    Jet<V, kLevel> jet = value;
    if constexpr (kLevel > 0) {
      jet.value = seed<kLevel - 1>(p, value, speed);
      jet.slope[0] = followed[kLevels - kLevel] == p ? speed : V(0);
    }
    return jet;
  }

  // The wanted derivative in the parameters, of a function of their seeds.
  template <class D>
  SO_MEMBER Plain<D> pick(D jet) const {
    if constexpr (kDepth<D> == 0) {
      return in_parameters <= kLevels ? jet : D(not_a_number());
    } else {
      return pick(kLevels - kDepth<D> < in_parameters ? jet.slope[0] : jet.value);
    }
  }
};

// `in_variable` is the order in the upper end.
template <int kLevels>
struct EndsDerivative : Derivative<kLevels> {
  static constexpr int kVariables = 2;
  int in_lower_end;

  SO_MEMBER EndsDerivative(const double* counts, int parameters)
      : Derivative<kLevels>(counts, parameters), in_lower_end(this->in_variable) {
    this->in_variable = static_cast<int>(counts[parameters + 1]);
  }
};

// Of several functions that share their code, the one that the option kCode names. Knowing it lets
// the compiler drop the others'.
template <class Group, int kCode>
struct Member {
  template <class... Arguments>
  SO_MEMBER auto operator()(Arguments... arguments) const {
    return Group(kCode)(arguments...);
  }
};

// `slope` is the derivative in the variable. Those in a parameter are the slopes of the dual D.
template <class D>
struct ValueAndSlope {
  D value, slope;

  friend SO_MEMBER ValueAndSlope select(Mask<D> mask, ValueAndSlope a, ValueAndSlope b) {
    return {select(mask, a.value, b.value), select(mask, a.slope, b.slope)};
  }
};

template <class T, int N>
SO_INLINE Outputs<Pack<T, N>, 1> outputs(Pack<T, N> value) {
  return {value};
}

template <class V>
SO_INLINE Outputs<V, 2> outputs(Complex<V> value) {
  return {value.real, value.imaginary};
}

template <class V, int K>
SO_INLINE Outputs<V, K> outputs(Outputs<V, K> values) {
  return values;
}

template <class V, int J, int K>
SO_INLINE Outputs<V, J + K> joined(Outputs<V, J> first, Outputs<V, K> second) {
  Outputs<V, J + K> both;
  SO_UNROLL
  for (int k = 0; k < J + K; ++k) both.at[k] = k < J ? first.at[k] : second.at[k - J];
  return both;
}

// Real and complex results in a row, of which a complex one takes two places.
template <class First, class Second, class... Rest>
SO_INLINE auto outputs(First first, Second second, Rest... rest) {
  return joined(outputs(first), outputs(second, rest...));
}

}  // namespace specialops
