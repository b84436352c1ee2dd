// The inner loops, of which the build makes one set for each instruction set.
#pragma once

#include "runtime/call.h"

namespace specialops::cpu {

// The longest pack.
constexpr int kMostLanes = 32;

// It works on real columns. One whose step is 0 is kMostLanes copies of a number. With
// `defers`, an uneven row leaves NaN for what needs more than the precision of T.
template <class T>
using Loop = void (*)(const T* const* operands, const int* steps, T* const* outputs, int count,
                      const double* options, bool defers);

// Where a sequence's loop leaves a pack's entries. Every so often they go on to the call's arrays,
// by code that all rows share.
template <class T>
struct Batch {
  static constexpr int kEntries = 32, kMostColumns = 6;

  int count, filled;
  void (*drain)(Batch& batch);
  int indices[kEntries];
  alignas(64) T values[kEntries * kMostColumns * kMostLanes];  // By entry, column and lane.
};

// For one pack, whose operands are at this place in their columns.
template <class T>
using SequenceLoop = void (*)(const T* const* operands, int place, Batch<T>& batch,
                              const double* options);

// Without a float32 loop, every type is computed in float64. Without either, the kernel is that of
// the next instruction set down.
struct Kernel {
  Loop<float> float32;
  Loop<double> float64;
  int lanes;  // A loop's count is a multiple of this.
  // A sequence's row has these instead.
  SequenceLoop<float> sequence32;
  SequenceLoop<double> sequence64;
  int float64_lanes;
  bool is_uneven;
};

using FromHalf = void (*)(const uint16_t* from, float* to, int count);
using ToHalf = void (*)(const float* from, uint16_t* to, int count);

struct Conversions {
  FromHalf widen_float16, widen_bfloat16;
  ToHalf narrow_float16, narrow_bfloat16;
};

}  // namespace specialops::cpu
