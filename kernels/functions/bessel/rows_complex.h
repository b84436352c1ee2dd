// Every Bessel function of a complex argument; runtime/row.h explains the columns.
#pragma once

#include "functions/bessel/complex/functions.h"
#include "methods/ladders.h"

// Their rare float64 path would otherwise claim far more registers; see runtime/cuda/registers.h.
#define SPECIALOPS_BLOCKS {6, 6}

#define SPECIALOPS_ROWS(ROW)                                                                   \
  SO_UP_TO_PARTIALS(ROW, complex_bessel, ComplexBesselFunction, "pz->z", "function", "form")   \
  SO_HESSIAN(ROW, complex_bessel, ComplexBesselFunction, "pz->z", "function", "form")          \
  ROW(complex_bessel_derivative, ComplexBesselFunction, Derivative<0>, kSeldom, "pz->z",       \
      "function", "form", "in_order", "in_z")                                                  \
  ROW(complex_bessel_third_derivative, ComplexBesselFunction, Derivative<3>, kSeldom, "pz->z", \
      "function", "form", "in_order", "in_z")

SO_USES(Use("complex_jn", "complex_bessel").with(ComplexBessel::kJ, ComplexBessel::kPlain),
        Use("complex_yn", "complex_bessel").with(ComplexBessel::kY, ComplexBessel::kPlain),
        Use("complex_jv", "complex_bessel").with(ComplexBessel::kJ, ComplexBessel::kPlain),
        Use("complex_yv", "complex_bessel").with(ComplexBessel::kY, ComplexBessel::kPlain),
        Use("complex_iv", "complex_bessel").with(ComplexBessel::kI, ComplexBessel::kPlain),
        Use("complex_kv", "complex_bessel").with(ComplexBessel::kK, ComplexBessel::kPlain),
        Use("complex_hankel1", "complex_bessel").with(ComplexBessel::kH1, ComplexBessel::kPlain),
        Use("complex_hankel2", "complex_bessel").with(ComplexBessel::kH2, ComplexBessel::kPlain),
        Use("complex_jve", "complex_bessel").with(ComplexBessel::kJ, ComplexBessel::kScaled),
        Use("complex_yve", "complex_bessel").with(ComplexBessel::kY, ComplexBessel::kScaled),
        Use("complex_ive", "complex_bessel").with(ComplexBessel::kI, ComplexBessel::kScaled),
        Use("complex_kve", "complex_bessel").with(ComplexBessel::kK, ComplexBessel::kScaled),
        Use("hankel1e", "complex_bessel").with(ComplexBessel::kH1, ComplexBessel::kScaled),
        Use("hankel2e", "complex_bessel").with(ComplexBessel::kH2, ComplexBessel::kScaled),
        Use("complex_spherical_jn", "complex_bessel")
            .with(ComplexBessel::kJ, ComplexBessel::kSpherical),
        Use("complex_spherical_yn", "complex_bessel")
            .with(ComplexBessel::kY, ComplexBessel::kSpherical),
        Use("complex_spherical_hankel1", "complex_bessel")
            .with(ComplexBessel::kH1, ComplexBessel::kSpherical),
        Use("complex_spherical_hankel2", "complex_bessel")
            .with(ComplexBessel::kH2, ComplexBessel::kSpherical))
