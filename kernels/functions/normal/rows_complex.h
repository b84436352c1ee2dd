// The error functions of a complex argument; runtime/row.h explains the columns.
#pragma once

#include "functions/normal/complex.h"
#include "functions/normal/voigt.h"

#define SPECIALOPS_ROWS(ROW)                                                                     \
  ROW(wofz, Wofz, Value, kCostly, "z->z")                                                        \
  ROW(complex_erf, ComplexErrorFunction, Value, kCostly, "z->z", "function")                     \
  ROW(complex_erf_with_slope, ComplexErrorFunction, WithSlope, kCostly, "z->z", "function")      \
  ROW(complex_erf_derivative, ComplexErrorFunction, Derivative<0>, kSeldom, "z->z", "function",  \
      "in_z")                                                                                    \
  ROW(voigt_profile, VoigtProfile, Value, kCostly, "xpp->x")                                     \
  ROW(voigt_profile_with_partials, VoigtProfile, WithPartials, kCostly, "xpp->x")                \
  ROW(voigt_profile_derivative, VoigtProfile, Derivative<kHighestDerivative>, kSeldom, "xpp->x", \
      "in_x", "in_sigma", "in_gamma")
