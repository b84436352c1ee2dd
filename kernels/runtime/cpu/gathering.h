// Runs a row's loop. An uneven row (methods/partials.h) takes two passes, and the elements that the
// first left with a NaN are packed side by side for the second, so that no easy one waits for them.
#pragma once

#include "runtime/cpu/loops.h"

namespace specialops::cpu {

// A Loop's columns. The size is a multiple of its lanes.
template <class T>
struct Block {
  const T* const* operands;
  const int* steps;
  int operand_count;
  T* const* outputs;
  int output_count, size;
};

template <class T>
void run_loop(const Kernel& kernel, const double* options, const Block<T>& block);

}  // namespace specialops::cpu
