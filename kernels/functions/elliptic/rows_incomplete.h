// The incomplete integrals and Jacobi's functions; runtime/row.h explains the columns.
#pragma once

#include "functions/elliptic/incomplete.h"
#include "functions/elliptic/jacobi.h"
#include "methods/ladders.h"

// Their rare float64 path would otherwise claim far more registers; see runtime/cuda/registers.h.
#define SPECIALOPS_BLOCKS {8, 8}

#define SPECIALOPS_ROWS(ROW)                                                                    \
  SO_VALUE_AND_PARTIALS(ROW, ellipkinc, IncompleteElliptic<false>, "xp->x")                     \
  SO_HESSIAN(ROW, ellipkinc, IncompleteElliptic<false>, "xp->x")                                \
  ROW(ellipkinc_derivative, IncompleteElliptic<false>, Derivative<kHighestDerivative>, kSeldom, \
      "xp->x", "in_phi", "in_m")                                                                \
  SO_VALUE_AND_PARTIALS(ROW, ellipeinc, IncompleteElliptic<true>, "xp->x")                      \
  SO_HESSIAN(ROW, ellipeinc, IncompleteElliptic<true>, "xp->x")                                 \
  ROW(ellipeinc_derivative, IncompleteElliptic<true>, Derivative<kHighestDerivative>, kSeldom,  \
      "xp->x", "in_phi", "in_m")                                                                \
  ROW(ellipj, Ellipj, Value, kCostly, "xp->xxxx")                                               \
  ROW(ellipj_sn, EllipjPart<0>, Value, kCostly, "xp->x")                                        \
  ROW(ellipj_cn, EllipjPart<1>, Value, kCostly, "xp->x")                                        \
  ROW(ellipj_dn, EllipjPart<2>, Value, kCostly, "xp->x")                                        \
  ROW(ellipj_ph, EllipjPart<3>, Value, kCostly, "xp->x")                                        \
  ROW(ellipj_in_float64, Ellipj, Value, kSeldom, "xp->xxxx")                                    \
  ROW(ellipj_with_partials, Ellipj, WithPartials, kCostly, "xp->xxxx")                          \
  SO_HESSIAN(ROW, ellipj, HessianBy<JacobiHessian>, "xp->xxxx")                                 \
  ROW(ellipj_derivative, Ellipj, Derivative<kHighestDerivative>, kSeldom, "xp->xxxx", "in_u",   \
      "in_m")

SO_USES(Use("ellipj", "ellipj ellipj_in_float64").up_to(3),
        Use("ellipj", "ellipj_sn").from_result(0), Use("ellipj", "ellipj_cn").from_result(1),
        Use("ellipj", "ellipj_dn").from_result(2), Use("ellipj", "ellipj_ph").from_result(3))
