// Compiled once for each table, to describe its rows and their uses.
#include "runtime/use.h"

#define SO_USES(...)                                                      \
  namespace specialops {                                                  \
  static const UsesOfTable kUses(SPECIALOPS_TABLE_HEADER, {__VA_ARGS__}); \
  }

#include "runtime/table.h"
#include "runtime/targets.h"

namespace specialops {
namespace {

template <class Row, class T>
std::string functor_bytes(const double* options) {
  auto functor = make_functor<Row, FunctorOf<Row, T>>(options);
  // The bytes go into a cache's key, so none may be left to chance.
  if constexpr (std::is_empty_v<decltype(functor)>) return std::string(sizeof(functor), 0);
#if __has_builtin(__builtin_clear_padding)
  __builtin_clear_padding(&functor);
#endif
  return {reinterpret_cast<const char*>(&functor), sizeof(functor)};
}

template <class Row, class Gives = Protocol<typename Row::Wanted>>
constexpr Description describe() {
  return {Row::kSignature,           EntryPointOf<Row>::kValue,
          SPECIALOPS_TABLE_HEADER,   Row::kCost,
          Gives::kIsCounted,         Gives::kOrder,
          Gives::kLowestOrder,       Gives::kParameterOrder,
          Gives::kVariables,         functor_bytes<Row, Narrow<Row>>,
          functor_bytes<Row, double>};
}

#define SO_ROW(name, ...) describe<rows::name>(),
constexpr Description kDescriptions[] = {SPECIALOPS_ROWS(SO_ROW)};

}  // namespace

SO_EXPORT_TABLE(Description, kDescriptions);

}  // namespace specialops
