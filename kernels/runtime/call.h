// One call of a kernel, free of XLA's types. NVRTC reads this too.
#pragma once

#if !defined(__CUDACC_RTC__)
#include <cstddef>
#include <cstdint>
#endif

#include "runtime/broadcast.h"
#include "runtime/signature.h"

namespace specialops {

#if defined(__CUDACC_RTC__)
using Int64 = long long;
#else
using Int64 = int64_t;
#endif

// Python expands the operands of a call that has more.
constexpr int kMaxGroups = 8;

// Of a real buffer's elements, or of the two parts of a complex one's. An operand of kPositions
// has no data: each of its elements is its own offset, in the bits of a real.
enum class Dtype { kFloat16, kBfloat16, kFloat32, kFloat64, kInt32, kPositions };

struct Operand {
  const void* data;
  Dtype dtype;
  int spans;  // A bit for each group (broadcast.h).
};

struct Output {
  void* data;
  Dtype dtype;
};

// How a call uses a row that gives a run of orders. A table has an element's entries along its last
// axis, and the factors or the sums have the chosen partials along theirs, which is stored first.
//   expanding     the output is a table: one partial, or the sum of each times its factor
//   contracting   the output has each partial's sum over the entries, weighted by a table
// The factors, or that table, follow the row's own operands. A zero in them gives a zero term.
struct Sequence {
  int count;   // Of an element's entries.
  int chosen;  // A bit for each of the row's partials.
  bool contracts, has_factors;
  bool is_leading;  // Whether the table, which is then whole, is stored with its entries first.
};

struct Call {
  bool is_float64;  // Then so is every buffer but the integers, and otherwise none is.
  int groups;       // At least 1.
  Int64 size;
  Operand operands[kMaxOperands];
  Output outputs[kMaxOutputs];
  Extent extents[kMaxGroups];
  double options[kMaxOptions];
  Sequence sequence;

  SO_MEMBER bool is_scalar(int i) const { return operands[i].spans == 0; }
  SO_MEMBER bool is_whole(int i) const { return operands[i].spans == (1 << groups) - 1; }
  // A row is the elements of the last group.
  SO_MEMBER bool spans_rows(int i) const { return operands[i].spans >> (groups - 1); }
  SO_MEMBER Int64 row_length() const { return extents[groups - 1].size; }

  // Where operand i holds this element of the result.
  SO_MEMBER Int64 offset(int i, Int64 element) const {
    if (is_whole(i)) return element;
    if (is_scalar(i)) return 0;
    const Uint64 spans = operands[i].spans;
    if (size >> 31) return broadcast_offset<false, Uint64>(extents, groups, spans, element);
    return broadcast_offset<false, Uint32>(extents, groups, spans, element);
  }
};

// What a table compiles to. It is constant data, so no code runs to make it.
template <class Item>
struct Table {
  const Item* items;
  size_t count;
};

// The symbol of the table that is being compiled: activations_table, ...
#define SO_PASTE(a, b) a##b
#define SO_TABLE_SYMBOL(name) SO_PASTE(name, _table)
#define SO_EXPORT_TABLE(Item, items) \
  extern const Table<Item> SO_TABLE_SYMBOL(SPECIALOPS_TABLE) = {items, sizeof(items) / sizeof(Item)}

}  // namespace specialops
