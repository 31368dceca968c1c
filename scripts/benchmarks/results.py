"""The results file: one JSON object a line, appended as each learner ends."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from .datasets import SETS
from .processes import BenchmarkError


@dataclass(frozen=True)
class Result:
    run: str
    """When the benchmark started. Times compare well only within one run."""
    split: str
    threads: int
    data: str
    learner: str
    flags: list[str]
    metric: str
    error: float
    fit_seconds: float
    score_seconds: float
    peak_mb: float
    simd: bool | None
    suite: str = SETS


Grid = dict[str, dict[str, Result]]
"""Results by learner, then by data set."""


def append(path: Path, result: Result) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a", encoding="utf-8") as file:
        file.write(json.dumps(asdict(result)) + "\n")


def load(path: Path) -> dict[tuple[str, str, int], Grid]:
    """One grid per suite, split and thread count, that of the last line last. A later result replaces an earlier."""
    grids: dict[tuple[str, str, int], Grid] = {}
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        try:
            result = Result(**json.loads(line))
        except (TypeError, ValueError) as error:
            raise BenchmarkError(f"line {number} of {path} is not a result: {error}") from error
        key = (result.suite, result.split, result.threads)
        grids[key] = grids.pop(key, {})
        grids[key].setdefault(result.learner, {})[result.data] = result
    if not grids:
        raise BenchmarkError(f"{path} holds no results")
    return grids


def data_names(grid: Grid) -> list[str]:
    """In alphabetical order; the curve's, which are numbers of rows, by size."""
    names = {name for results in grid.values() for name in results}
    return sorted(names, key=lambda name: (int(name) if name.isdecimal() else 0, name))
