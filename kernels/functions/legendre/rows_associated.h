// The associated Legendre functions and the real harmonics; runtime/row.h explains the columns.
#pragma once

#include "functions/legendre/real_harmonics.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                                      \
  SO_UP_TO_SLOPE(ROW, assoc_legendre_p, AtOneDegree<AssociatedOrders>, kCostly, "nnx->x", "norm", \
                 "branch_cut")                                                                    \
  SO_WEIGHTED_DERIVATIVES(ROW, assoc_legendre_p, AtOneDegree<AssociatedOrders>, Itself, "nnx->x", \
                          "norm", "branch_cut", "in_z")                                           \
  SO_UP_TO_SLOPE(ROW, sph_legendre_p, AtOneDegree<SphericalOrders>, kCostly, "nnx->x")            \
  SO_WEIGHTED_DERIVATIVES(ROW, sph_legendre_p, AtOneDegree<SphericalOrders>, Itself, "nnx->x",    \
                          "in_theta")                                                             \
  ROW(associated_orders_with_slope, AssociatedOrders, Orders<WithSlope>, kCostly, "nnx->x",       \
      "norm", "branch_cut")                                                                       \
  SO_WEIGHTED_DERIVATIVES(ROW, associated_orders, AssociatedOrders, Orders, "nnx->x", "norm",     \
                          "branch_cut", "in_z")                                                   \
  SO_WEIGHTED_ORDERS(ROW, spherical_orders, SphericalOrders, "nnx->x", "in_theta")                \
  ROW(real_harmonics, RealHarmonics, Orders<Value>, kCostly, "xxx->x", "solid")                   \
  ROW(real_harmonics_with_partials, RealHarmonics, Orders<Gradient>, kCostly, "xxx->x", "solid")  \
  ROW(real_harmonics_hessian, RealHarmonics, Orders<Hessian>, kCostly, "xxx->x", "solid")

SO_USES(SO_WEIGHTED_USES(assoc_legendre_p), SO_WEIGHTED_USES(sph_legendre_p),
        SO_WEIGHTED_USES(associated_orders), SO_WEIGHTED_USES(spherical_orders))
