#include "runtime/cpu/targets.h"

#include "runtime/cpu/driver.h"
#include "runtime/cpu/lookup.h"
#include "runtime/cpu/machine_target.h"
#include "runtime/cpu/sharing.h"
#include "runtime/ffi_call.h"

namespace specialops::cpu {
namespace {

// Calls of one row, on the same elements.
Job job_of(int row, std::vector<Call> calls) {
  const InstructionSet& set = *active_set().load();
  const int64_t size = calls.front().size;
  return {size, set.kernels[row].lanes,
          [&set, row, calls = std::move(calls)](auto begin, auto end) {
            for (const Call& call : calls) run(set, row, call, begin, end);
          }};
}

bool has_16_bits(const Call& call, size_t operands) {
  return std::min(call.outputs[0].dtype, call.operands[operands - 1].dtype) < Dtype::kFloat32;
}

Handlers bind(const FfiTarget& target) {
  auto execution =
      ffi::Ffi::Bind().Ctx<ffi::ThreadPool>().RemainingArgs().RemainingRets().Attrs().To(
          [&target](ffi::ThreadPool pool, ffi::RemainingArgs operands, ffi::RemainingRets outputs,
                    ffi::Dictionary options) {
            auto call = decode_call(target.signature, operands, outputs, options);
            if (!call) return finished(call.error());
            if (target.signature.is_sequence && has_16_bits(*call, operands.size())) {
              return finished(ffi::Error::InvalidArgument(target_name(target.signature) +
                                                          ": on a CPU it takes no 16-bit array"));
            }
            return execute(job_of(target.row, target.calls(target.signature, *call)), pool);
          });
  return {nullptr, execution.release()};
}

nanobind::list instruction_sets() {
  nanobind::list names;
  for (const InstructionSet& set : supported_instruction_sets()) names.append(set.name);
  return names;
}

void use_instruction_set(const char* name) {
  for (const InstructionSet& set : supported_instruction_sets()) {
    if (std::string(name) == set.name) return active_set().store(&set);
  }
  throw nanobind::value_error((std::string("this processor cannot run ") + name).c_str());
}

}  // namespace

void define(nanobind::module_& module) {
  define_targets(module, kCpu, bind);
  define_machine(module);
  module.def("lookup_handlers", lookup_handlers);
  module.def("instruction_sets", instruction_sets,
             "Those that the build has and this processor runs, fastest first.");
  module.def("processor_has_avx2", processor_has_avx2);
  module.def("instruction_set", [] { return active_set().load()->name; });
  module.def("use_instruction_set", use_instruction_set, "Lets tests reach the slower loops.");
  module.def("shared_jobs", shared_jobs, "Lets tests see whether a call used several threads.");
}

}  // namespace specialops::cpu
