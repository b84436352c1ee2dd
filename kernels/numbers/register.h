// The few operations that differ between machines, on one hardware register: a number on CUDA, a
// number or a vector on a CPU. All the mathematics is written once, on top of pack.h.
#pragma once

#if !defined(__CUDACC_RTC__)
#include <math.h>
#endif

// A CPU build compiles these headers once per instruction set, so nothing here may be left for the
// linker to merge: a function is either always inlined or has internal linkage. A static member
// has neither, so SO_OUTLINE is for free functions only.
#if defined(__CUDACC__)
#define SO_MEMBER __host__ __device__ __forceinline__
#define SO_OUTLINE static __host__ __device__ __noinline__
#define SO_SHARED static SO_MEMBER
#define SO_PRAGMA(text) _Pragma(#text)
#define SO_UNROLL_IF(condition) SO_PRAGMA(unroll(condition) ? 64 : 1)
#define SO_UNROLL _Pragma("unroll")
#define SO_NO_UNROLL _Pragma("unroll 1")
#define SO_UNLIKELY(condition) (condition)
#define SO_LAMBDA
#else
#if defined(__x86_64__) && !defined(__AVX2__)
// Each FMA is a call here anyway, and forced inlining would take four times as long to compile.
// Only this set leaves functions to the linker, so it merges them with nothing else's.
#define SO_LAMBDA
#else
#define SO_LAMBDA __attribute__((always_inline))
#endif
#define SO_MEMBER inline SO_LAMBDA
#define SO_OUTLINE [[maybe_unused]] static __attribute__((noinline))
// A long function on packs, which several kernels call. On a CPU one copy serves them all.
#define SO_SHARED SO_OUTLINE
#define SO_UNROLL_IF(condition)
#define SO_UNROLL _Pragma("GCC unroll 8")
#define SO_NO_UNROLL _Pragma("GCC unroll 1")
#define SO_UNLIKELY(condition) __builtin_expect(condition, false)
#if defined(__AVX2__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"  // GCC 12 warns about its own AVX-512 header.
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop
#endif
#endif
#define SO_INLINE static SO_MEMBER

namespace specialops {

#if defined(__CUDACC__)
constexpr bool kIsCuda = true;
#else
constexpr bool kIsCuda = false;
#endif

using Uint32 = unsigned int;
using Uint64 = unsigned long long;

namespace hardware {

template <class To, class From>
SO_INLINE To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
#if defined(__CUDACC__)
  memcpy(&to, &from, sizeof(To));
#else
  __builtin_memcpy(&to, &from, sizeof(To));
#endif
  return to;
}

#if defined(__CUDA_ARCH__)
// In a large module nvcc's inliner runs out of budget, and leaves even ::fma as a call.
SO_INLINE float fma(float a, float b, float c) {
  asm("fma.rn.f32 %0, %1, %2, %3;" : "=f"(a) : "f"(a), "f"(b), "f"(c));
  return a;
}

SO_INLINE double fma(double a, double b, double c) {
  asm("fma.rn.f64 %0, %1, %2, %3;" : "=d"(a) : "d"(a), "d"(b), "d"(c));
  return a;
}
#else
SO_INLINE float fma(float a, float b, float c) { return ::fmaf(a, b, c); }
SO_INLINE double fma(double a, double b, double c) { return ::fma(a, b, c); }
#endif
SO_INLINE float abs(float x) { return ::fabsf(x); }
SO_INLINE double abs(double x) { return ::fabs(x); }
SO_INLINE bool any(bool mask) { return mask; }

#if defined(__CUDA_ARCH__)

// The special-function unit's estimates, refined without the branches of IEEE division.
SO_INLINE float reciprocal(float x) {
  float r;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(r) : "f"(x));
  return r;
}

SO_INLINE double reciprocal(double x) {
  double r;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(r) : "d"(x));
  const double e = fma(-x, r, 1.0);
  return fma(r, fma(e, e, e), r);
}

template <class T>
SO_INLINE T divide(T a, T b) {
  const T r = reciprocal(b);
  const T q = a * r;
  return fma(fma(-q, b, a), r, q);
}

