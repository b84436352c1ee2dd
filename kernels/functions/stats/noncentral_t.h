// The log tails and density of the noncentral t law, of (Z + nc) / S, mirrored so that x >= 0.
// With the cosine c = x / sqrt(df + x^2):
//   the density; a tail where nc <= 1,    the trapezoid rule in log S about the integrand's mode,
//   or c <= 1/2 and (nc c <= 1/2 or       with 20 nodes (52 in float64) that spread out doubly
//   df >= 8)                              exponentially toward 0 (Takahasi and Mori, 1974)
//   any other tail                        a Poisson mixture of beta tails (noncentral.h)
// Error: within 64 ulps + 4 eps times the condition number.
#pragma once

#include "functions/stats/noncentral.h"

namespace specialops {

// In w = log(S / mode), the density's integrand is exp(-power (e - w) - square e^2 / 2), where
// e = expm1(w). The normal variable there is start + reach e.
template <class D>
struct ChiIntegrand {
  D df, power, square, start, reach;
};

// Nodes from the right end to the left: w = right - n spacing - spread exp(kRate n).
template <class V>
struct ChiNodes {
  static constexpr int kCount = kIsSingle<V> ? 20 : 52;
  static constexpr Scalar<V> kRate = kIsSingle<V> ? 0.4 : 0.25, kFall = kIsSingle<V> ? 17 : 38;
  V right, spacing, spread;

  // Toward 0 the integrand is S^least_power. A tail's is wider than the density's by `widening`.
  SO_MEMBER ChiNodes(V power, V square, V least_power, Scalar<V> widening) {
    const V deviation = rsqrt_normal(power + square);
    const V width = deviation * sqrt_normal(V(2 * kFall)) * widening;
    const auto of_power_alone = [](V p) SO_LAMBDA {
      const V t = kFall / p;
      return t + sqrt_normal(t * 2);
    };
    right = lesser(width, log1p(lesser(width * sqrt(1 + power / square), of_power_alone(power))));
    const V span = right + lesser(-log1p(-at_most_one(width)), of_power_alone(least_power));
    const V finest = deviation * (kIsSingle<V> ? 0.8 : 0.6) / fma(deviation, 2.5, 1);
    spacing = lesser(finest, span * (Scalar<V>(1) / (kCount - 1)));
    spread = fma(spacing, 1 - kCount, span) * exp_in_range(V(kRate * (1 - kCount)));
  }
};

// Of a tail, `sign` times the normal variable is the argument of Mills's ratio. Where `is_heavy`,
// the integrand is less at_zero S^df exp(-decay S^2), whose integral is known.
template <class D, class V>
SO_INLINE D chi_integral(ChiIntegrand<D> f, bool is_density, V sign, Mask<V> is_heavy, D at_zero,
                         V decay) {
  using Nodes = ChiNodes<V>;
  const V least_power = is_density ? plain(f.power) : select(is_heavy, plain(f.power), plain(f.df));
  const Nodes nodes(plain(f.power), plain(f.square), least_power, is_density ? 1 : 1.15);
  const V factor = exp_in_range(V(Nodes::kRate));
  V spread = nodes.spread;
  D sum = 0;
  SO_NO_UNROLL
  for (int n = 0; n < Nodes::kCount; ++n, spread = spread * factor) {
    const V w = fma(nodes.spacing, Scalar<V>(-n), nodes.right) - spread, e = expm1_in_range(w);
    // A tail has one power of S less.
    const V fall = log1p_less_itself(e, w);
    D term = exp(fma(f.df, fall, fma(f.square, e * e * -0.5, is_density ? fall : -e)));
    if (!is_density) {
      term = term * scaled_normal_tail(fma(f.reach, e, f.start) * sign);
      if (any(is_heavy)) {
        const D known = at_zero * exp(fma(f.df, w, (e + 1) * (e + 1) * -decay));
        term = select(is_heavy, term - known, term);
      }
    }
    sum = fma(term, fma(spread, Nodes::kRate, nodes.spacing), sum);
  }
  return sum;
}

// The angle whose cotangent is x / sqrt(df). The sine may underflow.
template <class D>
struct StudentAngle {
  D cosine, sine;
  Extended<D> log_radius;  // Of sqrt(df + x^2).
  D log_sine;

