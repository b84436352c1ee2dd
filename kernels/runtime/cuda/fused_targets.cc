// The FFI targets that run a kernel which `fuse` compiled. A call carries its kernel, so a cached
// or exported program needs neither NVRTC nor the headers it was made from.
//
// Their attributes, which exported programs hold and so never change:
//   images, image_sizes   cubins or PTX, end to end; a device uses the first that it can load
//   digest                names the images
//   threads               in a block
// and for jax_specialops_fused:
//   tile                  a block's elements
//   group_starts          the result's axis at which each group begins (see runtime/broadcast.h)
//   spans                 per operand and result, a bit for each group that it spans; -1: a table
// and for jax_specialops_fused_sums:
//   blocks                in the grid
//   extents               the kernel's first arguments, which the buffers' addresses follow
#include <string>

#include "runtime/cuda/driver.h"
#include "runtime/cuda/launch.h"
#include "runtime/cuda/targets.h"

namespace specialops::cuda {
namespace {

using Integers = ffi::Span<const int64_t>;

ffi::Error refusal(const std::string& cause) {
  return ffi::Error::InvalidArgument("jax_specialops_fused: " + cause);
}

ffi::ErrorOr<Function> find_kernel(Stream stream, std::string_view digest, std::string_view images,
                                   Integers image_sizes) {
  static Loaded<std::pair<Context, std::string>, Function> loaded;
  const auto context = context_of(stream);
  if (!context) return ffi::Unexpected(context.error());
  return loaded.find({*context, std::string(digest)}, [&] {
    std::vector<std::string_view> each;
    for (int64_t size : image_sizes) {
      each.push_back(images.substr(0, size));
      images.remove_prefix(each.back().size());
    }
    return load(*context, each, "specialops_fused");
  });
}

// Runs before the program does, and so outside any graph capture.
template <class... Rest>
ffi::Error initialize(Stream stream, std::string_view digest, std::string_view images,
                      Integers image_sizes, Rest...) {
  auto function = find_kernel(stream, digest, images, image_sizes);
  return function ? ffi::Error::Success() : function.error();
}

ffi::ErrorOr<std::vector<ffi::AnyBuffer>> all_buffers(ffi::RemainingArgs operands,
                                                      ffi::RemainingRets results) {
  std::vector<ffi::AnyBuffer> buffers;
  for (size_t i = 0; i < operands.size(); ++i) {
    auto operand = operands.get<ffi::AnyBuffer>(i);
    if (!operand) return ffi::Unexpected(operand.error());
    buffers.push_back(*operand);
  }
  for (size_t i = 0; i < results.size(); ++i) {
    auto result = results.get<ffi::AnyBuffer>(i);
    if (!result) return ffi::Unexpected(result.error());
    buffers.push_back(**result);
  }
  return buffers;
}

ffi::Error run(ffi::ErrorOr<Function> function, Launch plan, int64_t threads, Stream stream) {
  if (!function) return function.error();
  void* parameters[] = {plan.arguments.data()};
  return launch(*function, plan.blocks, threads, parameters, stream);
}

ffi::Error execute(Stream stream, std::string_view digest, std::string_view images,
                   Integers image_sizes, int64_t threads, int64_t tile, Integers group_starts,
                   Integers spans, ffi::RemainingArgs operands, ffi::RemainingRets results) {
  if (results.empty() || spans.size() != operands.size() + results.size()) {
    return refusal("needs a result, and a span for each operand and result");
  }
  auto decoded = all_buffers(operands, results);
  if (!decoded) return decoded.error();
  const std::vector<ffi::AnyBuffer>& buffers = *decoded;
  if (buffers.back().element_count() == 0) return ffi::Error::Success();

  const auto dimensions = buffers.back().dimensions();
  std::vector<uint64_t> extents(group_starts.size(), 1);
  for (size_t axis = 0, group = 0; axis < dimensions.size(); ++axis) {
    while (group + 1 < extents.size() && group_starts[group + 1] <= int64_t(axis)) ++group;
    extents[group] *= dimensions[axis];
  }
  std::vector<void*> pointers;
  for (size_t i = 0; i < buffers.size(); ++i) {
    uint64_t size = 1;
    for (size_t g = 0; g < extents.size(); ++g) size *= spans[i] >> g & 1 ? extents[g] : 1;
    if (spans[i] != -1 && buffers[i].element_count() != size) {
      return refusal("buffer " + std::to_string(i) + " does not have the size that its span gives");
    }
    pointers.push_back(buffers[i].untyped_data());
  }

  return run(find_kernel(stream, digest, images, image_sizes),
             plan_launch(extents, pointers, threads, tile), threads, stream);
}

// XLA never partitions this call, so the sizes that it was lowered for still hold.
ffi::Error execute_sums(Stream stream, std::string_view digest, std::string_view images,
                        Integers image_sizes, int64_t threads, int64_t blocks, Integers extents,
                        ffi::RemainingArgs operands, ffi::RemainingRets results) {
  auto buffers = all_buffers(operands, results);
  if (!buffers) return buffers.error();
  std::vector<void*> pointers;
  for (const ffi::AnyBuffer& buffer : *buffers) pointers.push_back(buffer.untyped_data());
  if (!are_aligned(pointers)) return refusal("a sum needs buffers aligned to 16 bytes");
  const Launch plan = with_arguments({static_cast<uint64_t>(blocks), {}},
                                     {extents.begin(), extents.end()}, pointers);
  return run(find_kernel(stream, digest, images, image_sizes), plan, threads, stream);
}

template <ffi::ExecutionStage kStage>
auto bind_kernel() {
  return ffi::Ffi::Bind<kStage>()
      .template Ctx<ffi::PlatformStream<Stream>>()
      .template Attr<std::string_view>("digest")
      .template Attr<std::string_view>("images")
      .template Attr<Integers>("image_sizes")
      .template Attr<int64_t>("threads");
}

template <ffi::ExecutionStage kStage>
auto bind_elementwise() {
  return bind_kernel<kStage>()
      .template Attr<int64_t>("tile")
      .template Attr<Integers>("group_starts")
      .template Attr<Integers>("spans")
      .RemainingArgs()
      .RemainingRets();
}

template <ffi::ExecutionStage kStage>
auto bind_sums() {
  return bind_kernel<kStage>()
      .template Attr<int64_t>("blocks")
      .template Attr<Integers>("extents")
      .RemainingArgs()
      .RemainingRets();
}

constexpr auto kLoading = ffi::ExecutionStage::kInitialize,
               kRunning = ffi::ExecutionStage::kExecute;
constexpr auto kInGraphs = ffi::Traits::kCmdBufferCompatible;
constexpr auto kLoad = [](auto... arguments) { return initialize(arguments...); };

XLA_FFI_DEFINE_HANDLER(kInitialize, kLoad, bind_elementwise<kLoading>(), {kInGraphs});
XLA_FFI_DEFINE_HANDLER(kExecute, execute, bind_elementwise<kRunning>(), {kInGraphs});
XLA_FFI_DEFINE_HANDLER(kInitializeSums, kLoad, bind_sums<kLoading>(), {kInGraphs});
XLA_FFI_DEFINE_HANDLER(kExecuteSums, execute_sums, bind_sums<kRunning>(), {kInGraphs});

nanobind::dict stages(XLA_FFI_Handler* loading, XLA_FFI_Handler* running) {
  nanobind::dict handlers;
  handlers["initialize"] = nanobind::capsule(reinterpret_cast<void*>(loading));
  handlers["execute"] = nanobind::capsule(reinterpret_cast<void*>(running));
  return handlers;
}

}  // namespace

nanobind::dict fused_handlers() {
  nanobind::dict targets;
  targets["jax_specialops_fused"] = stages(kInitialize, kExecute);
  targets["jax_specialops_fused_sums"] = stages(kInitializeSums, kExecuteSums);
  return targets;
}

}  // namespace specialops::cuda
