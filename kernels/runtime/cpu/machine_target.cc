// The FFI target jax_specialops_fused_blocks, which runs code for machine.h on XLA's threads. A
// task is one split of the outer axis, one block of the lane axis if that is another, and one
// element of the batch axes. The tasks depend on the sizes alone, and so do the results' bits.
//
// Its attributes, which exported programs hold and so never change:
//   operations   their names, each followed by a space. A row's is row.<type>:<name>.
//   code         four sections: before the loop, its body, after each run of steps, and after it
//   numbers      what the code refers to
//   layout       a Layout, and then the sizes of the batch axes
#include "runtime/cpu/machine_target.h"

#include <nanobind/stl/string.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <vector>

#include "runtime/cpu/instruction_sets.h"
#include "runtime/cpu/sharing.h"
#include "runtime/cpu/subnormals.h"
#include "runtime/targets.h"

namespace specialops::cpu {
namespace {

namespace ffi = xla::ffi;

struct Layout {
  int64_t section_ends[4];
  int64_t scratch_bytes, block, run;
  int64_t rows, split_rows;
  int64_t columns;  // 0 if the lanes lie along the rows.
  int64_t is_coarse;
};

struct Operation {
  Execute execute;
  const Kernel* kernel;
};

struct alignas(64) CacheLine {
  char bytes[64];
};

struct Program {
  Layout layout;
  std::vector<int64_t> batch;
  std::vector<Operation> operations;
  std::vector<char*> buffers;
  const int32_t* code;
  const int64_t* numbers;
  Lookups lookups;

  int64_t splits() const { return (layout.rows + layout.split_rows - 1) / layout.split_rows; }
  int64_t tiles() const {
    return std::max<int64_t>(1, (layout.columns + layout.block - 1) / layout.block);
  }
  int64_t tasks() const {
    int64_t count = splits() * tiles();
    for (int64_t size : batch) count *= size;
    return count;
  }

  void run_section(Machine& machine, int section) const {
    const int32_t* const end = code + layout.section_ends[section];
    for (const int32_t* at = code + (section ? layout.section_ends[section - 1] : 0); at < end;) {
      const auto [execute, kernel] = operations[at[0]];
      at += at[1] + execute(machine, at + 2, kernel);
    }
  }

  void run_task(Machine& machine, int64_t* at, int64_t task) const {
    for (size_t k = 0; k < batch.size(); ++k)
      at[kSplit + 1 + k] = task % batch[k], task /= batch[k];
    at[kColumn] = task % tiles() * layout.block, at[kSplit] = task / tiles();
    at[kRow] = at[kSplit] * layout.split_rows;
    const int64_t end = std::min(layout.rows, at[kRow] + layout.split_rows);
    machine.count = std::min(layout.block, layout.columns - at[kColumn]);
    run_section(machine, 0);
    while (at[kRow] < end) {
      for (int step = 0; step < layout.run && at[kRow] < end; ++step) {
        if (!layout.columns) machine.count = std::min(layout.block, end - at[kRow]);
        run_section(machine, 1);
        at[kRow] += layout.columns ? 1 : layout.block;
      }
      run_section(machine, 2);
    }
    run_section(machine, 3);
  }

  void run(int64_t begin, int64_t end) const {
    [[maybe_unused]] const FlushSubnormals flush;
    // Kept, since fresh pages would cost more than a small program does.
    thread_local std::vector<CacheLine> scratch;
    scratch.resize(std::max<size_t>(scratch.size(), layout.scratch_bytes / sizeof(CacheLine)));
    std::vector<int64_t> at(kSplit + 1 + batch.size());
    Machine machine{scratch.data()->bytes,
                    buffers.data(),
                    numbers,
                    at.data(),
                    static_cast<int>(at.size()),
                    0,
                    0,
                    lookups};
    for (int64_t task = begin; task < end; ++task) run_task(machine, at.data(), task);
  }
};

Operation find_operation(const InstructionSet& set, std::string_view name) {
  // They have one order in every set.
  static const auto positions = [&] {
    std::unordered_map<std::string_view, size_t> found;
    for (size_t i = 0; i < set.instructions.count; ++i) found[set.instructions.first[i].name] = i;
    return found;
  }();
  const size_t colon = name.find(':');
  const Execute execute = set.instructions.first[positions.at(name.substr(0, colon))].execute;
  if (colon == name.npos) return {execute, nullptr};
  return {execute, &set.kernels[find_row(std::string(name.substr(colon + 1)))]};
}

ffi::Future run_program(ffi::ThreadPool pool, std::string_view names, ffi::Span<const int32_t> code,
                        ffi::Span<const int64_t> numbers, ffi::Span<const int64_t> layout,
                        ffi::RemainingArgs operands, ffi::RemainingRets results) {
  const InstructionSet& set = *active_set().load();
  const auto program = std::make_shared<Program>();
  std::memcpy(&program->layout, layout.begin(), sizeof(Layout));
  program->batch.assign(layout.begin() + sizeof(Layout) / sizeof(int64_t), layout.end());
  program->code = code.begin(), program->numbers = numbers.begin(), program->lookups = set.lookups;
  for (size_t space; (space = names.find(' ')) != names.npos; names.remove_prefix(space + 1)) {
    try {
      program->operations.push_back(find_operation(set, names.substr(0, space)));
    } catch (const std::out_of_range&) {
      return finished(ffi::Error::InvalidArgument("jax_specialops: this program needs " +
                                                  std::string(names.substr(0, space)) +
                                                  ", from a later release. Upgrade the package."));
    }
  }
  const auto add = [&](ffi::AnyBuffer buffer) {
    program->buffers.push_back(static_cast<char*>(buffer.untyped_data()));
  };
  for (size_t i = 0; i < operands.size(); ++i) add(*operands.get<ffi::AnyBuffer>(i));
  for (size_t i = 0; i < results.size(); ++i) add(**results.get<ffi::AnyBuffer>(i));
  const auto run = [program](int64_t begin, int64_t end) { program->run(begin, end); };
  return execute({program->tasks(), 1, run, program->layout.is_coarse != 0}, pool);
}

XLA_FFI_DEFINE_HANDLER(kRunProgram, run_program,
                       ffi::Ffi::Bind()
                           .Ctx<ffi::ThreadPool>()
                           .Attr<std::string_view>("operations")
                           .Attr<ffi::Span<const int32_t>>("code")
                           .Attr<ffi::Span<const int64_t>>("numbers")
                           .Attr<ffi::Span<const int64_t>>("layout")
                           .RemainingArgs()
                           .RemainingRets());

}  // namespace

void define_machine(nanobind::module_& module) {
  module.def("machine_handler", [] { return nanobind::capsule((void*)kRunProgram); });
  module.def("machine_instructions", [] {
    const auto [first, count] = active_set().load()->instructions;
    nanobind::list names;
    for (size_t i = 0; i < count; ++i) names.append(first[i].name);
    return names;
  });
  module.attr("most_options") = kMaxOptions;
}

}  // namespace specialops::cpu
