// The kernel of a row that gives a run of orders. An element has kStrands threads, which share its
// entries. Those of neighbouring elements are far apart in a table, so a warp moves them through
// shared memory, kWindow of each element's at a time. With no window they go straight to the table.
//
// Its Program has the fields of a Sequence (runtime/call.h), and its functor, as constants. It
// computes in Real. The table's elements are Stored, and the factors' and the sums' are Wide.
#pragma once

#include "runtime/cuda/any_element.h"

namespace specialops::cuda {

template <class Program>
class Entries {
  using Real = typename Program::Real;
  using Stored = typename Program::Stored;
  using Wide = typename Program::Wide;
  using V = One<Real>;
  static constexpr bool kIsComplex = kIsSame<Wide, Complex64> || kIsSame<Wide, Complex128>;
  static constexpr int kWindow = Program::kWindow, kPartials = Program::kPartials;
  static constexpr int kWarp = 32, kRows = kWarp / Program::kStrands;
  // An odd stride puts the rows in different banks.
  static constexpr int kStride = kWindow | 1;
  // A long sum is moved into float64 after so many terms, so that it does not lose its small ones.
  static constexpr int kTermsInARun = Program::kCount > 1024 ? 64 : 0;

 public:
  static constexpr int kStrands = Program::kStrands, count = Program::kCount;
  // Whether a function should write its loops out.
  static constexpr bool kIsShort = Program::kIsShort;
  static constexpr int kCells = Program::kThreads / kStrands * kStride;
  const int strand;

  __device__ __forceinline__ Entries(const Call& call, Stored* cells)
      : strand(threadIdx.x % kStrands),
        call_(call),
        cells_(cells + threadIdx.x / kWarp * kRows * kStride),
        row_(threadIdx.x % kWarp / kStrands),
        first_((Int64{blockIdx.x} * Program::kThreads + threadIdx.x) / kWarp * kRows) {
    if (is_idle()) return;
    start_ = Program::kContracts ? call.offset(Program::kOperands, element()) : element();
    if (!Program::kIsLeading) start_ *= count;
    each_partial([&](int p, int place) {
      kept_[p] = {0, 0}, totals_[p] = {0, 0};
      if constexpr (Program::kHasFactors) {
        kept_[p] = parts_of(static_cast<const Wide*>(given())[place * call.size + element()]);
      }
    });
    if (kWindow == count) enter(0);
  }

  // Whether the whole warp is past the end. Otherwise its spare threads repeat the last element.
  __device__ __forceinline__ bool is_idle() const { return first_ >= call_.size; }
  __device__ __forceinline__ Int64 element() const {
    return is_spare() ? call_.size - 1 : first_ + row_;
  }

  template <int K>
  __device__ __forceinline__ void operator()(int index, Outputs<V, K> entry) {
    static_assert(K == kPartials * (1 + kIsComplex),
                  "the outputs are not those that the row lists");
    const auto partial = [&](int p) {
      if constexpr (kIsComplex) {
        return Parts<Real>{scalar(entry.at[2 * p]), scalar(entry.at[2 * p + 1])};
      } else {
        return Parts<Real>{scalar(entry.at[p]), 0};
      }
    };
    if constexpr (kWindow > 0 && kWindow < count) {
      const int start = static_cast<Uint32>(index) / kWindow * kWindow;
      if (start != window_) leave(), enter(start);
    }
    Stored* const cell =
        kWindow ? cells_ + row_ * kStride + (index - window_)
                : table() + start_ + (Program::kIsLeading ? index * call_.size : index);
    if constexpr (Program::kContracts) {
      const Parts<Real> weight = parts_of(*cell);
      each_partial([&](int p, int) { add_product(weight, partial(p), kept_[p]); });
      if constexpr (kTermsInARun > 0) {
        if (++terms_ % kTermsInARun == 0) end_run();
      }
    } else {
      Parts<Real> sum{0, 0};
      each_partial([&](int p, int) {
        if constexpr (Program::kHasFactors) {
          add_product(kept_[p], partial(p), sum);
        } else {
          sum = partial(p);
        }
      });
      if (kWindow || !is_spare()) *cell = stored<Stored>(sum);
    }
  }

  __device__ __forceinline__ void finish() {
    if constexpr (kWindow > 0) leave();
    if constexpr (Program::kContracts) {
      if (kTermsInARun > 0) end_run();
      each_partial([&](int p, int place) {
        Parts<Real> sum = kTermsInARun > 0 ? Parts<Real>(totals_[p]) : kept_[p];
        SO_UNROLL
        for (int gap = kStrands / 2; gap > 0; gap /= 2) {
          sum.real += __shfl_xor_sync(~0u, sum.real, gap);
          if (kIsComplex) sum.imaginary += __shfl_xor_sync(~0u, sum.imaginary, gap);
        }
        if (strand > 0 || is_spare()) return;
        static_cast<Wide*>(call_.outputs[0].data)[place * call_.size + element()] =
            stored<Wide>(sum);
      });
    }
  }

