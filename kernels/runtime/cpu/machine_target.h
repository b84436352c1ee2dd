#pragma once

#include <nanobind/nanobind.h>

namespace specialops::cpu {

void define_machine(nanobind::module_& module);

}  // namespace specialops::cpu
