"""The jobs that jobs.py times. Each family takes the side of a square array."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import jax.scipy.special
from fused import larger, larger_in_jax, mish, mish_in_jax, with_gradient
from harness.whole_job import Uniform, Way, WholeJob
from jax import Array

import jax_specialops as so


def _logistic(softplus: Way, w: Array, b: Array, x: Array) -> Array:
    return -softplus(-(w * x + b))


def _rice(i0e: Way, nu: Array, s: Array, x: Array) -> Array:
    return jnp.log(x / s**2) - (x - nu) ** 2 / (2 * s**2) + jnp.log(i0e(x * nu / s**2))


def _negative_binomial(lgamma: Way, r: Array, p: Array, k: Array) -> Array:
    return lgamma(k + r) - lgamma(r) - lgamma(k + 1) + r * jnp.log1p(-p) + k * jnp.log(p)


def _censored_gamma(log_survival: Way, a: Array, b: Array, x: Array) -> Array:
    return log_survival(a, b * x)


def likelihoods(side: int) -> Iterator[WholeJob]:
    """The sum of the terms, and its gradient in two scalars."""
    special = jax.scipy.special
    x, k = Uniform((side**2,), 0.01, 30), Uniform((side**2,), 0, 200, is_whole=True)

    def job(label: str, arguments: Any, term: Way, ours: Way, theirs: Way, **rest: Any) -> WholeJob:
        def total(function: Way) -> Way:
            return lambda *xs: term(function, *xs).sum()

        losses = so.fuse(total(ours)), total(ours), total(theirs)
        fused, unfused, in_jax = (jax.value_and_grad(loss, (0, 1)) for loss in losses)
        label += " log-likelihood, with gradient"
        return WholeJob(label, arguments, fused, unfused, in_jax, most_temporary_mib=8, **rest)

    def log_survival(a: Array, x: Array) -> Array:
        return jnp.log(special.gammaincc(a, x))

    yield job("logistic", [0.3, -2, x], _logistic, so.softplus, jax.nn.softplus, target=2)
    yield job("Rice", [3.3, 2, x], _rice, so.i0e, special.i0e, target=2)
    counts = "negative binomial", [3.3, 0.4, k], _negative_binomial
    yield job(*counts, so.gammaln, special.gammaln, target=2.5)
    censored = "censored gamma", [3.3, 0.7, x], _censored_gamma
    yield job(*censored, so.log_gammaincc, log_survival, target=1.25, over_unfused=True)


def _matern_five_halves(r: Array) -> Array:
    return (1 + 5**0.5 * r + 5 / 3 * r * r) * jnp.exp(-(5**0.5) * r)


def _product(kernel: Way, length: Array, x: Array, y: Array, w: Array) -> Array:
    # XLA takes minutes to compile this as a sum over an axis.
    r = jnp.sqrt(sum((x[:, None, i] - y[None, :, i]) ** 2 for i in range(3)))
    return kernel(r / length) @ w


def _with_slope(product: Way) -> Way:
    return jax.value_and_grad(lambda length, x, y, w: product(length, x, y, w) @ w)


def _points(count: int) -> list[Uniform | float]:
    return [0.3, *[Uniform((count, 3), 0, 1)] * 2, Uniform((count,), -1, 1)]


def products(side: int) -> Iterator[WholeJob]:
    closed, general = (
        partial(_product, _matern_five_halves),
        partial(_product, partial(so.matern, 1.3)),
    )
    job = partial(WholeJob, arguments=_points(8 * side), most_temporary_mib=64)
    label = f"Matérn 5/2 matrix times a vector, {8 * side:,} points"
    yield job(label, ours=so.fuse(closed), in_jax=closed, target=1.5)
    label += ", with gradient"
    yield job(label, ours=_with_slope(so.fuse(closed)), in_jax=_with_slope(closed), target=2)
    label = "`matern(1.3, r)` matrix times a vector"
    yield job(label, ours=so.fuse(general))
    yield job(f"{label}, with gradient", ours=_with_slope(so.fuse(general)))


def tabulated_product(side: int) -> Iterator[WholeJob]:
    """Plain JAX has no such function, and stands in with nu = 5/2."""
    table = so.fuse(partial(_product, partial(so.tabulate(so.matern), 1.3)))
    closed = partial(_product, _matern_five_halves)
    job = partial(WholeJob, arguments=_points(8 * side), most_temporary_mib=64)
    label = "`matern(1.3, r)` through `tabulate`, beside JAX's 5/2"
    yield job(label, ours=table, in_jax=closed, target=0.7)
    yield job("`matern(1.3, r)` through `tabulate`, with gradient", ours=_with_slope(table))


def closed_forms(side: int) -> Iterator[WholeJob]:
    job = partial(WholeJob, arguments=[Uniform((side**2,), 0.01, 10)], target=0.8)
    yield job(
        "`matern(2.5, r)`, without `fuse`", ours=partial(so.matern, 2.5), in_jax=_matern_five_halves
    )
    yield job(
        "`spherical_jn(1, x)`, without `fuse`",
        ours=partial(so.spherical_jn, 1),
        in_jax=lambda x: (jnp.sin(x) / x - jnp.cos(x)) / x,
    )


def large_product(side: int) -> Iterator[WholeJob]:
    count = round(1e6 * side / 8192)
    product = so.fuse(partial(_product, partial(so.matern, 1.3)))
    label = f"`matern(1.3, r)` matrix times a vector, {count:,} points"
    yield WholeJob(label, _points(count), product, rounds=1)


def broadcasts(side: int) -> Iterator[WholeJob]:
    yield WholeJob(
        "`softplus`, a beta per channel, without `fuse`",
        [Uniform((side, side), -20, 20), Uniform((side,), 1, 2)],
        so.softplus,
        in_jax=lambda x, beta: jax.nn.softplus(beta * x) / beta,
        target=0.95,
        most_temporary_mib=0,
    )
    arguments = [Uniform((side, 1), 0, 10), Uniform((1, side), 0.01, 30)]
    yield WholeJob(
        "`kv`, a column by a row, without `fuse`", arguments, so.kv, most_temporary_mib=0
    )


def _backward(function: Way) -> Way:
    return lambda cotangent, *xs: jax.vjp(function, *xs)[1](cotangent)


def activations(side: int) -> Iterator[WholeJob]:
    x, alpha = Uniform((side, side), -6, 6), Uniform((side,), 0.5, 2)

    def both(
        name: str, f: Way, xs: list[Uniform], *targets: float, built_in: Way | None = None
    ) -> Iterator[WholeJob]:
        job, ours = partial(WholeJob, dtype="bfloat16"), built_in or so.fuse(f)
        yield job(f"bfloat16 {name}", xs, ours, in_jax=f, target=targets[0])
        label, backward = f"bfloat16 {name}, backward pass", _backward(ours)
        yield job(label, [x, *xs], backward, in_jax=_backward(f), target=targets[1])

    yield from both("SwiGLU", lambda a, b: jax.nn.silu(a) * b, [x, x], 0.98, 0.98)
    yield from both("mish", jax.nn.mish, [x], 1, 1)
    yield from both("mish, built in", jax.nn.mish, [x], 1.4, 1.2, built_in=so.mish)
    gelu, our_gelu = partial(jax.nn.gelu, approximate=False), partial(so.gelu, approximate=False)
    yield from both("exact gelu", gelu, [x], 1, 1)
    yield from both("exact gelu, built in", gelu, [x], 1.5, 1.3, built_in=our_gelu)
    snake = "snake, an alpha per channel"
    yield from both(
        snake, lambda a, alpha: a + jnp.sin(alpha * a) ** 2 / alpha, [x, alpha], 0.98, 2
    )


def cheap_chains(side: int) -> Iterator[WholeJob]:
    """Where a value is its own cotangent, XLA joins the passes. So does a `fuse` around both."""
    x = Uniform((side, side), -20, 20)

    def both(name: str, ours: Way, in_jax: Way, *xs: Uniform | float) -> Iterator[WholeJob]:
        ways: list[tuple[str, Any, Way, Callable[[Way], Way]]] = [
            (f"{name}, backward pass", [x, *xs], _backward(so.fuse(ours)), _backward),
            (f"{name}, both passes in one `fuse`", xs, so.fuse(with_gradient(ours)), with_gradient),
        ]
        for label, arguments, fused, passes in ways:
            yield WholeJob(label, arguments, fused, passes(ours), passes(in_jax), target=1)

    yield from both("`maximum(tanh(x), clipped_log(y))`", larger, larger_in_jax, x, x)
    yield from both("mish, a scalar beta", mish, mish_in_jax, x, 1.5)
    yield from both("mish, a beta per channel", mish, mish_in_jax, x, Uniform((side,), 1, 2))


FAMILIES: dict[str, Callable[[int], Iterator[WholeJob]]] = {
    family.__name__: family
    for family in (
        likelihoods,
        products,
        tabulated_product,
        large_product,
        closed_forms,
        broadcasts,
        activations,
        cheap_chains,
    )
}
