// What the Bessel functions' methods share: their names, and the form of their results.
#pragma once

#include "elementary/extended_log.h"
#include "elementary/scaled_exp.h"
#include "methods/partials.h"

namespace specialops {

// The numbers are attributes of exported programs.
enum class Bessel { J = 0, Y = 1, I = 2, K = 3 };

SO_INLINE constexpr bool is_first_kind(Bessel kind) {
  return kind == Bessel::J || kind == Bessel::I;
}

// A value and its slope, both still to be multiplied by exp(exponent).
template <class D>
struct Pending {
  D value, slope;
  Extended<D> exponent;

  SO_MEMBER ValueAndSlope<D> multiplied_out() const {
    const Scaled<D> scale = scaled_exp(exponent);
    return {scale.times(value), scale.times(slope)};
  }

  // A zero weight leaves nothing of the slope, even an infinite one. Its own slopes do count.
  SO_MEMBER Pending weighted(D weight) const {
    const D product = weight * slope;
    return {weight * value,
            with_plain(product, select(plain(weight) == 0, Plain<D>(0), plain(product))), exponent};
  }

  friend SO_MEMBER Pending select(Mask<D> mask, Pending a, Pending b) {
    return {select(mask, a.value, b.value), select(mask, a.slope, b.slope),
            select(mask, a.exponent, b.exponent)};
  }
};

// order = whole + mu, with |mu| <= 1/2.
template <class D>
struct SplitOrder {
  Plain<D> whole;
  D mu;

  // At half-integer orders the functions are elementary, and only their slopes need the fits.
  SO_MEMBER bool needs_fits() const { return kDepth<D> > 0 || any(abs(plain(mu)) != 0.5); }
};

// For 0 <= order < 2^22.
template <class D, class V = Plain<D>>
SO_INLINE SplitOrder<D> split_order(D order) {
  const V whole = nearest_integer(plain(order));
  return {whole, order - whole};
}

// The second derivative of I_1 over x at t = x^2, or of -J_1 at t = -x^2, for |x| <= 1/2, where
// Bessel's equation cancels (DLMF 10.25.2).
template <class V>
SO_INLINE V order_one_curvature(V t) {
  return polynomial(t, 3.0 / 8, 5.0 / 96, 7.0 / 3072, 1.0 / 20480, 11.0 / 17694720);
}

}  // namespace specialops
