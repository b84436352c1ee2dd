// Pack<T, N>: N numbers that read as one. The mathematics is written as scalar code on a type V,
// which a driver sets to a few vector registers on a CPU, a thread's elements on CUDA, or N = 1.
//
// - A literal takes the pack's precision, so float32 code cannot slip into double.
// - A comparison gives a Mask: choose with select(), and skip work with `if (any(mask))`.
// - No lane's result may depend on another lane.
// - Only fma() fuses; the build turns contraction off.
#pragma once

#include "numbers/register.h"

namespace specialops {

template <class T>
struct Format;

template <>
struct Format<float> {
  using Unsigned = Uint32;
  static constexpr int kFractionBits = 23;
  static constexpr float kSmallest = 0x1p-126f;
  static constexpr float kLargest = 0x1.fffffep127f;
};

template <>
struct Format<double> {
  using Unsigned = Uint64;
  static constexpr int kFractionBits = 52;
  static constexpr double kSmallest = 0x1p-1022;
  static constexpr double kLargest = 0x1.fffffffffffffp1023;
};

// Written out, since a loop in every operator would double the compile time.
#define SO_PART(index, expression) \
  if constexpr (index < kParts) {  \
    constexpr int i = index;       \
    result.part[i] = (expression); \
  }
#define SO_EACH_PART(Result, expression) \
  Result result;                         \
  SO_PART(0, expression)                 \
  SO_PART(1, expression)                 \
  SO_PART(2, expression)                 \
  SO_PART(3, expression)                 \
  return result

#define SO_BINARY(Result, Operand, symbol)                        \
  friend SO_MEMBER Result operator symbol(Operand a, Operand b) { \
    SO_EACH_PART(Result, a.part[i] symbol b.part[i]);             \
  }

template <class T, int N>
struct Pack {
  using Scalar = T;
  using Register = hardware::Register<T, N>;
  using Part = typename Register::Type;
  static constexpr int kLanes = N;
  static constexpr int kParts = N / Register::kWidth;
  static_assert(kParts == 1 || kParts == 2 || kParts == 4);

  struct Mask {
    decltype(Part{} < Part{}) part[kParts];

    SO_BINARY(Mask, Mask, &)
    SO_BINARY(Mask, Mask, |)
    friend SO_MEMBER Mask operator!(Mask a) { SO_EACH_PART(Mask, !a.part[i]); }

    friend SO_MEMBER bool any(Mask mask) {
      auto merged = mask.part[0];
      SO_UNROLL
      for (int i = 1; i < kParts; ++i) merged = merged | mask.part[i];
      return hardware::any(merged);
    }
  };

  Part part[kParts];

  Pack() = default;
  SO_MEMBER Pack(T value) {
    part[0] = Register::splat(value);
    if constexpr (kParts > 1) part[1] = part[0];
    if constexpr (kParts > 2) part[2] = part[3] = part[0];
  }

  SO_BINARY(Pack, Pack, +)
  SO_BINARY(Pack, Pack, -)
  SO_BINARY(Pack, Pack, *)
  SO_BINARY(Pack, Pack, /)
  SO_BINARY(Pack, Pack, &)
  SO_BINARY(Pack, Pack, |)
  SO_BINARY(Pack, Pack, ^)
  SO_BINARY(Mask, Pack, <)
  SO_BINARY(Mask, Pack, <=)
  SO_BINARY(Mask, Pack, >)
  SO_BINARY(Mask, Pack, >=)
  SO_BINARY(Mask, Pack, ==)
  SO_BINARY(Mask, Pack, !=)
  friend SO_MEMBER Pack operator-(Pack a) { SO_EACH_PART(Pack, -a.part[i]); }
  friend SO_MEMBER Pack operator<<(Pack a, int bits) { SO_EACH_PART(Pack, a.part[i] << bits); }
  friend SO_MEMBER Pack operator>>(Pack a, int bits) { SO_EACH_PART(Pack, a.part[i] >> bits); }

  friend SO_MEMBER Pack select(Mask mask, Pack a, Pack b) {
    SO_EACH_PART(Pack, mask.part[i] ? a.part[i] : b.part[i]);
  }
  friend SO_MEMBER Pack fma(Pack a, Pack b, Pack c) {
    SO_EACH_PART(Pack, hardware::fma(a.part[i], b.part[i], c.part[i]));
  }
  friend SO_MEMBER Pack abs(Pack x) { SO_EACH_PART(Pack, hardware::abs(x.part[i])); }

  // Cheaper than `/` on CUDA, but only where the divisor and its reciprocal are normal numbers and
  // the quotient is finite. reciprocal() errs by at most 1 ulp, divide() by just over a half.
  friend SO_MEMBER Pack reciprocal(Pack x) { SO_EACH_PART(Pack, hardware::reciprocal(x.part[i])); }
  friend SO_MEMBER Pack divide(Pack a, Pack b) {
    SO_EACH_PART(Pack, hardware::divide(a.part[i], b.part[i]));
  }

