// The Matern correlation, for calls whose nu has a closed form; runtime/row.h explains the columns.
#pragma once

#include "functions/modified_bessel/matern_closed.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                               \
  SO_UP_TO_SLOPE(ROW, matern_closed, ClosedMatern<false>, kCheap, "px->x") \
  SO_UP_TO_SLOPE(ROW, matern_sqdist_closed, ClosedMatern<true>, kCheap, "px->x")

SO_USES(Use("matern", "matern_closed").closed_at(0.5, 1.5, 2.5, 3.5),
        Use("matern_sqdist", "matern_sqdist_closed").closed_at(0.5, 1.5, 2.5, 3.5))
