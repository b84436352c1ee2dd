// The error function and its relatives; runtime/row.h explains the columns.
#pragma once

#include "functions/normal/dawsn.h"
#include "functions/normal/erf.h"
#include "functions/normal/erfcx.h"
#include "functions/normal/log_ndtr.h"
#include "methods/ladders.h"

// Their float64 kernels gain from more blocks; see runtime/cuda/registers.h.
#define SPECIALOPS_BLOCKS {0, 0}, {7, 7}

#define SPECIALOPS_ROWS(ROW)                                           \
  SO_UP_TO_SLOPE(ROW, erfcx, Erfcx, kCheap, "x->x")                    \
  ROW(erfcx_derivative, Erfcx, Derivative<0>, kCostly, "x->x", "in_x") \
  ROW(erf, Erf, Value, kCheap, "x->x")                                 \
  ROW(erfc, Erfc, Value, kCheap, "x->x")                               \
  ROW(ndtr, Ndtr, Value, kCheap, "x->x")                               \
  SO_UP_TO_SLOPE(ROW, log_ndtr, LogNdtr, kCheap, "x->x")               \
  ROW(log_ndtr_with_hessian, LogNdtr, WithHessian, kCostly, "x->x")    \
  ROW(dawsn, Dawsn, Value, kCheap, "x->x")                             \
  ROW(dawsn_hessian, Dawsn, Hessian, kCostly, "x->x")                  \
  ROW(dawsn_with_slope, Dawsn, WithSlope, kCostly, "x->x")

SO_USES(Use("erfcx").from(1))
