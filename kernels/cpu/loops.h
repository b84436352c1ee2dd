// The inner loops, of which the build makes one set per instruction set.
#pragma once

#include "kernel.h"

namespace specialops::cpu {

// Every loop's count is a multiple of this, the longest pack.
constexpr int kGranule = 32;

// An operand whose step is 0 is kGranule copies of one number.
template <class T>
using Loop = void (*)(const T* const* operands, const int* steps, T* const* outputs, int count,
                      const double* options);
using Widen = void (*)(const uint16_t* from, float* to, int count);
using Narrow = void (*)(const float* from, uint16_t* to, int count);

struct Loops {
  const char* instruction_set;
  Loop<float> float32[kKernelCount];
  Loop<double> float64[kKernelCount];
  Widen widen_float16, widen_bfloat16;
  Narrow narrow_float16, narrow_bfloat16;
};

extern const Loops portable_loops;
#if defined(__x86_64__)
extern const Loops avx2_loops;
extern const Loops avx512_loops;
#endif

}  // namespace specialops::cpu
