// The Faddeeva function; runtime/row.h explains the columns.
#pragma once

#include "functions/normal/complex.h"

// In float32 it fits in 32 registers; see runtime/cuda/registers.h.
#define SPECIALOPS_BLOCKS {16}

#define SPECIALOPS_ROWS(ROW) ROW(wofz, Wofz, Value, kCostly, "z->z")