 private:
  // visit(its number in the row, its number among those chosen)
  template <class Visit>
  static __device__ __forceinline__ void each_partial(Visit visit) {
    SO_UNROLL
    for (int p = 0, place = 0; p < kPartials; ++p) {
      if (Program::kChosen >> p & 1) visit(p, place++);
    }
  }

  template <class T>
  SO_INLINE Parts<Real> parts_of(T x) {
    if constexpr (kIsComplex) {
      return Parts<Real>(x);
    } else {
      return {static_cast<Real>(widen(x)), 0};
    }
  }

  template <class T>
  SO_INLINE T stored(Parts<Real> x) {
    if constexpr (kIsComplex) {
      return T(x);
    } else {
      return convert<T>(x.real);
    }
  }

  SO_INLINE void add_product(Parts<Real> guard, Parts<Real> value, Parts<Real>& sum) {
    using hardware::fma;
    if (guard.real == 0 && guard.imaginary == 0) return;
    sum.real = fma(guard.real, value.real, sum.real);
    if constexpr (kIsComplex) {
      sum.real = fma(-guard.imaginary, value.imaginary, sum.real);
      sum.imaginary =
          fma(guard.real, value.imaginary, fma(guard.imaginary, value.real, sum.imaginary));
    }
  }

  __device__ __forceinline__ bool is_spare() const { return first_ + row_ >= call_.size; }
  __device__ __forceinline__ const void* given() const {
    return call_.operands[Program::kOperands].data;
  }
  __device__ __forceinline__ Stored* table() const {
    return static_cast<Stored*>(Program::kContracts ? const_cast<void*>(given())
                                                    : call_.outputs[0].data);
  }

  __device__ __forceinline__ void end_run() {
    each_partial([&](int p, int) {
      totals_[p].real += kept_[p].real, totals_[p].imaginary += kept_[p].imaginary;
      kept_[p] = {0, 0};
    });
  }

  // move(a cell, its place in the table), for the warp's window. The table is whole.
  template <class Move>
  __device__ __forceinline__ void each_cell(Move move) const {
    Stored* const from = table() + first_ * count + window_;
    const int rows = call_.size - first_ < kRows ? static_cast<int>(call_.size - first_) : kRows;
    __syncwarp();
    SO_PRAGMA(unroll(Program::kThreads < 128 ? 32 : 16))
    for (int turn = 0; turn < (kRows * kWindow + kWarp - 1) / kWarp; ++turn) {
      const Uint32 i = turn * kWarp + threadIdx.x % kWarp;
      if (i >= rows * kWindow) continue;
      const Uint32 row = i / (kWindow ? kWindow : 1), column = i - row * kWindow;
      if (kWindow == count && kStride == count) {
        move(cells_[i], from[i]);
      } else if (kWindow == count || window_ + column < count) {
        move(cells_[row * kStride + column], from[row * count + column]);
      }
    }
    __syncwarp();
  }

  __device__ __forceinline__ void enter(int start) {
    window_ = start;
    if (Program::kContracts) each_cell([](Stored& cell, Stored& entry) { cell = entry; });
  }

  __device__ __forceinline__ void leave() const {
    if (Program::kContracts || window_ < 0) return;
    each_cell([](Stored& cell, Stored& entry) { entry = cell; });
  }

  const Call& call_;
  Stored* const cells_;
  const int row_;      // The thread's element within its warp,
  const Int64 first_;  // and the warp's first.
  Int64 start_;
  int window_ = -1;
  Uint32 terms_ = 0;
  Parts<Real> kept_[kPartials];  // The factors, or the sums.
  Parts<double> totals_[kPartials];
};

// Operand i of a kind, from a buffer of T.
template <class Real, char kLetter, class T>
SO_INLINE auto operand_at(const Call& call, int i, Int64 element) {
  using V = One<Real>;
  const T x = static_cast<const T*>(call.operands[i].data)[call.offset(i, element)];
  if constexpr (kLetter == 'z') {
    return Complex<V>{V(x.real), V(x.imaginary)};
  } else if constexpr (kLetter == 'c') {
    return Extended<V>{V(widen(x)), V(kIsSame<T, int> ? lost_in_rounding<Real>(widen(x)) : 0)};
  } else {
    return V(widen(x));
  }
}

#define SO_SEQUENCE_KERNEL(Program)                               \
  extern "C" __global__ void __launch_bounds__(Program::kThreads) \
      specialops_row(const SO_GRID_CONSTANT Call call) {          \
    __shared__ Program::Stored cells[Entries<Program>::kCells];   \
    Entries<Program> entries(call, cells);                        \
    if (entries.is_idle()) return;                                \
    Program::run(call, entries);                                  \
    entries.finish();                                             \
  }

}  // namespace specialops::cuda
