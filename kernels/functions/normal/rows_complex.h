// The error functions of a complex argument; runtime/row.h explains the columns.
#pragma once

#include "functions/normal/complex.h"
#include "functions/normal/voigt.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                                     \
  SO_UP_TO_SLOPE(ROW, complex_erf, ComplexErrorFunction, kCostly, "z->z", "function")            \
  SO_HESSIAN(ROW, complex_erf, ComplexErrorFunction, "z->z", "function")                         \
  ROW(complex_erf_derivative, ComplexErrorFunction, Derivative<0>, kSeldom, "z->z", "function",  \
      "in_z")                                                                                    \
  SO_VALUE_AND_PARTIALS(ROW, voigt_profile, VoigtProfile, "xpp->x")                              \
  SO_HESSIAN(ROW, voigt_profile, HessianBy<VoigtHessian>, "xpp->x")                              \
  ROW(voigt_profile_derivative, VoigtProfile, Derivative<kHighestDerivative>, kSeldom, "xpp->x", \
      "in_x", "in_sigma", "in_gamma")

SO_USES(Use("wofz", "complex_erf").with(ErrorFunction::kWofz).from(2),
        Use("complex_erfcx", "complex_erf").with(ErrorFunction::kErfcx).from(2),
        Use("complex_dawsn", "complex_erf").with(ErrorFunction::kDawsn).from(2),
        Use("complex_erfc", "complex_erf").with(ErrorFunction::kErfc).from(2),
        Use("complex_erf", "complex_erf").with(ErrorFunction::kErf).from(2))
