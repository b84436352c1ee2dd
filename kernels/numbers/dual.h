// Dual<V, K>: a value with its K first derivatives, which reads like a Pack, so that one template
// gives a function and its parameter derivatives. Nesting gives higher ones: see Jet.
//
// - An operand that is less deeply nested, such as a Pack or a literal, is a constant and is free.
// - Comparisons see the value alone, and the value is rounded exactly as it is without slopes.
#pragma once

#include "numbers/lanes.h"

namespace specialops {

template <class V, int K = 1>
struct Dual;

template <class A>
constexpr int kDepth = 0;
template <class V, int K>
constexpr int kDepth<Dual<V, K>> = kDepth<V> + 1;

template <class V, int kLevels>
struct Nested {
  using Type = Dual<typename Nested<V, kLevels - 1>::Type>;
};
template <class V>
struct Nested<V, 0> {
  using Type = V;
};

// Carries the derivatives up to this order, in one direction at each level.
template <class V, int kLevels>
using Jet = typename Nested<V, kLevels>::Type;

// The Pack at the bottom.
template <class A>
SO_INLINE auto plain(A a) {
  if constexpr (kDepth<A> == 0) {
    return a;
  } else {
    return plain(a.value);
  }
}

template <class A>
using Plain = decltype(plain(A()));

#define SO_EACH_SLOPE(D) \
  SO_UNROLL              \
  for (int k = 0; k < D::kSlopes; ++k)

template <class V, int K>
struct Dual {
  using Scalar = typename V::Scalar;
  using Mask = typename V::Mask;
  static constexpr int kLanes = V::kLanes;
  static constexpr int kSlopes = K;

  V value;
  V slope[K];

