// Expands or contracts the entries that a sequence's loop leaves. Compiled once for each
// instruction set.
#include "runtime/cpu/sequence_loops.h"

#include "runtime/cpu/packs.h"

namespace specialops::cpu::SPECIALOPS_INSTRUCTION_SET {
namespace {

// Moves a pack's entries between registers and a table of Stored numbers, each of kParts. Where an
// element's entries are neighbours, they pass through the panel, which is transposed whole.
template <class V, class Stored, int kParts, bool kReads>
class TableOfPack {
  using T = Scalar<V>;
  using Cell = std::conditional_t<kReads, const Stored, Stored>;
  static constexpr int kLanes = V::kLanes, kNarrowest = 16 / sizeof(T);

 public:
  SO_MEMBER TableOfPack(Cell* table, const SequenceBlock<T>& block)
      : table_(table),
        spare_(block.panel),
        is_leading_(block.call.sequence.is_leading),
        length_(int64_t{kParts} * block.call.sequence.count),
        stride_(kParts * (is_leading_ ? block.call.size : 1)) {}

  // row_of(lane) is the lane's element of the table.
  template <class RowOf>
  SO_MEMBER void start(int live, RowOf row_of) {
    live_ = live;
    for (int lane = 0; lane < live; ++lane) {
      rows_[lane] = table_ + row_of(lane) * (is_leading_ ? kParts : length_);
    }
    panel_ = live == kLanes && length_ >= kNarrowest ? spare_ : nullptr;
    is_contiguous_ = live == kLanes && is_leading_ && kParts == 1 && sizeof(T) == sizeof(Stored);
    if (kReads) transpose_panel();
  }

  SO_MEMBER void finish() const {
    if (!kReads) transpose_panel();
  }

  SO_MEMBER V read(int index, int part) const {
    if (panel_) return load<V>(panel_ + (index * kParts + part) * kLanes);
    if (is_contiguous_) return load<V>(reinterpret_cast<const T*>(rows_[0] + index * stride_));
    T numbers[kLanes]{};
    for (int lane = 0; lane < live_; ++lane) numbers[lane] = rows_[lane][index * stride_ + part];
    return load<V>(numbers);
  }

  SO_MEMBER void write(int index, int part, V value) const {
    if (panel_) return store(value, panel_ + (index * kParts + part) * kLanes);
    if (is_contiguous_) return store(value, reinterpret_cast<T*>(rows_[0] + index * stride_));
    T numbers[kLanes];
    store(value, numbers);
    for (int lane = 0; lane < live_; ++lane) rows_[lane][index * stride_ + part] = numbers[lane];
  }

 private:
  SO_MEMBER void transpose_panel() const {
    if constexpr (kLanes > 1) {
      if (!panel_) return;
      length_ >= V::Register::kWidth ? transpose_squares<V::Register::kWidth>()
                                     : transpose_squares<kNarrowest>();
    }
  }

  // The last square overlaps the one before.
  template <int kWidth>
  SO_MEMBER void transpose_squares() const {
    typedef T Line __attribute__((vector_size(kWidth * sizeof(T))));
    for (int lane = 0; lane < kLanes; lane += kWidth) {
      for (int64_t next = 0; next < length_; next += kWidth) {
        const int64_t at = next + kWidth > length_ ? length_ - kWidth : next;
        T* const corner = panel_ + at * kLanes + lane;
        Line lines[kWidth];
        _Pragma("GCC unroll 16") for (int i = 0; i < kWidth; ++i) {
          __builtin_memcpy(lines + i, kReads ? rows_[lane + i] + at : corner + i * kLanes,
                           sizeof(Line));
        }
        transpose(lines);
        _Pragma("GCC unroll 16") for (int i = 0; i < kWidth; ++i) {
          if constexpr (kReads) {
            __builtin_memcpy(corner + i * kLanes, lines + i, sizeof(Line));
          } else {
            __builtin_memcpy(rows_[lane + i] + at, lines + i, sizeof(Line));
          }
        }
      }
    }
  }

