"""What the two primitives stand for: launches, and plain JAX for what no row gives."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax

from jax_specialops._core.broadcast import broadcast_aval, broadcast_like, vary_together
from jax_specialops._core.gathering import replaced_in_blocks
from jax_specialops._core.launch import describe
from jax_specialops._core.lowering import is_static
from jax_specialops._core.primitive import Partials
from jax_specialops._core.product import in_plain_jax
from jax_specialops._core.signature import Partial, wide_dtype, widen
from jax_specialops._core.sources import Row
from jax_specialops._cuda.sequences import Use
from jax_specialops._orders.launch import launch, with_last_axis, without_last_axis
from jax_specialops._orders.runs import Orders, Start, by_plain_calls

# In entries, on a CPU and on a GPU: of a table that is to be summed, and of the hard elements.
_SUMMED_BLOCK, _HARD_BLOCK = (2**22, 2**24), (2**14, 2**21)


class Site(NamedTuple):
    """`is_alone`: the program stays on one device, so its elements may be taken in blocks."""

    is_cuda: bool
    is_alone: bool

    def elements_in(self, block: tuple[int, int], orders: Orders) -> int:
        return max(1, block[self.is_cuda] // orders.count)


def elements_of(orders: Orders, avals: Sequence[Any], table: Any = None) -> Any:
    """The type of an array with one number for each element."""
    rows = [] if table is None else [without_last_axis(table)]
    return broadcast_aval(orders.run.signature.name, [*avals, *rows])


def _start(orders: Orders, operands: Sequence[Array]) -> Start:
    run, wide = orders.run, list(map(widen, operands))
    start = run.start(orders.count, *wide, **dict(orders.options))
    if orders.is_easy or not run.has_hard_parameters:
        return start
    return start._replace(is_hard=run.has_hard_parameters(*wide[:-1]))


def _by_row(orders: Orders, partials: Partials) -> Iterator[tuple[Row | None, int, list[Partial]]]:
    """Each launch's row, the bits of its wanted outputs, and those. Or one partial with no row."""
    bundled = defaultdict(list)
    for wanted in partials:
        if (row := orders.run.row_of(wanted)) and not describe(row.name).is_counted:
            bundled[row].append(wanted)
        else:
            yield row, 1, [wanted]
    for row, own in bundled.items():
        outputs = row.bundle(orders.run.signature)
        yield row, sum(1 << outputs.index(p) for p in own), [p for p in outputs if p in own]


def _launched(
    orders: Orders, start: Start, row: Row, wanted: Partial, use: Use, like: Any, *more: Array
) -> Array:
    options = row.attributes(orders.run.signature, wanted, start.options)
    return launch.bind(*start.operands, *more, row=row.name, use=use, options=options, like=like)


def _with_hard_elements(
    site: Site,
    orders: Orders,
    is_hard: Array | None,
    exactly: Callable[..., list[Array]],
    whole: Any,
    results: list[Array],
    *arrays: Array,
) -> list[Array]:
    if is_hard is None:
        return results
    mask = broadcast_like(is_hard, whole)
    if site.is_alone and is_static(whole.shape) and 1 < whole.size < 2**30:
        block = min(whole.size, site.elements_in(_HARD_BLOCK, orders))
        return replaced_in_blocks(lambda _, *own: exactly(*own), block, results, mask, *arrays)

    def mended() -> list[Array]:
        pairs = zip(exactly(*arrays), results, strict=True)
        return [
            jnp.where(jnp.expand_dims(mask, range(mask.ndim, old.ndim)), new, old)
            for new, old in pairs
        ]

    return lax.cond(is_hard.any(), mended, lambda: results)


def _term(table: Array, factor: Array | None) -> Array:
    return table if factor is None else in_plain_jax(table, factor[..., None], (False, True))


def _total(table: Array, weights: Array) -> Array:
    return in_plain_jax(widen(table), widen(weights), (False, True)).sum(-1)


