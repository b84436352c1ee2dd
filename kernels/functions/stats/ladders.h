// The rows of the two forms in protocol.h. Both stop at the third derivative.
#pragma once

#include "methods/ladders.h"

#define SO_DENSITY_ROWS(ROW, stem, Density, letters, ...)              \
  SO_VALUE_AND_PARTIALS(ROW, stem, DensityRows<Density>, letters)      \
  ROW(stem##_hessian, DensityRows<Density>, Hessian, kCostly, letters) \
  ROW(stem##_third_derivative, DensityRows<Density>, Derivative<3>, kSeldom, letters, __VA_ARGS__)

// The last arguments are a Derivative's options, in parentheses, and then those of every row.
#define SO_UNWRAPPED(...) __VA_ARGS__
#define SO_FUNCTION_ROWS(ROW, stem, Function, cost, counts, ...)                            \
  ROW(stem, FunctionRows<Function>, Value, cost, __VA_ARGS__)                               \
  ROW(stem##_with_partials, FunctionRows<Function>, WithPartials, cost, __VA_ARGS__)        \
  ROW(stem##_hessian, FunctionRows<Function>, Hessian, cost, __VA_ARGS__)                   \
  ROW(stem##_third_derivative, FunctionRows<Function>, Derivative<3>, kSeldom, __VA_ARGS__, \
      SO_UNWRAPPED counts)
