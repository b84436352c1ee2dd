// The elementwise CUDA kernel. A block owns one tile, and a thread a few 16-byte vectors of it, all
// loaded before any is used. A partial tile or an unaligned buffer changes only how elements are
// loaded and stored, so an element's result does not depend on its place.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <type_traits>

#include "kernel.h"

namespace specialops::cuda {

#ifndef SO_THREADS
#define SO_THREADS 128
#endif
#ifndef SO_VECTORS
#define SO_VECTORS 2
#endif
#ifndef SO_LANES
#define SO_LANES 4
#endif
#ifndef SO_MINBLOCKS
#define SO_MINBLOCKS 1
#endif
constexpr int kThreads = SO_THREADS;
constexpr int kVectorsPerThread = SO_VECTORS;
constexpr int kVectorBytes = 16;

template <class Storage>
struct Tile {
  using Working = std::conditional_t<std::is_same_v<Storage, double>, double, float>;
  static constexpr int kVectorLength = kVectorBytes / sizeof(Storage);
  static constexpr int kPerThread = kVectorsPerThread * kVectorLength;
  static constexpr int kSize = kThreads * kPerThread;
  // Elements that go through the mathematics together, sharing its branches and constants.
  static constexpr int kPackLanes = SO_LANES < kPerThread ? SO_LANES : kPerThread;

  int64_t start;
  int size;
  bool vectorised;

  // Where a thread's i-th element lies in the tile.
  static __device__ int offset(int i) {
    return (i / kVectorLength * kThreads + threadIdx.x) * kVectorLength + i % kVectorLength;
  }
};

// One thread's elements of an array.
template <class Storage, class Element>
struct Fragment {
  using Layout = Tile<Storage>;
  static constexpr int kLength = Layout::kVectorLength;
  struct alignas(sizeof(Element) * kLength < kVectorBytes ? sizeof(Element) * kLength
                                                          : kVectorBytes) Vector {
    Element at[kLength];
  };

  Vector vectors[kVectorsPerThread];

  __device__ Element& operator[](int i) { return vectors[i / kLength].at[i % kLength]; }

  __device__ void load(const void* array, bool is_scalar, const Layout& tile) {
    const Element* from = static_cast<const Element*>(array);
    if (is_scalar) {
      const Element value = *from;
      SO_UNROLL
      for (int i = 0; i < Layout::kPerThread; ++i) (*this)[i] = value;
    } else if (tile.vectorised) {
      SO_UNROLL
      for (int v = 0; v < kVectorsPerThread; ++v) {
        vectors[v] =
            *reinterpret_cast<const Vector*>(from + tile.start + Layout::offset(v * kLength));
      }
    } else {
      SO_UNROLL
      for (int i = 0; i < Layout::kPerThread; ++i) {
        const int offset = Layout::offset(i);
        (*this)[i] = offset < tile.size ? from[tile.start + offset] : Element(1);
      }
    }
  }

  __device__ void store(void* array, const Layout& tile) {
    Element* to = static_cast<Element*>(array) + tile.start;
    if (tile.vectorised) {
      SO_UNROLL
      for (int v = 0; v < kVectorsPerThread; ++v) {
        *reinterpret_cast<Vector*>(to + Layout::offset(v * kLength)) = vectors[v];
      }
    } else {
      SO_UNROLL
      for (int i = 0; i < Layout::kPerThread; ++i) {
        if (Layout::offset(i) < tile.size) to[Layout::offset(i)] = (*this)[i];
      }
    }
  }

  template <class V>
  __device__ V pack(int first) {
    V result;
    SO_UNROLL
    for (int i = 0; i < V::kLanes; ++i) result.part[i] = static_cast<Scalar<V>>((*this)[first + i]);
    return result;
  }

  template <class V>
  __device__ void set_pack(int first, V values) {
    SO_UNROLL
    for (int i = 0; i < V::kLanes; i += 2) {
      // One instruction rounds two 16-bit numbers.
      if constexpr (std::is_same_v<Element, __half>) {
        const __half2 pair = __floats2half2_rn(values.part[i], values.part[i + 1]);
        memcpy(&(*this)[first + i], &pair, sizeof(pair));
      } else if constexpr (std::is_same_v<Element, __nv_bfloat16>) {
        const __nv_bfloat162 pair = __floats2bfloat162_rn(values.part[i], values.part[i + 1]);
        memcpy(&(*this)[first + i], &pair, sizeof(pair));
      } else {
        (*this)[first + i] = values.part[i];
        (*this)[first + i + 1] = values.part[i + 1];
      }
    }
  }
};

template <class Row, class Storage, size_t kOperand>
struct Operand
    : Fragment<Storage, std::conditional_t<Row::template kIsInteger<kOperand>, int, Storage>> {
  __device__ Operand(const Call& call, const Tile<Storage>& tile) {
    // A lone operand that is a scalar is also the whole array.
    this->load(call.operands[kOperand], Row::kOperands > 1 && call.is_scalar[kOperand], tile);
  }
};

template <class Row, class Storage, class Functor, class... Operands>
__device__ __forceinline__ void evaluate(const Functor& functor, const Call& call,
                                         const Tile<Storage>& tile, Operands... operands) {
  using V = Pack<typename Tile<Storage>::Working, Tile<Storage>::kPackLanes>;
  Fragment<Storage, Storage> outputs[Row::kOutputs];
  SO_UNROLL
  for (int first = 0; first < Tile<Storage>::kPerThread; first += V::kLanes) {
    const auto results = as_outputs(functor(operands.template pack<V>(first)...));
    SO_UNROLL
    for (int k = 0; k < Row::kOutputs; ++k) outputs[k].set_pack(first, results.at[k]);
  }
  SO_UNROLL
  for (int k = 0; k < Row::kOutputs; ++k) outputs[k].store(call.outputs[k], tile);
}

template <class Row, class Storage, class Functor, size_t... I>
__global__ void __launch_bounds__(kThreads, SO_MINBLOCKS)
    elementwise(const Functor functor, const Call call, const bool aligned) {
  constexpr int kSize = Tile<Storage>::kSize;
  const int64_t start = static_cast<int64_t>(blockIdx.x) * kSize;
  const int size = call.size - start < kSize ? static_cast<int>(call.size - start) : kSize;
  const Tile<Storage> tile{start, size, aligned && size == kSize};
  evaluate<Row>(functor, call, tile, Operand<Row, Storage, I>(call, tile)...);
}

}  // namespace specialops::cuda
