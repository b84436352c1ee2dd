"""Every function that `all_orders` takes, with arguments from all over its range."""

from dataclasses import dataclass, field
from functools import partial

import numpy as np

import jax_specialops as so


def log_uniform(rng, low, high, size):
    return low * (high / low) ** rng.random(size)


def positive(rng, size):
    return log_uniform(rng, 1e-3, 300, size)


def signed(rng, size):
    return positive(rng, size) * rng.choice([-1, 1], size)


def in_the_plane(rng, size):
    angle = rng.choice([1, 1, 0.02], size) * rng.uniform(-np.pi, np.pi, size)
    return log_uniform(rng, 1e-2, 120, size) * np.exp(1j * angle) * rng.choice([-1, 1], size)


def around_the_interval(rng, size):
    near_an_end = 1 - log_uniform(rng, 1e-7, 1, size)
    places = [near_an_end, rng.random(size), log_uniform(rng, 1e-5, 30, size)]
    return np.choose(rng.integers(0, 3, size), places) * rng.choice([-1, 1], size)


def angle(rng, size):
    return np.arccos(np.clip(around_the_interval(rng, size), -1, 1)) + 1e-4


def real_order(rng, size):
    return rng.choice([0, 0, 1, 1, 30], size) * rng.random(size)


def whole_order(rng, size):
    return (real_order(rng, size) * 3).astype(np.int32)


def shape(rng, size):
    return log_uniform(rng, 0.05, 60, size) - 0.5


def azimuthal(rng, size):
    return whole_order(rng, size) * rng.choice(np.int32([-1, 1]), size)


@dataclass(frozen=True)
class Case:
    name: str
    samplers: tuple
    # Of the contract's allowances.
    multiple: int = 2
    options: dict = field(default_factory=dict)
    tag: str = ""

    @property
    def label(self):
        options = (f"{name}={value}" for name, value in self.options.items())
        tag = "complex" if self.samplers[-1] is in_the_plane else self.tag
        return "-".join(filter(None, [self.name, tag, *options]))

    @property
    def function(self):
        return partial(getattr(so, self.name), **self.options)

    def arguments(self, size, dtype, seed=0):
        """The first few elements are at the edges, or past them."""
        rng = np.random.default_rng(seed)
        *others, x = (sampler(rng, size) for sampler in self.samplers)
        x[:7] = 0, 1, -1, 1e-30, 1e20, np.inf, np.nan
        others[0][7:10] = -1, -2, -7
        if len(others) > 1 and others[1].dtype.kind == "f":
            others[1][10] = -2.25
        kinds = {"f": dtype, "c": np.result_type(dtype, np.complex64), "i": np.int32}
        return [a.astype(kinds[a.dtype.kind]) for a in (*others, x)]


def _cylinder(name, order, real_axis=positive, multiple=1):
    return [Case(name, (order, real_axis), multiple), Case(name, (order, in_the_plane))]


CASES = [
    *(c for name in ("jn", "spherical_jn") for c in _cylinder(name, whole_order, signed)),
    *(c for name in ("yn", "spherical_yn") for c in _cylinder(name, whole_order)),
    *(
        c
        for name in ["jv", "yv", "jve", "yve", "iv", "ive", "kv", "kve"]
        for c in _cylinder(name, real_order)
    ),
    *(
        c
        for name in ("jv_ratio", "hankel1", "hankel2")
        for c in _cylinder(name, real_order, multiple=2)
    ),
    *(Case(name, (real_order, in_the_plane)) for name in ("hankel1e", "hankel2e")),
    *(Case(f"hankel{kind}_ratio", (real_order, in_the_plane)) for kind in (1, 2)),
    *(c for kind in (1, 2) for c in _cylinder(f"spherical_hankel{kind}", whole_order, signed, 2)),
    Case("expn", (real_order, positive), tag="real"),
    *(
        Case(name, (real_order, positive), 1)
        for name in ["log_iv", "log_ive", "log_kv", "iv_ratio"]
    ),
    *(Case(name, (whole_order, positive), 1) for name in ("spherical_in", "spherical_kn", "expn")),
    *(
        Case(f"eval_{name}", (whole_order, around_the_interval))
        for name in ("legendre", "chebyt", "chebyu")
    ),
    Case("eval_gegenbauer", (whole_order, shape, around_the_interval)),
    Case("eval_jacobi", (whole_order, shape, shape, around_the_interval)),
    *(
        Case(name, (whole_order, signed))
        for name in ("eval_laguerre", "eval_hermite", "eval_hermitenorm", "hermite_function")
    ),
    *(
        Case(name, (whole_order, shape, positive))
        for name in ("eval_genlaguerre", "laguerre_function")
    ),
    Case("zernike_radial", (whole_order, azimuthal, around_the_interval)),
    Case("wigner_d", (whole_order, azimuthal, azimuthal, angle)),
    Case("sph_legendre_p", (whole_order, azimuthal, angle)),
    *(
        Case("assoc_legendre_p", (whole_order, azimuthal, around_the_interval), options=options)
        for options in ({}, {"norm": True}, {"branch_cut": 3})
    ),
]
