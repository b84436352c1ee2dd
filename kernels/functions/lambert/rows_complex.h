// Lambert's W of a complex argument; runtime/row.h explains the columns.
#pragma once

#include "functions/lambert/complex.h"

#define SPECIALOPS_ROWS(ROW) ROW(complex_lambertw, ComplexLambertw, Value, kCostly, "z->z", "k")
