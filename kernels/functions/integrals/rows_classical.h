// The sine, cosine, Fresnel, Spence and E_n integrals; runtime/row.h explains the columns.
#pragma once

#include "functions/integrals/expn.h"
#include "functions/integrals/spence.h"
#include "functions/integrals/trigonometric.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                             \
  ROW(sici, Sici, Value, kMiddling, "x->xx")                             \
  SO_UP_TO_SLOPE(ROW, fresnel, Fresnel, kMiddling, "x->xx")              \
  ROW(sici_si, Si, Value, kMiddling, "x->x")                             \
  ROW(sici_ci, Ci, Value, kMiddling, "x->x")                             \
  ROW(fresnel_s, FresnelS, Value, kMiddling, "x->x")                     \
  ROW(fresnel_c, FresnelC, Value, kMiddling, "x->x")                     \
  SO_UP_TO_HESSIAN(ROW, spence, Spence, kCheap, "x->x")                  \
  ROW(spence_derivative, Spence, Derivative<0>, kSeldom, "x->x", "in_x") \
  ROW(expn, Expn, Derivative<0>, kCostly, "nx->x", "in_x")

SO_USES(Use("sici", "sici_si").from_result(0), Use("sici", "sici_ci").from_result(1),
        Use("fresnel", "fresnel_s").from_result(0), Use("fresnel", "fresnel_c").from_result(1),
        Use("spence").from(2))
