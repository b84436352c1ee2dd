// The beta function and its logarithm; runtime/row.h explains the columns.
#pragma once

#include "functions/gamma/quotients.h"
#include "methods/ladders.h"

// The partials would just miss a fifth block; see runtime/cuda/registers.h.
#define SPECIALOPS_BLOCKS {6, 5}, {0, 5}

#define SPECIALOPS_ROWS(ROW)                             \
  SO_VALUE_AND_PARTIALS(ROW, beta, Beta<false>, "xx->x") \
  ROW(betaln, Beta<true>, Value, kMiddling, "xx->x")     \
  ROW(betaln_with_partials, Beta<true>, WithPartials, kCostly, "xx->x")
