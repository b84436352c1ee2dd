"""Fills the cache of CUDA kernels ahead of their first use. It needs no card."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import as_completed
from functools import partial
from itertools import product
from typing import Any

import jax
import jax.numpy as jnp

from jax_specialops._core import backends, registry
from jax_specialops._core.launch import describe
from jax_specialops._core.layout import find_layout
from jax_specialops._core.plan import find_source
from jax_specialops._core.primitive import Function
from jax_specialops._core.signature import dtype_of, wide_dtype
from jax_specialops._core.sources import Row
from jax_specialops._cuda import cache, compiling, rows

DTYPES = ["float32", "float64", "bfloat16", "float16"]
_BAR_WIDTH, _LARGE = 40, 2**20


def _borrowed(function: Function) -> Iterator[Function]:
    """The functions that its formulas call, for derivatives up to the third."""
    signature = function.signature
    partials = signature.up_to(3, signature.differentiable)
    given = tuple(p for p in partials if any(s.gives(signature, p) for s in function.sources))
    # The caller's options are those that the value's row leaves open. Any value serves here.
    row = find_source(signature, function.sources, signature.values[0])
    names = describe(row.name).options[len(row.options) :] if isinstance(row, Row) else ()
    options = tuple((name, 0.5) for name in names if not name.startswith("in_"))
    evaluate = partial(function.evaluate, partials=given, options=options, site="cuda")
    dtypes = (dtype_of(kind, jnp.float32) for kind in function.arguments.values())
    program = jax.make_jaxpr(evaluate)(*(jax.ShapeDtypeStruct((), dtype) for dtype in dtypes))
    words = set(re.findall(r"\w+", str(program)))
    return (other for other in registry.DECLARED if other.primitive.name in words)


def _functions(names: Sequence[str]) -> list[Function]:
    """Those of these names or families, or all, and then those that they call."""
    known = registry.DECLARED
    if unknown := set(names) - {name for f in known for name in (f.name, f.family)}:
        raise ValueError(f"no function or family has the name {', '.join(sorted(unknown))}")
    if not names:
        return known
    chosen = [function for function in known if {function.name, function.family} & {*names}]
    for function in chosen:
        chosen += [other for other in _borrowed(function) if other not in chosen]
    return chosen


def _sources(function: Function, row: Row, real: Any) -> Iterator[str]:
    """For a few elements, and for many with whole or scalar parameters."""
    signature, description = function.signature, describe(row.name)
    kinds = signature.arguments.values()
    values = [
        next(p for p in signature.up_to(9, signature.differentiable) if row.gives(signature, p))
    ]
    results = [
        signature.dtype(p, real) for p in row.bundle(signature) or values * len(description.results)
    ]
    letters, positions = description.operands, description.operands.rfind("b")
    whole = [() if letter == "b" else (_LARGE,) for letter in letters]
    scalar_parameters = [() if x in "pn" or positions >= 0 else (_LARGE,) for x in letters]
    if positions >= 0:
        whole[positions] = scalar_parameters[positions] = (_LARGE,)
    for shapes in [()] * len(kinds), whole, scalar_parameters:
        layout = find_layout(max(shapes), shapes)
        # A scalar is a Python number, which is not cut to 16 bits.
        operands = [
            dtype_of(k, real if s else wide_dtype(real)) for k, s in zip(kinds, shapes, strict=True)
        ]
        if positions >= 0 and shapes[positions]:
            operands[positions] = rows.POSITIONS
        dtypes = [*operands, *results]
        for order in 0, row.highest:
            options = dict.fromkeys(description.options, order)
            highest = backends.cpu.highest_order(row.name, options)
            yield rows.write_kernel(row.name, description, dtypes, layout, highest).source


def sources(names: Sequence[str], dtypes: Iterable[str]) -> list[str]:
    calls = ((f, s) for f in _functions(names) for s in f.sources if isinstance(s, Row))
    found = (
        text
        for (f, row), real in product(calls, dtypes)
        for text in _sources(f, row, jnp.dtype(real))
    )
    return list(dict.fromkeys(found))


def precompile(names: Sequence[str], architectures: Sequence[str], dtypes: Iterable[str]) -> None:
    jobs = list(product(sources(names, dtypes), architectures))
    futures = [compiling.start(*job) for job in jobs]
    try:
        for done, future in enumerate(as_completed(futures), 1):
            future.result()
            filled = _BAR_WIDTH * done // len(jobs)
            if sys.stderr.isatty() or filled > _BAR_WIDTH * (done - 1) // len(jobs):
                bar = f"[{'#' * filled:{_BAR_WIDTH}}] {done}/{len(jobs)}"
                print(bar, end="\r" if sys.stderr.isatty() else "\n", file=sys.stderr)
    finally:
        for future in futures:
            future.cancel()
    if missing := sum(not cache.is_stored(*job) for job in jobs):
        raise RuntimeError(
            f"{missing} of {len(jobs)} kernels are not in {cache.directory()}. Make it writable, "
            "set SPECIALOPS_CACHE_DIR to another folder, or raise SPECIALOPS_CACHE_MB."
        )
    print(f"\n{len(jobs)} kernels for {', '.join(architectures)} are in {cache.directory()}")
