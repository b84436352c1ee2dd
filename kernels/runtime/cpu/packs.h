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

// From the rows of neighbouring elements, to a vector for each of their columns.
SO_INLINE void transpose(FourFloats* rows) {
  const FourFloats a = rows[0], b = rows[1], c = rows[2], d = rows[3];
  const FourFloats p{a[0], b[0], a[1], b[1]}, q{c[0], d[0], c[1], d[1]};
  const FourFloats r{a[2], b[2], a[3], b[3]}, s{c[2], d[2], c[3], d[3]};
  rows[0] = FourFloats{p[0], p[1], q[0], q[1]}, rows[1] = FourFloats{p[2], p[3], q[2], q[3]};
  rows[2] = FourFloats{r[0], r[1], s[0], s[1]}, rows[3] = FourFloats{r[2], r[3], s[2], s[3]};
}

SO_INLINE void transpose(TwoDoubles* rows) {
  const TwoDoubles a = rows[0], b = rows[1];
  rows[0] = TwoDoubles{a[0], b[0]}, rows[1] = TwoDoubles{a[1], b[1]};
}

}  // namespace specialops::cpu
