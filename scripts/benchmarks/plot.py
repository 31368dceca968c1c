"""Draws error against fit time, one panel per data set, or the learning curve. Arguments: RESULTS IMAGE."""

import math
import sys
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from . import results
from .datasets import CURVE
from .learners import PEERS
from .tables import METRIC_NAMES

COLUMNS = 4
PEER_MARKERS = dict(zip(PEERS, "s^PDv", strict=True))


def draw(grid: results.Grid, title: str, image: Path) -> None:
    names = results.data_names(grid)
    columns = min(COLUMNS, len(names))
    rows = math.ceil(len(names) / columns)
    figure = Figure(figsize=(max(6, 3 * columns), 2.4 * rows + 1), layout="constrained")
    handles = {}
    for position, data in enumerate(names, 1):
        axes = figure.add_subplot(rows, columns, position, title=data, xscale="log", xlabel="fit time (s)")
        times = []
        for colour, (learner, by_data) in enumerate(grid.items()):
            if result := by_data.get(data):
                error = 100 * result.error if result.metric == "errorRate" else result.error
                marker = PEER_MARKERS.get(learner, "o")
                handles[learner] = axes.scatter(result.fit_seconds, error, s=55, color=f"C{colour}", marker=marker)
                axes.set_ylabel(METRIC_NAMES[result.metric])
                times.append(result.fit_seconds)
        axes.set_xlim(min(times) / 2.5, max(times) * 2.5)
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.margins(y=0.15)
        axes.set_axisbelow(True)
        axes.grid(color="0.92")
    figure.suptitle(title)
    figure.legend(handles.values(), handles.keys(), loc="outside lower center", ncols=2 * columns, frameon=False)
    figure.savefig(image, dpi=110)


def draw_curve(grid: results.Grid, image: Path) -> None:
    figure = Figure(figsize=(6.4, 4.2), layout="constrained")
    axes = figure.add_subplot(xscale="log", yscale="log", xlabel="training rows", ylabel="excess log loss")
    names = results.data_names(grid)
    for learner, by_data in grid.items():
        ran = [name for name in names if name in by_data]
        style = {"marker": PEER_MARKERS.get(learner, "o"), "linestyle": "--" if learner in PEERS else "-"}
        axes.plot([int(name) for name in ran], [by_data[name].error for name in ran], label=learner, **style)
    axes.set_xticks([int(name) for name in names], [f"{int(name):,}" for name in names])
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 1.5, 2, 3, 4, 5, 7)))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.grid(color="0.92")
    axes.legend(frameon=False)
    axes.set_title("Error against rows, on a generated noisy table")
    figure.savefig(image, dpi=110)


if __name__ == "__main__":
    (suite, split, threads), latest = results.load(Path(sys.argv[1])).popitem()
    if suite == CURVE:
        draw_curve(latest, Path(sys.argv[2]))
    else:
        draw(latest, f"Error on the {split} rows against fit time (threads: {threads})", Path(sys.argv[2]))
