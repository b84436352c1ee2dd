// The table of kernels, which both drivers expand.
#pragma once

#include "math/bessel01.h"
#include "math/bessel_integer.h"
#include "math/clipped.h"
#include "math/digamma.h"
#include "math/logit.h"
#include "math/maximum.h"
#include "math/polygamma.h"
#include "math/softplus.h"
#include "math/tanh.h"

// ROW(name, functor, operands, outputs, options...)
//   name      the FFI target is jax_specialops_<name>
//   functor   a class template over float and double, built from the options and called on packs
//   operands  a letter each: x is real, p is a real parameter, n is an int32 one. CUDA has a
//             second, faster kernel for calls in which every p and n is a scalar.
//   options   the names of its float64 attributes
// Exported programs hold a row's name, operands, outputs and options: never change a released one.
#define SPECIALOPS_KERNELS(ROW)                        \
  ROW(softplus, Softplus, "xp", 1, "threshold")        \
  ROW(logit, Logit, "x", 1, "eps")                     \
  ROW(clipped_exp, ClippedExp, "x", 1, "clip")         \
  ROW(clipped_log, ClippedLog, "x", 1, "floor")        \
  ROW(clipped_sigmoid, ClippedSigmoid, "x", 1, "clip") \
  ROW(tanh, Tanh, "x", 1)                              \
  ROW(maximum, Maximum, "xx", 1)                       \
  ROW(j0, J0, "x", 1)                                  \
  ROW(j1, J1, "x", 1)                                  \
  ROW(y0, Y0, "x", 1)                                  \
  ROW(y1, Y1, "x", 1)                                  \
  ROW(j0_with_slope, J0WithSlope, "x", 2)              \
  ROW(j1_with_slope, J1WithSlope, "x", 2)              \
  ROW(y0_with_slope, Y0WithSlope, "x", 2)              \
  ROW(y1_with_slope, Y1WithSlope, "x", 2)              \
  ROW(jn, Jn, "nx", 1, "derivative")                   \
  ROW(yn, Yn, "nx", 1, "derivative")                   \
  ROW(digamma, Digamma, "x", 1)                        \
  ROW(polygamma, Polygamma, "nx", 1)
