// The instructions of runtime/cpu/machine.h. Compiled once for each instruction set.
#include "elementary/series_log.h"
#include "elementary/sine.h"
#include "fuse/arithmetic.h"
#include "fuse/operations.h"
#include "runtime/cpu/gathering.h"
#include "runtime/cpu/machine.h"
#include "runtime/cpu/packs.h"

namespace specialops::cpu::SPECIALOPS_INSTRUCTION_SET {
namespace {

namespace lax = cuda::lax;
using Words = const int32_t*;
using Long = long long;
constexpr int kChunk = kMostLanes;

template <class T>
struct Register {
  T* data;
  int step;

  SO_MEMBER Register(const Machine& machine, int32_t word)
      : data(reinterpret_cast<T*>(machine.scratch + (word & ~1))), step(~word & 1) {}
  SO_MEMBER T* from(int lane) const { return data + lane * step; }
  SO_MEMBER int count(const Machine& machine) const { return step ? machine.count : 1; }

  // So that the lanes past the last element take no rare path, and index no table out of bounds.
  SO_MEMBER void pad(int count) const {
    const T first = data[0];
    if (count == 1) return fill(first);
    for (int i = count; i % kChunk; ++i) data[i] = first;
  }
  SO_MEMBER void fill(T value) const {
    for (int i = 0; i < kChunk; ++i) data[i] = value;
  }
};

// Arithmetic. Arguments: the result, and then the operands.

#if defined(__clang__)
#define SO_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define SO_INDEPENDENT _Pragma("GCC ivdep")
#endif

template <class Operation, class R, class... T>
SO_INLINE void on_chunk(R* to, const T*... from) {
  SO_INDEPENDENT
  for (int j = 0; j < kChunk; ++j) to[j] = cuda::convert<R>(Operation{}(from[j]...));
}

template <class Operation, class R, class... T>
SO_INLINE void on_registers(int count, Register<R> result, Register<T>... operands) {
  for (int i = 0; i < count; i += kChunk) on_chunk<Operation>(result.data + i, operands.from(i)...);
}

template <class Operation, class R, class A, class B = void, class C = void>
int elementwise(Machine& machine, Words words, const Kernel*) {
  const Register<R> result(machine, words[0]);
  const Register<A> a(machine, words[1]);
  const int count = result.count(machine);
  if constexpr (cuda::kIsSame<B, void>) {
    on_registers<Operation>(count, result, a);
  } else if constexpr (cuda::kIsSame<C, void>) {
    on_registers<Operation>(count, result, a, Register<B>(machine, words[2]));
  } else {
    on_registers<Operation>(count, result, a, Register<B>(machine, words[2]),
                            Register<C>(machine, words[3]));
  }
  return 0;
}

struct Select {
  template <class T>
  SO_MEMBER T operator()(int which, T first, T second) const {
    return which ? second : first;
  }
};

// As lax::Max and lax::Min, in a form that compilers vectorise.
template <bool kIsMax>
struct Extreme {
  template <class T>
  SO_MEMBER T operator()(T a, T b) const {
    const T chosen = (kIsMax ? a > b : a < b) ? a : b;
    if constexpr (cuda::kIsFloat<T>) {
      using Bits = typename Format<T>::Unsigned;
      const Bits first = hardware::bit_cast<Bits>(a), second = hardware::bit_cast<Bits>(b);
      const T tie = hardware::bit_cast<T>(kIsMax ? first & second : first | second);
      const T unless_nan = a == b ? tie : chosen;
      return a != a ? a : unless_nan;
    } else {
      return chosen;
    }
  }
};
using Max = Extreme<true>;
using Min = Extreme<false>;

template <class T>
using Wide = Pack<T, hardware::kVectorBytes / sizeof(T) * (hardware::kVectorBytes > 16 ? 2 : 1)>;

template <class Operation, class T, int kOperands>
int on_packs(Machine& machine, Words words, const Kernel*) {
  using V = Wide<T>;
  const Register<T> result(machine, words[0]), a(machine, words[1]), b(machine, words[kOperands]);
  const int count = result.count(machine);
  for (int i = 0; i < count; i += V::kLanes) {
    if constexpr (kOperands == 1) {
      store(Operation{}(load<V>(a.from(i))), result.data + i);
    } else {
      store(Operation{}(load<V>(a.from(i)), load<V>(b.from(i))), result.data + i);
    }
  }
  if (!result.step) result.pad(1);
  return 0;
}

// These two divide nothing, which is most of the time of the usual ones.
template <class V>
SO_INLINE V logarithm(V x) {
  const Mask<V> is_rare = !is_positive_normal(x);
  return SO_UNLIKELY(any(is_rare)) ? select(is_rare, log(x), log_by_series(x)) : log_by_series(x);
}

template <class V>
SO_INLINE V logarithm_of_one_plus(V x) {
  const V sum = 1 + x;
  // Exact at 1, and near enough to 1 / sum elsewhere for a correction of half an ulp.
  const V inverse = from_bits<V>(to_bits(V(1)) + to_bits(V(1)) - to_bits(sum));
  const V value = fma(x - (sum - 1), inverse, log_by_series(sum));
  const Mask<V> is_rare = !((sum >= kSmallest<V>)&(sum < 0x1p60) & (x != 0));
  return SO_UNLIKELY(any(is_rare)) ? select(is_rare, select(x == 0, x, log1p(x)), value) : value;
}

#define SO_UNARY(name, expression)      \
  struct name {                         \
    template <class V>                  \
    SO_MEMBER V operator()(V x) const { \
      return expression;                \
    }                                   \
  };
SO_UNARY(Exp, exp(x))
SO_UNARY(Expm1, select(x == 0, x, expm1(x)))
SO_UNARY(Log, logarithm(x))
SO_UNARY(Log1p, logarithm_of_one_plus(x))
SO_UNARY(Sin, sin_cos(x).sine)
SO_UNARY(Cos, sin_cos(x).cosine)
SO_UNARY(Sinpi, sin_cos_pi(x).sine)
SO_UNARY(Cospi, sin_cos_pi(x).cosine)
SO_UNARY(Sqrt, static_cast<V>(::sqrt(x)))
#undef SO_UNARY

struct Quotient {
  template <class T>
  SO_MEMBER T operator()(T a, T b) const {
    return a / b;
  }
};

// In float64 the logarithm's error does not show.
int single_power(Machine& machine, Words words, const Kernel*) {
  using V = Wide<double>;
  const Register<float> result(machine, words[0]), a(machine, words[1]), b(machine, words[2]);
  for (int i = 0; i < result.count(machine); i += kChunk) {
    double bases[kChunk], exponents[kChunk], powers[kChunk];
    on_chunk<lax::Copy>(bases, a.from(i));
    on_chunk<lax::Copy>(exponents, b.from(i));
    for (int j = 0; j < kChunk; j += V::kLanes) {
      const V base = load<V>(bases + j), exponent = load<V>(exponents + j);
      const auto is_rare = !(is_positive_normal(base) & (abs(exponent) <= kLargest<V>));
      const auto exact = [](double x, double y) { return ::pow(x, y); };
      store(patch(is_rare, exp(exponent * log_normal(base)), exact, base, exponent), powers + j);
    }
    on_chunk<lax::Copy>(result.data + i, powers);
  }
  return 0;
}

// Reductions, in the same order on every processor.

// Of the lanes that hold elements, to kChunk totals. Arguments: the result, the operation's
// identity, a start, and the terms or their two factors.
template <class Operation, class T, bool kOfProducts = false>
int fold(Machine& machine, Words words, const Kernel*) {
  const Register<T> result(machine, words[0]), identity(machine, words[1]);
  const Register<T> start(machine, words[2]), a(machine, words[3]);
  const Register<T> b(machine, words[3 + kOfProducts]);
  const int count = machine.count;
  T totals[kChunk];
  on_chunk<lax::Copy>(totals, identity.data);
  const auto with = [&](int i, int j) SO_LAMBDA -> T {
    if constexpr (kOfProducts) return lax::Fma{}(a.from(i)[j], b.from(i)[j], totals[j]);
    return Operation{}(totals[j], a.from(i)[j]);
  };
  int i = 0;
  for (; i + kChunk <= count; i += kChunk) {
    SO_INDEPENDENT
    for (int j = 0; j < kChunk; ++j) totals[j] = with(i, j);
  }
  if (i < count) {
    SO_INDEPENDENT
    for (int j = 0; j < kChunk; ++j) {
      const T both = with(i, j);
      totals[j] = j < count - i ? both : totals[j];
    }
  }
  on_chunk<Operation>(result.data, start.data, totals);
  return 0;
}

template <class Operation, int N, class T>
SO_INLINE T halved(const T* terms) {
  if constexpr (N == 1) {
    return *terms;
  } else {
    T pairs[N / 2];
    SO_NO_UNROLL
    for (int j = 0; j < N / 2; ++j) pairs[j] = Operation{}(terms[j], terms[j + N / 2]);
    return halved<Operation, N / 2>(pairs);
  }
}

// Of those totals, to one. Arguments: the result and the totals.
template <class Operation, class T>
int merge(Machine& machine, Words words, const Kernel*) {
  const Register<T> result(machine, words[0]), totals(machine, words[1]);
  result.fill(halved<Operation, kChunk>(totals.data));
  return 0;
}

// Arguments: how many results and operands, the position of the options, and those registers.
template <class T>
int call_row(Machine& machine, Words words, const Kernel* kernel) {
  const int results = words[0], operands = words[1];
  double options[kMaxOptions];
  __builtin_memcpy(options, machine.numbers + words[2], sizeof(options));
  const T* from[2 * kMaxOperands];
  int steps[2 * kMaxOperands];
  T* to[2 * kMaxOutputs];
  for (int k = 0; k < results; ++k) to[k] = Register<T>(machine, words[3 + k]).data;
  for (int i = 0; i < operands; ++i) {
    const Register<T> operand(machine, words[3 + results + i]);
    from[i] = operand.data, steps[i] = operand.step;
  }
  const Register<T> first(machine, words[3]);
  const int count = (first.count(machine) + kernel->lanes - 1) / kernel->lanes * kernel->lanes;
  run_loop<T>(*kernel, options, {from, steps, operands, to, results, count});
  for (int k = 0; k < results && !first.step; ++k) Register<T>(machine, words[3 + k]).pad(1);
  return 0;
}

// Memory. Arguments: a register, a buffer, an offset and the position of the strides: that of the
// lanes, and one for each coordinate. A store then has a bit for each coordinate that must be 0.

SO_INLINE int64_t offset(const Machine& machine, Words words) {
  const int64_t* const strides = machine.numbers + words[3] + 1;
  const auto term = [&](int k) SO_LAMBDA { return machine.at[k] * strides[k]; };
  int64_t total = machine.numbers[words[2]] + term(kRow) + term(kColumn) + term(kSplit);
  for (int k = kSplit + 1; SO_UNLIKELY(k < machine.coordinates); ++k) total += term(k);
  return total;
}

template <class T>
SO_INLINE T* address(const Machine& machine, Words words) {
  return reinterpret_cast<T*>(machine.buffers[words[1]]) + offset(machine, words);
}

template <class T, class Stored = T>
int load_lanes(Machine& machine, Words words, const Kernel*) {
  const Register<T> result(machine, words[0]);
  const Stored* const from = address<Stored>(machine, words);
  const int64_t stride = machine.numbers[words[3]];
  const int count = result.count(machine);
  if (stride == 1) {
    SO_INDEPENDENT
    for (int i = 0; i < count; ++i) result.data[i] = from[i];
  } else {
    SO_INDEPENDENT
    for (int i = 0; i < count; ++i) result.data[i] = from[i * stride];
  }
  result.pad(count);
  return 0;
}

// Of kColumns neighbours in memory, whose further registers follow the usual arguments.
template <class T>
int load_columns(Machine& machine, Words words, const Kernel*) {
  constexpr int kColumns = 16 / sizeof(T);
  typedef T Row __attribute__((vector_size(16)));
  const T* const from = address<T>(machine, words);
  const int64_t stride = machine.numbers[words[3]];
  const int count = machine.count;
  T* to[kColumns];
  for (int k = 0; k < kColumns; ++k) to[k] = Register<T>(machine, words[k ? 3 + k : 0]).data;
  int i = 0;
  for (; i + kColumns <= count; i += kColumns) {
    Row rows[kColumns];
    SO_UNROLL
    for (int k = 0; k < kColumns; ++k) __builtin_memcpy(rows + k, from + (i + k) * stride, 16);
    transpose(rows);
    SO_UNROLL
    for (int k = 0; k < kColumns; ++k) __builtin_memcpy(to[k] + i, rows + k, 16);
  }
  for (int k = 0; k < kColumns; ++k) {
    for (int rest = i; rest < count; ++rest) to[k][rest] = from[rest * stride + k];
    Register<T>(machine, words[k ? 3 + k : 0]).pad(count);
  }
  return 0;
}

template <class T, class Stored = T>
int store_lanes(Machine& machine, Words words, const Kernel*) {
  for (int k = 0; k < machine.coordinates; ++k) {
    if (words[4] >> k & 1 && machine.at[k]) return 0;
  }
  const Register<T> value(machine, words[0]);
  Stored* const to = address<Stored>(machine, words);
  const int64_t stride = machine.numbers[words[3]];
  const int count = stride ? machine.count : 1;
  if (stride == 1 && value.step) {
    SO_INDEPENDENT
    for (int i = 0; i < count; ++i) to[i] = value.data[i];
  } else {
    for (int i = 0; i < count; ++i) to[i * stride] = *value.from(i);
  }
  return 0;
}

// Asks for what a later step will load. It has a number of cache lines in place of a register, and
// its offset and strides are in bytes.
int prefetch(Machine& machine, Words words, const Kernel*) {
  const auto first =
      reinterpret_cast<uintptr_t>(machine.buffers[words[1]]) + offset(machine, words);
  for (int i = 0; i < words[0]; ++i)
    __builtin_prefetch(reinterpret_cast<char*>(first + 64 * i), 0, 2);
  return 0;
}

// Arguments: the result, and the position of its bits.
template <class T>
int constant(Machine& machine, Words words, const Kernel*) {
  Register<T>(machine, words[0]).fill(static_cast<T>(machine.numbers[words[1]]));
  return 0;
}

// Arguments: the result, and a coordinate.
int position(Machine& machine, Words words, const Kernel*) {
  const Register<int> result(machine, words[0]);
  const int count = result.count(machine), first = machine.at[words[1]];
  for (int i = 0; i < count; ++i) result.data[i] = first + i;
  result.pad(count);
  return 0;
}

// Tables. Arguments: the result, a buffer, and the index.
template <class T, class Stored = T>
int entry(Machine& machine, Words words, const Kernel*) {
  const Register<T> result(machine, words[0]);
  const Register<int> index(machine, words[2]);
  const Stored* const table = reinterpret_cast<const Stored*>(machine.buffers[words[1]]);
  const int count = result.count(machine);
  SO_INDEPENDENT
  for (int i = 0; i < count; ++i) result.data[i] = table[index.data[i]];
  result.pad(count);
  return 0;
}

// Arguments: the result, a buffer, the set, the variable, and the position of the Cells.
template <class T>
int polynomial(Machine& machine, Words words, const Kernel*) {
  const Register<T> result(machine, words[0]), x(machine, words[3]);
  const Register<int> set(machine, words[2]);
  const T* const table = reinterpret_cast<const T*>(machine.buffers[words[1]]);
  Cells<T> cells;
  __builtin_memcpy(&cells, machine.numbers + words[4], sizeof(cells));
  for (int i = 0; i < result.count(machine); i += kChunk) {
    const auto* const sets = reinterpret_cast<const uint32_t*>(set.from(i));
    if constexpr (sizeof(T) == 4) {
      machine.lookups.float32(cells, table, sets, x.from(i), result.data + i);
    } else {
      machine.lookups.float64(cells, table, sets, x.from(i), result.data + i);
    }
  }
  return 0;
}

// Finds the lanes where a value is NaN, so that the next instructions run on just those, or else
// skips them. Arguments: a register for their places, the words to skip, and the value.
template <class T>
int find_missing(Machine& machine, Words words, const Kernel*) {
  const Register<int> places(machine, words[0]);
  const Register<T> value(machine, words[2]);
  int missing = 0;
  const int count = value.step ? machine.count : kChunk;
  for (int i = 0; i < count; ++i) missing += value.data[i] != value.data[i];
  if (!missing) return words[1];
  missing = 0;
  for (int i = 0; i < count; ++i) {
    if (value.data[i] != value.data[i]) places.data[missing++] = i;
  }
  machine.whole_count = machine.count, machine.count = missing;
  return 0;
}

// Arguments: the result, the places, and the value.
template <class T>
int pack_missing(Machine& machine, Words words, const Kernel*) {
  const Register<T> result(machine, words[0]), value(machine, words[2]);
  const Register<int> places(machine, words[1]);
  for (int i = 0; i < machine.count; ++i) result.data[i] = value.data[places.data[i]];
  result.pad(machine.count);
  return 0;
}

// Likewise, and then whether this is the last instruction on the missing lanes.
template <class T>
int fill_missing(Machine& machine, Words words, const Kernel*) {
  const Register<T> result(machine, words[0]), value(machine, words[2]);
  const Register<int> places(machine, words[1]);
  for (int i = 0; i < machine.count; ++i) {
    T& own = result.data[places.data[i]];
    own = own == own ? own : *value.from(i);
  }
  if (words[3]) machine.count = machine.whole_count;
  return 0;
}

// clang-format off
#define SO_FLOATS(Item, ...) Item(".f", float, __VA_ARGS__), Item(".d", double, __VA_ARGS__)
#define SO_INTEGERS(Item, ...) Item(".i", int, __VA_ARGS__), Item(".l", Long, __VA_ARGS__)
#define SO_ALL(...) SO_FLOATS(__VA_ARGS__), SO_INTEGERS(__VA_ARGS__)
#define SO_ONE(type, T, name, Operation) {name type, elementwise<Operation, T, T>}
#define SO_TWO(type, T, name, Operation) {name type, elementwise<Operation, T, T, T>}
#define SO_THREE(type, T, name, Operation) {name type, elementwise<Operation, T, T, T, T>}
#define SO_TEST(type, T, name, Operation) {name type, elementwise<Operation, int, T>}
#define SO_COMPARE(type, T, name, Operation) {name type, elementwise<Operation, int, T, T>}
#define SO_SELECT(type, T, name) {name type, elementwise<Select, T, int, T, T>}
#define SO_CONVERT(type, T, name, To) {name type, elementwise<lax::Copy, To, T>}
#define SO_PACKS(type, T, name, Operation) {name type, on_packs<Operation, T, 1>}
#define SO_HYPOT(type, T, name) {name type, on_packs<cuda::Hypot<T>, T, 2>}
#define SO_REDUCE(type, T, name, Operation) \
  {"fold." name type, fold<Operation, T>}, {"merge." name type, merge<Operation, T>}
#define SO_DOT(type, T, name) {name type, fold<lax::Add, T, true>}
#define SO_OTHER(type, T, name, function) {name type, function<T>}

constexpr Instruction kInstructions[] = {
    SO_ALL(SO_ONE, "neg", lax::Neg), SO_ALL(SO_ONE, "abs", lax::Abs),
    SO_ALL(SO_ONE, "sign", lax::Sign), SO_FLOATS(SO_ONE, "floor", lax::Floor),
    SO_FLOATS(SO_ONE, "ceil", lax::Ceil), SO_FLOATS(SO_ONE, "sqrt", Sqrt),
    SO_ALL(SO_TWO, "add", lax::Add), SO_ALL(SO_TWO, "sub", lax::Sub),
    SO_ALL(SO_TWO, "mul", lax::Mul), SO_FLOATS(SO_TWO, "div", Quotient),
    SO_ALL(SO_TWO, "max", Max), SO_ALL(SO_TWO, "min", Min),
    SO_INTEGERS(SO_TWO, "div", lax::Div), SO_ALL(SO_TWO, "rem", lax::Rem),
    SO_INTEGERS(SO_TWO, "and", lax::And), SO_INTEGERS(SO_TWO, "or", lax::Or),
    SO_INTEGERS(SO_TWO, "xor", lax::Xor), SO_FLOATS(SO_THREE, "fma", lax::Fma),
    SO_INTEGERS(SO_TWO, "shift_right_arithmetic", lax::ShiftRightArithmetic),
    SO_FLOATS(SO_TEST, "is_finite", lax::IsFinite), SO_ALL(SO_SELECT, "select_n"),
    SO_ALL(SO_COMPARE, "eq", lax::Eq), SO_ALL(SO_COMPARE, "ne", lax::Ne),
    SO_ALL(SO_COMPARE, "lt", lax::Lt), SO_ALL(SO_COMPARE, "le", lax::Le),
    SO_ALL(SO_COMPARE, "gt", lax::Gt), SO_ALL(SO_COMPARE, "ge", lax::Ge),
    SO_ALL(SO_CONVERT, "to.f", float), SO_ALL(SO_CONVERT, "to.d", double),
    SO_ALL(SO_CONVERT, "to.i", int), SO_ALL(SO_CONVERT, "to.l", Long),
    SO_FLOATS(SO_PACKS, "exp", Exp), SO_FLOATS(SO_PACKS, "expm1", Expm1),
    SO_FLOATS(SO_PACKS, "log", Log), SO_FLOATS(SO_PACKS, "log1p", Log1p),
    SO_FLOATS(SO_PACKS, "sin", Sin), SO_FLOATS(SO_PACKS, "cos", Cos), SO_FLOATS(SO_HYPOT, "hypot"),
    SO_FLOATS(SO_PACKS, "sinpi", Sinpi), SO_FLOATS(SO_PACKS, "cospi", Cospi),
    SO_FLOATS(SO_ONE, "round_to_even", lax::RoundToEven),
    SO_FLOATS(SO_ONE, "round_away", lax::RoundAway),
    {"pow.f", single_power}, SO_TWO(".d", double, "pow", lax::Pow),
    SO_ALL(SO_REDUCE, "add", lax::Add), SO_ALL(SO_REDUCE, "mul", lax::Mul),
    SO_ALL(SO_REDUCE, "max", Max), SO_ALL(SO_REDUCE, "min", Min),
    SO_FLOATS(SO_DOT, "fold.dot"), SO_FLOATS(SO_OTHER, "row", call_row),
    SO_ALL(SO_OTHER, "load", load_lanes), {"load.b", load_lanes<int, bool>},
    SO_FLOATS(SO_OTHER, "load_columns", load_columns),
    SO_ALL(SO_OTHER, "store", store_lanes), {"store.b", store_lanes<int, bool>},
    SO_ALL(SO_OTHER, "entry", entry), {"entry.b", entry<int, bool>},
    SO_INTEGERS(SO_OTHER, "constant", constant), {"position.i", position},
    {"prefetch", prefetch},
    SO_FLOATS(SO_OTHER, "polynomial", polynomial), SO_FLOATS(SO_OTHER, "find_missing", find_missing),
    SO_INTEGERS(SO_OTHER, "pack_missing", pack_missing),
    SO_FLOATS(SO_OTHER, "fill_missing", fill_missing),
};
// clang-format on

}  // namespace

extern const Instructions instructions = {kInstructions,
                                          sizeof(kInstructions) / sizeof(Instruction)};

}  // namespace specialops::cpu::SPECIALOPS_INSTRUCTION_SET
