#pragma once

#include <atomic>
#include <vector>

#include "runtime/cpu/lookup_loops.h"
#include "runtime/cpu/loops.h"
#include "runtime/cpu/machine.h"
#include "runtime/cpu/sequence_loops.h"

namespace specialops::cpu {

struct InstructionSet {
  const char* name;
  Conversions conversions;
  Lookups lookups;
  Instructions instructions;
  Sequences sequences;
  std::vector<Kernel> kernels;  // In the same order in every set.
};

bool processor_has_avx2();

// Those that the build has and this processor can run, fastest first.
const std::vector<InstructionSet>& supported_instruction_sets();

// The fastest, unless a test has chosen another.
std::atomic<const InstructionSet*>& active_set();

}  // namespace specialops::cpu
