// What other families may use of the incomplete functions: the distributions and their solver.
#pragma once

#include "functions/incomplete/beta.h"
#include "functions/incomplete/gamma.h"
#include "methods/distribution/quantile.h"
