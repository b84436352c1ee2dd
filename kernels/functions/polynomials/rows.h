// The classical polynomials at one degree; runtime/row.h explains the columns.
#pragma once

#include "functions/polynomials/functions.h"
#include "methods/ladders.h"

#define SO_WITH_PARAMETERS(ROW, stem, Function, letters, ...)                           \
  SO_UP_TO_SLOPE(ROW, stem, Function, kMiddling, letters)                               \
  ROW(stem##_with_partials, Function, WithPartials, kCostly, letters)                   \
  ROW(stem##_derivative, Function, Derivative<0>, kCostly, letters, __VA_ARGS__)        \
  ROW(stem##_second_derivative, Function, Derivative<2>, kCostly, letters, __VA_ARGS__) \
  ROW(stem##_third_derivative, Function, Derivative<3>, kSeldom, letters, __VA_ARGS__)

#define SO_OF_X_ALONE(ROW, stem, Function)                \
  SO_UP_TO_SLOPE(ROW, stem, Function, kMiddling, "nx->x") \
  ROW(stem##_derivative, Function, Derivative<0>, kCostly, "nx->x", "in_x")

#define SPECIALOPS_ROWS(ROW)                                                                      \
  SO_WITH_PARAMETERS(ROW, eval_jacobi, EvalJacobi, "nppx->x", "in_alpha", "in_beta", "in_x")      \
  SO_WITH_PARAMETERS(ROW, eval_gegenbauer, EvalGegenbauer, "npx->x", "in_alpha", "in_x")          \
  SO_WITH_PARAMETERS(ROW, eval_genlaguerre, EvalGenlaguerre, "npx->x", "in_alpha", "in_x")        \
  SO_OF_X_ALONE(ROW, eval_laguerre, EvalLaguerre)                                                 \
  SO_OF_X_ALONE(ROW, eval_hermite, EvalHermite<2>)                                                \
  SO_OF_X_ALONE(ROW, eval_hermitenorm, EvalHermite<1>)                                            \
  SO_UP_TO_SLOPE(ROW, eval_chebyt, EvalChebyt<ChebyshevOrders>, kMiddling, "nx->x")               \
  ROW(eval_chebyt_derivative, EvalChebyt<ChebyshevSlopesOrders>, Derivative<0>, kCostly, "nx->x", \
      "in_x")                                                                                     \
  SO_OF_X_ALONE(ROW, eval_chebyu, EvalChebyu)

SO_USES(Use("eval_chebyt").from(1))
