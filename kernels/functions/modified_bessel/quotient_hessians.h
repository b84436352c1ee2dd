// The second partials of R = I_(v+1) / I_v and of log 0F1 on packs (methods/hessian.h). Those twice
// in the order come from a jet, and the others from R' = 1 - R^2 - (2 v + 1) R / x.
#pragma once

#include "functions/modified_bessel/log_hyp0f1.h"
#include "functions/modified_bessel/ratio.h"
#include "methods/hessian.h"

namespace specialops {

struct IvRatioHessian : SecondOrder<IvRatio> {
  static constexpr bool kNeedsFloat64 = true;

  template <class V>
  SO_MEMBER Mask<V> suits(V v, V x) const {
    return is_moderate<10, 20>(v + 1) & is_moderate<10, 20>(x);
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> fast(V v, V x) const {
    const auto f = iv_ratio_in_range(variable<Jet<V, 2>>(v), x, true);
    const V ratio = plain(f.value), in_v = f.value.value.slope[0], in_x = plain(f.slope);
    const V inverse = reciprocal(x), pull = fma(v, 2, 1) * inverse, rate = -fma(ratio, 2, pull);
    return {f.value.slope[0].slope[0], sum_unless_cancelled(rate * in_v, ratio * inverse * -2),
            sum_unless_cancelled(rate * in_x, pull * ratio * inverse)};
  }
};

// Its slope in y is 2 R / x, at v = b - 1 and x = 2 sqrt(y).
struct LogHyp0f1Hessian : SecondOrder<LogHyp0f1> {
  template <class V>
  SO_MEMBER Mask<V> suits(V b, V y) const {
    return is_moderate<3, 12>(b) & is_moderate<20, 40>(y) & (b <= 0x1p12);
  }

  template <class V>
  SO_MEMBER Outputs<V, 3> fast(V b, V y) const {
    const V inverse = rsqrt_normal(y);
    const auto f = iv_ratio_in_range(variable<Dual<V>>(b - 1), y * inverse * 2, true);
    const V curvature = sum_unless_cancelled(plain(f.slope), f.value.value * inverse * -0.5);
    return {log_hyp0f1_in_range(variable<Jet<V, 2>>(b), y, false).value.slope[0].slope[0],
            f.value.slope[0] * inverse, curvature * inverse * inverse};
  }
};

}  // namespace specialops
