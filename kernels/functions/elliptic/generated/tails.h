// Written by tools/generate.py from tools/fits/elliptic/tails.py. Do not edit.
// clang-format off
#pragma once

#include "numbers/pack.h"

namespace specialops {

constexpr double kSingleNodeRatio = 2.5;
constexpr double kSingleNodeStep = 0.9162907318741551;
constexpr int kSingleTailNodes = 3;

// Each node and its weight, for a sum like sqrt(t) and then for one like t
SO_INLINE double tail_rule_single(int index) {
  static constexpr double kTable[] = {
      0.018415090648446857, 4.281148946450229, 0.14644128499802012, 1.3165088269828569,
      0.3996552357887572, 1.0060393312197526, 0.0326956758510171, 2.6921380055893374,
      0.1538616352822521, 1.1571671883507093, 0.3999088542802646, 1.0017326570978042};
  return kTable[index];
}

constexpr double kDoubleNodeRatio = 1.625;
constexpr double kDoubleNodeStep = 0.4855078157817008;
constexpr int kDoubleTailNodes = 8;

// Each node and its weight, for a sum like sqrt(t) and then for one like t
SO_INLINE double tail_rule_double(int index) {
  static constexpr double kTable[] = {
      0.0021555673178350197, 8.20033842921488, 0.018681110272215688, 2.628698308224484,
      0.04817478540651797, 1.4681023344886, 0.08731412999736451, 1.066822556202333,
      0.14337670494341068, 1.0023078678929842, 0.2330447574006028, 1.000016115786759,
      0.3786982243045936, 1.000000022858356, 0.6153846153844844, 1.000000000004501,
      0.004421580630378628, 5.229008954655123, 0.022240367677625737, 2.200998238040625,
      0.0504992240170507, 1.3164395624063154, 0.08782200478834629, 1.0339477606969218,
      0.14340061216571456, 1.0008128267683296, 0.2330449869760576, 1.0000041316268258,
      0.37869822474978043, 1.0000000044173942, 0.6153846153845964, 1.0000000000006655};
  return kTable[index];
}

}  // namespace specialops
