// J and Y of any order; rows.h explains the columns.
#pragma once

#include "math/bessel_integer.h"

#define SPECIALOPS_KERNELS(ROW)      \
  ROW(jn, Jn, "nx", 1, "derivative") \
  ROW(yn, Yn, "nx", 1, "derivative")
