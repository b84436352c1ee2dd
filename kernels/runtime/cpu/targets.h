// The FFI targets for the CPU.
#pragma once

#include <nanobind/nanobind.h>

namespace specialops::cpu {

// Adds them to a module, with the choice of an instruction set.
void define(nanobind::module_& module);

}  // namespace specialops::cpu
