// The second partials of a cdf, its complement and their logarithms on packs (methods/hessian.h).
// The tail runs on a jet for each pair of shapes, and Pearson's equation gives the density's slope.
// Error: within 1e-4 in float32 and 1e-9 in float64, beyond what rounding the inputs costs.
#pragma once

#include "methods/distribution/cdf.h"
#include "methods/hessian.h"

namespace specialops {

template <class Distribution, class Function>
struct CdfHessian {
  static constexpr int K = Distribution::kShapes;
  Function function;

  template <class V, class... Rest>
  SO_MEMBER Mask<V> suits(V first, Rest... rest) const {
    const auto [shapes, x, invalid] = gather<Distribution>(first, rest...);
    Mask<V> fine = is_moderate<20, 60>(Distribution::kIsSymmetric ? abs(x) : x);
    if constexpr (Distribution::kIsBounded) {
      // At a small shape, a logarithm's slopes in the other one cancel toward the ends.
      const Mask<V> is_plain = everywhere<V>(function.form < kLogLower);
      const Mask<V> is_inner = everywhere<V>(!kIsSingle<V>) & (abs(x - 0.5) < 0.5 - 0x1p-8);
      fine = fine & (x < 1) & (is_plain | is_inner | (lesser(shapes.at[0], shapes.at[1]) >= 2));
    }
    for (const V& shape : shapes.at) fine = fine & is_moderate<6, 10>(shape);
    return fine;
  }

  template <class V, class... Rest>
  SO_MEMBER SecondPartials<V, K + 1> fast(V first, Rest... rest) const {
    const CdfCall<Distribution, V> call(gather<Distribution>(first, rest...));
    SecondPartials<V, K + 1> results;
    SO_NO_UNROLL
    for (int i = 0, row = 0; i < K; row += K + 1 - i++) {
      SO_NO_UNROLL
      for (int j = i; j < K; ++j) {
        const Outputs<V, 3> pair = for_pair(call, i, j);
        results.at[row + j - i] = pair.at[0];
        results.at[row + K - i] = pair.at[1];
        results.at[K * (K + 3) / 2] = pair.at[2];
      }
    }
    return results;
  }

 private:
  // The partials in shapes i and j, in shape i and x, and twice in x.
  template <class V>
  SO_MEMBER Outputs<V, 3> for_pair(const CdfCall<Distribution, V>& call, int i, int j) const {
    using J = Jet<V, 2>;
    const int form = function.form;
    Shapes<J, K> shapes;
    SO_UNROLL
    for (int k = 0; k < K; ++k) {
      shapes.at[k] = call.shapes.at[k];
      shapes.at[k].value.slope[0] = V(k == i);
      shapes.at[k].slope[0] = V(k == j);
    }
    const Tail<J> tail = shared_tail<Distribution>(shapes, call.place, everywhere<V>(false));
    const J value = cdf_value(call, tail, form);
    const Pearson<V> equation = Distribution::pearson(call.shapes, call.place);

    // The slope in x is a multiple of the density, and these are the slopes of its logarithm.
    const V sign = is_upper_form(form) ? -1 : 1,
            of_rate = tail.rate.value.slope[0] / plain(tail.rate);
    V in_shape = tail.tangent_of_log().value.slope[0] + of_rate, in_x = equation.l0 / equation.unit;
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
      mixed = select(direct, hazard * of_rate, mixed);
      curvature = select(direct, hazard * (plain(tail.log_rate_slope) / spread), curvature);
    }
    return {value.slope[0].slope[0], mixed, curvature};
  }
};

}  // namespace specialops