def _expanded(site: Site, orders: Orders, partials: Partials, dtype: Any, *arrays: Array) -> Array:
    count = len(orders.run.signature.arguments)
    operands, factors = arrays[:count], dict(zip(partials, arrays[count:], strict=False))
    whole = elements_of(orders, list(map(jax.typeof, arrays)))
    start, groups = _start(orders, operands), list(_by_row(orders, partials))
    is_final = site.is_cuda and len(groups) == 1
    like = with_last_axis(whole, orders.count, dtype if is_final else wide_dtype(dtype))
    terms = []
    for row, chosen, own in groups:
        if row:
            use = Use(orders.count, chosen, False, bool(factors), orders.is_leading)
            stacked = (
                [jnp.stack([broadcast_like(factors[p], whole) for p in own], -1)] if factors else []
            )
            terms.append(_launched(orders, start, row, own[0], use, like, *stacked))
        else:
            terms.append(_term(orders.run.beyond(orders, own[0], *operands), factors.get(own[0])))
    table = broadcast_like(reduce(jnp.add, terms).astype(dtype), like)

    def exactly(*given: Array) -> list[Array]:
        own = dict(zip(partials, given[count:], strict=False))
        terms = (_term(by_plain_calls(orders, p, *given[:count]), own.get(p)) for p in partials)
        return [reduce(jnp.add, terms).astype(dtype)]

    is_hard = start.is_hard if any(row for row, *_ in groups) else None
    return _with_hard_elements(site, orders, is_hard, exactly, whole, [table], *arrays)[0]


def expansion(
    site: Site,
    *arrays: Array,
    orders: Orders,
    partials: Partials,
    summed: tuple[int, ...],
    dtype: Any,
) -> Array:
    if not summed:
        return _expanded(site, orders, partials, dtype, *arrays)
    table = partial(_expanded, site, orders, partials, wide_dtype(dtype))
    shape = elements_of(orders, list(map(jax.typeof, arrays))).shape
    block = site.elements_in(_SUMMED_BLOCK, orders)
    if not (site.is_alone and is_static(shape) and math.prod(shape) > block):
        return table(*arrays).sum(summed, keepdims=True).astype(dtype)
    kept = [axis for axis in range(len(shape)) if axis not in summed]
    inner = [shape[axis] for axis in kept]
    rows = max(1, block // math.prod(inner))

    def in_blocks(x: Array) -> Array:
        """The last is filled with zeros, which as factors add nothing."""
        x = jnp.broadcast_to(x, shape).transpose(*summed, *kept).reshape(-1, *inner)
        return jnp.pad(x, [(0, -len(x) % rows)] + [(0, 0)] * len(inner)).reshape(-1, rows, *inner)

    zeros, _ = vary_together([jnp.zeros((*inner, orders.count), wide_dtype(dtype)), arrays[0]])
    total, _ = lax.scan(
        lambda total, own: (total + table(*own).sum(0), None), zeros, list(map(in_blocks, arrays))
    )
    return jnp.expand_dims(total, summed).astype(dtype)


def contraction(site: Site, *arrays: Array, orders: Orders, partials: Partials) -> list[Array]:
    *operands, weights = arrays
    whole = elements_of(orders, list(map(jax.typeof, operands)), jax.typeof(weights))
    start, groups = _start(orders, operands), list(_by_row(orders, partials))
    sums: dict[Partial, Array] = {}
    for row, chosen, own in groups:
        if row:
            use = Use(orders.count, chosen, True, False, orders.is_leading)
            like = with_last_axis(whole, len(own), wide_dtype(weights.dtype))
            given = weights if site.is_cuda else widen(weights)
            found = _launched(orders, start, row, own[0], use, like, given)
            sums |= {p: found[..., i] for i, p in enumerate(own)}
        else:
            sums[own[0]] = _total(orders.run.beyond(orders, own[0], *operands), weights)

    def exactly(*given: Array) -> list[Array]:
        return [_total(by_plain_calls(orders, p, *given[:-1]), given[-1]) for p in partials]

    is_hard = start.is_hard if any(row for row, *_ in groups) else None
    results = [broadcast_like(sums[p], whole) for p in partials]
    return _with_hard_elements(site, orders, is_hard, exactly, whole, results, *arrays)
