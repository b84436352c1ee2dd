// The weighted forms at one degree; runtime/row.h explains the columns.
#pragma once

#include "functions/polynomials/functions.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                                      \
  SO_UP_TO_SLOPE(ROW, hermite_function, HermiteFunction, kCostly, "nx->x")                        \
  SO_WEIGHTED_DERIVATIVES(ROW, hermite_function, HermiteFunction, Itself, "nx->x", "in_x")        \
  SO_UP_TO_PARTIALS(ROW, laguerre_function, LaguerreFunction, "npx->x")                           \
  SO_WEIGHTED_DERIVATIVES(ROW, laguerre_function, LaguerreFunction, Itself, "npx->x", "in_alpha", \
                          "in_x")                                                                 \
  ROW(laguerre_function_third_derivative, LaguerreFunction, Derivative<3>, kSeldom, "npx->x",     \
      "in_alpha", "in_x")                                                                         \
  SO_UP_TO_SLOPE(ROW, zernike_radial, ZernikeRadial, kCostly, "nnx->x")                           \
  SO_WEIGHTED_DERIVATIVES(ROW, zernike_radial, ZernikeRadial, Itself, "nnx->x", "in_r")           \
  SO_UP_TO_SLOPE(ROW, wigner_d, WignerD, kCostly, "cccx->x")                                      \
  SO_WEIGHTED_DERIVATIVES(ROW, wigner_d, WignerD, Itself, "cccx->x", "in_beta")

SO_USES(SO_WEIGHTED_USES(hermite_function), SO_WEIGHTED_USES(laguerre_function),
        SO_WEIGHTED_USES(zernike_radial), SO_WEIGHTED_USES(wigner_d))
