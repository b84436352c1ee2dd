#include "runtime/bindings.h"

#include <array>

#include "methods/partials.h"
#include "runtime/targets.h"
#include "runtime/use.h"

namespace specialops {
namespace {

namespace nb = nanobind;

nb::dict headers() {
  nb::dict result;
#define SO_HEADER(name, text) result[name] = nb::bytes(text);
#include "embedded_headers.inc"
  return result;
}

nb::dict describe(const char* name) {
  const Description& row = descriptions()[find_row(name)];
  const Signature& signature = row.signature;
  nb::list options;
  for (int i = 0; i < signature.option_count(); ++i) options.append(signature.options[i]);
  nb::dict result;
  result["table"] = row.table;
  result["operands"] = nb::str(signature.operands.letters, signature.operands.count);
  result["results"] = signature.results.letters;
  result["options"] = nb::tuple(options);
  result["is_streaming"] = row.cost == Cost::kStreaming;
  result["is_middling"] = row.cost == Cost::kMiddling;
  result["is_costly"] = row.cost >= Cost::kCostly;
  result["is_seldom"] = row.cost == Cost::kSeldom;
  result["is_sequence"] = signature.is_sequence;
  result["is_uneven"] = signature.is_uneven;
  result["is_counted"] = row.is_counted;
  result["order"] = row.order;
  result["lowest_order"] = row.lowest_order;
  result["parameter_order"] = row.parameter_order;
  result["variables"] = row.variables;
  return result;
}

nb::list rows() {
  nb::list names;
  for (const Description& row : descriptions()) names.append(row.signature.name);
  return names;
}

nb::tuple to_tuple(const Use::Values& values) {
  nb::list list;
  for (int i = 0; i < values.count; ++i) list.append(values.at[i]);
  return nb::tuple(list);
}

nb::list describe_uses() {
  nb::list all;
  for (const Use& use : uses()) {
    nb::dict result;
    result["function"] = use.function;
    result["stems"] = use.stems;
    result["table"] = use.table;
    result["options"] = to_tuple(use.options);
    result["closed_orders"] = to_tuple(use.closed_orders);
    result["lowest"] = use.lowest;
    result["highest"] = use.highest;
    result["is_on_jets"] = use.is_on_jets;
    result["first_result"] = use.first_result;
    all.append(result);
  }
  return all;
}

std::array<double, kMaxOptions> in_order(const Signature& signature, nb::dict options) {
  std::array<double, kMaxOptions> values{};
  for (int i = 0; i < signature.option_count(); ++i)
    values[i] = nb::cast<double>(options[signature.options[i]]);
  return values;
}

int highest_order(const char* name, nb::dict options) {
  const Description& row = descriptions()[find_row(name)];
  return row.highest_order(in_order(row.signature, options).data());
}

nb::bytes functor_bytes(const char* name, bool is_float64, nb::dict options) {
  const Description& row = descriptions()[find_row(name)];
  const std::string bytes =
      (is_float64 ? row.float64 : row.narrow)(in_order(row.signature, options).data());
  return nb::bytes(bytes.data(), bytes.size());
}

}  // namespace

void define_bindings(nb::module_& module) {
  module.def("headers", headers, "Each header's text, by the path that includes it.");
  module.def("describe", describe, "What a row takes and gives. IndexError if there is none.");
  module.def("rows", rows, "Every row's name, in the order of the tables.");
  module.def("uses", describe_uses, "How functions use ladders: see runtime/use.h.");
  module.def("functor_bytes", functor_bytes, "A row's functor, made from these options.");
  module.def("highest_order", highest_order, "What a row's CUDA kernel needs, with these options.");
  module.attr("highest_derivative") = kHighestDerivative;
  module.attr("most_groups") = kMaxGroups;
}

}  // namespace specialops
