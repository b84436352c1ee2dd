// The values of a kernel's program, held in the types that its jaxpr gives them. A 16-bit float is
// widened for each operation and rounded after it, as it would be between separate kernels.
// NVRTC's wheel has no cuda_fp16.h, hence the conversions here.
#pragma once

#include "numbers/pack.h"

namespace specialops::cuda {

struct Float16 {
  unsigned short bits;
};

struct Bfloat16 {
  unsigned short bits;
};

// Programs only split, join and move these: jax_specialops/_fuse/graph/complex_parts.py does the
// rest.
template <class T>
struct alignas(2 * sizeof(T)) Parts {
  T real, imaginary;

  template <class Other>
  SO_MEMBER explicit operator Parts<Other>() const {
    return {static_cast<Other>(real), static_cast<Other>(imaginary)};
  }
};

using Complex64 = Parts<float>;
using Complex128 = Parts<double>;

template <class A, class B>
constexpr bool kIsSame = false;
template <class A>
constexpr bool kIsSame<A, A> = true;
template <class T>
constexpr bool kIsFloat = kIsSame<T, float> || kIsSame<T, double>;
template <class T>
constexpr bool kIsSigned = T(-1) < T(0);
template <class T>
constexpr int kBits = 8 * sizeof(T);

template <class T>
SO_INLINE T widen(T x) {
  return x;
}

SO_INLINE float widen(Bfloat16 x) { return hardware::bit_cast<float>(Uint32{x.bits} << 16); }

#if defined(__CUDA_ARCH__)
SO_INLINE float widen(Float16 x) {
  float wide;
  asm("cvt.f32.f16 %0, %1;" : "=f"(wide) : "h"(x.bits));
  return wide;
}

template <class T>
SO_INLINE Float16 to_float16(T x) {
  Float16 narrow;
  if constexpr (kIsSame<T, double>) {
    asm("cvt.rn.f16.f64 %0, %1;" : "=h"(narrow.bits) : "d"(x));
  } else {
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(narrow.bits) : "f"(static_cast<float>(x)));
  }
  return narrow;
}
#else
SO_INLINE float widen(Float16 x) { return hardware::bit_cast<_Float16>(x); }

template <class T>
SO_INLINE Float16 to_float16(T x) {
  return hardware::bit_cast<Float16>(static_cast<_Float16>(x));
}
#endif

SO_INLINE Bfloat16 to_bfloat16(float x) {
  Bfloat16 narrow;
#if __CUDA_ARCH__ >= 800
  // The conversion of a pair has four times the throughput, and with a zero it leaves x widened.
  Uint32 pair;
  asm("cvt.rn.bf16x2.f32 %0, %1, 0f00000000;" : "=r"(pair) : "f"(x));
  __builtin_assume((pair & 0xffff) == 0);
  narrow.bits = pair >> 16;
#else
  const auto bits = hardware::bit_cast<Uint32>(x);
  narrow.bits = x == x ? (bits + 0x7fff + (bits >> 16 & 1)) >> 16 : 0x7fff;
#endif
  return narrow;
}

// As XLA converts: a float saturates at an integer type's ends, and NaN gives 0.
template <class To, class From>
SO_INLINE To convert(From x) {
  if constexpr (kIsSame<To, Float16>) {
    return to_float16(x);
  } else if constexpr (kIsSame<To, Bfloat16>) {
    return to_bfloat16(static_cast<float>(x));
  } else if constexpr (kIsFloat<From> && !kIsFloat<To> && !kIsSame<To, bool>) {
    constexpr auto kHighest = static_cast<To>(~0ull >> (64 - kBits<To> + kIsSigned<To>));
    constexpr auto kLowest = static_cast<To>(~kHighest);
    if (x >= static_cast<From>(kHighest)) return kHighest;
    if (x <= static_cast<From>(kLowest)) return kLowest;
    return x == x ? static_cast<To>(x) : 0;
  } else {
    return static_cast<To>(x);
  }
}

