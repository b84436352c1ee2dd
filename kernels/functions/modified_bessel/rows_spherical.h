// The modified spherical Bessel functions; runtime/row.h explains the columns.
#pragma once

#include "functions/modified_bessel/spherical.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                                     \
  ROW(spherical_in, SphericalI, Value, kCostly, "nx->x")                                         \
  ROW(spherical_kn, SphericalK, Value, kCostly, "nx->x")                                         \
  ROW(modified_spherical_with_slope, ModifiedSpherical, WithSlope, kCostly, "nx->x", "function") \
  SO_HESSIAN(ROW, modified_spherical, ModifiedSpherical, "nx->x", "function")                    \
  ROW(modified_spherical_derivative, ModifiedSpherical, Derivative<0>, kSeldom, "nx->x",         \
      "function", "in_x")

SO_USES(Use("spherical_in", "modified_spherical").with(Bessel::I),
        Use("spherical_kn", "modified_spherical").with(Bessel::K))
