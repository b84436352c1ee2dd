// The FFI targets: one for each row, and the released ones that rows now stand in for.
#pragma once

#include <string>
#include <vector>

#include "runtime/call.h"

struct XLA_FFI_CallFrame;
struct XLA_FFI_Error;

namespace specialops {

enum Platform { kCpu, kCuda, kPlatforms };

// XLA wants a plain function for each target and platform. That passes the frame on to a handler,
// which the module sets when it loads.
struct EntryPoint {
  XLA_FFI_Error* (*functions[kPlatforms])(XLA_FFI_CallFrame*);
  const void** handlers;
};

XLA_FFI_Error* call_handler(const void* handler, XLA_FFI_CallFrame* frame);

// Each Key has its own.
template <class Key>
class EntryPointOf {
  static inline const void* handlers[kPlatforms];
  template <Platform kPlatform>
  static XLA_FFI_Error* function(XLA_FFI_CallFrame* frame) {
    return call_handler(handlers[kPlatform], frame);
  }

 public:
  static constexpr EntryPoint kValue{{function<kCpu>, function<kCuda>}, handlers};
};

// The bytes of the functor that these options make, for a CUDA kernel.
using FunctorBytes = std::string (*)(const double* options);

struct Description {
  Signature signature;
  EntryPoint entry_point;
  const char* table;
  Cost cost;
  bool is_counted;  // Whether it gives one derivative, chosen by its last options.
  int order, lowest_order, parameter_order, variables;
  FunctorBytes narrow, float64;

  // A bound on the order of its outputs, out of few, since each makes another CUDA kernel.
  int highest_order(const double* options) const;
};

// Of every row, in the order of the back ends' kernels.
const std::vector<Description>& descriptions();

// Throws std::out_of_range for a name that no row has.
int find_row(const std::string& name);

struct FfiTarget {
  Signature signature;
  EntryPoint entry_point;
  int row;
  // The calls of that row which one call of the target makes. They have the same operands.
  std::vector<Call> (*calls)(const Signature& signature, const Call& call);
};

std::vector<FfiTarget> all_targets();
std::vector<FfiTarget> released_targets();

inline std::vector<Call> one_call(const Signature&, const Call& call) { return {call}; }

}  // namespace specialops
