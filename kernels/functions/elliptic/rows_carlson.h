// Carlson's symmetric integrals; runtime/row.h explains the columns.
#pragma once

#include "functions/elliptic/carlson.h"

// Their rare float64 path would otherwise claim far more registers; see runtime/cuda/any_element.h.
#define SPECIALOPS_BLOCKS {6, 6}

#define SPECIALOPS_ROWS(ROW)                                                                       \
  ROW(elliprc, Carlson<Rc>, Value, kCostly, "xx->x")                                               \
  ROW(elliprc_with_partials, Carlson<Rc>, WithPartials, kCostly, "xx->x")                          \
  ROW(elliprc_derivative, Carlson<Rc>, Derivative<kHighestDerivative>, kSeldom, "xx->x", "in_x",   \
      "in_y")                                                                                      \
  ROW(elliprf, Carlson<Rf>, Value, kCostly, "xxx->x")                                              \
  ROW(elliprf_with_partials, Carlson<Rf>, WithPartials, kCostly, "xxx->x")                         \
  ROW(elliprf_derivative, Carlson<Rf>, Derivative<kHighestDerivative>, kSeldom, "xxx->x", "in_x",  \
      "in_y", "in_z")                                                                              \
  ROW(elliprd, Carlson<Rd>, Value, kCostly, "xxx->x")                                              \
  ROW(elliprd_with_partials, Carlson<Rd>, WithPartials, kCostly, "xxx->x")                         \
  ROW(elliprd_derivative, Carlson<Rd>, Derivative<kHighestDerivative>, kSeldom, "xxx->x", "in_x",  \
      "in_y", "in_z")                                                                              \
  ROW(elliprg, Carlson<Rg>, Value, kCostly, "xxx->x")                                              \
  ROW(elliprg_with_partials, Carlson<Rg>, WithPartials, kCostly, "xxx->x")                         \
  ROW(elliprg_derivative, Carlson<Rg>, Derivative<kHighestDerivative>, kSeldom, "xxx->x", "in_x",  \
      "in_y", "in_z")                                                                              \
  ROW(elliprj, Carlson<Rj>, Value, kCostly, "xxxx->x")                                             \
  ROW(elliprj_with_partials, Carlson<Rj>, WithPartials, kCostly, "xxxx->x")                        \
  ROW(elliprj_derivative, Carlson<Rj>, Derivative<kHighestDerivative>, kSeldom, "xxxx->x", "in_x", \
      "in_y", "in_z", "in_p")
