#include "runtime/ffi_call.h"

#include <bitset>
#include <functional>
#include <numeric>
#include <optional>

namespace specialops {
namespace {

std::optional<Dtype> dtype_of(ffi::DataType type, char letter) {
  using Type = ffi::DataType;
  if (letter == 'c' && type == Type::S32) return Dtype::kInt32;
  if (letter == 'b') {
    if (type == Type::S32) return Dtype::kFloat32;
    return type == Type::S64 ? std::optional(Dtype::kFloat64) : std::nullopt;
  }
  if (letter == 'n') return type == Type::S32 ? std::optional(Dtype::kInt32) : std::nullopt;
  if (type == (letter == 'z' ? Type::C64 : Type::F32)) return Dtype::kFloat32;
  if (type == (letter == 'z' ? Type::C128 : Type::F64)) return Dtype::kFloat64;
  if (letter != 'z' && type == Type::F16) return Dtype::kFloat16;
  if (letter != 'z' && type == Type::BF16) return Dtype::kBfloat16;
  return std::nullopt;
}

const char* types_of(char letter) {
  if (letter == 'n') return "int32";
  if (letter == 'c') return "int32 or real";
  if (letter == 'b') return "int32 or int64";
  return letter == 'z' ? "complex64 or complex128" : "float16, bfloat16, float32 or float64";
}

using Shape = ffi::Span<const int64_t>;

int64_t size_of(Shape shape) {
  return std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies<>());
}

// An empty uint32 array stands for the positions in its shape without the last axis.
bool is_positions(const ffi::AnyBuffer& operand, char letter) {
  const Shape shape = operand.dimensions();
  return letter == 'b' && operand.element_type() == ffi::DataType::U32 && shape.size() > 0 &&
         shape.back() == 0;
}

// Whether an operand has rank 0, the results' size, or their rank and sizes that broadcast.
bool broadcasts(Shape own, Shape whole) {
  if (own.size() == 0 || size_of(own) == size_of(whole)) return true;
  if (own.size() != whole.size()) return false;
  for (size_t axis = 0; axis < own.size(); ++axis) {
    if (own[axis] != 1 && own[axis] != whole[axis]) return false;
  }
  return true;
}

// Sorts the result's axes into groups. It fails if there are too many.
bool find_groups(const Shape* operands, int count, Shape whole, Call& call) {
  Uint64 sizes[kMaxGroups];
  int last_pattern = -1;
  for (size_t axis = 0; axis < whole.size() && call.size > 1; ++axis) {
    if (whole[axis] == 1) continue;
    int pattern = 0;
    for (int i = 0; i < count; ++i) {
      const Shape own = operands[i];
      const bool is_whole = size_of(own) == call.size;
      pattern |= (is_whole || (own.size() > 0 && own[axis] != 1)) << i;
    }
    if (pattern != last_pattern) {
      if (call.groups == kMaxGroups) return false;
      for (int i = 0; i < count; ++i) call.operands[i].spans |= (pattern >> i & 1) << call.groups;
      sizes[call.groups++] = 1;
    }
    sizes[call.groups - 1] *= whole[axis];
    last_pattern = pattern;
  }
  if (call.groups == 0) sizes[call.groups++] = 1;
  for (int g = 0; g < call.groups; ++g) call.extents[g] = make_extent(sizes[g]);
  return true;
}

// Fills in call.sequence. False unless the attributes and the last axes agree.
bool find_sequence(const Signature& signature, ffi::RemainingArgs operands, Shape result,
                   ffi::Dictionary options, Call& call) {
  const auto chosen = options.get<double>("chosen"), contracts = options.get<double>("contracts");
  const auto leading = options.get<double>("leading"), stated = options.get<double>("count");
  if (!chosen || !contracts || !leading || !stated) return false;
  if (!(*chosen >= 1 && *chosen < 1 << signature.partials)) return false;
  Sequence& sequence = call.sequence;
  sequence = {0, static_cast<int>(*chosen), *contracts != 0, false, *leading != 0};
  const auto partials = static_cast<int64_t>(std::bitset<32>(sequence.chosen).count());
  int64_t count = result.back(), length = 1;
  const int own = signature.operands.count;
  for (int i = 0; i < static_cast<int>(operands.size()); ++i) {
    const Shape shape = operands.get<ffi::AnyBuffer>(i)->dimensions();
    length = shape.size() ? shape.back() : 1;
    if (i < own && length != 1) return false;
  }
  const bool has_more = static_cast<int>(operands.size()) > own;
  sequence.has_factors = has_more && !sequence.contracts;
  if (sequence.contracts) std::swap(count, length);
  const bool is_whole = has_more && (call.size <= 1 || call.is_whole(own));
  const bool needs_whole = sequence.has_factors || (sequence.contracts && sequence.is_leading);
  sequence.count = static_cast<int>(count);
  return length == partials && count == sequence.count && count == *stated &&
         (has_more || !sequence.contracts) && (is_whole || !needs_whole);
}

}  // namespace

