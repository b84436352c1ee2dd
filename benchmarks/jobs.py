"""Time whole jobs, as users write them, beside plain JAX and their targets. Prints Markdown."""

import argparse
import json
import os
from collections.abc import Iterator
from pathlib import Path

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

import jax
from harness.whole_job import HEADER, Measured, WholeJob, measure, row
from whole_jobs import FAMILIES

# The side of a square array.
SIDES = {"gpu": 8192, "cpu": 1024}


def _jobs(names: list[str], side: int) -> Iterator[WholeJob]:
    for name in names or FAMILIES:
        yield from FAMILIES[name](side)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of: {', '.join(FAMILIES)}")
    parser.add_argument("--smoke", action="store_true", help="tiny inputs, to see that it runs")
    parser.add_argument("--json", type=Path, metavar="FILE", help="save the measurements")
    options = parser.parse_args()
    if unknown := set(options.names) - set(FAMILIES):
        parser.error(f"nothing to time by the name of {', '.join(sorted(unknown))}")
    side = 8 if options.smoke else SIDES[jax.default_backend()]
    device = jax.devices()[0].device_kind
    print(f"{device}; JAX {jax.__version__}; {side**2:,} elements\n\n{HEADER}")
    jobs: dict[str, Measured] = {}
    for job in _jobs(options.names, side):
        jobs[job.label] = measure(job, rounds=1 if options.smoke else job.rounds)
        print(row(job, jobs[job.label]), flush=True)
        if options.json:  # After every row, so that an interrupted run keeps what it measured.
            results = {"device": device, "jax": jax.__version__, "elements": side**2, "jobs": jobs}
            options.json.write_text(json.dumps(results, indent=1) + "\n")


if __name__ == "__main__":
    main()
