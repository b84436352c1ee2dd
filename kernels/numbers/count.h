// An int32 as the sum of two floats, so that float32 can hold every count.
#pragma once

namespace specialops {

// count - T(count). Its leading bits and its last eight each convert exactly.
template <class T>
static constexpr T lost_in_rounding(int count) {
  return (static_cast<T>(count & ~255) - static_cast<T>(count)) + static_cast<T>(count & 255);
}

}  // namespace specialops
