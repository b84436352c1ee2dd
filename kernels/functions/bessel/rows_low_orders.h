// J and Y of orders 0 and 1, and jinc; runtime/row.h explains the columns.
#pragma once

#include "functions/bessel/jinc.h"
#include "methods/ladders.h"

// Their float64 kernels gain from more blocks; see runtime/cuda/registers.h.
#define SPECIALOPS_BLOCKS {0, 0}, {6, 6}

#define SPECIALOPS_ROWS(ROW)                    \
  SO_UP_TO_HESSIAN(ROW, j0, J0, kCheap, "x->x") \
  SO_UP_TO_HESSIAN(ROW, j1, J1, kCheap, "x->x") \
  SO_UP_TO_HESSIAN(ROW, y0, Y0, kCheap, "x->x") \
  SO_UP_TO_HESSIAN(ROW, y1, Y1, kCheap, "x->x") \
  SO_UP_TO_HESSIAN(ROW, jinc, Jinc, kCheap, "x->x")
