"""The parts of a kernel's source that built-in and fused kernels share."""

from collections.abc import Iterable, Sequence

import jax.numpy as jnp
import numpy as np

from jax_specialops._core.layout import Layout

# On an H200, 256 were slower.
THREADS = 128
VECTOR_BYTES = 16

# Their names in kernels/runtime/cuda/values.h.
TYPES = {
    np.dtype(bool): "bool",
    np.dtype(np.int8): "signed char",
    np.dtype(np.int16): "short",
    np.dtype(np.int32): "int",
    np.dtype(np.int64): "long long",
    np.dtype(np.uint8): "unsigned char",
    np.dtype(np.uint16): "unsigned short",
    np.dtype(np.uint32): "Uint32",
    np.dtype(np.uint64): "Uint64",
    np.dtype(np.float16): "Float16",
    np.dtype(jnp.bfloat16): "Bfloat16",
    np.dtype(np.float32): "float",
    np.dtype(np.float64): "double",
    np.dtype(np.complex64): "Complex64",
    np.dtype(np.complex128): "Complex128",
}


def indented(texts: Iterable[str], indent: int) -> str:
    return "\n".join(" " * indent + text for text in texts)


def whole_file(
    highest: int, includes: str, functions: str, is_small: bool, members: str, kernel: str
) -> str:
    """`highest` bounds the order of its derivatives, for kernels/methods/partials.h."""
    return f"""\
#define SPECIALOPS_HIGHEST_ORDER {highest}
{includes}

namespace specialops::cuda {{

{functions}struct Program {{
  using Index = {"Uint32" if is_small else "Uint64"};
{members}}};

{kernel}(Program)

}}  // namespace specialops::cuda
"""


def tile_constants(
    layout: Layout, lanes: int, vectors: int, buffers: int, fewest_blocks: int | str
) -> str:
    """Of a Program for kernels/runtime/cuda/tile.h."""
    return f"""\
  static constexpr int kThreads = {THREADS}, kLanes = {lanes}, kVectors = {vectors};
  static constexpr int kGroups = {len(layout.group_starts)}, kBuffers = {buffers};
  static constexpr int kFewestBlocks = {fewest_blocks};
  static constexpr bool kWholeRows = {int(layout.has_rows_of(lanes))};
"""


def from_bytes(kind: str, octets: bytes) -> str:
    return f"from_bytes<{kind}>({', '.join(map(str, octets))})"


def loads(types: Sequence[str], spans: Sequence[int]) -> list[str]:
    pairs = enumerate(zip(types, spans, strict=True))
    return [
        f"const auto in{i} = tile.template load<{name}, {span}>({i});" for i, (name, span) in pairs
    ]


def arguments(letters: str, real: str, names: Iterable[str]) -> str:
    """Those of a row's functor, whose operands are of these kinds."""
    pairs, casts = zip(letters, names, strict=True), {"c": "as_counts", "b": "same_bits"}
    return ", ".join(f"{casts[k]}<{real}>({name})" if k in casts else name for k, name in pairs)


def row_functor(
    name: str, is_streaming: bool, is_seldom: bool, results: Sequence[str]
) -> tuple[str, str]:
    """The type that a row computes in, and its functor's, for results of these types."""
    real = "double" if {"double", "Complex128", "long long"} & {*results} or is_seldom else "float"
    is_rough = is_streaming and set(results) == {"Bfloat16"}
    return real, f"RoughOnCuda<rows::{name}>" if is_rough else f"FunctorOf<rows::{name}, {real}>"
