// Plans the launch of a kernel on the host: its grid, and the words of its arguments.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/broadcast.h"

namespace specialops::cuda {

struct Launch {
  uint64_t blocks;
  std::vector<uint64_t> arguments;
};

inline bool are_aligned(const std::vector<void*>& buffers) {
  constexpr uintptr_t kVectorBytes = 16;
  for (void* buffer : buffers) {
    if (reinterpret_cast<uintptr_t>(buffer) % kVectorBytes) return false;
  }
  return true;
}

// Both tile.h's Arguments and walk.h's WalkArguments end in these. No extent may be 0.
inline Launch with_arguments(Launch launch, const std::vector<uint64_t>& extents,
                             const std::vector<void*>& buffers) {
  for (uint64_t extent : extents) {
    const auto [elements, multiplier, shift] = make_extent(extent);
    launch.arguments.insert(launch.arguments.end(), {elements, multiplier, shift});
  }
  for (void* buffer : buffers) launch.arguments.push_back(reinterpret_cast<uintptr_t>(buffer));
  return launch;
}

// For tile.h. `tile` is a block's elements.
inline Launch plan_launch(const std::vector<uint64_t>& extents, const std::vector<void*>& buffers,
                          uint64_t threads, uint64_t tile) {
  uint64_t size = 1;
  for (uint64_t extent : extents) size *= extent;
  const uint64_t whole_tiles = are_aligned(buffers) ? size / tile : 0;
  const uint64_t blocks = whole_tiles + (size - whole_tiles * tile + threads - 1) / threads;
  return with_arguments({blocks, {size, whole_tiles}}, extents, buffers);
}

}  // namespace specialops::cuda
