"""Record what users of release 0.2.0 may have saved, for test_released.py.

It writes, beside itself, a manifest, pickles, and exported programs with their results. Run it with
that release (commit 0ebc594) installed, never a later build, and under the oldest JAX and NumPyro
that are supported, since JAX cannot read what a newer JAX exported.
"""

import json
import pickle
import re
from functools import partial
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np

import jax_specialops as so
from jax_specialops._core import backends
from jax_specialops._core.launch import describe
from jax_specialops._core.primitive import Function
from jax_specialops._core.signature import Kind
from jax_specialops._core.sources import Row
from jax_specialops.numpyro import Beta, Gamma, Normal, StudentT, Truncated

HERE = Path(__file__).resolve().parent
FUNCTIONS = {name: f for name in so.__all__ if callable(f := getattr(so, name))}
# They rise from each column to the next, as an interval's ends must.
COLUMNS = {
    "integer": [1, 2, 3, 6],
    "real0": [0.15, 0.3, 0.45, 0.6],
    "real1": [0.25, 0.4, 0.55, 0.7],
    "real2": [0.35, 0.5, 0.65, 0.8],
    "real3": [0.45, 0.6, 0.75, 0.9],
}


def _operands(function, columns):
    for i, kind in enumerate(function.arguments.values()):
        x = columns["integer" if kind is Kind.INTEGER else f"real{i}"]
        yield x * (2 + 1j) if kind is Kind.COMPLEX else x


def _launch(function, row, columns):
    """The row's bundle, or else a derivative in a parameter if it has one."""
    signature, operands = function.signature, list(_operands(function, columns))
    if function.name.endswith("_exp"):
        operands[-1] = -operands[-1]
    if function.name == "zeta":
        operands[0] = operands[0] + 2
    if "_closed" in row.name and function.name.startswith("matern"):
        operands[0] = jnp.full_like(operands[0], 1.5)
    if "_closed" in row.name and function.name.startswith("spherical"):
        operands[0] = jnp.minimum(operands[0], 3)
    given = [p for p in signature.up_to(3, signature.differentiable) if row.gives(signature, p)]
    wanted = row.bundle(signature)
    if not wanted:
        chosen = min(given, key=lambda p: (-min(sum(p.counts[:-1]), 1), abs(p.order - 2)))
        wanted = [p for p in given if p.counts == chosen.counts]
    outputs = {p: signature.dtype(p, columns["real0"].dtype) for p in wanted}
    options = dict.fromkeys(describe(row.name).options, 0.0)
    options |= {"clip": 0.5, "floor": 0.2, "threshold": 20.0}
    return list(row.run(signature, outputs, operands, options).values())


def rows(columns):
    """Each kernel once, as the first function that has it calls it."""
    results = {}
    for function in Function.by_primitive.values():
        for row in function.sources:
            if isinstance(row, Row) and row.name not in results:
                results[row.name] = _launch(function, row, columns)
    return results


def fused_sums(columns):
    x = (columns["real0"][:, None] * jnp.linspace(1, 9, 700, dtype=np.float32)).ravel()
    likelihood = so.fuse(lambda a, rate, x: so.log_gammaincc(a, rate * x).sum())
    product = so.fuse(lambda nu, x, y: so.matern(nu, abs(x[:, None] - y[None])) @ y)
    a, rate = columns["real3"][:2]
    return {
        "likelihood": jax.value_and_grad(likelihood, (0, 1))(a, rate, x),
        "product": product(a, x[:40], x),
    }


def tables(columns):
    p = jnp.linspace(0, 0.99, 2**18, dtype=np.float32)
    df = 8 * columns["real3"][0]
    quantile = so.tabulate(so.stdtrit, domain=(0, 1))
    chain = so.tabulate(lambda df, x: so.stdtr(df, 3 * x) * x)
    results = {
        "quantile": jax.jvp(lambda df: quantile(df, p), (df,), (jnp.ones_like(df),)),
        "chain": chain(df, p),
        "every_value": so.tabulate(so.stdtr)(df.astype(np.float16), p.astype(np.float16)),
    }
    return jax.tree.map(lambda x: x[::20_000].astype(np.float32), results)


