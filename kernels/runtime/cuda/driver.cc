#include "runtime/cuda/driver.h"

#include <dlfcn.h>

#include <limits>
#include <string>

#include "numbers/scratch_pool.h"

namespace specialops::cuda {
namespace {

using Module = struct CUmod_st*;
using Status = int;

// The values of cuda.h's enumerations, which its ABI fixes.
constexpr int kCapabilityMajor = 75, kCapabilityMinor = 76, kLocalBytes = 3, kStackLimit = 0;
constexpr int kMultiprocessors = 16;
constexpr Status kOutOfMemory = 2, kNotFound = 500;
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
  SO_ENTRY(cuMemAlloc_v2, void**, size_t)
  SO_ENTRY(cuMemcpyHtoD_v2, void*, const void*, size_t)
  SO_ENTRY(cuMemsetD32_v2, void*, unsigned, size_t)
  SO_ENTRY(cuModuleGetFunction, Function*, Module, const char*)
  SO_ENTRY(cuModuleGetGlobal_v2, void**, size_t*, Module, const char*)
  SO_ENTRY(cuModuleLoadData, Module*, const void*)
  SO_ENTRY(cuStreamGetCtx, Stream, Context*)
  SO_ENTRY(cuStreamSynchronize, Stream)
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

Status allocate(ScratchPool& pool) {
  // On an H200, the gradients that need scratch memory take up to 1.6 times as long with 4.
  constexpr int kGroupsOfMultiprocessor = 16;
  int device, multiprocessors;
  Status status = driver().cuCtxGetDevice(&device);
  if (!status) status = driver().cuDeviceGetAttribute(&multiprocessors, kMultiprocessors, device);
  if (status) return status;
  pool.groups = kGroupsOfMultiprocessor * multiprocessors;
  const size_t bytes = size_t{32} * pool.groups * ScratchPool::kPageBytes;
  void* memory;
  if ((status = driver().cuMemAlloc_v2(&memory, bytes + sizeof(Uint32) * pool.groups)))
    return status;
  pool.pages = static_cast<char*>(memory);
  pool.taken = reinterpret_cast<Uint32*>(pool.pages + bytes);
  return driver().cuMemsetD32_v2(pool.taken, 0, pool.groups);
}

// One pool serves all the kernels of a device that have a use for it (numbers/scratch.h).
ffi::Error share_scratch(Context context, Module module) {
  static Loaded<Context, ScratchPool> pools;
  const auto refusal = [](Status status) {
    return failure("cannot reserve the kernel's scratch memory", status, kMemoryCure);
  };
  void* symbol;
  Status status = within(context, [&] {
    return driver().cuModuleGetGlobal_v2(&symbol, nullptr, module, "specialops_scratch");
  });
  if (status) return status == kNotFound ? ffi::Error::Success() : refusal(status);
  const auto pool = pools.find(context, [&]() -> ffi::ErrorOr<ScratchPool> {
    ScratchPool made{};
    if ((status = within(context, [&] { return allocate(made); })))
      return ffi::Unexpected(refusal(status));
    return made;
  });
  if (!pool) return pool.error();
  status = within(context, [&] {
    const Status copied = driver().cuMemcpyHtoD_v2(symbol, &*pool, sizeof(ScratchPool));
    // XLA's streams do not wait for this one.
    return copied ? copied : driver().cuStreamSynchronize(nullptr);
  });
  return status ? refusal(status) : ffi::Error::Success();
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
  Module module;
  Function function;
  Status status = within(context, [&] {
    constexpr Status kNoBinaryForGpu = 209;
    Status last = kNoBinaryForGpu;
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
  if (auto error = share_scratch(context, module); error.failure()) return ffi::Unexpected(error);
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
