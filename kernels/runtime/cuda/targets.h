// The FFI targets for CUDA.
#pragma once

#include <nanobind/nanobind.h>

namespace specialops::cuda {

// Adds the rows' targets to a module.
void define_rows(nanobind::module_& module);

// By target and then by stage.
nanobind::dict fused_handlers();

}  // namespace specialops::cuda
