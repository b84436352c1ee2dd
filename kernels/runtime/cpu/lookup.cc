// The FFI targets that programs exported by 0.2.0 call for `tabulate` on a CPU.
//   jax_specialops_lookup    evaluates a table, to NaN where that has no answer. Its operands are
//                            the table, each element's set of parameters (or one for all) and the
//                            variable. Its attributes are the members of Cells.
//   jax_specialops_nans      counts the elements at which any operand is NaN, and gives the places
//                            of as many as fit
#include "runtime/cpu/lookup.h"

#include <algorithm>
#include <vector>

#include "runtime/cpu/instruction_sets.h"
#include "runtime/cpu/sharing.h"

namespace specialops::cpu {
namespace {

namespace ffi = xla::ffi;

template <class T>
struct Lookup {
  LookupLoop<T> loop;
  Cells<T> cells;
  const T* table;
  const uint32_t* sets;
  bool has_set_each;
  uint32_t last_set;
  const T* x;
  T* results;

  void operator()(int64_t begin, int64_t end) const {
    uint32_t own_sets[kLookupBlock];
    std::fill_n(own_sets, kLookupBlock, std::min(sets[0], last_set));
    for (; begin < end; begin += kLookupBlock) {
      const int count = std::min<int64_t>(kLookupBlock, end - begin);
      for (int i = 0; has_set_each && i < count; ++i)
        own_sets[i] = std::min(sets[begin + i], last_set);
      if (count == kLookupBlock) {
        loop(cells, table, own_sets, x + begin, results + begin);
      } else {
        T padded[kLookupBlock] = {};
        std::copy_n(x + begin, count, padded);
        loop(cells, table, own_sets, padded, padded);
        std::copy_n(padded, count, results + begin);
      }
    }
  }
};

ffi::Future refusal(const std::string& cause) {
  return finished(ffi::Error::InvalidArgument("jax_specialops_lookup: " + cause));
}

ffi::Future look_up(ffi::ThreadPool pool, ffi::AnyBuffer table, ffi::Buffer<ffi::U32> sets,
                    ffi::AnyBuffer x, ffi::Result<ffi::AnyBuffer> results, double start, double end,
                    int64_t first, int64_t sides) {
  const ffi::DataType type = table.element_type();
  const size_t size = results->element_count();
  if ((type != ffi::F32 && type != ffi::F64) || x.element_type() != type ||
      results->element_type() != type) {
    return refusal("the table, the variable and the result must be all float32 or all float64");
  }
  if (x.element_count() != size || (sets.element_count() != size && sets.element_count() != 1)) {
    return refusal("the variable, and the sets unless there is one, must have the result's size");
  }
  if (sides != 1 && sides != 2) return refusal("a table has one side or two");
  const auto run = [&](auto zero, auto loop) {
    using T = decltype(zero);
    using Bits = typename Cells<T>::Bits;
    const Cells<T> cells{T(start), T(end), Bits(first), Bits(sides)};
    const uint32_t count = table.element_count() / (cells.set_rows() * cells.kWidth);
    if (count == 0) return refusal("the table is too short");
    const Lookup<T> lookup{loop,
                           cells,
                           table.typed_data<T>(),
                           sets.typed_data(),
                           sets.element_count() > 1,
                           count - 1,
                           x.typed_data<T>(),
                           results->typed_data<T>()};
    return execute({static_cast<int64_t>(size), kLookupBlock, lookup}, pool);
  };
  const Lookups& loops = active_set().load()->lookups;
  return type == ffi::F32 ? run(0.0f, loops.float32) : run(0.0, loops.float64);
}

template <class T>
int64_t list_nans(const std::vector<ffi::AnyBuffer>& arrays, int64_t* places, int64_t room) {
  const int64_t size = arrays.front().element_count();
  int64_t count = 0;
  for (int64_t begin = 0; begin < size; begin += kLookupBlock) {
    const int length = std::min<int64_t>(kLookupBlock, size - begin);
    int is_nan[kLookupBlock] = {}, here = 0;
    for (const ffi::AnyBuffer& array : arrays) {
      const T* const x = array.typed_data<T>() + begin;
      for (int i = 0; i < length; ++i) is_nan[i] |= x[i] != x[i];
    }
    for (int flag : is_nan) here += flag;
    for (int64_t i = 0, next = count; next < std::min(count + here, room); ++i) {
      places[next] = begin + i;
      next += is_nan[i];
    }
    count += here;
  }
  return count;
}

// jnp.nonzero would take several times as long as the lookups.
ffi::Error find_nans(ffi::RemainingArgs operands, ffi::ResultBufferR0<ffi::S64> count,
                     ffi::ResultBufferR1<ffi::S64> places) {
  std::vector<ffi::AnyBuffer> arrays;
  for (size_t i = 0; i < operands.size(); ++i) {
    auto array = operands.get<ffi::AnyBuffer>(i);
    if (!array) return array.error();
    arrays.push_back(*array);
  }
  const auto all_are = [&](ffi::DataType type) {
    return !arrays.empty() && std::all_of(arrays.begin(), arrays.end(), [&](auto array) {
      return array.element_type() == type && array.element_count() == arrays[0].element_count();
    });
  };
  if (!all_are(ffi::F32) && !all_are(ffi::F64)) {
    return ffi::Error::InvalidArgument(
        "jax_specialops_nans: needs operands of one size, all float32 or all float64");
  }
  const auto list = all_are(ffi::F32) ? list_nans<float> : list_nans<double>;
  *count->typed_data() = list(arrays, places->typed_data(), places->element_count());
  return ffi::Error::Success();
}

XLA_FFI_DEFINE_HANDLER(
    kFindNans, find_nans,
    ffi::Ffi::Bind().RemainingArgs().Ret<ffi::BufferR0<ffi::S64>>().Ret<ffi::BufferR1<ffi::S64>>());

XLA_FFI_DEFINE_HANDLER(kLookUp, look_up,
                       ffi::Ffi::Bind()
                           .Ctx<ffi::ThreadPool>()
                           .Arg<ffi::AnyBuffer>()
                           .Arg<ffi::Buffer<ffi::U32>>()
                           .Arg<ffi::AnyBuffer>()
                           .Ret<ffi::AnyBuffer>()
                           .Attr<double>("start")
                           .Attr<double>("end")
                           .Attr<int64_t>("first")
                           .Attr<int64_t>("sides"));

}  // namespace

nanobind::dict lookup_handlers() {
  nanobind::dict targets;
  targets["jax_specialops_lookup"] = nanobind::capsule(reinterpret_cast<void*>(kLookUp));
  targets["jax_specialops_nans"] = nanobind::capsule(reinterpret_cast<void*>(kFindNans));
  return targets;
}

}  // namespace specialops::cpu
