// The gamma functions of a complex argument; runtime/row.h explains the columns.
#pragma once

#include "functions/gamma/complex_functions.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                                      \
  ROW(complex_loggamma, ComplexLoggamma, Value, kCostly, "z->z")                                  \
  ROW(complex_digamma, ComplexDigamma, Value, kCostly, "z->z")                                    \
  SO_UP_TO_SLOPE(ROW, complex_gamma, ComplexGammaFunction, kCostly, "z->z", "function")           \
  SO_HESSIAN(ROW, complex_gamma, ComplexGammaFunction, "z->z", "function")                        \
  ROW(complex_gamma_derivative, ComplexGammaFunction, Derivative<0>, kSeldom, "z->z", "function", \
      "in_z")

SO_USES(Use("complex_loggamma", "complex_gamma").with(GammaFunction::kLogarithm).from(2),
        Use("complex_digamma", "complex_gamma").with(GammaFunction::kDigamma).from(2),
        Use("complex_gamma", "complex_gamma").with(GammaFunction::kGamma).from(2),
        Use("complex_rgamma", "complex_gamma").with(GammaFunction::kReciprocal).from(2))
