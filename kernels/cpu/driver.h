#pragma once

#include <vector>

#include "cpu/loops.h"

namespace specialops::cpu {

// The loops that this processor can run, fastest first.
std::vector<const Loops*> supported_loops();

// Elements [begin, end) of a call, on this thread.
void run(const Loops& loops, int kernel, const Call& call, int64_t begin, int64_t end);

}  // namespace specialops::cpu
