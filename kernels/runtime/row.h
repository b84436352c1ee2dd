// A row of a family's table, as a type. A table is a file functions/<family>/rows*.h that defines
// SPECIALOPS_ROWS, and each is compiled on its own. NVRTC reads this too.
//
// ROW(name, Function, Wanted, cost, "operands->results", options...)
//   name       the FFI target is jax_specialops_<name>. It also says which function the row serves:
//              see methods/ladders.h.
//   Function   a struct, made from the options. It may name T, which is float or double.
//   Wanted     what the row gives of it: see methods/partials.h
//   cost       see signature.h
//   operands   a letter each: x is real, z is complex, p is a real parameter and n an int32 one.
//              c is a count, int32 or real. It arrives unrounded, as an Extended, and has no slope.
//              b is an integer as wide as T, which moves as the T that has the same bits.
//   results    x, z or b for each of the function's own results
//   options    the names of its float64 attributes. A Derivative's last ones, one for each operand
//              that is not an integer, say how often to differentiate in it.
// Exported programs hold a row's name, operands, outputs and options: never change a released one.
#pragma once

#include "elementary/rough.h"
#include "methods/partials.h"
#include "numbers/extended.h"
#include "runtime/signature.h"

namespace specialops {

// What the drivers and Python need to know of a Wanted, given the operands that have derivatives.
template <class Wanted>
struct Protocol {
  static constexpr bool kIsCounted = false;
  static constexpr int kOrder = Wanted::kOrder, kLowestOrder = Wanted::kLowestOrder;
  static constexpr int kVariables = Wanted::kVariables;
  static constexpr int kParameterOrder = Wanted::kInParameters ? kOrder : 0;

  static constexpr int partials(int moving) {
    int total = 0;
    for (int order = 0, count = 1; order <= kOrder; ++order) {
      if (order >= kLowestOrder) total += count;
      count = count * ((kParameterOrder ? moving : kVariables) + order) / (order + 1);
    }
    return total;
  }
  SO_INLINE Wanted make(const double*, int) { return {}; }
};

template <int kLevels>
struct Protocol<Derivative<kLevels>> {
  static constexpr bool kIsCounted = true;
  static constexpr int kOrder = 0, kLowestOrder = 0, kParameterOrder = kLevels, kVariables = 1;

  static constexpr int partials(int) { return 1; }
  SO_INLINE Derivative<kLevels> make(const double* counts, int moving) {
    return {counts, moving - 1};
  }
};

template <int kLevels>
struct Protocol<EndsDerivative<kLevels>> : Protocol<Derivative<kLevels>> {
  static constexpr int kVariables = 2;

  SO_INLINE EndsDerivative<kLevels> make(const double* counts, int moving) {
    return {counts, moving - 2};
  }
};

template <class Wanted>
struct Protocol<Orders<Wanted>> : Protocol<Wanted> {
  SO_INLINE Orders<Wanted> make(const double* counts, int moving) {
    return {Protocol<Wanted>::make(counts, moving)};
  }
};

template <class Wanted>
struct Protocol<Uneven<Wanted>> : Protocol<Wanted> {
  SO_INLINE Uneven<Wanted> make(const double* counts, int moving) {
    return {Protocol<Wanted>::make(counts, moving)};
  }
};

template <class Wanted>
constexpr bool kIsSequence = false;
template <class Wanted>
constexpr bool kIsSequence<Orders<Wanted>> = true;

template <class Wanted>
constexpr bool kIsUneven = false;
template <class Wanted>
constexpr bool kIsUneven<Uneven<Wanted>> = true;

template <class Wanted, class... Names>
constexpr Signature make_signature(const char* name, const char* letters, Names... options) {
  static_assert(sizeof...(options) <= kMaxOptions, "raise kMaxOptions in runtime/signature.h");
  const Kinds operands = kinds_until(letters, '-');
  const int partials = Protocol<Wanted>::partials(operands.differentiable());
  const Kinds results = kinds_until(letters + operands.count + 2, 0);
  return {name, operands, results, partials, {options...}, kIsSequence<Wanted>, kIsUneven<Wanted>};
}

// A function and what is wanted of it. It takes operands, and gives real columns.
template <class Function, class Wanted>
struct Functor : Function, Wanted {
  template <class... Operands>
  SO_MEMBER auto operator()(Operands... operands) const {
    return outputs(Function::operator()(static_cast<const Wanted&>(*this), operands...));
  }
};

// It hands each order's columns to `entries`.
template <class Function, class Wanted>
struct Functor<Function, Orders<Wanted>> : Function, Orders<Wanted> {
  template <class Entries, class... Operands>
  SO_MEMBER void operator()(Entries& entries, Operands... operands) const {
    Function::operator()(static_cast<const Wanted&>(*this), entries, operands...);
  }
};

#define SO_ROW_TYPE(name, FunctionOfT, WantedType, cost, ...)                                    \
  struct name {                                                                                  \
    using Wanted = WantedType;                                                                   \
    template <class T>                                                                           \
    using Function = FunctionOfT;                                                                \
    static constexpr Cost kCost = Cost::cost;                                                    \
    static constexpr Signature kSignature = make_signature<Wanted>(#name, __VA_ARGS__);          \
    static constexpr int kOperands = kSignature.operands.count, kOutputs = kSignature.outputs(); \
    static_assert(kOperands + kIsSequence<Wanted> <= kMaxOperands,                               \
                  "raise kMaxOperands in runtime/signature.h");                                  \
    static_assert(kOutputs <= kMaxOutputs, "raise kMaxOutputs in runtime/signature.h");          \
  };

// After a table, this defines rows::softplus, rows::logit, ...
#define SO_DEFINE_ROWS         \
  namespace specialops::rows { \
  SPECIALOPS_ROWS(SO_ROW_TYPE) \
  }

template <class Row, class T>
using FunctorOf = Functor<typename Row::template Function<T>, typename Row::Wanted>;

// For a bfloat16 result on CUDA.
template <class Row>
using RoughFunctorOf =
    Functor<typename Rough<typename Row::template Function<float>>::Type, typename Row::Wanted>;

}  // namespace specialops
