// Feeds a sequence's loop a pack at a time, and expands or contracts the entries that it leaves.
#include "runtime/cpu/sequences.h"

#include "runtime/cpu/columns.h"

namespace specialops::cpu {
namespace {

// It computes in T, and the call's arrays hold Stored. A number is kParts rows of lanes.
template <class T, class Stored, int kParts>
class SequenceRunner : Batch<T> {
 public:
  SequenceRunner(SequenceLoop<T> loop, int lanes, const Signature& signature, const Call& call)
      : loop_(loop), lanes_(lanes), signature_(signature), call_(call), use_(call.sequence) {
    this->count = use_.count, this->filled = 0;
    this->drain = [](Batch<T>& batch) { static_cast<SequenceRunner&>(batch).drain_entries(); };
    for (int p = 0; p < signature.partials; ++p) {
      if (use_.chosen >> p & 1) chosen_[partials_++] = p;
    }
  }

  void run(const Conversions& conversions, int64_t begin, int64_t end) {
    constexpr int kElements = 8 * kMostLanes;
    const Columns<T> columns(call_, conversions);
    Column operands[2 * kMaxOperands];
    const int count = list_columns(signature_.operands, signature_.operands.count, operands);
    alignas(64) T buffers[2 * kMaxOperands][kElements];
    const T* from[2 * kMaxOperands];
    int steps[2 * kMaxOperands];
    for (; begin < end; begin += kElements) {
      const int size = static_cast<int>(std::min<int64_t>(end - begin, kElements));
      for (int c = 0; c < count; ++c) {
        columns.gather(operands[c], begin, size, buffers[c]);
        std::fill(buffers[c] + size, buffers[c] + kElements, T(1));
        from[c] = buffers[c], steps[c] = 1;
      }
      for (int place = 0; place < size; place += lanes_) {
        start_pack(begin + place, std::min(lanes_, size - place));
        loop_(from, steps, place, *this, call_.options);
        finish_pack();
      }
    }
  }

 private:
  using Number = T[kParts * kMostLanes];
  static constexpr int kEntries = Batch<T>::kEntries, kMostPartials = Batch<T>::kMostColumns;

  int last_operand() const { return signature_.operands.count; }
  const Stored* given() const {
    return static_cast<const Stored*>(call_.operands[last_operand()].data);
  }
  Stored* result() const { return static_cast<Stored*>(call_.outputs[0].data); }
  int64_t entry_stride() const { return kParts * (use_.is_leading ? call_.size : 1); }

  const T* partial(int entry, int p) const {
    return this->values + (entry * signature_.partials + chosen_[p]) * kParts * lanes_;
  }

  // visit(p, place in a Number, place in the factors or the sums)
  template <class Visit>
  void each_factor(Visit visit) const {
    for (int p = 0; p < partials_; ++p) {
      for (int lane = 0; lane < live_; ++lane) {
        for (int part = 0; part < kParts; ++part) {
          visit(p, part * lanes_ + lane, (p * call_.size + first_ + lane) * kParts + part);
        }
      }
    }
  }

  void start_pack(int64_t first, int live) {
    first_ = first, live_ = live;
    for (int lane = 0; lane < live; ++lane) {
      const int64_t row =
          use_.contracts ? call_.offset(last_operand(), first + lane) : first + lane;
      rows_[lane] = kParts * (use_.is_leading ? row : row * use_.count);
    }
    if (use_.contracts) each_factor([&](int p, int at, int64_t) { totals_[p][at] = 0; });
    if (use_.has_factors)
      each_factor([&](int p, int at, int64_t i) { factors_[p][at] = given()[i]; });
  }

  void finish_pack() {
    drain_entries();
    if (use_.contracts)
      each_factor([&](int p, int at, int64_t i) { result()[i] = totals_[p][at]; });
  }