SO_INLINE float rsqrt_estimate(float x) {
  float r;
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(r) : "f"(x));
  return r;
}

SO_INLINE double rsqrt_estimate(double x) {
  double r;
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(r) : "d"(x));
  return fma(r, fma(-0.5 * x * r, r, 0.5), r);
}

SO_INLINE Uint64 multiply_high(Uint64 a, Uint64 b) { return __umul64hi(a, b); }

#else

template <class R>
SO_INLINE R reciprocal(R x) {
  return 1 / x;
}

template <class R>
SO_INLINE R divide(R a, R b) {
  return a / b;
}

SO_INLINE float rsqrt_estimate(float x) { return 1 / ::sqrtf(x); }
SO_INLINE double rsqrt_estimate(double x) { return 1 / ::sqrt(x); }

SO_INLINE Uint64 multiply_high(Uint64 a, Uint64 b) {
  return static_cast<Uint64>(static_cast<unsigned __int128>(a) * b >> 64);
}

#endif

// How a pack of N numbers is laid out: kWidth of them to each register of type Type.
template <class T, int N, bool kVector = (N > 1)>
struct Register {
  static constexpr int kWidth = 1;
  using Type = T;
  SO_INLINE Type splat(T value) { return value; }
};

#if !defined(__CUDACC__)

#if defined(__AVX512F__)
constexpr int kVectorBytes = 64;
#elif defined(__AVX2__)
constexpr int kVectorBytes = 32;
#else
constexpr int kVectorBytes = 16;
#endif

template <class T, int N>
struct Register<T, N, true> {
  static constexpr int kWidth = kVectorBytes / sizeof(T);
  typedef T Type __attribute__((vector_size(kVectorBytes)));
  SO_INLINE Type splat(T value) { return value - Type{}; }  // Unlike a sum, this keeps -0.
};

using Floats = Register<float, 2>::Type;
using Doubles = Register<double, 2>::Type;
using Words = Register<Uint64, 2>::Type;

#if defined(__AVX512F__)
#define SO_X86(operation) _mm512_##operation
#elif defined(__AVX2__)
#define SO_X86(operation) _mm256_##operation
#endif

#if defined(SO_X86)
SO_INLINE Floats fma(Floats a, Floats b, Floats c) { return SO_X86(fmadd_ps)(a, b, c); }
SO_INLINE Doubles fma(Doubles a, Doubles b, Doubles c) { return SO_X86(fmadd_pd)(a, b, c); }
SO_INLINE Floats rsqrt_estimate(Floats x) { return 1 / SO_X86(sqrt_ps)(x); }
SO_INLINE Doubles rsqrt_estimate(Doubles x) { return 1 / SO_X86(sqrt_pd)(x); }
#undef SO_X86
#else
template <class R>
#if defined(__x86_64__)
SO_OUTLINE  // Each lane is a call anyway, and inlining them doubles the compile time.
#else
SO_INLINE
#endif
    R fma(R a, R b, R c) {
  for (unsigned i = 0; i < sizeof(R) / sizeof(a[0]); ++i) a[i] = fma(a[i], b[i], c[i]);
  return a;
}

template <class R>
SO_INLINE R rsqrt_estimate(R x) {
  for (unsigned i = 0; i < sizeof(R) / sizeof(x[0]); ++i) x[i] = rsqrt_estimate(x[i]);
  return x;
}
#endif

template <class R>
SO_INLINE R abs(R x) {
  return bit_cast<R>(bit_cast<Words>(x) & ~bit_cast<Words>(-R{}));
}

template <class R>
SO_INLINE bool any(R mask) {
#if defined(__AVX512F__)
  return _mm512_test_epi32_mask(bit_cast<__m512i>(mask), bit_cast<__m512i>(mask)) != 0;
#elif defined(__AVX2__)
  return _mm256_movemask_ps(bit_cast<__m256>(mask)) != 0;
#else
  const Words words = bit_cast<Words>(mask);
  return (words[0] | words[1]) != 0;
#endif
}

#endif

}  // namespace hardware
}  // namespace specialops
