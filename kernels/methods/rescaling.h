// Near overflow or underflow the terms of a sum leave the range before the sum does. The cure is to
// compute it again at another scale. One float64 number at a time, or one dual number.
#pragma once

#include "numbers/dual.h"

namespace specialops {

// Takes the second result only where both agree that it is that large, or that small.
struct Rescaled {
  double scale;

  SO_MEMBER Double operator()(Double first, Double scaled) const {
    const Double second = scaled * (1 / scale);
    const Mask<Double> small = (abs(first) < 0x1p-900) & (abs(second) < 0x1p-800);
    const Mask<Double> large = (!(abs(first) <= kLargest<Double>)) & (abs(second) > 0x1p960);
    return select(scale > 1 ? small : large, second, first);
  }
};

// scaled(1), where scaled(s) is s times the result if `scales`. Some terms are multiples of
// `parameter`, and at the smallest normal numbers those need room from the start.
template <class Function>
SO_INLINE auto rescaled_if_extreme(bool scales, Double parameter, Function scaled) {
  const double room = scales && any((parameter != 0) & (abs(parameter) < 0x1p-1000)) ? 256 : 1;
  const auto first = scaled(room) * (1 / room);
  const double size = scalar(abs(plain(first)));
  if (!scales || (size >= 0x1p-900 && size <= 0x1p1000)) return first;
  const double scale = size < 1 ? 0x1p200 : 0x1p-200;
  return each_part(first, scaled(scale), Rescaled{scale});
}

}  // namespace specialops