  Dual() = default;
  SO_MEMBER Dual(Scalar constant) : Dual(Plain<V>(constant)) {}
  SO_MEMBER Dual(Plain<V> constant) : value(constant) { SO_EACH_SLOPE(Dual) slope[k] = Scalar(0); }
};

// x as the variable of slope number `index`, at every depth. For a Pack that is x itself.
template <class D>
SO_INLINE D variable(Plain<D> x, int index = 0) {
  D result = x;
  if constexpr (kDepth<D> > 0) {
    result.value = variable<decltype(result.value)>(x, index);
    result.slope[index] = Scalar<D>(1);
  }
  return result;
}

// x with another value and the same slopes.
template <class D>
SO_INLINE D with_plain(D x, Plain<D> value) {
  if constexpr (kDepth<D> == 0) {
    return value;
  } else {
    x.value = with_plain(x.value, value);
    return x;
  }
}

// function(a, b) on the values, and on each pair of slopes.
template <class D, class Function>
SO_INLINE D each_part(D a, D b, Function function) {
  if constexpr (kDepth<D> == 0) {
    return function(a, b);
  } else {
    a.value = each_part(a.value, b.value, function);
    SO_EACH_SLOPE(D) a.slope[k] = each_part(a.slope[k], b.slope[k], function);
    return a;
  }
}

// `value`, as a function of the variable x that has these first three derivatives.
template <class D>
SO_INLINE D with_derivatives(D x, Plain<D> value, Plain<D> first, Plain<D> second, Plain<D> third) {
  static_assert(kDepth<D> <= 3, "a deeper number needs a fourth derivative");
  if constexpr (kDepth<D> == 0) {
    return value;
  } else if constexpr (kDepth<D> == 1) {
    return with_plain(x * first, value);
  } else if constexpr (kDepth<D> == 2) {
    const D change = with_plain(x, 0);
    return with_plain(change * fma(change, second * 0.5, first), value);
  } else {
    const D change = with_plain(x, 0);
    return with_plain(change * fma(change, fma(change, third / 6, second * 0.5), first), value);
  }
}

// f(x), given f and f' at x.value.
template <class V, int K>
SO_INLINE Dual<V, K> chain(Dual<V, K> x, V f, V derivative) {
  x.value = f;
  SO_EACH_SLOPE(decltype(x)) x.slope[k] = derivative * x.slope[k];
  return x;
}

// The more deeply nested of two types.
template <class A, class B, bool kFirst = (kDepth<A> >= kDepth<B>)>
struct Deeper {
  using Type = A;
};
template <class A, class B>
struct Deeper<A, B, false> {
  using Type = B;
};

template <class A>
struct IfDual {};
template <class V, int K>
struct IfDual<Dual<V, K>> {
  using Type = Dual<V, K>;
};

// The result of mixing these. It does not exist unless one of them is a Dual.
template <class A, class B, class C = A>
using Mixed = typename IfDual<typename Deeper<typename Deeper<A, B>::Type, C>::Type>::Type;

template <class D, class A>
constexpr bool kMoves = kDepth<A> == kDepth<D>;

template <class D, class A>
SO_INLINE auto value_in(A a) {
  if constexpr (kMoves<D, A>) {
    return a.value;
  } else {
    return a;
  }
}

template <class V, int K>
SO_INLINE Dual<V, K> operator-(Dual<V, K> a) {
  a.value = -a.value;
  SO_EACH_SLOPE(decltype(a)) a.slope[k] = -a.slope[k];
  return a;
}

template <class A, class B, class D = Mixed<A, B>>
SO_INLINE D operator+(A a, B b) {
  if constexpr (!kMoves<D, A>) {
    return b + a;
  } else {
    a.value = a.value + value_in<D>(b);
    if constexpr (kMoves<D, B>) {
      SO_EACH_SLOPE(D) a.slope[k] = a.slope[k] + b.slope[k];
    }
    return a;
  }
}

template <class A, class B, class D = Mixed<A, B>>
SO_INLINE D operator-(A a, B b) {
  return a + -b;
}

template <class A, class B, class D = Mixed<A, B>>
SO_INLINE D inline_product(A a, B b) {
  if constexpr (!kMoves<D, A>) {
    return inline_product(b, a);
  } else {
    D result;
    result.value = a.value * value_in<D>(b);
    SO_EACH_SLOPE(D) {
      if constexpr (kMoves<D, B>) {
        result.slope[k] = fma(a.slope[k], b.value, a.value * b.slope[k]);
      } else {
        result.slope[k] = a.slope[k] * b;
      }
    }
    return result;
  }
}

// Inlined, the long operations on jets of the third order would take minutes to compile.
template <class D>
constexpr bool kIsDeep = kDepth<D> > 2;

template <class D>
SO_OUTLINE D outlined_product(D a, D b) {
  if constexpr (kDepth<D> == 0) {
    return a * b;
  } else {
    return inline_product(a, b);
  }
}

template <class A, class B, class D = Mixed<A, B>>
SO_INLINE D operator*(A a, B b) {
  if constexpr (kIsDeep<A> && kIsDeep<B>) {
    return outlined_product(a, b);
  } else {
    return inline_product(a, b);
  }
}

template <class A, class B, class C, class D = Mixed<A, B, C>>
SO_INLINE D inline_fma(A a, B b, C c) {
  if constexpr (kMoves<D, B> && !kMoves<D, A>) {
    return inline_fma(b, a, c);
  } else {
    D result;
    result.value = fma(value_in<D>(a), value_in<D>(b), value_in<D>(c));
    SO_EACH_SLOPE(D) {
      if constexpr (!kMoves<D, A>) {
        result.slope[k] = c.slope[k];
      } else {
        if constexpr (kMoves<D, C>) {
          result.slope[k] = fma(a.slope[k], value_in<D>(b), c.slope[k]);
        } else {
          result.slope[k] = a.slope[k] * value_in<D>(b);
        }
        if constexpr (kMoves<D, B>) result.slope[k] = fma(a.value, b.slope[k], result.slope[k]);
      }
    }
    return result;
  }
}

template <class D>
SO_OUTLINE D outlined_fma(D a, D b, D c) {
  return inline_fma(a, b, c);
}

template <class A, class B, class C, class D = Mixed<A, B, C>>
SO_INLINE D fma(A a, B b, C c) {
  if constexpr (kIsDeep<A> && kIsDeep<B>) {
    return outlined_fma(a, b, D(c));
  } else {
    return inline_fma(a, b, c);
  }
}

// The slopes of a / b, given its value and 1 / b.
template <class D, class A, class B, class V, class Inverse>
SO_INLINE D with_quotient_slopes(A a, B b, V quotient, Inverse inverse) {
  D result;
  result.value = quotient;
  SO_EACH_SLOPE(D) {
    if constexpr (!kMoves<D, B>) {
      result.slope[k] = a.slope[k] * inverse;
    } else if constexpr (kMoves<D, A>) {
      result.slope[k] = fma(-quotient, b.slope[k], a.slope[k]) * inverse;
    } else {
      result.slope[k] = -quotient * (b.slope[k] * inverse);
    }
  }
  return result;
}

template <class D, class A, class B>
SO_INLINE D inline_quotient(A a, B b) {
  const auto divisor = value_in<D>(b);
  return with_quotient_slopes<D>(a, b, value_in<D>(a) / divisor, Plain<D>(1) / divisor);
}

template <class D>
SO_OUTLINE D outlined_quotient(D a, D b) {
  if constexpr (kDepth<D> == 0) {
    return a / b;
  } else {
    return inline_quotient<D>(a, b);
  }
}

template <class A, class B, class D = Mixed<A, B>>
SO_INLINE D operator/(A a, B b) {
  if constexpr (kIsDeep<B>) {
    return outlined_quotient(D(a), b);
  } else {
    return inline_quotient<D>(a, b);
  }
}

template <class A, class B, class D = Mixed<A, B>>
SO_INLINE D divide(A a, B b) {
  if constexpr (kIsDeep<D>) {
    return a / b;
  } else {
    const typename Deeper<Plain<D>, decltype(value_in<D>(b))>::Type divisor = value_in<D>(b);
    return with_quotient_slopes<D>(a, b, divide(value_in<D>(a), divisor), reciprocal(divisor));
  }
}

template <class V, int K>
SO_INLINE Dual<V, K> reciprocal(Dual<V, K> x) {
  if constexpr (kIsDeep<Dual<V, K>>) {
    return 1 / x;
  } else {
    const V inverse = reciprocal(x.value);
    return with_quotient_slopes<Dual<V, K>>(1, x, inverse, inverse);
  }
}

template <class A, class B, class D = Mixed<A, B>>
SO_INLINE D select(Mask<typename Deeper<A, B>::Type> mask, A a, B b) {
  D result = a;
  const D other = b;
  result.value = select(mask, result.value, other.value);
  SO_EACH_SLOPE(D) result.slope[k] = select(mask, result.slope[k], other.slope[k]);
  return result;
}

template <class V, int K>
SO_INLINE Dual<V, K> abs(Dual<V, K> x) {
  return select(plain(x) < 0, -x, x);
}

#define SO_COMPARISON(symbol)                        \
  template <class A, class B, class D = Mixed<A, B>> \
  SO_INLINE Mask<D> operator symbol(A a, B b) {      \
    return plain(a) symbol plain(b);                 \
  }
SO_COMPARISON(<)
SO_COMPARISON(<=)
SO_COMPARISON(>)
SO_COMPARISON(>=)
SO_COMPARISON(==)
SO_COMPARISON(!=)
#undef SO_COMPARISON
#undef SO_EACH_SLOPE

}  // namespace specialops
