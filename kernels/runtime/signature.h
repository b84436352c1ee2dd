// What a row of a table says about its kernel, as constant data. NVRTC reads this too.
#pragma once

namespace specialops {

// A row that exceeds one of these does not compile.
constexpr int kMaxOperands = 6;
constexpr int kMaxOutputs = 16;
constexpr int kMaxOptions = 6;

enum class Cost {
  kStreaming,  // Bound by memory even in 16 bits, so CUDA may use its estimates for those.
  kCheap,      // A CUDA thread takes several elements.
  kMiddling,   // So it does in float32, and in float64 it is costly.
  kCostly,     // It takes one, which saves registers and most of the compile time.
  kSeldom,     // Also compiled for One<double> alone, whatever the arrays' type.
};

// Letters, one for each of several arrays. row.h lists them.
struct Kinds {
  const char* letters;
  int count;

  // A function sees a complex array, or one of counts, as two real columns.
  constexpr int column_of(int array) const {
    int column = array;
    for (int i = 0; i < array; ++i) column += letters[i] == 'z' || letters[i] == 'c';
    return column;
  }
  constexpr int columns() const { return column_of(count); }
  constexpr int occurrences(char letter) const {
    int found = 0;
    for (int i = 0; i < count; ++i) found += letters[i] == letter;
    return found;
  }
  constexpr int differentiable() const {
    return count - occurrences('n') - occurrences('c') - occurrences('b');
  }
};

constexpr Kinds kinds_until(const char* letters, char end) {
  int count = 0;
  while (letters[count] != end) ++count;
  return {letters, count};
}

struct Signature {
  const char* name;
  Kinds operands, results;
  int partials;  // The outputs are the results, this many times over.
  const char* options[kMaxOptions];
  bool is_sequence;  // Then the outputs are those at each order. See Sequence in call.h.
  bool is_uneven;    // See Uneven in methods/partials.h.

  constexpr int outputs() const { return partials * results.count; }
  constexpr int buffers_out() const { return is_sequence ? 1 : outputs(); }
  constexpr char output_letter(int k) const { return results.letters[k % results.count]; }
  constexpr bool is_complex_output(int k) const { return output_letter(k) == 'z'; }
  constexpr int output_column(int k) const {
    return k / results.count * results.columns() + results.column_of(k % results.count);
  }
  constexpr int option_count() const {
    int count = 0;
    while (count < kMaxOptions && options[count]) ++count;
    return count;
  }
};

}  // namespace specialops
