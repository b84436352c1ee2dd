// The ladders that every distribution has.
#pragma once

#include "methods/distribution/functions.h"
#include "methods/ladders.h"

// All its cdfs and quantiles share these, and the option "form" says which is meant. The further
// arguments name the orders of a derivative.
#define SO_DISTRIBUTION_ROWS(ROW, name, Law, letters, ...)                                  \
  ROW(name##_cdf_with_slope, Cdf<Law>, WithSlope, kCostly, letters, "form")                 \
  ROW(name##_cdf_with_partials, Cdf<Law>, WithPartials, kCostly, letters, "form")           \
  SO_HESSIAN(ROW, name##_cdf, Cdf<Law>, letters, "form")                                    \
  ROW(name##_quantile_with_slope, Quantile<Law>, WithSlope, kCostly, letters, "form")       \
  ROW(name##_quantile_with_partials, Quantile<Law>, WithPartials, kCostly, letters, "form") \
  SO_HESSIAN(ROW, name##_quantile, Quantile<Law>, letters, "form")                          \
  SO_HIGHER_DERIVATIVES(ROW, name, DistributionFunction<Law>, Derivative, letters, "form",  \
                        __VA_ARGS__)

#define SO_INTERVAL_ROWS(ROW, stem, Law, letters, ...)                        \
  ROW(stem, LogInterval<Law>, Value, kCostly, letters)                        \
  ROW(stem##_with_slopes, LogInterval<Law>, WithEndSlopes, kCostly, letters)  \
  ROW(stem##_with_partials, LogInterval<Law>, WithPartials, kCostly, letters) \
  SO_HESSIAN(ROW, stem, LogInterval<Law>, letters)                            \
  SO_HIGHER_DERIVATIVES(ROW, stem, LogInterval<Law>, EndsDerivative, letters, __VA_ARGS__)
