// I and K of orders 0 and 1; runtime/row.h explains the columns.
#pragma once

#include "functions/modified_bessel/low_orders.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                      \
  SO_UP_TO_HESSIAN(ROW, i0, I0, kCheap, "x->x")   \
  SO_UP_TO_HESSIAN(ROW, i1, I1, kCheap, "x->x")   \
  SO_UP_TO_HESSIAN(ROW, i0e, I0e, kCheap, "x->x") \
  SO_UP_TO_HESSIAN(ROW, i1e, I1e, kCheap, "x->x") \
  SO_UP_TO_HESSIAN(ROW, k0, K0, kCheap, "x->x")   \
  SO_UP_TO_HESSIAN(ROW, k1, K1, kCheap, "x->x")   \
  SO_UP_TO_HESSIAN(ROW, k0e, K0e, kCheap, "x->x") \
  SO_UP_TO_HESSIAN(ROW, k1e, K1e, kCheap, "x->x")
