// LongFloat: one number of up to several hundred bits, for the rare sum that cancels too far for a
// Doubled. It has a Pack's arithmetic and a vast range, but no infinity and no NaN.
//
// It points to its digits, which are in scratch memory and are shared by its copies. So it can have
// a value only inside with_long_floats.
#pragma once

#include "numbers/long_digits.h"
#include "numbers/scratch.h"

namespace specialops {

// A constant is exact in these, and leaves the limit to the other operand.
constexpr int kDigitsOfConstant = 3;

// Those that nothing points to are in a list, which starts at the scratch cursor. A null one is 0.
template <int kCapacity>
struct alignas(16) LongCell {
  LongDigits<kCapacity> digits;
  int owners;
  LongCell* next;
};

// Once the cells have run out the cursor stays null, and every result is 0.
template <int kCapacity>
SO_INLINE LongCell<kCapacity>* new_cell(const LongDigits<kCapacity>& digits) {
  void*& cursor = scratch_cursor();
  const auto cell = static_cast<LongCell<kCapacity>*>(cursor);
  if (cell) cursor = cell->next, *cell = {digits, 1, nullptr};
  return cell;
}

template <int kCapacity>
SO_OUTLINE void release(LongCell<kCapacity>* cell) {
  if (!cell || --cell->owners > 0) return;
  if (void*& cursor = scratch_cursor())
    cell->next = static_cast<LongCell<kCapacity>*>(cursor), cursor = cell;
}

// On CUDA a copy takes a few wide loads, where a load for each digit would not coalesce.
template <int kCapacity>
SO_INLINE LongDigits<kCapacity> digits_in(const LongCell<kCapacity>* cell) {
  return cell ? cell->digits : LongDigits<kCapacity>{0, kDigitsOfConstant};
}

template <int kCapacity>
SO_OUTLINE LongCell<kCapacity>* cell_from(double x, int limit) {
  return new_cell(long_from<kCapacity>(x, limit));
}

template <int kCapacity>
SO_OUTLINE double cell_to_double(const LongCell<kCapacity>* cell) {
  return cell ? long_to_double(cell->digits) : 0;
}

template <char kOperator, int kCapacity>
SO_OUTLINE LongCell<kCapacity>* cell_of(const LongCell<kCapacity>* left,
                                        const LongCell<kCapacity>* right) {
  const LongDigits<kCapacity> a = digits_in(left), b = digits_in(right);
  if constexpr (kOperator == '*') return new_cell(long_product(a, b));
  if constexpr (kOperator == '/') return new_cell(long_quotient(a, b));
  return new_cell(long_sum(a, b, kOperator == '+' ? 1 : -1));
}

// With internal linkage, so that the linker cannot merge the implicit copies and destructors of
// what holds one across instruction sets.
namespace {

template <int kCapacity>
class LongFloat {
  using Self = const LongFloat&;
  LongCell<kCapacity>* cell = nullptr;

  template <char kOperator>
  SO_INLINE LongFloat of(Self a, Self b) {
    LongFloat result;
    result.cell = cell_of<kOperator>(a.cell, b.cell);
    return result;
  }

 public:
  using Scalar = double;
  using Mask = Double::Mask;
  static constexpr int kLanes = 1;

  LongFloat() = default;
  SO_MEMBER LongFloat(double x)
      : cell(x == 0 ? nullptr : cell_from<kCapacity>(x, kDigitsOfConstant)) {}
  SO_MEMBER LongFloat(Double x, int limit) : cell(cell_from<kCapacity>(scalar(x), limit)) {}
  SO_MEMBER LongFloat(Self other) : cell(other.cell) {
    if (cell) ++cell->owners;
  }
  SO_MEMBER LongFloat(LongFloat&& other) : cell(other.cell) { other.cell = nullptr; }
  SO_MEMBER LongFloat& operator=(LongFloat other) {
    const auto old = cell;
    cell = other.cell, other.cell = old;
    return *this;
  }
  SO_MEMBER ~LongFloat() {
    if (cell) release(cell);
  }

  friend SO_MEMBER Double to_float(Self a) { return cell_to_double(a.cell); }
  friend SO_MEMBER LongFloat select(Mask mask, Self a, Self b) { return any(mask) ? a : b; }
  friend SO_MEMBER LongFloat operator-(Self a) { return LongFloat() - a; }
  friend SO_MEMBER LongFloat operator+(Self a, Self b) { return of<'+'>(a, b); }
  friend SO_MEMBER LongFloat operator-(Self a, Self b) { return of<'-'>(a, b); }
  friend SO_MEMBER LongFloat operator*(Self a, Self b) { return of<'*'>(a, b); }
  friend SO_MEMBER LongFloat operator/(Self a, Self b) { return of<'/'>(a, b); }
  friend SO_MEMBER LongFloat fma(Self a, Self b, Self c) { return a * b + c; }
  friend SO_MEMBER LongFloat divide(Self a, Self b) { return a / b; }
  friend SO_MEMBER LongFloat reciprocal(Self a) { return 1 / a; }
};

}  // namespace

template <class N>
constexpr bool kIsLongFloat = false;
template <int kCapacity>
constexpr bool kIsLongFloat<LongFloat<kCapacity>> = true;

// Calls work() with this much room for digits, and tells whether that was enough.
template <int kCapacity, int kBytes, class Work>
SO_INLINE bool with_long_floats(Work work) {
  using Cell = LongCell<kCapacity>;
  constexpr int kCells = kBytes / sizeof(Cell);
  bool had_room = false;
  with_scratch<kBytes>([&](void* memory) SO_LAMBDA {
    Cell* const cells = static_cast<Cell*>(memory);
    SO_NO_UNROLL
    for (int i = 0; i < kCells; ++i) cells[i].next = i + 1 < kCells ? cells + i + 1 : nullptr;
    scratch_cursor() = cells;
    work();
    had_room = scratch_cursor() != nullptr;
  });
  return had_room;
}

}  // namespace specialops
