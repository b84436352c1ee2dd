// One of a function's several results, for a call that uses no other. The compiler drops the rest.
#pragma once

#include "methods/partials.h"

namespace specialops {

template <class Function, int kIndex>
struct OneResult {
  template <class... Operands>
  SO_MEMBER auto operator()(Value wanted, Operands... operands) const {
    return Function()(wanted, operands...).at[kIndex];
  }
};

}  // namespace specialops
