// The one table that is being compiled. The build sets SPECIALOPS_TABLE to its name, and
// SPECIALOPS_TABLE_HEADER to its path.
#pragma once

#include <type_traits>
#include <utility>

#include "runtime/call.h"
#include "runtime/row.h"

#include SPECIALOPS_TABLE_HEADER

SO_DEFINE_ROWS

namespace specialops {

// Facts about a row in the form of constants, which device code can read.
template <class Row, size_t kOperand>
constexpr char kLetter = Row::kSignature.operands.letters[kOperand];
template <class Row, size_t kOperand>
constexpr int kOperandColumn = Row::kSignature.operands.column_of(kOperand);
template <class Row, size_t kOutput>
constexpr int kOutputColumn = Row::kSignature.output_column(kOutput);
template <class Row>
constexpr int kOutputColumns = kOutputColumn<Row, Row::kOutputs>;

// The type in which a row computes the types narrower than float64.
template <class Row>
using Narrow = std::conditional_t<Row::kCost == Cost::kSeldom, double, float>;

template <class Function, class Wanted, size_t... I>
static Functor<Function, Wanted> construct(Functor<Function, Wanted>*, const double* options,
                                           int moving, std::index_sequence<I...>) {
  return {Function{options[I]...}, Protocol<Wanted>::make(options + sizeof...(I), moving)};
}

template <class Row, class RowFunctor>
static RowFunctor make_functor(const double* options) {
  constexpr int kMoving = Row::kSignature.operands.differentiable();
  constexpr int kCounts = Protocol<typename Row::Wanted>::kIsCounted ? kMoving : 0;
  constexpr int kOwn = Row::kSignature.option_count() - kCounts;
  static_assert(kOwn >= 0, "a Derivative needs an option for each operand that is not an integer");
  return construct(static_cast<RowFunctor*>(nullptr), options, kMoving,
                   std::make_index_sequence<kOwn>());
}

// Calls a functor, and checks that it gives what its row says.
template <class Row, class RowFunctor, class... Operands>
SO_INLINE auto call_row(const RowFunctor& functor, Operands... operands) {
  const auto results = functor(operands...);
  static_assert(sizeof(results.at) / sizeof(results.at[0]) == kOutputColumns<Row>,
                "the function's outputs are not those that its row lists");
  return results;
}

}  // namespace specialops
