// Evaluates a table of `tabulate`. Compiled once for each instruction set.
#include "runtime/cpu/lookup_loops.h"

#include "runtime/cpu/packs.h"

namespace specialops::cpu::SPECIALOPS_INSTRUCTION_SET {
namespace {

template <class T, class Row>
void look_up(Cells<T> cells, const T* table, const uint32_t* sets, const T* x, T* results) {
  constexpr int kWidth = Cells<T>::kWidth, kTerms = Cells<T>::kTerms;
  uint32_t rows[kLookupBlock];
  T offsets[kLookupBlock];
  for (int i = 0; i < kLookupBlock; ++i) {
    const auto place = cells.locate(sets[i], x[i]);
    rows[i] = place.row, offsets[i] = place.offset;
  }
  const size_t plane_rows = cells.plane_rows();
  for (int i = 0; i < kLookupBlock; i += kWidth) {
    Row terms[kTerms], offset;
    __builtin_memcpy(&offset, offsets + i, sizeof(offset));
    SO_UNROLL
    for (int k = 0; k < kTerms; ++k) {
      const T* const plane = table + k / kWidth * plane_rows * kWidth;
      __builtin_memcpy(&terms[k], plane + size_t{rows[i + k % kWidth]} * kWidth, sizeof(Row));
    }
    SO_UNROLL
    for (int k = 0; k < kTerms; k += kWidth) transpose(terms + k);
    Row total = terms[kTerms - 1];
    SO_UNROLL
    for (int k = kTerms - 2; k >= 0; --k) total = total * offset + terms[k];
    total *= Cells<T>::kInverseGain;
    __builtin_memcpy(results + i, &total, sizeof(total));
  }
}

}  // namespace

extern const Lookups lookups = {look_up<float, FourFloats>, look_up<double, TwoDoubles>};

}  // namespace specialops::cpu::SPECIALOPS_INSTRUCTION_SET
