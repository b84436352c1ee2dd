// The ratio of J at neighbouring orders; runtime/row.h explains the columns.
#pragma once

#include "functions/bessel/complex/ratio.h"

// Their rare float64 path would otherwise claim far more registers; see runtime/cuda/element.cuh.
#define SPECIALOPS_FLOAT32_BLOCKS 6

#define SPECIALOPS_ROWS(ROW)                                                                    \
  ROW(jv_ratio, JvRatio, Value, kCostly, "px->x")                                               \
  ROW(jv_ratio_with_partials, JvRatio, WithPartials, kCostly, "px->x")                          \
  ROW(complex_jv_ratio, ComplexJvRatio, Value, kCostly, "pz->z")                                \
  ROW(complex_jv_ratio_with_partials, ComplexJvRatio, WithPartials, kCostly, "pz->z")           \
  ROW(complex_jv_ratio_derivative, ComplexJvRatio, Derivative<0>, kSeldom, "pz->z", "in_order", \
      "in_z")                                                                                   \
  ROW(complex_jv_ratio_third_derivative, ComplexJvRatio, Derivative<3>, kSeldom, "pz->z",       \
      "in_order", "in_z")
