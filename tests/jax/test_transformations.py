"""jit, vmap, grad and scan, alone and composed."""

import itertools
import re
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from support.catalog import DTYPES, FUNCTIONS
from support.hlo import our_calls

pytestmark = pytest.mark.parametrize("entry", FUNCTIONS)


def test_compiled_hlo_is_our_custom_call(entry):
    calls = [entry.arguments((3, 5), dtype) for dtype in DTYPES]
    narrow = f"{entry.name}_in_float64" if entry.widens_16_bits else entry.kernel
    expected = [narrow, narrow, entry.kernel, entry.kernel]
    assert sorted(our_calls(lambda calls: [entry(*a) for a in calls], calls)) == sorted(expected)


def test_vmap_over_any_axes(entry):
    count = len(entry.ranges)
    # Each argument is a scalar or a vector, and is shared or mapped over one of its axes.
    layouts = [((), None), ((4,), None), ((3,), 0), ((3, 4), 0), ((4, 3), 1)]
    choices = list(itertools.product(layouts, repeat=count))
    calls, expected = [], []
    # With more arguments, a part of the choices still gives each argument every layout.
    for choice in choices[:: {3: 7, 4: 37}.get(count, 1)]:
        shapes, axes = map(list, zip(*choice, strict=True))
        if axes == [None] * count:
            continue
        arguments = list(map(np.asarray, entry.arguments(shapes)))
        calls.append((axes, arguments))
        rows = [
            [a if k is None else np.take(a, i, k) for a, k in zip(arguments, axes, strict=True)]
            for i in range(3)
        ]
        expected.append([entry(*row) for row in rows])
    results = jax.jit(lambda: [jax.vmap(entry, axes)(*arguments) for axes, arguments in calls])()
    for result, rows in zip(results, expected, strict=True):
        assert_array_equal(result, rows)


def test_nested_vmap_is_one_launch(entry):
    arguments = entry.arguments([(2, 3, 5), (2,), (2,), (2,)][: len(entry.ranges)])
    mapped = jax.vmap(jax.vmap(entry, [1, None, None, None][: len(arguments)], 1))
    assert our_calls(mapped, *arguments) == [entry.kernel]
    assert_array_equal(
        mapped(*arguments), entry(arguments[0], *(a[:, None, None] for a in arguments[1:]))
    )


def with_a_real_last(entry, size):
    """The function and its arguments, which are reversed if the last is an integer."""
    arguments = entry.arguments(size, jnp.float64)
    if len(arguments) - 1 in entry.reals:
        return entry, arguments
    return lambda *reversed_: entry(*reversed_[::-1]), arguments[::-1]


def test_every_route_to_a_gradient_agrees(entry):
    entry, (*others, x) = with_a_real_last(entry, 6)
    function = partial(entry, *others)
    expected = jax.jit(jax.vmap(jax.grad(entry, len(others))))(*others, x)
    routes = [
        jax.grad(lambda x: jax.jit(function)(x).sum())(x),
        jax.grad(lambda x: jax.vmap(entry)(*others, x).sum())(x),
        jax.grad(lambda x: jax.checkpoint(function)(x).sum())(x),
        jax.linearize(function, x)[1](jnp.ones_like(x)),
        jnp.diag(jax.jacfwd(function)(x)),
    ]
    assert_allclose(routes, [expected] * len(routes), rtol=1e-14)


def second_derivatives(entry):
    function, arguments = with_a_real_last(entry, 4)

    def by_each_route(scale, arguments):
        *others, x = arguments

        def scanned(scale):
            def step(total, row):
                return total + function(*row[:-1], scale * row[-1]) ** 2, None

            return jax.lax.scan(step, 0.0, (*others, x))[0]

        direct = jax.hessian(lambda scale: (function(*others, scale * x) ** 2).sum())
        return [f(scale) for f in (direct, jax.grad(jax.grad(scanned)), jax.hessian(scanned))]

    return by_each_route, (1.0, arguments)


def test_second_derivative_through_scan(entry, bundled):
    expected, *got = bundled(second_derivatives)
    assert_allclose(got, [expected] * 2, rtol=1e-12)


def test_gradients_have_their_arguments_shape_and_dtype(entry, bundled):
    shapes = [(3, 1), (4,), (), (1,)][: len(entry.ranges)]

    def in_each_dtype(entry):
        gradient = jax.grad(lambda *a: entry(*a).sum(), entry.reals)
        calls = [entry.arguments(shapes, dtype) for dtype in DTYPES]
        return lambda *calls: [gradient(*a) for a in calls], calls

    for dtype, gradients in zip(DTYPES, bundled(in_each_dtype), strict=True):
        for i, got in zip(entry.reals, gradients, strict=True):
            assert (got.shape, got.dtype) == (shapes[i], dtype)
            assert np.isfinite(np.float64(got)).all()


def test_scalar_operands_are_not_expanded(entry):
    choices = itertools.product([(), (1,), (2**16,)], repeat=len(entry.ranges))
    types = [a.dtype for a in entry.arguments(())]
    calls = [list(map(jax.ShapeDtypeStruct, shapes, types)) for shapes in choices]
    compiled = jax.jit(lambda calls: [entry(*a) for a in calls]).lower(calls).compile()
    # A temporary could hide in another call's result, so the program must hold no broadcast.
    assert not re.search(r"\[65536\]\S* broadcast\(", compiled.as_text())
    assert compiled.memory_analysis().temp_size_in_bytes < 2**16
