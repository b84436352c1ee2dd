// Unsigned integers in a pack's bits: the product of two 32-bit words, and conversions.
#pragma once

#include "numbers/pack.h"

namespace specialops {
namespace hardware {

// The two halves of a product. Where a lane has 64 bits, only its lower 32 count.
template <class R>
struct Product {
  R high, low;
};

SO_INLINE Product<Uint32> multiply_words(Uint32 a, Uint32 b) {
  const Uint64 product = Uint64{a} * b;
  return {static_cast<Uint32>(product >> 32), static_cast<Uint32>(product)};
}

SO_INLINE Product<Uint64> multiply_words(Uint64 a, Uint32 b) {
  const auto [high, low] = multiply_words(static_cast<Uint32>(a), b);
  return {high, low};
}

template <class To, class From>
SO_INLINE To convert(From from) {
#if !defined(__CUDACC__)
  if constexpr (sizeof(From) > 8) {
    return __builtin_convertvector(from, To);
  } else
#endif
  {
    return static_cast<To>(from);
  }
}

#if !defined(__CUDACC__)

SO_INLINE Product<Words> multiply_words(Words a, Uint32 b) {
#if defined(__AVX512F__)
  const auto product =
      bit_cast<Words>(_mm512_maskz_mul_epu32(0xff, bit_cast<__m512i>(a), _mm512_set1_epi64(b)));
#elif defined(__AVX2__)
  const auto product =
      bit_cast<Words>(_mm256_mul_epu32(bit_cast<__m256i>(a), _mm256_set1_epi64x(b)));
#else
  const Words product = (a & 0xffffffff) * Uint64{b};
#endif
  return {product >> 32, product};
}

using ShortWords = Register<Uint32, 2>::Type;

SO_INLINE Product<ShortWords> multiply_words(ShortWords a, Uint32 b) {
  constexpr Uint64 kLow = 0xffffffff;
  const Words even = multiply_words(bit_cast<Words>(a), b).low;
  const Words odd = multiply_words(bit_cast<Words>(a) >> 32, b).low;
  return {bit_cast<ShortWords>((even >> 32) | (odd & ~kLow)),
          bit_cast<ShortWords>((even & kLow) | (odd << 32))};
}

#endif

}  // namespace hardware

template <class B>
SO_INLINE hardware::Product<B> multiply_words(B a, Uint32 b) {
  hardware::Product<B> product;
  SO_UNROLL
  for (int i = 0; i < B::kParts; ++i) {
    const auto [high, low] = hardware::multiply_words(a.part[i], b);
    product.high.part[i] = high, product.low.part[i] = low;
  }
  return product;
}

// Between packs of reals and of unsigned integers. A real must be in range, and is truncated.
template <class To, class From>
SO_INLINE To converted(From from) {
  To to;
  SO_UNROLL
  for (int i = 0; i < To::kParts; ++i)
    to.part[i] = hardware::convert<typename To::Part>(from.part[i]);
  return to;
}

// The lower 32 bits of each lane, as a number.
template <class V>
SO_INLINE V word_value(Bits<V> word) {
  if constexpr (kIsSingle<V>) {
    return converted<V>(word);
  } else {
    return from_bits<V>((word & 0xffffffff) | to_bits(V(0x1p52))) - 0x1p52;
  }
}

}  // namespace specialops
