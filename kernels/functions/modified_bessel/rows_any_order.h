// I and K of any order; runtime/row.h explains the columns.
#pragma once

#include "functions/modified_bessel/functions.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                              \
  ROW(iv, Iv, Value, kCostly, "px->x")                                                    \
  ROW(ive, Ive, Value, kCostly, "px->x")                                                  \
  ROW(log_iv, LogIv, Value, kCostly, "px->x")                                             \
  ROW(log_ive, LogIve, Value, kCostly, "px->x")                                           \
  ROW(kv, Kv, Value, kCostly, "px->x")                                                    \
  ROW(kve, Kve, Value, kCostly, "px->x")                                                  \
  ROW(log_kv, LogKv, Value, kCostly, "px->x")                                             \
  ROW(modified_with_slope, ModifiedFunction, WithSlope, kCostly, "px->x", "function")     \
  SO_HESSIAN(ROW, modified, ModifiedFunction, "px->x", "function")                        \
  SO_HIGHER_DERIVATIVES(ROW, modified, ModifiedFunction, Derivative, "px->x", "function", \
                        "in_order", "in_x")

SO_USES(Use("iv", "modified").with(code_of(Iv())).up_to(kAnyOrder),
        Use("ive", "modified").with(code_of(Ive())),
        Use("log_iv", "modified").with(code_of(LogIv())),
        Use("log_ive", "modified").with(code_of(LogIve())),
        Use("kv", "modified").with(code_of(Kv())).up_to(kAnyOrder),
        Use("kve", "modified").with(code_of(Kve())),
        Use("log_kv", "modified").with(code_of(LogKv())))
