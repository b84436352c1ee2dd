// The polynomials and their weighted forms at a run of degrees; runtime/row.h explains the columns.
#pragma once

#include "functions/polynomials/functions.h"
#include "methods/ladders.h"

#define SO_ORDERS_WITH_PARAMETERS(ROW, stem, Function, letters, ...)                     \
  ROW(stem##_derivative, Function, Orders<Derivative<0>>, kCostly, letters, __VA_ARGS__) \
  ROW(stem##_with_partials, Function, Orders<WithPartials>, kCostly, letters)

#define SPECIALOPS_ROWS(ROW)                                                                      \
  SO_ORDERS_WITH_PARAMETERS(ROW, jacobi_orders, JacobiOrders, "nppx->x", "in_alpha", "in_beta",   \
                            "in_x")                                                               \
  SO_ORDERS_WITH_PARAMETERS(ROW, gegenbauer_orders, GegenbauerOrders, "npx->x", "in_alpha",       \
                            "in_x")                                                               \
  SO_ORDERS_WITH_PARAMETERS(ROW, laguerre_orders, LaguerreOrders, "npx->x", "in_alpha", "in_x")   \
  ROW(hermite_orders_derivative, HermiteOrders, Orders<Derivative<0>>, kCostly, "nx->x", "lead",  \
      "in_x")                                                                                     \
  ROW(chebyt_orders_with_slope, ChebyshevOrders, Orders<WithSlope>, kCostly, "nx->x")             \
  ROW(chebyt_orders_derivative, ChebyshevSlopesOrders, Orders<Derivative<0>>, kCostly, "nx->x",   \
      "in_x")                                                                                     \
  SO_WEIGHTED_ORDERS(ROW, hermite_function_orders, HermiteFunctionOrders, "nx->x", "in_x")        \
  SO_WEIGHTED_ORDERS(ROW, laguerre_function_orders, LaguerreFunctionOrders, "npx->x", "in_alpha", \
                     "in_x")                                                                      \
  ROW(laguerre_function_orders_with_partials, LaguerreFunctionOrders, Orders<WithPartials>,       \
      kCostly, "npx->x")                                                                          \
  SO_WEIGHTED_ORDERS(ROW, zernike_orders, ZernikeOrders, "nnx->x", "in_r")                        \
  SO_WEIGHTED_ORDERS(ROW, wigner_orders, WignerOrders, "cccx->x", "in_beta")

SO_USES(Use("chebyt_orders").from(1), SO_WEIGHTED_USES(hermite_function_orders),
        SO_WEIGHTED_USES(laguerre_function_orders), SO_WEIGHTED_USES(zernike_orders),
        SO_WEIGHTED_USES(wigner_orders))
