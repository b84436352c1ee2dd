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
    "matern",
    "gammaincinv",
    "stdtrit",
    "lambertw",
    "sici",
    "ellipkinc",
    "wofz, complex",
]
TABLE = re.compile(r"(?<=writes this table\. -->\n).*(?=<!-- End of the table)", re.DOTALL)


def _rounded(number: float) -> str:
    return f"{float(f'{number:.2g}'):g}"


def _row(label: str, gpus: dict[str, Results], cpu: Results) -> str:
    row = f"{label}, float32"
    card, gpu = next(pair for pair in gpus.items() if row in pair[1].elements_per_second)
    rates = gpu.elements_per_second
    peers = {k: v for k, v in gpu.peers.get(row, {}).items() if k not in ("copy", "SciPy")}
    fastest = max(peers, key=peers.__getitem__, default=None)
    scipy = cpu.peers[row].get("SciPy")
    name, _, note = label.partition(", ")
    cells = [
        f"`{name}`{note and ', '}{note}",
        card,
        " / ".join(_rounded(rates[f"{label}, {dtype}"] / 1e9) for dtype in ("float32", "float64")),
        f"{_rounded(rates[row] / peers[fastest])} ({fastest})" if fastest else "none timed",
        _rounded(rates[row] / rates[f"{row}, with gradient"]),
        _rounded(cpu.elements_per_second[row] / scipy) if scipy else "",
    ]
    return f"| {' | '.join(cells)} |"


def table() -> str:
    gpus = {c: Results.load(RESULTS / f"functions-{c.lower()}.json") for c in ("H100", "H200")}
    cpu = Results.load(RESULTS / "functions-epyc.json")
    columns = [
        "function",
        "GPU",
        "G elements/s, float32 / float64",
        "float32 speed over the fastest other library",
        "gradient",
        "CPU, over SciPy",
    ]
    head = [f"| {' | '.join(columns)} |", "|---" * len(columns) + "|"]
    return "\n".join([*head, *(_row(label, gpus, cpu) for label in SHOWN)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--docs", type=Path, default=DOCS, help="the folder of the manual")
    docs = parser.parse_args().docs
    page = docs / "performance.md"
    page.write_text(TABLE.sub(f"\n{table()}\n\n", page.read_text()))
    for name, chart in ("jobs", jobs_chart), ("headline", headline_chart):
        figure = chart.draw(json.loads((RESULTS / f"{name}.json").read_text()))
        headline_chart.save(figure, docs / "images" / f"{name}.svg")


if __name__ == "__main__":
    main()
