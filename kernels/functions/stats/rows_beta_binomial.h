// The beta-binomial law's tails; runtime/row.h explains the columns.
#pragma once

#include "functions/stats/beta_binomial.h"
#include "functions/stats/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                             \
  SO_FUNCTION_ROWS(ROW, betabinom_log_tail, BetaBinomialTail, kSeldom, ("in_a", "in_b"), \
                   "ccxx->x", "upper")

SO_USES(Use("betabinom_log_tail").on_jets())
