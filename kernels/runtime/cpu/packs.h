// Moves packs between memory and the CPU's registers.
#pragma once

#include <utility>

#include "numbers/pack.h"
#include "runtime/signature.h"

namespace specialops::cpu {

// Two independent registers per pack hide the latency of Horner's rule. Without hardware FMA there
// is nothing to hide, and a costly function's lanes all wait for the slowest, so it takes fewer.
template <class T>
SO_INLINE constexpr int lanes(Cost cost) {
  constexpr int kWidth = hardware::kVectorBytes / sizeof(T);
  if (cost == Cost::kSeldom) return 1;
#if defined(__AVX512F__)
  return cost == Cost::kCostly ? kWidth : 2 * kWidth;
#elif defined(__AVX2__) || !defined(__x86_64__)
  return 2 * kWidth;
#else
  return cost == Cost::kCostly ? 1 : kWidth;
#endif
}

template <class V>
SO_INLINE V load(const Scalar<V>* from) {
  V pack;
  SO_UNROLL
  for (int i = 0; i < V::kParts; ++i) {
    __builtin_memcpy(&pack.part[i], from + i * V::Register::kWidth, sizeof(pack.part[i]));
  }
  return pack;
}

template <class V>
SO_INLINE void store(V pack, Scalar<V>* to) {
  SO_UNROLL
  for (int i = 0; i < V::kParts; ++i) {
    const typename V::Part part = pack.part[i];
    __builtin_memcpy(to + i * V::Register::kWidth, &part, sizeof(part));
  }
}

using FourFloats = float __attribute__((vector_size(16)));
using TwoDoubles = double __attribute__((vector_size(16)));

// One half of a butterfly between rows kGap apart. Within 16 bytes the elements interleave, and
// beyond them whole blocks change places, since x86 has one instruction for each of those.
template <int kGap, int kHalf, class R, size_t... J>
SO_INLINE R butterfly(R a, R b, std::index_sequence<J...>) {
  constexpr int kWidth = sizeof...(J), kGroup = 16 / sizeof(a[0]);
  constexpr auto pick = [](int j) {
    if (kGap >= kGroup) return j + kHalf * kGap + (j & kGap ? kWidth - kGap : 0);
    return j / kGroup * kGroup + (kHalf * kGroup + j % kGroup) / 2 + j % 2 * kWidth;
  };
#if defined(__clang__)
  return __builtin_shufflevector(a, b, pick(J)...);
#else
  return __builtin_shuffle(a, b, decltype(a < b){pick(J)...});
#endif
}

// From a square's rows, each a register, to its columns.
template <class R, int kWidth = sizeof(R) / sizeof(R{}[0]), int kGap = kWidth / 2>
SO_INLINE void transpose(R* rows) {
  if constexpr (kGap > 0) {
    SO_UNROLL
    for (int pair = 0; pair < kWidth / 2; ++pair) {
      R* const first = rows + pair / kGap * 2 * kGap + pair % kGap;
      const R a = first[0], b = first[kGap];
      first[0] = butterfly<kGap, 0>(a, b, std::make_index_sequence<kWidth>());
      first[kGap] = butterfly<kGap, 1>(a, b, std::make_index_sequence<kWidth>());
    }
    transpose<R, kWidth, kGap / 2>(rows);
  }
}

}  // namespace specialops::cpu