  Cell* const table_;
  T* const spare_;
  const bool is_leading_;
  const int64_t length_, stride_;  // Of an element's numbers, and between its entries.
  Cell* rows_[kLanes];
  T* panel_;
  int live_;
  bool is_contiguous_;
};

// It computes in V, and the call's arrays hold Stored.
template <class V, class Stored, int kParts, bool kContracts>
class SequenceRunner : Batch<Scalar<V>> {
  using T = Scalar<V>;
  static constexpr int kLanes = V::kLanes, kMostPartials = Batch<T>::kMostColumns / kParts;

  struct Number {
    V part[kParts];
  };

 public:
  explicit SequenceRunner(const SequenceBlock<T>& block)
      : block_(block),
        call_(block.call),
        last_operand_(block.signature.operands.count),
        given_(static_cast<const Stored*>(call_.operands[last_operand_].data)),
        result_(static_cast<Stored*>(call_.outputs[0].data)),
        table_(kContracts ? const_cast<Stored*>(given_) : result_, block) {
    this->count = call_.sequence.count, this->filled = 0;
    this->drain = [](Batch<T>& batch) { static_cast<SequenceRunner&>(batch).drain_entries(); };
    for (int p = 0; p < block.signature.partials; ++p) {
      if (call_.sequence.chosen >> p & 1) chosen_[partials_++] = p;
    }
  }

  void run() {
    for (int place = 0; place < block_.size; place += kLanes) {
      first_ = block_.begin + place;
      live_ = block_.size - place < kLanes ? block_.size - place : kLanes;
      start_pack();
      block_.loop(block_.operands, place, *this, call_.options);
      drain_entries();
      finish_pack();
    }
  }

 private:
  SO_MEMBER bool shares_weights() const { return kContracts && call_.is_scalar(last_operand_); }

  // visit(p, part, lane, place in the factors or the sums)
  template <class Visit>
  SO_MEMBER void each_factor(Visit visit) const {
    for (int p = 0; p < partials_; ++p) {
      const int64_t start = (p * call_.size + first_) * kParts;
      for (int lane = 0; lane < live_; ++lane) {
        for (int part = 0; part < kParts; ++part) {
          visit(p, part, lane, start + lane * kParts + part);
        }
      }
    }
  }

  SO_MEMBER void start_pack() {
    if (!kContracts || call_.is_whole(last_operand_)) {
      table_.start(live_, [&](int lane) { return first_ + lane; });
    } else if (!shares_weights()) {
      table_.start(live_, [&](int lane) { return call_.offset(last_operand_, first_ + lane); });
    }
    if constexpr (kContracts) {
      for (int p = 0; p < partials_; ++p) __builtin_memset(totals_[p], 0, sizeof(totals_[p]));
    } else if (call_.sequence.has_factors) {
      each_factor(
          [&](int p, int part, int lane, int64_t i) { factors_[p][part][lane] = given_[i]; });
    }
  }

  SO_MEMBER void finish_pack() {
    table_.finish();
    if constexpr (kContracts) {
      each_factor(
          [&](int p, int part, int lane, int64_t i) { result_[i] = totals_[p][part][lane]; });
    }
  }

  template <class Part>
  SO_INLINE Number number(Part part) {
    if constexpr (kParts == 1) {
      return {{part(0)}};
    } else {
      return {{part(0), part(1)}};
    }
  }

  SO_INLINE Number number_at(const T* parts) {
    return number([&](int part) SO_LAMBDA { return load<V>(parts + part * kLanes); });
  }

  // A zero guard gives a zero term.
  SO_INLINE Number plus_product(Number sum, Number guard, Number value) {
    const V a = guard.part[0], c = value.part[0];
    if constexpr (kParts == 1) {
      return {{sum.part[0] + select(a == 0, V(0), a * c)}};
    } else {
      const V b = guard.part[1], d = value.part[1];
      const Mask<V> is_zero = (a == 0) & (b == 0);
      return {{sum.part[0] + select(is_zero, V(0), a * c - b * d),
               sum.part[1] + select(is_zero, V(0), a * d + b * c)}};
    }
  }

