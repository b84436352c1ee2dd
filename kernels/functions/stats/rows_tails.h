// The tails that no other family gives; runtime/row.h explains the columns.
#pragma once

#include "functions/stats/ladders.h"
#include "functions/stats/tails.h"

#define SPECIALOPS_ROWS(ROW)                                                                     \
  SO_FUNCTION_ROWS(ROW, invgauss_log_tail, InverseGaussianTail, kCostly, ("in_mu", "in_x"),      \
                   "xx->x", "upper")                                                             \
  SO_FUNCTION_ROWS(ROW, skewnorm_log_tail, SkewNormalTail, kCostly, ("in_a", "in_x"), "xx->x",   \
                   "upper")                                                                      \
  SO_FUNCTION_ROWS(ROW, vonmises_log_tail, VonMisesTail, kCostly, ("in_kappa", "in_x"), "xx->x", \
                   "upper")

SO_USES(Use("invgauss_log_tail").on_jets(), Use("skewnorm_log_tail").on_jets(),
        Use("vonmises_log_tail").on_jets())
