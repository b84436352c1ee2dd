"""Time `so.random` beside every rival that is installed, on JAX's default device. Prints Markdown.

Each job runs with its own parameters in each element, and then with one set for the whole array.
NumPy is a rival only on a CPU, and PyTorch only on a GPU.
"""

import argparse
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from importlib.util import find_spec
from typing import Any

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

import jax
import jax.numpy as jnp
import numpy as np
import numpyro.distributions as dist
from harness.timing import Job, rates

import jax_specialops as so

LOG2_SIZES = {"gpu": 24, "cpu": 20}
COMPONENTS = 8
Sampler = Callable[..., Any]
RNG = np.random.default_rng(0)
PARAMETERS: dict[str, Callable[[int], np.ndarray]] = {
    "shape": lambda size: RNG.uniform(0.1, 50, size),
    "rate": lambda size: np.exp(RNG.uniform(-2, 7, size)),
    "trials": lambda size: np.floor(np.exp(RNG.uniform(0, 7, size))),
    "probability": lambda size: RNG.uniform(0.01, 0.99, size),
}


@dataclass(frozen=True)
class Draws:
    """Ours and those `in_jax` take (key, *parameters, shape). `in_torch` takes the module first."""

    parameters: str
    ours: Sampler
    in_jax: dict[str, Sampler] = field(default_factory=dict)
    in_torch: Sampler | None = None
    in_numpy: Sampler | None = None


def _with_slope(sampler: Sampler) -> Sampler:
    return lambda key, a, shape: jax.jvp(lambda a: sampler(key, a, shape), (a,), (a,))


def _rows(x: Any) -> Any:
    return x.reshape(-1, COMPONENTS)


