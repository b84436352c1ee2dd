// The body of a fused kernel that loops. A block walks over one split's share of the outer axis.
// Each thread holds kLanes elements of the lane axis, which is the outer axis or another. A team of
// threads shares a row of that other, and so can reduce it on chip. Nothing is atomic, so every run
// gives the same bits. jax_specialops/_fuse/schedule/ chooses the numbers, and a Program has
//   kThreads, kTeam       threads in a block, and in a team: powers of two
//   kLanes, kVector       a thread's elements, of which each kVector are neighbours
//   kLanesAreRows         whether the lane axis is the outer one; then kTeam is 1
//   kIsFull               whether the teams' lanes cover the other axis exactly
//   kExtents, kBuffers    the sizes of WalkArguments
//   kFewestBlocks         that must fit on a multiprocessor, or 0
//   Index                 Uint32 if every count is below 2^31, else Uint64
//   run(arguments, block, thread)
#pragma once

#include "fuse/arithmetic.h"
#include "fuse/elementary.h"
#include "fuse/operations.h"
#include "fuse/tables.h"
#include "runtime/broadcast.h"
#include "runtime/cuda/calls.h"

#if defined(__CUDACC__)
#define SO_UNROLL_TWICE _Pragma("unroll 2")
#else
#define SO_UNROLL_TWICE
#endif

namespace specialops::cuda {

// runtime/cuda/launch.h fills this in.
template <class Program>
struct WalkArguments {
  Extent extents[Program::kExtents];
  void* buffers[Program::kBuffers];
};

// The remainder of a division, which leaves the quotient in `rest`.
template <class Index>
SO_INLINE Index take_coordinate(Index& rest, const Extent& extent) {
  const Index before = rest;
  rest = extent.divide(rest);
  return before - rest * static_cast<Index>(extent.size);
}

template <int N, class Operation, class T>
SO_INLINE T pairwise(Operation operation, const T* first) {
  if constexpr (N == 1) {
    return *first;
  } else {
    return operation(pairwise<N / 2>(operation, first), pairwise<N / 2>(operation, first + N / 2));
  }
}

// Every thread of a block must make the same calls of across() and merged().
template <class Program>
struct Walk {
  using Index = typename Program::Index;
  static constexpr int N = Program::kLanes, V = Program::kVector, kTeam = Program::kTeam;
  static constexpr int kThreads = Program::kThreads, kTeams = kThreads / kTeam;
  static constexpr bool kLanesAreRows = Program::kLanesAreRows;
  static constexpr int kStep = kLanesAreRows ? kThreads * N : kTeams;

  const Uint32 thread;
  Index first_row;  // The block's.
  const Index end, tile, columns;

  SO_MEMBER bool has_more() const { return first_row < end; }
  SO_MEMBER void advance() { first_row += kStep; }
  SO_MEMBER Walk ahead(Index steps) const {
    return {thread, first_row + steps * kStep, end, tile, columns};
  }

  SO_MEMBER int steps_up_to(int most) const {
    const Index left = (end - first_row + kStep - 1) / kStep;
    return left < Index(most) ? int(left) : most;
  }

  SO_MEMBER Index own_row() const { return first_row + thread / kTeam * (kLanesAreRows ? V : 1); }
  SO_MEMBER bool has_row() const { return own_row() < end; }
  SO_MEMBER bool is_first_team() const { return thread < kTeam; }
  SO_MEMBER bool is_first_member() const { return thread % kTeam == 0 && tile == 0; }

  // Where a lane's vector starts, along the lane axis.
  SO_MEMBER Index vector_start(int lane) const {
    if constexpr (kLanesAreRows) return own_row() + lane / V * (kThreads * V);
    return tile * (kTeam * N) + (lane / V * kTeam + thread % kTeam) * V;
  }

  SO_MEMBER bool is_inside(int lane) const {
    return kLanesAreRows ? vector_start(lane) < end
                         : Program::kIsFull || vector_start(lane) < columns;
  }

  // What is past an end reads the first element instead.
  SO_MEMBER Index row() const { return has_row() ? own_row() : 0; }
  SO_MEMBER Index start(int lane) const { return is_inside(lane) ? vector_start(lane) : 0; }

