// Gathers every table's loops, for each instruction set that the processor has.
#include "runtime/cpu/instruction_sets.h"

#include "tables.h"

namespace specialops::cpu {

#define SO_INSTRUCTION_SET(name)                                               \
  namespace name {                                                             \
  extern const Conversions conversions;                                        \
  extern const Lookups lookups;                                                \
  extern const Instructions instructions;                                      \
  extern const Sequences sequences;                                            \
  SO_GATHER_TABLES(Kernel)                                                     \
  static InstructionSet gather() {                                             \
    return {#name, conversions, lookups, instructions, sequences, all_rows()}; \
  }                                                                            \
  }

SO_INSTRUCTION_SET(portable)
#if defined(SPECIALOPS_HAS_AVX2)
SO_INSTRUCTION_SET(avx2)
#endif
#if defined(SPECIALOPS_HAS_AVX512)
SO_INSTRUCTION_SET(avx512)
#endif

bool processor_has_avx2() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
  return false;
#endif
}

static std::vector<InstructionSet> find_supported() {
  std::vector<InstructionSet> supported = {portable::gather()};
  [[maybe_unused]] const auto add_faster = [&](InstructionSet faster) {
    for (size_t i = 0; i < faster.kernels.size(); ++i) {
      if (faster.kernels[i].lanes == 0) faster.kernels[i] = supported.front().kernels[i];
    }
    supported.insert(supported.begin(), faster);
  };
#if defined(SPECIALOPS_HAS_AVX2)
  if (processor_has_avx2()) add_faster(avx2::gather());
#endif
#if defined(SPECIALOPS_HAS_AVX512)
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) {
    add_faster(avx512::gather());
  }
#endif
  return supported;
}

const std::vector<InstructionSet>& supported_instruction_sets() {
  static const std::vector<InstructionSet> supported = find_supported();
  return supported;
}

std::atomic<const InstructionSet*>& active_set() {
  static std::atomic<const InstructionSet*> active = &supported_instruction_sets().front();
  return active;
}

}  // namespace specialops::cpu
