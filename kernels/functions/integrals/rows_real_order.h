// E_v at a real order; runtime/row.h explains the columns.
#pragma once

#include "functions/integrals/real_order.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                                      \
  SO_UP_TO_PARTIALS(ROW, real_expn, ExpnOfRealOrder, "px->x")                                     \
  SO_HESSIAN(ROW, real_expn, HessianBy<ExpnOfRealOrderHessian>, "px->x")                          \
  ROW(real_expn_derivative, ExpnOfRealOrder, Derivative<0>, kCostly, "px->x", "in_order", "in_x") \
  ROW(real_expn_third_derivative, ExpnOfRealOrder, Derivative<3>, kSeldom, "px->x", "in_order",   \
      "in_x")
