// hyp2f1; runtime/row.h explains the columns.
#pragma once

#include "functions/hypergeometric/hyp2f1.h"

// The wide sums would otherwise claim every register; see runtime/cuda/any_element.h.
#define SPECIALOPS_BLOCKS {5, 4}, {5, 4}


#define SPECIALOPS_ROWS(ROW)                                                                       \
  ROW(hyp2f1, Hyp2f1, Value, kCostly, "pppx->x")                                                   \
  ROW(hyp2f1_with_slope, Hyp2f1, WithSlope, kCostly, "pppx->x")                                    \
  ROW(hyp2f1_with_partials, Hyp2f1, WithPartials, kCostly, "pppx->x")                              \
  ROW(hyp2f1_derivative, Hyp2f1, Derivative<0>, kSeldom, "pppx->x", "in_a", "in_b", "in_c",        \
      "in_z")                                                                                      \
  ROW(hyp2f1_second_derivative, Hyp2f1, Derivative<2>, kSeldom, "pppx->x", "in_a", "in_b", "in_c", \
      "in_z")                                                                                      \
  ROW(hyp2f1_third_derivative, Hyp2f1, Derivative<3>, kSeldom, "pppx->x", "in_a", "in_b", "in_c",  \
      "in_z")
