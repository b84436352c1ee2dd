// The body of a fused kernel that sums. The groups (see runtime/broadcast.h) are each kept or
// summed. A team of threads owns some kept elements, and walks over one split's share of the summed
// ones. It writes a total for that split, which XLA adds to the others'. Nothing is atomic and no
// memory is shared, so every run gives the same bits. A Program, which `fuse` generates, has
//   kThreads, kTeam      threads in a block, and in a team: a power of two, at most a warp
//   kGroups, kBuffers    the sizes of SumArguments
//   kKept                a bit for each kept group
//   kLanes, kLaneGroup   elements that a thread takes at once, and the group that they lie along
//   kIsVector            whether kLanes divides that group's extent, so that they are neighbours
//   kFewestBlocks        that must fit on a multiprocessor, or 0
//   Index                Uint32 if every count is below 2^31, else Uint64
//   run(walk)            its loads, arithmetic, stores and sums
#pragma once

#include "fuse/arithmetic.h"
#include "fuse/elementary.h"
#include "fuse/operations.h"
#include "fuse/tables.h"
#include "numbers/extended.h"
#include "runtime/broadcast.h"
#include "runtime/cuda/calls.h"

namespace specialops::cuda {

// runtime/cuda/launch.h fills this in.
template <class Program>
struct SumArguments {
  Extent groups[Program::kGroups];
  Extent kept, summed, owners, splits;
  void* buffers[Program::kBuffers];
};

// Terms that are added plainly, before their sum is added with its rounding error kept.
constexpr int kRun = 16;

template <class T>
struct Sum {
  T run = 0, total = 0, lost = 0;

  SO_MEMBER void end_run() {
    if constexpr (kIsFloat<T>) {
      using V = Pack<T, 1>;
      const Extended<V> exact = exact_sum(V(total), V(run));
      total = exact.high.part[0];
      lost += exact.low.part[0];
      run = 0;
    }
  }

  SO_MEMBER T result() const {
    if constexpr (!kIsFloat<T>) return run;
    // What an infinite total lost is NaN.
    return lost == lost ? total + lost : total;
  }
};

// The sum of N values from `first` on.
template <int N, class T>
SO_INLINE T pairwise_sum(const T* first) {
  if constexpr (N == 1) {
    return *first;
  } else {
    return lax::Add{}(pairwise_sum<N / 2>(first), pairwise_sum<N / 2>(first + N / 2));
  }
}

// One thread's way through the summed elements.
template <class Program>
struct Walk {
  using Index = typename Program::Index;
  static constexpr int N = Program::kLanes;
  static constexpr Uint64 kEveryGroup = (1ull << Program::kGroups) - 1;
  static constexpr Uint64 kKept = Program::kKept, kSummed = kEveryGroup & ~kKept;
  static constexpr bool kLanesAreSummed = kSummed >> Program::kLaneGroup & 1;
  // A thread's totals, for each result.
  static constexpr int kTotals = kLanesAreSummed ? 1 : N;
  // What a team takes of the summed elements at each step.
  static constexpr int kWidth = kLanesAreSummed ? Program::kTeam * N : 1;

  const SumArguments<Program>& arguments;
  const Index split, member, kept;
  Index summed;

  SO_MEMBER bool has_more() const { return summed < size(arguments.summed); }
  SO_MEMBER void advance() { summed += size(arguments.splits) * kWidth; }

  SO_MEMBER Walk ahead() const {
    Walk next = *this;
    next.advance();
    return next;
  }

  // Bit g of kSpans says whether the operand spans group g.
  template <class T, Uint64 kSpans>
  SO_MEMBER auto load(int buffer) const {
    const T* const array = static_cast<const T*>(arguments.buffers[buffer]);
    constexpr Uint64 kVarying = Program::kIsVector ? 1ull << Program::kLaneGroup
                                : kLanesAreSummed  ? kSummed
                                                   : kKept;
    if constexpr (!(kSpans & kVarying)) {
      return shared(element_at(array + offset<kSpans>(0)));
    } else if constexpr (is_contiguous(kSpans)) {
      const auto vector = *reinterpret_cast<const Vector<T, N>*>(array + offset<kSpans>(0));
      return vector.values;
    } else {
      Values<T, N> values;
      SO_UNROLL
      for (int i = 0; i < N; ++i) values.at[i] = array[offset<kSpans>(i)];
      return values;
    }
  }

  // Of operands that all lanes share, and that lie side by side.
  template <class T, Uint64 kSpans, int kFields>
  SO_MEMBER Values<T, kFields> load_record(int buffer) const {
    const auto* const records = static_cast<const Vector<T, kFields>*>(arguments.buffers[buffer]);
    const Vector<T, kFields> record = records[offset<kSpans>(0)];
    return record.values;
  }

  template <class T, int kLanes>
  SO_MEMBER void store(int buffer, Values<T, kLanes> values) const {
    T* const array = static_cast<T*>(arguments.buffers[buffer]);
    if constexpr (is_contiguous(kEveryGroup)) {
      *reinterpret_cast<Vector<T, N>*>(array + offset<kEveryGroup>(0)) = {spread<N>(values)};
    } else {
      SO_UNROLL
      for (int i = 0; i < N; ++i) {
        if (is_inside(i)) array[offset<kEveryGroup>(i)] = values.lane(i);
      }
    }
  }

