// jax_specialops._kernels: the CPU's targets and what describes the rows, and in `cuda` CUDA's.
#include "runtime/bindings.h"
#include "runtime/cpu/targets.h"
#include "runtime/cuda/targets.h"

NB_MODULE(_kernels, module) {
  using namespace specialops;
  module.attr("version") = SPECIALOPS_VERSION;
  module.attr("jaxlib_headers") = SPECIALOPS_JAXLIB_HEADERS;
  define_bindings(module);
  cpu::define(module);
  nanobind::module_ on_cuda = module.def_submodule("cuda");
  cuda::define_rows(on_cuda);
  on_cuda.def("fused_handlers", cuda::fused_handlers);
}
