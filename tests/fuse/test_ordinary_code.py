"""What users write beside elementwise steps: slices, loops, custom_vjp and static arguments."""

import inspect
import pickle

import jax
import jax.numpy as jnp
import jax.scipy.special
import numpy as np
import pytest
from fuse.compare import assert_same, assert_same_everywhere, normal, summed, with_gradient
from jax import lax
from support.bundles import assert_all_close
from support.programs import run_python

import jax_specialops as so


def looped(c, x):
    def step(carry, row):
        return carry * x + row, so.tanh(carry)

    last, each = lax.scan(step, x, c, reverse=True)
    return last + each[1] + lax.fori_loop(0, 3, lambda i, total: total * x + c[i], x)


@pytest.mark.parametrize(
    "function",
    [
        lambda c, x: jax.nn.glu(so.tanh(x)),
        lambda c, x: c[0] + c[1] * x + c[-1] * x[2],
        lambda c, x: so.j0(x * c)[1:, 1:][:, :2] - lax.slice(x, (0, 1), (3, 4), (1, 2)),
        lambda c, x: x + so.j0(x * c).T,
        lambda c, x: jnp.concatenate([c, so.j0(x[0])])[5:7] * jnp.stack([c[0], c[1] ** 2])[1],
        lambda c, x: jnp.polyval(c, x) * (x * c).prod(-1),
        looped,
    ],
    ids=["glu", "elements", "windows", "transpose", "joined", "polyval", "loops"],
)
def test_slices_and_loops(function):
    assert_same(with_gradient, function, *normal((4,), (4, 4)))


def test_a_short_maximum_shares_its_gradient_among_ties():
    def function(x):
        return x.max(1) * x.min(1) + (x > 1).astype(int).max(1), jnp.exp(x - x.max(1)[:, None]).sum(
            1
        )

    x = np.array([[1.0, 1, 1], [2, 2, 0.5], [0.5, 3, 0.5], [1, 2, 3]])
    assert_same_everywhere(with_gradient, function, x)


def test_xla_takes_a_chain_of_its_own_steps_whose_slices_a_kernel_would_copy():
    (x,) = normal((400, 400))
    assert "custom_call" not in so.fuse(jax.nn.glu).lower(x).as_text()
    (x,) = normal((20, 40))
    assert_same(with_gradient, lambda x: jax.nn.glu(x * x[0]), x)
    assert_same_everywhere(with_gradient, lambda x: jax.nn.glu(so.tanh(x)), x)


def test_a_rules_own_array_is_sliced_with_its_result():
    weights = np.arange(1.0, 7)
    scaled = jax.custom_jvp(lambda x: x)
    scaled.defjvps(lambda tangent, *_: tangent * weights)
    inner = so.fuse(lambda x: scaled(x)[1:])
    assert_same(with_gradient, lambda x: inner(x)[2:4] * scaled(x)[5], *normal((6,)))


def test_jaxs_ndtri_has_its_coefficients_compiled_in():
    p = np.array([1e-20, 0.01, 0.3, 0.9])
    (source,) = assert_same_everywhere(lambda f: f, jax.scipy.special.ndtri, p)
    assert "kBuffers = 2;" in source


@pytest.mark.parametrize("shape", [(), (40,)])
def test_numpyros_beta(shape):
    from numpyro.distributions import Beta  # It takes long to import.

    def log_density(a, b, x):
        return Beta(a, b).log_prob(x / 2)

    assert_same(with_gradient, log_density, *normal((), shape, (40,)))


@jax.custom_vjp
def with_clipped_gradient(x):
    return x


with_clipped_gradient.defvjp(lambda x: (x, None), lambda _, g: (g / jnp.sqrt(1 + (g**2).sum()),))


@pytest.mark.parametrize("nest", [lambda f: f, so.fuse], ids=["plain", "nested"])
def test_a_custom_vjp_sees_the_whole_cotangent_of_its_own_array(nest):
    def outer(wrap, nest, a, x, w):
        def function(a, n, x):
            hidden = nest(lambda x: with_clipped_gradient(so.tanh(x) * w))(x)
            return (hidden * with_clipped_gradient(a) * n).sum(0), x > 1

        return wrap(function)(a, 3, x)[0]

    def gradients(wrap, nest):
        return jax.jit(with_gradient(lambda *xs: outer(wrap, nest, *xs)))(*arguments)

    arguments = normal((), (40, 3), (3,))
    assert_all_close(gradients(so.fuse, nest), gradients(lambda f: f, lambda f: f))


def test_a_custom_vjp_is_differentiated_twice_in_reverse():
    def transform(f):
        return jax.grad(summed(jax.grad(summed(f))))

    assert_same(transform, lambda x: with_clipped_gradient(so.tanh(x)) ** 2, *normal((5,)))


def power(x, n=2, *, name="sin"):
    return getattr(jnp, name)(x) ** n + len(range(n))


@pytest.mark.parametrize(
    "static",
    [{"static_argnames": ["n", "name"]}, {"static_argnums": 1, "static_argnames": "name"}],
)
def test_static_arguments(static):
    fused = so.fuse(power, **static)
    assert fused(0.5, 3, name="cos") == pytest.approx(power(0.5, 3, name="cos"))
    assert fused(0.5, 4) == pytest.approx(power(0.5, 4))
    with pytest.raises(ValueError, match="Non-hashable static"):
        fused(0.5, [3])


def test_a_position_is_static_by_keyword_too():
    assert so.fuse(power, static_argnums=1)(0.5, n=3) == pytest.approx(power(0.5, 3))


def test_it_is_used_as_a_jitted_function_is():
    class Layer:
        scale = 3.0

        def apply(self, x):
            return self.scale * x

        apply = so.fuse(apply, static_argnums=0)

    assert Layer().apply(2.0) == 6
    fused = so.fuse(power)
    assert (fused.__name__, inspect.signature(fused)) == ("power", inspect.signature(power))
    assert fused.lower(0.5).compile()(0.5) == fused(0.5)
    assert fused.eval_shape(0.5).shape == ()
    assert jax.jit(jax.grad(fused)).lower(0.5).compile()(0.5) == pytest.approx(np.sin(1))


def test_a_fused_function_pickles(tmp_path):
    (tmp_path / "model.py").write_text("""
import jax_specialops as so

@so.fuse
def decorated(x):
    return 2 * so.tanh(x)

def plain(x, n):
    return x * len(range(n))

wrapped = so.fuse(plain, static_argnums=1)
""")
    program = """
import pathlib, pickle, sys
sys.path.insert(0, sys.argv[1])
saved = pathlib.Path(sys.argv[1], "saved")
if not saved.exists():
    import model
    saved.write_bytes(pickle.dumps([model.decorated, model.wrapped]))
decorated, wrapped = pickle.loads(pickle.dumps(pickle.loads(saved.read_bytes())))
print("result %.3f %.0f" % (decorated(1.0), wrapped(2.0, 3)))
"""
    for _ in range(2):
        assert "result 1.523 6" in run_python("-c", program, tmp_path)
    assert pickle.loads(pickle.dumps(so.fuse(so.j0)))(0.0) == 1
