// hyp2f1; runtime/row.h explains the columns.
#pragma once

#include "functions/hypergeometric/hyp2f1.h"
#include "functions/hypergeometric/ladders.h"

// The wide sums would otherwise claim every register; see runtime/cuda/registers.h.
#define SPECIALOPS_BLOCKS {5, 2}, {5, 3}

// One copy of each outlined function compiles sooner, and runs faster.
// nvrtc: --ptxas-options=-cloning=no

#define SPECIALOPS_ROWS(ROW) \
  SO_HYPERGEOMETRIC_ROWS(ROW, hyp2f1, Hyp2f1, "pppx->x", "in_a", "in_b", "in_c", "in_z")

SO_USES(Use("hyp2f1").up_to(kAnyOrder))
