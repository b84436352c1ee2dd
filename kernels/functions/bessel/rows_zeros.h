// The zeros of J; runtime/row.h explains the columns.
#pragma once

#include "functions/bessel/zeros.h"

// As for J itself.
#define SPECIALOPS_BLOCKS {10, 10}

#define SPECIALOPS_ROWS(ROW)                                   \
  ROW(jv_zero, JvZero, Value, kCostly, "xn->x")                \
  ROW(jv_zero_with_slope, JvZero, WithSlope, kCostly, "xn->x") \
  ROW(jv_zero_derivative, JvZero, Derivative<0>, kSeldom, "xn->x", "in_v")
