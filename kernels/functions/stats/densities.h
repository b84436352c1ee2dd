// The log densities of the gamma, beta, F and Student laws, in saddle-point form (saddle_point.h).
// At an end of the support each has its limit, with slope 0 in a shape.
// Error: within 8 ulps of max(|f|, 1), plus eps times the condition number.
#pragma once

#include "functions/stats/saddle_point.h"

namespace specialops {

// The limit of power * log(x) at x = 0, where the power is not 0.
template <class V>
SO_INLINE V log_power_of_zero(V power) {
  return select(power > 0, V(-infinity()), V(infinity()));
}

// The last is the density of log(x), by the scale.
enum class GammaParameters { kByScale, kByRate, kOfLogarithm };

template <GammaParameters kForm>
struct GammaDensity {
  static constexpr int kCounts = 0, kReals = 3;
  static constexpr bool kIsRate = kForm == GammaParameters::kByRate;
  static constexpr int kShift = kForm != GammaParameters::kOfLogarithm;

  template <class D, class V = Plain<D>>
  SO_INLINE LogDensity<D, 3> of(Counts<V, 0>, Outputs<D, 3> reals) {
    const auto [shape, unit, point] = reals.at;
    const V a = plain(shape), s = plain(unit), x = plain(point);
    Extended<V> y = exact_product(x, s);
    if constexpr (!kIsRate) y = {x / s, fma(-(x / s), s, x) / s};
    const V gap = (y.high - a) + y.low;
    const auto log_rate = [&]() SO_LAMBDA { return kIsRate ? log_extended(s) : -log_extended(s); };
    const Deviance<V> d =
        deviance_at_any_mean(a, y, gap, [&]() SO_LAMBDA { return log_extended(x) + log_rate(); });
    const V height = at_most_one(a) * sqrt_normal(at_least_one(a));
    const Extended<V> rest{stirling_excess(a) - kLogNormalPeak<V>, 0};

    LogDensity<D, 3> f;
    f.value = -(d.value + log_extended(kShift ? x : V(1), height) + rest).rounded();
    const D of_rate = kIsRate ? log_tangent(unit) : -log_tangent(unit);
    const D of_ratio = log_tangent(point) + of_rate - log_tangent(at_least_one(shape));
    const D rate = kIsRate ? unit : 1 / unit;
    const D in_unit = kIsRate ? shape / unit - point : (point * rate - shape) * rate;
    const D in_point = (shape - kShift) / point - rate;
    f.slopes = {with_plain(of_ratio, d.log_ratio) + digamma_shortfall(shape),
                with_plain(in_unit, (kIsRate ? -gap : gap) / s),
                with_plain(in_point, select(a < 2, plain(in_point), -(gap + kShift) / x))};

    const Mask<V> has_shape = is_shape(a), has_unit = is_positive_normal(s);
    if (SO_UNLIKELY(any(!(has_shape & has_unit & (x >= kSmallest<V>)&(y.high <= kLargest<V>))))) {
      const Mask<V> at_zero = abs(x) < kSmallest<V>, is_flat = at_zero & (a == kShift);
      const Mask<V> is_limit = (abs(a) < kSmallest<V>) | (a > kLargest<V>);
      f.fix((x < kSmallest<V>) | (y.high > kLargest<V>) | is_limit,
            select(at_zero & (a < kShift), V(infinity()), V(-infinity())));
      if constexpr (kShift) {
        f.value = select(is_flat, log_rate().rounded(), f.value);
        f.slopes.at[1] = select(is_flat, in_unit, f.slopes.at[1]);
        f.slopes.at[2] = select(is_flat, -rate, f.slopes.at[2]);
      }
      f.require((has_shape | is_limit) & has_unit & !is_nan(x));
    }
    return f;
  }
};

// What the beta, binomial and negative binomial laws share, for shapes a and b at a probability x.
template <class V>
struct BetaDeviances {
  V gap;  // (a + b) x - a
  Deviance<V> of_a, of_b;

  SO_MEMBER BetaDeviances(Extended<V> a, Extended<V> b, V x) {
    const Extended<V> n = a + b, y = exact_sum(V(1), -x);
    const Mask<V> by_x = x <= 0.5;
    const V exact = select(by_x, x, -y.high);
    const Extended<V> own = select(by_x, -a, b);
    gap = fma(n.high, exact, own.high) + fma(n.low, exact, own.low);
    const auto log_times_n = [&](V share)
                                 SO_LAMBDA { return log_extended(n.high) + log_extended(share); };
    of_a = deviance_at_any_mean(a.high, x * n, gap, [&]() SO_LAMBDA { return log_times_n(x); });
    of_b =
        deviance_at_any_mean(b.high, y * n, -gap, [&]() SO_LAMBDA { return log_times_n(y.high); });
  }

