// The part of an XLA FFI handler that both back ends share: checking and decoding a call.
#pragma once

#include <nanobind/nanobind.h>

#include <string>

#include "runtime/targets.h"
#include "xla/ffi/api/ffi.h"

namespace specialops {

namespace ffi = xla::ffi;

std::string target_name(const Signature& signature);

ffi::ErrorOr<Call> decode_call(const Signature& signature, ffi::RemainingArgs operands,
                               ffi::RemainingRets outputs, ffi::Dictionary options);

// For two of XLA's stages. The first may be null.
struct Handlers {
  const ffi::Ffi *initialize, *execute;
};

// Adds `targets` to a back end's module. bind(target) makes a target's handlers.
void define_targets(nanobind::module_& module, Platform platform,
                    Handlers (*bind)(const FfiTarget& target));

}  // namespace specialops
