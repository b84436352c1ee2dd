// The sine and cosine integrals, and Fresnel's, at |x|.
//   Si, Ci, x < 2   polynomials in x^2; Ci with log(x / z), z its first zero (after DLMF 6.6.5-6)
//   S, C, x < 3/2   polynomials in x^4 (after DLMF 7.6.4, 7.6.6)
//   beyond          the auxiliary functions f and g (DLMF 6.2.19-20, 7.5.3-4), fitted, with a phase
//                   that is reduced exactly
// Error: under 8 ulps, and of Ci's envelope beside its later zeros.
#pragma once

#include "elementary/log.h"
#include "elementary/sine.h"
#include "functions/integrals/generated/trigonometric.h"
#include "methods/one_result.h"
#include "numbers/extended.h"

namespace specialops {

struct Sici {
  template <class V>
  SO_MEMBER Outputs<V, 2> operator()(Value, V signed_x) const {
    const V x = abs(signed_x);
    const Mask<V> near = x < kSiciSeam<V>;
    V si = 0, ci = 0;
    if (any(!near)) {
      // Past this, the oscillation has underflowed.
      const Mask<V> vanishes = x > 1 / kSmallest<V>;
      const V t = reciprocal(x + kSiciShift<V>), inverse = select(vanishes, V(0), reciprocal(x));
      const V small = select(vanishes, V(0), t);
      const V f = fma(small * small, sici_f(small), 1), g = small * sici_g(small);
      const auto [sine, cosine] = sin_cos(select(vanishes, V(0), x));
      si = fma(fma(f, cosine, g * sine), -inverse, kPi<V> / 2);
      ci = fma(f, sine, -g * cosine) * inverse;
    }
    if (any(near)) {
      const V square = x * x, gap = (x - kCiZero<V>)*(x + kCiZero<V>);
      const V value = fma(gap, ci_near(square), log_ratio(x, V(kCiZero<V>)) + kCiOffset<V>);
      si = select(near, x * fma(square, si_near(square), 1), si);
      ci = select(near, select(x < kSmallest<V>, V(-infinity()), value), ci);
    }
    return {times_sign_of(si, signed_x), ci};
  }
};

struct Fresnel {
  template <int kOrder, class V>
  SO_MEMBER auto operator()(UpTo<kOrder, false>, V signed_x) const {
    // From here on x is a multiple of 4, and the oscillation is below the last place.
    const V x = lesser(V(0x1p60), abs(signed_x));
    const Extended<V> square = exact_product(x, x);
    const V turns =
        offset_from_integer(square.high * 0.25) + offset_from_integer(square.low * 0.25);
    const auto [sine, cosine] = sin_cos_pi(turns * 2);
    const V t = reciprocal(square.high + kFresnelShift<V>), inverse = reciprocal(x);
    const V f = fresnel_f(t), g = t * fresnel_g(t);
    V s = fma(fma(f, cosine, g * sine), -inverse, 0.5),
      c = fma(fma(f, sine, -g * cosine), inverse, 0.5);
    if (const Mask<V> near = x < kFresnelSeam<V>; any(near)) {
      const V fourth = square.high * square.high;
      s = select(near, square.high * fresnel_s_near(fourth) * x, s);
      c = select(near, x * fresnel_c_near(fourth), c);
    }
    const Outputs<V, 2> values{times_sign_of(s, signed_x), times_sign_of(c, signed_x)};
    if constexpr (kOrder == 0) {
      return values;
    } else {
      const V undefined = signed_x * 0;  // The slopes have no limit at infinity.
      const V rise = select(x < 0x1p-20, x * (kPi<V> / 2) * x, sine);
      return joined(values, Outputs<V, 2>{rise + undefined, cosine + undefined});
    }
  }
};

using Si = OneResult<Sici, 0>;
using Ci = OneResult<Sici, 1>;
using FresnelS = OneResult<Fresnel, 0>;
using FresnelC = OneResult<Fresnel, 1>;

}  // namespace specialops
