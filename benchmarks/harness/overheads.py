"""What a custom call costs around the kernel: in a training step, and per call."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

import jax
import jax.numpy as jnp

import jax_specialops as so
from harness.case import Case
from harness.timing import SHORT_ROUND_SECONDS, Job, rates

Layers = list[tuple[jax.Array, jax.Array]]
HIDDEN_LAYERS = 4
# (batch, width)
MLP_SHAPES = {"gpu": [(8192, 1024), (65536, 256)], "cpu": [(1024, 256)]}


def _step(
    activation: Callable[[jax.Array], jax.Array], layers: Layers, x: jax.Array, y: jax.Array
) -> Layers:
    def loss(layers: Layers) -> jax.Array:
        hidden = x
        for weight, bias in layers[:-1]:
            hidden = activation(hidden @ weight + bias)
        return jnp.mean((hidden @ layers[-1][0] + layers[-1][1] - y) ** 2)

    return jax.tree.map(lambda p, g: p - 1e-3 * g, layers, jax.grad(loss)(layers))


def training_step(shrink: int) -> Iterator[str]:
    yield f"\nAn SGD step of a float32 MLP with {HIDDEN_LAYERS} hidden layers, ms:\n"
    yield "| batch, width | `so.softplus` | `jax.nn.softplus` | time ratio (target) |"
    yield "|---|---|---|---|"
    keys = iter(jax.random.split(jax.random.key(0), 64))

    def normal(*shape: int) -> jax.Array:
        return jax.random.normal(next(keys), shape, jnp.float32)

    for full_batch, width in MLP_SHAPES[jax.default_backend()]:
        batch = max(1, full_batch // shrink)
        sizes = [width] * (HIDDEN_LAYERS + 1) + [1]
        layers = [(normal(m, n) / m**0.5, normal(n)) for m, n in pairwise(sizes)]
        data = normal(batch, width), normal(batch, 1)
        activations = {"ours": so.softplus, "JAX": jax.nn.softplus}
        steps = {
            k: partial(jax.jit(partial(_step, f)), layers, *data) for k, f in activations.items()
        }
        ours, theirs = (1e3 / r for r in rates({k: Job(s) for k, s in steps.items()}, 21).values())
        verdict = f"{ours / theirs:.3f} (1.03{', missed' * (ours > 1.03 * theirs)})"
        yield f"| {batch}, {width} | {ours:.3f} | {theirs:.3f} | {verdict} |"


def small_calls(cases: list[Case]) -> Iterator[str]:
    x = jnp.linspace(0.1, 0.9, 16, dtype=jnp.float32)
    jobs = {"exp": Job(partial(jax.jit(jnp.exp), x))}
    for case in {case.name: case for case in reversed(cases)}.values():

        def function(x: jax.Array, case: Case = case) -> jax.Array:
            return case.function(*(x if type(a) is tuple else a for a in case.arguments))

        jobs[case.name] = Job(partial(jax.jit(function), x))
    measured = rates(jobs, 21, SHORT_ROUND_SECONDS / 5)
    baseline = measured.pop("exp")
    ratios = sorted((baseline / rate, name) for name, rate in measured.items())
    (usual, _), (ratio, slowest) = ratios[len(ratios) // 2], ratios[-1]
    yield (
        f"\nA jitted call on 16 elements takes {usual:.2f} x `jnp.exp`'s {1e6 / baseline:.1f} us "
        f"at the median, and at most {ratio:.2f} x "
        f"(`{slowest}`; target 1.2{', missed' * (ratio > 1.2)})."
    )
