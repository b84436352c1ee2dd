"""`fuse` takes whatever jit does, makes JAX's special functions ours, and explains its plan."""

import itertools
import re

import jax
import jax.numpy as jnp
import jax.scipy.special as js
import numpy as np
import pytest
from fuse.compare import assert_same, assert_same_everywhere, normal, summed, with_gradient
from fuse.host import fusing_everything, in_kernels
from jax import lax
from support.bundles import assert_all_close

import jax_specialops as so
from jax_specialops._cuda import nvrtc
from jax_specialops._fuse.plan import storage

X = np.ones((40, 40), np.float32)


@jax.custom_jvp
def centred(x):
    return x - x.mean()


centred.defjvps(lambda tangent, _, x: tangent / x.sum())


def test_what_no_kernel_has_is_left_to_xla():
    def function(x):
        x = so.tanh(x)
        return [
            *(x @ x, jnp.stack([x, -x]), x[::-1], x * x[(x[0, 0] > 0) * 1], x.reshape(-1)),
            *(jnp.cumsum(x, 0), jnp.sort(x), jax.jit(centred)(x), abs(jnp.arcsin(x * 1j))),
            lax.fori_loop(0, 129, lambda _, x: so.tanh(x), x),
            jnp.piecewise(x, [x > 0.7], [so.j0, 2]),
            x * lax.bitcast_convert_type(x > 0.7, bool) * jnp.ldexp(*jnp.frexp(x)),
            jax.random.normal(jax.random.key(0), x.shape) * x,
            jax.vmap(jax.random.uniform)(jax.random.split(jax.random.key(1), 5)[np.arange(3)])
            * x[0, 0],
        ]

    assert_same(with_gradient, function, *normal((20, 20)), rtol=1e-10)


def test_a_while_loop_has_its_forward_derivative_and_jaxs_error_in_reverse():
    def function(x):
        return lax.while_loop(lambda x: x.sum() < 99, lambda x: x + so.tanh(x), x).sum()

    (x,) = normal((40,))
    assert_same(lambda f: lambda x: (jax.jvp(f, [x], [x]), jax.linearize(f, x)[1](x)), function, x)
    with pytest.raises(ValueError, match=r"Reverse-mode differentiation .* lax\.while_loop"):
        jax.grad(so.fuse(function))(x)


def test_effects_happen_once_and_in_order():
    seen = []

    @jax.custom_vjp
    def watched(x):
        return x

    watched.defvjp(lambda x: (x, None), lambda _, g: (jax.debug.callback(seen.append, g) or g,))

    def loss(x, counter):
        counter[...] += 1
        jax.debug.callback(seen.append, so.j0(x).sum(), ordered=True)
        return 3 * watched(so.j0(x).sum() * counter[...])

    counter = jax.new_ref(1.0)
    with jax.default_device(jax.devices("cpu")[0]):
        slope = jax.grad(so.fuse(loss))(np.zeros(5), counter)
    jax.effects_barrier()
    assert (sorted(map(float, seen)), counter[...], slope.tolist()) == ([3, 5], 2, [0] * 5)


def test_a_gradient_scales_with_any_cotangent_and_a_zero_one_hides_it():
    def loss(b, x):
        return jnp.log(so.gammainc(b, x)).sum()

    arguments = 2.0, np.linspace(0.1, 3, 300)
    for cotangent in -3.5, 0.0:
        assert_same(lambda f, c=cotangent: lambda *xs: jax.vjp(f, *xs)[1](c), loss, *arguments)


def test_cross_entropy_with_its_gradient_is_one_kernel():
    def loss(logits, labels):
        return -jnp.take_along_axis(jax.nn.log_softmax(logits), labels[:, None], 1).mean()

    arguments = *normal((70, 37)), np.arange(70) % 40 - 3
    sources = assert_same_everywhere(jax.value_and_grad, loss, *arguments)
    assert sum("lax::Exp" in source for source in sources) == 1


@pytest.mark.parametrize("mode", ["fill", "clip"])
def test_gathers_out_of_bounds(mode):
    def function(a, index):
        rows = jnp.take_along_axis(a, index[:6, None], 1, mode=mode)
        picked = a.at[index].get(mode=mode), a.at[index, index[::-1]].get(mode=mode)
        return [jnp.nan_to_num(so.tanh(x), nan=7) for x in (rows, *picked)]

    def transform(f):
        return lambda a, index: with_gradient(lambda a: f(a, index))(a)

    assert_same_everywhere(transform, function, *normal((6, 3)), np.array([0, 5, 6, -1, 2, -9, 99]))


@pytest.mark.parametrize(("shape", "mode"), [((5,), "fill"), ((4, 3), "clip"), ((20, 2), "fill")])
def test_the_gradient_of_a_gather_from_few_groups(shape, mode):
    groups = np.random.default_rng(0).integers(-25, 25, (60, 50))

    def function(a):
        return so.tanh(a.at[groups].get(mode=mode, fill_value=1)).sum()

    assert_same_everywhere(jax.grad, function, *normal(shape))


