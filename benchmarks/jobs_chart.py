"""The manual's chart of whole jobs, from the results of jobs.py."""

from typing import Any

from headline_chart import STYLES
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator

SHOWN = [
    "logistic log-likelihood, with gradient",
    "Rice log-likelihood, with gradient",
    "negative binomial log-likelihood, with gradient",
    "censored gamma log-likelihood, with gradient",
    "Matérn 5/2 matrix times a vector, 65,536 points",
    "Matérn 5/2 matrix times a vector, 65,536 points, with gradient",
    "bfloat16 exact gelu, built in",
    "bfloat16 SwiGLU",
    "bfloat16 snake, an alpha per channel, backward pass",
]


def draw(results: dict[str, Any]) -> Figure:
    figure = Figure(figsize=(9.4, 4.3), layout="constrained")
    axes = figure.subplots()
    times = [[results["jobs"][job][way]["ms"] for way in ("ours", "JAX")] for job in SHOWN]
    ratios = [theirs / ours for ours, theirs in times]
    axes.barh(SHOWN, [ratio - 1 for ratio in ratios], 0.62, left=1, color=STYLES["ours"]["color"])
    for row, (ratio, (ours, theirs)) in enumerate(zip(ratios, times, strict=True)):
        text = f"{ratio:.2g}\N{MULTIPLICATION SIGN}   {ours:.3g} ms, JAX {theirs:.3g}"
        axes.text(max(ratio, 1) * 1.06, row, text, va="center", size=8.5)
    axes.axvline(1, color="#555555", linewidth=0.8)
    axes.set(xscale="log", xlim=(0.8, 9 * max(ratios)), ylim=(len(SHOWN) - 0.5, -0.5))
    axes.set_xticks([1, 2, 5, 10, 20, 50])
    axes.set_xlabel("speed over plain JAX")
    axes.set_title(f"{results['device']}, JAX {results['jax']}", size=10)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.xaxis.set_minor_locator(NullLocator())
    axes.tick_params(length=0, labelsize=9)
    axes.spines[:].set_visible(False)
    return figure
