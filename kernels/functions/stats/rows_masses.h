// The discrete log masses; runtime/row.h explains the columns.
#pragma once

#include "functions/stats/ladders.h"
#include "functions/stats/masses.h"

#define SPECIALOPS_ROWS(ROW)                                                                  \
  SO_DENSITY_ROWS(ROW, poisson_logpmf, PoissonMass, "cx->x", "in_mu")                         \
  SO_DENSITY_ROWS(ROW, binom_logpmf, BinomialMass, "ccx->x", "in_p")                          \
  SO_DENSITY_ROWS(ROW, nbinom_logpmf, NegativeBinomialMass, "cxx->x", "in_n", "in_p")         \
  SO_DENSITY_ROWS(ROW, nbinom2_logpmf, NegativeBinomialByMeanMass, "cxx->x", "in_mu", "in_r") \
  SO_DENSITY_ROWS(ROW, betabinom_logpmf, BetaBinomialMass, "ccxx->x", "in_a", "in_b")

SO_USES(Use("poisson_logpmf").on_jets(), Use("binom_logpmf").on_jets(),
        Use("nbinom_logpmf").on_jets(), Use("nbinom2_logpmf").on_jets(),
        Use("betabinom_logpmf").on_jets())
