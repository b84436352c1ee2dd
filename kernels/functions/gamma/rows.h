// The logarithm of the gamma function, and its derivatives; runtime/row.h explains the columns.
#pragma once

#include "functions/gamma/gammaln.h"
#include "functions/gamma/polygamma.h"

// Their float64 kernels gain from more blocks; see runtime/cuda/registers.h.
#define SPECIALOPS_BLOCKS {0, 0}, {7, 7}

#define SPECIALOPS_ROWS(ROW)                     \
  ROW(gammaln, Gammaln, Value, kCheap, "x->x")   \
  ROW(loggamma, Loggamma, Value, kCheap, "x->x") \
  ROW(digamma, Digamma, Value, kCheap, "x->x")   \
  ROW(polygamma, Polygamma, Value, kCheap, "nx->x")
