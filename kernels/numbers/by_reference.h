// Arithmetic on dual and complex numbers that are costly to copy, by reference and out of line. The
// usual operators are inlined and copy their operands, which here would be most of the code.
#pragma once

#include "numbers/complex.h"
#include "numbers/doubled.h"

namespace specialops {

// Whether a number has more digits than the hardware's.
template <class N>
constexpr bool kIsWide = true;
template <class T, int kLanes>
constexpr bool kIsWide<Pack<T, kLanes>> = false;

template <class D>
constexpr bool kIsPassedByReference =
    kIsWide<Plain<D>> &&
    (sizeof(D) > 4 * sizeof(Doubled) * Plain<D>::kLanes || !__is_trivially_copyable(D));

template <bool kCondition, class Result>
struct Provided {};
template <class Result>
struct Provided<true, Result> {
  using Type = Result;
};
template <class D, class Result = D>
using IfByReference = typename Provided<kIsPassedByReference<D>, Result>::Type;
// The other operand is a constant beside D.
template <class D, class Other>
using IfByReferenceBeside =
    typename Provided<kIsPassedByReference<D> && kDepth<Other> == 0, D>::Type;

template <class X>
SO_INLINE Dual<X> dual_of(const X& value, const X& slope) {
  Dual<X> result;
  result.value = value, result.slope[0] = slope;
  return result;
}

template <class X>
SO_OUTLINE IfByReference<Dual<X>> operator-(const Dual<X>& a, const Dual<X>& b) {
  return dual_of(a.value - b.value, a.slope[0] - b.slope[0]);
}

template <class X>
SO_OUTLINE IfByReference<Dual<X>> operator+(const Dual<X>& a, const Dual<X>& b) {
  return dual_of(a.value + b.value, a.slope[0] + b.slope[0]);
}

template <class X>
SO_OUTLINE IfByReference<Dual<X>> operator*(const Dual<X>& a, const Dual<X>& b) {
  return dual_of(a.value * b.value, a.slope[0] * b.value + a.value * b.slope[0]);
}

template <class X>
SO_OUTLINE IfByReference<Dual<X>> operator/(const Dual<X>& a, const Dual<X>& b) {
  const X quotient = a.value / b.value;
  return dual_of(quotient, (a.slope[0] - quotient * b.slope[0]) / b.value);
}

template <class X, class Other>
SO_OUTLINE IfByReferenceBeside<Dual<X>, Other> operator+(const Dual<X>& a, const Other& b) {
  return dual_of(a.value + b, a.slope[0]);
}

template <class X, class Other>
SO_OUTLINE IfByReferenceBeside<Dual<X>, Other> operator*(const Dual<X>& a, const Other& b) {
  return dual_of(a.value * b, a.slope[0] * b);
}

template <class D>
SO_OUTLINE IfByReference<D, Complex<D>> operator+(const Complex<D>& a, const Complex<D>& b) {
  return {a.real + b.real, a.imaginary + b.imaginary};
}

template <class D>
SO_OUTLINE IfByReference<D, Complex<D>> operator*(const Complex<D>& a, const Complex<D>& b) {
  return {a.real * b.real - a.imaginary * b.imaginary, a.real * b.imaginary + a.imaginary * b.real};
}

template <class D>
SO_OUTLINE IfByReference<D, Complex<D>> operator*(const Complex<D>& a, const D& b) {
  return {a.real * b, a.imaginary * b};
}

}  // namespace specialops
