// The ladder of a hypergeometric function.
#pragma once

#include "methods/ladders.h"

// The further arguments name the orders of a derivative.
#define SO_HYPERGEOMETRIC_ROWS(ROW, stem, Function, letters, ...)                       \
  SO_UP_TO_PARTIALS(ROW, stem, Function, letters)                                       \
  ROW(stem##_derivative, Function, Derivative<0>, kSeldom, letters, __VA_ARGS__)        \
  ROW(stem##_second_derivative, Function, Derivative<2>, kSeldom, letters, __VA_ARGS__) \
  ROW(stem##_third_derivative, Function, Derivative<3>, kSeldom, letters, __VA_ARGS__)
