// The logarithm of the gamma function, and its derivatives; runtime/row.h explains the columns.
#pragma once

#include "functions/gamma/gammaln.h"
#include "functions/gamma/polygamma.h"

#define SPECIALOPS_ROWS(ROW)                     \
  ROW(gammaln, Gammaln, Value, kCheap, "x->x")   \
  ROW(loggamma, Loggamma, Value, kCheap, "x->x") \
  ROW(digamma, Digamma, Value, kCheap, "x->x")   \
  ROW(polygamma, Polygamma, Value, kCheap, "nx->x")
