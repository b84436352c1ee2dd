// Written by tools/generate.py from tools/fits/random/polar.py. Do not edit.
// clang-format off
#pragma once

#include "numbers/pack.h"

namespace specialops {

constexpr int kShortRuleNodes = 13;

// On [0, 1]
SO_INLINE double short_rule_node(int index) {
  static constexpr double kTable[] = {
      0.007908472640705926, 0.04120080038851102, 0.09921095463334505, 0.17882533027982989,
      0.2757536244817766, 0.3847708420224326, 0.5, 0.6152291579775674, 0.7242463755182235,
      0.8211746697201701, 0.9007890453666549, 0.958799199611489, 0.9920915273592941};
  return kTable[index];
}

// They add up to 1
SO_INLINE double short_rule_weight(int index) {
  static constexpr double kTable[] = {
      0.02024200238265794, 0.046060749918864226, 0.06943675510989362, 0.08907299038097287,
      0.10390802376844425, 0.11314159013144862, 0.11627577661543695, 0.11314159013144862,
      0.10390802376844425, 0.08907299038097287, 0.06943675510989362, 0.046060749918864226,
      0.02024200238265794};
  return kTable[index];
}

}  // namespace specialops
