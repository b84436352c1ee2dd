// The continuous log densities; runtime/row.h explains the columns.
#pragma once

#include "functions/stats/densities.h"
#include "functions/stats/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                                       \
  SO_DENSITY_ROWS(ROW, gamma_logpdf, GammaDensity<GammaParameters::kByScale>, "xxx->x", "in_a",    \
                  "in_scale", "in_x")                                                              \
  SO_DENSITY_ROWS(ROW, gamma_logpdf_by_rate, GammaDensity<GammaParameters::kByRate>, "xxx->x",     \
                  "in_a", "in_rate", "in_x")                                                       \
  SO_DENSITY_ROWS(ROW, log_gamma_logpdf, GammaDensity<GammaParameters::kOfLogarithm>, "xxx->x",    \
                  "in_a", "in_scale", "in_x")                                                      \
  SO_DENSITY_ROWS(ROW, beta_logpdf, BetaDensity, "xxx->x", "in_a", "in_b", "in_x")                 \
  SO_DENSITY_ROWS(ROW, f_logpdf, FisherDensity, "xxx->x", "in_dfn", "in_dfd", "in_x")              \
  SO_DENSITY_ROWS(ROW, t_logpdf, StudentDensity, "xxxx->x", "in_df", "in_loc", "in_scale", "in_x") \
  SO_FUNCTION_ROWS(ROW, stirling_remainder, StirlingRemainder, kCostly, ("in_a"), "x->x")

SO_USES(Use("gamma_logpdf").on_jets(), Use("gamma_logpdf_by_rate").on_jets(),
        Use("log_gamma_logpdf").on_jets(), Use("beta_logpdf").on_jets(), Use("f_logpdf").on_jets(),
        Use("t_logpdf").on_jets(), Use("stirling_remainder").on_jets())
