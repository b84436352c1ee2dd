#include "runtime/targets.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "runtime/use.h"
#include "tables.h"

namespace specialops {

SO_GATHER_TABLES(Description)

const std::vector<Description>& descriptions() {
  static const std::vector<Description> all = all_rows();
  return all;
}

// The tables add to it while the module loads, in no known order.
static std::vector<Use>& gathered_uses() {
  static std::vector<Use> all;
  return all;
}

const std::vector<Use>& uses() { return gathered_uses(); }

UsesOfTable::UsesOfTable(const char* table, std::initializer_list<Use> listed) {
  for (const Use& use : listed) gathered_uses().emplace_back(use).table = table;
}

int Description::highest_order(const double* options) const {
  constexpr int kLow = 4;
  if (!is_counted) return 2;
  const int end = signature.option_count();
  const int first = std::max(0, end - signature.operands.differentiable());
  const bool is_low = std::accumulate(options + first, options + end, 0.0) <= kLow;
  return cost == Cost::kSeldom && is_low ? kLow : kHighestDerivative;
}

int find_row(const std::string& name) {
  static const auto rows = [] {
    std::unordered_map<std::string, int> found;
    for (size_t i = 0; i < descriptions().size(); ++i) found[descriptions()[i].signature.name] = i;
    return found;
  }();
  return rows.at(name);
}

std::vector<FfiTarget> all_targets() {
  std::vector<FfiTarget> targets = released_targets();
  int row = 0;
  for (const Description& own : descriptions()) {
    targets.push_back({own.signature, own.entry_point, row++, one_call});
  }
  return targets;
}

}  // namespace specialops
