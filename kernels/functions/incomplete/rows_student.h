// The cdf and quantile of Student's t; runtime/row.h explains the columns.
#pragma once

#include "functions/incomplete/ladders.h"
#include "functions/incomplete/student.h"

namespace specialops {
template <int kForm>
using StudentCdf = Member<Cdf<StudentDistribution>, kForm>;
template <int kForm>
using StudentQuantile = Member<Quantile<StudentDistribution>, kForm>;
}  // namespace specialops

#define SPECIALOPS_ROWS(ROW)                                                                       \
  ROW(stdtr, StudentCdf<kLower>, Value, kCostly, "xx->x")                                          \
  ROW(stdtrit, StudentQuantile<kLowerInverse>, Value, kCostly, "xx->x")                            \
  SO_DISTRIBUTION_ROWS(ROW, student, StudentDistribution, "xx->x", "in_df", "in_x")                \
  ROW(stdtrit_exp, StudentQuantile<kLowerInverseExp>, Value, kCostly, "xx->x")                     \
  ROW(log_stdtr, SymmetricLogCdf<StudentDistribution>, Value, kCostly, "xx->x")                    \
  ROW(log_stdtr_with_slopes, SymmetricLogCdf<StudentDistribution>, WithSlope, kCostly, "xx->x")    \
  ROW(log_stdtr_with_partials, SymmetricLogCdf<StudentDistribution>, WithPartials, kCostly,        \
      "xx->x")                                                                                     \
  SO_HESSIAN(ROW, log_stdtr, SymmetricLogCdf<StudentDistribution>, "xx->x")                        \
  SO_HIGHER_DERIVATIVES(ROW, log_stdtr, SymmetricLogCdf<StudentDistribution>, Derivative, "xx->x", \
                        "in_df", "in_t")                                                           \
  SO_INTERVAL_ROWS(ROW, log_stdtr_diff, StudentDistribution, "xxx->x", "in_df", "in_lo", "in_hi")

SO_USES(Use("stdtr", "student_cdf student").with(kLower),
        Use("stdtrit", "student_quantile student").with(kLowerInverse),
        Use("stdtrit_exp", "student_quantile student").with(kLowerInverseExp).up_to(kHighestInLog))
