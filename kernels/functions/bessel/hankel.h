// The Hankel functions of a real argument, J +- i Y, from the kernels of those. A negative argument
// lies above the cut (DLMF 10.11.5), which the spherical ones lack.
#pragma once

#include "functions/bessel/functions.h"

namespace specialops {

template <bool kSpherical>
struct RealHankel {
  double sign;

  template <class Wanted, class V>
  SO_MEMBER auto operator()(Wanted wanted, V v, V x) const {
    constexpr int kCount = kResults<Wanted>;
    Results<Wanted, V> j{}, y{};
    // One copy of the code serves both.
    SO_NO_UNROLL
    for (int kind = 0; kind < 2; ++kind) {
      j = y;
      y = CylinderFunction<kSpherical>(kind)(wanted, v, kSpherical ? x : abs(x));
    }
    Complex<V> f[kCount];
    SO_UNROLL
    for (int i = 0; i < kCount; ++i) f[i] = {j.at[i], y.at[i] * Scalar<V>(sign)};
    if (!kSpherical && SO_UNLIKELY(any(x < 0))) {
      using D = Dual<V>;
      const auto [sine, cosine] = sin_cos_pi(variable<D>(v));
      const Scalar<V> side = -sign;
      const Complex<D> of_j{cosine * (sign > 0 ? -1 : 3), sine}, of_y{sine * -side, cosine * -side};
      SO_UNROLL
      for (int i = 0; i < kCount; ++i) {
        Complex<V> image = fma(value_of(of_j), j.at[i], value_of(of_y) * y.at[i]);
        if (Wanted::kInParameters && i == 1) {
          image = fma(slope_of(of_j), j.at[0], fma(slope_of(of_y), y.at[0], image));
        }
        f[i] = select(x < 0, i > 0 && i == kCount - 1 ? -image : image, f[i]);
      }
    }
    Outputs<V, 2 * kCount> columns;
    SO_UNROLL
    for (int i = 0; i < kCount; ++i)
      columns.at[2 * i] = f[i].real, columns.at[2 * i + 1] = f[i].imaginary;
    return columns;
  }
};

}  // namespace specialops
