// Feeds a sequence's loop its operands, a block of elements at a time.
#include "runtime/cpu/sequences.h"

#include <memory>

#include "runtime/cpu/columns.h"

namespace specialops::cpu {
namespace {

constexpr int kElements = 8 * kMostLanes;
// It holds any run of orders, and the harmonics to degree 255.
constexpr size_t kLargestPanel = 4 << 20;

struct alignas(64) CacheLine {
  char bytes[64];
};

template <class T>
void feed(void (*run)(const SequenceBlock<T>&), SequenceLoop<T> loop, int lanes,
          const Conversions& conversions, const Signature& signature, const Call& call,
          int64_t begin, int64_t end) {
  const size_t bytes = sizeof(T) * lanes * signature.results.columns() * call.sequence.count;
  const bool has_panel =
      lanes > 1 && end - begin >= lanes && !call.sequence.is_leading && bytes <= kLargestPanel;
  const std::unique_ptr<CacheLine[]> panel(has_panel ? new CacheLine[bytes / 64 + 1] : nullptr);
  const Columns<T> columns(call, conversions);
  Column operands[2 * kMaxOperands];
  const int count = list_columns(signature.operands, signature.operands.count, operands);
  alignas(64) T buffers[2 * kMaxOperands][kElements];
  const T* from[2 * kMaxOperands];
  for (; begin < end; begin += kElements) {
    const int size = static_cast<int>(std::min<int64_t>(end - begin, kElements));
    for (int c = 0; c < count; ++c) {
      columns.gather(operands[c], begin, size, buffers[c]);
      std::fill(buffers[c] + size, buffers[c] + kElements, T(1));
      from[c] = buffers[c];
    }
    run({loop, lanes, signature, call, from, reinterpret_cast<T*>(panel.get()), begin, size});
  }
}

}  // namespace

void run_sequence(const InstructionSet& set, const Kernel& kernel, const Signature& signature,
                  const Call& call, int64_t begin, int64_t end) {
  if (call.is_float64 || !kernel.sequence32) {
    feed(set.sequences.float64, kernel.sequence64, kernel.float64_lanes, set.conversions, signature,
         call, begin, end);
  } else {
    feed(set.sequences.float32, kernel.sequence32, kernel.lanes, set.conversions, signature, call,
         begin, end);
  }
}

}  // namespace specialops::cpu
