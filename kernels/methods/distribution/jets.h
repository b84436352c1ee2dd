// Arithmetic on a jet J of float64 in a distribution's shapes, outlined to keep the code small.
#pragma once

#include "methods/distribution/tail.h"
#include "methods/partials.h"

namespace specialops {

template <class J>
SO_OUTLINE J jet_times_exp(J x, J tangent) {
  return times_exp(x, tangent);
}

// total + term * exp(exponent), where 0 * inf is 0 and an infinite total stays as it is.
template <class J>
SO_OUTLINE J add_scaled(J total, J term, Extended<Double> exponent) {
  if (any(exponent.rounded() < 2 * kExpLowest<Double>)) return total;
  const Scaled<Double> scale = scaled_exp(exponent);
  return each_part(total, term, [&](Double sum, Double part) SO_LAMBDA {
    return select((part == 0) | (abs(sum) > kLargest<Double>), sum, sum + scale.times(part));
  });
}

}  // namespace specialops
