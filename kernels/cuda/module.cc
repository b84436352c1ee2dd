// jax_specialops._cuda: the FFI handlers, which launch on XLA's stream.
#include "cuda/driver.h"
#include "ffi_call.h"

namespace specialops::cuda {
namespace {

ffi::Error launch_error(int kernel, cudaError_t status) {
  std::string message = target_name(kSignatures[kernel]) +
                        ": the CUDA launch failed: " + cudaGetErrorString(status) + " (" +
                        cudaGetErrorName(status) + ").";
  if (status == cudaErrorNoKernelImageForDevice || status == cudaErrorUnsupportedPtxVersion) {
    message += " This build holds code for the architectures " SPECIALOPS_CUDA_ARCHITECTURES
               ". Reinstall with CMAKE_CUDA_ARCHITECTURES set to this card's compute capability.";
  }
  return ffi::Error::Internal(message);
}

ffi::Ffi* bind(int kernel) {
  return ffi::Ffi::Bind()
      .Ctx<ffi::PlatformStream<cudaStream_t>>()
      .RemainingArgs()
      .RemainingRets()
      .Attrs()
      .To(
          [kernel](cudaStream_t stream, ffi::RemainingArgs operands, ffi::RemainingRets outputs,
                   ffi::Dictionary options) {
            auto call = decode_call(kSignatures[kernel], operands, outputs, options);
            if (!call) return call.error();
            const cudaError_t status = launch(kernel, *call, stream);
            return status == cudaSuccess ? ffi::Error::Success() : launch_error(kernel, status);
          },
          {ffi::Traits::kCmdBufferCompatible})
      .release();
}

}  // namespace
}  // namespace specialops::cuda

NB_MODULE(_cuda, module) {
  specialops::define_module<specialops::cuda::bind>(module);
  module.attr("architectures") = SPECIALOPS_CUDA_ARCHITECTURES;
}
