"""Run the benchmarks on JAX's default device, and save what they print, for results/.

On a GPU several run side by side. They compile at once, and take turns on the card. Precompiling
float32 and float64 first saves most of the time.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

import jax
from cases import CASES
from harness.law_shapes import SHAPES
from harness.results import Results
from subjects import NAMES

HERE = Path(__file__).resolve().parent
IS_GPU = jax.default_backend() == "gpu"
# Each of these needs most of the card's memory, or an idle host.
ALONE = "jobs", "first_calls", "overheads"


def _parts(command: str, names: list[str], count: int) -> list[str]:
    count = count if IS_GPU else 1
    return [f"{command} {' '.join(names[i::count])}" for i in range(count)]


def benchmarks() -> dict[str, list[str]]:
    """By the name of its results, a benchmark's commands. {json} is a file that one writes."""
    functions, laws = list(dict.fromkeys(case.name for case in CASES)), list(SHAPES)
    dtypes = "" if IS_GPU else "--dtypes float32 float64"
    on_both = {
        "overheads": ["run.py mlp small"],
        "functions": _parts(f"run.py {dtypes} --json {{json}}", functions, 16),
        "models": ["models.py"],
        "inference": [f"inference.py --steps 100 --observations {'1e5' if IS_GPU else '2e4'}"],
        "laws": [
            "laws.py densities truncation noncentral",
            *_parts("laws.py methods hessians --laws", laws, 4),
        ],
        "draws": ["draws.py"],
        "orders": ["orders.py harmonics", "orders.py runs polynomials"],
        "tables": ["tables.py"],
    }
    on_a_gpu = {
        "first_calls": ["first_calls.py"],
        "jobs": ["jobs.py --json {json}"],
        "headline": ["headline.py --output {json}"],
        "fused": ["fused.py"],
        "slowest": _parts("slowest.py --candidates 36", NAMES, 12),
        "scaling": _parts("scaling.py --sizes 22 26 --dtype float32", NAMES, 12),
    }
    return on_both | (on_a_gpu if IS_GPU else {})


def _run(command: str, saved: Path) -> subprocess.CompletedProcess[str]:
    script, *arguments = (word.format(json=saved) for word in command.split())
    return subprocess.run(
        [sys.executable, HERE / script, *arguments], stdout=subprocess.PIPE, text=True
    )


def _save(stem: Path, texts: list[str], files: list[Path]) -> None:
    if len(files) > 1:
        Results.joined(list(map(Results.load, files))).save(stem.with_suffix(".json"))
    elif files:
        stem.with_suffix(".json").write_text(files[0].read_text())
    else:
        stem.with_suffix(".txt").write_text("\n".join(texts))


def measure(names: list[str], workers: int, output: Path, label: str) -> bool:
    """Whether every command succeeded."""
    commands, succeeded = benchmarks(), True
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(workers) as pool:
        files = {c: Path(scratch, str(i)) for i, c in enumerate(chain(*commands.values()))}
        runs = {c: pool.submit(_run, c, files[c]) for name in names for c in commands[name]}
        for name in names:
            ended = [runs[command].result() for command in commands[name]]
            written = [files[command] for command in commands[name] if files[command].exists()]
            _save(output / f"{name}-{label}", [run.stdout for run in ended], written)
            failures = sum(run.returncode != 0 for run in ended)
            print(f"{name}: {failures} of {len(ended)} commands failed", flush=True)
            succeeded &= not failures
    return succeeded


def main() -> None:
    known = list(benchmarks())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("label", help="the end of each file's name, such as h200")
    parser.add_argument("names", nargs="*", default=known, help=", ".join(known))
    parser.add_argument("--output", type=Path, default=HERE / "results")
    parser.add_argument("--workers", type=int, default=6 if IS_GPU else 1)
    options = parser.parse_intermixed_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"no benchmark for this device is named {', '.join(sorted(unknown))}")
    options.output.mkdir(parents=True, exist_ok=True)
    groups = [[name] for name in options.names if name in ALONE]
    groups.append([name for name in options.names if name not in ALONE])
    passed = [measure(group, options.workers, options.output, options.label) for group in groups]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
