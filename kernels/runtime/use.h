// How a public function uses ladders of rows (methods/ladders.h), where their names do not say it:
//
//   SO_USES(Use("log_ndtr", "normal").with(NormalDerivative::kLogNdtr).from(3), ...)
//
// A function of a complex variable that extends a real one is named complex_<name>.
#pragma once

#include <initializer_list>
#include <limits>
#include <vector>

#include "methods/partials.h"

namespace specialops {

constexpr double kAnyOrder = std::numeric_limits<double>::infinity();

struct Use {
  static constexpr int kMostValues = 4;

  struct Values {
    double at[kMostValues];
    int count;
  };

  const char* function;
  const char* stems;  // Of ladders in the same family as this table, with spaces between them.
  const char* table = nullptr;
  Values options{}, closed_orders{};
  double lowest = 0, highest = kHighestDerivative;
  bool is_on_jets = false;
  int first_result = 0;

  constexpr Use(const char* function, const char* stems) : function(function), stems(stems) {}
  constexpr explicit Use(const char* function) : Use(function, function) {}

  // The values of the rows' first options, such as which of several functions this is.
  template <class... Options>
  constexpr Use with(Options... values) {
    options = {{static_cast<double>(values)...}, sizeof...(values)};
    return *this;
  }

  // The rows serve only calls whose order is known, while tracing, to be one of these.
  template <class... Orders>
  constexpr Use closed_at(Orders... orders) {
    closed_orders = {{static_cast<double>(orders)...}, sizeof...(orders)};
    return *this;
  }

  // The orders in the variable that a `Derivative` row gives.
  constexpr Use from(double order) {
    lowest = order;
    return *this;
  }
  constexpr Use up_to(double order) {
    highest = order;
    return *this;
  }

  // A `Derivative<k>` row follows the variable like a parameter, so k bounds the whole order.
  constexpr Use on_jets() {
    is_on_jets = true;
    return *this;
  }

  // The rows give only some of the function's results, of which this is the first.
  constexpr Use from_result(int index) {
    first_result = index;
    return *this;
  }
};

// The code by which a group's shared rows know this member.
template <class Group, int kCode>
constexpr int code_of(Member<Group, kCode>) {
  return kCode;
}

// Of every table, once the module has loaded.
const std::vector<Use>& uses();

struct UsesOfTable {
  UsesOfTable(const char* table, std::initializer_list<Use> listed);
};

}  // namespace specialops
