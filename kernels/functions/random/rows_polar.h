// The angles of directions; runtime/row.h explains the columns.
#pragma once

#include "functions/random/polar.h"
#include "methods/ladders.h"

namespace specialops {
using CircleRows = FunctionRows<DrawnAngle<true>>;
using SphereRows = FunctionRows<DrawnAngle<false>>;
}  // namespace specialops

#define SO_ANGLE_ROWS(ROW, stem, Rows)                           \
  SO_UP_TO_SLOPE(ROW, stem, Rows, kCostly, "cx->x", "dimension") \
  ROW(stem##_third_derivative, Rows, Derivative<3>, kSeldom, "cx->x", "dimension", "in_kappa")

#define SPECIALOPS_ROWS(ROW)                   \
  SO_ANGLE_ROWS(ROW, circle_angle, CircleRows) \
  SO_ANGLE_ROWS(ROW, sphere_angle, SphereRows)

SO_USES(Use("circle_angle").on_jets(), Use("sphere_angle").on_jets())
