// I and K of any order; runtime/row.h explains the columns.
#pragma once

#include "functions/modified_bessel/functions.h"

#define SPECIALOPS_ROWS(ROW)                                                                    \
  ROW(iv, Iv, Value, kCostly, "px->x")                                                          \
  ROW(ive, Ive, Value, kCostly, "px->x")                                                        \
  ROW(log_iv, LogIv, Value, kCostly, "px->x")                                                   \
  ROW(log_ive, LogIve, Value, kCostly, "px->x")                                                 \
  ROW(kv, Kv, Value, kCostly, "px->x")                                                          \
  ROW(kve, Kve, Value, kCostly, "px->x")                                                        \
  ROW(log_kv, LogKv, Value, kCostly, "px->x")                                                   \
  ROW(modified_with_slope, ModifiedFunction, WithSlope, kCostly, "px->x", "function")           \
  ROW(modified_hessian, ModifiedFunction, Hessian, kCostly, "px->x", "function")                \
  ROW(modified_derivative, ModifiedFunction, Derivative<2>, kSeldom, "px->x", "function",       \
      "in_order", "in_x")                                                                       \
  ROW(modified_third_derivative, ModifiedFunction, Derivative<3>, kSeldom, "px->x", "function", \
      "in_order", "in_x")
