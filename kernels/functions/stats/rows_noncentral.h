// The noncentral laws; runtime/row.h explains the columns. The option is a Quantity.
#pragma once

#include "functions/stats/noncentral_t.h"
#include "methods/ladders.h"

#define SO_NONCENTRAL_ROWS(ROW, stem, Function, letters, ...)                                   \
  ROW(stem, FunctionRows<Function>, Value, kCostly, letters, "quantity")                        \
  ROW(stem##_with_partials, FunctionRows<Function>, WithPartials, kCostly, letters, "quantity") \
  ROW(stem##_hessian, FunctionRows<Function>, Hessian, kCostly, letters, "quantity")            \
  ROW(stem##_third_derivative, FunctionRows<Function>, Derivative<3>, kSeldom, letters,         \
      "quantity", __VA_ARGS__)

#define SPECIALOPS_ROWS(ROW)                                                                 \
  SO_NONCENTRAL_ROWS(ROW, ncx2_log, NoncentralChiSquare, "xxx->x", "in_df", "in_nc", "in_x") \
  SO_NONCENTRAL_ROWS(ROW, rice_log, RiceTail, "xx->x", "in_b", "in_x")                       \
  SO_NONCENTRAL_ROWS(ROW, skellam_log, Skellam, "ccxx->x", "in_mu1", "in_mu2")               \
  SO_NONCENTRAL_ROWS(ROW, ncf_log, NoncentralFisher, "xxxx->x", "in_dfn", "in_dfd", "in_nc", \
                     "in_x")                                                                 \
  SO_NONCENTRAL_ROWS(ROW, nct_log, NoncentralStudent, "xxx->x", "in_df", "in_nc", "in_x")

SO_USES(Use("ncx2_log").on_jets(), Use("rice_log").on_jets(), Use("skellam_log").on_jets(),
        Use("ncf_log").on_jets(), Use("nct_log").on_jets())
