"""A zero tangent or cotangent stays zero, and what is always infinite has no slope."""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support.catalog import FUNCTIONS

import jax_specialops as so

inf, nan = np.inf, np.nan
ENDS = [0, 1, inf, -inf]
MASK = np.arange(len(ENDS) + 2) == 0


def padded(entry):
    """Ordinary arguments, and a variable of one ordinary element and then hostile ones."""
    arguments = entry.arguments((), jnp.float64)
    return arguments, np.array([arguments[entry.variable], *ENDS, nan])


def with_reals(entry, arguments, reals):
    return entry(
        *(dict(enumerate(arguments)) | dict(zip(entry.reals, reals, strict=True))).values()
    )


def masked_derivatives(entry, arguments, x):
    """With the hostile padding, and then with an ordinary one."""
    start = jnp.array([arguments[i] for i in entry.reals])

    def masked(x, reals):
        shifted = [
            x + (p - start[j]) if entry.reals[j] == entry.variable else p
            for j, p in enumerate(reals)
        ]
        return jnp.where(MASK, with_reals(entry, arguments, shifted), 0).sum()

    def derivatives(x):
        loss = partial(masked, x)
        return jax.grad(loss)(start), jax.hessian(loss)(start), jax.jacrev(jax.grad(loss))(start)

    return jax.lax.map(derivatives, jnp.stack([x, jnp.full_like(x, x[0])]))


@pytest.mark.parametrize("entry", FUNCTIONS)
def test_a_masked_element_adds_nothing_to_a_gradient_or_a_hessian(entry, bundled):
    results = bundled(lambda entry: (partial(masked_derivatives, entry), padded(entry)))
    for got, expected in map(np.asarray, results):
        assert np.isfinite(expected).all()
        assert_array_equal(got, expected)


def masked_tangents(entry, arguments, x):
    def pushed(function, x):
        return jax.jvp(function, (x,), (MASK * 1.0,))[1]

    def function(x):
        return entry(*arguments[: entry.variable], x, *arguments[entry.variable + 1 :])

    first = partial(pushed, function)
    return jnp.stack([first(x), pushed(first, x)])[:, 1:]


@pytest.mark.parametrize("entry", FUNCTIONS)
def test_a_zero_tangent_stays_zero_to_the_second_order(entry, bundled):
    assert_array_equal(bundled(lambda entry: (partial(masked_tangents, entry), padded(entry))), 0)


@pytest.mark.parametrize("wrap", [lambda f: f, so.fuse], ids=["plain", "fused"])
def test_a_censored_likelihood_and_a_padded_sum(wrap):
    def censored(a, x):
        return jnp.where(x > 0, so.log_gammainc(a, x), 0.0)

    def likelihood(a):
        return wrap(censored)(a, jnp.array([1.0, 0.0, nan])).sum()

    def padded_sum(x):
        return wrap(so.spherical_yn)(jnp.arange(41), x)[:5].sum()

    assert_allclose(jax.grad(likelihood)(2.5), -1.19386, rtol=1e-5)
    assert_allclose(
        jax.hessian(likelihood)(2.5), jax.hessian(so.log_gammainc)(2.5, 1.0), rtol=1e-13
    )
    assert_allclose(jax.grad(padded_sum)(np.float32(1)), 623.854, rtol=1e-5)
    assert np.isfinite(jax.hessian(padded_sum)(np.float32(1)))


def test_the_rule_hides_a_true_zero_times_infinity_as_the_manual_says():
    assert jax.jvp(lambda x: so.gammainc(0.5, x * x), (0.0,), (1.0,))[1] == 0


def test_a_slope_that_is_not_masked_keeps_its_infinity_and_its_nan():
    slopes = jax.grad(lambda x: so.gammainc(0.5, x).sum())(jnp.array([0.0, -1.0]))
    assert_array_equal(slopes, [inf, nan])


@pytest.mark.parametrize("entry", [entry for entry in FUNCTIONS if len(entry.reals) > 1])
def test_a_result_that_is_infinite_at_every_parameter_has_no_slope_in_it(entry):
    columns = [np.repeat(a, len(ENDS)) for a in entry.arguments(6, jnp.float64)]
    columns[entry.variable] = np.resize(np.array(ENDS), columns[0].shape)
    parameters = tuple(i for i in entry.reals if i != entry.variable)

    def derivatives(*point):
        slopes = jax.grad(entry, parameters)
        return entry(*point), jax.tree.leaves(
            [slopes(*point), jax.jacfwd(slopes, entry.reals)(*point)]
        )

    value, partials = jax.jit(jax.vmap(derivatives))(*columns)
    assert_array_equal(np.array(partials)[:, np.isinf(value)], 0)


@pytest.mark.parametrize(
    ("function", "point"),
    [
        (so.log_gammainc, (2.5, 0.0)),
        (so.log_gammaincc, (2.5, inf)),
        (so.log_betainc, (2.0, 3.0, 0.0)),
        (so.stdtrit, (4.0, 0.0)),
        (so.gammaincinv, (2.0, 1.0)),
        (so.kv, (1.5, 0.0)),
        (so.log_iv, (1.5, 0.0)),
        (so.yv, (1.5, 0.0)),
    ],
)
def test_such_results_in_float32(function, point):
    value, slope = jax.value_and_grad(function)(*np.float32(point))
    assert np.isinf(value)
    assert slope == 0
