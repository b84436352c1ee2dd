// Legendre's polynomials and the spherical harmonics; runtime/row.h explains the columns.
#pragma once

#include "functions/legendre/functions.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                                \
  ROW(eval_legendre, EvalLegendre, Derivative<0>, kCostly, "nx->x", "in_x")                 \
  ROW(sph_harm_y, SphHarmY, Derivative<kHighestDerivative>, kCostly, "nnxx->z", "in_theta", \
      "in_phi")

SO_USES(Use("sph_harm_y").up_to(0))
