// Complex<D>: a complex number whose parts are packs or dual numbers. It is what a function
// receives for a complex operand, and returns for a complex result. As with Dual, an operand that
// is real, or less deeply nested, costs only the operations that it needs.
#pragma once

#include "numbers/dual.h"

namespace specialops {

template <class D>
struct Complex {
  using Scalar = typename D::Scalar;
  using Mask = typename D::Mask;

  D real, imaginary;

  Complex() = default;
  SO_MEMBER Complex(D real, D imaginary) : real(real), imaginary(imaginary) {}
  SO_MEMBER Complex(Scalar constant) : real(constant), imaginary(Scalar(0)) {}
  template <class V>
  SO_MEMBER Complex(Complex<V> constant) : real(constant.real), imaginary(constant.imaginary) {}

  friend SO_MEMBER Complex operator-(Complex a) { return {-a.real, -a.imaginary}; }
  friend SO_MEMBER Complex conjugate(Complex a) { return {a.real, -a.imaginary}; }
  friend SO_MEMBER Complex times_i(Complex a) { return {-a.imaginary, a.real}; }
  friend SO_MEMBER D norm(Complex a) { return fma(a.real, a.real, a.imaginary * a.imaginary); }

  friend SO_MEMBER Complex conjugate_if(Mask mask, Complex a) {
    return {a.real, select(mask, -a.imaginary, a.imaginary)};
  }

  friend SO_MEMBER Complex select(Mask mask, Complex a, Complex b) {
    return {select(mask, a.real, b.real), select(mask, a.imaginary, b.imaginary)};
  }
};

// Whether a loop on this type is worth the time that it takes to compile unrolled.
template <class D>
constexpr bool kIsLight = kDepth<D> < 2;
template <class D>
constexpr bool kIsLight<Complex<D>> = kDepth<D> < 1;

template <class A, class B>
SO_INLINE Complex<typename Deeper<A, B>::Type> complex_of(A real, B imaginary) {
  return {real, imaginary};
}

template <class D>
SO_INLINE Complex<Plain<D>> plain(Complex<D> z) {
  return {plain(z.real), plain(z.imaginary)};
}

template <class V, int K>
SO_INLINE Complex<V> value_of(Complex<Dual<V, K>> z) {
  return {z.real.value, z.imaginary.value};
}

template <class V, int K>
SO_INLINE Complex<V> slope_of(Complex<Dual<V, K>> z, int index = 0) {
  return {z.real.slope[index], z.imaginary.slope[index]};
}

// A holomorphic f(z), given its value, and push(slope of z), which is f's slope.
template <class V, int K, class Push>
SO_INLINE Complex<Dual<V, K>> chain(Complex<Dual<V, K>> z, Complex<V> f, Push push) {
  z.real.value = f.real, z.imaginary.value = f.imaginary;
  SO_UNROLL
  for (int k = 0; k < K; ++k) {
    const Complex<V> slope = push(slope_of(z, k));
    z.real.slope[k] = slope.real, z.imaginary.slope[k] = slope.imaginary;
  }
  return z;
}

template <class A, class B>
SO_INLINE auto operator+(Complex<A> a, Complex<B> b) {
  return complex_of(a.real + b.real, a.imaginary + b.imaginary);
}

template <class A, class Real>
SO_INLINE auto operator+(Complex<A> a, Real b) {
  return complex_of(a.real + b, a.imaginary);
}

template <class A, class B>
SO_INLINE auto operator-(Complex<A> a, B b) {
  return a + -b;
}

template <class A, class Real>
SO_INLINE auto operator*(Complex<A> a, Real b) {
  return complex_of(a.real * b, a.imaginary * b);
}

template <class A, class B>
SO_INLINE auto operator*(Complex<A> a, Complex<B> b) {
  return complex_of(fma(a.real, b.real, -(a.imaginary * b.imaginary)),
                    fma(a.real, b.imaginary, a.imaginary * b.real));
}

template <class A, class B, class C>
SO_INLINE auto fma(Complex<A> a, Complex<B> b, Complex<C> c) {
  return complex_of(fma(a.real, b.real, fma(-a.imaginary, b.imaginary, c.real)),
                    fma(a.real, b.imaginary, fma(a.imaginary, b.real, c.imaginary)));
}

template <class A, class B, class Real>
SO_INLINE auto fma(Complex<A> a, Complex<B> b, Real c) {
  return complex_of(fma(a.real, b.real, fma(-a.imaginary, b.imaginary, c)),
                    fma(a.real, b.imaginary, a.imaginary * b.real));
}

template <class A, class Real, class C>
SO_INLINE auto fma(Complex<A> a, Real b, Complex<C> c) {
  return complex_of(fma(a.real, b, c.real), fma(a.imaginary, b, c.imaginary));
}

// a i^turns
template <class D>
SO_INLINE Complex<D> times_i_to(Complex<D> a, int turns) {
  if (turns & 1) a = times_i(a);
  return turns & 2 ? -a : a;
}

// It is within a factor sqrt(2) of |z|, and NaN if either part is.
template <class D, class V = Plain<D>>
SO_INLINE V larger_part(Complex<D> z) {
  const V x = abs(plain(z.real)), y = abs(plain(z.imaginary));
  return select((x < y) | is_nan(y), y, x);
}

}  // namespace specialops
