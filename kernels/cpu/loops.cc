// Compiled once per instruction set; SPECIALOPS_LOOPS names the one symbol that each copy exports.
#include "cpu/loops.h"

#include "cpu/half.h"

namespace specialops::cpu {
namespace {

// Independent registers per pack, to hide the latency of Horner's rule.
#if defined(__AVX2__) || !defined(__x86_64__)
constexpr int kRegistersPerPack = 2;
#else
constexpr int kRegistersPerPack = 1;  // Without hardware FMA there is nothing to hide.
#endif

template <class V>
SO_INLINE V load(const Scalar<V>* from) {
  V pack;
  SO_UNROLL
  for (int i = 0; i < V::kParts; ++i) {
    __builtin_memcpy(&pack.part[i], from + i * V::Register::kWidth, sizeof(pack.part[i]));
  }
  return pack;
}

template <class V>
SO_INLINE void store(V pack, Scalar<V>* to) {
  SO_UNROLL
  for (int i = 0; i < V::kParts; ++i) {
    const typename V::Part part = pack.part[i];
    __builtin_memcpy(to + i * V::Register::kWidth, &part, sizeof(part));
  }
}

template <class Row, class T, size_t... I>
SO_INLINE void apply(const T* const* operands, const int* steps, T* const* outputs, int count,
                     const double* options, std::index_sequence<I...>) {
  using V = Pack<T, kRegistersPerPack * hardware::kVectorBytes / sizeof(T)>;
  static_assert(kGranule % V::kLanes == 0);
  const auto functor = make_functor<Row, typename Row::template Functor<T>>(options);
  // Local copies, which the compiler knows that no store changes.
  const T* const from[] = {operands[I]...};
  const int step[] = {steps[I]...};
  T* to[Row::kOutputs];
  for (int k = 0; k < Row::kOutputs; ++k) to[k] = outputs[k];
  for (int i = 0; i < count; i += V::kLanes) {
    const auto results = as_outputs(functor(load<V>(from[I] + i * step[I])...));
    SO_UNROLL
    for (int k = 0; k < Row::kOutputs; ++k) store(results.at[k], to[k] + i);
  }
}

template <class Row, class T>
void loop(const T* const* operands, const int* steps, T* const* outputs, int count,
          const double* options) {
  apply<Row>(operands, steps, outputs, count, options, std::make_index_sequence<Row::kOperands>());
}

}  // namespace

#define SO_FLOAT32(name, ...) loop<rows::name, float>,
#define SO_FLOAT64(name, ...) loop<rows::name, double>,
const Loops SPECIALOPS_LOOPS = {SPECIALOPS_INSTRUCTION_SET,
                                {SPECIALOPS_KERNELS(SO_FLOAT32)},
                                {SPECIALOPS_KERNELS(SO_FLOAT64)},
                                widen_float16,
                                widen_bfloat16,
                                narrow_float16,
                                narrow_bfloat16};

}  // namespace specialops::cpu
