// Uniform and normal draws from a key and an element's position. The bits are those of
// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011), whose counter is (position, stream / 2, 0,
// kPhiloxTag). Each half of its output is one stream's uniform number: a bit for the side, and 63
// for the distance from that end, which is never below 2^-65.
#pragma once

#include "functions/normal/normal.h"
#include "numbers/words.h"

namespace specialops {

// It keeps these bits apart from those that JAX's own Philox keys give.
constexpr Uint32 kPhiloxTag = 0x53504543;

// A probability, as its distance from the nearer of 0 and 1.
template <class V>
struct Uniform {
  V tail;
  V side;  // 1 if it is nearer to 1, and otherwise -1.

  SO_MEMBER Mask<V> is_upper() const { return side > 0; }
  SO_MEMBER V below() const { return select(is_upper(), 1 - tail, tail); }
  SO_MEMBER V above() const { return select(is_upper(), tail, 1 - tail); }
  SO_MEMBER V normal_score() const { return ndtri(tail).value * -side; }

  SO_MEMBER V log_below() const {
    const V rounded = below();
    return log_by_series(rounded) + select(is_upper(), (1 - rounded) - tail, V(0));
  }
};

// 64 random bits, in the lower 32 of two packs. They are reals so that `patch` can pass them on.
template <class V>
struct Noise {
  V high, low;

  SO_MEMBER Uniform<V> uniform() const {
    const Bits<V> first = to_bits(high) & 0xffffffff;
    const V fraction = fma(word_value<V>(to_bits(low)), 0x1p-64, 0x1p-65);
    return {fma(word_value<V>(first >> 1), 0x1p-32, fraction), times_parity_of(V(-1), high)};
  }

  // Unlike the uniform number's score, it keeps its digits beside 0.
  SO_MEMBER V normal() const {
    const Uniform<V> u = uniform();
    const Noise mirrored{from_bits<V>(to_bits(high) ^ 0xffffffff),
                         from_bits<V>(to_bits(low) ^ 0xffffffff)};
    const V q = u.tail * 2;
    return erf_quantile<ErfScale::kNormal>(mirrored.uniform().tail * (u.side * 2), q,
                                           fma(-q, q, q + q));
  }
};

// The same bits in float64.
template <class T>
SO_INLINE Noise<Double> widened_noise(T high, T low) {
  const auto widened = [](T word) { return with_bits<double>(scalar(to_bits(One<T>(word)))); };
  return {widened(high), widened(low)};
}

template <class V>
struct NoisePair {
  Noise<V> own, other;
};

// What every sampler starts from. Its first three operands are the key's words and the position.
struct Stream {
  Uint32 stream;

  SO_MEMBER explicit Stream(double stream) : stream(static_cast<Uint32>(stream)) {}

  // This stream's noise, and that of the one that shares its block.
  template <class V>
  SO_MEMBER NoisePair<V> noise(V first_key, V second_key, V position) const {
    using B = Bits<V>;
    B keys[] = {to_bits(first_key), to_bits(second_key)};
    B a = to_bits(position), b = stream / 2, c = 0, d = kPhiloxTag;
    SO_UNROLL_IF(true)
    for (int round = 0; round < 10; ++round) {
      const auto left = multiply_words(a, 0xD2511F53), right = multiply_words(c, 0xCD9E8D57);
      a = right.high ^ b ^ keys[0], b = right.low, c = left.high ^ d ^ keys[1], d = left.low;
      keys[0] = keys[0] + 0x9E3779B9, keys[1] = keys[1] + 0xBB67AE85;
    }
    const Noise<V> even{from_bits<V>(a), from_bits<V>(b)}, odd{from_bits<V>(c), from_bits<V>(d)};
    return stream % 2 ? NoisePair<V>{odd, even} : NoisePair<V>{even, odd};
  }
};

// The distance from the nearer end, which is negative if that is 0.
struct UniformDraw : Stream {
  using Stream::Stream;

  template <class V>
  SO_MEMBER V operator()(Value, V first_key, V second_key, V position) const {
    const Uniform<V> u = noise(first_key, second_key, position).own.uniform();
    return u.tail * u.side;
  }
};

struct NormalDraw : Stream {
  using Stream::Stream;

  template <class V>
  SO_MEMBER V operator()(Value, V first_key, V second_key, V position) const {
    return noise(first_key, second_key, position).own.normal();
  }
};

}  // namespace specialops
