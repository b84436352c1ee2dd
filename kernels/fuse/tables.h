// Reads gathered arrays, and the tables of `tabulate`. jax_specialops/_fuse/graph/lookups.py
// describes the steps.
#pragma once

#include "fuse/operations.h"
#include "runtime/cells.h"

namespace specialops::cuda {

template <class T>
using TableRow = Vector<T, 16 / sizeof(T)>;

// As a load of what no thread writes, it may pass the stores before it. It also stays whole, where
// the compiler would narrow each use of a vector to a load of its own.
template <class T, int N>
SO_INLINE Values<T, N> load_vector(const Vector<T, N>* vector) {
#if defined(__CUDA_ARCH__)
  if constexpr (N > 1 && sizeof(*vector) >= 4) {
    Values<Uint32, sizeof(*vector) / 4> words;
    if constexpr (sizeof(words) == 16) {
      asm("ld.global.nc.v4.u32 {%0, %1, %2, %3}, [%4];"
          : "=r"(words.at[0]), "=r"(words.at[1]), "=r"(words.at[2]), "=r"(words.at[3])
          : "l"(vector));
    } else if constexpr (sizeof(words) == 8) {
      asm("ld.global.nc.v2.u32 {%0, %1}, [%2];"
          : "=r"(words.at[0]), "=r"(words.at[1])
          : "l"(vector));
    } else {
      asm("ld.global.nc.u32 %0, [%1];" : "=r"(words.at[0]) : "l"(vector));
    }
    return hardware::bit_cast<Values<T, N>>(words);
  }
#endif
  return vector->values;
}

template <class T, int N>
SO_INLINE Values<T, N> entry(Values<Table<T>, 1> table, Values<int, N> index) {
  Values<T, N> result;
  SO_UNROLL
  for (int i = 0; i < N; ++i) result.at[i] = table.at[0].entries[index.at[i]];
  return result;
}

template <class T, int kSets, int kLanes>
SO_INLINE auto polynomial(Cells<T> cells, Values<Table<T>, 1> table, Values<int, kSets> set,
                          Values<T, kLanes> x) {
  constexpr int N = most_lanes<kSets, kLanes>(), kTerms = Cells<T>::kTerms,
                kWidth = Cells<T>::kWidth;
  const auto* const rows = reinterpret_cast<const TableRow<T>*>(table.at[0].entries);
  Values<T, N> result;
  SO_UNROLL
  for (int i = 0; i < N; ++i) {
    const auto place = cells.locate(set.lane(i), x.lane(i));
    T total = 0;
    SO_UNROLL
    for (int plane = kTerms / kWidth - 1; plane >= 0; --plane) {
      const auto row = load_vector(rows + place.row + plane * cells.plane_rows());
      SO_UNROLL
      for (int k = kWidth - 1; k >= 0; --k) {
        const bool is_leading = plane * kWidth + k == kTerms - 1;
        total = is_leading ? row.at[k] : lax::Fma{}(total, place.offset, row.at[k]);
      }
    }
    result.at[i] = total * Cells<T>::kInverseGain;
  }
  return result;
}

template <class T, int... kLanes>
SO_INLINE auto together(Values<T, kLanes>... each) {
  constexpr int N = most_lanes<kLanes...>();
  return Values<Values<T, N>, sizeof...(each)>{{spread<N>(each)...}};
}

// kExact takes the operands of one lane, and gives a struct of K values.
template <auto kExact, class T, int kFound, int K, class... Operand, int... kLanes>
SO_INLINE auto patched(Values<Values<T, kFound>, K> found, Values<Operand, kLanes>... operands) {
  constexpr int N = most_lanes<kFound, kLanes...>();
  Values<Values<T, N>, K> results;
  // The sum is NaN if any term is, and one test of it is all that most threads make.
  T sum = 0;
  SO_UNROLL
  for (int k = 0; k < K; ++k) {
    results.at[k] = spread<N>(found.at[k]);
    SO_UNROLL
    for (int i = 0; i < kFound; ++i) sum += found.at[k].at[i];
  }
  if (SO_UNLIKELY(sum != sum)) {
    SO_UNROLL
    for (int i = 0; i < N; ++i) {
      bool is_missing = false;
      SO_UNROLL
      for (int k = 0; k < K; ++k) is_missing |= results.at[k].at[i] != results.at[k].at[i];
      if (!is_missing) continue;
      const auto exact = hardware::bit_cast<Values<T, K>>(kExact(shared(operands.lane(i))...));
      SO_UNROLL
      for (int k = 0; k < K; ++k) {
        T& result = results.at[k].at[i];
        result = result == result ? result : exact.at[k];
      }
    }
  }
  return results;
}

}  // namespace specialops::cuda
