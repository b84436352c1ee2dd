// A run of orders of E_n; runtime/row.h explains the columns.
#pragma once

#include "functions/integrals/orders.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                      \
  ROW(expn_orders_with_slope, ExpnOrders, Orders<WithSlope>, kCostly, "nnxxx->x") \
  ROW(real_expn_orders_with_slope, ExpnOrders, Orders<WithSlope>, kCostly, "pnxxx->x")
