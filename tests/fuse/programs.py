"""Seeded random programs that mix all that the planner knows with what it leaves to XLA.

An array's dimensions are named by letters, so that each step knows which others it can meet.
"""

import jax
import jax.numpy as jnp
import jax.scipy.special as js
import numpy as np
from jax import lax, nn

import jax_specialops as so

ARGUMENTS = ["", "k", "dk", "n", "nd", "nk", "md", "bnk"]
UNARY = [
    *(jnp.sin, jnp.tanh, jnp.arctan, nn.relu, nn.softplus, nn.sigmoid, so.expit, so.j0, so.gelu),
    lambda x: jnp.exp(-(x**2)),
    lambda x: jnp.log1p(x * x),
    lambda x: so.log_ndtr(x) / 4,
    lambda x: js.gammaln(1.5 + jnp.sin(x)),
    lambda x: jnp.where(x > 0.1, so.log_gammainc(2.5, x), 0),
    lambda x: lax.cond(x.sum() > 0, jnp.cos, lambda x: x * x.max(), x),
    lambda x: lax.scan(lambda c, _: (jnp.tanh(c + x * x.mean()), None), x, length=2)[0],
    lambda x: lax.fori_loop(0, 3, lambda i, c: jnp.cos(c) * x + i, x) / 3,
    lambda x: x * jax.random.bernoulli(jax.random.key(1), 0.8, x.shape),
    lambda x: jnp.cos(x.ravel()).reshape(x.shape),
    jax.checkpoint(lambda x: jnp.sin(x) * x.mean()),
]
BINARY = [
    *(jnp.add, jnp.subtract, jnp.multiply, jnp.logaddexp),
    lambda x, y: x / (1 + y**2),
    lambda x, y: (x - y) ** 2 / 4,
    lambda x, y: jnp.where(x > 0.2, x, y),
    lambda x, y: js.gammainc(2.0, 1 + jnp.sin(x * y) ** 2),
]
REDUCTIONS = [
    *(jnp.mean, jnp.mean, jnp.max, jnp.min, js.logsumexp, jnp.var),
    lambda x, axis: (1 + jnp.sin(x) / 9).prod(axis),
    lambda x, axis: jnp.cos((x + _tilt(x, axis)).argmax(axis) * 1.0),
    lambda x, axis: jnp.cos((x + _tilt(x, axis)).argmin(axis) * 1.0),
    lambda x, axis: (x > 0.9).any(axis) * 0.5,
]
ALONG_AN_AXIS = [
    nn.softmax,
    nn.log_softmax,
    lambda x, axis: x - x.mean(axis, keepdims=True),
    lambda x, axis: jnp.cumsum(x, axis) / 9,
    lambda x, axis: jnp.take(x, np.arange(x.shape[axis]) ** 2 % x.shape[axis], axis),
    lambda x, axis: x * lax.index_in_dim(x, 1, axis),
    lambda x, axis: x + lax.broadcasted_iota(x.dtype, x.shape, axis) / x.shape[axis],
]


def _tilt(x, axis):
    """Breaks the ties that rounding would decide."""
    return 1e-3 * jnp.sin(lax.broadcasted_iota(x.dtype, x.shape, axis))


def _aligned(x, own, names):
    x = x.transpose([own.index(name) for name in names if name in own])
    return lax.expand_dims(x, [i for i, name in enumerate(names) if name not in own])


def _one_from_each_row(x, axis):
    shape = [1 if i == axis else size for i, size in enumerate(x.shape)]
    chosen = (np.arange(np.prod(shape)) * 7 % x.shape[axis]).reshape(shape)
    return jnp.take_along_axis(x, chosen, axis).squeeze(axis)


def _step(rng, pool, sizes):
    """The positions of its operands, its function, and its result's dimensions."""

    def pick(items):
        return items[rng.integers(len(items))]

    first = len(pool) - 1 - min(rng.geometric(0.3) - 1, len(pool) - 1)
    second, kind = rng.integers(len(pool)), rng.random()
    own, other = pool[first], pool[second]
    both = own + "".join(name for name in other if name not in own)
    shared = [name for name in own if name in other]
    if kind < 0.35 and np.prod([sizes[name] for name in both]) < 60_000:
        join = pick(BINARY)
        return (
            (first, second),
            lambda x, y: join(_aligned(x, own, both), _aligned(y, other, both)),
            both,
        )
    if kind < 0.45 and shared and len(both) < 4:
        name = pick(shared)
        rest = both.replace(name, "")
        return (
            (first, second),
            lambda x, y: jnp.einsum(f"{own},{other}->{rest}", x, y) / sizes[name],
            rest,
        )
    if kind < 0.62 or not own:
        return (first,), pick(UNARY), own
    axis = int(rng.integers(len(own)))
    rest = own.replace(own[axis], "")
    if kind < 0.78:
        reduce = pick([*REDUCTIONS, _one_from_each_row])
        return (first,), lambda x: reduce(x, axis=axis), rest
    if kind < 0.9:
        function = pick(ALONG_AN_AXIS)
        return (first,), lambda x: function(x, axis=axis), own
    if kind < 0.96 and "n" not in own:
        groups = rng.integers(-1, sizes[own[axis]], sizes["n"])
        operands = first, ARGUMENTS.index("n")
        return operands, lambda x, rows: jnp.moveaxis(x, axis, 0)[groups[: len(rows)]], "n" + rest
    return (first,), jnp.transpose, own[::-1]


def program(seed, steps=14):
    """A function of ARGUMENTS that gives a loss and then two other arrays, and its arguments."""
    rng = np.random.default_rng(seed)
    lengths = {"n": [36, 132, 300], "m": [36, 45, 70], "k": [4, 12, 37], "d": [2, 3, 4], "b": [2]}
    sizes = {name: int(rng.choice(own)) for name, own in lengths.items()}
    pool, made = list(ARGUMENTS), []
    for _ in range(steps):
        *step, names = _step(rng, pool, sizes)
        made.append(step)
        pool.append(names)
    others = rng.integers(len(ARGUMENTS), len(pool), 2)

    def function(*arguments):
        values = list(arguments)
        for operands, compute in made:
            values.append(compute(*(values[i] for i in operands)))
        loss = sum(jnp.sin(values[i]).mean() for i in (-1, -2, -4, -7))
        return loss, [values[i] for i in others]

    return function, [rng.uniform(-1.5, 1.5, [sizes[name] for name in own]) for own in ARGUMENTS]
