"""Fits for the complete elliptic integrals; kernels/math/elliptic.h gives their forms."""

from collections.abc import Callable, Iterator
from functools import cache, partial

import emit
from fitting import Problem
from mpmath import mp, mpf


@cache
def _integrals(t: mpf) -> dict[str, mpf]:
    m = 1 - t
    k, e = mp.ellipk(m), mp.ellipe(m)
    return {"k": k, "e": e, "d": (k - e) / m, "b": (e - t * k) / m}


def _problem(name: str, known: Callable[[mpf], mpf], power: int, _: int) -> Problem:
    """The integral is known(t) + t^power (1 - t) P(t) - t log(t) Q(t)."""
    return Problem(
        lambda t: _integrals(t)[name] - known(t),
        0,
        1,
        lambda t: 1 / _integrals(t)[name],
        # D and B serve only as slopes.
        tolerance=0.25 if name in "ke" else 2,
        factors=(lambda t: t**power * (1 - t), lambda t: -t * mp.log(t)),
        crowding=2,
    )


def sections() -> Iterator[str]:
    for name, at_zero in {"k": mp.pi / 2, "e": mp.pi / 2, "d": mp.pi / 4, "b": mp.pi / 4}.items():
        if name in "kd":
            form = f"{name.upper()}(0) + (1 - t) P - log(t) (1/2 + t Q)"
            problem = partial(_problem, name, lambda t, c=at_zero: c - mp.log(t) / 2, 0)
        else:
            form = f"1 + t ({name.upper()}(0) - 1 + (1 - t) P - log(t) Q)"
            problem = partial(_problem, name, lambda t, c=at_zero: 1 + t * (c - 1), 1)
        meanings = {
            f"elliptic_{name}_rest": f"P in {name.upper()}(1 - t) = {form}",
            f"elliptic_{name}_log_factor": "Q in the same",
        }
        yield from emit.polynomials(meanings, problem)
