// hyp0f1; runtime/row.h explains the columns.
#pragma once

#include "functions/hypergeometric/hyp0f1.h"
#include "methods/ladders.h"

// The wide sums would otherwise claim every register; see runtime/cuda/registers.h.
#define SPECIALOPS_BLOCKS {5, 4}, {5, 4}

// One copy of each outlined function compiles sooner, and runs faster.
// nvrtc: --ptxas-options=-cloning=no

#define SPECIALOPS_ROWS(ROW)                                                            \
  SO_UP_TO_PARTIALS(ROW, hyp0f1, Hyp0f1, "px->x")                                       \
  ROW(hyp0f1_derivative, Hyp0f1, Derivative<0>, kSeldom, "px->x", "in_b", "in_x")       \
  ROW(hyp0f1_mixed_derivative, Hyp0f1, Derivative<1>, kSeldom, "px->x", "in_b", "in_x") \
  ROW(hyp0f1_third_derivative, Hyp0f1, Derivative<3>, kSeldom, "px->x", "in_b", "in_x")

SO_USES(Use("hyp0f1").up_to(kAnyOrder))
