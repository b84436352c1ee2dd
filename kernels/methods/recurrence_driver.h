// The one driver of recurrences in an order or a degree. It hands each term to a visitor, so the
// same code gives a single order, all orders and a weighted sum of them.
//
// A function of a run of orders is called as f(wanted, entries, operands...). It calls
// entries(index, outputs) once for each index below entries.count, in rising or falling order. With
// entries.kStrands > 1 that many threads share an element, and each gives its own in any order.
#pragma once

#include "elementary/complex.h"
#include "methods/partials.h"

namespace specialops {

// The work grows with the degree, so it has a limit.
constexpr double kHighestDegree = 20000;
// As the first step of a lane that has none.
constexpr double kNoStep = -0x1p22;

// A term, and what else the next step needs.
template <class D>
struct TwoTerms {
  D value, partner;
};

// Two terms, times 2^twos.
template <class D, class V>
struct Running {
  TwoTerms<D> terms;
  V twos;
};

// A recurrence's numbers need these two.
template <class T, int N>
SO_INLINE Pack<T, N> largest_part(Pack<T, N> x) {
  return abs(x);
}

template <class D, class V>
SO_INLINE D times_power(D x, V power_of_two) {
  return x * power_of_two;
}

template <class D, int K>
SO_INLINE auto largest_part(Dual<D, K> x) {
  auto size = largest_part(x.value);
  SO_UNROLL
  for (int k = 0; k < K; ++k) size = greater(size, largest_part(x.slope[k]));
  return size;
}

template <class D>
SO_INLINE auto largest_part(Complex<D> z) {
  return greater(largest_part(z.real), largest_part(z.imaginary));
}

template <class V>
SO_INLINE V largest_part(Extended<V> x) {
  return abs(x.high);
}

template <class V>
SO_INLINE Extended<V> times_power(Extended<V> x, V power_of_two) {
  return {x.high * power_of_two, x.low * power_of_two};
}

// Of a normal power of two.
template <class V>
SO_INLINE V twos_in(V power) {
  return reduce_toward(power, V(1)).k;
}

// x 2^twos, for a whole number of any size. It leaves the range only if the product does.
template <class D, class V>
SO_INLINE D times_two_to(D x, V twos) {
  const V near = clamp(twos, kIsSingle<V> ? 252 : 2044), half = fma(near, 0.5, kRounder<V>);
  const Bits<V> first = to_bits(half) << kFractionBits<V>;
  const Bits<V> second = (to_bits(near + kRounder<V>) << kFractionBits<V>)-first;
  return times_power(times_power(x, with_exponent(V(1), first)), with_exponent(V(1), second));
}

// The terms stay under this. A step may multiply them by its square and more.
template <class V>
constexpr Scalar<V> kLargestTerm = kIsSingle<V> ? 0x1p40 : 0x1p200;

template <class D, class V>
SO_INLINE void keep_in_range(Running<D, V>& at) {
  const V size = greater(largest_part(at.terms.value), largest_part(at.terms.partner));
  const Mask<V> is_large = size > kLargestTerm<V>;
  if (SO_UNLIKELY(any(is_large))) {
    // Not down to 1, so that a term which is far smaller than its partner survives.
    const V scale = select(is_large, unit_scale(size) * (kIsSingle<V> ? 0x1p20 : 0x1p100), V(1));
    at.terms = {times_power(at.terms.value, scale), times_power(at.terms.partner, scale)};
    at.twos = at.twos - twos_in(scale);
  }
}

// The defaults of a recurrence, which also has step(k, terms): the terms after step number k.
struct Recurrence {
  static constexpr int kEntriesPerStep = 1, kStepsInRange = 1;
};

template <class R, class D, class V>
SO_INLINE void step_where(Mask<V> moves, const R& recurrence, V k, TwoTerms<D>& terms) {
  const TwoTerms<D> next = recurrence.step(k, terms);
  terms = {select(moves, next.value, terms.value), select(moves, next.partner, terms.partner)};
}

// After this many steps in each lane.
template <bool kRescales = true, class R, class D, class V>
SO_INLINE Running<D, V> advanced(const R& recurrence, Running<D, V> at, V steps) {
  Scalar<V> k = 0;
  SO_UNROLL_IF(false)
  while (any(steps >= k + 1)) {
    if constexpr (R::kStepsInRange > 1 && V::kLanes == 1) {
      // A lane alone needs no mask, and an integer count spares a GPU's float64 units.
      int left = static_cast<int>(scalar(lesser(steps - k, V(R::kStepsInRange))));
      SO_UNROLL_IF(false)
      do {
        at.terms = recurrence.step(V(k++), at.terms);
      } while (--left > 0);
    } else if constexpr (R::kStepsInRange > 1) {
      const V last = lesser(V(k + R::kStepsInRange), steps) - 1;
      SO_UNROLL_IF(false)
      do {
        step_where(last >= k, recurrence, V(k), at.terms);
      } while (any(last >= ++k));
    } else {
      step_where(steps >= k + 1, recurrence, V(k), at.terms), ++k;
    }
    if (kRescales) keep_in_range(at);
  }
  return at;
}

// The same bits, sooner: a few steps seldom overflow, and if they do the end shows it.
template <class R, class D, class V>
SO_INLINE Running<D, V> advanced_hopefully(const R& recurrence, Running<D, V> start, V steps) {
  if (!any(steps > 32)) {
    const Running<D, V> end = advanced<false>(recurrence, start, steps);
    if (!any(!(abs(end.terms.value) + abs(end.terms.partner) <= kLargestTerm<V>))) return end;
  }
  return advanced(recurrence, start, steps);
}

// A count for which a loop is written out.
template <int kCount>
struct Fixed {
  SO_MEMBER constexpr operator int() const { return kCount; }
  template <int kLess>
  SO_MEMBER Fixed<kCount - kLess> operator-(Fixed<kLess>) const {
    return {};
  }
};

// body(i) for i = 0, kStride, ... below the count.
template <int kStride = 1, class Body>
SO_INLINE void repeat(int count, Body body) {
  SO_NO_UNROLL
  for (int i = 0; i < count; i += kStride) body(i);
}

template <int kStride = 1, int kCount, class Body>
SO_INLINE void repeat(Fixed<kCount>, Body body) {
  static_assert(kStride == 1);
  if constexpr (kCount > 0) repeat(Fixed<kCount - 1>(), body), body(Fixed<kCount - 1>());
}

// Calls visit(i, exists, k, running) for i below `count`, after k = first + i / kEntriesPerStep
// steps. An entry exists where that is a whole number, and not negative.
template <bool kIsHopeful = false, class R, class D, class V, class Visit>
SO_INLINE void recur(const R& recurrence, Running<D, V> at, V first, int count, Visit visit) {
  static_assert(R::kStepsInRange == 1);
  if constexpr (kIsHopeful) {
    at = advanced_hopefully(recurrence, at, first);
  } else {
    at = advanced(recurrence, at, first);
  }
  const auto is_reached = [](V k, int lowest) SO_LAMBDA {
    return R::kEntriesPerStep == 1 ? k >= lowest : (k >= lowest) & is_integer(k);
  };
  V k = first;
  repeat(count, [&](int i) SO_LAMBDA {
    visit(i, is_reached(k, 0), k, at);
    if (i + 1 == count) return;
    k = k + Scalar<V>(1) / R::kEntriesPerStep;
    step_where(is_reached(k, 1), recurrence, k - 1, at.terms);
    keep_in_range(at);
  });
}

// Written out from step 0, for terms that stay in range. Each step knows its number.
template <class R, class D, class V, int kCount, class Visit>
SO_INLINE void recur(const R& recurrence, Running<D, V> at, V, Fixed<kCount> count, Visit visit) {
  repeat(count, [&](auto i) SO_LAMBDA {
    visit(i, everywhere<V>(true), V(int(i)), at);
    at.terms = recurrence.step(i, at.terms);
  });
}

// The entries of a function of one order.
template <class V, int K>
struct OneEntry {
  static constexpr int count = 1;
  Outputs<V, K> outputs;

