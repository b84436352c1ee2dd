// What the table says about a kernel, and one call of it, free of XLA's types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "ops.h"

namespace specialops {

constexpr int kMaxOperands = 3;
constexpr int kMaxOutputs = 4;
constexpr int kMaxOptions = 2;

struct Signature {
  const char* name;
  const char* operands;
  int outputs;
  const char* options[kMaxOptions];

  constexpr int operand_count() const {
    int count = 0;
    while (operands[count]) ++count;
    return count;
  }
  constexpr int option_count() const {
    int count = 0;
    while (count < kMaxOptions && options[count]) ++count;
    return count;
  }
  constexpr bool is_integer(int operand) const { return operands[operand] == 'n'; }
  constexpr bool is_parameter(int operand) const { return operands[operand] != 'x'; }
};

enum class Dtype { kFloat16, kBfloat16, kFloat32, kFloat64 };

struct Call {
  Dtype dtype;
  int64_t size;
  const void* operands[kMaxOperands];
  bool is_scalar[kMaxOperands];  // One element that stands for all.
  void* outputs[kMaxOutputs];
  double options[kMaxOptions];
};

// Each row of the table as a type: rows::softplus, rows::logit, ...
namespace rows {
#define SO_ROW(name, FunctorTemplate, operands, outputs, ...)                       \
  struct name {                                                                     \
    static constexpr Signature kSignature{#name, operands, outputs, {__VA_ARGS__}}; \
    static constexpr int kOperands = kSignature.operand_count();                    \
    static constexpr int kOutputs = outputs;                                        \
    template <int kOperand>                                                         \
    static constexpr bool kIsInteger = kSignature.is_integer(kOperand);             \
    template <int kOperand>                                                         \
    static constexpr bool kIsParameter = kSignature.is_parameter(kOperand);         \
    template <class T>                                                              \
    using Functor = FunctorTemplate<T>;                                             \
  };
SPECIALOPS_KERNELS(SO_ROW)
#undef SO_ROW
}  // namespace rows

#define SO_ROW(name, ...) rows::name::kSignature,
constexpr Signature kSignatures[] = {SPECIALOPS_KERNELS(SO_ROW)};
#undef SO_ROW
constexpr int kKernelCount = sizeof(kSignatures) / sizeof(Signature);

template <class Functor, size_t... I>
static Functor construct([[maybe_unused]] const double* options, std::index_sequence<I...>) {
  return Functor{options[I]...};
}

template <class Row, class Functor>
static Functor make_functor(const double* options) {
  return construct<Functor>(options, std::make_index_sequence<Row::kSignature.option_count()>());
}

// Lets a driver treat one output as it treats several.
template <class T, int N>
SO_INLINE Outputs<Pack<T, N>, 1> as_outputs(Pack<T, N> value) {
  return {value};
}

template <class V, int K>
SO_INLINE Outputs<V, K> as_outputs(Outputs<V, K> values) {
  return values;
}

}  // namespace specialops