  SO_MEMBER const T* partial(int p) const { return this->values + chosen_[p] * kParts * kLanes; }
  SO_MEMBER int entry_size() const { return block_.signature.partials * kParts * kLanes; }

  template <class Weight>
  SO_MEMBER void contract(Weight weight) {
    const int filled = this->filled, size = entry_size();
    for (int p = 0; p < partials_; ++p) {
      const T* const values = partial(p);
      Number sum = number([](int) SO_LAMBDA { return V(0); });
      for (int e = 0; e < filled; ++e) {
        const Number guard = number([&](int part) SO_LAMBDA { return weight(e, part); });
        sum = plus_product(sum, guard, number_at(values + e * size));
      }
      for (int part = 0; part < kParts; ++part) {
        T numbers[kLanes];
        store(sum.part[part], numbers);
        for (int lane = 0; lane < kLanes; ++lane) totals_[p][part][lane] += numbers[lane];
      }
    }
  }

  template <class Entry>
  SO_MEMBER void expand(Entry entry) {
    // A local copy, which the compiler knows that no store changes.
    const auto table = table_;
    const int filled = this->filled, size = entry_size();
    for (int e = 0; e < filled; ++e) {
      const Number value = entry(e * size);
      for (int part = 0; part < kParts; ++part)
        table.write(this->indices[e], part, value.part[part]);
    }
  }

  void drain_entries() {
    const int* const indices = this->indices;
    if constexpr (kContracts) {
      if (shares_weights()) {
        contract([&](int e, int part) SO_LAMBDA { return V(given_[indices[e] * kParts + part]); });
      } else {
        contract([&](int e, int part) SO_LAMBDA { return table_.read(indices[e], part); });
      }
    } else if (call_.sequence.has_factors) {
      expand([&](int at) SO_LAMBDA {
        Number sum = number([](int) SO_LAMBDA { return V(0); });
        for (int p = 0; p < partials_; ++p) {
          sum = plus_product(sum, number_at(&factors_[p][0][0]), number_at(partial(p) + at));
        }
        return sum;
      });
    } else {
      expand([values = partial(0)](int at) SO_LAMBDA { return number_at(values + at); });
    }
    this->filled = 0;
  }

  const SequenceBlock<T>& block_;
  const Call& call_;
  const int last_operand_;
  const Stored* const given_;
  Stored* const result_;
  TableOfPack<V, Stored, kParts, kContracts> table_;
  int chosen_[kMostPartials], partials_ = 0;
  // The pack's first element, and how many of its lanes are real.
  int64_t first_;
  int live_;
  alignas(64) T factors_[kMostPartials][kParts][kLanes]{};
  // In float64, so that a long series does not lose its small terms.
  double totals_[kMostPartials][kParts][kLanes];
};

template <class V, class Stored, int kParts = 1>
void run_as(const SequenceBlock<Scalar<V>>& block) {
  if (kParts == 1 && block.signature.is_complex_output(0)) return run_as<V, Stored, 2>(block);
  if (block.call.sequence.contracts) return SequenceRunner<V, Stored, kParts, true>(block).run();
  SequenceRunner<V, Stored, kParts, false>(block).run();
}

template <class T>
void run(const SequenceBlock<T>& block) {
  if constexpr (sizeof(T) == 8) {
    if (!block.call.is_float64) return run_as<Double, float>(block);
    if (block.lanes == 1) return run_as<Double, double>(block);
  }
  run_as<Pack<T, lanes<T>(Cost::kCostly)>, T>(block);
}

}  // namespace

extern const Sequences sequences = {run<float>, run<double>};

}  // namespace specialops::cpu::SPECIALOPS_INSTRUCTION_SET
