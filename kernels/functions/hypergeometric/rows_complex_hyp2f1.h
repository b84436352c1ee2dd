// hyp2f1 of a complex argument; runtime/row.h explains the columns.
#pragma once

#include "functions/hypergeometric/hyp2f1.h"

// The wide sums would otherwise claim every register; see runtime/cuda/any_element.h.
#define SPECIALOPS_BLOCKS {5, 4}, {5, 4}


#define SPECIALOPS_ROWS(ROW)                                                                       \
  ROW(complex_hyp2f1, ComplexHyp2f1, Value, kCostly, "pppz->z")                                    \
  ROW(complex_hyp2f1_with_slope, ComplexHyp2f1, WithSlope, kCostly, "pppz->z")                     \
  ROW(complex_hyp2f1_with_partials, ComplexHyp2f1, WithPartials, kCostly, "pppz->z")               \
  ROW(complex_hyp2f1_derivative, ComplexHyp2f1, Derivative<0>, kSeldom, "pppz->z", "in_a", "in_b", \
      "in_c", "in_z")                                                                              \
  ROW(complex_hyp2f1_second_derivative, ComplexHyp2f1, Derivative<2>, kSeldom, "pppz->z", "in_a",  \
      "in_b", "in_c", "in_z")                                                                      \
  ROW(complex_hyp2f1_third_derivative, ComplexHyp2f1, Derivative<3>, kSeldom, "pppz->z", "in_a",   \
      "in_b", "in_c", "in_z")
