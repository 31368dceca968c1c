"""Results as Markdown."""

from collections.abc import Callable, Sequence

from .datasets import AUC_ERROR, EXCESS_LOG_LOSS, LOG_LOSS
from .learners import LIKE_FOR_LIKE, PEERS
from .results import Grid, Result, data_names
from .targets import TARGETS, Target, error_ratio

METRIC_NAMES = {
    "errorRate": "% wrong",
    "rmse": "RMSE",
    "mae": "MAE",
    AUC_ERROR: "1 − AUC",
    LOG_LOSS: "log loss",
    EXCESS_LOG_LOSS: "excess log loss",
}


def markdown(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(line) + " |" for line in lines)


def render(grid: Grid, split: str, threads: int) -> str:
    parts = [
        f"## On the {split} rows, with {threads} {'thread' if threads == 1 else 'threads'}",
        "### Error",
        _errors(grid),
        "### Fit time (s)",
        measures(grid, lambda result: f"{result.fit_seconds:.1f}"),
        "### Scoring time (s)",
        measures(grid, lambda result: f"{result.score_seconds:.2f}"),
        "### Peak resident memory (MB)",
        measures(grid, lambda result: f"{result.peak_mb:,.0f}"),
    ]
    if rows := _target_rows(grid):
        header = ["Learner", "What", "Ratio", "Must", "Goal", "Reached", "Sets"]
        parts += ["### Targets", "Ratios are geometric means over the sets.", markdown(header, rows)]
    return "\n\n".join([*parts, *scalar_notes(grid)])


def scalar_notes(grid: Grid) -> list[str]:
    scalar = [f"{name} on {data}" for name in grid for data in grid[name] if grid[name][data].simd is False]
    return [f"The vector path did not run for {', '.join(scalar)}."] if scalar else []


def _cells(grid: Grid, data: str, cell: Callable[[Result], str]) -> list[str]:
    return [cell(results[data]) if data in results else "" for results in grid.values()]


def measures(grid: Grid, cell: Callable[[Result], str]) -> str:
    return markdown(["Data", *grid], [[data, *_cells(grid, data, cell)] for data in data_names(grid)])


def _errors(grid: Grid) -> str:
    """The lowest error of each set is bold. The last columns divide our first learner's error by each peer's."""
    ours = next((name for name in grid if name not in PEERS and name != LIKE_FOR_LIKE), None)
    peers = [name for name in grid if name in PEERS] if ours else []
    rows = []
    for data in data_names(grid):
        ran = {name: results[data] for name, results in grid.items() if data in results}
        best = min(ran.values(), key=lambda result: result.error)
        errors = [error_cell(ran[name], best) if name in ran else "" for name in grid]
        ratios = [error_ratio(ran[ours], ran[peer]) if ours in ran and peer in ran else None for peer in peers]
        rows.append([data, METRIC_NAMES[best.metric], *errors, *(f"{ratio:.3f}" if ratio else "" for ratio in ratios)])
    return markdown(["Data", "Measure", *grid, *(f"{ours} / {peer}" for peer in peers)], rows)


def error_cell(result: Result, best: Result) -> str:
    value = 100 * result.error if result.metric == "errorRate" else result.error
    text = f"{value:,.0f}" if value >= 1000 else f"{value:.4g}"
    return f"**{text}**" if result.error == best.error else text


def _target_rows(grid: Grid) -> list[list[str]]:
    return [
        _target_row(grid, learner, target, ratios)
        for learner in grid
        for target in TARGETS
        if learner not in PEERS
        and target.like_for_like == (learner == LIKE_FOR_LIKE)
        and (ratios := target.ratios(grid, learner))
    ]


def _target_row(grid: Grid, learner: str, target: Target, ratios: dict[str, float]) -> list[str]:
    value = target.summarize(ratios)
    reached = "goal" if target.reaches(value, target.goal) else "must" if target.reaches(value, target.must) else "no"
    sets = max(ratios, key=ratios.__getitem__) if target.worst_set else str(len(ratios))
    if missing := [data for data in data_names(grid) if target.counts(data) and data not in ratios]:
        sets += f", without {', '.join(missing)}"
    if target.is_speed and any(grid[learner][data].run != grid[target.peer][data].run for data in ratios):
        sets += " (times from different runs)"
    sign, unit = ("≥", "×") if target.is_speed else ("≤", "")
    levels = [f"{sign} {level:g}{unit}" for level in (target.must, target.goal)]
    return [learner, target.what, f"{value:.3f}{unit}", *levels, reached, sets]
