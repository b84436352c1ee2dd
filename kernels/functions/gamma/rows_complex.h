// The gamma functions of a complex argument; runtime/row.h explains the columns.
#pragma once

#include "functions/gamma/complex_functions.h"

#define SPECIALOPS_ROWS(ROW)                                                                      \
  ROW(complex_loggamma, ComplexLoggamma, Value, kCostly, "z->z")                                  \
  ROW(complex_digamma, ComplexDigamma, Value, kCostly, "z->z")                                    \
  ROW(complex_gamma, ComplexGammaFunction, Value, kCostly, "z->z", "function")                    \
  ROW(complex_gamma_with_slope, ComplexGammaFunction, WithSlope, kCostly, "z->z", "function")     \
  ROW(complex_gamma_derivative, ComplexGammaFunction, Derivative<0>, kSeldom, "z->z", "function", \
      "in_z")
