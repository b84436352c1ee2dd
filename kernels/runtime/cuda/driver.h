// Loads and launches compiled kernels, through NVIDIA's driver. It is opened at first use, and its
// few entry points are declared here, so that the build needs nothing of CUDA's.
#pragma once

#include <map>
#include <mutex>
#include <shared_mutex>
#include <string_view>
#include <vector>

#include "xla/ffi/api/ffi.h"

namespace specialops::cuda {

namespace ffi = xla::ffi;

using Context = struct CUctx_st*;
using Stream = struct CUstream_st*;
using Function = struct CUfunc_st*;

// Each device has its own.
ffi::ErrorOr<Context> context_of(Stream stream);

// 90 for an H100.
ffi::ErrorOr<int> compute_capability(Context context);

// From the first of these cubins or PTX texts that the device takes. It also reserves the kernel's
// stack and scratch memory. The driver would load and reserve at the first launch, where each can
// deadlock beside a running collective, so this is called in XLA's stage before the program starts.
ffi::ErrorOr<Function> load(Context context, const std::vector<std::string_view>& images,
                            const char* name);

// It neither allocates nor waits, so a CUDA graph can record it.
ffi::Error launch(Function function, uint64_t blocks, unsigned threads, void** parameters,
                  Stream stream);

// What has been loaded. It stays so, since a CUDA graph may still hold it.
template <class Key, class Kernel>
class Loaded {
 public:
  template <class Make>
  ffi::ErrorOr<Kernel> find(const Key& key, Make make) {
    {
      const std::shared_lock lock(mutex_);
      if (const auto found = kernels_.find(key); found != kernels_.end()) return found->second;
    }
    // Loading can wait for the device, and so for a collective with another: hold no lock
    // meanwhile.
    ffi::ErrorOr<Kernel> kernel = make();
    if (!kernel) return kernel;
    const std::unique_lock lock(mutex_);
    return kernels_.emplace(key, *kernel).first->second;
  }

 private:
  std::shared_mutex mutex_;
  std::map<Key, Kernel> kernels_;
};

}  // namespace specialops::cuda
