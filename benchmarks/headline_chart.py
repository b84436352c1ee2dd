"""Draw the manual's chart of speed and error from the results of headline.py."""

import argparse
import json
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator

HERE = Path(__file__).resolve().parent
# Shapes differ too, for readers who cannot tell the colours apart.
STYLES: dict[str, dict[str, Any]] = {
    "ours": {"label": "jax_specialops", "color": "#c62828", "marker": "o", "markersize": 8},
    "JAX": {"label": "JAX", "color": "#0072b2", "marker": "s", "markersize": 5},
    "PyTorch": {"label": "PyTorch", "color": "#e69f00", "marker": "^", "markersize": 6},
    "CuPy": {"label": "CuPy", "color": "#009e73", "marker": "D", "markersize": 5},
    "Boost": {"label": "Boost.Math", "color": "#555555", "marker": "v", "markersize": 6},
}
LANE = 0.17


def draw(results: dict[str, Any]) -> Figure:
    figure = Figure(figsize=(8.4, 4.9), layout="constrained")
    speed, error = figure.subplots(1, 2, sharey=True)
    for row, measured in enumerate(results["functions"].values()):
        names = [name for name in STYLES if name in measured]
        for lane, name in enumerate(names):
            figures, y = measured[name], row + LANE * (lane - (len(names) - 1) / 2)
            speed.plot(figures["elements_per_second"] / 1e9, y, **STYLES[name])
            error.plot(figures["worst_ulps"], y, **STYLES[name])
            if share := figures["share_not_finite"]:
                error.annotate(
                    f"and {100 * share:.2g}% not finite",
                    (figures["worst_ulps"], y),
                    xytext=(-7, -2.5),
                    textcoords="offset points",
                    ha="right",
                    size=7.5,
                    color=STYLES[name]["color"],
                )
        for axes in (speed, error):
            axes.axhspan(row - 0.5, row + 0.5, color="white" if row % 2 else "#f1f1f1", lw=0)
    rows = len(results["functions"])
    speed.set_yticks(range(rows), results["functions"], family="monospace")
    speed.set(ylim=(rows - 0.5, -0.5), xscale="log", xlabel="G elements/s (right is better)")
    speed.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    error.set(xscale="log", xlabel="worst error in ulps (left is better)")
    error.xaxis.set_major_locator(LogLocator(numticks=9))
    for axes in (speed, error):
        axes.grid(axis="x", color="#d5d5d5", linewidth=0.6)
        axes.tick_params(which="both", length=0)
        axes.spines[:].set_visible(False)
    shown = [STYLES[name] for name in ["ours", *results["versions"]]]
    figure.legend(
        handles=[Line2D([], [], linestyle="", **style) for style in shown],
        loc="outside upper center",
        ncols=len(shown),
        frameon=False,
        title=f"float32 on {results['device']}",
    )
    return figure


def save(figure: Figure, path: Path) -> None:
    # The same results give the same file.
    with mpl.rc_context({"svg.hashsalt": "headline"}):
        figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=Path, default=HERE / "results" / "headline-h200.json")
    parser.add_argument("--output", type=Path, default=HERE.parent / "docs/images/headline.svg")
    options = parser.parse_args()
    save(draw(json.loads(options.results.read_text())), options.output)


if __name__ == "__main__":
    main()
