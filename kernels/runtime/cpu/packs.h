// Moves packs between memory and the CPU's registers.
#pragma once

#include "numbers/pack.h"

namespace specialops::cpu {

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

// Given the elements one by one, GCC would move them so.
template <int... kPicked>
SO_INLINE FourFloats picked(FourFloats a, FourFloats b) {
#if defined(__clang__)
  return __builtin_shufflevector(a, b, kPicked...);
#else
  using FourIntegers = int __attribute__((vector_size(16)));
  return __builtin_shuffle(a, b, FourIntegers{kPicked...});
#endif
}

// From the rows of neighbouring elements, to a vector for each of their columns.
SO_INLINE void transpose(FourFloats* rows) {
  const FourFloats a = rows[0], b = rows[1], c = rows[2], d = rows[3];
  const FourFloats p = picked<0, 4, 1, 5>(a, b), q = picked<0, 4, 1, 5>(c, d);
  const FourFloats r = picked<2, 6, 3, 7>(a, b), s = picked<2, 6, 3, 7>(c, d);
  rows[0] = picked<0, 1, 4, 5>(p, q), rows[1] = picked<2, 3, 6, 7>(p, q);
  rows[2] = picked<0, 1, 4, 5>(r, s), rows[3] = picked<2, 3, 6, 7>(r, s);
}

SO_INLINE void transpose(TwoDoubles* rows) {
  const TwoDoubles a = rows[0], b = rows[1];
  rows[0] = TwoDoubles{a[0], b[0]}, rows[1] = TwoDoubles{a[1], b[1]};
}

}  // namespace specialops::cpu
