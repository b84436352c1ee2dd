// Owen's T and the bivariate normal distribution; runtime/row.h explains the columns.
#pragma once

#include "functions/normal/bivariate_hessians.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                                 \
  SO_VALUE_AND_PARTIALS(ROW, owens_t, OwensT, "xx->x")                                       \
  SO_HESSIAN(ROW, owens_t, HessianBy<OwensHessian>, "xx->x")                                 \
  ROW(owens_t_derivative, OwensT, Derivative<3>, kSeldom, "xx->x", "in_h", "in_a")           \
  SO_VALUE_AND_PARTIALS(ROW, bivariate_ndtr, BivariateNdtr<false>, "xxx->x")                 \
  SO_VALUE_AND_PARTIALS(ROW, log_bivariate_ndtr, BivariateNdtr<true>, "xxx->x")              \
  SO_HESSIAN(ROW, bivariate_ndtr, HessianBy<BivariateHessian<false>>, "xxx->x")              \
  SO_HESSIAN(ROW, log_bivariate_ndtr, HessianBy<BivariateHessian<true>>, "xxx->x")           \
  ROW(bivariate_derivative, BivariateDerivative, Derivative<3>, kSeldom, "xxx->x", "is_log", \
      "in_h", "in_k", "in_rho")

SO_USES(Use("bivariate_ndtr", "bivariate").with(false),
        Use("log_bivariate_ndtr", "bivariate").with(true))
