"""Seeded functions of two parameters and an array, with offsets, narrow scales and masks."""

import jax
import jax.numpy as jnp
import numpy as np

import jax_specialops as so

# Each takes a positive shape and a standardised variable.
PROFILES = [
    lambda a, z: 1 - 0.8 * jnp.exp(-a * z**2),
    lambda a, z: jnp.maximum(0, a - z**2),
    lambda a, z: so.expit(a * z),
    lambda a, z: so.voigt_profile(z, a, 0.0),
    lambda a, z: so.matern(a, abs(z)),
    lambda a, z: so.stdtr(a, z),
    lambda a, z: so.gammainc(a, z * z),
    lambda a, z: so.erfcx(abs(z)) * jnp.sqrt(a),
]
# Each hides a NaN or an infinity from the value, and from one mode's slope or from both.
MASKS = [
    lambda a, z, f: f,
    lambda a, z, f: jnp.where(z > 0, f + a * jnp.log(z), 0),
    lambda a, z, f: f + jnp.sqrt(jnp.where(z > 1, z - 1, 0)),
    lambda a, z, f: jnp.where(jnp.isnan(jnp.sqrt(z)), f, a * jnp.sqrt(z)),
    lambda a, z, f: jnp.where(z > 0, so.log_gammainc(a, z), f),
    lambda a, z, f: f + so.gammainc(0.5, a * jnp.floor(jax.lax.stop_gradient(abs(z)))),
    lambda a, z, f: jnp.where(so.ndtr(-z) > 0, f, 2.0),
]


def generated(seed, dtype):
    """The function of (shape, centre, x), and those arguments. Some x is exactly the centre."""
    rng = np.random.default_rng(seed)
    profile, mask = PROFILES[seed % len(PROFILES)], MASKS[seed % len(MASKS)]
    centre = float(np.float32(rng.choice([-1, 1]) * 10 ** rng.uniform(-2, 6)))
    scale = 2.0 ** round(np.log2(abs(centre) * 10 ** rng.uniform(-4, -1)))
    x = centre + scale * np.r_[0, 0, rng.normal(size=510) * 10 ** rng.uniform(-1, 2, 510)]

    def function(a, c, x):
        z = (x - c) / scale
        return mask(a, z, profile(a, z))

    return function, [np.asarray(v, dtype) for v in (rng.uniform(0.6, 4), centre, x)]


def in_both_modes(function):
    """Its values, and its slopes in the parameters in forward mode and in reverse."""

    def results(a, c, x):
        return [
            function(a, c, x),
            *(d(function, (0, 1))(a, c, x) for d in (jax.jacfwd, jax.jacrev)),
        ]

    return jax.jit(results)


def assert_no_worse(got, plain, rtol, sizes=None):
    """It is the plain call's wherever that is not NaN."""
    leaves = [jax.tree.leaves(x) for x in (got, plain, plain if sizes is None else sizes)]
    for ours, theirs, size in zip(*jax.device_get(leaves), strict=True):
        is_number, size = ~np.isnan(theirs), np.where(np.isfinite(size), abs(size), 0)
        np.testing.assert_allclose(ours[is_number], theirs[is_number], rtol, rtol * size.max())
