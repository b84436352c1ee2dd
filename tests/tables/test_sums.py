"""A sum over constants in a table, and the features of its terms that samples would miss."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from tables.trials import has_table

import jax_specialops as so

NODES, WEIGHTS = np.polynomial.legendre.leggauss(96)
ROOTS = 5 * (NODES + 1)


def fermi_dirac(j, eta):
    roots, weights = (jnp.asarray(a, eta.dtype) for a in (ROOTS, WEIGHTS))
    return jax.nn.sigmoid(eta[..., None] - roots**2) @ (10 * weights * roots ** (2 * j + 1))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_a_fermi_dirac_integral_and_its_derivatives(dtype):
    eta = np.r_[np.linspace(-40, 60, 3000), 0, 1e-20, 500, np.inf, np.nan].astype(dtype)

    def results(f, j, eta):
        def slope(eta):
            return jax.grad(lambda eta: f(j, eta).sum())(eta)

        curvature = jax.jvp(slope, [eta], [jnp.ones_like(eta)])[1]
        return f(j, eta), slope(eta), jax.jacfwd(f)(j, eta), curvature

    table = so.tabulate(fermi_dirac)
    assert has_table(table, dtype(0.5), eta)
    got = jax.jit(lambda *xs: results(table, *xs))(dtype(0.5), eta)
    exact = jax.jit(lambda *xs: results(fermi_dirac, *xs))(0.5, np.float64(eta))
    eps, size = np.finfo(dtype).eps, np.nan_to_num(exact[0], posinf=0)
    for ours, theirs in zip(got, exact, strict=True):
        assert ours.dtype == dtype
        np.testing.assert_array_equal(np.isnan(ours), np.isnan(theirs))
        assert not np.any(abs(ours - theirs) > eps * (40 + 2 * abs(eta)) * size)


def test_nearly_every_element_comes_from_the_table(monkeypatch):
    monkeypatch.setattr(so._tabulate.sums, "exactly", lambda x, *_, **__: x * np.nan)
    found = so.tabulate(fermi_dirac)(np.float32(0.5), np.linspace(-30, 30, 1000, dtype="f4"))
    assert np.isnan(found).mean() < 0.01


@pytest.mark.parametrize(
    "line",
    [
        lambda z: jnp.exp(-(z**2)),
        lambda z: 1 / (1 + z * z) ** 4,
        lambda z: so.ndtr(z) - so.ndtr(z - 1),
    ],
    ids=["gaussian", "lorentzian", "box"],
)
def test_a_narrow_term_between_the_samples_is_not_missed(line):
    centres = np.linspace(1.001, 9, 20) ** 1.5

    def spectrum(x):
        return (1 + line((x[:, None] - centres) / 1e-7)).sum(1)

    x = np.add.outer(centres, np.linspace(-3e-7, 3e-7, 9)).ravel()
    assert has_table(so.tabulate(spectrum), x)
    np.testing.assert_allclose(so.tabulate(spectrum)(x), spectrum(x), 1e-8)


def test_a_sum_with_a_kink_has_no_table_and_one_may_be_mapped():
    x = np.linspace(-1, 1, 200)
    kinked = so.tabulate(lambda x: abs(x[:, None] - NODES).sum(1))
    assert not has_table(kinked, x)
    np.testing.assert_allclose(kinked(x), abs(x[:, None] - NODES).sum(1))
    for axes, arguments in [((0, None), (x[150:153], x)), ((None, 1), (0.5, x.reshape(-1, 4)))]:
        got, exact = (
            jax.vmap(f, axes)(*arguments) for f in (so.tabulate(fermi_dirac), fermi_dirac)
        )
        np.testing.assert_allclose(got, exact, 1e-13)


def test_sums_whose_constants_differ_along_another_axis():
    def bands(x):
        shifted = x[:, None] + np.arange(3.0)
        return jnp.exp(-shifted[..., None] * np.outer([1, 2, 3], ROOTS)).sum(-1).prod(-1)

    x = np.linspace(0.1, 2, 200)
    np.testing.assert_allclose(so.tabulate(bands)(x), bands(x), 1e-13)