// A constant or a functor, exactly as the host holds it.
template <class T, class... Bytes>
SO_INLINE T from_bytes(Bytes... values) {
  static_assert(sizeof(T) == sizeof...(values));
  const unsigned char bytes[] = {static_cast<unsigned char>(values)...};
  union Unconstructed {
    SO_MEMBER Unconstructed() {}
    T object;
  } storage;
  SO_UNROLL
  for (unsigned i = 0; i < sizeof(T); ++i)
    reinterpret_cast<unsigned char*>(&storage.object)[i] = bytes[i];
  return storage.object;
}

// One value of the program, at N elements. Where they all share it N is 1, so it is found once.
template <class T, int N>
struct Values {
  T at[N];

  SO_MEMBER T lane(int i) const { return at[N > 1 ? i : 0]; }
};

template <int... kCounts>
constexpr int most_lanes() {
  int most = 1;
  ((most = kCounts > most ? kCounts : most), ...);
  return most;
}

// Values as one load or store moves them.
template <class T, int N>
struct alignas(N * sizeof(T) < 16 ? N * sizeof(T) : 16) Vector {
  Values<T, N> values;
};

template <class T>
SO_INLINE Values<T, 1> shared(T value) {
  return {{value}};
}

// An operand that every element is given whole.
template <class T>
struct Table {
  const T* entries;
};

template <class T>
SO_INLINE T element_at(const T* address) {
  return *address;
}

template <class T>
SO_INLINE Table<T> element_at(const Table<T>* buffer) {
  return {reinterpret_cast<const T*>(buffer)};
}

template <int N, class T, int kLanes>
SO_INLINE Values<T, N> spread(Values<T, kLanes> values) {
  Values<T, N> result;
  SO_UNROLL
  for (int i = 0; i < N; ++i) result.at[i] = values.lane(i);
  return result;
}

// K vectors of N lanes as one, and back.
template <int N, class T, int kLanes, int K>
SO_INLINE Values<T, N * K> joined(Values<Values<T, kLanes>, K> vectors) {
  Values<T, N * K> result;
  SO_UNROLL
  for (int i = 0; i < N * K; ++i) result.at[i] = vectors.at[i / N].lane(i % N);
  return result;
}

template <int N, class T, int kLanes>
SO_INLINE Values<T, N> vector_of(Values<T, kLanes> values, int k) {
  Values<T, N> result;
  SO_UNROLL
  for (int i = 0; i < N; ++i) result.at[i] = values.lane(k * N + i);
  return result;
}

template <class T>
SO_INLINE Values<Parts<T>, 1> from_parts(Values<T, 1> real, Values<T, 1> imaginary) {
  return {{{real.at[0], imaginary.at[0]}}};
}

// For a store. From compute capability 8.0, one instruction rounds and packs two 16-bit numbers.
template <class To, class From, int N>
SO_INLINE Values<To, N> narrowed(Values<From, N> values) {
#if __CUDA_ARCH__ >= 800
  if constexpr (sizeof(To) == 2 && kIsSame<From, float> && N % 2 == 0) {
    Values<Uint32, N / 2> pairs;
    SO_UNROLL
    for (int i = 0; i < N / 2; ++i) {
      const float low = values.at[2 * i], high = values.at[2 * i + 1];
      if constexpr (kIsSame<To, Bfloat16>) {
        asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(pairs.at[i]) : "f"(high), "f"(low));
      } else {
        asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pairs.at[i]) : "f"(high), "f"(low));
      }
    }
    return hardware::bit_cast<Values<To, N>>(pairs);
  }
#endif
  Values<To, N> result;
  SO_UNROLL
  for (int i = 0; i < N; ++i) result.at[i] = convert<To>(values.at[i]);
  return result;
}

// Applies one of fuse/operations.h to each element.
template <class Result, class Operation, class... T, int... kLanes>
SO_INLINE auto each(Operation operation, Values<T, kLanes>... operands) {
  constexpr int N = most_lanes<kLanes...>();
  Values<Result, N> result;
  SO_UNROLL
  for (int i = 0; i < N; ++i) result.at[i] = convert<Result>(operation(widen(operands.lane(i))...));
  return result;
}

}  // namespace specialops::cuda
