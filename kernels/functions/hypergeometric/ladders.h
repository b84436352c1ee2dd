// The ladder of a hypergeometric function.
#pragma once

#include "methods/ladders.h"

// The further arguments name the orders of a derivative.
#define SO_HYPERGEOMETRIC_ROWS(ROW, stem, Function, letters, ...)                               \
  ROW(stem, Function, Uneven<Value>, kCostly, letters)                                          \
  ROW(stem##_with_slope, Function, Uneven<WithSlope>, kCostly, letters)                         \
  ROW(stem##_with_partials, Function, Uneven<WithPartials>, kCostly, letters)                   \
  ROW(stem##_derivative, Function, Uneven<Derivative<0>>, kCostly, letters, __VA_ARGS__)        \
  ROW(stem##_second_derivative, Function, Uneven<Derivative<2>>, kCostly, letters, __VA_ARGS__) \
  ROW(stem##_third_derivative, Function, Derivative<3>, kSeldom, letters, __VA_ARGS__)
