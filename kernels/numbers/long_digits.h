// The arithmetic behind long_float.h, on numbers of up to several hundred bits.
//
// A digit has 28 bits and a sign, so that a sum needs no comparison, and a column of products fits
// in 64 bits. A result keeps as many as the larger of its operands' limits.
#pragma once

#include "numbers/pack.h"

namespace specialops {

constexpr int kDigitBits = 28;
constexpr long long kDigitBase = 1ll << kDigitBits;
// Below it a result is 0. Callers must keep their numbers under the reciprocal.
constexpr int kLeastExponent = -30000;

// The sum of digit[i] kDigitBase^(exponent - i), for i < count.
template <int kCapacity>
struct LongDigits {
  signed char count, limit;
  short exponent;
  int digit[kCapacity];
};

// Carries are passed up through `columns`, the first of which counts kDigitBase^exponent.
template <int kCapacity>
SO_INLINE LongDigits<kCapacity> from_columns(long long* columns, int count, int exponent,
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
  LongDigits<kCapacity> result;
  result.count = count - first, result.limit = limit, result.exponent = exponent - first;
  SO_NO_UNROLL
  for (int i = first; i < count; ++i) result.digit[i - first] = static_cast<int>(columns[i]);
  return result;
}

template <int kCapacity>
SO_INLINE LongDigits<kCapacity> long_from(double x, int limit) {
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
SO_INLINE double long_to_double(const LongDigits<kCapacity>& a) {
  return ::ldexp(leading_part(a.digit, a.count), a.exponent * kDigitBits);
}

template <int kCapacity>
SO_INLINE LongDigits<kCapacity> long_sum(const LongDigits<kCapacity>& a,
                                         const LongDigits<kCapacity>& b, int sign) {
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
SO_INLINE LongDigits<kCapacity> long_product(const LongDigits<kCapacity>& a,
                                             const LongDigits<kCapacity>& b) {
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
SO_INLINE LongDigits<kCapacity> long_quotient(const LongDigits<kCapacity>& a,
                                              const LongDigits<kCapacity>& b) {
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

}  // namespace specialops
