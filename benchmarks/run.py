"""Time jax_specialops beside a copy and its peers on JAX's default device. Prints Markdown."""

import argparse
import itertools
import os
from pathlib import Path

# The peers need their share of the card.
os.environ.setdefault("XLA_PYTHON_CLIENT_MEM_FRACTION", "0.5")

import jax
import numpy as np
import peers
from cases import CASES
from harness import overheads, throughput
from harness.results import Results

DTYPES = ["float32", "float64", "bfloat16"]
# The second is of the functions that are named with it, or else of all.
OVERHEADS = "mlp", "small"


def main() -> None:
    known = [*dict.fromkeys(case.name for case in CASES), *OVERHEADS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(known)}")
    parser.add_argument("--dtypes", nargs="+", choices=DTYPES, default=DTYPES)
    parser.add_argument("--smoke", action="store_true", help="tiny inputs, to see that it runs")
    parser.add_argument("--no-peers", action="store_true", help="only our throughput, briefly")
    parser.add_argument("--json", type=Path, metavar="FILE", help="save the rates")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"nothing to time by the name of {', '.join(sorted(unknown))}")
    if options.no_peers and set(OVERHEADS) & set(options.names):
        parser.error("mlp and small are timed beside JAX, so they cannot go with --no-peers")
    jax.config.update("jax_enable_x64", True)
    np.seterr(divide="ignore")  # SciPy has no logarithmic forms, and its values underflow.
    shrink = 1024 if options.smoke else 1
    names = options.names or known
    cases = [case for case in CASES if case.name in names]
    libraries = {} if options.no_peers else peers.installed(on_gpu=jax.default_backend() != "cpu")
    versions = ", ".join(f"{name} {library.version}" for name, library in libraries.items())
    device = jax.devices()[0].device_kind
    print(f"{device}; {versions or f'JAX {jax.__version__}'}")
    results = Results(device + ", tiny inputs" * options.smoke)
    results.versions = {name: str(library.version) for name, library in libraries.items()}
    for line in itertools.chain(
        overheads.small_calls(cases or CASES) if "small" in names and libraries else (),
        throughput.table(cases, options.dtypes, libraries, shrink, results) if cases else (),
        overheads.training_step(shrink) if "mlp" in names and libraries else (),
    ):
        print(line, flush=True)
        if options.json:  # After every row, so that an interrupted run keeps what it measured.
            results.save(options.json)


if __name__ == "__main__":
    main()
