"""Lambert's W of a complex variable, on several branches."""

import numpy as np
from support.complex_entry import ComplexEntry, plane


def _draw(rng, size):
    beside_branch_point = plane(rng, size, 1e-6, 1.0) - np.exp(-1)
    return [np.where(rng.random(size) < 0.3, beside_branch_point, plane(rng, size, 1e-30, 1e30))]


ENTRIES = [
    ComplexEntry(
        "lambertw", lambda z, k: z.lambertw(k), _draw, {"k": k}, mirror=("lambertw", {"k": -k})
    )
    for k in (0, -1, 1, 2, -1000)
]
