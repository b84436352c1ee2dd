// The real spherical harmonics of a vector, with no angle. Each is a polynomial in z and x^2 + y^2
// (associated.h), times a part of (x + i y)^m. So its derivatives hold at the poles.
#pragma once

#include "functions/legendre/associated.h"

namespace specialops {

template <class D>
struct Coordinates {
  D x, y, z;
};

template <class V, int kOrder>
struct InSpace {
  using Type = Dual<typename InSpace<V, kOrder - 1>::Type, 3>;
};
template <class V>
struct InSpace<V, 0> {
  using Type = V;
};

// The unit vector u, with its derivatives in the vector whose inverse length is given. The chain
// rule would subtract u_i^2 from 1.
template <class D, class V>
SO_INLINE Coordinates<D> with_slopes_of_direction(const V (&u)[3], V inverse) {
  V projector[3][3];
  SO_UNROLL
  for (int i = 0; i < 3; ++i) {
    const V b = u[(i + 1) % 3], c = u[(i + 2) % 3];
    SO_UNROLL
    for (int j = 0; j < 3; ++j)
      projector[i][j] = (i == j ? fma(b, b, c * c) : -u[i] * u[j]) * inverse;
  }
  D parts[3];
  SO_UNROLL
  for (int i = 0; i < 3; ++i) {
    parts[i] = u[i];
    SO_UNROLL
    for (int j = 0; j < 3; ++j) {
      if constexpr (kDepth<D> > 0) parts[i].slope[j] = projector[i][j];
      if constexpr (kDepth<D> > 1) {
        parts[i].value.slope[j] = projector[i][j];
        SO_UNROLL
        for (int k = 0; k < 3; ++k) {
          const V sum =
              fma(u[i], projector[j][k], fma(u[j], projector[i][k], u[k] * projector[i][j]));
          parts[i].slope[j].slope[k] = sum * -inverse;
        }
      }
    }
  }
  return {parts[0], parts[1], parts[2]};
}

template <class D>
SO_INLINE auto highest_partials(const D& f) {
  if constexpr (kDepth<D> == 0) {
    return outputs(f);
  } else if constexpr (kDepth<D> == 1) {
    return outputs(f.slope[0], f.slope[1], f.slope[2]);
  } else {
    return outputs(highest_partials(f.slope[0]), f.slope[1].slope[1], f.slope[1].slope[2],
                   f.slope[2].slope[2]);
  }
}

// The highest whose harmonics fit in so many entries.
SO_INLINE constexpr int degree_of(int count) {
  int degree = 0;
  for (int step = 1 << 14; step > 0; step /= 2) {
    if ((degree + step + 1ll) * (degree + step + 1) <= count) degree += step;
  }
  return degree;
}

SO_INLINE constexpr double constant_root(double x) {
  double root = x < 1 ? 1 : x;
  for (int i = 0; i < 40; ++i) root = (root + x / root) / 2;
  return root;
}

// The orthonormal AssociatedRecurrence of a known order, whose factors are constants.
template <class V, class D, int kOrder>
struct KnownRecurrence {
  D x, q;

  template <int k>
  SO_MEMBER TwoTerms<D> step(Fixed<k>, const TwoTerms<D>& at) const {
    constexpr double kSum = 2 * kOrder + k + 1, kOdd = kSum + k;
    constexpr double kFactor = constant_root((kOdd + 2) / (kOdd * kSum * (k + 1)));
    const TwoTerms<D> next = turned(x, q, at.value * V(kSum), at.partner);
    return {next.value * V(kFactor), next.partner * V(kFactor * (k + 1))};
  }
};

template <class V, class D, int kOrder>
SO_INLINE KnownRecurrence<V, D, kOrder> recurrence_of(Fixed<kOrder>, const D& z, const D& q) {
  return {z, q};
}

template <class V, class D>
SO_INLINE AssociatedRecurrence<V, D> recurrence_of(int m, const D& z, const D& q) {
  return {{}, z, q, V(m), true, {}};
}

// The order of a strand in a round of them.
template <int kOrder>
SO_INLINE Fixed<kOrder> order_of(Fixed<kOrder> lowest, int) {
  return lowest;
}
SO_INLINE int order_of(int lowest, int strand) { return lowest + strand; }

struct RealHarmonics {
  double solid;

