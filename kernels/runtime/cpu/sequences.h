#pragma once

#include "runtime/cpu/loops.h"

namespace specialops::cpu {

// Elements [begin, end) of a call of a sequence's row, on this thread.
void run_sequence(const Kernel& kernel, const Signature& signature, const Call& call,
                  const Conversions& conversions, int64_t begin, int64_t end);

}  // namespace specialops::cpu
