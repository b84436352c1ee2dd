// The Matern correlation, of a distance or of its square; runtime/row.h explains the columns.
#pragma once

#include "functions/modified_bessel/matern_function.h"
#include "functions/modified_bessel/matern_sqdist.h"
#include "methods/ladders.h"

// Its rare float64 path would otherwise claim up to 72 registers; see runtime/cuda/registers.h.
#define SPECIALOPS_BLOCKS {9, 9}

#define SPECIALOPS_ROWS(ROW)                                                          \
  SO_UP_TO_PARTIALS(ROW, matern, Matern, "px->x")                                     \
  SO_HESSIAN(ROW, matern, Matern, "px->x")                                            \
  SO_HIGHER_DERIVATIVES(ROW, matern, Matern, Derivative, "px->x", "in_order", "in_x") \
  SO_UP_TO_PARTIALS(ROW, matern_sqdist, MaternSqdist, "px->x")                        \
  SO_HESSIAN(ROW, matern_sqdist, MaternSqdist, "px->x")                               \
  SO_HIGHER_DERIVATIVES(ROW, matern_sqdist, MaternSqdist, Derivative, "px->x", "in_order", "in_x")
