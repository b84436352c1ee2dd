// The ratio of J at neighbouring orders; runtime/row.h explains the columns.
#pragma once

#include "functions/bessel/complex/ratio_functions.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                                    \
  ROW(jv_ratio, JvRatio, Value, kCostly, "px->x")                                               \
  ROW(jv_ratio_in_float64, JvRatio, Value, kSeldom, "px->x")                                    \
  ROW(jv_ratio_with_partials, JvRatio, WithPartials, kCostly, "px->x")                          \
  SO_VALUE_AND_PARTIALS(ROW, complex_jv_ratio, ComplexJvRatio, "pz->z")                         \
  SO_HESSIAN(ROW, complex_jv_ratio, ComplexJvRatio, "pz->z")                                    \
  ROW(complex_jv_ratio_derivative, ComplexJvRatio, Derivative<0>, kSeldom, "pz->z", "in_order", \
      "in_z")                                                                                   \
  ROW(complex_jv_ratio_third_derivative, ComplexJvRatio, Derivative<3>, kSeldom, "pz->z",       \
      "in_order", "in_z")

SO_USES(Use("jv_ratio", "jv_ratio_in_float64"))
