// How many registers a built-in kernel may take. Include this after the table.
#pragma once

#include "runtime/row.h"

namespace specialops::cuda {

// A table may ask that this many blocks fit on a multiprocessor, which caps their registers: for
// float32 and then float64, without partials in parameters and with. A card that has room for fewer
// ignores it.
#if defined(SPECIALOPS_BLOCKS)
constexpr int kTableBlocks[2][2] = {SPECIALOPS_BLOCKS};
#else
constexpr int kTableBlocks[2][2] = {};
#endif

// A Hessian's jets need more registers, though far fewer than its rare paths would claim. Unless it
// is uneven, they may all be float64.
template <class Row, class T>
constexpr int kFewestBlocksOf =
    kIsSame<typename Row::Wanted, Hessian> ? 4
    : kIsSame<typename Row::Wanted, Uneven<Hessian>>
        ? (sizeof(T) == 4 ? 6 : 4)
        : kTableBlocks[sizeof(T) == 8][Protocol<typename Row::Wanted>::kParameterOrder > 0];

}  // namespace specialops::cuda
