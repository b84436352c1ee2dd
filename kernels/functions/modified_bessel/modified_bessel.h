// What other families may use of the modified Bessel functions.
#pragma once

#include "functions/modified_bessel/low_orders.h"
