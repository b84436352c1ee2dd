// What other families may use of the laws' kernels: their protocol, and quadrature.
#pragma once

#include "functions/stats/protocol.h"
#include "functions/stats/quadrature.h"
