"""Draw the manual's two charts and write its table of speeds, from the files in results/."""

import argparse
import json
import re
from pathlib import Path

import headline_chart
import jobs_chart
from harness.results import Results

RESULTS = Path(__file__).resolve().parent / "results"
DOCS = RESULTS.parents[1] / "docs"
SHOWN = [
    "gelu, exact",
    "log_ndtr",
    "gammaln",
    "betaln",
    "jv",
    "kv",
    "matern",
    "betainc",
    "gammaincinv",
    "stdtrit",
    "lambertw",
    "sici",
    "ellipkinc",
    "ellippi",
    "fermi_dirac",
    "hyp1f1, small parameters",
    "hyp2f1, small parameters",
    "wofz, complex",
    "hankel1_ratio, complex",
]
TABLE = re.compile(r"(?<=writes this table\. -->\n).*(?=<!-- End of the table)", re.DOTALL)


def _rounded(number: float) -> str:
    return f"{float(f'{number:.2g}'):g}"


def _row(label: str, gpu: Results, cpu: Results) -> str:
    row, rates = f"{label}, float32", gpu.elements_per_second
    peers = {name: rate for name, rate in gpu.peers[row].items() if name != "copy"}
    fastest = max(peers, key=peers.__getitem__, default=None)
    scipy = cpu.peers[row].get("SciPy")
    name, _, note = label.partition(", ")
    cells = [
        f"`{name}`{note and ', '}{note}",
        " / ".join(_rounded(rates[f"{label}, {dtype}"] / 1e9) for dtype in ("float32", "float64")),
        f"{_rounded(rates[row] / peers[fastest])} ({fastest})" if fastest else "none timed",
        *(_rounded(rates[row] / rates[f"{row}, {more}"]) for more in ("with gradient", "Hessian")),
        _rounded(cpu.elements_per_second[row] / scipy) if scipy else "",
    ]
    return f"| {' | '.join(cells)} |"


def table() -> str:
    gpu, cpu = (Results.load(RESULTS / f"functions-{label}.json") for label in ("h200", "epyc"))
    columns = [
        "function",
        "G elements/s, float32 / float64",
        "float32 speed over the fastest other library",
        "gradient",
        "Hessian",
        "CPU, over SciPy",
    ]
    head = [f"| {' | '.join(columns)} |", "|---" * len(columns) + "|"]
    return "\n".join([*head, *(_row(label, gpu, cpu) for label in SHOWN)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--docs", type=Path, default=DOCS, help="the folder of the manual")
    docs = parser.parse_args().docs
    page = docs / "performance.md"
    page.write_text(TABLE.sub(f"\n{table()}\n\n", page.read_text()))
    for name, chart in ("jobs", jobs_chart), ("headline", headline_chart):
        figure = chart.draw(json.loads((RESULTS / f"{name}-h200.json").read_text()))
        headline_chart.save(figure, docs / "images" / f"{name}.svg")


if __name__ == "__main__":
    main()
