"""Complex numbers in a fused function."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import scipy.special
from fuse.compare import assert_same_everywhere, normal, with_gradient
from fuse.host import compile_with_nvrtc, in_kernels
from jax import lax
from mpmath import mp
from support.complex_entry import plane
from support.complex_errors import COMPLEX_ENTRIES

import jax_specialops as so
from jax_specialops._fuse.graph import complex_parts


def in_mpmath(function, z):
    return np.array([complex(function(complex(point))) for point in z])


_BY_NAME = ["cos", "cosh", "exp", "log", "sign", "sin", "sinh", "sqrt", "square"]
# Functions of NumPy or jax.numpy, and two operands.
OPERATIONS = {
    "abs": lambda xp, z, w: abs(z),
    "add": lambda xp, z, w: z + w,
    "conj": lambda xp, z, w: z.conj(),
    "convert_element_type": lambda xp, z, w: (z.real + 1j).astype(z.dtype) * w.astype(bool),
    "div": lambda xp, z, w: z / w,
    "eq": lambda xp, z, w: xp.where(z == w, z, w),
    "expm1": lambda xp, z, w: in_mpmath(mp.expm1, z) if xp is np else xp.expm1(z),
    "integer_pow": lambda xp, z, w: z**-3,
    "log1p": lambda xp, z, w: (scipy.special if xp is np else xp).log1p(z),
    "mul": lambda xp, z, w: z * w,
    "ne": lambda xp, z, w: xp.where(z != z.conj(), z, w),
    "neg": lambda xp, z, w: -z,
    "pow": lambda xp, z, w: z ** (w / (1 + abs(w))),
    "rsqrt": lambda xp, z, w: 1 / np.sqrt(z) if xp is np else lax.rsqrt(z),
    "sub": lambda xp, z, w: z - w,
    **{name: lambda xp, z, w, name=name: getattr(xp, name)(z) for name in _BY_NAME},
}


def points(*shape, seed=0):
    rng = np.random.default_rng(seed)
    return rng.uniform(0.3, 2, shape) * np.exp(1j * rng.uniform(-3, 3, shape))


def every_operation(z, w, xp=jnp):
    return {name: operation(xp, z, w) for name, operation in OPERATIONS.items()}


def test_every_rewrite_is_tried():
    assert set(complex_parts.REWRITES) - set(OPERATIONS) == {"add_any"}


@pytest.mark.parametrize("dtype", [np.complex64, np.complex128])
def test_operations_agree_with_numpy_over_the_plane(dtype):
    rng = np.random.default_rng(0)
    z, w = (plane(rng, 2000, 1e-6, 50).astype(dtype) for _ in range(2))
    expected = every_operation(z.astype(complex), w.astype(complex), np)
    with in_kernels():
        got = jax.jit(so.fuse(every_operation))(z, w)
    for name in OPERATIONS:
        rtol = (64 if name == "pow" else 8) * np.finfo(dtype).eps
        np.testing.assert_allclose(got[name], expected[name], rtol=rtol, err_msg=name)


def test_edges_and_cuts_are_those_of_numpy():
    parts = [0.0, -0.0, -4.0, 1e-30, 3e38, 88.9]
    z = np.array([complex(x, y) for x in parts for y in (0.0, -0.0, 0.8, -2e38)], np.complex64)
    with in_kernels():
        root, logarithm, power = so.fuse(lambda z: (jnp.sqrt(z), jnp.log(z), jnp.exp(z)))(z)
    with np.errstate(all="ignore"):
        for got, true in [(root, np.sqrt), (logarithm, np.log), (power, np.exp)]:
            expected = true(z.astype(complex)).astype(np.complex64)
            np.testing.assert_allclose(got.real, expected.real, rtol=1e-6, atol=1e-37)
            np.testing.assert_allclose(got.imag, expected.imag, rtol=1e-6, atol=1e-37)


def test_gradients_of_the_operations():
    assert_same_everywhere(with_gradient, every_operation, points(40), points(40, seed=1))


@pytest.mark.parametrize("parameters", [0, 1, 3])
def test_every_function_with_its_gradient(parameters):
    entries = [e for e in COMPLEX_ENTRIES if len(e.arguments(1, "float64")) == parameters + 1]
    assert entries

    def function(v, z):
        def call(entry):
            orders = [2 if entry.has_integer_order else v * (k + 1) for k in range(parameters)]
            return entry(*orders, z)

        return sum(abs(call(entry)) + call(entry).imag for entry in entries) * v

    assert_same_everywhere(with_gradient, function, *normal(9), points(9))


def mixed(index, x, weights):
    wave = so.hankel1(1.5, x) * so.jve(0.5, index * x) + so.voigt_profile(x, 1.0, abs(index))
    return wave @ weights, (abs(wave) ** 2).sum()


@pytest.mark.parametrize("kept", [slice(0, 1), slice(1, 2)], ids=["complex", "real"])
def test_sums_and_their_gradients(kept):
    arguments = np.complex128(1.3 + 0.2j), *normal((5, 300)), points(300)
    assert_same_everywhere(with_gradient, lambda *xs: mixed(*xs)[kept], *arguments)


def test_forward_mode_and_second_derivatives_of_a_sum():
    def loss(index, x):
        return (abs(jnp.exp(index * x).conj() + index) ** 2).sum()

    def second(function):
        return lambda z, x: jax.jvp(lambda z: jax.grad(function)(z, x), (z,), (z * 1j,))

    assert_same_everywhere(second, loss, np.complex128(0.3 + 0.2j), *normal(500))


def test_nvrtc_compiles_the_complex_kernels():
    def function(v, z):
        others = so.wofz(z) + so.gamma(z) + so.exp1(z) + so.lambertw(z, 1)
        return (so.jv(v, z) * so.jv_ratio(v, z) + others).sum()

    with in_kernels() as sources:
        so.fuse(function)(np.float32(2.5), points(300).astype(np.complex64))
    compile_with_nvrtc(sources)


def test_tabulate_leaves_a_function_with_complex_steps_as_it_is():
    def function(z, x):
        return abs(so.wofz(z * x))

    arguments = np.complex128(0.3 + 0.2j), *normal(50)
    got, expected = (with_gradient(f)(*arguments) for f in (so.tabulate(function), function))
    for a, b in zip(jax.tree.leaves(got), jax.tree.leaves(expected), strict=True):
        np.testing.assert_allclose(a, b, rtol=1e-13)


def test_a_harmonic_with_its_gradient():
    def function(theta, phi):
        return (so.sph_harm_y(np.arange(2, 9), -2, theta, phi) * jnp.exp(1j * theta)).real.sum()

    assert_same_everywhere(with_gradient, function, *normal((40, 1), (40, 7)))