  void add_product(const T* __restrict guard, const T* __restrict value, T* __restrict sum) const {
    for (int i = 0, j = lanes_; i < lanes_; ++i, ++j) {
      if constexpr (kParts == 1) {
        const T term = guard[i] * value[i];
        sum[i] += guard[i] == 0 ? 0 : term;
      } else if (guard[i] != 0 || guard[j] != 0) {
        sum[i] += guard[i] * value[i] - guard[j] * value[j];
        sum[j] += guard[i] * value[j] + guard[j] * value[i];
      }
    }
  }

  // move(entry, place in a Number, place in the table), in the order that the table is stored.
  template <class Move>
  void each_cell(Move move) const {
    const int64_t stride = entry_stride();
    const int filled = this->filled, live = live_, lanes = lanes_;
    for (int e = 0; e < filled; ++e) {
      const int64_t start = this->indices[e] * stride;
      for (int part = 0; part < kParts; ++part) {
        if (kParts == 1 && use_.is_leading) {
          for (int lane = 0; lane < live; ++lane) move(e, lane, start + first_ + lane);
        } else {
          for (int lane = 0; lane < live; ++lane)
            move(e, part * lanes + lane, start + rows_[lane] + part);
        }
      }
    }
  }

  void contract() {
    const Stored* const weights = given();
    if (kParts == 1 && call_.is_scalar(last_operand())) {
      for (int e = 0; e < this->filled; ++e)
        std::fill_n(tile_[e], lanes_, weights[this->indices[e]]);
    } else {
      each_cell([&](int e, int at, int64_t i) { tile_[e][at] = weights[i]; });
    }
    for (int p = 0; p < partials_; ++p) {
      Number sum{};
      for (int e = 0; e < this->filled; ++e) add_product(tile_[e], partial(e, p), sum);
      for (int at = 0; at < kParts * lanes_; ++at) totals_[p][at] += sum[at];
    }
  }

  void expand() {
    Stored* const table = result();
    const T* from = partial(0, 0);
    int stride = signature_.partials * kParts * lanes_;
    if (use_.has_factors) {
      for (int e = 0; e < this->filled; ++e) {
        std::fill_n(tile_[e], kParts * lanes_, T(0));
        for (int p = 0; p < partials_; ++p) add_product(factors_[p], partial(e, p), tile_[e]);
      }
      from = reinterpret_cast<const T*>(tile_), stride = kParts * kMostLanes;
    }
    each_cell([=](int e, int at, int64_t i) { table[i] = from[e * stride + at]; });
  }

  void drain_entries() {
    use_.contracts ? contract() : expand();
    this->filled = 0;
  }

  const SequenceLoop<T> loop_;
  const int lanes_;
  const Signature& signature_;
  const Call& call_;
  const Sequence use_;
  int chosen_[kMostPartials], partials_ = 0;
  // Of the pack: its first element, how many lanes are real, and where their entries start.
  int64_t first_, rows_[kMostLanes];
  int live_;
  alignas(64) Number factors_[kMostPartials]{}, tile_[kEntries]{};
  // In float64, so that a long series does not lose its small terms.
  double totals_[kMostPartials][kParts * kMostLanes]{};
};

template <class T, class Stored, class... Rest>
void run_as(SequenceLoop<T> loop, int lanes, const Signature& signature, const Call& call,
            const Rest&... rest) {
  if (signature.is_complex_output(0)) {
    SequenceRunner<T, Stored, 2>(loop, lanes, signature, call).run(rest...);
  } else {
    SequenceRunner<T, Stored, 1>(loop, lanes, signature, call).run(rest...);
  }
}

}  // namespace

void run_sequence(const Kernel& kernel, const Signature& signature, const Call& call,
                  const Conversions& conversions, int64_t begin, int64_t end) {
  if (call.is_float64) {
    run_as<double, double>(kernel.sequence64, kernel.float64_lanes, signature, call, conversions,
                           begin, end);
  } else if (kernel.sequence32) {
    run_as<float, float>(kernel.sequence32, kernel.lanes, signature, call, conversions, begin, end);
  } else {
    run_as<double, float>(kernel.sequence64, kernel.float64_lanes, signature, call, conversions,
                          begin, end);
  }
}

}  // namespace specialops::cpu
