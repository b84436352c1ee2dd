// What a kernel is told of its device's scratch memory: see scratch.h. Exported programs hold
// compiled kernels, so this layout is fixed.
#pragma once

#include "numbers/register.h"

namespace specialops {

struct ScratchPool {
  static constexpr int kPageBytes = 4096;

  char* pages;
  Uint32* taken;  // A bit for each page, and so a word for each group of 32.
  Uint32 groups;
};

}  // namespace specialops