@pytest.mark.parametrize("shape", [(5, 7), (40, 70), (3, 5000)], ids=str)
def test_extremes_with_ties_infinities_and_nans(shape):
    x = np.round(*normal(shape, dtype=np.float32), 1)
    x[0], x[1, 2::3], x[2, 1] = np.inf, np.nan, -np.inf

    def extremes(module, x):
        whole = module.nan_to_num(x, posinf=9, neginf=-9).astype(np.int32)
        names = "max", "min", "argmax", "argmin"
        return [getattr(module, name)(y, 1) for name in names for y in (-x, whole)]

    # Of several NaNs, XLA's argmax picks any on a GPU.
    for way in fusing_everything, in_kernels:
        with way():
            got = so.fuse(lambda x: extremes(jnp, x))(x)
        jax.tree.map(np.testing.assert_array_equal, got, extremes(np, x))


@pytest.mark.parametrize("dimensions", [3, 40])
def test_the_gradient_of_a_minimum_finds_its_term_in_a_later_pass(dimensions, monkeypatch):
    monkeypatch.setattr(storage, "LONGEST_ROW", 41)
    monkeypatch.setattr(storage, "FEW", 16)

    def chamfer(x, y):
        distances = (((x[:, None] - y) / 0.3) ** 2).sum(-1)
        return distances.min(0).mean() + distances.min(1).mean()

    arguments = normal((90, dimensions), (75, dimensions), dtype=np.float32)
    assert_same_everywhere(lambda f: jax.grad(f, (0, 1)), chamfer, *arguments, rtol=1e-5)


@pytest.mark.parametrize(("dimensions", "columns"), [(33, 1), (64, 64), (300, 500)])
def test_a_kernel_product_takes_linear_memory(dimensions, columns):
    def product(x, y, w):
        return jnp.exp(-((x[:, None] - y) ** 2).sum(-1)) @ w, js.logsumexp(x @ y.T, 1)

    shapes = (2**15, dimensions), (2**15, dimensions), (2**15, columns)
    types = [jax.ShapeDtypeStruct(shape, np.float32) for shape in shapes]
    compiled = jax.jit(with_gradient(so.fuse(product))).lower(*types).compile()
    assert compiled.memory_analysis().temp_size_in_bytes < 2**30


EDGES = [-np.inf, -2.0, -1.5, 0.0, 0.5, 1.0, 2.5, np.nan]


@pytest.mark.parametrize(
    ("function", "edges"),
    [
        (lax.igamma, [[*EDGES, np.inf]] * 2),
        (lax.igammac, [[*EDGES, np.inf]] * 2),
        (lax.betainc, [[*EDGES, np.inf]] * 3),
        (lax.zeta, [[0.5, 1.0, 2.0, 2.5, 3.0, np.nan], EDGES[1:]]),
        (lax.polygamma, [[-1.0, 0.0, 1.0, 1.5, 2.0], EDGES[1:]]),
        (lax.lgamma, [[*EDGES, np.inf]]),
        (lax.digamma, [[*EDGES, np.inf]]),
        (lax.bessel_i1e, [[*EDGES, np.inf]]),
    ],
    ids=lambda own: getattr(own, "__name__", ""),
)
def test_jaxs_special_functions_become_ours_with_jaxs_edges(function, edges):
    arguments = np.array(list(itertools.product(*edges))).T
    assert "jax_specialops" in so.fuse(function).lower(*arguments).as_text()
    got, expected = so.fuse(function)(*arguments), function(*arguments)
    if jax.__version_info__ < (0, 11):  # It had other values at some poles and infinities.
        expected = np.where(np.isnan(expected) | np.isinf(arguments).all(0), got, expected)
    np.testing.assert_allclose(got, expected, 1e-10)


def test_jaxs_beta_cdf_gains_gradients_in_its_shapes():
    arguments = 2.5, 0.7, np.linspace(0.1, 0.9, 9)
    cdf = so.fuse(lambda a, b, x: jax.scipy.stats.beta.cdf(x, a, b))
    assert_all_close(*(jax.grad(summed(f), (0, 1, 2))(*arguments) for f in (cdf, so.betainc)))


def test_explain_names_each_kernel_its_lines_and_what_is_left_out(capsys):
    def loss(w, x):
        terms = so.log_ndtr(x @ w)
        return terms.mean() + jnp.sort(w)[0]

    so.fuse(jax.grad(loss)).explain(*normal((3,), (5000, 3)))
    text, line = capsys.readouterr().out, loss.__code__.co_firstlineno
    assert re.search(r"\nkernel.*rows that stay on chip and a reduction over 5000 x 3\n", text)
    assert re.search(rf"test_planner.py:{line + 1}: dot_general log_ndtr", text)
    assert re.search(rf"left to XLA, since it is neither.*\n.*py:{line + 2}:.* sort", text)


def test_what_is_not_a_function():
    with pytest.raises(TypeError, match="fuse: fn must be a function; got int"):
        so.fuse(3)


def lower_for_cuda():
    return jax.jit(so.fuse(lambda x: so.j0(x) + 1)).trace(X).lower(lowering_platforms=("cuda",))


def test_a_missing_nvrtc_names_the_cure(monkeypatch):
    monkeypatch.setattr(nvrtc, "_directories", list)
    monkeypatch.setattr(nvrtc, "library_path", nvrtc.library_path.__wrapped__)
    with pytest.raises(RuntimeError, match=r"needs NVRTC.*jax_specialops\[cuda1[23]\]"):
        lower_for_cuda()
    assert so.fuse(jnp.negative)(jax.device_put(1.0, jax.devices("cpu")[0])) == -1
