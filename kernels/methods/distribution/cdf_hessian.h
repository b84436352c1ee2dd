// The second partials of a cdf, its complement and their logarithms on packs (methods/hessian.h).
// Pearson's equation gives the density's slope.
#pragma once

#include "methods/distribution/cdf.h"
#include "methods/distribution/shape_pairs.h"

namespace specialops {

template <class Distribution, class Function>
struct CdfHessian : SecondOrder<Function> {
  static constexpr int K = Distribution::kShapes;

  template <class V, class... Rest>
  SO_MEMBER Mask<V> suits(V first, Rest... rest) const {
    const auto [shapes, x, invalid] = gather<Distribution>(first, rest...);
    Mask<V> fine = is_moderate<20, 60>(Distribution::kIsSymmetric ? abs(x) : x);
    if constexpr (Distribution::kIsBounded) {
      // At a small shape, a logarithm's slopes cancel toward the ends.
      const Mask<V> is_plain = everywhere<V>(this->function.form < kLogLower);
      const Mask<V> is_inner = everywhere<V>(!kIsSingle<V>) & (abs(x - 0.5) < 0.5 - 0x1p-8);
      fine = fine & (x < 1) & (is_plain | is_inner | (lesser(shapes.at[0], shapes.at[1]) >= 2));
    } else if (kIsSingle<V> && this->function.form >= kLogLower) {
      fine = fine & ((x >= 0x1p-8) | (shapes.at[0] >= 0.25));
    }
    return fine & suits_jets<Distribution>(shapes);
  }

  template <class V, class... Rest>
  SO_MEMBER SecondPartials<V, K + 1> fast(V first, Rest... rest) const {
    const CdfCall<Distribution, V> call(gather<Distribution>(first, rest...));
    return for_each_pair<1>(call.shapes,
                            [&](const auto& shapes) SO_LAMBDA { return for_pair(call, shapes); });
  }

 private:
  template <class V, class J>
  SO_MEMBER Outputs<V, 3> for_pair(const CdfCall<Distribution, V>& call,
                                   Shapes<J, K> shapes) const {
    const int form = this->function.form;
    const Tail<J> tail = shared_tail<Distribution>(shapes, call.place, everywhere<V>(false));
    const J value = cdf_value(call, tail, form);
    const Pearson<V> equation = Distribution::pearson(call.shapes, call.place);

    // The slope in x is a multiple of the density, and these are the slopes of its logarithm.
    const V sign = is_upper_form(form) ? -1 : 1;
    V in_shape = density_slope_in_shape(tail), in_x = equation.l0 / equation.unit;
    V multiple = sign;
    const bool is_logarithm = !Distribution::kIsSymmetric && form >= kLogLower;
    if constexpr (Distribution::kIsSymmetric) {
      multiple = sign * 0.5;
      in_x = select(call.negative, -in_x, in_x);
    } else if (is_logarithm) {
      multiple = sign / (1 - plain(tail.mass()));
      in_shape = in_shape - value.value.slope[0];
      in_x = in_x - tail.density(call.place, multiple);
    }
    V mixed = tail.density(call.place, multiple * in_shape);
    V curvature = tail.density(call.place, multiple * in_x);
    if (is_logarithm) {
      const Mask<V> direct = call.is_direct(tail, form);
      const V spread = call.place.x * call.place.y, hazard = plain(tail.rate) / spread * sign;
      mixed = select(direct, hazard * rate_slope_in_shape(tail), mixed);
      curvature = select(direct, hazard * (plain(tail.log_rate_slope) / spread), curvature);
    }
    return {value.slope[0].slope[0], mixed, curvature};
  }
};

}  // namespace specialops
