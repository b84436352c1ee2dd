"""Measure the float32 speed and error of a few functions, ours and the peers', for the chart.

The inputs are those of run.py. The error is the worst over the first 2^20 of them whose result is a
normal number, against SciPy in float64. headline_chart.py draws the results.
"""

import argparse
import json
import os
from pathlib import Path
from typing import Any

# The peers need their share of the card.
os.environ.setdefault("XLA_PYTHON_CLIENT_MEM_FRACTION", "0.5")

import jax
import numpy as np
import peers
from cases import CASES
from harness.case import Case
from harness.throughput import inputs, jobs_for
from harness.timing import Job, own_turn, rates

NAMES = ["softplus", "digamma", "j0", "k0", "kv", "gammainc", "betainc", "betaincinv"]
RESULTS = Path(__file__).resolve().parent / "results" / "headline-h200.json"
CHECKED = 2**20


def _error(job: Job, true: np.ndarray) -> dict[str, float]:
    with own_turn():
        result = job.call()
        job.wait(result)
    got = np.array(result[: true.size].tolist(), np.float32)
    true = true[: got.size]
    counted = abs(true) >= np.finfo(np.float32).tiny
    ulps = (abs(got - true) / np.spacing(abs(true).astype(np.float32)))[counted]
    is_number = np.isfinite(ulps)
    return {"worst_ulps": ulps[is_number].max(), "share_not_finite": 1 - is_number.mean()}


def _measure(
    case: Case, libraries: dict[str, peers.Library], shrink: int
) -> dict[str, dict[str, float]]:
    arguments = inputs(case, "float32", shrink)
    wide = [np.asarray(a[:CHECKED], np.float64) if np.ndim(a) else a for a in arguments]
    true = case.peers["SciPy"](peers.SCIPY, *wide)
    jobs = jobs_for(case, arguments, libraries)
    del jobs["ours with gradient"], jobs["Hessian"]
    row = {}
    for name, rate in rates(jobs).items():
        figures = {"elements_per_second": rate} | (
            {} if name == "copy" else _error(jobs[name], true)
        )
        row[name] = {key: float(f"{figure:.3g}") for key, figure in figures.items()}
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=RESULTS)
    parser.add_argument("--smoke", action="store_true", help="tiny inputs, to see that it runs")
    options = parser.parse_args()
    if options.smoke and options.output == RESULTS:
        parser.error("--smoke needs an --output, or it would replace the published results")
    libraries = peers.installed(on_gpu=jax.default_backend() != "cpu")
    libraries.pop("SciPy", None)
    results: dict[str, Any] = {
        "device": jax.devices()[0].device_kind,
        "versions": {name: str(library.version) for name, library in libraries.items()},
        "reference": f"SciPy {peers.SCIPY.version}",
        "functions": {},
    }
    for name in NAMES:
        case = next(case for case in CASES if case.name == name)
        results["functions"][name] = _measure(case, libraries, 1024 if options.smoke else 1)
        print(name, results["functions"][name], flush=True)
    options.output.write_text(json.dumps(results, indent=1) + "\n")


if __name__ == "__main__":
    main()