  SO_MEMBER void operator()(int, Outputs<V, K> entry) { outputs = entry; }
};

template <class Entries>
constexpr bool kIsOneEntry = false;
template <class V, int K>
constexpr bool kIsOneEntry<OneEntry<V, K>> = true;

template <class W, class Factor>
struct RunningProduct : Recurrence {
  // No factor is over 2^31.
  static constexpr int kStepsInRange = kIsSingle<decltype(largest_part(W()))> ? 2 : 16;
  Factor factor;

  template <class V>
  SO_MEMBER TwoTerms<W> step(V k, TwoTerms<W> terms) const {
    return {factor(k + 1) * terms.value, terms.partner};
  }
};

// A number between 1 and 4, times 2^twos.
template <class V>
struct Mantissa {
  V value, twos;

  SO_INLINE Mantissa of(V positive, V twos) {
    const V scale = unit_scale(positive);
    return {positive * scale, twos - twos_in(scale)};
  }

  friend SO_MEMBER Mantissa operator/(Mantissa a, Mantissa b) {
    return of(divide(a.value, b.value), a.twos - b.twos);
  }
  friend SO_MEMBER Mantissa sqrt(Mantissa a) {
    const V half = nearest_integer(fma(a.twos, 0.5, -0.25));
    return {sqrt_normal(select(a.twos > half + half, a.value + a.value, a.value)), half};
  }
};

// The product of factor(j) for j = 1 to count, each a positive integer. With kIsExtended it is
// rounded only once.
template <bool kIsExtended = false, class V, class Factor>
SO_INLINE Mantissa<V> long_product(V count, Factor factor) {
  if constexpr (kIsExtended) {
    const Running<Extended<V>, V> one{{{1, 0}, {0, 0}}, 0};
    const auto [terms, twos] =
        advanced(RunningProduct<Extended<V>, Factor>{{}, factor}, one, count);
    return Mantissa<V>::of(terms.value.rounded(), twos);
  } else {
    const auto [terms, twos] =
        advanced(RunningProduct<V, Factor>{{}, factor}, Running<V, V>{{1, 0}, 0}, count);
    return Mantissa<V>::of(terms.value, twos);
  }
}

}  // namespace specialops
