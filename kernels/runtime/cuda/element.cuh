// One element of a call on CUDA, and the kernel that gives a thread no more. It learns the buffers'
// types at run time, so that the mathematics is compiled once for all that are computed in T.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "runtime/cuda/shortcut.h"
#include "runtime/table.h"

namespace specialops::cuda {

// On an H200, 256 were slower.
constexpr int kThreads = 128;

// A table may ask that this many blocks fit on a multiprocessor, which caps their registers: for
// float32 and then float64, without partials in parameters and with. Compute capability 7.5 has
// room for 8, and ignores a request for more with a warning, which such a table turns off.
#if defined(SPECIALOPS_BLOCKS)
constexpr int kTableBlocks[2][2] = {SPECIALOPS_BLOCKS};
#else
constexpr int kTableBlocks[2][2] = {};
#endif

// A Hessian's jets need more registers, though far fewer than its rare paths would claim.
template <class Row, class T>
constexpr int kFewestBlocks =
    std::is_same_v<typename Row::Wanted, Hessian>
        ? (sizeof(T) == 4 ? 6 : 4)
        : kTableBlocks[sizeof(T) == 8][Protocol<typename Row::Wanted>::kParameterOrder > 0];

template <class Storage>
using Working = std::conditional_t<std::is_same_v<Storage, double>, double, float>;

// Any element of any call. These are outlined so that the usual call pays nothing for them.
// `parts` is 2 for a complex buffer.
template <class T>
static __device__ __noinline__ T read(const Call& call, int operand, int64_t element, int parts,
                                      int part) {
  const auto [data, dtype, spans] = call.operands[operand];
  const int64_t i = call.offset(operand, element) * parts + part;
  if (dtype == Dtype::kFloat16) return __half2float(static_cast<const __half*>(data)[i]);
  if (dtype == Dtype::kBfloat16)
    return __bfloat162float(static_cast<const __nv_bfloat16*>(data)[i]);
  if (dtype == Dtype::kInt32) return static_cast<const int*>(data)[i];
  if (dtype == Dtype::kFloat32) return static_cast<const float*>(data)[i];
  return static_cast<const double*>(data)[i];
}

template <class T>
static __device__ __noinline__ void write(const Call& call, int output, int64_t i, T value) {
  const auto [data, dtype] = call.outputs[output];
  if (dtype == Dtype::kFloat16) {
    static_cast<__half*>(data)[i] = static_cast<__half>(value);
  } else if (dtype == Dtype::kBfloat16) {
    static_cast<__nv_bfloat16*>(data)[i] = static_cast<__nv_bfloat16>(value);
  } else if (dtype == Dtype::kFloat32) {
    static_cast<float*>(data)[i] = value;
  } else {
    static_cast<double*>(data)[i] = value;
  }
}

template <class Row, class Storage, size_t kOperand>
using ElementOf = std::conditional_t<kLetter<Row, kOperand> == 'n', int, Storage>;
template <class Row, size_t kOperand>
constexpr int kParts = kLetter<Row, kOperand> == 'z' ? 2 : 1;
template <class Row, size_t kOutput>
constexpr int kOutputParts = kOutputColumn<Row, kOutput + 1> - kOutputColumn<Row, kOutput>;

template <class Row, class Storage, size_t kOperand>
__device__ __forceinline__ void load_native(const Launch& launch, Uint32 element,
                                            Working<Storage>* to) {
  using Element = ElementOf<Row, Storage, kOperand>;
  const auto* const array = static_cast<const Element*>(launch.call.operands[kOperand].data);
  const Uint32 i = launch.shortcut.offset<Row::kOperands>(kOperand, element);
  SO_UNROLL
  for (int part = 0; part < kParts<Row, kOperand>; ++part)
    to[part] = array[i * kParts<Row, kOperand> + part];
}

template <class Row, size_t kOperand, class T>
__device__ __forceinline__ void load_any(const Call& call, int64_t element, T* to) {
  SO_UNROLL
  for (int part = 0; part < kParts<Row, kOperand>; ++part) {
    to[part] = read<T>(call, kOperand, element, kParts<Row, kOperand>, part);
  }
}

template <class Row, size_t kOperand, class T>
__device__ __forceinline__ auto as_operand(const T* columns) {
  const T* const own = columns + kOperandColumn<Row, kOperand>;
  if constexpr (kLetter<Row, kOperand> == 'z') {
    return Complex<One<T>>{own[0], own[1]};
  } else {
    return One<T>(own[0]);
  }
}

// Calls store(output, place, value) for each column of an element's results.
template <class Row, class Results, class Index, class Store, size_t... K>
__device__ __forceinline__ void for_each_column(const Results& results, Index i, Store store,
                                                std::index_sequence<K...>) {
  const auto columns_of = [&](int output, int first, int parts) {
    SO_UNROLL
    for (int part = 0; part < parts; ++part)
      store(output, i * parts + part, scalar(results.at[first + part]));
  };
  (columns_of(K, kOutputColumn<Row, K>, kOutputParts<Row, K>), ...);
}

// For this thread's element, counting from `first` and from block number `skipped`.
template <class Row, class Storage, size_t... I, class RowFunctor>
__device__ __forceinline__ void apply_to_element(const RowFunctor& functor, const Launch& launch,
                                                 int64_t first = 0, Uint32 skipped = 0) {
  using T = Working<Storage>;
  const Call& call = launch.call;
  const auto index = [&](auto zero) {
    using Index = decltype(zero);
    return static_cast<Index>(first) + Index{blockIdx.x - skipped} * kThreads + threadIdx.x;
  };
  T columns[kOperandColumn<Row, Row::kOperands>];
  if (launch.shortcut.is_native) {
    if (index(Uint32()) >= launch.shortcut.size) return;
    (load_native<Row, Storage, I>(launch, index(Uint32()), columns + kOperandColumn<Row, I>), ...);
  } else {
    if (index(int64_t()) >= call.size) return;
    (load_any<Row, I>(call, index(int64_t()), columns + kOperandColumn<Row, I>), ...);
  }
  const auto results = call_row<Row>(functor, as_operand<Row, I>(columns)...);
  constexpr auto kOutputs = std::make_index_sequence<Row::kOutputs>();
  if (launch.shortcut.is_native) {
    const auto store = [&](int k, Uint32 i, T value) {
      static_cast<Storage*>(call.outputs[k].data)[i] = static_cast<Storage>(value);
    };
    for_each_column<Row>(results, index(Uint32()), store, kOutputs);
  } else {
    const auto store = [&](int k, int64_t i, T value) { write(call, k, i, value); };
    for_each_column<Row>(results, index(int64_t()), store, kOutputs);
  }
}

template <class Row, class T, size_t... I>
__global__ void __launch_bounds__(kThreads, kFewestBlocks<Row, T>)
    by_element(const FunctorOf<Row, T> functor, const __grid_constant__ Launch launch) {
  apply_to_element<Row, T, I...>(functor, launch);
}

}  // namespace specialops::cuda
