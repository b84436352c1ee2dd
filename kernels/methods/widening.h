// Float32 lanes, through packs of float64. One at a time they would take five times as long.
#pragma once

#include "numbers/extended.h"
#include "numbers/lanes.h"

namespace specialops {

template <class V>
using Widened = Pack<double, (V::kLanes + 1) / 2>;

template <class V>
SO_INLINE Widened<V> widened_part(V x, int start) {
  const Lanes<V> lanes = to_lanes(x);
  Lanes<Widened<V>> wide;
  for (int i = 0; i < Widened<V>::kLanes; ++i) wide.at[i] = lanes.at[start + i];
  return hardware::bit_cast<Widened<V>>(wide);
}

template <class V>
SO_INLINE Extended<Widened<V>> widened_part(Extended<V> count, int start) {
  return {widened_part(count.high, start) + widened_part(count.low, start), 0};
}

// function(wanted, operands...) gives K outputs, which count only in the wanted lanes.
template <int K, class V, class Function, class... Operands>
SO_OUTLINE Outputs<V, K> in_float64(Function function, Mask<V> wanted, Operands... operands) {
  using Wide = Widened<V>;
  const V chosen = select(wanted, V(1), V(0));
  Outputs<Lanes<V>, K> results{};
  SO_NO_UNROLL
  for (int start = 0; start < V::kLanes; start += Wide::kLanes) {
    const Mask<Wide> own = widened_part(chosen, start) > 0;
    if (!any(own)) continue;
    const auto f = hardware::bit_cast<Outputs<Lanes<Wide>, K>>(
        function(own, widened_part(operands, start)...));
    for (int k = 0; k < K; ++k) {
      for (int i = 0; i < Wide::kLanes; ++i) results.at[k].at[start + i] = f.at[k].at[i];
    }
  }
  return hardware::bit_cast<Outputs<V, K>>(results);
}

}  // namespace specialops
