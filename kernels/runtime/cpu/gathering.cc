#include "runtime/cpu/gathering.h"

#include <tuple>

#include "runtime/cpu/columns.h"

namespace specialops::cpu {
namespace {

template <class T>
void finish_hard_elements(Loop<T> loop, int lanes, const double* options, const Block<T>& block) {
  int is_hard[kBlock], places[kBlock + kMostLanes], count = 0, easy = 0;
  std::fill_n(is_hard, block.size, 0);
  for (int c = 0; c < block.output_count; ++c) {
    const T* const column = block.outputs[c];
    for (int i = 0; i < block.size; ++i) is_hard[i] |= column[i] != column[i];
  }
  for (int i = 0; i < block.size; ++i) {
    places[count] = i, count += is_hard[i];
    easy = is_hard[i] ? easy : i;
  }
  // An easy element fills the last pack at no cost.
  while (count % lanes) places[count++] = easy;

  alignas(64) T operands[2 * kMaxOperands][kMostLanes], outputs[2 * kMaxOutputs][kMostLanes];
  const T* from[2 * kMaxOperands];
  T* to[2 * kMaxOutputs];
  std::copy_n(operands, block.operand_count, from);
  std::copy_n(outputs, block.output_count, to);
  for (const int* pack = places; pack < places + count; pack += lanes) {
    for (int c = 0; c < block.operand_count; ++c) {
      for (int i = 0; i < lanes; ++i) operands[c][i] = block.operands[c][pack[i] * block.steps[c]];
    }
    loop(from, block.steps, to, lanes, options, false);
    for (int c = 0; c < block.output_count; ++c) {
      for (int i = 0; i < lanes; ++i) block.outputs[c][pack[i]] = outputs[c][i];
    }
  }
}

template <class T>
bool overwrites_an_operand(const Block<T>& block) {
  const auto end = block.outputs + block.output_count;
  return std::find_first_of(block.outputs, end, block.operands,
                            block.operands + block.operand_count) != end;
}

}  // namespace

template <class T>
void run_loop(const Kernel& kernel, const double* options, const Block<T>& block) {
  const Loop<T> loop = std::get<Loop<T>>(std::tuple(kernel.float32, kernel.float64));
  const bool defers = kernel.is_uneven && kernel.lanes > 1 && block.size > kernel.lanes &&
                      block.size <= kBlock && !overwrites_an_operand(block);
  loop(block.operands, block.steps, block.outputs, block.size, options, defers);
  if (defers) finish_hard_elements(loop, kernel.lanes, options, block);
}

template void run_loop(const Kernel&, const double*, const Block<float>&);
template void run_loop(const Kernel&, const double*, const Block<double>&);

}  // namespace specialops::cpu
