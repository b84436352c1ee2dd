// The Airy functions, together and apart; runtime/row.h explains the columns.
#pragma once

#include "functions/airy/airy.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                     \
  ROW(airy, AiryAll, Value, kCostly, "x->xxxx")                  \
  ROW(airy_ai, AiryFunctions<Airy::Ai>, Value, kCheap, "x->x")   \
  ROW(airy_aip, AiryFunctions<Airy::Aip>, Value, kCheap, "x->x") \
  ROW(airy_bi, AiryFunctions<Airy::Bi>, Value, kCheap, "x->x")   \
  ROW(airy_bip, AiryFunctions<Airy::Bip>, Value, kCheap, "x->x") \
  ROW(airy_ai_with_slope, AiryAiPair, Value, kCostly, "x->xx")   \
  ROW(airy_bi_with_slope, AiryBiPair, Value, kCostly, "x->xx")

SO_USES(Use("airy", "airy_ai").from_result(0), Use("airy", "airy_aip").from_result(1),
        Use("airy", "airy_bi").from_result(2), Use("airy", "airy_bip").from_result(3))
