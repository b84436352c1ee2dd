"""The constant of the exponential integral's power series."""

from collections.abc import Iterator

from fitting import emit
from mpmath import mp


def sections() -> Iterator[str]:
    yield emit.constant("kEuler", lambda _: +mp.euler)
