// The inverses, and the family's rarer derivatives; runtime/row.h explains the columns.
#pragma once

#include "functions/normal/derivatives.h"
#include "functions/normal/quantiles.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                          \
  ROW(erfinv, Erfinv, Value, kCheap, "x->x")                          \
  ROW(erfcinv, Erfcinv, Value, kCheap, "x->x")                        \
  ROW(erfcinv_with_slope, Erfcinv, WithSlope, kCostly, "x->x")        \
  ROW(ndtri, Ndtri, Value, kCheap, "x->x")                            \
  ROW(ndtri_with_slope, Ndtri, WithSlope, kCostly, "x->x")            \
  SO_UP_TO_SLOPE(ROW, ndtri_exp, NdtriExp, kCostly, "x->x")           \
  ROW(ndtri_exp_hessian, NdtriExpCurvature, Hessian, kCostly, "x->x") \
  ROW(normal_derivative, NormalDerivative, Derivative<0>, kSeldom, "x->x", "function", "in_x")

SO_USES(Use("dawsn", "normal").with(NormalDerivative::kDawsn).from(2),
        Use("log_ndtr", "normal").with(NormalDerivative::kLogNdtr).from(3),
        Use("ndtri_exp", "normal").with(NormalDerivative::kNdtriExp).from(2))
