// hyp0f1; runtime/row.h explains the columns.
#pragma once

#include "functions/hypergeometric/hyp0f1.h"

// The wide sums would otherwise claim every register; see runtime/cuda/any_element.h.
#define SPECIALOPS_BLOCKS {5, 4}, {5, 4}


#define SPECIALOPS_ROWS(ROW)                                                            \
  ROW(hyp0f1, Hyp0f1, Value, kCostly, "px->x")                                          \
  ROW(hyp0f1_with_slope, Hyp0f1, WithSlope, kCostly, "px->x")                           \
  ROW(hyp0f1_with_partials, Hyp0f1, WithPartials, kCostly, "px->x")                     \
  ROW(hyp0f1_derivative, Hyp0f1, Derivative<0>, kSeldom, "px->x", "in_b", "in_x")       \
  ROW(hyp0f1_mixed_derivative, Hyp0f1, Derivative<1>, kSeldom, "px->x", "in_b", "in_x") \
  ROW(hyp0f1_third_derivative, Hyp0f1, Derivative<3>, kSeldom, "px->x", "in_b", "in_x")
