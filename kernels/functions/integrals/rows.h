// The exponential integrals; runtime/row.h explains the columns.
#pragma once

#include "functions/integrals/exponential.h"

// Their float64 kernels gain from more blocks; see runtime/cuda/registers.h.
#define SPECIALOPS_BLOCKS {0, 0}, {7, 7}

#define SPECIALOPS_ROWS(ROW)             \
  ROW(exp1, Exp1, Value, kCheap, "x->x") \
  ROW(expi, Expi, Value, kCheap, "x->x")
