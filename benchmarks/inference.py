"""Time a whole NUTS run and a whole SVI run of one NumPyro model, plain and fused."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import numpyro
import numpyro.distributions as dist
from harness.timing import own_turn
from jax import Array
from numpyro.infer import MCMC, NUTS, SVI, Trace_ELBO
from numpyro.infer.autoguide import AutoNormal
from numpyro.infer.util import initialize_model

import jax_specialops as so

FEATURES, GROUPS = 8, 50
Wrap = Callable[[Any], Any]


def model(x: Array, group: Array, counts: Array) -> None:
    """Negative binomial regression with an intercept for each group, in NumPyro's own classes."""
    w = numpyro.sample("w", dist.Normal().expand([FEATURES]))
    intercept = numpyro.sample("intercept", dist.Normal(2, 1).expand([GROUPS]))
    concentration = numpyro.sample("concentration", dist.LogNormal(1, 1))
    mean = jnp.exp(x @ w + intercept[group])
    numpyro.sample("counts", dist.NegativeBinomial2(mean, concentration), obs=counts)


def nuts(wrap: Wrap, steps: int, key: Array, *data: Array) -> Array:
    start = initialize_model(key, model, model_args=data)
    kernel = NUTS(potential_fn=wrap(start.potential_fn))
    mcmc = MCMC(
        kernel,
        num_warmup=steps,
        num_samples=steps,
        postprocess_fn=start.postprocess_fn,
        progress_bar=False,
    )
    mcmc.run(key, init_params=start.param_info.z)
    return mcmc.get_samples()["concentration"].mean()


def variational(wrap: Wrap, steps: int, key: Array, *data: Array) -> Array:
    guide = AutoNormal(model)
    svi = SVI(model, guide, numpyro.optim.Adam(0.02), Trace_ELBO())
    update = wrap(svi.update)
    state, _ = jax.lax.scan(lambda s, _: update(s, *data), svi.init(key, *data), length=10 * steps)
    return guide.median(svi.get_params(state))["concentration"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--observations", type=float, default=1e5)
    parser.add_argument("--steps", type=int, default=200, help="draws, and as many to warm up")
    options, rng = parser.parse_args(), np.random.default_rng(0)
    n = int(options.observations)
    x, group = rng.normal(size=(n, FEATURES)), rng.integers(0, GROUPS, n)
    mean = np.exp(x @ rng.normal(0, 0.2, FEATURES) + rng.normal(2, 0.5, GROUPS)[group])
    data = jax.device_put(
        [np.float32(x), np.int32(group), np.int32(rng.negative_binomial(3, 3 / (3 + mean)))]
    )
    print(f"{jax.devices()[0].device_kind}, {n:,} observations. The concentration is 3.\n")
    print("| run | way | seconds to compile | to run | concentration |\n" + "|---" * 5 + "|")
    for name, run in {"NUTS": nuts, "SVI": variational}.items():
        ways: dict[str, Wrap] = {"plain": lambda f: f, "fused": so.fuse}
        for way, wrap in ways.items():
            arguments, start = (jax.random.key(0), *data), time.perf_counter()
            program = jax.jit(partial(run, wrap, options.steps)).lower(*arguments).compile()
            compiling = time.perf_counter() - start
            with own_turn():
                start = time.perf_counter()
                found = float(program(*arguments))
                times = f"{compiling:.1f} | {time.perf_counter() - start:.2f}"
            print(f"| {name} | {way} | {times} | {found:.3f} |", flush=True)


if __name__ == "__main__":
    main()
