// The normaliser of a truncated normal law; runtime/row.h explains the columns.
#pragma once

#include "functions/stats/ladders.h"
#include "functions/stats/normal_masses.h"

// Bounds are mostly data, so there are rows for the slopes in the location, and the scale, alone.
#define SPECIALOPS_ROWS(ROW)                                                                     \
  SO_FUNCTION_ROWS(ROW, norm_log_relative_mass, NormalRelativeMass, kMiddling,                   \
                   ("in_low", "in_high", "in_scale", "in_loc"), "xxxx->x")                       \
  ROW(norm_log_relative_mass_with_slope, FunctionRows<NormalRelativeMass>, WithSlope, kMiddling, \
      "xxxx->x")                                                                                 \
  ROW(norm_log_relative_mass_with_slopes, FunctionRows<NormalRelativeMass>, WithEndSlopes,       \
      kMiddling, "xxxx->x")

SO_USES(Use("norm_log_relative_mass").on_jets())
