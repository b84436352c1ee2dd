// I and K with their slopes in the order; runtime/row.h explains the columns.
#pragma once

#include "functions/modified_bessel/functions.h"

// Their rare paths would otherwise claim 104 registers; see runtime/cuda/registers.h.
#define SPECIALOPS_BLOCKS {7, 7}, {5, 5}

#define SPECIALOPS_ROWS(ROW) \
  ROW(modified_with_partials, ModifiedFunction, WithPartials, kCostly, "px->x", "function")
