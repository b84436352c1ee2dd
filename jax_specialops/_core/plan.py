"""Chooses the launches and formulas that give the partials which a program uses."""

from collections.abc import Sequence

import jax
from jax import Array

from jax_specialops._core.broadcast import broadcast_aval, broadcast_like
from jax_specialops._core.launch import describe
from jax_specialops._core.signature import Kind, Partial, Signature, wide_dtype, widen
from jax_specialops._core.sources import Formula, Row, Source

_ORDINALS = ("zeroth", "first", "second", "third", "fourth", "fifth", "sixth")


def find_source(signature: Signature, sources: Sequence[Source], partial: Partial) -> Source | None:
    return next((source for source in sources if source.gives(signature, partial)), None)


def require_source(signature: Signature, sources: Sequence[Source], partial: Partial) -> None:
    """Refuse a partial that is one derivative past what the sources give."""
    arguments = zip(signature.arguments.items(), partial.counts, strict=True)
    for (name, kind), count in arguments:
        if count and kind is Kind.COUNT:
            raise TypeError(f"{signature.name}: {name} moves in whole steps, and has no derivative")
        if count and kind is Kind.COMPLEX and signature.results[partial.result] is Kind.REAL:
            raise NotImplementedError(
                f"{signature.name}: a real result has no derivative in {name}"
            )
    if find_source(signature, sources, partial):
        return
    variables = max((describe(s.name).variables for s in sources if isinstance(s, Row)), default=1)
    first = signature.differentiable[-variables]
    in_parameters, in_variables = partial.counts[:first], partial.counts[first:]
    alone = partial._replace(counts=in_parameters + (0,) * len(in_variables))
    if find_source(signature, sources, alone):
        highest = sum(in_variables) - 1
        if any(isinstance(s, Row) and s.is_on_jets for s in sources):
            highest = partial.order - 1
        raise NotImplementedError(f"{signature.name}: derivatives go up to order {highest}")
    parameters = signature.differentiable[:-variables]
    names = " and ".join(list(signature.arguments)[i] for i in parameters)
    order = sum(in_parameters)
    if order >= len(_ORDINALS):
        raise NotImplementedError(
            f"{signature.name}: derivatives in {names} go up to order {order - 1}"
        )
    raise NotImplementedError(
        f"{signature.name}: derivatives in {names} go up to the {_ORDINALS[order - 1]} order, and "
        f"this is a {_ORDINALS[order]}"
    )


def _launches(
    signature: Signature, sources: Sequence[Source], chosen: dict[Partial, Row]
) -> list[tuple[Row, list[Partial]]]:
    """Rows and their outputs. What comes in bundles comes from the fewest and smallest."""
    bundles = {row: row.bundle(signature) for row in sources if isinstance(row, Row)}
    launches = []
    left = set(chosen)
    while left:
        row = max(bundles, key=lambda row: (len(left & {*bundles[row]}), -len(bundles[row])))
        outputs = bundles[row]
        if left.isdisjoint(outputs):
            first = min(left)
            row = chosen[first]
            outputs = [value._replace(counts=first.counts) for value in signature.values]
        launches.append((row, outputs))
        left.difference_update(outputs)
    return launches


def evaluate(
    signature: Signature,
    sources: Sequence[Source],
    wanted: Sequence[Partial],
    operands: Sequence[Array],
    options: dict[str, float],
) -> list[Array]:
    """Each wanted partial, from the first source that gives it or from a bundle that has it."""
    chosen = {partial: find_source(signature, sources, partial) for partial in wanted}
    formulas = {partial: f for partial, f in chosen.items() if isinstance(f, Formula)}
    needed = [need for partial, formula in formulas.items() for need in formula.needs(partial)]
    chosen |= {need: find_source(signature, sources, need) for need in needed}
    rows = {partial: row for partial, row in chosen.items() if isinstance(row, Row)}

    real = signature.real_dtype(operands)
    known: dict[Partial, Array] = {}
    for row, outputs in _launches(signature, sources, rows):
        dtypes = {p: signature.dtype(p, wide_dtype(real) if p in needed else real) for p in outputs}
        known |= row.run(signature, dtypes, operands, options)
    for partial, formula in formulas.items():
        inputs = [*map(widen, operands), *(known[need] for need in formula.needs(partial))]
        known[partial] = formula.compute(partial, *inputs, **options)

    result = broadcast_aval(signature.name, list(map(jax.typeof, operands)))
    return [broadcast_like(known[p].astype(signature.dtype(p, real)), result) for p in wanted]
