"""Time one gradient step of whole models inside a compiled loop: in JAX, on our functions, fused.

Each model is written once, as a user would write it. Prints Markdown.
"""

import argparse
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace
from typing import Any

import jax
import jax.numpy as jnp
import jax.scipy.special
import numpy as np
from harness.timing import Job, rates
from jax import Array, nn

import jax_specialops as so

# A loss of (functions, parameters, *data), the parameters and the data.
Model = tuple[Callable[..., Array], dict[str, Any], list[Any]]
JAX = SimpleNamespace(
    gammaln=jax.scipy.special.gammaln,
    ndtr=jax.scipy.special.ndtr,
    softplus=nn.softplus,
    gelu=nn.gelu,
)
_rng = np.random.default_rng(0)


def _normal(*shape: int) -> np.ndarray:
    return _rng.standard_normal(shape, np.float32)


def classes(n: int) -> Model:
    """Softmax regression of 10 classes on 12 features."""

    def loss(_: Any, p: Any, x: Array, label: Array) -> Array:
        logs = nn.log_softmax(x @ p["w"] + p["b"])
        return -jnp.take_along_axis(logs, label[:, None], 1).mean()

    data = [_normal(n, 12), _rng.integers(0, 10, n, np.int32)]
    return loss, {"w": _normal(12, 10) / 4, "b": _normal(10)}, data


def features(n: int) -> Model:
    """Logistic regression on 300 features, with a row for every 10 observations."""

    def loss(sp: Any, p: Any, x: Array, sign: Array) -> Array:
        return sp.softplus(-sign * (x @ p["w"] + p["b"])).mean() + (p["w"] ** 2).sum() / 100

    data = [_normal(n // 10, 300), np.sign(_normal(n // 10))]
    return loss, {"w": _normal(300) / 20, "b": 0.1}, data


def clusters(n: int) -> Model:
    """A mixture of 12 Gaussians in 3 dimensions."""

    def loss(_: Any, p: Any, x: Array) -> Array:
        z = (x[:, None] - p["mean"]) / jnp.exp(p["log_scale"])
        logs = nn.log_softmax(p["logits"]) - (z**2 / 2 + p["log_scale"]).sum(-1)
        return -nn.logsumexp(logs, 1).mean()

    parameters = {"mean": _normal(12, 3), "log_scale": _normal(12, 3) / 9, "logits": _normal(12)}
    return loss, parameters, [_normal(n, 3)]


def ratings(n: int) -> Model:
    """An ordered probit of five grades, with an effect for each rater and each film."""

    def loss(sp: Any, p: Any, rater: Array, film: Array, grade: Array) -> Array:
        liking = p["rater"][rater] + p["film"][film]
        cuts = jnp.concatenate([jnp.array([-9.0]), jnp.cumsum(jnp.exp(p["gaps"])) - 2])
        return -jnp.log(sp.ndtr(cuts[grade + 1] - liking) - sp.ndtr(cuts[grade] - liking)).mean()

    counts = n // 50, n // 200, 5
    parameters = {"rater": _normal(counts[0]) / 3, "film": _normal(counts[1]) / 3}
    data = [_rng.integers(0, count, n, np.int32) for count in counts]
    return loss, parameters | {"gaps": _normal(5) / 9}, data


def network(n: int) -> Model:
    """Two layers of 64 with dropout and a Student loss, with a row for every 10 observations."""

    def loss(sp: Any, p: Any, x: Array, y: Array) -> Array:
        hidden = sp.gelu(x @ p["first"])
        hidden *= jax.random.bernoulli(jax.random.key(0), 0.9, hidden.shape) / 0.9
        miss, df = sp.gelu(hidden @ p["second"]) @ p["last"] - y, jnp.exp(p["log_df"])
        scale = sp.gammaln((df + 1) / 2) - sp.gammaln(df / 2) - p["log_df"] / 2
        return ((df + 1) / 2 * jnp.log1p(miss**2 / df) - scale).mean()

    layers = {"first": _normal(24, 64) / 5, "second": _normal(64, 64) / 8, "last": _normal(64) / 8}
    return loss, layers | {"log_df": 1.5}, [_normal(n // 10, 24), _normal(n // 10)]


MODELS = {model.__name__: model for model in (classes, features, clusters, ratings, network)}


def descent(loss: Callable[..., Array], steps: int) -> Any:
    def descend(parameters: Any, *data: Array) -> Any:
        def step(p: Any, _: None) -> Any:
            value, slopes = jax.value_and_grad(loss)(p, *data)
            return jax.tree.map(lambda x, slope: x - slope / 1000, p, slopes), value

        return jax.lax.scan(step, parameters, length=steps)

    return jax.jit(descend)


def _row(name: str, n: int) -> str:
    loss, parameters, data = MODELS[name](n)
    arguments = jax.device_put([jax.tree.map(np.float32, parameters), *data])
    steps = min(200, max(2, 10**7 // n // (10 if jax.default_backend() == "cpu" else 1)))
    ours = partial(loss, so)
    ways: dict[str, Any] = {"JAX": partial(loss, JAX), "ours": ours, "fused": so.fuse(ours)}
    jobs = {
        way: Job(partial(descent(f, steps), *arguments), elements=steps) for way, f in ways.items()
    }
    times = [1e6 / rate for rate in rates(jobs, rounds=3).values()]
    cells = " | ".join(f"{float(f'{t:.3g}'):.10g}" for t in times)
    return f"| {name} | {n:.0e} | {cells} | {times[0] / times[2]:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(MODELS), help=", ".join(MODELS))
    parser.add_argument("--sizes", nargs="+", type=float, default=[1e3, 1e5, 1e7])
    options = parser.parse_args()
    if unknown := set(options.names) - set(MODELS):
        parser.error(f"no model is named {', '.join(sorted(unknown))}")
    print(f"{jax.devices()[0].device_kind}, JAX {jax.__version__}; microseconds a step\n")
    print("| model | observations | JAX | ours | fused | JAX over fused |\n" + "|---" * 6 + "|")
    for name in options.names:
        for size in options.sizes:
            print(_row(name, int(size)), flush=True)


if __name__ == "__main__":
    main()
