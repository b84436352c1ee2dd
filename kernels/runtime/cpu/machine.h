// The machine that runs a fused region on a CPU. Each instruction is a vector loop over a register,
// which holds one block of the lane axis and so stays in the cache. Exported programs hold its
// code, which jax_specialops/_fuse/cpu/ writes: never change what a released instruction does.
//
// An instruction's words are its operation's number, its length, and then its arguments. A register
// is a byte offset into the scratch memory, plus 1 if it holds just kMostLanes numbers, which
// repeat along the block. Those are copies of one, except between a fold and its merge.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/cpu/lookup_loops.h"
#include "runtime/cpu/loops.h"

namespace specialops::cpu {

// The first coordinates. Those of the batch axes follow.
enum Coordinate { kRow, kColumn, kSplit };

struct Machine {
  char* scratch;
  char* const* buffers;
  const int64_t* numbers;  // Constants, options and addresses, which words refer to by position.
  const int64_t* at;
  int coordinates;
  int count;        // The lanes that hold elements.
  int whole_count;  // The same, while only the missing ones are packed.
  Lookups lookups;
};

// It returns how many further words to skip. `kernel` is for a row.
using Execute = int (*)(Machine& machine, const int32_t* arguments, const Kernel* kernel);

// A name ends in its types: f, d, i and l for float, double, int32 and int64. A boolean is an int32
// in a register, and b in memory.
struct Instruction {
  const char* name;
  Execute execute;
};

struct Instructions {
  const Instruction* first;
  size_t count;
};

}  // namespace specialops::cpu
