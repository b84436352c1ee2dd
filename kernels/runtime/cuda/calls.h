// Calls a functor on packs, which computes in Real and has K outputs, from a kernel's program.
#pragma once

#include "numbers/count.h"
#include "runtime/cuda/values.h"
#include "runtime/row.h"

namespace specialops::cuda {

// For a bfloat16 result. A test that compiles for the host has no estimates.
#if defined(__CUDACC__)
template <class Row>
using RoughOnCuda = RoughFunctorOf<Row>;
#else
template <class Row>
using RoughOnCuda = FunctorOf<Row, float>;
#endif

// Lanes first, first + 1, ... as a pack.
template <class V, class T, int N>
SO_INLINE V to_pack(Values<T, N> values, int first) {
  V pack;
  SO_UNROLL
  for (int i = 0; i < V::kLanes; ++i) pack.part[i] = widen(values.lane(first + i));
  return pack;
}

template <class V, class T, int N>
SO_INLINE Complex<V> to_pack(Values<Parts<T>, N> values, int first) {
  Complex<V> pack;
  SO_UNROLL
  for (int i = 0; i < V::kLanes; ++i) {
    pack.real.part[i] = values.lane(first + i).real;
    pack.imaginary.part[i] = values.lane(first + i).imaginary;
  }
  return pack;
}

template <class Real>
struct Count {
  Real high, low;
};

// An operand of the kind c. any_element.h has already split it.
template <class Real, class T, int N>
SO_INLINE Values<Count<Real>, N> as_counts(Values<T, N> values) {
  Values<Count<Real>, N> counts;
  SO_UNROLL
  for (int i = 0; i < N; ++i) {
    if constexpr (kIsSame<T, Parts<Real>>) {
      counts.at[i] = {values.at[i].real, values.at[i].imaginary};
    } else if constexpr (kIsSame<T, int>) {
      counts.at[i] = {static_cast<Real>(values.at[i]), lost_in_rounding<Real>(values.at[i])};
    } else {
      counts.at[i] = {widen(values.at[i]), 0};
    }
  }
  return counts;
}

template <class V, class T, int N>
SO_INLINE Extended<V> to_pack(Values<Count<T>, N> values, int first) {
  Extended<V> pack;
  SO_UNROLL
  for (int i = 0; i < V::kLanes; ++i) {
    pack.high.part[i] = values.lane(first + i).high;
    pack.low.part[i] = values.lane(first + i).low;
  }
  return pack;
}

// For an operand or a result of the kind b.
template <class To, class From, int N>
SO_INLINE Values<To, N> same_bits(Values<From, N> values) {
  return hardware::bit_cast<Values<To, N>>(values);
}

template <class Real, int K, class Callable, class... T, int... kLanes>
SO_INLINE auto call(Callable functor, Values<T, kLanes>... operands) {
  constexpr int N = most_lanes<kLanes...>();
  // A host's packs are vector registers, so there it takes a lane at a time.
  using V = Pack<Real, !kIsCuda ? 1 : N < 4 ? N : 4>;
  Values<Values<Real, N>, K> results;
  SO_UNROLL
  for (int first = 0; first < N; first += V::kLanes) {
    const Outputs<V, K> packs = outputs(functor(to_pack<V>(operands, first)...));
    SO_UNROLL
    for (int k = 0; k < K; ++k) {
      SO_UNROLL
      for (int i = 0; i < V::kLanes; ++i) results.at[k].at[first + i] = packs.at[k].part[i];
    }
  }
  return results;
}

template <class Real, int K, class Callable, class... T>
SO_OUTLINE Values<Values<Real, 1>, K> call_on_a_lane(Callable functor, T... operands) {
  return call<Real, K>(functor, shared(operands)...);
}

// For a costly row: however often the program calls it, it is compiled once.
template <class Real, int K, class Callable, class... T, int... kLanes>
SO_INLINE auto call_outlined(Callable functor, Values<T, kLanes>... operands) {
  constexpr int N = most_lanes<kLanes...>();
  Values<Values<Real, N>, K> results;
  SO_UNROLL
  for (int i = 0; i < N; ++i) {
    const auto lane = call_on_a_lane<Real, K>(functor, operands.lane(i)...);
    SO_UNROLL
    for (int k = 0; k < K; ++k) results.at[k].at[i] = lane.at[k].at[0];
  }
  return results;
}

}  // namespace specialops::cuda
