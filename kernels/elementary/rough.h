// CUDA's one-instruction float32 estimates, for results that will be rounded to bfloat16. They are
// good to 2^-11 or better, an eighth of its ulp, and spare the arithmetic that would otherwise
// keep a 2-byte kernel from memory speed. A function opts in with a `bool kRough` parameter.
#pragma once

#include "elementary/generated/elementary.h"

namespace specialops {

#if defined(__CUDA_ARCH__)
#define SO_ESTIMATE(instruction, x) \
  if constexpr (kIsSingle<V>)       \
    for (float& part : x.part) asm(instruction " %0, %0;" : "+f"(part))
#else
#define SO_ESTIMATE(instruction, x) x = not_a_number()  // No host code uses these.
#endif

template <class V>
SO_INLINE V rough_exp(V x) {
  x = x * kLog2E<V>;
  SO_ESTIMATE("ex2.approx.ftz.f32", x);
  return x;
}

// Beside 1 the error is absolute, 2^-22; no bfloat16 number is near enough for that to show.
template <class V>
SO_INLINE V rough_log(V x) {
  SO_ESTIMATE("lg2.approx.ftz.f32", x);
  return x * kLn2<V>;
}

// For x in [0, 1].
template <class V>
SO_INLINE V rough_log1p(V x) {
  return select(x < 0x1p-8, fma(x * x, -0.5, x), rough_log(1 + x));
}

template <class V>
SO_INLINE V rough_tanh(V x) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 750
  for (auto& part : x.part) part = tanhf(part);
#else
  SO_ESTIMATE("tanh.approx.f32", x);
#endif
  return x;
}

#undef SO_ESTIMATE

// The function to use for a bfloat16 result.
template <class Function>
struct Rough {
  using Type = Function;
};

template <template <class, bool> class Function>
struct Rough<Function<float, false>> {
  using Type = Function<float, true>;
};

}  // namespace specialops