  SO_MEMBER Extended<V> sum() const { return of_a.value + of_b.value; }
};

// log(x) + digamma(a + b) - digamma(a), given (a + b) x - a and log((a + b) x / c).
template <class D, class V>
SO_INLINE D beta_shape_slope(D a, D b, D x, V gap, V log_ratio) {
  V logarithm = log_ratio_to(plain(a), log_ratio);
  if (const Mask<V> cancels = (a < 1) & (abs(gap) * 16 < plain(a)); SO_UNLIKELY(any(cancels)))
    logarithm = select(cancels, log1p(gap / plain(a)), logarithm);
  const D moving = log_tangent(x) + log_growth_tangent(a, b);
  return with_plain(moving, logarithm) + digamma_rise_excess(a, b);
}

struct BetaDensity {
  static constexpr int kCounts = 0, kReals = 3;

  template <class D, class V = Plain<D>>
  SO_INLINE LogDensity<D, 3> of(Counts<V, 0>, Outputs<D, 3> reals) {
    const auto [first, second, point] = reals.at;
    const V a = plain(first), b = plain(second), x = plain(point), y = 1 - x;
    const BetaDeviances<V> d({a, 0}, {b, 0}, x);
    const D from_zero = (first - 1) / point, from_one = (1 - second) / (1 - point);
    const D in_point = from_zero + from_one;
    const V centred = ((x - y) - d.gap) / (x * y);
    LogDensity<D, 3> f{BinomialTerm<V>(a, b, d.sum()).log_times(beta_weight(a, b), x * y),
                       {beta_shape_slope(first, second, point, d.gap, d.of_a.log_ratio),
                        beta_shape_slope(second, first, 1 - point, -d.gap, d.of_b.log_ratio),
                        with_plain(in_point, select(lesser(a, b) < 2, plain(in_point), centred))}};

    const Mask<V> has_shapes = is_shape(a) & is_shape(b);
    if (SO_UNLIKELY(any(!(has_shapes & (x >= kSmallest<V>)&(x < 1))))) {
      const Mask<V> at_zero = abs(x) < kSmallest<V>, at_one = x == 1;
      const V power = select(at_zero, a - 1, select(at_one, b - 1, V(1)));
      f.fix(!((x >= kSmallest<V>)&(x < 1)), log_power_of_zero(power));
      const Mask<V> is_flat = power == 0;
      f.value = select(is_flat, log(select(at_zero, b, a)), f.value);
      f.slopes.at[0] = select(is_flat & at_one, 1 / first, f.slopes.at[0]);
      f.slopes.at[1] = select(is_flat & at_zero, 1 / second, f.slopes.at[1]);
      f.slopes.at[2] = select(is_flat, select(at_zero, from_one, from_zero), f.slopes.at[2]);
      f.require(has_shapes & !is_nan(x));
    }
    return f;
  }
};

// With a and b half the degrees of freedom, a x / (a x + b) is a beta variable. The means of its
// two deviances are a (1 + t_a) and b (1 + t_b).
struct FisherDensity {
  static constexpr int kCounts = 0, kReals = 3;

