// The distribution of x = |t| for Student's t (tail.h). With v = x^2 / (df + x^2) and u = 1 - v:
//   x^2 < c df / (df + c), c about 2   the mass below x, by the series of DLMF 8.17.8 in v
//   df < 1                             the mass above x, by the series of DLMF 8.17.7 in u
//   elsewhere                          the mass above x, by Gauss's fraction (DLMF 15.7.1)
// It is an incomplete beta function, but through that the derivative in df, which is of the order
// of 1 / df^2, would be a difference of terms of 1 / df. Here every term is smooth in 1 / df.
// Error: within 16 ulps + eps * condition number in float32, twice that in float64.
#pragma once

#include "functions/gamma/gamma.h"
#include "functions/incomplete/generated/student.h"
#include "methods/distribution/tail_series.h"

namespace specialops {

struct StudentDistribution {
  static constexpr int kShapes = 1;
  static constexpr bool kIsBounded = false, kIsSymmetric = true;

  template <class V>
  SO_INLINE Screening<V> screen(Shapes<V, 1> shapes, Mask<V>, Mask<V>) {
    const V df = shapes.at[0];
    return {df == 0, df < 0, df < 0};
  }

  // The smaller of x^2 / df and its reciprocal, which neither overflows nor underflows early.
  template <class V>
  SO_INLINE V ratio(V df, V x, Mask<V> is_inner) {
    return select(is_inner, x / df * x, df / x / x);
  }

  template <class V>
  SO_INLINE Mask<V> inner(V df, V x) {
    return x / df * x <= 1;
  }

  // The sum of ((df + 1) / 2)_n v^n / (3/2)_n.
  template <class D>
  SO_INLINE D central_series(Mask<D> wanted, D df_v, D v) {
    using V = Plain<D>;
    const V depth = kIsSingle<V> ? fma(plain(v), 32, 10) : fma(plain(v), 70, 21);
    const V last = select(wanted, fma(nearest_integer(depth), 2, -1), V(0));
    return 1 + backward<D>(last, 2, [&](V n, D sum) SO_LAMBDA {
             const V inverse = reciprocal(n + 2);
             const D term = fma(v, n * inverse, df_v * inverse);
             return fma(term, sum, term);
           });
  }

  // 1 + K(n (1 + (n - 1) h) s / (1 + 2 n h)), where h = 1 / df and s = 1 / x^2, two terms a step.
  template <class D>
  SO_INLINE D fraction(Mask<D> wanted, D h, Plain<D> s, Plain<D> v) {
    using V = Plain<D>;
    const V by_v = rsqrt_estimate(greater(v, V(0x1p-20)));
    const V depth = kIsSingle<V> ? lesser(fma(s, 42, 5), fma(by_v, 5, 2))
                                 : lesser(fma(s, 178, 12), fma(by_v, 10.5, 3));
    const V last = select(wanted, nearest_integer(depth) * 2, V(0));
    return 1 + backward<D>(last, 2, [&](V n, D t) SO_LAMBDA {
             const V m = n - 1;
             const D inner_bottom = fma(h, n * 2, t + 1), inner_top = fma(h, m, 1) * (n * s);
             const D top = fma(h, m - 1, 1) * (m * s) * inner_bottom;
             return top * reciprocal(fma(fma(h, m * 2, 1), inner_bottom, inner_top));
           });
  }

  template <class D>
  SO_INLINE Tail<D> tail(Shapes<D, 1> shapes, Place<Plain<D>> place, Mask<D>) {
    using V = Plain<D>;
    constexpr Scalar<V> kSeam = kIsSingle<V> ? 1.25 : 2.25;
    const D df = shapes.at[0];
    const V x = place.x;
    const Mask<V> is_inner = inner(plain(df), x), few = df < 1;
    const V plain_w = ratio(plain(df), x, is_inner);
    const D df_tangent = log_tangent(df),
            w = times_exp(D(plain_w), select(is_inner, -df_tangent, df_tangent));
    const D larger = reciprocal(w + 1), smaller = w * larger, deficit = log1p_deficit(w);
    const D u = select(is_inner, larger, smaller), v = select(is_inner, smaller, larger);
    const D df_v = larger * select(is_inner, D(x * x), df);
    const Mask<V> central = is_inner & (plain_w * (plain(df) + kSeam) < kSeam);

    // The exponent is (df / 2) log(u).
    Tail<D> tail;
    tail.is_upper = !central;
    const Extended<V> half_square = exact_product(x, x * -0.5);
    tail.exponent = half_square + Extended<V>{half_square.high * plain(deficit), 0};
    tail.tangent = tangent_of(deficit) * half_square.high;
    if (any(!is_inner)) {
      const D rest = fma(w, deficit, w) - df_tangent;
      const Extended<V> log_x = log_extended(x);
      const Extended<V> minus_log_u =
          log_x + log_x + -log_extended(plain(df)) + Extended<V>{plain(rest), 0};
      const D exponent = (tangent_of(rest) + minus_log_u.rounded()) * df * -0.5;
      tail.exponent = select(is_inner, tail.exponent, (plain(df) * -0.5) * minus_log_u);
      tail.tangent = select(is_inner, tail.tangent, tangent_of(exponent));
    }

    // Twice the density at 0.
    const D t = reciprocal(df + kStudentShift<V>);
    D height = fma(t, student_many(t), 2 * kNormalPeak<V>), height_less_one = 0;
    if (any(few)) {
      height_less_one = df * student_few(df);
      height = select(few, (height_less_one + 1) * sqrt_normal(df), height);
    }

    const V inverse = reciprocal(lesser(x, V(0x1p60)));
    const D quotient = fraction(!(central | few), reciprocal(df), inverse * inverse, plain(v));
    const D sum = central_series(central, df_v, v);
    const D root = sqrt_normal(select(central, u, select(few, v, df_v)));
    tail.set_weight(select(central, x, V(1)));
    tail.factor = select(central, height * root * sum, divide(height, root * quotient));
    tail.rate = select(central, reciprocal(sum), df_v * quotient);
    if (any(few & !central)) {
      const D correction = df * power_series(few & !central, df * 0.5, u, u * 0.5) * 0.5;
      const D factor = fma(height_less_one, correction, height_less_one + correction) + 1;
      tail.factor = select(few & !central, factor, tail.factor);
      tail.rate = select(few & !central, divide(df * root, correction + 1), tail.rate);
    }
    return tail;
  }

