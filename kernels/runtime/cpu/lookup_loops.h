// The loops that read the tables of `tabulate`, of which the build makes one set for each
// instruction set.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/cells.h"

namespace specialops::cpu {

constexpr int kLookupBlock = 32;

// It takes one block of elements.
template <class T>
using LookupLoop = void (*)(Cells<T> cells, const T* table, const uint32_t* sets, const T* x,
                            T* results);

struct Lookups {
  LookupLoop<float> float32;
  LookupLoop<double> float64;
};

}  // namespace specialops::cpu
