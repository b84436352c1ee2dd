// The exponential integral of a complex argument; runtime/row.h explains the columns.
#pragma once

#include "functions/integrals/complex.h"

#define SPECIALOPS_ROWS(ROW) ROW(complex_exp1, ComplexExp1, Value, kCostly, "z->z")
