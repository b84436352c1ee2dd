// The gamma function and its quotients; runtime/row.h explains the columns.
#pragma once

#include "functions/gamma/hessians.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                                      \
  ROW(gamma, Gamma, Value, kCheap, "x->x")                                                        \
  ROW(gamma_with_slope, Gamma, WithSlope, kCostly, "x->x")                                        \
  ROW(rgamma, Rgamma, Value, kCheap, "x->x")                                                      \
  ROW(rgamma_with_slope, Rgamma, WithSlope, kCostly, "x->x")                                      \
  SO_HESSIAN(ROW, gamma, HessianBy<QuotientHessian<kGamma>>, "x->x")                              \
  SO_HESSIAN(ROW, rgamma, HessianBy<QuotientHessian<kRgamma>>, "x->x")                            \
  ROW(gamma_power_derivative, QuotientDerivative, Derivative<0>, kSeldom, "x->x", "form", "in_x") \
  SO_VALUE_AND_PARTIALS(ROW, poch, Poch, "xx->x")                                                 \
  SO_VALUE_AND_PARTIALS(ROW, log_poch, LogPoch, "xx->x")                                          \
  SO_HESSIAN(ROW, poch, HessianBy<QuotientHessian<kPoch>>, "xx->x")                               \
  SO_HESSIAN(ROW, log_poch, HessianBy<QuotientHessian<kLogPoch>>, "xx->x")                        \
  SO_HESSIAN(ROW, beta, HessianBy<QuotientHessian<kBeta>>, "xx->x")                               \
  SO_HESSIAN(ROW, betaln, HessianBy<QuotientHessian<kBetaln>>, "xx->x")                           \
  ROW(gamma_quotient_derivative, QuotientDerivative, Derivative<3>, kSeldom, "xx->x", "form",     \
      "in_first", "in_second")

SO_USES(Use("gamma", "gamma_power").with(kGamma), Use("rgamma", "gamma_power").with(kRgamma),
        Use("beta", "gamma_quotient").with(kBeta), Use("betaln", "gamma_quotient").with(kBetaln),
        Use("poch", "gamma_quotient").with(kPoch), Use("log_poch", "gamma_quotient").with(kLogPoch))
