// LongFloat: one number of up to several hundred bits, for the rare sum that cancels too far for a
// Doubled. It has a Pack's arithmetic and a vast range, but no infinity and no NaN.
//
// Its digits have 28 bits and a sign each, so that a sum needs no comparison, and a column of
// products fits in 64 bits. A result keeps as many as the larger of its operands' limits.
#pragma once

#include "numbers/pack.h"

namespace specialops {

constexpr int kDigitBits = 28;
constexpr long long kDigitBase = 1ll << kDigitBits;
// Below it a result is 0. Callers must keep their numbers under the reciprocal.
constexpr int kLeastExponent = -30000;

template <int kCapacity>
struct LongFloat;

// Carries are passed up through `columns`, the first of which counts kDigitBase^exponent.
template <int kCapacity>
SO_INLINE LongFloat<kCapacity> from_columns(long long* columns, int count, int exponent,
                                            int limit) {
  SO_NO_UNROLL
  for (int i = count - 1; i > 0; --i) {
    const long long carry = (columns[i] + kDigitBase / 2) >> kDigitBits;
    columns[i] -= carry * kDigitBase;
    columns[i - 1] += carry;
  }
  int first = 0;
  while (first < count && columns[first] == 0) ++first;
  if (count > first + limit) count = first + limit;
  while (count > first && columns[count - 1] == 0) --count;
  if (exponent < kLeastExponent) count = first;
  LongFloat<kCapacity> result;
  result.count = count - first, result.limit = limit, result.exponent = exponent - first;
  SO_NO_UNROLL
  for (int i = first; i < count; ++i) result.digit[i - first] = static_cast<int>(columns[i]);
  return result;
}

template <int kCapacity>
SO_OUTLINE LongFloat<kCapacity> long_from(double x, int limit) {
  long long columns[3] = {};
  int bits = 0;
  if (!(hardware::abs(x) <= kLargest<Double>)) x = 0;
  x = ::frexp(x, &bits);
  const int exponent = (bits - 1 + 40 * kDigitBits) / kDigitBits - 40;
  x *= 1 << (bits - exponent * kDigitBits);
  for (long long& column : columns) column = static_cast<int>(x), x = (x - column) * kDigitBase;
  return from_columns<kCapacity>(columns, 3, exponent, limit);
}

// In units of its first digit.
template <class Digit>
SO_INLINE double leading_part(const Digit* digits, int count) {
  double sum = 0;
  for (int i = count < 4 ? count : 4; i-- > 0;) sum = sum * (1.0 / kDigitBase) + digits[i];
  return sum;
}

template <int kCapacity>
SO_OUTLINE double long_to_double(const LongFloat<kCapacity>& a) {
  return ::ldexp(leading_part(a.digit, a.count), a.exponent * kDigitBits);
}

template <int kCapacity>
SO_OUTLINE LongFloat<kCapacity> long_sum(const LongFloat<kCapacity>& a,
                                         const LongFloat<kCapacity>& b, int sign) {
  const int limit = a.limit > b.limit ? a.limit : b.limit;
  const int top = 1 + (a.count && (!b.count || a.exponent > b.exponent) ? a.exponent : b.exponent);
  const int a_start = a.count ? top - a.exponent : 0, b_start = b.count ? top - b.exponent : 0;
  int count = a_start + a.count > b_start + b.count ? a_start + a.count : b_start + b.count;
  if (count > limit + 2) count = limit + 2;
  long long columns[kCapacity + 2];
  SO_NO_UNROLL
  for (int i = 0; i < count; ++i) {
    const int j = i - a_start, k = i - b_start;
    columns[i] =
        (j >= 0 && j < a.count ? a.digit[j] : 0) + (k >= 0 && k < b.count ? sign * b.digit[k] : 0);
  }
  return from_columns<kCapacity>(columns, count, top, limit);
}

template <int kCapacity>
SO_OUTLINE LongFloat<kCapacity> long_product(const LongFloat<kCapacity>& a,
                                             const LongFloat<kCapacity>& b) {
  const int limit = a.limit > b.limit ? a.limit : b.limit;
  int count = a.count && b.count ? a.count + b.count : 0;
  if (count > limit + 3) count = limit + 3;
  long long columns[kCapacity + 3];
  SO_NO_UNROLL
  for (int i = 0; i < count; ++i) {
    long long column = 0;
    const int end = i < a.count ? i : a.count;
    SO_NO_UNROLL
    for (int j = i > b.count ? i - b.count : 0; j < end; ++j)
      column += static_cast<long long>(a.digit[j]) * b.digit[i - 1 - j];
    columns[i] = column;
  }
  return from_columns<kCapacity>(columns, count, a.exponent + b.exponent + 1, limit);
}

// Long division, in which a digit need only be nearly right: the next one makes up for it.
template <int kCapacity>
SO_OUTLINE LongFloat<kCapacity> long_quotient(const LongFloat<kCapacity>& a,
                                              const LongFloat<kCapacity>& b) {
  const int limit = a.limit > b.limit ? a.limit : b.limit;
  const int count = a.count && b.count ? limit + 3 : 0, length = count + 2;
  long long columns[kCapacity + 5];
  for (int i = 0; i < length; ++i) columns[i] = i > 0 && i <= a.count ? a.digit[i - 1] : 0;
  const double inverse = 1 / leading_part(b.digit, b.count);
  SO_NO_UNROLL
  for (int i = 1; i < count; ++i) {
    const Double estimate = leading_part(columns + i, 3) * inverse;
    const long long digit = static_cast<long long>(scalar(nearest_integer(estimate)));
    for (int j = 0; j < b.count && i + j < length; ++j) columns[i + j] -= digit * b.digit[j];
    columns[i + 1] += columns[i] * kDigitBase;
    columns[i] = digit;
  }
  return from_columns<kCapacity>(columns, count, a.exponent - b.exponent + 1, limit);
}

template <int kCapacity>
struct LongFloat {
  using Scalar = double;
  using Mask = Double::Mask;
  using Self = const LongFloat&;
  static constexpr int kLanes = 1;

  // The sum of digit[i] kDigitBase^(exponent - i), for i < count.
  signed char count, limit;
  short exponent;
  int digit[kCapacity];

  LongFloat() = default;
  // A constant is exact, and leaves the limit to the other operand.
  SO_MEMBER LongFloat(double x) : LongFloat(long_from<kCapacity>(x, 3)) {}
  SO_MEMBER LongFloat(Double x, int limit) : LongFloat(long_from<kCapacity>(scalar(x), limit)) {}

  friend SO_MEMBER Double to_float(Self a) { return long_to_double(a); }
  friend SO_MEMBER LongFloat select(Mask mask, Self a, Self b) { return any(mask) ? a : b; }
  friend SO_MEMBER LongFloat operator-(Self a) {
    LongFloat zero;
    zero.count = zero.limit = zero.exponent = 0;
    return long_sum(zero, a, -1);
  }
  friend SO_MEMBER LongFloat operator+(Self a, Self b) { return long_sum(a, b, 1); }
  friend SO_MEMBER LongFloat operator-(Self a, Self b) { return long_sum(a, b, -1); }
  friend SO_MEMBER LongFloat operator*(Self a, Self b) { return long_product(a, b); }
  friend SO_MEMBER LongFloat operator/(Self a, Self b) { return long_quotient(a, b); }
  friend SO_MEMBER LongFloat fma(Self a, Self b, Self c) { return a * b + c; }
  friend SO_MEMBER LongFloat divide(Self a, Self b) { return a / b; }
  friend SO_MEMBER LongFloat reciprocal(Self a) { return 1 / a; }
};

}  // namespace specialops