def _of_vectors(sampler: Sampler) -> Sampler:
    """The last parameter's elements are the components."""

    def draw(key: Any, x: Any, shape: tuple[int]) -> Any:
        vectors = _rows(x) if x.ndim else jnp.full(COMPONENTS, x)
        return sampler(key, vectors, (shape[0] // COMPONENTS,))

    return draw


def _in_numpyro(key: Any, kappa: Any, shape: tuple[int]) -> Any:
    return dist.VonMises(0.0, kappa).sample(key, () if kappa.ndim else shape)


def _multinomial(sampler: Sampler) -> Sampler:
    def draw(key: Any, weights: Any, shape: tuple[int]) -> Any:
        return sampler(
            key, 1000.0, weights / weights.sum(-1, keepdims=True), shape=(*shape, COMPONENTS)
        )

    return _of_vectors(draw)


def _approximate(sampler: Sampler) -> dict[str, Sampler]:
    return {"JAX's `approximate`": partial(sampler, method="approximate")}


GENERATOR = np.random.Generator
JOBS = {
    "gamma": Draws(
        "shape",
        so.random.gamma,
        _approximate(jax.random.gamma),
        lambda torch, a: torch._standard_gamma(a),
        lambda rng, a, size: rng.standard_gamma(a, size, a.dtype),
    ),
    "gamma with its slope": Draws(
        "shape",
        _with_slope(so.random.gamma),
        in_torch=lambda torch, a: torch._standard_gamma_grad(a, torch._standard_gamma(a)),
    ),
    "beta": Draws(
        "shape shape",
        so.random.beta,
        in_torch=lambda torch, a, b: torch.distributions.Beta(a, b, False).sample(),
        in_numpy=GENERATOR.beta,
    ),
    "t": Draws(
        "shape",
        so.random.t,
        in_torch=lambda torch, df: torch.distributions.StudentT(df, validate_args=False).sample(),
        in_numpy=GENERATOR.standard_t,
    ),
    f"Dirichlet of {COMPONENTS}": Draws(
        "shape",
        _of_vectors(so.random.dirichlet),
        in_torch=lambda torch, alpha: torch._sample_dirichlet(_rows(alpha)),
        in_numpy=lambda rng, a, size: (x := _rows(rng.standard_gamma(a, size))) / x.sum(1)[:, None],
    ),
    "Poisson": Draws(
        "rate",
        so.random.poisson,
        _approximate(jax.random.poisson),
        lambda torch, rate: torch.poisson(rate),
        GENERATOR.poisson,
    ),
    "binomial": Draws(
        "trials probability",
        so.random.binomial,
        {"JAX": jax.random.binomial},
        lambda torch, n, p: torch.binomial(n, p),
        lambda rng, n, p, size: rng.binomial(n.astype(int), p, size),
    ),
    "negative binomial": Draws(
        "shape probability",
        so.random.negative_binomial,
        in_torch=lambda torch, n, p: torch.poisson(torch._standard_gamma(n) * ((1 - p) / p)),
        in_numpy=GENERATOR.negative_binomial,
    ),
    f"multinomial of {COMPONENTS}": Draws(
        "probability",
        _multinomial(so.random.multinomial),
        {"JAX": _multinomial(jax.random.multinomial)},
        in_numpy=lambda rng, p, size: rng.multinomial(
            1000, (x := _rows(p + np.zeros(size))) / x.sum(1)[:, None]
        ),
    ),
    "von Mises": Draws(
        "shape",
        so.random.vonmises,
        {"NumPyro": _in_numpyro},
        in_numpy=lambda rng, kappa, size: rng.vonmises(0, kappa, size),
    ),
    "von Mises with its slope": Draws(
        "shape", _with_slope(so.random.vonmises), {"NumPyro, with none": _in_numpyro}
    ),
}


def _jobs(draws: Draws, given: list[np.ndarray], size: int) -> Iterator[tuple[str, Job]]:
    arrays, is_gpu = list(map(jnp.asarray, given)), jax.default_backend() == "gpu"
    for name, sampler in ({"ours": draws.ours} | (draws.in_jax if is_gpu else {})).items():
        run = jax.jit(lambda *xs, sampler=sampler: sampler(*xs, (size,)))
        yield name, Job(partial(run, jax.random.key(0), *arrays))
    if is_gpu and draws.in_torch and find_spec("torch"):
        import torch

        tensors = [torch.tensor(x, device="cuda").expand(size).contiguous() for x in given]
        call = partial(draws.in_torch, torch, *tensors)
        yield "PyTorch", Job(call, lambda _: torch.cuda.synchronize())
    if not is_gpu and draws.in_numpy:
        yield "NumPy", Job(partial(draws.in_numpy, RNG, *given, size))


def _cell(draws: Draws, given: list[np.ndarray], size: int) -> str:
    measured = rates(dict(_jobs(draws, given, size)), rounds=3)
    own = measured.pop("ours")
    rivals = sorted(measured.items(), key=lambda pair: -pair[1])
    listed = "; ".join(f"{name} {1e3 / rate:.3g} ({own / rate:.2f})" for name, rate in rivals)
    return f"{1e3 / own:.3g} | {listed}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(JOBS), help=", ".join(JOBS))
    parser.add_argument("--dtype", choices=["float32", "float64"], default="float32")
    parser.add_argument("--log2-size", type=int, default=LOG2_SIZES[jax.default_backend()])
    options = parser.parse_args()
    jax.config.update("jax_enable_x64", options.dtype == "float64")
    size = 2**options.log2_size
    print(
        f"{jax.devices()[0].device_kind}; JAX {jax.__version__}; {size:,} {options.dtype} draws\n"
    )
    print("| ms | ours | rivals (our speed-up) | one set of parameters | rivals |")
    print("|---|---|---|---|---|")
    for name in options.names:
        draws = JOBS[name]
        given = [PARAMETERS[kind](size).astype(options.dtype) for kind in draws.parameters.split()]
        medians = [np.array(np.quantile(x, 0.5, method="lower")) for x in given]
        print(
            f"| {name} | {_cell(draws, given, size)} | {_cell(draws, medians, size)} |", flush=True
        )


if __name__ == "__main__":
    main()
