// The activations; runtime/row.h explains the columns.
#pragma once

#include "functions/activations/clipped.h"
#include "functions/activations/logit.h"
#include "functions/activations/maximum.h"
#include "functions/activations/softplus.h"
#include "functions/activations/tanh.h"

#define SPECIALOPS_ROWS(ROW)                                                               \
  ROW(softplus, Softplus<T>, Value, kStreaming, "xp->x", "threshold")                      \
  ROW(softplus_with_partials, Softplus<T>, WithPartials, kStreaming, "xp->x", "threshold") \
  ROW(logit, Logit<T>, Value, kStreaming, "x->x", "eps")                                   \
  ROW(clipped_exp, ClippedExp<T>, Value, kStreaming, "x->x", "clip")                       \
  ROW(clipped_log, ClippedLog<T>, Value, kStreaming, "x->x", "floor")                      \
  ROW(clipped_sigmoid, ClippedSigmoid<T>, Value, kStreaming, "x->x", "clip")               \
  ROW(tanh, Tanh<T>, Value, kStreaming, "x->x")                                            \
  ROW(maximum, Maximum, Value, kStreaming, "xx->x")
