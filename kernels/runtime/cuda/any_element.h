// The kernel of a row that gives each thread one element. It learns the buffers' types and shapes
// at run time, so a costly row is compiled once for each precision. Its Program is as for tile.h,
// with Real for the type that it computes in, kOperands, and a bit for each buffer in
// kIntegerBuffers, kCountBuffers, kBitsBuffers and kComplexBuffers.
#pragma once

#include "numbers/count.h"
#include "runtime/cuda/shortcut.h"
#include "runtime/cuda/values.h"
#include "runtime/row.h"

namespace specialops::cuda {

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

// One thread's element, with a Tile's interface. It holds each buffer's one or two parts, so that
// the loads, and the stores, each take one branch in all.
template <class Program>
struct AnyElement {
  using Real = typename Program::Real;
  static constexpr int kLanes = 1, kVectors = 1;

  Parts<Real>* const buffers;

  template <class T, Uint64>
  SO_MEMBER auto load(int operand) const {
    if constexpr (kIsSame<T, Parts<Real>>) {
      return shared(shared(buffers[operand]));
    } else {
      return shared(shared(buffers[operand].real));
    }
  }

  SO_MEMBER void store(int buffer, int, Values<Real, 1> x) const { buffers[buffer].real = x.at[0]; }
  SO_MEMBER void store(int buffer, int, Values<Parts<Real>, 1> z) const {
    buffers[buffer] = z.at[0];
  }
};

// It returns whether an output is NaN.
template <class Program>
SO_INLINE bool run_element(const AnyCall& given, const typename Program::Functor& functor,
                           Uint32 block, Uint32 thread) {
  using Real = typename Program::Real;
  const auto& [shortcut, call] = given;
  const Uint32 near = block * Program::kThreads + thread;
  const auto far = [&] { return Int64{block} * Program::kThreads + thread; };
  const auto is_complex = [](int buffer) { return Program::kComplexBuffers >> buffer & 1; };
  const auto is_count = [](int buffer) { return Program::kCountBuffers >> buffer & 1; };
  const auto is_positions = [&](int buffer) {
    return (Program::kBitsBuffers >> buffer & 1) &&
           given.call.operands[buffer].dtype == Dtype::kPositions;
  };
  const auto split = [](int count) {
    return Parts<Real>{Real(count), lost_in_rounding<Real>(count)};
  };
  Parts<Real> buffers[Program::kBuffers];
  if (shortcut.is_native) {
    if (near >= shortcut.size) return false;
    Uint32 offsets[Program::kOperands];
    shortcut.find_offsets(near, offsets);
    SO_UNROLL
    for (int i = 0; i < Program::kOperands; ++i) {
      const void* const data = call.operands[i].data;
      if (is_complex(i)) {
        buffers[i] = static_cast<const Parts<Real>*>(data)[offsets[i]];
      } else if (is_count(i)) {
        buffers[i] = call.operands[i].dtype == Dtype::kInt32
                         ? split(static_cast<const int*>(data)[offsets[i]])
                         : Parts<Real>{static_cast<const Real*>(data)[offsets[i]], 0};
      } else if (is_positions(i)) {
        buffers[i].real = with_bits<Real>(offsets[i]);
      } else if (Program::kIntegerBuffers >> i & 1) {
        buffers[i].real = static_cast<const int*>(data)[offsets[i]];
      } else {
        buffers[i].real = static_cast<const Real*>(data)[offsets[i]];
      }
    }
  } else {
    if (far() >= call.size) return false;
    SO_UNROLL
    for (int i = 0; i < Program::kOperands; ++i) {
      buffers[i].real = is_positions(i) ? with_bits<Real>(call.offset(i, far()))
                                        : read<Real>(call, i, far(), 1 + is_complex(i), 0);
      if (is_complex(i)) buffers[i].imaginary = read<Real>(call, i, far(), 2, 1);
      if (is_count(i)) {
        const bool is_integer = call.operands[i].dtype == Dtype::kInt32;
        buffers[i].imaginary = is_integer ? split(read<int>(call, i, far(), 1, 0)).imaginary : 0;
      }
    }
  }
  Program::run(AnyElement<Program>{buffers}, functor);
  if (shortcut.is_native) {
    SO_UNROLL
    for (int i = Program::kOperands; i < Program::kBuffers; ++i) {
      void* const data = call.outputs[i - Program::kOperands].data;
      if (is_complex(i)) {
        static_cast<Parts<Real>*>(data)[near] = buffers[i];
      } else {
        static_cast<Real*>(data)[near] = buffers[i].real;
      }
    }
  } else {
    SO_UNROLL
    for (int i = Program::kOperands; i < Program::kBuffers; ++i) {
      write(call, i - Program::kOperands, far() * (1 + is_complex(i)), buffers[i].real);
      if (is_complex(i)) write(call, i - Program::kOperands, 2 * far() + 1, buffers[i].imaginary);
    }
  }
  bool has_nan = false;
  SO_UNROLL
  for (int i = Program::kOperands; i < Program::kBuffers; ++i) {
    has_nan |= buffers[i].real != buffers[i].real;
    if (is_complex(i)) has_nan |= buffers[i].imaginary != buffers[i].imaginary;
  }
  return has_nan;
}

// Without this, a thread would copy the call to its stack to pass it by reference.
#if __CUDA_ARCH__ >= 700
#define SO_GRID_CONSTANT __grid_constant__
#else
#define SO_GRID_CONSTANT
#endif

#define SO_ANY_ELEMENT_KERNEL(Program)                                                       \
  extern "C" __global__ void __launch_bounds__(Program::kThreads, Program::kFewestBlocks)    \
      specialops_row(const SO_GRID_CONSTANT AnyCall given, const Program::Functor functor) { \
    run_element<Program>(given, functor, blockIdx.x, threadIdx.x);                           \
  }

}  // namespace specialops::cuda