std::string target_name(const Signature& signature) {
  return std::string("jax_specialops_") + signature.name;
}

ffi::ErrorOr<Call> decode_call(const Signature& signature, ffi::RemainingArgs operands,
                               ffi::RemainingRets outputs, ffi::Dictionary options) {
  const auto refuse = [&](const std::string& cause) {
    return ffi::Unexpected(ffi::Error::InvalidArgument(target_name(signature) + ": " + cause));
  };
  const int own = signature.operands.count, results = signature.buffers_out();
  const int count = own + (signature.is_sequence && static_cast<int>(operands.size()) > own);
  if (static_cast<int>(operands.size()) != count || static_cast<int>(outputs.size()) != results) {
    return refuse("takes " + std::to_string(count) + " operands and gives " +
                  std::to_string(results) + " results");
  }
  // In a sequence's call, every array but a scalar has an axis after those of the elements.
  const auto elements_of = [&](Shape shape) {
    return shape.first(shape.size() - (signature.is_sequence && shape.size() > 0));
  };
  Call call{};
  Shape result, shapes[kMaxOperands];
  for (int k = 0; k < results; ++k) {
    auto output = outputs.get<ffi::AnyBuffer>(k);
    if (!output) return ffi::Unexpected(output.error());
    const char letter = signature.output_letter(k);
    const auto dtype = dtype_of((*output)->element_type(), letter);
    if (!dtype) return refuse("result " + std::to_string(k) + " must be " + types_of(letter));
    result = elements_of((*output)->dimensions());
    const int64_t size = size_of(result);
    if (k > 0 && (size != call.size || (dtype == Dtype::kFloat64) != call.is_float64)) {
      return refuse("the results must have one size, and be all or none of them float64");
    }
    call.size = size;
    call.is_float64 = dtype == Dtype::kFloat64;
    call.outputs[k] = {(*output)->untyped_data(), *dtype};
  }
  for (int i = 0; i < count; ++i) {
    const auto refuse_operand = [&](const std::string& need) {
      return refuse("operand " + std::to_string(i) + " must " + need);
    };
    auto operand = operands.get<ffi::AnyBuffer>(i);
    if (!operand) return ffi::Unexpected(operand.error());
    const char letter = i < own ? signature.operands.letters[i] : signature.output_letter(0);
    const bool has_data = !is_positions(*operand, letter);
    const auto dtype = has_data ? dtype_of(operand->element_type(), letter) : Dtype::kPositions;
    if (!dtype) return refuse_operand(std::string("be ") + types_of(letter));
    if (has_data && dtype != Dtype::kInt32 && (dtype == Dtype::kFloat64) != call.is_float64) {
      return refuse_operand("be float64 if and only if the results are");
    }
    shapes[i] = elements_of(operand->dimensions().first(operand->dimensions().size() - !has_data));
    if (!broadcasts(shapes[i], result)) {
      return refuse_operand("have rank 0 or the result's size, or broadcast to it at its rank");
    }
    call.operands[i] = {operand->untyped_data(), *dtype, 0};
  }
  if (!find_groups(shapes, count, result, call)) {
    return refuse("the operands broadcast in over " + std::to_string(kMaxGroups) + " runs of axes");
  }
  if (signature.is_sequence) {
    const Shape whole = (*outputs.get<ffi::AnyBuffer>(0))->dimensions();
    if (whole.size() == 0 || !find_sequence(signature, operands, whole, options, call)) {
      return refuse(
          "the attributes count, chosen, contracts and leading must fit the arrays' last axes");
    }
  }
  for (int i = 0; i < signature.option_count(); ++i) {
    auto option = options.get<double>(signature.options[i]);
    if (!option) return refuse(std::string("needs the float64 attribute ") + signature.options[i]);
    call.options[i] = *option;
  }
  return call;
}

XLA_FFI_Error* call_handler(const void* handler, XLA_FFI_CallFrame* frame) {
  const auto [initialize, execute] = *static_cast<const Handlers*>(handler);
  return (initialize && frame->stage == XLA_FFI_ExecutionStage_INITIALIZE ? initialize : execute)
      ->Call(frame);
}

void define_targets(nanobind::module_& module, Platform platform,
                    Handlers (*bind)(const FfiTarget& target)) {
  static const std::vector<FfiTarget> targets = all_targets();
  for (const FfiTarget& target : targets)
    target.entry_point.handlers[platform] = new Handlers(bind(target));
  module.def("targets", [platform] {
    nanobind::dict result;
    for (const FfiTarget& target : targets) {
      const auto [functions, handlers] = target.entry_point;
      const nanobind::capsule function(reinterpret_cast<void*>(functions[platform]));
      nanobind::dict stages;
      stages["execute"] = function;
      if (static_cast<const Handlers*>(handlers[platform])->initialize)
        stages["initialize"] = function;
      result[target_name(target.signature).c_str()] = stages;
    }
    return result;
  });
}

}  // namespace specialops
