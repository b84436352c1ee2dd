#include "runtime/cuda/driver.h"

#include <dlfcn.h>

#include <limits>
#include <string>

namespace specialops::cuda {
namespace {

using Module = struct CUmod_st*;
using Status = int;

// The values of cuda.h's enumerations, which its ABI fixes.
constexpr int kCapabilityMajor = 75, kCapabilityMinor = 76, kLocalBytes = 3, kStackLimit = 0;
constexpr Status kOutOfMemory = 2;
constexpr char kMemoryCure[] =
    " Leave the driver more memory, with a lower XLA_PYTHON_CLIENT_MEM_FRACTION.";

struct Driver {
  void* const library = dlopen("libcuda.so.1", RTLD_NOW);
#define SO_ENTRY(name, ...)           \
  Status (*const name)(__VA_ARGS__) = \
      reinterpret_cast<Status (*)(__VA_ARGS__)>(dlsym(library, #name));
  SO_ENTRY(cuCtxGetDevice, int*)
  SO_ENTRY(cuCtxGetLimit, size_t*, int)
  SO_ENTRY(cuCtxPopCurrent_v2, Context*)
  SO_ENTRY(cuCtxPushCurrent_v2, Context)
  SO_ENTRY(cuCtxSetLimit, int, size_t)
  SO_ENTRY(cuDeviceGetAttribute, int*, int, int)
  SO_ENTRY(cuFuncGetAttribute, int*, int, Function)
  SO_ENTRY(cuGetErrorName, Status, const char**)
  SO_ENTRY(cuLaunchKernel, Function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
           unsigned, Stream, void**, void**)
  SO_ENTRY(cuModuleGetFunction, Function*, Module, const char*)
  SO_ENTRY(cuModuleLoadData, Module*, const void*)
  SO_ENTRY(cuStreamGetCtx, Stream, Context*)
#undef SO_ENTRY
};

const Driver& driver() {
  static const Driver entries;
  return entries;
}

ffi::Error failure(const std::string& what, Status status, const char* cure = "") {
  const char* name = "an unknown error";
  driver().cuGetErrorName(status, &name);
  return ffi::Error::Internal("jax_specialops: " + what + ": " + name + "." + cure);
}

template <class Action>
Status within(Context context, Action action) {
  if (const Status status = driver().cuCtxPushCurrent_v2(context)) return status;
  const Status status = action();
  driver().cuCtxPopCurrent_v2(&context);
  return status;
}

Status reserve_stack(Function function) {
  int needed;
  size_t reserved;
  if (const Status status = driver().cuFuncGetAttribute(&needed, kLocalBytes, function))
    return status;
  if (const Status status = driver().cuCtxGetLimit(&reserved, kStackLimit)) return status;
  return static_cast<size_t>(needed) > reserved ? driver().cuCtxSetLimit(kStackLimit, needed) : 0;
}

}  // namespace

ffi::ErrorOr<Context> context_of(Stream stream) {
  Context context;
  if (const Status status = driver().cuStreamGetCtx(stream, &context))
    return ffi::Unexpected(failure("cannot use the stream", status));
  return context;
}

ffi::ErrorOr<int> compute_capability(Context context) {
  int device, major, minor;
  Status status = within(context, [&] { return driver().cuCtxGetDevice(&device); });
  if (!status) status = driver().cuDeviceGetAttribute(&major, kCapabilityMajor, device);
  if (!status) status = driver().cuDeviceGetAttribute(&minor, kCapabilityMinor, device);
  if (status) return ffi::Unexpected(failure("cannot use the device", status));
  return 10 * major + minor;
}

ffi::ErrorOr<Function> load(Context context, const std::vector<std::string_view>& images,
                            const char* name) {
  Function function;
  Status status = within(context, [&] {
    constexpr Status kNoBinaryForGpu = 209;
    Status last = kNoBinaryForGpu;
    Module module;
    for (size_t i = 0; i < images.size() && last; ++i) {
      const std::string image(images[i]);  // Aligned, and ending in a null.
      last = driver().cuModuleLoadData(&module, image.c_str());
    }
    return last ? last : driver().cuModuleGetFunction(&function, module, name);
  });
  if (status == kOutOfMemory)
    return ffi::Unexpected(failure("cannot load the kernel", status, kMemoryCure));
  if (status) {
    return ffi::Unexpected(
        failure("cannot load the kernel", status,
                " Update the NVIDIA driver to the version of the NVRTC that compiled it, or "
                "compile or export it on a card of this kind."));
  }
  if ((status = within(context, [&] { return reserve_stack(function); }))) {
    return ffi::Unexpected(failure("cannot reserve the kernel's stack", status, kMemoryCure));
  }
  return function;
}

ffi::Error launch(Function function, uint64_t blocks, unsigned threads, void** parameters,
                  Stream stream) {
  if (blocks > std::numeric_limits<int>::max())
    return ffi::Error::InvalidArgument("jax_specialops: the result is too large");
  const Status status = driver().cuLaunchKernel(function, blocks, 1, 1, threads, 1, 1, 0, stream,
                                                parameters, nullptr);
  return status ? failure("the launch failed", status) : ffi::Error::Success();
}

}  // namespace specialops::cuda
