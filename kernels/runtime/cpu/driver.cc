// Feeds the loops. Whole arrays of the working type are used in place. Everything else, and the
// last few elements, pass through small buffers, so that every element meets the same code.
#include "runtime/cpu/driver.h"

#include "runtime/cpu/columns.h"
#include "runtime/cpu/gathering.h"
#include "runtime/cpu/sequences.h"
#include "runtime/cpu/subnormals.h"
#include "runtime/targets.h"

namespace specialops::cpu {
namespace {

template <class T>
class Runner {
 public:
  Runner(const Kernel& kernel, const Signature& signature, const Call& call,
         const Conversions& conversions)
      : kernel_(kernel), call_(call), columns_(call, conversions) {
    operand_count_ = list_columns(signature.operands, signature.operands.count, operands_);
    output_count_ = list_columns(signature.results, signature.outputs(), outputs_);
    block_ =
        std::min(kBlock, kScratch / (operand_count_ + output_count_) / kMostLanes * kMostLanes);
  }

  void run(int64_t begin, int64_t end) {
    bool in_place = !kernel_.is_uneven;
    for (int c = 0; c < operand_count_; ++c) {
      steps_[c] = !call_.is_scalar(operands_[c].array);
      if (steps_[c] == 0) columns_.gather(operands_[c], 0, kMostLanes, buffer(c));
      in_place = in_place && (steps_[c] == 0 || reads_in_place(c));
    }
    for (int c = 0; c < output_count_; ++c) in_place = in_place && writes_in_place(c);
    while (begin < end) {
      auto count = static_cast<int>(std::min<int64_t>(end - begin, in_place ? 1 << 20 : block_));
      if (count > kernel_.lanes) count -= count % kernel_.lanes;
      run_block(begin, count);
      begin += count;
    }
  }

 private:
  static constexpr int kScratch = 6 * kBlock;

  T* buffer(int column) { return scratch_ + column * block_; }

  bool reads_in_place(int c) const {
    const int i = operands_[c].array;
    return call_.is_whole(i) && Columns<T>::is_native(call_.operands[i].dtype, operands_[c]);
  }

  bool writes_in_place(int c) const {
    return Columns<T>::is_native(call_.outputs[outputs_[c].array].dtype, outputs_[c]);
  }

  // `count` is a multiple of the lanes, or less than them.
  void run_block(int64_t begin, int count) {
    const int padded = std::max(count, kernel_.lanes);
    const T* from[2 * kMaxOperands];
    for (int c = 0; c < operand_count_; ++c) {
      from[c] = buffer(c);
      if (steps_[c] == 0) continue;
      if (count == padded && reads_in_place(c)) {
        from[c] = static_cast<const T*>(call_.operands[operands_[c].array].data) + begin;
      } else {
        columns_.gather(operands_[c], begin, count, buffer(c));
        std::fill(buffer(c) + count, buffer(c) + padded, T(1));
      }
    }
    T* to[2 * kMaxOutputs];
    const auto is_direct = [&](int c) { return count == padded && writes_in_place(c); };
    for (int c = 0; c < output_count_; ++c) {
      to[c] = is_direct(c) ? static_cast<T*>(call_.outputs[outputs_[c].array].data) + begin
                           : buffer(operand_count_ + c);
    }
    run_loop<T>(kernel_, call_.options, {from, steps_, operand_count_, to, output_count_, padded});
    for (int c = 0; c < output_count_; ++c) {
      if (!is_direct(c)) columns_.scatter(outputs_[c], begin, count, to[c]);
    }
  }

  const Kernel& kernel_;
  const Call& call_;
  const Columns<T> columns_;
  Column operands_[2 * kMaxOperands], outputs_[2 * kMaxOutputs];
  int steps_[2 * kMaxOperands];
  int operand_count_, output_count_, block_;
  alignas(64) T scratch_[kScratch];
};

}  // namespace

void run(const InstructionSet& set, int row, const Call& call, int64_t begin, int64_t end) {
  [[maybe_unused]] const FlushSubnormals flush;
  const Kernel& kernel = set.kernels[row];
  const Signature& signature = descriptions()[row].signature;
  if (signature.is_sequence) {
    run_sequence(set, kernel, signature, call, begin, end);
  } else if (call.is_float64 || !kernel.float32) {
    Runner<double>(kernel, signature, call, set.conversions).run(begin, end);
  } else {
    Runner<float>(kernel, signature, call, set.conversions).run(begin, end);
  }
}

}  // namespace specialops::cpu
