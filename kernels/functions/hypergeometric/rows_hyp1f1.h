// hyp1f1; runtime/row.h explains the columns.
#pragma once

#include "functions/hypergeometric/hyp1f1.h"

// The wide sums would otherwise claim every register; see runtime/cuda/any_element.h.
#define SPECIALOPS_BLOCKS {5, 4}, {5, 4}


#define SPECIALOPS_ROWS(ROW)                                                                      \
  ROW(hyp1f1, Hyp1f1, Value, kCostly, "ppx->x")                                                   \
  ROW(hyp1f1_with_slope, Hyp1f1, WithSlope, kCostly, "ppx->x")                                    \
  ROW(hyp1f1_with_partials, Hyp1f1, WithPartials, kCostly, "ppx->x")                              \
  ROW(hyp1f1_derivative, Hyp1f1, Derivative<0>, kSeldom, "ppx->x", "in_a", "in_b", "in_x")        \
  ROW(hyp1f1_second_derivative, Hyp1f1, Derivative<2>, kSeldom, "ppx->x", "in_a", "in_b", "in_x") \
  ROW(hyp1f1_third_derivative, Hyp1f1, Derivative<3>, kSeldom, "ppx->x", "in_a", "in_b", "in_x")
