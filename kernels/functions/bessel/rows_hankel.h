// The Hankel functions of a real argument; runtime/row.h explains the columns.
#pragma once

#include "functions/bessel/hankel.h"

// As for J and Y.
#define SPECIALOPS_BLOCKS {10, 10}

#define SPECIALOPS_ROWS(ROW)                                              \
  ROW(hankel, RealHankel, Value, kCostly, "px->z", "sign")                \
  ROW(hankel_with_slope, RealHankel, WithSlope, kCostly, "px->z", "sign") \
  ROW(hankel_with_partials, RealHankel, WithPartials, kCostly, "px->z", "sign")
