// Lambert's W and Wright's omega; runtime/row.h explains the columns.
#pragma once

#include "functions/lambert/wrightomega.h"

#define SPECIALOPS_ROWS(ROW)                          \
  ROW(lambertw, Lambertw, Value, kCheap, "x->x", "k") \
  ROW(wrightomega, Wrightomega, Value, kCheap, "x->x")
