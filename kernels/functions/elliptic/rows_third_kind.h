// The integrals of the third kind; runtime/row.h explains the columns.
#pragma once

#include "functions/elliptic/cel.h"
#include "methods/ladders.h"

// Their rare float64 path would otherwise claim far more registers; see runtime/cuda/registers.h.
#define SPECIALOPS_BLOCKS {8, 8}, {5, 5}

#define SO_THIRD_KIND_ROWS(ROW, stem, Form, letters, ...)                                   \
  SO_VALUE_AND_PARTIALS(ROW, stem, ThirdKind<Form>, letters)                                \
  SO_HESSIAN(ROW, stem, ThirdKind<Form>, letters)                                           \
  ROW(stem##_derivative, ThirdKind<Form>, Derivative<kHighestDerivative>, kSeldom, letters, \
      __VA_ARGS__)

#define SPECIALOPS_ROWS(ROW)                                                                   \
  SO_THIRD_KIND_ROWS(ROW, ellippi, CompleteThirdKind, "xx->x", "in_n", "in_m")                 \
  SO_THIRD_KIND_ROWS(ROW, ellippiinc, IncompleteThirdKind, "xxx->x", "in_n", "in_phi", "in_m") \
  SO_THIRD_KIND_ROWS(ROW, cel, Bulirsch, "xxxx->x", "in_kc", "in_p", "in_a", "in_b")
