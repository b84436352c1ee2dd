// The incomplete gamma functions; runtime/row.h explains the columns.
#pragma once

#include "functions/incomplete/gamma.h"
#include "functions/incomplete/ladders.h"

namespace specialops {
template <int kForm>
using GammaCdf = Member<Cdf<GammaDistribution>, kForm>;
template <int kForm>
using GammaQuantile = Member<Quantile<GammaDistribution>, kForm>;
}  // namespace specialops

#define SPECIALOPS_ROWS(ROW)                                                      \
  ROW(gammainc, GammaCdf<kLower>, Value, kCostly, "xx->x")                        \
  ROW(gammaincc, GammaCdf<kUpper>, Value, kCostly, "xx->x")                       \
  ROW(log_gammainc, GammaCdf<kLogLower>, Value, kCostly, "xx->x")                 \
  ROW(log_gammaincc, GammaCdf<kLogUpper>, Value, kCostly, "xx->x")                \
  ROW(gammaincinv, GammaQuantile<kLowerInverse>, Value, kCostly, "xx->x")         \
  ROW(gammainccinv, GammaQuantile<kUpperInverse>, Value, kCostly, "xx->x")        \
  SO_DISTRIBUTION_ROWS(ROW, gamma, GammaDistribution, "xx->x", "in_a", "in_x")    \
  ROW(gammaincinv_exp, GammaQuantile<kLowerInverseExp>, Value, kCostly, "xx->x")  \
  ROW(gammainccinv_exp, GammaQuantile<kUpperInverseExp>, Value, kCostly, "xx->x") \
  SO_INTERVAL_ROWS(ROW, log_gammainc_diff, GammaDistribution, "xxx->x", "in_a", "in_lo", "in_hi")

SO_USES(Use("gammainc", "gamma_cdf gamma").with(kLower),
        Use("gammaincc", "gamma_cdf gamma").with(kUpper),
        Use("log_gammainc", "gamma_cdf gamma").with(kLogLower),
        Use("log_gammaincc", "gamma_cdf gamma").with(kLogUpper),
        Use("gammaincinv", "gamma_quantile gamma").with(kLowerInverse),
        Use("gammainccinv", "gamma_quantile gamma").with(kUpperInverse),
        Use("gammaincinv_exp", "gamma_quantile gamma").with(kLowerInverseExp).up_to(kHighestInLog),
        Use("gammainccinv_exp", "gamma_quantile gamma").with(kUpperInverseExp).up_to(kHighestInLog))
