#pragma once

#include <nanobind/nanobind.h>

namespace specialops::cuda {

// The handlers of fused kernels, by FFI target and then by stage.
nanobind::dict fused_handlers();

}  // namespace specialops::cuda
