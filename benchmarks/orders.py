"""Time the harmonics, `all_orders` and polynomials, on JAX's default device. Prints Markdown.

Each is beside the time to write its result, or for one polynomial to copy it. e3nn and
sphericart join in where they are installed, and SciPy on a CPU.
"""

import argparse
import os
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

import jax
import jax.numpy as jnp
import numpy as np
from harness.timing import Job, rates
from scipy import special

import jax_specialops as so

RNG = np.random.default_rng(0)
IS_GPU = jax.default_backend() == "gpu"
Row = tuple[str, dict[str, Job]]


def _job(function: Callable[..., Any], *arguments: Any) -> Job:
    return Job(partial(jax.jit(function), *map(jnp.asarray, arguments)))


def _writing(function: Callable[..., Any], x: Any) -> Job:
    result = jax.eval_shape(function, x)
    return _job(lambda c: jnp.full(result.shape, c, result.dtype), 1.0)


def _backward(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda x, cotangent: jax.vjp(function, x)[1](cotangent)[0]


def _on_forces(function: Callable[..., Any]) -> Callable[..., Any]:
    return jax.grad(lambda *both: (_backward(function)(*both) ** 2).sum(), 1)


def harmonics(fewer: int) -> Iterator[Row]:
    for degree, log2_size in (3, 22), (8, 20), (16, 18), (100, 13):
        xyz = np.float32(RNG.normal(size=(max(2**log2_size >> fewer, 1), 3)))
        weights = jnp.ones((len(xyz), (degree + 1) ** 2))
        ways: dict[str, Any] = {"ours": partial(so.real_harmonics, degree)}
        if find_spec("e3nn_jax") and degree <= 8:
            import e3nn_jax as e3nn

            ways["e3nn"] = lambda x, top=degree: e3nn.sh(range(top + 1), x, True, "integral")
        forward = {name: _job(way, xyz) for name, way in ways.items()}
        if find_spec("sphericart") and not IS_GPU:
            import sphericart

            forward["sphericart"] = Job(partial(sphericart.SphericalHarmonics(degree).compute, xyz))
        label = f"degree {degree}, {len(xyz):,} points"
        yield label, forward | {"writing": _writing(ways["ours"], xyz)}
        for step, wrap in ("backward", _backward), ("training on forces", _on_forces):
            yield f"{label}, {step}", {n: _job(wrap(way), xyz, weights) for n, way in ways.items()}
    xyz, coefficients = np.float32(RNG.normal(size=(2**17 >> fewer, 3))), jnp.ones(201**2)
    label = f"a series of degree 200, {len(xyz):,} points"
    yield label, {"ours": _job(so.harmonic_series, coefficients, xyz)}
    for i, name in enumerate(["coefficients", "points"]):
        gradient = jax.grad(lambda *a: so.harmonic_series(*a).sum(), i)
        yield f"{label}, gradient in the {name}", {"ours": _job(gradient, coefficients, xyz)}


def runs(fewer: int) -> Iterator[Row]:
    for name, others, high in [
        ("eval_legendre", (0,), 1),
        ("eval_jacobi", (0, 0.5, 1.5), 1),
        ("hermite_function", (0,), 9),
        ("spherical_jn", (0,), 30),
        ("jv", (0.3,), 30),
        ("kv", (0.3,), 30),
        ("log_iv", (0.3,), 30),
        ("expn", (1,), 30),
        ("jv_ratio", (0.5,), 30 + 3j),
    ]:
        for count in 32, 256:
            x = jnp.asarray(RNG.uniform(0.01, 1, (2**27 >> fewer) // count) * high)
            ours = partial(so.all_orders(getattr(so, name), count), *others)
            singly = partial(getattr(so, name), others[0] + jnp.arange(count), *others[1:])
            jobs = {"ours": _job(ours, x), "writing": _writing(ours, x)}
            yield (
                f"`{name}`, {count} orders of {x.size:,} {x.dtype}",
                jobs | {"singly": _job(singly, x[:, None])},
            )


def polynomials(fewer: int) -> Iterator[Row]:
    degree = 10 if IS_GPU else 100
    x = np.float32(RNG.uniform(-1, 1, 2**26 >> fewer))
    cases = {
        "eval_chebyt": (),
        "eval_hermite": (),
        "eval_gegenbauer": (1.5,),
        "eval_genlaguerre": (1.5,),
        "eval_jacobi": (0.5, 1.5),
    }
    for name, parameters in cases.items():
        jobs = {"ours": _job(partial(getattr(so, name), degree, *parameters), x)}
        rival = Job(partial(getattr(special, name), degree, *parameters, x))
        yield (
            f"`{name}`, degree {degree}, {x.size:,} points",
            jobs | ({"a copy": _job(jnp.negative, x)} if IS_GPU else {"SciPy": rival}),
        )


PARTS = {part.__name__: part for part in (harmonics, runs, polynomials)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), help=", ".join(PARTS))
    parser.add_argument(
        "--fewer", type=int, default=0 if IS_GPU else 5, help="halve each size this often"
    )
    options = parser.parse_args()
    print(f"{jax.devices()[0].device_kind}; JAX {jax.__version__}; float32\n")
    print("| ms | ours | others (our speed over theirs) |\n|---|---|---|")
    for part in options.parts:
        for label, jobs in PARTS[part](options.fewer):
            measured = rates(jobs, rounds=3)
            own = measured.pop("ours")
            others = "; ".join(
                f"{n} {1e3 / rate:.3g} ({own / rate:.2f})" for n, rate in measured.items()
            )
            print(f"| {label} | {1e3 / own:.3g} | {others} |", flush=True)


if __name__ == "__main__":
    main()
