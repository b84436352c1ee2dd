// Finds a number's cell in a table of `tabulate`, on either back end. The distance from the nearer
// end of the domain is a float, whose exponent and first bits number the cell. The tables are built
// by jax_specialops/_tabulate/, and exported programs hold that code, so this never changes.
#pragma once

#include "numbers/pack.h"

namespace specialops {

template <class T>
struct Cells {
  using Bits = typename Format<T>::Unsigned;
  static constexpr bool kIsNarrow = sizeof(T) == 4;
  static constexpr int kCellBits = 5, kPerSide = 64 << kCellBits;
  // A table has, for each set of parameters, kTerms / kWidth planes with a row for each cell.
  static constexpr int kTerms = kIsNarrow ? 8 : 12, kWidth = 16 / sizeof(T);
  static constexpr T kInverseGain = kIsNarrow ? 0x1p-32 : 0x1p-64;

  T start, end;  // Both are 0 for the whole line.
  Bits first;    // The leading bits of the least distance.
  Bits sides;

  struct Place {
    Uint32 row;
    T offset;  // From the center in half widths, or NaN if the number lies in no cell.
  };

  SO_MEMBER Uint32 plane_rows() const { return sides * kPerSide; }
  SO_MEMBER Uint32 set_rows() const { return plane_rows() * (kTerms / kWidth); }

  SO_MEMBER Place locate(Uint32 set, T x) const {
    constexpr int kFraction = Format<T>::kFractionBits, kShift = kFraction - kCellBits;
    constexpr Bits kExponent = ~Bits{0} << (kFraction + 1) >> 1;
    // As an unsigned number, a negative distance is the larger.
    const auto from_start = hardware::bit_cast<Bits>(x - start);
    const auto from_end = hardware::bit_cast<Bits>(end - x);
    const bool is_from_end = from_end < from_start;
    const Bits beyond = ((is_from_end ? from_end : from_start) >> kShift) - first;
    const Bits rank = beyond < kPerSide ? beyond : kPerSide - 1, edge = (rank + first) << kShift;
    const T distance = hardware::bit_cast<T>(edge | Bits{1} << (kShift - 1));
    const T scale =
        hardware::bit_cast<T>(kExponent + (Bits{kCellBits} << kFraction) - (edge & kExponent));
    const T offset = (x - (is_from_end ? end - distance : start + distance)) * scale;
    const Uint32 side = is_from_end ? plane_rows() - kPerSide : 0;
    // Whichever cell that was, its polynomial is used only as far as it was checked.
    const bool is_inside = hardware::abs(offset) <= T(1 + 0x1p-10);
    return {set * set_rows() + side + static_cast<Uint32>(rank),
            is_inside ? offset : hardware::bit_cast<T>(~Bits{0})};
  }
};

}  // namespace specialops
