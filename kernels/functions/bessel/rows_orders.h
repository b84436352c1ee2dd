// Runs of orders of every Bessel function; runtime/row.h explains the columns.
#pragma once

#include "functions/bessel/orders.h"
#include "methods/ladders.h"

#define SO_BESSEL_ORDERS(ROW, name, letters)                                                    \
  ROW(name, BesselOrders, Orders<WithSlope>, kCostly, letters, "form", "falls", "sign", "half", \
      "drift", "imaginary_drift")

#define SPECIALOPS_ROWS(ROW)                                  \
  SO_BESSEL_ORDERS(ROW, bessel_orders_with_slope, "pxxxx->x") \
  SO_BESSEL_ORDERS(ROW, complex_bessel_orders_with_slope, "pzzzz->z")
