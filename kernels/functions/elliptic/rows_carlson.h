// Carlson's symmetric integrals; runtime/row.h explains the columns.
#pragma once

#include "functions/elliptic/carlson.h"
#include "methods/ladders.h"

// Their rare float64 path would otherwise claim far more registers; see runtime/cuda/registers.h.
#define SPECIALOPS_BLOCKS {6, 6}

#define SPECIALOPS_ROWS(ROW)                                                                       \
  SO_VALUE_AND_PARTIALS(ROW, elliprc, Carlson<Rc>, "xx->x")                                        \
  SO_HESSIAN(ROW, elliprc, Carlson<Rc>, "xx->x")                                                   \
  ROW(elliprc_derivative, Carlson<Rc>, Derivative<kHighestDerivative>, kSeldom, "xx->x", "in_x",   \
      "in_y")                                                                                      \
  SO_VALUE_AND_PARTIALS(ROW, elliprf, Carlson<Rf>, "xxx->x")                                       \
  SO_HESSIAN(ROW, elliprf, Carlson<Rf>, "xxx->x")                                                  \
  ROW(elliprf_derivative, Carlson<Rf>, Derivative<kHighestDerivative>, kSeldom, "xxx->x", "in_x",  \
      "in_y", "in_z")                                                                              \
  SO_VALUE_AND_PARTIALS(ROW, elliprd, Carlson<Rd>, "xxx->x")                                       \
  SO_HESSIAN(ROW, elliprd, Carlson<Rd>, "xxx->x")                                                  \
  ROW(elliprd_derivative, Carlson<Rd>, Derivative<kHighestDerivative>, kSeldom, "xxx->x", "in_x",  \
      "in_y", "in_z")                                                                              \
  SO_VALUE_AND_PARTIALS(ROW, elliprg, Carlson<Rg>, "xxx->x")                                       \
  SO_HESSIAN(ROW, elliprg, Carlson<Rg>, "xxx->x")                                                  \
  ROW(elliprg_derivative, Carlson<Rg>, Derivative<kHighestDerivative>, kSeldom, "xxx->x", "in_x",  \
      "in_y", "in_z")                                                                              \
  SO_VALUE_AND_PARTIALS(ROW, elliprj, Carlson<Rj>, "xxxx->x")                                      \
  SO_HESSIAN(ROW, elliprj, Carlson<Rj>, "xxxx->x")                                                 \
  ROW(elliprj_derivative, Carlson<Rj>, Derivative<kHighestDerivative>, kSeldom, "xxxx->x", "in_x", \
      "in_y", "in_z", "in_p")