  SO_MEMBER StudentAngle(D df, D x) {
    const D root = sqrt_normal(df);
    const Mask<D> is_flat = x > root;
    const D most = select(is_flat, x, root), ratio = select(is_flat, root, x) / most;
    const D norm = rsqrt_normal(fma(ratio, ratio, 1)), log_norm = log1p(ratio * ratio) * -0.5;
    cosine = select(is_flat, norm, ratio * norm), sine = select(is_flat, ratio * norm, norm);
    log_radius = log_in_two_parts(most) + Extended<D>{-log_norm, 0};
    log_sine = select(is_flat, (log_in_two_parts(root) + -log_radius).rounded(), log_norm);
  }
};

template <class D, class V = Plain<D>>
SO_OUTLINE LogMass<D> student_by_quadrature(D df, D nc, StudentAngle<D> angle, bool is_density) {
  // The mode of r^power exp(-(r - along)^2 / 2), where r = S sqrt(df + x^2).
  const D b = df * 0.5, power = df + 1, along = nc * angle.cosine;
  const D half = sqrt_normal(fma(along * 0.25, along, power));
  const D mode = select(along > 0, fma(along, 0.5, half), power / fma(along, -0.5, half));
  const D reach = angle.cosine * mode;
  const D start =
      select(along > 1, angle.cosine * power / mode - nc * angle.sine * angle.sine, reach - nc);
  const ChiIntegrand<D> f{df, power, mode * mode, start, reach};
  const Mask<V> is_upper = (nc <= 1) | (start > 0);
  const V sign = select(is_upper, V(1), V(-1));

  const Mask<V> is_heavy = everywhere<V>(!is_density) & (df < 1);
  const V decay = fma(greater(plain(power) - plain(f.square), V(0)), 0.25, plain(f.square) * 0.5);
  D mills = 1, at_zero = 1;
  if (any(is_heavy)) {
    mills = scaled_normal_tail(nc * -sign);
    at_zero = mills * exp(fma(f.square, -0.5, power));
  }
  const D integral = chi_integral(f, is_density, sign, is_heavy, at_zero, decay);

  // At the mode, b S^2 is a gamma variable of this size.
  const Extended<D> log_mode = log_in_two_parts(mode);
  const D log_size = fma(log_mode.high + angle.log_sine, 2, -kLn2<V>);
  const V root = plain(mode) * plain(angle.sine), size = root * (root * 0.5);
  const V near = greater(size, V(kFaintOdds<V>));
  const V gap = select(abs(size - plain(b)) < plain(b) * 0.5,
                       fma(plain(reach), plain(start) * -0.5, 0.5), near - plain(b));
  const D change = tangent_of(log_size);
  D rest = (tangent_of(b) - gap) * change;
  if constexpr (kDepth<D> > 1) rest = fma(with_derivatives(change, 0, 0, 1, 1), -size, rest);
  if (SO_UNLIKELY(any(size < near)))
    rest = select(size < near, fma(b, plain(log_size) - log_normal(near), rest), rest);
  Extended<D> result =
      log_poisson_term(Extended<D>{b, 0}, Extended<V>{near, 0}, gap) + Extended<D>{rest, 0};
  if constexpr (kDepth<D> > 1) {
    if (const Mask<V> is_large = (b > kLargeShape) & (size == near); any(is_large)) {
      const D moving_gap = with_plain(reach * start * -0.5, gap);
      const D tangent = poisson_term_tangent(b, size, moving_gap, change);
      result.high = select(is_large, with_plain(tangent, plain(result.high)), result.high);
    }
  }
  result = result + log_in_two_parts(df * integral) + Extended<D>{start * (start * -0.5), 0};
  if (is_density)
    result = result + log_mode + -angle.log_radius + Extended<D>{kLogNormalPeak<V>, 0};

  if (any(is_heavy)) {
    const V log_decay = log_normal(decay);
    const D share = df * exp(b * (log_decay - log_factorial_over(b))) * integral / at_zero;
    const D own = fma(b, log_size - log_decay, log1p(share)) + fma(nc, nc * -0.5, log(mills));
    result = select(is_heavy, Extended<D>{own, 0}, result);
  }
  return {is_upper, result, 1};
}

// Of (df, nc, x). The df may be infinite.
struct NoncentralStudent : NoncentralFunction {
  static constexpr int kCounts = 0, kReals = 3;

  template <class D, class V = Plain<D>>
  SO_MEMBER D operator()(Counts<V, 0>, Outputs<D, 3> reals) const {
    const Mask<V> is_mirrored = reals.at[2] < 0;
    const D df = capped(reals.at[0]), x = abs(reals.at[2]);
    const D nc = select(is_mirrored, -reals.at[1], reals.at[1]), mean = nc * (nc * 0.5);
    const StudentAngle<D> angle(df, x);
    // A df that the range has capped must still dwarf x^2.
    const Mask<V> is_cut = (reals.at[0] > df) & (angle.cosine * angle.cosine > kEpsilon<V>);
    const Mask<V> is_valid =
        is_shape(plain(df) * 0.5) & is_poisson_mean(plain(mean)) & (x <= kLargest<V>)&!is_cut;

    const bool is_density = is(Quantity::kDensity);
    const Mask<V> is_smooth =
        (nc <= 1) | ((angle.cosine <= 0.5) & ((nc * angle.cosine <= 0.5) | (df >= 8)));
    const Mask<V> is_mixed = is_valid & everywhere<V>(!is_density) & !is_smooth;
    LogMass<D> f{is_mixed, {0, 0}, 1};
    if (any(!is_mixed)) f = student_by_quadrature(df, nc, angle, is_density);
    if (any(is_mixed)) {
      const V z = plain(x), log_odds = fma(log(z), 2, -log(plain(df)));
      const D growth = growth_of(x);
      const Odds<D> odds{z * (z / plain(df)), log_odds, growth * growth / growth_of(df)};
      const LogMass<D> other =
          mixture<BetaDistribution, 2, D>({0.5, 0}, df * 0.5, mean, odds, is_mixed, false, true);
      f.is_upper = (is_mixed & other.is_upper) | ((!is_mixed) & f.is_upper);
      f.logarithm = select(is_mixed, other.logarithm, f.logarithm);
    }
    const Mask<V> of_upper = differ(everywhere<V>(is(Quantity::kUpperTail)), is_mirrored);
    return or_not_a_number(is_valid, f.of_side(is_density ? f.is_upper : of_upper));
  }
};

}  // namespace specialops