  // 1 / sqrt(x) of a normal number, one Newton step short of full precision.
  friend SO_MEMBER Pack rsqrt_estimate(Pack x) {
    SO_EACH_PART(Pack, hardware::rsqrt_estimate(x.part[i]));
  }

  // The same bits as another type of the same size.
  template <class U>
  SO_MEMBER Pack<U, N> as() const {
    using Other = Pack<U, N>;
    SO_EACH_PART(Other, hardware::bit_cast<typename Other::Part>(part[i]));
  }
};

#undef SO_BINARY
#undef SO_EACH_PART
#undef SO_PART

template <class V>
using Scalar = typename V::Scalar;
template <class V>
using Mask = typename V::Mask;
template <class V>
using Unsigned = typename Format<Scalar<V>>::Unsigned;
template <class V>
using Bits = Pack<Unsigned<V>, V::kLanes>;
template <class T>
using One = Pack<T, 1>;
using Double = One<double>;

template <class V>
constexpr bool kIsSingle = sizeof(Scalar<V>) == 4;
template <class V>
constexpr int kFractionBits = Format<Scalar<V>>::kFractionBits;
template <class V>
constexpr Scalar<V> kSmallest = Format<Scalar<V>>::kSmallest;
template <class V>
constexpr Scalar<V> kLargest = Format<Scalar<V>>::kLargest;
template <class V>
constexpr Scalar<V> kEpsilon = kIsSingle<V> ? 0x1p-23 : 0x1p-52;
template <class V>
constexpr Unsigned<V> kSignBit = Unsigned<V>(1) << (8 * sizeof(Scalar<V>) - 1);
// Adding this to a small number rounds it to an integer, left in the sum's low bits.
template <class V>
constexpr Scalar<V> kRounder = Unsigned<V>(3) << (kFractionBits<V> - 1);

SO_INLINE double infinity() { return hardware::bit_cast<double>(0x7ff0000000000000ull); }
SO_INLINE double not_a_number() { return hardware::bit_cast<double>(0x7ff8000000000000ull); }

template <class T>
SO_INLINE T scalar(One<T> x) {
  return x.part[0];
}

template <class T>
SO_INLINE T with_bits(typename Format<T>::Unsigned bits) {
  return hardware::bit_cast<T>(bits);
}

template <class V>
SO_INLINE Bits<V> to_bits(V x) {
  return x.template as<Unsigned<V>>();
}

template <class V>
SO_INLINE V from_bits(Bits<V> bits) {
  return bits.template as<Scalar<V>>();
}

template <class V>
SO_INLINE Mask<V> is_nan(V x) {
  return x != x;
}

template <class V>
SO_INLINE Mask<V> is_positive_normal(V x) {
  return (x >= kSmallest<V>)&(x <= kLargest<V>);
}

template <class V>
SO_INLINE Mask<V> everywhere(bool condition) {
  return V(condition ? 1 : 0) > 0;
}

template <class M>
SO_INLINE M differ(M a, M b) {
  return (a & !b) | (b & !a);
}

template <class V>
SO_INLINE V lesser(V a, V b) {
  return select(a < b, a, b);
}

template <class V>
SO_INLINE V greater(V a, V b) {
  return select(a < b, b, a);
}

template <class V>
SO_INLINE V clamp(V x, Scalar<V> limit) {
  return greater(V(-limit), lesser(x, V(limit)));
}

// x, negated where `sign` has its sign bit set.
template <class V>
SO_INLINE V times_sign_of(V x, V sign) {
  return from_bits<V>(to_bits(x) ^ (to_bits(sign) & kSignBit<V>));
}

// x times (-1)^k, given rounded = k + kRounder.
template <class V>
SO_INLINE V times_parity_of(V x, V rounded) {
  return from_bits<V>(to_bits(x) ^ (to_bits(rounded) << (8 * sizeof(Scalar<V>) - 1)));
}

// For |x| < kRounder / 3.
template <class V>
SO_INLINE V nearest_integer(V x) {
  return (x + kRounder<V>)-kRounder<V>;
}

// x minus the nearest integer, exactly.
template <class V>
SO_INLINE V offset_from_integer(V x) {
  constexpr Scalar<V> kAllIntegers = Unsigned<V>(1) << kFractionBits<V>;
  const V size = abs(x);
  const V nearest = select(size < kAllIntegers, (size + kAllIntegers) - kAllIntegers, size);
  return times_sign_of(size - nearest, x);
}

template <class V>
SO_INLINE Mask<V> is_integer(V x) {
  return offset_from_integer(x) == 0;
}

// x, negated where the integer n is odd.
template <class D, class V>
SO_INLINE D times_minus_one_to(D x, V n) {
  return select(is_integer(n * 0.5), x, -x);
}

// c0 + c1 t + c2 t^2 + ..., by Horner's rule.
template <class V, class... Rest>
SO_INLINE V polynomial(V t, Scalar<V> c0, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return c0;
  } else {
    return fma(polynomial(t, rest...), t, c0);
  }
}

}  // namespace specialops
