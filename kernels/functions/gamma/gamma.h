// What the gamma family lends to others: log gamma, its differences, the parts of the gamma
// function that can be differentiated, the saddle-point form of its density, and log_of_integer.
#pragma once

#include "functions/gamma/deviance.h"
#include "functions/gamma/gammaln.h"
#include "functions/gamma/generated/zeta.h"
#include "functions/gamma/parts.h"
#include "functions/gamma/poisson_term.h"
#include "functions/gamma/rising.h"
