// Nearly every call has under 2^31 elements in at most three groups. An operand's offset is then a
// weighted sum of the element's index and two quotients of it, which needs few
// registers. Any other call goes by Call::offset.
#pragma once

#include "runtime/call.h"

namespace specialops::cuda {

struct Shortcut {
  static constexpr int kGroups = 3;

  int is_native;  // It finds the offsets, and every real buffer has the type that the kernel
                  // computes in.
  int is_flat;
  Uint32 size;
  ShortDivisor divisors[kGroups - 1];
  Uint32 weights[kMaxOperands][kGroups];  // Modulo 2^32.

  template <int kOperands>
  SO_MEMBER void find_offsets(Uint32 element, Uint32 (&offsets)[kOperands]) const {
    SO_UNROLL
    for (int i = 0; i < kOperands; ++i) offsets[i] = element * weights[i][0];
    // A lone operand is whole, or else a scalar.
    if (kOperands == 1 || is_flat) return;
    SO_UNROLL
    for (int j = 1; j < kGroups; ++j) {
      const Uint32 quotient = divisors[j - 1].divide(element);
      SO_UNROLL
      for (int i = 0; i < kOperands; ++i) offsets[i] += quotient * weights[i][j];
    }
  }
};

#if !defined(__CUDACC_RTC__)
static inline Shortcut make_shortcut(const Call& call, const Signature& row, Dtype real) {
  const int operands = row.operands.count;
  Shortcut shortcut{};
  if (call.size >> 31 || call.groups > Shortcut::kGroups) return shortcut;
  for (int i = 0; i < operands; ++i) {
    const Dtype dtype = call.operands[i].dtype;
    if (dtype != real && dtype != Dtype::kInt32 && dtype != Dtype::kPositions) return shortcut;
  }
  for (int k = 0; k < row.outputs(); ++k) {
    if (call.outputs[k].dtype != real) return shortcut;
  }
  shortcut.is_native = true;
  shortcut.is_flat = call.groups == 1;
  shortcut.size = static_cast<Uint32>(call.size);
  Uint64 inner = 1;  // The elements in the groups so far, counted from the last.
  Uint32 strides[kMaxOperands] = {};
  for (int j = 0; j < call.groups; ++j) {
    const int group = call.groups - 1 - j;
    const auto extent = static_cast<Uint32>(call.extents[group].size);
    if (j > 0) shortcut.divisors[j - 1] = make_extent(inner).shortened();
    inner *= extent;
    for (int i = 0; i < operands; ++i) {
      if (j == 0) strides[i] = 1;
      if (!(call.operands[i].spans >> group & 1)) continue;
      // The place in this group is quotient j, less the next times the extent.
      shortcut.weights[i][j] += strides[i];
      strides[i] *= extent;
      if (group > 0) shortcut.weights[i][j + 1] -= strides[i];
    }
  }
  return shortcut;
}
#endif

// The most elements that a thread of gathering.h's kernel takes.
constexpr int kMostRounds = 16;

// The argument of any_element.h's kernel.
struct AnyCall {
  Shortcut shortcut;
  Call call;
};

}  // namespace specialops::cuda
