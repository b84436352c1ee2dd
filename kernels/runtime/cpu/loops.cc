// Compiled once for each instruction set and table.
#include "runtime/cpu/loops.h"

#include "runtime/cpu/packs.h"
#include "runtime/table.h"

namespace specialops::cpu::SPECIALOPS_INSTRUCTION_SET {
namespace {

template <class Row, size_t kOperand, class V>
SO_INLINE auto operand(const Scalar<V>* const* columns, int at) {
  constexpr int kColumn = kOperandColumn<Row, kOperand>;
  if constexpr (kLetter<Row, kOperand> == 'z') {
    return Complex<V>{load<V>(columns[kColumn] + at), load<V>(columns[kColumn + 1] + at)};
  } else if constexpr (kLetter<Row, kOperand> == 'c') {
    return Extended<V>{load<V>(columns[kColumn] + at), load<V>(columns[kColumn + 1] + at)};
  } else {
    return load<V>(columns[kColumn] + at);
  }
}

template <class Row, class T, size_t... I, size_t... C>
SO_INLINE void apply(const T* const* operands, const int* steps, T* const* outputs, int count,
                     const double* options, bool defers, std::index_sequence<I...>,
                     std::index_sequence<C...>) {
  using V = Pack<T, lanes<T>(Row::kCost)>;
  static_assert(kMostLanes % V::kLanes == 0);
  auto functor = make_functor<Row, FunctorOf<Row, T>>(options);
  if constexpr (Row::kSignature.is_uneven)
    functor.effort = defers ? Effort::kOwnPrecision : Effort::kAll;
  // Local copies, which the compiler knows that no store changes.
  const T* const from[] = {operands[C]...};
  const int step[] = {steps[C]...};
  T* to[kOutputColumns<Row>];
  for (int k = 0; k < kOutputColumns<Row>; ++k) to[k] = outputs[k];
  for (int i = 0; i < count; i += V::kLanes) {
    const auto results =
        call_row<Row>(functor, operand<Row, I, V>(from, i * step[kOperandColumn<Row, I>])...);
    SO_UNROLL
    for (int k = 0; k < kOutputColumns<Row>; ++k) store(results.at[k], to[k] + i);
  }
}

template <class Row, class T>
void loop(const T* const* operands, const int* steps, T* const* outputs, int count,
          const double* options, bool defers) {
  apply<Row>(operands, steps, outputs, count, options, defers,
             std::make_index_sequence<Row::kOperands>(),
             std::make_index_sequence<kOperandColumn<Row, Row::kOperands>>());
}

template <class Row, class T>
struct Entries {
  static constexpr int kStrands = 1, kColumns = kOutputColumns<Row>, strand = 0;
  static constexpr bool kIsShort = false;
  static_assert(kColumns <= Batch<T>::kMostColumns);
  static_assert(Row::kCost == Cost::kCostly || Row::kCost == Cost::kSeldom);
  Batch<T>& batch;
  const int count;

  template <class V>
  SO_MEMBER void operator()(int index, Outputs<V, kColumns> entry) {
    T* const to = batch.values + batch.filled * kColumns * V::kLanes;
    SO_UNROLL
    for (int k = 0; k < kColumns; ++k) store(entry.at[k], to + k * V::kLanes);
    batch.indices[batch.filled] = index;
    if (SO_UNLIKELY(++batch.filled == Batch<T>::kEntries)) batch.drain(batch);
  }
};

template <class Row, class T, size_t... I>
SO_INLINE void visit(const T* const* operands, int place, Batch<T>& batch, const double* options,
                     std::index_sequence<I...>) {
  using V = Pack<T, lanes<T>(Row::kCost)>;
  Entries<Row, T> entries{batch, batch.count};
  make_functor<Row, FunctorOf<Row, T>>(options)(entries, operand<Row, I, V>(operands, place)...);
}

template <class Row, class T>
void sequence_loop(const T* const* operands, int place, Batch<T>& batch, const double* options) {
  visit<Row>(operands, place, batch, options, std::make_index_sequence<Row::kOperands>());
}

// Scalar code gains nothing from AVX-512 over AVX2, where the build has both.
#if defined(SPECIALOPS_BORROWS_SCALAR_LOOPS)
constexpr bool kBorrowsScalarLoops = true;
#else
constexpr bool kBorrowsScalarLoops = false;
#endif

template <class Row>
constexpr Kernel make_kernel() {
  constexpr bool kIsThird = Protocol<typename Row::Wanted>::kParameterOrder > 2;
  if constexpr (Row::kSignature.is_sequence && Row::kCost != Cost::kSeldom) {
    return {nullptr,
            nullptr,
            lanes<float>(Row::kCost),
            sequence_loop<Row, float>,
            sequence_loop<Row, double>,
            lanes<double>(Row::kCost)};
  } else if constexpr (Row::kCost != Cost::kSeldom) {
    Kernel kernel{loop<Row, float>, loop<Row, double>, lanes<float>(Row::kCost)};
    kernel.is_uneven = Row::kSignature.is_uneven;
    return kernel;
  } else if constexpr (hardware::kVectorBytes > 16 && (kIsThird || kBorrowsScalarLoops)) {
    return {};  // Third derivatives are not worth a second copy.
  } else if constexpr (Row::kSignature.is_sequence) {
    return {nullptr, nullptr, 1, nullptr, sequence_loop<Row, double>, 1};
  } else {
    return {nullptr, loop<Row, double>, 1};
  }
}

#define SO_ROW(name, ...) make_kernel<rows::name>(),
constexpr Kernel kKernels[] = {SPECIALOPS_ROWS(SO_ROW)};

}  // namespace

SO_EXPORT_TABLE(Kernel, kKernels);

}  // namespace specialops::cpu::SPECIALOPS_INSTRUCTION_SET
