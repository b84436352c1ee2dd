// The Matern correlation, of a distance or of its square; runtime/row.h explains the columns.
#pragma once

#include "functions/modified_bessel/matern_function.h"
#include "functions/modified_bessel/matern_sqdist.h"

// Its rare float64 path would otherwise claim up to 72 registers; see runtime/cuda/any_element.h.
#define SPECIALOPS_BLOCKS {9, 9}

#define SPECIALOPS_ROWS(ROW)                                                                       \
  ROW(matern, Matern, Value, kCostly, "px->x")                                                     \
  ROW(matern_with_slope, Matern, WithSlope, kCostly, "px->x")                                      \
  ROW(matern_with_partials, Matern, WithPartials, kCostly, "px->x")                                \
  ROW(matern_hessian, Matern, Hessian, kCostly, "px->x")                                           \
  ROW(matern_derivative, Matern, Derivative<2>, kSeldom, "px->x", "in_order", "in_x")              \
  ROW(matern_third_derivative, Matern, Derivative<3>, kSeldom, "px->x", "in_order", "in_x")        \
  ROW(matern_sqdist, MaternSqdist, Value, kCostly, "px->x")                                        \
  ROW(matern_sqdist_with_slope, MaternSqdist, WithSlope, kCostly, "px->x")                         \
  ROW(matern_sqdist_with_partials, MaternSqdist, WithPartials, kCostly, "px->x")                   \
  ROW(matern_sqdist_hessian, MaternSqdist, Hessian, kCostly, "px->x")                              \
  ROW(matern_sqdist_derivative, MaternSqdist, Derivative<2>, kSeldom, "px->x", "in_order", "in_x") \
  ROW(matern_sqdist_third_derivative, MaternSqdist, Derivative<3>, kSeldom, "px->x", "in_order",   \
      "in_x")
