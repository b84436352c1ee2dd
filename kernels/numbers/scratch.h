// Working memory for a rare path, which would otherwise be on the stack. CUDA's driver reserves a
// kernel's stack for every thread that the card can hold. There, threads take turns instead at one
// pool for the device, which runtime/cuda/driver.cc allocates.
#pragma once

#include "numbers/scratch_pool.h"

namespace specialops {

#if defined(__CUDACC__)

extern "C" {
__device__ ScratchPool specialops_scratch;
}

// Calls work(memory). A thread that holds memory must not ask for more, or all could wait.
template <int kBytes, class Work>
SO_INLINE void with_scratch(Work work) {
  constexpr int kPages = (kBytes - 1) / ScratchPool::kPageBytes + 1, kPerGroup = 32 / kPages;
  static_assert(kPages <= 32);
  const auto [pages, taken, groups] = specialops_scratch;
  Uint32 random = blockIdx.x * blockDim.x + threadIdx.x;
  // The work is inside the loop, since a warp's lanes may wait for each other at its end.
  for (bool is_done = false; !is_done;) {
    Uint32 group, first, mask = 0;
    SO_NO_UNROLL
    for (int tries = 0; tries < 16 && !mask; ++tries) {
      random = random * 0x915f77f5u + 0x9e3779b9u;
      const Uint32 place = __umulhi(random, groups * kPerGroup);
      group = place / kPerGroup, first = place % kPerGroup * kPages;
      mask = ~0u >> (32 - kPages) << first;
      const Uint32 before = atomicOr(&taken[group], mask);
      if (!(before & mask)) break;
      if (mask & ~before) atomicAnd(&taken[group], before | ~mask);
      mask = 0;
    }
    if (mask) {
      __threadfence();
      work(pages + Uint64{32 * group + first} * ScratchPool::kPageBytes);
      __threadfence();
      atomicAnd(&taken[group], ~mask);
      is_done = true;
    } else {
#if __CUDA_ARCH__ >= 700
      __nanosleep(20000);
#endif
    }
  }
}

// The thread's own place in that memory.
SO_INLINE void*& scratch_cursor() {
  constexpr int kMostThreads = 512;
  __shared__ void* cursors[kMostThreads];
  return cursors[threadIdx.x];
}

#else

template <int kBytes, class Work>
SO_INLINE void with_scratch(Work work) {
  alignas(64) char memory[kBytes];
  work(memory);
}

inline thread_local void* this_threads_cursor;

SO_INLINE void*& scratch_cursor() { return this_threads_cursor; }

#endif

}  // namespace specialops
