// The polylogarithm and the Fermi-Dirac integral; runtime/row.h explains the columns.
#pragma once

#include "functions/polylog/fermi_dirac.h"
#include "functions/polylog/polylogarithm.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                            \
  SO_UP_TO_PARTIALS(ROW, polylog, Polylog, "px->x")                                     \
  SO_HESSIAN(ROW, polylog, HessianBy<PolylogHessian>, "px->x")                          \
  SO_HIGHER_DERIVATIVES(ROW, polylog, Polylog, Derivative, "px->x", "in_order", "in_x") \
  SO_UP_TO_PARTIALS(ROW, fermi_dirac, FermiDirac, "px->x")                              \
  SO_HESSIAN(ROW, fermi_dirac, HessianBy<FermiDiracHessian>, "px->x")                   \
  SO_HIGHER_DERIVATIVES(ROW, fermi_dirac, FermiDirac, Derivative, "px->x", "in_order", "in_x")
