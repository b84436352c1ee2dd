// What other families may use of the classical integrals: E_v at a real order.
#pragma once

#include "functions/integrals/real_order.h"
