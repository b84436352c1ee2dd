#pragma once

#include "runtime/cpu/loops.h"

namespace specialops::cpu {

// Some elements of a call of a sequence's row, whose operands are in padded columns.
template <class T>
struct SequenceBlock {
  SequenceLoop<T> loop;
  int lanes;
  const Signature& signature;
  const Call& call;
  const T* const* operands;
  T* panel;  // Aligned room for every entry of one pack, or null.
  int64_t begin;
  int size;
};

// They expand or contract the entries that a row's loop leaves.
struct Sequences {
  void (*float32)(const SequenceBlock<float>&);
  void (*float64)(const SequenceBlock<double>&);
};

}  // namespace specialops::cpu
