// The incomplete beta functions; runtime/row.h explains the columns.
#pragma once

#include "functions/incomplete/beta.h"
#include "functions/incomplete/ladders.h"

namespace specialops {
template <int kForm>
using BetaCdf = Member<Cdf<BetaDistribution>, kForm>;
template <int kForm>
using BetaQuantile = Member<Quantile<BetaDistribution>, kForm>;
}  // namespace specialops

#define SPECIALOPS_ROWS(ROW)                                                                    \
  ROW(betainc, BetaCdf<kLower>, Value, kCostly, "xxx->x")                                       \
  ROW(betaincc, BetaCdf<kUpper>, Value, kCostly, "xxx->x")                                      \
  ROW(log_betainc, BetaCdf<kLogLower>, Value, kCostly, "xxx->x")                                \
  ROW(log_betaincc, BetaCdf<kLogUpper>, Value, kCostly, "xxx->x")                               \
  ROW(betaincinv, BetaQuantile<kLowerInverse>, Value, kCostly, "xxx->x")                        \
  SO_DISTRIBUTION_ROWS(ROW, beta, BetaDistribution, "xxx->x", "in_a", "in_b", "in_x")           \
  ROW(betainccinv, BetaQuantile<kUpperInverse>, Value, kCostly, "xxx->x")                       \
  ROW(betaincinv_exp, BetaQuantile<kLowerInverseExp>, Value, kCostly, "xxx->x")                 \
  ROW(betainccinv_exp, BetaQuantile<kUpperInverseExp>, Value, kCostly, "xxx->x")                \
  SO_INTERVAL_ROWS(ROW, log_betainc_diff, BetaDistribution, "xxxx->x", "in_a", "in_b", "in_lo", \
                   "in_hi")

SO_USES(Use("betainc", "beta_cdf beta").with(kLower), Use("betaincc", "beta_cdf beta").with(kUpper),
        Use("log_betainc", "beta_cdf beta").with(kLogLower),
        Use("log_betaincc", "beta_cdf beta").with(kLogUpper),
        Use("betaincinv", "beta_quantile beta").with(kLowerInverse),
        Use("betainccinv", "beta_quantile beta").with(kUpperInverse),
        Use("betaincinv_exp", "beta_quantile beta").with(kLowerInverseExp).up_to(kHighestInLog),
        Use("betainccinv_exp", "beta_quantile beta").with(kUpperInverseExp).up_to(kHighestInLog))
