"""Record what users of release 0.1.0 may have saved, for test_released.py.

It writes, beside itself, a manifest, a pickle of every function, and exported programs with their
results. Run it with that release (commit 562d45f) installed, never a later build, and under the
oldest JAX that is supported, since JAX cannot read what a newer JAX exported.
"""

import inspect
import json
import pickle
import re
from functools import partial
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np

import jax_specialops as so
from jax_specialops import _backends

HERE = Path(__file__).resolve().parent
FUNCTIONS = {
    name: function
    for name in so.__all__
    if "._" not in getattr(function := getattr(so, name), "__module__", "._")
}
COLUMNS = {
    "integer": [0, 1, 3, 6],
    "first": [0.6, 2.25, 4.0, 7.5],
    "second": [1.5, 0.75, 3.0, 5.25],
    "unit": [0.15, 0.4, 0.7, 0.9],
    "wide": [0.3, 1.9, 6.25, 9.5],
}
ON_THE_UNIT_INTERVAL = re.compile(r"beta|inv$|it$|^ellip")


def operands(name, columns):
    """The function's array arguments, with the variable last."""
    parameters = inspect.signature(FUNCTIONS[name]).parameters.values()
    required = [p.name for p in parameters if p.default is p.empty or p.name == "beta"]
    others = ["integer"] if required[0] == "n" else ["first", "second"][: len(required) - 1]
    variable = "unit" if ON_THE_UNIT_INTERVAL.search(name) else "wide"
    return [columns[key] for key in [*others, variable]]


def for_each_function(transform):
    def program(columns):
        return {name: transform(f, *operands(name, columns)) for name, f in FUNCTIONS.items()}

    program.__name__ = transform.__name__
    return program


def _reals(arguments):
    return tuple(i for i, a in enumerate(arguments) if jnp.issubdtype(a.dtype, jnp.floating))


@for_each_function
def values(function, *arguments):
    return function(*arguments)


@for_each_function
def gradients(function, *arguments):
    return function(*arguments), jax.vmap(jax.jacrev(function, _reals(arguments)))(*arguments)


@for_each_function
def slopes_at_scalar_parameters(function, *arguments):
    *parameters, x = arguments
    return jax.jvp(partial(function, *(p[2] for p in parameters)), (x,), (jnp.ones_like(x),))


@for_each_function
def hessians(function, *arguments):
    return jax.vmap(jax.hessian(function, _reals(arguments)))(*arguments)


def options_and_parts(columns):
    x, unit = columns["wide"], columns["unit"]
    # Each program keeps only the outputs of airy that it uses. No two calls may share their x.
    parts = [0, 1, 2, 3, slice(2), slice(2, 4)]
    return {
        "softplus": so.softplus(x, 2.0, threshold=3.0),
        "logit": so.logit(unit, eps=0.2),
        "clipped_exp": so.clipped_exp(x, clip=2.0),
        "clipped_log": so.clipped_log(x, floor=1.0),
        "clipped_sigmoid": so.clipped_sigmoid(x, clip=2.0),
        "lambertw": so.lambertw(-unit / 4, k=-1),
        "airy": [so.airy(x - shift)[part] for shift, part in enumerate(parts)],
    }


def broadcast(columns):
    return {
        "kv": so.kv(columns["first"][:, None], columns["wide"]),
        "gammainc": jax.vmap(jax.grad(so.gammainc))(columns["first"], columns["wide"]),
        "softplus": so.softplus(columns["wide"], 2.0),
    }


def fused(columns):
    mish = so.fuse(lambda x, beta: x * so.tanh(so.softplus(x, beta)))
    return {"mish": mish(columns["wide"], columns["first"][:, None])}


# The program, its dtype, and the length of its columns.
PROGRAMS = [
    (values, "float16", "4"),
    (values, "float32", "4"),
    (values, "float64", "4"),
    (gradients, "float32", "4"),
    (gradients, "float64", "4"),
    (slopes_at_scalar_parameters, "float32", "4"),
    (hessians, "float32", "4"),
    (hessians, "float64", "4"),
    (options_and_parts, "float32", "4"),
    (broadcast, "float64", "size"),
    (fused, "float32", "4"),
]


def record(program, dtype, length):
    """Saves the program, its arguments and its results. Returns its name and its targets."""
    columns = {k: np.array(c, np.int32 if k == "integer" else dtype) for k, c in COLUMNS.items()}
    shape = jax.export.symbolic_shape(length)
    types = {key: jax.ShapeDtypeStruct(shape, column.dtype) for key, column in columns.items()}
    exported = jax.export.export(
        jax.jit(program), platforms=["cpu", "cuda"], disabled_checks=so.custom_call_checks()
    )(types)
    results = np.concatenate([np.ravel(leaf) for leaf in jax.tree.leaves(exported.call(columns))])
    assert not np.isnan(results).any()
    name, serialized = f"{program.__name__}_{dtype}", np.frombuffer(exported.serialize(), np.uint8)
    np.savez_compressed(HERE / name, program=serialized, results=results, **columns)
    return name, set(re.findall(r"custom_call @(jax_specialops_\w+)", exported.mlir_module()))


def main():
    jax.config.update("jax_platforms", "cpu")
    jax.config.update("jax_enable_x64", True)
    # A program would otherwise hold the paths of the files that traced it.
    jax.config.update("jax_traceback_in_locations_limit", 0)
    called = dict(record(*row) for row in PROGRAMS)
    targets = set(_backends.cpu.targets())
    assert set().union(*called.values()) == {*targets, _backends.FUSED_TARGET}
    manifest = {
        "jax": jax.__version__,
        "programs": list(called),
        "modules": {name: function.__module__ for name, function in FUNCTIONS.items()},
        "targets": sorted(targets),
    }
    (HERE / "manifest.json").write_text(json.dumps(manifest, indent=1) + "\n")
    (HERE / "functions.pickle").write_bytes(pickle.dumps(FUNCTIONS))


if __name__ == "__main__":
    main()
