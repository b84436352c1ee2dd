// Every Bessel function of a complex argument; runtime/row.h explains the columns.
#pragma once

#include "functions/bessel/complex/functions.h"

// Their rare float64 path would otherwise claim far more registers; see runtime/cuda/any_element.h.
#define SPECIALOPS_BLOCKS {6, 6}

#define SPECIALOPS_ROWS(ROW)                                                                     \
  ROW(complex_bessel, ComplexBesselFunction, Value, kCostly, "pz->z", "function", "form")        \
  ROW(complex_bessel_with_slope, ComplexBesselFunction, WithSlope, kCostly, "pz->z", "function", \
      "form")                                                                                    \
  ROW(complex_bessel_with_partials, ComplexBesselFunction, WithPartials, kCostly, "pz->z",       \
      "function", "form")                                                                        \
  ROW(complex_bessel_derivative, ComplexBesselFunction, Derivative<0>, kSeldom, "pz->z",         \
      "function", "form", "in_order", "in_z")                                                    \
  ROW(complex_bessel_third_derivative, ComplexBesselFunction, Derivative<3>, kSeldom, "pz->z",   \
      "function", "form", "in_order", "in_z")
