#pragma once

#include <nanobind/nanobind.h>

namespace specialops::fuse {

void define_bindings(nanobind::module_& module);

}  // namespace specialops::fuse
