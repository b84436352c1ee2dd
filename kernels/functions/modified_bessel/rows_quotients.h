// Quotients of I by its neighbour and by its leading term; runtime/row.h explains the columns.
#pragma once

#include "functions/modified_bessel/quotient_hessians.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                             \
  SO_UP_TO_PARTIALS(ROW, iv_ratio, IvRatio, "px->x")                                     \
  SO_HESSIAN(ROW, iv_ratio, HessianBy<IvRatioHessian>, "px->x")                          \
  SO_HIGHER_DERIVATIVES(ROW, iv_ratio, IvRatio, Derivative, "px->x", "in_order", "in_x") \
  SO_UP_TO_PARTIALS(ROW, log_hyp0f1, LogHyp0f1, "px->x")                                 \
  SO_HESSIAN(ROW, log_hyp0f1, HessianBy<LogHyp0f1Hessian>, "px->x")                      \
  SO_HIGHER_DERIVATIVES(ROW, log_hyp0f1, LogHyp0f1, Derivative, "px->x", "in_order", "in_x")
