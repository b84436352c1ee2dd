"""Run by test_engine.py, against a build that holds the probe family and no other."""

import re
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax.test_util import check_grads
from numpy.testing import assert_allclose, assert_array_equal

from jax_specialops._core.arguments import call
from jax_specialops._core.registry import Family
from jax_specialops._core.sources import Formula

jax.config.update("jax_enable_x64", True)

RNG = np.random.default_rng(0)


def declare(name, arguments, *formulas):
    return partial(call, Family("probe").declare(name, arguments, *formulas))


monomial = declare("monomial", "a k b c x")
quadratic = declare("quadratic", "w a z")
# The formula is right for the first result alone.
two_kinds = declare("two_kinds", "a z", Formula(lambda wanted, a, z: a))


def small_integers(shape, dtype):
    return RNG.integers(-3, 4, shape).astype(dtype)


def complex_integers(shape, dtype):
    return (small_integers(shape, float) + 1j * small_integers(shape, float)).astype(dtype)


def kernels(function, *arguments):
    return re.findall(r"@jax_specialops_(\w+)", jax.jit(function).lower(*arguments).as_text())


@pytest.mark.parametrize("dtype", [jnp.float16, jnp.bfloat16, jnp.float32, jnp.float64])
@pytest.mark.parametrize(
    "shapes", [[(), (), *[(5001,)] * 3], [(9, 1, 1), (7, 1), (40,), (), (9, 7, 40)]]
)
def test_five_operands_with_an_integer_of_any_name(shapes, dtype):
    a, k, b, c, x = (small_integers(shape, np.int64) for shape in shapes)
    got = monomial(a.astype(dtype), k, *(operand.astype(dtype) for operand in (b, c, x)))
    assert_array_equal(got, (k * a**3 * b**2 * c * x**2).astype(dtype), strict=True)


def test_an_error_names_the_argument():
    with pytest.raises(TypeError, match="monomial: k must be an integer"):
        monomial(1.0, 1.0, 1.0, 1.0, 1.0)
    with pytest.raises(TypeError, match="quadratic: a must be a real number"):
        quadratic(1j, 1j, 1j)
    with pytest.raises(TypeError, match="quadratic: z must be a real or complex number"):
        quadratic(1j, 1.0, "1j")


def test_a_hessian_is_one_launch_and_third_derivatives_are_right():
    def ours(p):
        return monomial(p[0], 3, p[1], p[2], p[3])

    def plain(p):
        return 3 * p[0] ** 3 * p[1] ** 2 * p[2] * p[3] ** 2

    def third(function):
        return jax.jit(jax.jacfwd(jax.hessian(function)))

    point = np.array([1.5, -2, 0.5, 3], np.float32)
    assert kernels(jax.hessian(ours), point) == ["monomial_with_hessian"]
    assert_allclose(jax.hessian(ours)(point), jax.hessian(plain)(point), rtol=1e-6)
    assert_allclose(third(ours)(point), third(plain)(point), rtol=1e-6)
    with pytest.raises(NotImplementedError, match=r"in a and b and c go up to the third .* fourth"):
        jax.jacfwd(third(ours))(point)


@pytest.mark.parametrize(
    ("real", "dtype"), [(np.float32, np.complex64), (np.float64, np.complex128)]
)
@pytest.mark.parametrize("shapes", [[(5001,)] * 3, [(), (70, 1), (45,)]])
def test_complex_operands_and_results(shapes, real, dtype):
    w, z = (complex_integers(shape, dtype) for shape in shapes[::2])
    a = small_integers(shapes[1], real)
    assert_array_equal(quadratic(w, a, z), a * z**2 - z + w, strict=True)
    product, part = two_kinds(a, z)
    assert_array_equal(product, a * z, strict=True)
    assert_array_equal(part, np.broadcast_to(z.real, product.shape), strict=True)


def test_promotion_with_complex_arguments():
    half, single = jnp.ones(2, jnp.bfloat16), jnp.ones(2, jnp.complex64)
    assert quadratic(1, half, 2.0).dtype == quadratic(1j, 2.0, single).dtype == jnp.complex64
    assert quadratic(single, np.ones(2), 1).dtype == jnp.complex128
    assert [x.dtype for x in two_kinds(half, half)] == [jnp.complex64, jnp.bfloat16]


def test_complex_derivatives_follow_jax():
    arguments = complex_integers(3, complex), np.array([[0.5], [2.0]]), complex_integers(3, complex)
    check_grads(quadratic, arguments, order=1, modes=("fwd", "rev"))
    with pytest.raises(
        NotImplementedError, match="two_kinds: a real result has no derivative in z"
    ):
        jax.jvp(lambda z: two_kinds(1.0, z)[1], (1j,), (1j,))
