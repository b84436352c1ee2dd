// What the functions of a complex argument share: their outputs, and their symmetries on the axes,
// where rounding would otherwise leave a trace in a part that is exactly zero.
#pragma once

#include "elementary/complex.h"
#include "methods/partials.h"

namespace specialops {

// With an infinite part brought back to the largest number.
template <class V>
SO_INLINE Complex<V> finite(Complex<V> z) {
  return {clamp(z.real, kLargest<V>), clamp(z.imaginary, kLargest<V>)};
}

// For an f that is real where z is, in these lanes.
template <class D, class V>
SO_INLINE Complex<D> real_on_the_axis(Complex<V> z, Mask<V> lanes, Complex<D> f) {
  const V part = select(lanes & (z.imaginary == 0), z.imaginary, plain(f.imaginary));
  return {f.real, with_plain(f.imaginary, part)};
}

// For an odd f that is real on the whole real axis.
template <class V>
SO_INLINE Complex<V> odd_on_the_axes(Complex<V> z, Complex<V> f) {
  return {select(z.real == 0, z.real, f.real), select(z.imaginary == 0, z.imaginary, f.imaginary)};
}

// The value, and the slope if it is wanted.
template <int kOrder, class V>
SO_INLINE auto value_with_slope(UpTo<kOrder, false>, ValueAndSlope<Complex<V>> f) {
  if constexpr (kOrder == 0) {
    return outputs(f.value);
  } else {
    return outputs(f.value, f.slope);
  }
}

// The same, with every part NaN if one of z's is.
template <class Wanted, class V>
SO_INLINE auto complex_results(Wanted wanted, Complex<V> z, ValueAndSlope<Complex<V>> f) {
  return value_with_slope(wanted,
                          select(is_nan(larger_part(z)), {complex_nan<V>(), complex_nan<V>()}, f));
}

}  // namespace specialops
