"""The real harmonics of a vector, and their series."""

import math
from functools import partial
from itertools import product

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support.bundles import assert_all_close

import jax_specialops as so

RNG = np.random.default_rng(0)
XYZ = RNG.normal(size=(37, 3))
POLES = np.array([[0, 0, 2.0], [0, 0, -0.5], [1e-20, 0, 1], [3e-3, -4e-3, 1], [1, 0, 0]])


def indices(degree):
    n = np.sqrt(np.arange((degree + 1) ** 2)).astype(int)
    return n, np.arange(n.size) - n * (n + 1)


def from_angles(n, m, xyz, stretch=1.0):
    """With its polar angle from the nearer pole, which keeps its digits."""
    x, y, z = np.float64(xyz).T[..., None]
    found = so.sph_harm_y(n, abs(m), np.arctan2(np.hypot(x, y), abs(z)) * stretch, np.arctan2(y, x))
    sign = (-1.0) ** m * np.where(z < 0, (-1.0) ** (n + m), 1) * np.where(m == 0, 1, 2**0.5)
    return np.where(m < 0, found.imag, found.real) * sign


def as_polynomials(degree, solid, xyz):
    """By Rodrigues's formula, as a matrix times every monomial."""
    size, (degrees, orders) = degree + 1, indices(degree)
    matrix = np.zeros((size**2, size, size, size))
    for row, n, order in zip(matrix, degrees.tolist(), orders.tolist(), strict=True):
        m = abs(order)
        weights = np.polynomial.Legendre.basis(n).deriv(m).convert(kind=np.polynomial.Polynomial)
        norm = (2 * n + 1) * (2 if m else 1) / (4 * math.pi * math.perm(n + m, 2 * m))
        for k, j in product(range(n - m, -1, -2), range(m + 1)):
            turn = math.comb(m, j) * 1j**j
            for squares in product(np.eye(3, dtype=int) * 2, repeat=(n - m - k) // 2):
                powers = sum(squares, np.array([m - j, j, k]))
                row[*powers] += (
                    norm**0.5 * weights.coef[k] * (turn.imag if order < 0 else turn.real)
                )
    u = xyz if solid else xyz / jnp.linalg.norm(xyz)
    return jnp.einsum("aijk,i,j,k", matrix, *jnp.stack([u**k for k in range(size)], 1))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(("degree", "points"), [(0, 37), (5, 37), (60, 37), (2200, 1)])
def test_against_the_harmonics_of_angles(degree, points, dtype):
    xyz = np.r_[XYZ[:points] * 10.0 ** RNG.integers(-20, 20, (points, 1)), POLES[1:4]].astype(dtype)
    chosen = RNG.choice((degree + 1) ** 2, 400)
    n, m = (each[chosen] for each in indices(degree))
    got, true = np.asarray(so.real_harmonics(degree, xyz))[:, chosen], from_angles(n, m, xyz)
    moved = (from_angles(n, m, xyz * (1 + 1e-9 * axis)) for axis in np.eye(3))
    sensitivity, info = sum(abs(x - true) for x in moved) * 1e9, np.finfo(dtype)
    # The reference's angles are rounded too.
    allowed = info.eps * ((32 + n / 2) * abs(true) + 2 * sensitivity) + info.tiny
    allowed += 1e-15 * (n + 1) * np.hypot(true, from_angles(n, -m, xyz))
    allowed += 4e-16 * abs(from_angles(n, m, xyz, 1 + 1e-9) - true) * 1e9
    assert (abs(got - true) / allowed).max() <= 1


@pytest.mark.parametrize("solid", [False, True])
def test_three_derivatives_at_the_poles_and_elsewhere(solid):
    def derivatives(function, xyz):
        first = jax.jacrev(function)
        return function(xyz), first(xyz), jax.jacfwd(first)(xyz), jax.jacfwd(jax.jacfwd(first))(xyz)

    xyz = np.r_[POLES, XYZ[:3], np.zeros((int(solid), 3))]
    ours = partial(derivatives, partial(so.real_harmonics, 3, solid=solid))
    expected = jax.jit(jax.vmap(partial(derivatives, partial(as_polynomials, 3, solid))))(xyz)
    assert_all_close(jax.jit(jax.vmap(ours))(xyz), expected)


def test_high_degrees_and_their_slopes_on_the_axis():
    function, (n, m) = partial(so.real_harmonics, 400), indices(400)
    values, slopes = jax.jvp(function, (np.float32([0, 0, 1]),), (np.float32([1, 0, 0]),))
    zonal = np.sqrt((2 * n + 1) / (4 * np.pi))
    assert_allclose(values, zonal * (m == 0), rtol=1e-5)
    assert_allclose(slopes, zonal * np.sqrt(n * (n + 1) / 2) * (m == 1), rtol=1e-5)


def test_a_small_float32_curvature_beside_a_pole_has_its_digits():
    xyz = np.float32([3e-3, -4e-3, 1])
    got = jax.jit(jax.hessian(lambda xyz: so.real_harmonics(1, xyz)[2]))(xyz)[2, 2]
    assert_allclose(got, -3 * 25e-6 * (3 / (4 * np.pi)) ** 0.5 / (1 + 25e-6) ** 2.5, rtol=2e-6)


def test_the_origin_pads_and_a_nan_stays_in_its_row():
    xyz = np.array([[0, 0, 0], [np.nan, 0, 1], [0, np.inf, 1], [0, 0, 1]])
    values, slopes = jax.jit(
        lambda x: jax.jvp(partial(so.real_harmonics, 2), (x,), (jnp.ones_like(x),))
    )(xyz)
    assert_allclose(values[0], np.eye(9)[0] / (4 * np.pi) ** 0.5)
    assert_array_equal(slopes[0], 0)
    assert_array_equal(
        np.isnan(values), np.broadcast_to([[False], [True], [True], [False]], (4, 9))
    )


@pytest.mark.parametrize(("degree", "channels"), [(2, (2,)), (400, ())])
def test_a_series_is_the_product_with_the_table(degree, channels):
    def job(series, coefficients, xyz):
        def loss(coefficients, xyz):
            forces = jax.grad(lambda xyz: jnp.sin(series(coefficients, xyz)).sum())(xyz)
            return (forces**2).sum()

        return series(coefficients, xyz), jax.grad(loss, (0, 1))(coefficients, xyz)

    def by_table(coefficients, xyz):
        return so.real_harmonics(degree, xyz) @ coefficients

    arguments = RNG.normal(size=((degree + 1) ** 2, *channels)) / degree, XYZ
    assert_all_close(
        *(jax.jit(partial(job, f))(*arguments) for f in (so.harmonic_series, by_table))
    )


def test_a_series_and_its_gradients_store_no_table():
    coefficients, xyz = (jax.ShapeDtypeStruct(s, np.float32) for s in [(201**2,), (10**6, 3)])
    gradient = jax.jit(jax.grad(lambda *a: (so.harmonic_series(*a) ** 2).sum(), (0, 1)))
    assert gradient.lower(coefficients, xyz).compile().memory_analysis().temp_size_in_bytes < 2**28


def test_a_long_float32_series_keeps_its_small_terms():
    coefficients = np.float32([1, *[1e-8] * (301**2 - 1)])
    expected = so.real_harmonics(300, np.array([1.0, 0, 0])) @ np.float64(coefficients)
    assert_allclose(so.harmonic_series(coefficients, np.float32([1, 0, 0])), expected, rtol=3e-7)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: so.real_harmonics(-1, XYZ), ValueError, "degree must be a whole number from 0"),
        (lambda: so.real_harmonics(10**6, XYZ), ValueError, "to 20,000"),
        (lambda: so.real_harmonics(2, XYZ.T), ValueError, "last axis of xyz must have length 3"),
        (lambda: so.real_harmonics(2, XYZ + 0j), TypeError, "xyz must be a real"),
        (lambda: so.harmonic_series(np.ones(5), XYZ), ValueError, r"\(degree \+ 1\)\*\*2"),
    ],
)
def test_a_bad_call_names_its_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()
