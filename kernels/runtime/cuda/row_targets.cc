// The FFI targets of the rows. A call names only its row, so that exporting one needs no compiler.
// The first time that a device meets a call's types and shapes, it asks Python for their kernel.
#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>

#include "runtime/cuda/driver.h"
#include "runtime/cuda/launch.h"
#include "runtime/cuda/shortcut.h"
#include "runtime/cuda/targets.h"
#include "runtime/ffi_call.h"

namespace specialops::cuda {
namespace {

namespace nb = nanobind;

struct Kernel {
  Function function;
  unsigned threads;
  uint64_t tile;  // A block's elements, or 0 for any_element.h's kernel.
};

// jax_specialops/_core/launch.py sets it. It is never released, since Python may end first.
nb::handle compiler;
std::atomic<int64_t> loads{0};

constexpr const char* kDtypeNames[] = {"float16", "bfloat16", "float32",
                                       "float64", "int32",    "uint32"};

int operand_count(const Signature& row, const Call& call) {
  return row.operands.count + (call.sequence.contracts || call.sequence.has_factors);
}

std::string functor_of(const Description& row, const Call& call) {
  return (call.is_float64 ? row.float64 : row.narrow)(call.options);
}

ffi::ErrorOr<Kernel> compile_and_load(Context context, const Description& about, const Call& call) {
  const Signature& row = about.signature;
  const auto capability = compute_capability(context);
  if (!capability) return ffi::Unexpected(capability.error());
  Kernel kernel;
  std::string image;
  {
    const nb::gil_scoped_acquire gil;
    try {
      nb::list dtypes, spans, extents;
      for (int i = 0; i < operand_count(row, call); ++i) {
        dtypes.append(kDtypeNames[static_cast<int>(call.operands[i].dtype)]);
        spans.append(call.operands[i].spans);
      }
      for (int k = 0; k < row.buffers_out(); ++k)
        dtypes.append(kDtypeNames[static_cast<int>(call.outputs[k].dtype)]);
      for (int g = 0; g < call.groups; ++g) extents.append(call.extents[g].size);
      const auto [count, chosen, contracts, has_factors, is_leading] = call.sequence;
      const std::string functor = functor_of(about, call);
      const nb::object made =
          compiler(row.name, dtypes, spans, extents, *capability,
                   nb::make_tuple(count, chosen, contracts, has_factors, is_leading),
                   nb::bytes(functor.data(), functor.size()), about.highest_order(call.options));
      const auto bytes = nb::cast<nb::bytes>(made[0]);
      image.assign(bytes.c_str(), bytes.size());
      kernel = {nullptr, nb::cast<unsigned>(made[1]), nb::cast<uint64_t>(made[2])};
    } catch (const nb::python_error& error) {
      const std::string cause = nb::str(error.value()).c_str();
      return ffi::Unexpected(ffi::Error::Internal(target_name(row) + ": " + cause));
    }
  }
  const auto function = load(context, {image}, "specialops_row");
  if (!function) return ffi::Unexpected(function.error());
  kernel.function = *function;
  return kernel;
}

ffi::ErrorOr<Kernel> find_kernel(Stream stream, int row, const Call& call) {
  using Key = std::array<uint64_t, 5 + kMaxGroups + kMaxOptions>;
  static Loaded<Key, Kernel> loaded;
  const auto context = context_of(stream);
  if (!context) return ffi::Unexpected(context.error());
  const Signature& signature = descriptions()[row].signature;
  static_assert(kMaxOperands * kMaxGroups <= 64 && 3 * kMaxOperands + 2 * kMaxOutputs <= 64);
  uint64_t dtypes = 0, spans = 0;
  for (int i = 0; i < operand_count(signature, call); ++i) {
    dtypes = dtypes << 3 | static_cast<int>(call.operands[i].dtype);
    spans = spans << kMaxGroups | call.operands[i].spans;
  }
  for (int k = 0; k < signature.buffers_out(); ++k)
    dtypes = dtypes << 2 | static_cast<int>(call.outputs[k].dtype);
  const auto [count, chosen, contracts, has_factors, is_leading] = call.sequence;
  const uint64_t use = signature.is_sequence ? static_cast<uint64_t>(count) << 32 | chosen << 3 |
                                                   contracts << 2 | has_factors << 1 | is_leading
                                             : descriptions()[row].highest_order(call.options);
  Key key{reinterpret_cast<uintptr_t>(*context), static_cast<uint64_t>(row), dtypes, spans, use};
  for (int g = 0; g < call.groups; ++g) key[5 + g] = call.extents[g].size;
  if (signature.is_sequence) std::memcpy(&key[5 + kMaxGroups], call.options, sizeof(call.options));
  return loaded.find(key, [&] { return compile_and_load(*context, descriptions()[row], call); });
}

ffi::Error run(const Kernel& kernel, const Description& row, const Call& call, Stream stream) {
  const Signature& signature = row.signature;
  if (signature.is_sequence) {
    void* parameters[] = {const_cast<Call*>(&call)};
    const uint64_t blocks = (call.size + kernel.tile - 1) / kernel.tile;
    return launch(kernel.function, blocks, kernel.threads, parameters, stream);
  }
  std::string functor = functor_of(row, call);
  if (kernel.tile == 0) {
    const Dtype real =
        call.is_float64 || row.cost == Cost::kSeldom ? Dtype::kFloat64 : Dtype::kFloat32;
    AnyCall given{make_shortcut(call, signature, real), call};
    // More rounds gather more, but must leave enough blocks to fill the card.
    constexpr int kFewestBlocks = 1024;
    const int most_rounds = signature.is_uneven ? kMostRounds : 1;
    int rounds = std::clamp<int64_t>(call.size / kernel.threads / kFewestBlocks, 1, most_rounds);
    void* parameters[] = {&given, functor.data(), &rounds};
    const uint64_t tile = kernel.threads * rounds, blocks = (call.size + tile - 1) / tile;
    return launch(kernel.function, blocks, kernel.threads, parameters, stream);
  }
  std::vector<uint64_t> extents;
  std::vector<void*> buffers;
  for (int g = 0; g < call.groups; ++g) extents.push_back(call.extents[g].size);
  for (int i = 0; i < signature.operands.count; ++i)
    buffers.push_back(const_cast<void*>(call.operands[i].data));
  for (int k = 0; k < signature.outputs(); ++k) buffers.push_back(call.outputs[k].data);
  Launch plan = plan_launch(extents, buffers, kernel.threads, kernel.tile);
  void* parameters[] = {plan.arguments.data(), functor.data()};
  return launch(kernel.function, plan.blocks, kernel.threads, parameters, stream);
}

template <ffi::ExecutionStage kStage>
ffi::Error handle(const FfiTarget& target, const Call& whole, Stream stream) {
  constexpr bool kRuns = kStage == ffi::ExecutionStage::kExecute;
  if (!kRuns) ++loads;
  if (whole.size == 0) return ffi::Error::Success();
  for (const Call& call : target.calls(target.signature, whole)) {
    const auto kernel = find_kernel(stream, target.row, call);
    if (!kernel) return kernel.error();
    if (!kRuns) continue;
    if (auto error = run(*kernel, descriptions()[target.row], call, stream); error.failure())
      return error;
  }
  return ffi::Error::Success();
}

template <ffi::ExecutionStage kStage>
ffi::Ffi* bind_stage(const FfiTarget& target) {
  return ffi::Ffi::Bind<kStage>()
      .template Ctx<ffi::PlatformStream<Stream>>()
      .RemainingArgs()
      .RemainingRets()
      .Attrs()
      .To(
          [&target](Stream stream, ffi::RemainingArgs operands, ffi::RemainingRets outputs,
                    ffi::Dictionary options) {
            auto call = decode_call(target.signature, operands, outputs, options);
            return call ? handle<kStage>(target, *call, stream) : call.error();
          },
          {ffi::Traits::kCmdBufferCompatible})
      .release();
}

Handlers bind(const FfiTarget& target) {
  return {bind_stage<ffi::ExecutionStage::kInitialize>(target),
          bind_stage<ffi::ExecutionStage::kExecute>(target)};
}

}  // namespace

void define_rows(nb::module_& module) {
  define_targets(module, kCuda, bind);
  module.def(
      "set_compiler", [](nb::object function) { compiler = function.release(); },
      "From a row's name, dtypes, spans, extents, a compute capability, a Sequence, a functor and "
      "a highest order, "
      "it gives an image, the threads in a block and the elements in a tile.");
  module.def(
      "loads", [] { return loads.load(); },
      "Lets tests see that a call loads its kernel before it runs.");
}

}  // namespace specialops::cuda