  template <class V>
  SO_INLINE Score<V> score(Shapes<V, 1> shapes, Place<V> place) {
    const V df = shapes.at[0];
    const Mask<V> is_inner = inner(df, place.x);
    const V w = ratio(df, place.x, is_inner), larger = reciprocal(w + 1), smaller = w * larger;
    const V u = select(is_inner, larger, smaller), v = select(is_inner, smaller, larger);
    return {fma(-df, v, u), (df + 1) * u * v * -2};
  }

  // From z^2 = (df - 1/2) log(1 + x^2 / df), or from the limit of the distribution at df = 0.
  template <class V>
  SO_INLINE V guess(Shapes<V, 1> shapes, Target<V> target) {
    const V df = shapes.at[0], log_above = target.log_above.rounded();
    const Extended<V> log_half = {log_above - kLn2<V>, 0};
    const V z = select(target.below < 0.1, target.below * 1.2533,
                       rough_normal_quantile(Target<V>{1, 0, log_half, log_half}));
    const V growth = expm1(select(df < 1, -log_above / df, z * z / (df - 0.5)));
    const V twice_sinh = growth * (1 + 1 / (growth + 1));
    return sqrt_normal(df) * select(df < 1, twice_sinh * 0.5, sqrt(growth));
  }

  template <class V>
  SO_INLINE V unit_at(V df, V t) {
    return greater(abs(t), sqrt_normal(at_most_one(df)));
  }

  // This and the next two take t of either sign.
  template <class D>
  SO_INLINE Pearson<D> pearson(Shapes<D, 1> shapes, Place<Plain<D>> place) {
    using V = Plain<D>;
    const D df = shapes.at[0];
    const V unit = unit_at(plain(df), place.x), x = place.x / unit;
    const D q2 = 1 / (df / unit / unit + x * x);
    const V square = unit * unit;
    const D l1 = select(df > square, (q2 * (1 - place.x * place.x) + square), (df + 1) * q2);
    return {l1 * -x, -l1, 1, q2 * (x * 2), q2, unit};
  }

  template <class V>
  SO_INLINE V reach(Shapes<V, 1> shapes, Place<V> place) {
    const V df = shapes.at[0], t = place.x;
    return greater(t * select(t < 0, V(-1.0 / 3), V(0.5)), sqrt_normal(df) * 0.4) / unit_at(df, t);
  }

  template <class D>
  SO_INLINE PowerLaw<D> power_law(Shapes<D, 1> shapes, Place<Plain<D>> place) {
    using V = Plain<D>;
    const D df = shapes.at[0];
    // A higher derivative in df sees df / t^2, however small df is.
    const V root = sqrt_normal(plain(df) + 1),
            lower = kDepth<D> > 1 ? root : sqrt_normal(plain(df));
    const V knee = lower * root * (kIsSingle<V> ? 0x1p12 : 0x1p27);
    return {-df, select(place.x > knee, V(kLargest<V>), -knee)};
  }

  template <class D>
  SO_INLINE Side<D> one_sided(Shapes<D, 1> shapes, Plain<D> x, Tail<D> tail) {
    using V = Plain<D>;
    const V unit = unit_at(plain(shapes.at[0]), x);
    const Mask<V> central = !tail.is_upper;
    tail.rate = tail.rate * select(central, unit, unit / x);
    if (any(central)) {
      const V scale = exp_in_range(select(central, tail.exponent.rounded(), V(0)));
      const D per_x = times_exp(tail.factor, tail.tangent) * scale, outer = fma(per_x, -x, 1);
      tail.rate = select(central, divide(per_x * tail.rate, outer), tail.rate);
      tail.factor = select(central, outer, tail.factor);
      tail.exponent = select(central, {0, 0}, tail.exponent);
      tail.tangent = select(central, D(0), tail.tangent);
    }
    tail.factor = tail.factor * 0.5;
    tail.set_weight(1);
    return {tail, unit};
  }
};

}  // namespace specialops
