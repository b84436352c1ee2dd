"""The modified Bessel functions of a complex variable."""

from functools import partial

from functions.bessel.complex_entries import orders_and_plane
from support.complex_entry import ComplexEntry

_entry = partial(ComplexEntry, draw=partial(orders_and_plane, turning=1j), floors=(True, False))

ENTRIES = [
    _entry("iv", lambda v, z: z.bessel_i(v)),
    _entry("kv", lambda v, z: z.bessel_k(v)),
    _entry("ive", lambda v, z: z.bessel_i(v), decay="real", floors=(True, True)),
    _entry("kve", lambda v, z: z.bessel_k(v) * z.exp(), floors=(True, True)),
]
