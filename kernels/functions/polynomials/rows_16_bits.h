// The values for 16-bit calls, which float32 would not round rightly beside a zero.
#pragma once

#include "functions/polynomials/functions.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                        \
  ROW(eval_jacobi_in_float64, EvalJacobi, Value, kSeldom, "nppx->x")                \
  ROW(eval_gegenbauer_in_float64, EvalGegenbauer, Value, kSeldom, "npx->x")         \
  ROW(eval_genlaguerre_in_float64, EvalGenlaguerre, Value, kSeldom, "npx->x")       \
  ROW(eval_laguerre_in_float64, EvalLaguerre, Value, kSeldom, "nx->x")              \
  ROW(eval_hermite_in_float64, EvalHermite<2>, Value, kSeldom, "nx->x")             \
  ROW(eval_hermitenorm_in_float64, EvalHermite<1>, Value, kSeldom, "nx->x")         \
  ROW(eval_chebyt_in_float64, EvalChebyt<ChebyshevOrders>, Value, kSeldom, "nx->x") \
  ROW(eval_chebyu_in_float64, EvalChebyu, Value, kSeldom, "nx->x")                  \
  ROW(hermite_function_in_float64, HermiteFunction, Value, kSeldom, "nx->x")        \
  ROW(laguerre_function_in_float64, LaguerreFunction, Value, kSeldom, "npx->x")     \
  ROW(zernike_radial_in_float64, ZernikeRadial, Value, kSeldom, "nnx->x")           \
  ROW(wigner_d_in_float64, WignerD, Value, kSeldom, "cccx->x")

#define SO_USE_IN_FLOAT64(name) Use(#name, #name "_in_float64")

SO_USES(SO_USE_IN_FLOAT64(eval_hermite), SO_USE_IN_FLOAT64(eval_hermitenorm),
        SO_USE_IN_FLOAT64(eval_jacobi), SO_USE_IN_FLOAT64(eval_gegenbauer),
        SO_USE_IN_FLOAT64(eval_genlaguerre), SO_USE_IN_FLOAT64(eval_laguerre),
        SO_USE_IN_FLOAT64(eval_chebyt), SO_USE_IN_FLOAT64(eval_chebyu),
        SO_USE_IN_FLOAT64(hermite_function), SO_USE_IN_FLOAT64(laguerre_function),
        SO_USE_IN_FLOAT64(zernike_radial), SO_USE_IN_FLOAT64(wigner_d))