  SO_MEMBER Values<int, N> positions() const {
    Values<int, N> values;
    SO_UNROLL
    for (int i = 0; i < N; ++i) values.at[i] = start(i) + i % V;
    return values;
  }

  // `array` is aligned to kWidth elements, so loads of neighbours become one.
  template <int kWidth, class T>
  static SO_MEMBER Values<T, 1> load_shared(const T* array, Index offset) {
    const auto* const vectors = reinterpret_cast<const Vector<T, kWidth>*>(array);
    return shared(load_vector(vectors + offset / kWidth).at[offset % kWidth]);
  }

  template <int kWidth, class T>
  SO_MEMBER Values<T, N> load(const T* array, Index offset, Index stride) const {
    Values<T, N> values;
    SO_UNROLL
    for (int i = 0; i < N; ++i) {
      values.at[i] = load_shared<kWidth>(array + start(i) * stride, offset + i % V * stride).at[0];
    }
    return values;
  }

  // kWidth is 1, or else kVector and the stride is 1.
  template <int kWidth, class T, int kGiven>
  SO_MEMBER void store(T* array, Index stride, Values<T, kGiven> values) const {
    SO_UNROLL
    for (int i = 0; i < N; i += kWidth) {
      if (!is_inside(i)) continue;
      T* const to = array + (vector_start(i) + i % V) * stride;
      *reinterpret_cast<Vector<T, kWidth>*>(to) = {vector_of<kWidth>(values, i / kWidth)};
    }
  }

  // For what the loop carries.
  template <class T, int kLanes, int kGiven>
  SO_MEMBER void update(Values<T, kLanes>& carried, Values<T, kGiven> values) const {
    if ((kTeams == 1 && !kLanesAreRows) || has_row()) carried = spread<kLanes>(values);
  }

  // Over the team's lanes.
  template <class Operation, class T, int kGiven>
  SO_MEMBER Values<T, 1> across(Operation operation, Values<T, 1> identity,
                                Values<T, kGiven> values) const {
    Values<T, N> terms;
    SO_UNROLL
    for (int i = 0; i < N; ++i) terms.at[i] = is_inside(i) ? values.lane(i) : identity.at[0];
    return shared(among<1, kTeam>(operation, pairwise<N>(operation, terms.at)));
  }

  // Over the block's teams, lane by lane.
  template <class Operation, class T, int kLanes>
  SO_MEMBER Values<T, kLanes> merged(Operation operation, Values<T, kLanes> values) const {
    SO_UNROLL
    for (int i = 0; i < kLanes; ++i) values.at[i] = among<kTeam, kThreads>(operation, values.at[i]);
    return values;
  }

  // Over the threads whose numbers differ just in the bits from kFrom up to kTo.
  template <int kFrom, int kTo, class Operation, class T>
  SO_MEMBER T among(Operation operation, T value) const {
    constexpr int kWarp = 32, kApart = kFrom < kWarp ? kWarp : kFrom;
    SO_UNROLL
    for (int distance = kFrom; distance < (kTo < kWarp ? kTo : kWarp); distance *= 2) {
      value = operation(value, static_cast<T>(__shfl_xor_sync(~0u, value, distance)));
    }
    if constexpr (kApart < kTo) {
      __shared__ T exchanged[kThreads];
      exchanged[thread] = value;
      __syncthreads();
      Values<T, kTo / kApart> all;
      SO_UNROLL
      for (int k = 0; k < kTo / kApart; ++k) {
        all.at[k] = exchanged[(thread & ~(kTo - kApart)) + k * kApart];
      }
      __syncthreads();
      value = pairwise<kTo / kApart>(operation, all.at);
    }
    return value;
  }
};

// A test that compiles for the host brings its own.
#if !defined(SO_WALKING_KERNEL)
#define SO_WALKING_KERNEL(Program)                                                        \
  extern "C" __global__ void __launch_bounds__(Program::kThreads, Program::kFewestBlocks) \
      specialops_fused(const WalkArguments<Program> arguments) {                          \
    Program::run(arguments, blockIdx.x, threadIdx.x);                                     \
  }
#endif

}  // namespace specialops::cuda
