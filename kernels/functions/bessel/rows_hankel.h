// The Hankel functions of a real argument; runtime/row.h explains the columns.
#pragma once

#include "functions/bessel/hankel.h"
#include "methods/ladders.h"

// As for J and Y.
#define SPECIALOPS_BLOCKS {10, 10}

#define SPECIALOPS_ROWS(ROW)                                         \
  SO_UP_TO_PARTIALS(ROW, hankel, RealHankel<false>, "px->z", "sign") \
  SO_UP_TO_SLOPE(ROW, spherical_hankel, RealHankel<true>, kCostly, "nx->z", "sign")

SO_USES(Use("spherical_hankel1", "spherical_hankel").with(1),
        Use("spherical_hankel2", "spherical_hankel").with(-1), Use("hankel1", "hankel").with(1),
        Use("hankel2", "hankel").with(-1))