  template <class Wanted, class Entries, class V>
  SO_MEMBER void operator()(Wanted, Entries& entries, V x, V y, V z) const {
    using D = typename InSpace<V, Wanted::kOrder>::Type;
    const V size = greater(abs(x), greater(abs(y), abs(z)));
    // Past this the solid harmonics' x^2 + y^2 would overflow.
    const Scalar<V> largest = solid == 0 ? kLargest<V> : kIsSingle<V> ? 0x1p60 : 0x1p500;
    const Mask<V> is_defined = (abs(x) <= largest) & (abs(y) <= largest) & (abs(z) <= largest);
    const V one = select(is_defined, V(1), V(not_a_number()));
    Coordinates<D> point{variable<D>(x, 0), variable<D>(y, 1), variable<D>(z, 2)};
    V stretch = 0;
    if (solid == 0) {
      const Mask<V> is_origin = size < kSmallest<V>;
      const V scale = select(is_origin, V(0), unit_scale(size));
      const V a = x * scale, b = y * scale, c = z * scale;
      const V inverse = rsqrt_normal(select(is_origin, V(1), fma(a, a, fma(b, b, c * c))));
      const V u[3] = {a * inverse, b * inverse, c * inverse};
      point = with_slopes_of_direction<D>(u, inverse * scale);
      const Extended<V> square =
          exact_product(u[0], u[0]) + exact_product(u[1], u[1]) + exact_product(u[2], u[2]);
      stretch = select(is_origin, V(0), (square.high - 1) + square.low) * 0.5;
    }
    if constexpr (Entries::kIsShort && Wanted::kOrder < 2) {
      const V across = greater(abs(plain(point.x)), abs(plain(point.y)));
      // No power of a number between this and its inverse leaves the range.
      constexpr double kMost = 1ull << (110 / (degree_of(Entries::count) + 2));
      const Mask<V> is_extreme =
          ((across < 1 / kMost) & (across > 0)) | (greater(across, abs(plain(point.z))) > kMost);
      if (!any(is_extreme))
        return visit_harmonics<true>(entries, Fixed<degree_of(Entries::count) + 1>(), point, one,
                                     stretch);
    }
    visit_harmonics<false>(entries, degree_of(entries.count) + 1, point, one, stretch);
  }

 private:
  // The point's length is 1 + stretch, which each degree would raise to its own power.
  template <bool kIsShort, class Entries, class Count, class D, class V>
  SO_INLINE void visit_harmonics(Entries& entries, Count degrees, const Coordinates<D>& point,
                                 V one, V stretch) {
    const D q = fma(point.x, point.x, point.y * point.y);
    const Complex<D> turn{point.x, point.y};
    Complex<D> power{one, one * 0};
    V twos = 0, squared_norm = kInversePi<V> / 4;

    repeat<Entries::kStrands>(degrees, [&](auto lowest) SO_LAMBDA {
      const auto order = order_of(lowest, entries.strand);
      const int m = order;
      SO_UNROLL_IF(kIsShort)
      for (int j = lowest ? m - Entries::kStrands + 1 : 1; j <= m; ++j) {
        power = power * turn;
        const V size = largest_part(power);
        if (const Mask<V> strays = (size > 2) | (size < 0x1p-10); !kIsShort && any(strays)) {
          // On the axis the power is 0, and the polynomial must not overflow beside it.
          const Mask<V> is_zero = size < kSmallest<V>;
          const V scale = select(strays & !is_zero, unit_scale(size), V(1));
          power = power * scale, twos = select(is_zero, V(-kVastTwos), twos - twos_in(scale));
        }
        const V share = kIsShort ? V(Scalar<V>(0.5) / j) : reciprocal(V(2 * j));
        squared_norm = j > 1 ? fma(squared_norm, share, squared_norm) : squared_norm * 3;
      }
      // The strands keep to one degree, so that their entries are neighbours.
      recur(recurrence_of<V>(order, point.z, q),
            Running<D, V>{{sqrt_normal(squared_norm), D(0)}, twos}, V(lowest - m), degrees - lowest,
            [&](int i, Mask<V>, V, const Running<D, V>& at) SO_LAMBDA {
              const int l = lowest + i, centre = l * (l + 1);
              if (l < m) return;
              D polar = fma(at.terms.value, -stretch * l, at.terms.value);
              if (!kIsShort && any(at.twos != 0)) polar = times_two_to(polar, at.twos);
              entries(centre + m, highest_partials(polar * power.real));
              if (m > 0) entries(centre - m, highest_partials(polar * power.imaginary));
            });
    });
  }
};

}  // namespace specialops
