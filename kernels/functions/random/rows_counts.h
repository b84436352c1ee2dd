// Draws of counts; runtime/row.h explains the columns.
#pragma once

#include "functions/random/counts.h"

#define SPECIALOPS_ROWS(ROW)                                                    \
  ROW(poisson_draw, PoissonDraw, Value, kMiddling, "bbbx->b", "stream", "bits") \
  ROW(binomial_draw, BinomialDraw, Value, kMiddling, "bbbcx->x", "stream")      \
  ROW(integer_binomial_draw, IntegerBinomialDraw, Value, kMiddling, "bbbcx->b", "stream", "bits")
