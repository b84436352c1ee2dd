// J and Y of any order; runtime/row.h explains the columns.
#pragma once

#include "functions/bessel/integer_order.h"
#include "methods/ladders.h"

// Their rare float64 path would otherwise claim 72 to 88 registers; see runtime/cuda/registers.h.
#define SPECIALOPS_BLOCKS {10, 10}

#define SPECIALOPS_ROWS(ROW)                                                                       \
  ROW(jn, IntegerOrder<Bessel::J>, Derivative<0>, kCostly, "nx->x", "derivative")                  \
  ROW(yn, IntegerOrder<Bessel::Y>, Derivative<0>, kCostly, "nx->x", "derivative")                  \
  ROW(jv, Jv, Value, kCostly, "px->x")                                                             \
  ROW(yv, Yv, Value, kCostly, "px->x")                                                             \
  ROW(cylinder_with_slope, CylinderFunction<false>, WithSlope, kCostly, "px->x", "function")       \
  ROW(cylinder_with_partials, CylinderFunction<false>, WithPartials, kCostly, "px->x", "function") \
  SO_HESSIAN(ROW, cylinder, CylinderFunction<false>, "px->x", "function")                          \
  SO_HIGHER_DERIVATIVES(ROW, cylinder, CylinderFunction<false>, Derivative, "px->x", "function",   \
                        "in_order", "in_x")                                                        \
  ROW(spherical_jn, SphericalJ, Value, kCostly, "nx->x")                                           \
  ROW(spherical_yn, SphericalY, Value, kCostly, "nx->x")                                           \
  ROW(spherical_with_slope, CylinderFunction<true>, WithSlope, kCostly, "nx->x", "function")       \
  ROW(spherical_derivative, CylinderFunction<true>, Derivative<0>, kCostly, "nx->x", "function",   \
      "in_x")

SO_USES(Use("jn").up_to(kAnyOrder), Use("yn").up_to(kAnyOrder),
        Use("jv", "cylinder").with(Bessel::J).up_to(kAnyOrder),
        Use("yv", "cylinder").with(Bessel::Y).up_to(kAnyOrder),
        Use("spherical_jn", "spherical").with(Bessel::J),
        Use("spherical_yn", "spherical").with(Bessel::Y))
