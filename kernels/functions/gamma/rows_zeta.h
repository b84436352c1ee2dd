// The zeta functions; runtime/row.h explains the columns.
#pragma once

#include "functions/gamma/riemann_zeta.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                  \
  SO_VALUE_AND_PARTIALS(ROW, zeta, Zeta, "xx->x")                             \
  SO_HESSIAN(ROW, zeta, HessianBy<ZetaHessian>, "xx->x")                      \
  ROW(zeta_derivative, Zeta, Derivative<3>, kSeldom, "xx->x", "in_s", "in_q") \
  SO_UP_TO_SLOPE(ROW, riemann_zeta, RiemannZeta, kCostly, "x->x")             \
  SO_HESSIAN(ROW, riemann_zeta, HessianBy<RiemannZetaHessian>, "x->x")        \
  ROW(riemann_zeta_derivative, RiemannZeta, Derivative<0>, kSeldom, "x->x", "in_s")

SO_USES(Use("zeta").up_to(kAnyOrder))
