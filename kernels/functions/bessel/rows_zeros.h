// The zeros of J; runtime/row.h explains the columns.
#pragma once

#include "functions/bessel/zeros.h"
#include "methods/ladders.h"

// As for J itself.
#define SPECIALOPS_BLOCKS {10, 10}

#define SPECIALOPS_ROWS(ROW)                                  \
  SO_UP_TO_SLOPE(ROW, jv_zero, JvZero, kCostly, "xn->x")      \
  SO_HESSIAN(ROW, jv_zero, HessianBy<JvZeroHessian>, "xn->x") \
  ROW(jv_zero_derivative, JvZero, Derivative<0>, kSeldom, "xn->x", "in_v")

SO_USES(Use("jv_zero").from(2).up_to(3))
