"""`jax.experimental.jet` gives what nested `jax.jvp` does, and Pallas gets an error of our own."""

import math
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax.experimental.jet import jet
from support.bundles import SAMPLE
from support.hlo import our_calls
from support.programs import run_python

import jax_specialops as so

X = np.array([0.3, 0.8])


def by_nesting(function, primals, series):
    def along(t):
        return function(
            *(
                x + sum(term * t**k / math.factorial(k) for k, term in enumerate(terms, 1))
                for x, terms in zip(primals, series, strict=True)
            )
        )

    found = [along(0.0)]
    for _ in series[0]:
        along = partial(lambda f, t: jax.jvp(f, (t,), (1.0,))[1], along)
        found.append(along(0.0))
    return found[0], found[1:]


def assert_agrees(function, *primals, order=3, reference=None):
    series = [
        [np.full(np.shape(x), 0.5 + i - k) for k in range(order)] for i, x in enumerate(primals)
    ]
    series = [
        [term.astype(x.dtype) for term in terms] for x, terms in zip(primals, series, strict=True)
    ]
    got, expected = jax.jit(
        lambda *both: (jet(function, *both), by_nesting(reference or function, *both))
    )(primals, series)
    np.testing.assert_allclose(
        [got[0], *got[1]], [expected[0], *expected[1]], rtol=1e-9, atol=1e-12
    )


@pytest.mark.parametrize("entry", SAMPLE)
def test_every_argument_at_once(entry):
    arguments = entry.arguments(2, jnp.float64)

    def of_reals(*reals):
        return entry(
            *(dict(enumerate(arguments)) | dict(zip(entry.reals, reals, strict=True))).values()
        )

    assert_agrees(of_reals, *(arguments[i] for i in entry.reals), order=2)


@pytest.mark.parametrize(
    "function",
    [
        partial(so.kv, 1.3),
        jax.jit(jax.vmap(so.erfcx)),
        jax.vmap(jax.grad(so.softplus)),
        partial(so.all_orders(so.eval_legendre, 6), 0),
    ],
    ids=["a constant order", "jit", "a gradient", "all orders"],
)
def test_past_the_third_order(function):
    assert_agrees(function, X, order=4)


@pytest.mark.parametrize("function", [partial(so.jn, 2), partial(so.gammainc, 2.5)])
def test_a_constant_inside_jit(function):
    assert_agrees(jax.jit(function), X)


def test_a_complex_variable():
    assert_agrees(partial(so.jve, 0.5), X + 2j)


def test_a_network_that_swaps_our_tanh_in():
    weights = np.random.default_rng(0).normal(size=(2, 2, 2))

    def network(tanh, x):
        return tanh(weights[1] @ tanh(weights[0] @ x)) * x

    for ours in partial(network, so.tanh), so.fuse(partial(network, so.tanh)):
        assert_agrees(ours, X, reference=partial(network, jnp.tanh))

    def loss(tanh, x):
        return jet(partial(network, tanh), (x,), ([X, X],))[1][1].sum()

    np.testing.assert_allclose(*(jax.grad(partial(loss, f))(X) for f in (so.tanh, jnp.tanh)))


def test_a_high_order_is_a_short_program():
    def expand(x):
        return jet(so.exp1, (x,), ([jnp.ones_like(x), *[jnp.zeros_like(x)] * 9],))[1][-1]

    exact = sum(math.perm(9, k) / X ** (k + 1) for k in range(10)) * np.exp(-X)
    np.testing.assert_allclose(jax.jit(expand)(X), exact, rtol=1e-6)
    assert len(jax.make_jaxpr(expand)(X).eqns) < 3000


def test_a_second_order_takes_the_hessians_row():
    def expand(v, x):
        return jet(so.kv, (v, x), ([v, v], [x, x]))

    assert sorted(our_calls(expand, X, X)) == ["modified_hessian", "modified_with_partials"]


PALLAS = """
import jax, jax.numpy as jnp, numpy as np, jax_specialops as so
from jax.experimental import pallas as pl
from jax.experimental.pallas import mosaic_gpu

def kernel(x, y):
    y[...] = so.erfcx(x[...])

def call(x, **options):
    return pl.pallas_call(kernel, out_shape=jax.ShapeDtypeStruct(x.shape, x.dtype), **options)(x)

x = jnp.linspace(0, 3, 128)
np.testing.assert_array_equal(call(x, interpret=True), so.erfcx(x))
compiled = mosaic_gpu.kernel(kernel, out_type=jax.ShapeDtypeStruct(x.shape, x.dtype))
jax.jit(compiled).trace(x).lower(lowering_platforms=("cuda",))
"""


def test_a_compiled_pallas_kernel_is_told_what_to_do():
    assert "erfcx: jax_specialops' functions" in run_python("-c", PALLAS, succeeds=False)
