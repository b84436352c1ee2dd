// Included before a kernel's source, this makes it a host function that runs every thread.
#pragma once

#include <math.h>
#include <setjmp.h>
#include <ucontext.h>

#include <functional>

#include "runtime/cuda/launch.h"

// The functions that CUDA has and C lacks.
inline double erfinv_by_bisection(double y) {
  if (!(fabs(y) < 1)) return fabs(y) == 1 ? y * INFINITY : NAN;
  if (fabs(y) < 1e-9) return y * sqrt(M_PI) / 2;
  double low = 0, high = 7;
  for (int i = 0; i < 100; ++i) {
    const double middle = (low + high) / 2;
    (fabs(y) < 0.5 ? erf(middle) < fabs(y) : erfc(middle) > 1 - fabs(y)) ? low = middle
                                                                         : high = middle;
  }
  return copysign(low, y);
}

inline double sine_of_half_turns(double x) {
  const double rest = remainder(x, 2);
  return sin(M_PI * (fabs(rest) > 0.5 ? copysign(1, rest) - rest : rest));
}

#define erfinv erfinv_by_bisection
#define erfinvf erfinv_by_bisection
#define sinpi sine_of_half_turns
#define sinpif sine_of_half_turns
#define cospi cosine_of_half_turns
#define cospif cosine_of_half_turns
#define rsqrt inverse_root
#define rsqrtf inverse_root
inline double cosine_of_half_turns(double x) { return sinpi(0.5 - fabs(remainder(x, 2))); }
inline double inverse_root(double x) { return 1 / sqrt(x); }

// A block's threads are coroutines, which take turns from one barrier to the next.
static struct Block {
  static constexpr int kMost = 512, kStack = 1 << 20;
  jmp_buf scheduler, threads[kMost];
  std::function<void(int)> kernel;
  int thread, started = 0;
  bool is_finished;
  uint64_t shuffled[kMost];

  void pause() {
    if (!_setjmp(threads[thread])) _longjmp(scheduler, 1);
  }
} block;

static void thread_main() {
  for (;;) {
    block.kernel(block.thread);
    block.is_finished = true;
    block.pause();
  }
}

static void run_block(int count) {
  auto& [scheduler, threads, kernel, thread, started, is_finished, shuffled] = block;
  for (is_finished = false; !is_finished;) {
    for (thread = 0; thread < count; ++thread) {
      if (_setjmp(scheduler)) continue;
      if (thread < started) _longjmp(threads[thread], 1);
      ucontext_t context;
      getcontext(&context);
      context.uc_stack = {malloc(Block::kStack), 0, Block::kStack};
      makecontext(&context, thread_main, 0);
      ++started;
      setcontext(&context);
    }
  }
}

#define __shared__ static
static void __syncthreads() { block.pause(); }

template <class T>
T __shfl_xor_sync(unsigned, T value, int distance) {
  __builtin_memcpy(&block.shuffled[block.thread], &value, sizeof(T));
  __syncthreads();
  __builtin_memcpy(&value, &block.shuffled[block.thread ^ distance], sizeof(T));
  __syncthreads();
  return value;
}

template <class Arguments, class... Further>
void run_grid(void (*kernel)(const Arguments&, unsigned, unsigned, const Further&...), int threads,
              const specialops::cuda::Launch& launch, const Further&... further) {
  Arguments arguments;
  if (sizeof(arguments) != 8 * launch.arguments.size()) __builtin_trap();
  __builtin_memcpy(&arguments, launch.arguments.data(), sizeof(arguments));
  for (uint64_t number = 0; number < launch.blocks; ++number) {
    block.kernel = [&](int thread) { kernel(arguments, number, thread, further...); };
    run_block(threads);
  }
}

// `count` is the attribute `tile` or `blocks`.
#define SO_ON_THE_HOST(Program, ...)                                                        \
  extern "C" [[gnu::visibility("default")]] void run(const uint64_t* first, int groups,     \
                                                     void* const* pointers, uint64_t count, \
                                                     const void* functor) {                 \
    const std::vector<uint64_t> extents(first, first + groups);                             \
    const std::vector<void*> buffers(pointers, pointers + Program::kBuffers);               \
    run_grid(__VA_ARGS__);                                                                  \
  }
#define SO_IN_TILES(Program) \
  Program::kThreads, plan_launch(extents, buffers, Program::kThreads, count)
#define SO_FUSED_KERNEL(Program) SO_ON_THE_HOST(Program, run_thread<Program>, SO_IN_TILES(Program))
#define SO_ROW_KERNEL(Program)                                                         \
  SO_ON_THE_HOST(Program, run_thread<Program, Program::Functor>, SO_IN_TILES(Program), \
                 *static_cast<const Program::Functor*>(functor))
#define SO_WALKING_KERNEL(Program)                         \
  SO_ON_THE_HOST(Program, Program::run, Program::kThreads, \
                 with_arguments({count, {}}, extents, buffers))
