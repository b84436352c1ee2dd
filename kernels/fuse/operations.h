// JAX's elementwise primitives on single numbers, with XLA's semantics. Each is named after its
// primitive, and its operands arrive widened. jax_specialops/_fuse/operations.py lists them.
#pragma once

#include "functions/activations/activations.h"
#include "runtime/cuda/values.h"

namespace specialops::cuda::lax {

// Integer arithmetic wraps, which C++ promises only for unsigned types.
template <class T>
SO_INLINE auto wrapping(T x) {
  if constexpr (kIsFloat<T>) {
    return x;
  } else {
    return static_cast<Uint64>(x);
  }
}

template <class T>
SO_INLINE T maximum(T a, T b) {
#if __CUDA_ARCH__ >= 800
  if constexpr (kIsSame<T, float>) {
    asm("max.NaN.f32 %0, %1, %2;" : "=f"(a) : "f"(a), "f"(b));
    return a;
  }
#endif
  if constexpr (kIsFloat<T>) {
    return scalar(Maximum()(Value(), One<T>(a), One<T>(b)));
  } else {
    return a > b ? a : b;
  }
}

template <class T>
SO_INLINE T minimum(T a, T b) {
#if __CUDA_ARCH__ >= 800
  if constexpr (kIsSame<T, float>) {
    asm("min.NaN.f32 %0, %1, %2;" : "=f"(a) : "f"(a), "f"(b));
    return a;
  }
#endif
  if constexpr (kIsFloat<T>) {
    return -maximum(-a, -b);
  } else {
    return a < b ? a : b;
  }
}

// Of integers; arithmetic.h divides floats.
template <class T>
SO_INLINE T quotient(T a, T b) {
  if (b == 0) return static_cast<T>(-1);
  if (kIsSigned<T> && b == static_cast<T>(-1)) return static_cast<T>(-wrapping(a));
  return a / b;
}

template <class T>
SO_INLINE T remainder(T a, T b) {
  if constexpr (kIsFloat<T>) {
    return ::fmod(a, b);
  } else {
    return b == 0 ? a : kIsSigned<T> && b == static_cast<T>(-1) ? 0 : a % b;
  }
}

template <class T>
SO_INLINE T magnitude(T x) {
  if constexpr (kIsFloat<T>) {
    return hardware::abs(x);
  } else {
    return x > 0 ? x : static_cast<T>(-wrapping(x));
  }
}

template <class T>
SO_INLINE bool is_short_shift(T count) {
  return wrapping(count) < kBits<T>;
}

// x's bits at the top of 64.
template <class T>
SO_INLINE Uint64 at_top(T x) {
  return wrapping(x) << (64 - kBits<T>);
}

template <class T>
SO_INLINE long long shifted_with_sign(T x, T count) {
  const int bits = is_short_shift(count) ? static_cast<int>(count) : kBits<T> - 1;
  return static_cast<long long>(at_top(x)) >> (64 - kBits<T> + bits);
}

SO_INLINE int count_ones(Uint64 bits) {
  int count = 0;
  for (; bits; bits &= bits - 1) ++count;
  return count;
}

template <class T>
SO_INLINE int leading_zeros(T x) {
  int count = 0;
  while (count < kBits<T> && !(at_top(x) << count >> 63)) ++count;
  return count;
}

#define SO_OPERATION(name, parameters, expression) \
  struct name {                                    \
    template <class T>                             \
    SO_MEMBER auto operator() parameters const {   \
      return expression;                           \
    }                                              \
  };
#define SO_UNARY(name, expression) SO_OPERATION(name, (T x), expression)
#define SO_BINARY(name, expression) SO_OPERATION(name, (T x, T y), expression)
// One of C's functions, in the operands' precision.
#define SO_LIBM(name, function)                       \
  struct name {                                       \
    template <class T, class... Rest>                 \
    SO_MEMBER T operator()(T x, Rest... rest) const { \
      if constexpr (kIsSame<T, float>)                \
        return ::function##f(x, rest...);             \
      else                                            \
        return ::function(x, rest...);                \
    }                                                 \
  };

SO_UNARY(Copy, x)
SO_UNARY(RealPart, x.real)
SO_UNARY(ImaginaryPart, x.imaginary)
SO_BINARY(FromParts, (Parts<T>{x, y}))
SO_UNARY(Neg, -wrapping(x))
SO_UNARY(Abs, magnitude(x))
SO_UNARY(Sign, x > 0 ? T(1) : x < T(0) ? T(-1) : x)
SO_UNARY(Not, static_cast<T>(kIsSame<T, bool> ? !x : ~wrapping(x)))
SO_UNARY(IsFinite, magnitude(x) <= Format<T>::kLargest)
SO_UNARY(PopulationCount, count_ones(at_top(x)))
SO_UNARY(Clz, leading_zeros(x))
SO_BINARY(Add, wrapping(x) + wrapping(y))
SO_BINARY(Sub, wrapping(x) - wrapping(y))
SO_BINARY(Mul, wrapping(x) * wrapping(y))
SO_BINARY(Div, quotient(x, y))
SO_BINARY(Rem, remainder(x, y))
SO_BINARY(Max, maximum(x, y))
SO_BINARY(Min, minimum(x, y))
SO_BINARY(Eq, x == y)
SO_BINARY(Ne, x != y)
SO_BINARY(Lt, x < y)
SO_BINARY(Le, x <= y)
SO_BINARY(Gt, x > y)
SO_BINARY(Ge, x >= y)
SO_BINARY(And, (x & y))
SO_BINARY(Or, x | y)
SO_BINARY(Xor, x ^ y)
SO_BINARY(ShiftLeft, is_short_shift(y) ? wrapping(x) << y : 0)
SO_BINARY(ShiftRightLogical, is_short_shift(y) ? at_top(x) >> (64 - kBits<T> + y) : 0)
SO_BINARY(ShiftRightArithmetic, shifted_with_sign(x, y))

SO_LIBM(Acos, acos)
SO_LIBM(Acosh, acosh)
SO_LIBM(Asin, asin)
SO_LIBM(Asinh, asinh)
SO_LIBM(Atan, atan)
SO_LIBM(Atan2, atan2)
SO_LIBM(Atanh, atanh)
SO_LIBM(Cbrt, cbrt)
SO_LIBM(Ceil, ceil)
SO_LIBM(Cos, cos)
SO_LIBM(Cosh, cosh)
SO_LIBM(Erf, erf)
SO_LIBM(Erfc, erfc)
SO_LIBM(Exp, exp)
SO_LIBM(Exp2, exp2)
SO_LIBM(Expm1, expm1)
SO_LIBM(Floor, floor)
SO_LIBM(Fma, fma)
SO_LIBM(Lgamma, lgamma)
SO_LIBM(Log, log)
SO_LIBM(Log1p, log1p)
SO_LIBM(Log2, log2)
SO_LIBM(Pow, pow)
SO_LIBM(RoundAway, round)
SO_LIBM(RoundToEven, rint)
SO_LIBM(Sin, sin)
SO_LIBM(Sinh, sinh)
SO_LIBM(Tan, tan)
SO_LIBM(Tanh, tanh)
// CUDA has these and C does not, so the CPU's loops go without.
#if !defined(SPECIALOPS_INSTRUCTION_SET)
SO_LIBM(Cospi, cospi)
SO_LIBM(ErfInv, erfinv)
SO_LIBM(Rsqrt, rsqrt)
SO_LIBM(Sinpi, sinpi)
#endif

#undef SO_LIBM
#undef SO_BINARY
#undef SO_UNARY
#undef SO_OPERATION

// These two only move bits, so they take whole values, which are not widened.
template <class Which, int kWhichLanes, class T, int kFirstLanes, int... kLanes>
SO_INLINE auto select_n(Values<Which, kWhichLanes> which, Values<T, kFirstLanes> first,
                        Values<T, kLanes>... rest) {
  constexpr int N = most_lanes<kWhichLanes, kFirstLanes, kLanes...>();
  const Values<T, N> cases[] = {spread<N>(first), spread<N>(rest)...};
  Values<T, N> result = cases[0];
  SO_UNROLL
  for (int k = 1; k <= static_cast<int>(sizeof...(rest)); ++k) {
    SO_UNROLL
    for (int i = 0; i < N; ++i) {
      result.at[i] = which.lane(i) >= static_cast<Which>(k) ? cases[k].at[i] : result.at[i];
    }
  }
  return result;
}

template <class To, class From, int N>
SO_INLINE Values<To, N> bitcast(Values<From, N> x) {
  Values<To, N> result;
  SO_UNROLL
  for (int i = 0; i < N; ++i) result.at[i] = hardware::bit_cast<To>(x.at[i]);
  return result;
}

}  // namespace specialops::cuda::lax
