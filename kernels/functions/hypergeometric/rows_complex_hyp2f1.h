// hyp2f1 of a complex argument; runtime/row.h explains the columns.
#pragma once

#include "functions/hypergeometric/hyp2f1.h"
#include "functions/hypergeometric/ladders.h"

// The wide sums would otherwise claim every register; see runtime/cuda/registers.h.
#define SPECIALOPS_BLOCKS {4, 2}, {5, 2}

// One copy of each outlined function compiles sooner, and runs faster.
// nvrtc: --ptxas-options=-cloning=no

#define SPECIALOPS_ROWS(ROW)                                                                    \
  SO_HYPERGEOMETRIC_ROWS(ROW, complex_hyp2f1, ComplexHyp2f1, "pppz->z", "in_a", "in_b", "in_c", \
                         "in_z")

SO_USES(Use("complex_hyp2f1").up_to(kAnyOrder))
