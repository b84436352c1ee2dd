// Moves elements between a call's buffers and the real columns of type T that a loop works on.
#pragma once

#include <algorithm>
#include <type_traits>

#include "numbers/count.h"
#include "numbers/pack.h"
#include "runtime/cpu/loops.h"

namespace specialops::cpu {

// The most elements that are moved at once.
constexpr int kBlock = 2048;

// A real buffer, or one part of a complex one.
struct Column {
  int array;
  int part, parts;
  bool is_rounding = false;  // It holds what a count loses on its way to T.
};

// Of this many arrays, whose kinds repeat. It returns how many there are.
inline int list_columns(Kinds kinds, int arrays, Column* columns) {
  int count = 0;
  for (int i = 0; i < arrays; ++i) {
    const char letter = kinds.letters[i % kinds.count];
    const int parts = letter == 'z' ? 2 : 1;
    for (int part = 0; part < parts; ++part) columns[count++] = {i, part, parts};
    if (letter == 'c') columns[count++] = {i, 0, 1, true};
  }
  return count;
}

template <class T>
class Columns {
 public:
  Columns(const Call& call, const Conversions& conversions)
      : call_(call), conversions_(conversions) {}

  // Whether a loop can use the buffer itself.
  static bool is_native(Dtype dtype, Column column) {
    return column.parts == 1 && !column.is_rounding &&
           dtype == (sizeof(T) == 8 ? Dtype::kFloat64 : Dtype::kFloat32);
  }

  // What an operand gives to `count` elements of the result.
  void gather(Column column, int64_t begin, int count, T* to) const {
    const int i = column.array;
    if (call_.is_whole(i)) return read(column, begin, count, to);
    const int distinct = static_cast<int>(std::min<int64_t>(count, period(i)));
    const int64_t row = call_.row_length();
    for (int64_t done = 0, left = row - begin % row; done < distinct; done += left, left = row) {
      const int run = static_cast<int>(std::min(left, distinct - done));
      read(column, call_.offset(i, begin + done), call_.spans_rows(i) ? run : 1, to + done);
      if (!call_.spans_rows(i)) std::fill_n(to + done + 1, run - 1, to[done]);
    }
    for (int done = distinct; done < count; done *= 2) {
      std::copy_n(to, std::min(done, count - done), to + done);
    }
  }

  void scatter(Column column, int64_t begin, int count, const T* from) const {
    void* const data = call_.outputs[column.array].data;
    const Dtype dtype = call_.outputs[column.array].dtype;
    const auto write = [&](auto* array) {
      array += begin * column.parts + column.part;
      for (int i = 0; i < count; ++i) array[i * column.parts] = from[i];
    };
    if (dtype == Dtype::kFloat64) return write(static_cast<double*>(data));
    if (dtype == Dtype::kFloat32) return write(static_cast<float*>(data));
    const ToHalf narrow =
        dtype == Dtype::kFloat16 ? conversions_.narrow_float16 : conversions_.narrow_bfloat16;
    if constexpr (std::is_same_v<T, float>) {
      narrow(from, static_cast<uint16_t*>(data) + begin, count);
    } else {
      float singles[kBlock];
      std::copy_n(from, count, singles);
      narrow(singles, static_cast<uint16_t*>(data) + begin, count);
    }
  }

 private:
  // After this many elements of the result, a broadcast operand repeats itself.
  int64_t period(int operand) const {
    int64_t elements = 1;
    for (int g = 0; g < call_.groups; ++g) {
      if (call_.operands[operand].spans & ((2 << g) - 1)) elements *= call_.extents[g].size;
    }
    return elements;
  }

  void read(Column column, int64_t offset, int count, T* to) const {
    const void* const data = call_.operands[column.array].data;
    const Dtype dtype = call_.operands[column.array].dtype;
    if (column.is_rounding) {
      if (dtype != Dtype::kInt32) return void(std::fill_n(to, count, T(0)));
      const int32_t* const counts = static_cast<const int32_t*>(data) + offset;
      for (int i = 0; i < count; ++i) to[i] = lost_in_rounding<T>(counts[i]);
      return;
    }
    if (dtype == Dtype::kPositions) {
      for (int i = 0; i < count; ++i) to[i] = with_bits<T>(offset + i);
      return;
    }
    const auto convert = [&](const auto* array) {
      if (column.parts == 1) return void(std::copy_n(array + offset, count, to));
      for (int i = 0; i < count; ++i) to[i] = array[2 * (offset + i) + column.part];
    };
    if (dtype == Dtype::kFloat64) return convert(static_cast<const double*>(data));
    if (dtype == Dtype::kFloat32) return convert(static_cast<const float*>(data));
    if (dtype == Dtype::kInt32) return convert(static_cast<const int32_t*>(data));
    const FromHalf widen =
        dtype == Dtype::kFloat16 ? conversions_.widen_float16 : conversions_.widen_bfloat16;
    if constexpr (std::is_same_v<T, float>) {
      widen(static_cast<const uint16_t*>(data) + offset, to, count);
    } else {
      float singles[kBlock];
      widen(static_cast<const uint16_t*>(data) + offset, singles, count);
      std::copy_n(singles, count, to);
    }
  }

  const Call& call_;
  const Conversions& conversions_;
};

}  // namespace specialops::cpu
