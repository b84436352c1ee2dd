// The body of a fused kernel, or a cheap row's. A block takes one whole tile, in vectors that are
// all loaded before any is used. Further blocks take what is left, or everything if a buffer is
// unaligned, at one element a thread. Both run the same operations, so a result does not depend on
// its place. A Program, which Python writes, has
//   kThreads, kLanes, kVectors   a tile: threads in a block, elements in a vector, vectors a thread
//   kGroups, kBuffers            the sizes of Arguments; runtime/broadcast.h says what a group is
//   kWholeRows                   whether kLanes divides the last group's extent
//   kFewestBlocks                that must fit on a multiprocessor, or 0
//   Index                        Uint32 if there are fewer than 2^31 elements, else Uint64
//   run(tile, further...)        its loads, arithmetic and stores
#pragma once

#include "runtime/broadcast.h"
#include "runtime/cuda/values.h"

namespace specialops::cuda {

// launch.h fills this in. Exported programs hold compiled kernels, so it never changes.
template <int kGroups, int kBuffers>
struct Arguments {
  Uint64 size, whole_tiles;
  Extent extents[kGroups];
  void* buffers[kBuffers];
};

template <class Program>
using ArgumentsOf = Arguments<Program::kGroups, Program::kBuffers>;

// One thread's elements.
template <class Program, int N, int K>
struct Tile {
  using Index = typename Program::Index;
  static constexpr int kLanes = N, kVectors = K;

  const ArgumentsOf<Program>& arguments;
  const Index first;

  // Bit g of kSpans says whether the operand spans group g.
  template <class T, Uint64 kSpans>
  SO_MEMBER auto load(int buffer) const {
    const T* const array = static_cast<const T*>(arguments.buffers[buffer]);
    constexpr bool kIsGathered = kSpans != 0 && kSpans != kEveryGroup && !Program::kWholeRows;
    constexpr bool kIsVector = kSpans >> (Program::kGroups - 1);
    Values<Values<T, kIsGathered || kIsVector ? N : 1>, K> loaded;
    SO_UNROLL
    for (int k = 0; k < K; ++k) {
      const T* const from = array + offset<kSpans>(index(k));
      if constexpr (kIsGathered) {
        SO_UNROLL
        for (int i = 0; i < N; ++i) loaded.at[k].at[i] = array[offset<kSpans>(index(k) + i)];
      } else if constexpr (kIsVector) {
        const Vector<T, N> vector = *reinterpret_cast<const Vector<T, N>*>(from);
        loaded.at[k] = vector.values;
      } else {
        loaded.at[k] = shared(element_at(from));
      }
    }
    return loaded;
  }

  // In place of a load, for an operand of Dtype::kPositions.
  template <class T, Uint64 kSpans>
  SO_MEMBER auto positions() const {
    Values<Values<T, N>, K> found;
    SO_UNROLL
    for (int i = 0; i < N * K; ++i) {
      constexpr int kStep = kSpans >> (Program::kGroups - 1);
      const Index start = index(i / N), lane = i % N;
      found.at[i / N].at[lane] =
          with_bits<T>(Program::kWholeRows ? offset<kSpans>(start) + lane * kStep
                                           : offset<kSpans>(start + lane));
    }
    return found;
  }

  template <class T, int kGiven>
  SO_MEMBER void store(int buffer, int k, Values<T, kGiven> values) const {
    T* const array = static_cast<T*>(arguments.buffers[buffer]);
    *reinterpret_cast<Vector<T, N>*>(array + index(k)) = {spread<N>(values)};
  }

  static constexpr Uint64 kEveryGroup = (1ull << Program::kGroups) - 1;

  SO_MEMBER Index index(int k) const { return first + k * (Program::kThreads * N); }

  template <Uint64 kSpans>
  SO_MEMBER Index offset(Index index) const {
    if constexpr (kSpans == kEveryGroup) return index;
    return broadcast_offset<true>(arguments.extents, Program::kGroups, kSpans, index);
  }
};

template <class Program, class... Further>
SO_INLINE void run_thread(const ArgumentsOf<Program>& arguments, Uint32 block, Uint32 thread,
                          const Further&... further) {
  using Index = typename Program::Index;
  constexpr int kPerThread = Program::kLanes * Program::kVectors;
  Index index = Index{block} * Program::kThreads + thread;
  if constexpr (kPerThread > 1) {
    if (block < static_cast<Uint32>(arguments.whole_tiles)) {
      const Index first =
          Index{block} * (Program::kThreads * kPerThread) + thread * Program::kLanes;
      return Program::run(Tile<Program, Program::kLanes, Program::kVectors>{arguments, first},
                          further...);
    }
    index += arguments.whole_tiles * (Program::kThreads * (kPerThread - 1));
  }
  if (index < arguments.size) Program::run(Tile<Program, 1, 1>{arguments, index}, further...);
}

// A test that compiles for the host brings its own.
#if !defined(SO_FUSED_KERNEL)
#define SO_FUSED_KERNEL(Program)                                                          \
  extern "C" __global__ void __launch_bounds__(Program::kThreads, Program::kFewestBlocks) \
      specialops_fused(const ArgumentsOf<Program> arguments) {                            \
    run_thread<Program>(arguments, blockIdx.x, threadIdx.x);                              \
  }
#define SO_ROW_KERNEL(Program)                                                               \
  extern "C" __global__ void __launch_bounds__(Program::kThreads, Program::kFewestBlocks)    \
      specialops_row(const ArgumentsOf<Program> arguments, const Program::Functor functor) { \
    run_thread<Program>(arguments, blockIdx.x, threadIdx.x, functor);                        \
  }
#endif

}  // namespace specialops::cuda
