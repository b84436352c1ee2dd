// Uniform, normal and gamma draws, and those made of gamma draws; runtime/row.h explains the
// columns.
#pragma once

#include "functions/random/gamma_family.h"
#include "methods/ladders.h"

#define SPECIALOPS_ROWS(ROW)                                                         \
  ROW(uniform_draw, UniformDraw, Value, kCheap, "bbb->x", "stream")                  \
  ROW(normal_draw, NormalDraw, Value, kCheap, "bbb->x", "stream")                    \
  SO_UP_TO_SLOPE(ROW, gamma_draw, GammaDraw, kMiddling, "bbbx->x", "stream", "form") \
  SO_UP_TO_SLOPE(ROW, t_draw, StudentDraw, kMiddling, "bbbx->x", "stream")           \
  ROW(beta_draw, BetaDraw, Value, kMiddling, "bbbxx->x", "stream")                   \
  ROW(beta_draw_with_partials, BetaDraw, WithPartials, kMiddling, "bbbxx->x", "stream")