  template <class T, int kLanes>
  SO_MEMBER void add(Values<Sum<T>, kTotals>& sums, Values<T, kLanes> values) const {
    Values<T, N> terms = spread<N>(values);
    if constexpr (kLanesAreSummed) {
      SO_UNROLL
      for (int i = 0; i < N; ++i) terms.at[i] = is_inside(i) ? terms.at[i] : 0;
      terms.at[0] = pairwise_sum<N>(terms.at);
    }
    SO_UNROLL
    for (int i = 0; i < kTotals; ++i) sums.at[i].run = lax::Add{}(sums.at[i].run, terms.at[i]);
  }

  // The same for a product.
  template <class T, int kFirst, int kSecond>
  SO_MEMBER void add(Values<Sum<T>, kTotals>& sums, Values<T, kFirst> a,
                     Values<T, kSecond> b) const {
    if constexpr (kTotals < N) {
      add(sums, each<T>(lax::Mul{}, a, b));
    } else {
      SO_UNROLL
      for (int i = 0; i < N; ++i) sums.at[i].run = lax::Fma{}(a.lane(i), b.lane(i), sums.at[i].run);
    }
  }

  template <class T>
  static SO_MEMBER void end_run(Values<Sum<T>, kTotals>& sums) {
    SO_UNROLL
    for (int i = 0; i < kTotals; ++i) sums.at[i].end_run();
  }

  // The buffer has a row of the kept elements for each split.
  template <class T>
  SO_MEMBER void finish(int buffer, const Values<Sum<T>, kTotals>& sums) const {
    T* const row = static_cast<T*>(arguments.buffers[buffer]) + split * size(arguments.kept);
    SO_UNROLL
    for (int i = 0; i < kTotals; ++i) {
      T total = sums.at[i].result();
      SO_UNROLL
      for (int distance = Program::kTeam / 2; distance > 0; distance /= 2) {
        const T other = __shfl_down_sync(~0u, total, distance, Program::kTeam);
        total = lax::Add{}(total, other);
      }
      if (member == 0 && kept_at(i) < size(arguments.kept)) row[kept_at(i)] = total;
    }
  }

  static SO_MEMBER Index size(const Extent& extent) { return static_cast<Index>(extent.size); }

  static SO_MEMBER constexpr bool is_contiguous(Uint64 spans) {
    return Program::kIsVector && spans >> Program::kLaneGroup == 1;
  }

  // Lanes that are no vector lie apart, so that neighbouring threads still read neighbours.
  SO_MEMBER Index kept_at(int lane) const {
    if constexpr (kLanesAreSummed) return kept;
    return kept + lane * (Program::kIsVector ? 1 : size(arguments.owners));
  }

  SO_MEMBER Index summed_at(int lane) const {
    return summed + lane * (!kLanesAreSummed ? 0 : Program::kIsVector ? 1 : Program::kTeam);
  }

  SO_MEMBER bool is_inside(int lane) const {
    if (Program::kIsVector || lane == 0) return true;
    return summed_at(lane) < size(arguments.summed) && kept_at(lane) < size(arguments.kept);
  }

  // A lane that is past an end reads the first element instead.
  template <Uint64 kSpans>
  SO_MEMBER Index offset(int lane) const {
    const Index row = kept_at(lane), term = summed_at(lane);
    return part_offset<kSpans, kKept>(row < size(arguments.kept) ? row : 0) +
           part_offset<kSpans, kSummed>(term < size(arguments.summed) ? term : 0);
  }

  // What an index over the groups of kPart adds to an operand's offset.
  template <Uint64 kSpans, Uint64 kPart>
  SO_MEMBER Index part_offset(Index index) const {
    Index total = 0, stride = 1;
    SO_UNROLL
    for (int g = Program::kGroups - 1; g >= 0; --g) {
      const Extent& extent = arguments.groups[g];
      if (kPart >> g & 1) {
        const Index outer = kPart & ((1ull << g) - 1) ? extent.divide(index) : 0;
        if (kSpans >> g & 1) total += (index - outer * size(extent)) * stride;
        index = outer;
      }
      if (kSpans >> g & 1) stride *= size(extent);
    }
    return total;
  }
};

template <class Program>
SO_INLINE void sum_in_thread(const SumArguments<Program>& arguments, Uint32 block, Uint32 thread) {
  using Own = Walk<Program>;
  using Index = typename Program::Index;
  const Index index = Index{block} * Program::kThreads + thread;
  const Index team = index / Program::kTeam, member = index % Program::kTeam;
  const Index split = arguments.owners.divide(team);
  if (split >= Own::size(arguments.splits)) return;
  constexpr int kNeighbours = Program::kIsVector ? Program::kLanes : 1;
  const Index owner = team - split * Own::size(arguments.owners);
  const Index kept = Own::kLanesAreSummed ? owner : owner * kNeighbours;
  Program::run(Own{arguments, split, member, kept, split * Own::kWidth + member * kNeighbours});
}

// A test that compiles for the host brings its own.
#if !defined(SO_SUMMING_KERNEL)
#define SO_SUMMING_KERNEL(Program)                                                        \
  extern "C" __global__ void __launch_bounds__(Program::kThreads, Program::kFewestBlocks) \
      specialops_fused(const SumArguments<Program> arguments) {                           \
    sum_in_thread<Program>(arguments, blockIdx.x, threadIdx.x);                           \
  }
#endif

}  // namespace specialops::cuda
