// The kernel of an uneven row (methods/partials.h), whose Program is as for any_element.h. A block
// takes `rounds` elements for each thread, with the least effort. Those that come out NaN are
// queued side by side for the next effort, so that a warp is not held up by one of its threads.
#pragma once

#include "runtime/cuda/any_element.h"

namespace specialops::cuda {

template <class Program>
SO_INLINE void run_gathering(const AnyCall& given, typename Program::Functor functor, int rounds) {
  __shared__ unsigned short queues[2][kMostRounds * Program::kThreads];
  __shared__ int lengths[2];
  if (threadIdx.x < 2) lengths[threadIdx.x] = 0;
  __syncthreads();
  constexpr bool kIsNarrow = sizeof(typename Program::Real) == 4;
  constexpr int kFirst = static_cast<int>(kIsNarrow ? Effort::kOwnPrecision : Effort::kPacks);
  int length = rounds * Program::kThreads;
  SO_NO_UNROLL
  for (int effort = kFirst; length > 0; --effort) {
    functor.effort = static_cast<Effort>(effort);
    SO_NO_UNROLL
    for (int i = threadIdx.x; i < length; i += Program::kThreads) {
      const int place = effort == kFirst ? i : queues[effort][i];
      if (run_element<Program>(given, functor, blockIdx.x * rounds, place) && effort > 0)
        queues[effort - 1][atomicAdd(&lengths[effort - 1], 1)] = place;
    }
    if (effort == 0) return;
    __syncthreads();
    length = lengths[effort - 1];
  }
}

#define SO_GATHERING_KERNEL(Program)                                                       \
  extern "C" __global__ void __launch_bounds__(Program::kThreads, Program::kFewestBlocks)  \
      specialops_row(const SO_GRID_CONSTANT AnyCall given, const Program::Functor functor, \
                     int rounds) {                                                         \
    run_gathering<Program>(given, functor, rounds);                                        \
  }

}  // namespace specialops::cuda
