"""The business tables and the learning curve as Markdown: localsvm against LightGBM and CatBoost."""

from collections.abc import Mapping
from statistics import geometric_mean

from .datasets import CURVE
from .learners import BOOSTERS
from .results import Grid, Result, data_names
from .tables import METRIC_NAMES, error_cell, markdown, measures, scalar_notes
from .targets import error_ratio, fit_speedup

BETTER = "better booster"


def render(grid: Grid, suite: str, split: str, threads: int) -> str:
    references = {name: grid[name] for name in BOOSTERS if name in grid} if suite == CURVE else {BETTER: _better(grid)}
    ratios = {
        f"{learner} / {name}": _ratios(results, reference)
        for learner, results in grid.items()
        if learner not in BOOSTERS
        for name, reference in references.items()
    }
    title = "The learning curve" if suite == CURVE else "The business tables"
    parts = [f"## {title}, on the {split} rows (threads: {threads})", "### Error", _errors(grid, ratios)]
    if suite != CURVE:
        parts += _summary(grid, ratios)
    parts += ["### Fit time (s)", measures(grid, lambda result: f"{result.fit_seconds:.1f}"), *_time_ratios(grid)]
    return "\n\n".join([*parts, *scalar_notes(grid)])


def _better(grid: Grid) -> dict[str, Result]:
    """For each table that both boosters have run, the result with the lower error."""
    return {
        data: min((grid[name][data] for name in BOOSTERS), key=lambda result: result.error)
        for data in data_names(grid)
        if all(data in grid.get(name, {}) for name in BOOSTERS)
    }


def _ratios(results: Mapping[str, Result], reference: Mapping[str, Result]) -> dict[str, float]:
    return {
        data: ratio
        for data, result in results.items()
        if data in reference and (ratio := error_ratio(result, reference[data]))
    }


def _errors(grid: Grid, ratios: Mapping[str, Mapping[str, float]]) -> str:
    rows = []
    for data in data_names(grid):
        best = min((results[data] for results in grid.values() if data in results), key=lambda result: result.error)
        errors = [error_cell(results[data], best) if data in results else "" for results in grid.values()]
        quotients = [f"{by_data[data]:.3f}" if data in by_data else "" for by_data in ratios.values()]
        rows.append([data, METRIC_NAMES[best.metric], *errors, *quotients])
    return markdown(["Data", "Measure", *grid, *ratios], rows)


def _summary(grid: Grid, ratios: Mapping[str, Mapping[str, float]]) -> list[str]:
    regressions = {data for results in grid.values() for data, result in results.items() if result.metric == "rmse"}
    rows = []
    for title, by_data in ratios.items():
        for task in ("classification", "regression"):
            if part := {data: r for data, r in by_data.items() if (data in regressions) == (task == "regression")}:
                worst = max(part, key=part.__getitem__)
                mean = geometric_mean(part.values())
                rows.append([title, task, str(len(part)), f"{mean:.3f}", f"{part[worst]:.3f} ({worst})"])
    parts = [markdown(["Ratio", "Task", "Tables", "Geometric mean", "Worst"], rows)] if rows else []
    if ratios and (missing := [data for data in data_names(grid) if data not in _better(grid)]):
        parts.append(f"A ratio needs both boosters, which have not run on {', '.join(missing)}.")
    return parts


def _time_ratios(grid: Grid) -> list[str]:
    rows = []
    for ours in (name for name in grid if name not in BOOSTERS):
        for other in (name for name in grid if name != ours):
            pairs = [(grid[other][data], result) for data, result in grid[ours].items() if data in grid[other]]
            if ratios := [ratio for pair in pairs if (ratio := fit_speedup(*pair))]:
                runs = "yes" if all(first.run == second.run for first, second in pairs) else "no"
                rows.append([f"{ours} / {other}", str(len(ratios)), f"{geometric_mean(ratios):.2f}", runs])
    return [markdown(["Fit time", "Tables", "Geometric mean", "From one run"], rows)] if rows else []
