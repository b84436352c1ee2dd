// What J and Y lend to other families: themselves, and their names, limits, series and Debye's
// sums.
#pragma once

#include "functions/bessel/debye.h"
#include "functions/bessel/kind.h"
#include "functions/bessel/limits.h"
#include "functions/bessel/real_order.h"
#include "functions/bessel/series.h"
