// hyp0f1; runtime/row.h explains the columns.
#pragma once

#include "functions/hypergeometric/hyp0f1.h"
#include "functions/hypergeometric/ladders.h"

// The wide sums would otherwise claim every register; see runtime/cuda/registers.h.
#define SPECIALOPS_BLOCKS {5, 4}, {5, 4}

// One copy of each outlined function compiles sooner, and runs faster.
// nvrtc: --ptxas-options=-cloning=no

#define SPECIALOPS_ROWS(ROW)                                           \
  SO_HYPERGEOMETRIC_ROWS(ROW, hyp0f1, Hyp0f1, "px->x", "in_b", "in_x") \
  ROW(hyp0f1_mixed_derivative, Hyp0f1, Uneven<Derivative<1>>, kCostly, "px->x", "in_b", "in_x")

SO_USES(Use("hyp0f1").up_to(kAnyOrder))
