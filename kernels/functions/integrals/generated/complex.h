// Written by tools/generate.py from tools/fits/integrals/complex.py. Do not edit.
// clang-format off
#pragma once

#include "numbers/pack.h"

namespace specialops {

template <class V>
constexpr Scalar<V> kEuler = kIsSingle<V> ? 0.5772157f : 0.5772156649015329;

}  // namespace specialops
