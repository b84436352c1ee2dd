// The ratio of a Hankel function at neighbouring orders; runtime/row.h explains the columns.
#pragma once

#include "functions/bessel/complex/hankel_ratio.h"
#include "methods/ladders.h"

// Their rare float64 path would otherwise claim far more registers; see runtime/cuda/registers.h.
#define SPECIALOPS_BLOCKS {6, 4}, {4, 3}

#define SPECIALOPS_ROWS(ROW)                                                                     \
  ROW(hankel_ratio, HankelRatio, Uneven<Value>, kCostly, "pz->z", "sign")                        \
  ROW(hankel_ratio_with_partials, HankelRatio, Uneven<WithPartials>, kCostly, "pz->z", "sign")   \
  SO_HESSIAN(ROW, hankel_ratio, HankelRatio, "pz->z", "sign")                                    \
  ROW(hankel_ratio_derivative, HankelRatio, Derivative<0>, kSeldom, "pz->z", "sign", "in_order", \
      "in_z")                                                                                    \
  ROW(hankel_ratio_third_derivative, HankelRatio, Derivative<3>, kSeldom, "pz->z", "sign",       \
      "in_order", "in_z")

SO_USES(Use("hankel1_ratio", "hankel_ratio").with(1), Use("hankel2_ratio", "hankel_ratio").with(-1))
