// The sine, cosine, Fresnel, Spence and E_n integrals; runtime/row.h explains the columns.
#pragma once

#include "functions/integrals/expn.h"
#include "functions/integrals/spence.h"
#include "functions/integrals/trigonometric.h"

#define SPECIALOPS_ROWS(ROW)                                             \
  ROW(sici, Sici, Value, kMiddling, "x->xx")                             \
  ROW(fresnel, Fresnel, Value, kMiddling, "x->xx")                       \
  ROW(fresnel_with_slope, Fresnel, WithSlope, kMiddling, "x->xx")        \
  ROW(sici_si, Si, Value, kMiddling, "x->x")                             \
  ROW(sici_ci, Ci, Value, kMiddling, "x->x")                             \
  ROW(fresnel_s, FresnelS, Value, kMiddling, "x->x")                     \
  ROW(fresnel_c, FresnelC, Value, kMiddling, "x->x")                     \
  ROW(spence, Spence, Value, kCheap, "x->x")                             \
  ROW(spence_with_slope, Spence, WithSlope, kCheap, "x->x")              \
  ROW(spence_derivative, Spence, Derivative<0>, kSeldom, "x->x", "in_x") \
  ROW(expn, Expn, Derivative<0>, kCostly, "nx->x", "in_x")