  template <class D, class V = Plain<D>>
  SO_INLINE LogDensity<D, 3> of(Counts<V, 0>, Outputs<D, 3> reals) {
    const D a = capped(reals.at[0] * 0.5), b = capped(reals.at[1] * 0.5), x = reals.at[2];
    // Each pair is divided by its larger member, so that nothing overflows.
    const D unit_a = select(a < b, a / b, D(1)), unit_b = select(a < b, D(1), b / a);
    const D top = select(x < 1, x, D(1)), bottom = select(x < 1, D(1), 1 / x);
    const D sum = fma(unit_a, top, unit_b * bottom), both = unit_a + unit_b;
    const D rise = with_plain(top - bottom, (plain(x) - 1) * plain(bottom)) / sum;
    const D t_a = unit_b * rise, t_b = -unit_a * rise;

    const V own = plain(a), other = plain(b), at = plain(x), gap = own * plain(t_a);
    const V growth = plain(both) / plain(sum);
    const auto log_mean = [&](V shape, V share) SO_LAMBDA {
      return log_extended(shape) + log_extended(growth) + log_extended(share);
    };
    const Deviance<V> of_a =
        deviance_at_any_mean(own, {own * (growth * plain(top)), 0}, gap,
                             [&]() SO_LAMBDA { return log_mean(own, plain(top)); });
    const Deviance<V> of_b = deviance_at_any_mean(
        other, {other * (growth * plain(bottom)), 0}, -gap,
        [&]() SO_LAMBDA { return log_mean(other, V(1)) + -log_extended(greater(at, V(1))); });
    const D of_growth = log_tangent(both) - log_tangent(sum);
    const D log_a = with_plain(of_growth + log_tangent(top), log_ratio_to(own, of_a.log_ratio));
    const D log_b =
        with_plain(of_growth + log_tangent(bottom), log_ratio_to(other, of_b.log_ratio));
    // The end that the beta variable is nearer to decides which form keeps its digits.
    const D near_zero = (a - 1) / x - a * (both * bottom / sum);
    const D in_point = select((a < 2) & (x < 1), near_zero, -fma(a, t_a, 1) / x);

    LogDensity<D, 3> f{
        BinomialTerm<V>(own, other, of_a.value + of_b.value).log_times(beta_weight(own, other), at),
        {(log1p_less_itself(t_a, log_a) + digamma_rise_excess(a, b)) * 0.5,
         (log1p_less_itself(t_b, log_b) + digamma_rise_excess(b, a)) * 0.5, in_point}};
    const Mask<V> at_zero = abs(at) < kSmallest<V>, is_flat = at_zero & (own == 1);
    f.fix(!is_positive_normal(at),
          select(is_flat, V(0), log_power_of_zero(select(at_zero, own - 1, V(1)))));
    f.slopes.at[2] = select(is_flat, -both / unit_b, f.slopes.at[2]);
    f.require(is_shape(own) & is_shape(other) & !is_nan(at));
    return f;
  }
};

// With its location and scale, and w = z^2 / df.
struct StudentDensity {
  static constexpr int kCounts = 0, kReals = 4;

  // The standard density at 0.
  template <class V>
  SO_INLINE V log_peak_over(V df, V scale) {
    const V half = df * 0.5, w = from_one(half), lifted = half + 0.5;
    const V step = select(half < 1, divide(half * w, lifted * lifted), V(1));
    const V factor = sqrt_normal(fma(reciprocal(w), 0.5, 1) * step);
    return fma(log_rising_excess(w, V(0.5)), 0.5, kLogNormalPeak<V>) - log_ratio(scale, factor);
  }

  template <class D, class V = Plain<D>>
  SO_INLINE LogDensity<D, 4> of(Counts<V, 0>, Outputs<D, 4> reals) {
    const D df = capped(reals.at[0]), scale = reals.at[2], distance = reals.at[3] - reals.at[1];
    const D inverse = reciprocal(df), z = distance / scale, w = z * inverse * z;
    D logarithm = log1p(w);
    const D damping = reciprocal(w + 1);
    D share = select(w < 1, w * damping, 1 - damping);
    D in_point = -(inverse + 1) * (z * damping) / scale;
    D in_scale = fma(df + 1, share, -1) / scale;
    if (const Mask<V> is_far = !(w < 1 / (kEpsilon<V> * kEpsilon<V>)); SO_UNLIKELY(any(is_far))) {
      logarithm = select(is_far, (log(abs(distance)) - log(scale)) * 2 - log(df), logarithm);
      share = select(is_far, D(1), share);
      in_point = select(is_far, -(df + 1) / distance, in_point);
      in_scale = select(is_far, df / scale, in_scale);
    }
    const D of_peak = digamma_rise_excess(df * 0.5, D(0.5)) +
                      (any(df <= 1) ? log1p_less_itself(inverse, log1p(inverse))
                                    : inverse * log1p_deficit(inverse));
    const D in_df = of_peak + fma(share, inverse, log1p_less_itself(-share, -logarithm));
    // With an infinite df, w may have underflowed or z be past the cap.
    const V fall = select(reals.at[0] > kLargest<V>, plain(z) * (plain(z) * 0.5),
                          fma(plain(df), 0.5, 0.5) * plain(logarithm));
    LogDensity<D, 4> f{log_peak_over(plain(df), plain(scale)) - fall,
                       {in_df * 0.5, -in_point, in_scale, in_point}};
    f.fix(abs(plain(distance)) > kLargest<V>, -infinity());
    f.require(is_shape(plain(df)) & is_positive_normal(plain(scale)) & !is_nan(plain(distance)));
    return f;
  }
};

}  // namespace specialops
