// The spherical functions, for calls whose order has a closed form; runtime/row.h explains the
// columns.
#pragma once

#include "functions/bessel/spherical_closed.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                            \
  SO_UP_TO_SLOPE(ROW, spherical_jn_closed, ClosedSpherical<Bessel::J>, kCheap, "nx->x") \
  SO_UP_TO_SLOPE(ROW, spherical_yn_closed, ClosedSpherical<Bessel::Y>, kCheap, "nx->x")

SO_USES(Use("spherical_jn", "spherical_jn_closed").closed_at(0, 1, 2, 3),
        Use("spherical_yn", "spherical_yn_closed").closed_at(0, 1, 2, 3))
