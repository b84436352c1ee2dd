// The kernel of a row that gives each thread one element. It learns the buffers' types and shapes
// at run time, so a costly row is compiled once for each precision. Its Program is as for tile.h,
// with Real for the type that it computes in.
#pragma once

#include "runtime/cuda/shortcut.h"
#include "runtime/cuda/values.h"
#include "runtime/row.h"

namespace specialops::cuda {

// A table may ask that this many blocks fit on a multiprocessor, which caps their registers: for
// float32 and then float64, without partials in parameters and with. A card that has room for fewer
// ignores it.
#if defined(SPECIALOPS_BLOCKS)
constexpr int kTableBlocks[2][2] = {SPECIALOPS_BLOCKS};
#else
constexpr int kTableBlocks[2][2] = {};
#endif

// A Hessian's jets need more registers, though far fewer than its rare paths would claim.
template <class Row, class T>
constexpr int kFewestBlocksOf =
    kIsSame<typename Row::Wanted, Hessian>
        ? (sizeof(T) == 4 ? 6 : 4)
        : kTableBlocks[sizeof(T) == 8][Protocol<typename Row::Wanted>::kParameterOrder > 0];

// Any element of any call. These are outlined so that the usual call pays nothing for them.
// `parts` is 2 for a complex buffer.
template <class T>
SO_OUTLINE T read(const Call& call, int operand, Int64 element, int parts, int part) {
  const auto [data, dtype, spans] = call.operands[operand];
  const Int64 i = call.offset(operand, element) * parts + part;
  if (dtype == Dtype::kFloat16) return widen(static_cast<const Float16*>(data)[i]);
  if (dtype == Dtype::kBfloat16) return widen(static_cast<const Bfloat16*>(data)[i]);
  if (dtype == Dtype::kInt32) return static_cast<const int*>(data)[i];
  if (dtype == Dtype::kFloat32) return static_cast<const float*>(data)[i];
  return static_cast<const double*>(data)[i];
}

template <class T>
SO_OUTLINE void write(const Call& call, int output, Int64 i, T value) {
  const auto [data, dtype] = call.outputs[output];
  if (dtype == Dtype::kFloat16) {
    static_cast<Float16*>(data)[i] = convert<Float16>(value);
  } else if (dtype == Dtype::kBfloat16) {
    static_cast<Bfloat16*>(data)[i] = convert<Bfloat16>(value);
  } else if (dtype == Dtype::kFloat32) {
    static_cast<float*>(data)[i] = value;
  } else {
    static_cast<double*>(data)[i] = value;
  }
}

// One thread's element, with a Tile's interface. It is loaded as int, Real or Parts<Real>.
template <class Program>
struct AnyElement {
  using Real = typename Program::Real;
  static constexpr int kLanes = 1, kVectors = 1;

  const AnyCall& given;
  const Uint32 block, thread;

  template <class Index>
  SO_MEMBER Index index() const {
    return static_cast<Index>(block) * Program::kThreads + thread;
  }

  SO_MEMBER bool exists() const {
    return given.shortcut.is_native ? index<Uint32>() < given.shortcut.size
                                    : index<Int64>() < given.call.size;
  }

  template <class T, Uint64>
  SO_MEMBER auto load(int operand) const {
    using Loaded = Values<Values<decltype(as_real(T())), 1>, 1>;
    if (given.shortcut.is_native) {
      const Uint32 i = given.shortcut.offset<Program::kOperands>(operand, index<Uint32>());
      return Loaded{{{{as_real(static_cast<const T*>(given.call.operands[operand].data)[i])}}}};
    }
    const auto part = [&](int parts, int k) {
      return read<Real>(given.call, operand, index<Int64>(), parts, k);
    };
    if constexpr (kIsSame<T, Parts<Real>>) {
      return Loaded{{{{{part(2, 0), part(2, 1)}}}}};
    } else {
      return Loaded{{{{part(1, 0)}}}};
    }
  }

  template <class T>
  SO_MEMBER void store(int buffer, int, Values<T, 1> value) const {
    const int output = buffer - Program::kOperands;
    if (given.shortcut.is_native) {
      static_cast<T*>(given.call.outputs[output].data)[index<Uint32>()] = value.at[0];
    } else if constexpr (kIsSame<T, Parts<Real>>) {
      write(given.call, output, 2 * index<Int64>(), value.at[0].real);
      write(given.call, output, 2 * index<Int64>() + 1, value.at[0].imaginary);
    } else {
      write(given.call, output, index<Int64>(), value.at[0]);
    }
  }

 private:
  SO_INLINE Real as_real(Real x) { return x; }
  SO_INLINE Parts<Real> as_real(Parts<Real> z) { return z; }
};

// Without this, a thread would copy the call to its stack to pass it by reference.
#if __CUDA_ARCH__ >= 700
#define SO_GRID_CONSTANT __grid_constant__
#else
#define SO_GRID_CONSTANT
#endif

#define SO_ANY_ELEMENT_KERNEL(Program)                                                       \
  extern "C" __global__ void __launch_bounds__(Program::kThreads, Program::kFewestBlocks)    \
      specialops_row(const SO_GRID_CONSTANT AnyCall given, const Program::Functor functor) { \
    const AnyElement<Program> element{given, blockIdx.x, threadIdx.x};                       \
    if (element.exists()) Program::run(element, functor);                                    \
  }

}  // namespace specialops::cuda
