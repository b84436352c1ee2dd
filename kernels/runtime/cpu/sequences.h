#pragma once

#include "runtime/cpu/instruction_sets.h"

namespace specialops::cpu {

// Elements [begin, end) of a call of a sequence's row, on this thread.
void run_sequence(const InstructionSet& set, const Kernel& kernel, const Signature& signature,
                  const Call& call, int64_t begin, int64_t end);

}  // namespace specialops::cpu
