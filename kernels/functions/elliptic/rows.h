// The complete elliptic integrals; runtime/row.h explains the columns.
#pragma once

#include "functions/elliptic/derivatives.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                \
  SO_UP_TO_HESSIAN(ROW, ellipk, Ellipk, kCheap, "x->x")     \
  SO_UP_TO_HESSIAN(ROW, ellipkm1, Ellipkm1, kCheap, "x->x") \
  SO_UP_TO_HESSIAN(ROW, ellipe, Ellipe, kCheap, "x->x")     \
  ROW(elliptic_derivative, CompleteElliptic, Derivative<0>, kSeldom, "x->x", "kind", "derivative")

SO_USES(Use("ellipk", "elliptic").with(1).from(2).up_to(kAnyOrder),
        Use("ellipe", "elliptic").with(2).from(2).up_to(kAnyOrder),
        Use("ellipkm1", "elliptic").with(3).from(2).up_to(kAnyOrder))
