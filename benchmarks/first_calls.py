"""Time first calls on a GPU, each in a process of its own, with an empty cache and a full one.

A call is on 2^16 float32 elements, with its derivatives in every argument, and its time includes
tracing. The stack is what the driver then reserves for each thread. Prints Markdown.
"""

import argparse
import ctypes
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from typing import Any

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

import jax
import jax.numpy as jnp

import jax_specialops as so

# A function, and how many arguments it takes.
FUNCTIONS: dict[str, tuple[Callable[..., Any], int]] = {
    "hyp2f1": (so.hyp2f1, 4),
    "hyp1f1": (so.hyp1f1, 3),
    "jv": (so.jv, 2),
    "kv": (so.kv, 2),
    "betaincinv": (so.betaincinv, 3),
    "gammainc": (so.gammainc, 2),
    "softplus": (so.softplus, 2),
    "fused_mish": (so.fuse(lambda x, beta: x * so.tanh(so.softplus(x, beta))), 2),
    "fused_kv_betainc": (so.fuse(lambda a, x: so.kv(a, x) * so.betainc(a, a, x)), 2),
}
DERIVATIVES: dict[str, Any] = {"value_and_grad": jax.value_and_grad, "hessian": jax.hessian}
_CU_LIMIT_STACK_SIZE = 0


def _stack_bytes() -> int:
    driver, context, size = ctypes.CDLL("libcuda.so.1"), ctypes.c_void_p(), ctypes.c_size_t()
    if status := (
        driver.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0)
        or driver.cuCtxSetCurrent(context)
        or driver.cuCtxGetLimit(ctypes.byref(size), _CU_LIMIT_STACK_SIZE)
    ):
        raise RuntimeError(f"asking for the stack's size gave CUDA error {status}")
    return size.value


def _call_once(name: str, derivative: str) -> None:
    function, count = FUNCTIONS[name]
    x = jnp.linspace(0.1, 0.9, 2**16, dtype=jnp.float32)
    jax.block_until_ready(jnp.sin(x))  # Starts the backend and XLA's compiler.
    start = time.perf_counter()
    call = jax.jit(jax.vmap(DERIVATIVES[derivative](function, tuple(range(count)))))
    jax.block_until_ready(call(*[x] * count))
    print(time.perf_counter() - start, _stack_bytes())


def _row(name: str, derivative: str) -> str:
    with tempfile.TemporaryDirectory() as directory:
        command = [sys.executable, __file__, name, "--once", derivative]
        # The driver has a cache of its own.
        settings = os.environ | {"SPECIALOPS_CACHE_DIR": directory, "CUDA_CACHE_DISABLE": "1"}
        (cold, stack), (warm, _) = (
            map(float, subprocess.check_output(command, env=settings).split()) for _ in range(2)
        )
    return f"| `{name}` | `{derivative}` | {cold:.2f} | {warm:.2f} | {stack:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(FUNCTIONS), help=", ".join(FUNCTIONS))
    parser.add_argument("--workers", type=int, default=6, help="how many run side by side")
    parser.add_argument("--once", choices=DERIVATIVES, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.names) - set(FUNCTIONS):
        parser.error(f"nothing to time by the name of {', '.join(sorted(unknown))}")
    if jax.default_backend() != "gpu":
        parser.error("only a GPU's kernels are compiled at first use, and JAX sees none")
    if options.once:
        return _call_once(options.names[0], options.once)
    print(f"{jax.devices()[0].device_kind}; JAX {jax.__version__}; {options.workers} at once\n")
    print("| function | under | empty cache, s | cached, s | stack, bytes |\n" + "|---" * 5 + "|")
    with ThreadPoolExecutor(options.workers) as pool:
        for row in pool.map(lambda pair: _row(*pair), product(options.names, DERIVATIVES)):
            print(row, flush=True)


if __name__ == "__main__":
    main()
