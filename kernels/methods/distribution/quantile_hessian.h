// A quantile's second partials on packs (methods/hessian.h), from its tail's. Its slope in the mass
// is the reciprocal of the density, and in the given tail's logarithm that of the hazard.
#pragma once

#include "methods/distribution/quantile_derivatives.h"
#include "methods/distribution/shape_pairs.h"

namespace specialops {

template <class Distribution, class Function>
struct QuantileHessian : SecondOrder<Function> {
  // Twice in a shape, the terms cancel by about that shape's size.
  static constexpr bool kNeedsFloat64 = true;

  template <class V, class... Rest>
  SO_MEMBER Mask<V> suits(V first, Rest... rest) const {
    return suits_jets<Distribution>(gather<Distribution>(first, rest...).shapes);
  }

  template <class V, class... Rest>
  SO_MEMBER auto fast(V first, Rest... rest) const {
    const int form = this->function.form;
    const auto root = find_root<Distribution>(gather<Distribution>(first, rest...), form);
    const Place<V> place = root.place;
    const V spread = place.x * place.y, mirror = select(root.negative, V(-1), V(1));
    const Pearson<V> equation = Distribution::pearson(root.shapes, place);
    const Mask<V> is_usual = (!(root.invalid | root.at_end() | root.is_deep)) &
                             (spread >= 0x1p-900) & (spread <= 0x1p300);
    const Mask<V> is_large =
        everywhere<V>(!Distribution::kIsSymmetric) &
        (lesser(root.shapes.at[0], root.shapes.at[Distribution::kShapes - 1]) > 32);
    return for_each_pair<1>(root.shapes, [&](const auto& shapes) SO_LAMBDA {
      const auto tail = shared_tail<Distribution>(shapes, place, everywhere<V>(false));
      const Jet<V, 2> relative = relative_tangent<Distribution>(root, shapes, tail);
      const V slope = quantile_slope<Distribution>(root, tail.without_slopes(), form);
      // The slopes, in the shape and in u, of the logarithm of what it is the reciprocal of.
      V in_shape = density_slope_in_shape(tail), in_u = equation.l0 * (spread / equation.unit);
      V own = 0;
      if (form >= kLowerInverseExp) {
        const Mask<V> is_own = is_given<Distribution>(root, tail.is_upper, form);
        const V rate = select(tail.is_upper, -plain(tail.rate), plain(tail.rate));
        in_shape = select(is_own, rate_slope_in_shape(tail), in_shape);
        in_u = select(is_own, Distribution::kIsSymmetric ? in_u - rate : plain(tail.log_rate_slope),
                      in_u);
        own = select(is_own, V(0), V(1));
      }
      const V curvature = slope * fma(-slope * mirror / spread, in_u, own);
      // Beside the median of large shapes, central_quantile.h must serve.
      const V terms = abs(relative.value.slope[0] * relative.slope[0].value);
      const V in_shapes =
          unless_cancelled(relative.slope[0].slope[0], select(is_large, terms, V(0)));
      return Outputs<V, 3>{in_shapes * (spread * mirror),
                           -slope * fma(relative.value.slope[0], in_u, in_shape),
                           select(is_usual, curvature, V(not_a_number()))};
    });
  }
};

}  // namespace specialops