def draws(columns):
    key, a = jax.random.key(0), 5 * columns["real0"]
    base = Gamma(a, 2 * a)
    return {
        "beta": so.random.beta(key, a, a[::-1], dtype=np.float32),
        "truncated": Truncated(base, low=columns["real1"]).log_prob(a + 1),
    }


PROGRAMS = [(rows, "float32"), (rows, "float64")]
PROGRAMS += [(program, "float32") for program in (fused_sums, tables, draws)]


def record(program, dtype):
    """Saves the program, its arguments and its results. Returns its name and its targets."""
    columns = {k: np.array(c, np.int32 if k == "integer" else dtype) for k, c in COLUMNS.items()}
    exported = jax.export.export(
        jax.jit(program), platforms=["cpu", "cuda"], disabled_checks=so.custom_call_checks()
    )(columns)
    results = np.concatenate([np.ravel(leaf) for leaf in jax.tree.leaves(exported.call(columns))])
    assert not np.isnan(results).any()
    name, serialized = f"{program.__name__}_{dtype}", np.frombuffer(exported.serialize(), np.uint8)
    np.savez_compressed(HERE / name, program=serialized, results=results, **columns)
    return name, set(re.findall(r"custom_call @(jax_specialops_\w+)", exported.mlir_module()))


def objects():
    """Each with the name of a method, its arguments and its result."""
    x = np.array([0.55, 0.7])
    distributions = [
        Normal(0.5, np.array([1.0, 2.0])),
        Gamma(2.5, 1.5),
        Beta(2.0, jnp.array([3.0, 4.0])),
        StudentT(4.0, 0.5, 2.0),
        Truncated(Normal(1.0, 2.0), low=0.0),
        Truncated(StudentT(4.0), high=jnp.array([1.0, 2.0])),
        Truncated(Beta(2.0, 3.0), 0.5, 0.9),
    ]
    wrapped = [Gamma(2.5, 1.5).expand([2]).to_event(1), distributions[4].mask(x > 0.6)]
    calls = [
        (so.fuse(so.kv), "__call__", (1.3, x)),
        (so.fuse(partial(so.gelu, approximate=False)), "__call__", (x,)),
        (so.tabulate(so.stdtrit, domain=(0, 1)), "__call__", (4.5, x)),
        (so.tabulate(so.jv, argnum=0), "__call__", (x, 2.0)),
        *((d, method, (x,)) for d in distributions for method in ("log_prob", "log_sf", "icdf")),
        *((d, "log_prob", (x,)) for d in wrapped),
    ]
    return [(o, name, given, np.asarray(getattr(o, name)(*given))) for o, name, given in calls]


def main():
    jax.config.update("jax_platforms", "cpu")
    jax.config.update("jax_enable_x64", True)
    # A program would otherwise hold the paths of the files that traced it.
    jax.config.update("jax_traceback_in_locations_limit", 0)
    called = dict(record(*row) for row in PROGRAMS)
    functions = FUNCTIONS | {f"random.{n}": getattr(so.random, n) for n in so.random.__all__}
    targets = set().union(*called.values())
    assert {backends.FUSED_TARGET, backends.FUSED_SUMS_TARGET, backends.LOOKUP_TARGET} < targets
    manifest = {
        "jax": jax.__version__,
        "programs": list(called),
        "modules": {name: function.__module__ for name, function in functions.items()},
        "targets": sorted(targets),
    }
    (HERE / "manifest.json").write_text(json.dumps(manifest, indent=1) + "\n")
    (HERE / "functions.pickle").write_bytes(pickle.dumps(functions))
    (HERE / "objects.pickle").write_bytes(pickle.dumps(objects()))


if __name__ == "__main__":
    main()
