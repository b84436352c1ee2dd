// The complete elliptic integrals; runtime/row.h explains the columns.
#pragma once

#include "functions/elliptic/derivatives.h"

#define SPECIALOPS_ROWS(ROW)                                    \
  ROW(ellipk, Ellipk, Value, kCheap, "x->x")                    \
  ROW(ellipk_with_slope, Ellipk, WithSlope, kCheap, "x->x")     \
  ROW(ellipkm1, Ellipkm1, Value, kCheap, "x->x")                \
  ROW(ellipkm1_with_slope, Ellipkm1, WithSlope, kCheap, "x->x") \
  ROW(ellipe, Ellipe, Value, kCheap, "x->x")                    \
  ROW(ellipe_with_slope, Ellipe, WithSlope, kCheap, "x->x")     \
  ROW(elliptic_derivative, CompleteElliptic, Derivative<0>, kSeldom, "x->x", "kind", "derivative")
