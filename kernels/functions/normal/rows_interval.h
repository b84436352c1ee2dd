// The normal distribution's mass between two bounds; runtime/row.h explains the columns.
#pragma once

#include "functions/normal/distribution.h"
#include "methods/distribution/functions.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                                       \
  ROW(log_ndtr_diff, LogInterval<NormalDistribution>, Value, kMiddling, "xx->x")                   \
  ROW(log_ndtr_diff_with_slopes, LogInterval<NormalDistribution>, WithEndSlopes, kCostly, "xx->x") \
  SO_HESSIAN(ROW, log_ndtr_diff, LogInterval<NormalDistribution>, "xx->x")                         \
  ROW(log_ndtr_diff_derivative, LogInterval<NormalDistribution>, EndsDerivative<0>, kSeldom,       \
      "xx->x", "in_lo", "in_hi")
