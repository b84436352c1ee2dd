// What the polynomials lend to others: their recurrences, and a polynomial times a weight.
#pragma once

#include "functions/polynomials/weighted.h"
