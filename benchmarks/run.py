"""Time jax_specialops beside a copy and its peers on JAX's default device. Prints Markdown."""

import argparse
import itertools
import os

# The peers need their share of the card.
os.environ.setdefault("XLA_PYTHON_CLIENT_MEM_FRACTION", "0.5")

import jax
import numpy as np
import overheads
import peers
import throughput
from cases import CASES

DTYPES = ["float32", "float64", "bfloat16"]


def main() -> None:
    known = [*dict.fromkeys(case.name for case in CASES), "mlp"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=known, help=f"any of: {', '.join(known)}")
    parser.add_argument("--dtypes", nargs="+", choices=DTYPES, default=DTYPES)
    parser.add_argument("--smoke", action="store_true", help="tiny inputs, to see that it runs")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"nothing to time by the name of {', '.join(sorted(unknown))}")
    jax.config.update("jax_enable_x64", True)
    np.seterr(divide="ignore")  # SciPy has no logarithmic forms, and its values underflow.
    shrink = 1024 if options.smoke else 1
    cases = [case for case in CASES if case.name in options.names]
    libraries = peers.installed(on_gpu=jax.default_backend() != "cpu")
    versions = ", ".join(f"{name} {library.version}" for name, library in libraries.items())
    print(f"{jax.devices()[0].device_kind}; {versions}")
    for line in itertools.chain(
        overheads.small_calls(cases) if cases else (),
        throughput.table(cases, options.dtypes, libraries, shrink) if cases else (),
        overheads.training_step(shrink) if "mlp" in options.names else (),
    ):
        print(line, flush=True)


if __name__ == "__main__":
    main()
