"""Finds data sets: folders with train.csv.gz and test.csv.gz, which have a header and a column `label`."""

import csv
import gzip
import random
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .processes import BenchmarkError, progress, run

VALIDATION_SHARE = 0.2

# The suites.
SETS, TABLES, CURVE = "sets", "tables", "curve"

AUC_ERROR, LOG_LOSS, EXCESS_LOG_LOSS = "aucError", "logLoss", "excessLogLoss"
FROM_PROBABILITIES = (AUC_ERROR, LOG_LOSS, EXCESS_LOG_LOSS)
TABLE_METRICS = {"binary": AUC_ERROR, "multiclass": LOG_LOSS, "regression": "rmse"}


@dataclass(frozen=True)
class DataSet:
    name: str
    task: str
    train: Path
    test: Path
    metric: str | None = None
    """By default, the one that `targets` names."""

    def classes(self) -> int:
        """The number of classes, or 0 for regression."""
        return len(set(_labels(self.train))) if self.task == "classification" else 0

    def test_classes(self) -> list[int]:
        """Each test row's class, as its position among the sorted training classes."""
        names = set(_labels(self.train))
        try:
            order = sorted(names, key=float)
        except ValueError:
            order = sorted(names)
        return [order.index(label) for label in _labels(self.test)]

    def true_probabilities(self) -> list[float]:
        return [float(row[0]) for row in _rows(self.test.with_name("truth.csv"))[1:]]

    def validation_split(self, folder: Path) -> "DataSet":
        """Splits the training file, always in the same way, so that choosing a design never sees the test file."""
        header, *rows = _rows(self.train)
        random.Random(0).shuffle(rows)
        held = round(VALIDATION_SHARE * len(rows))
        split = replace(self, train=folder / "train.csv", test=folder / "validation.csv")
        for path, part in ((split.test, rows[:held]), (split.train, rows[held:])):
            with path.open("w", newline="", encoding="utf-8") as file:
                csv.writer(file, lineterminator="\n").writerows([header, *part])
        return split


def find(folder: Path, names: Sequence[str] | None) -> list[DataSet]:
    present = sorted(path.parent.name for path in folder.glob("*/train.csv.gz"))
    if not present:
        raise BenchmarkError(f"{folder} has no folder with a train.csv.gz")
    for name in names or []:
        if name not in present:
            raise BenchmarkError(f"{folder} has no set '{name}'; it has {', '.join(present)}")
    return [
        DataSet(name, _task(folder / name), folder / name / "train.csv.gz", folder / name / "test.csv.gz")
        for name in names or present
    ]


def find_tables(folder: Path, names: Sequence[str] | None) -> list[DataSet]:
    """The tables that index.csv lists, in its columns `name` and `task`."""
    with (folder / "index.csv").open(newline="", encoding="utf-8") as file:
        index = csv.DictReader(file)
        if not {"name", "task"} <= set(index.fieldnames or ()):
            raise BenchmarkError(f"{file.name} needs the columns name and task")
        tasks = {row["name"]: row["task"] for row in index}
    usable = [name for name, task in tasks.items() if task in TABLE_METRICS]
    for name in names or []:
        if name not in usable:
            raise BenchmarkError(f"{folder} has no table '{name}' of a known task; it has {', '.join(usable)}")
    if not names and (skipped := [f"{name} ({task})" for name, task in tasks.items() if name not in usable]):
        progress(f"Skipping {', '.join(skipped)}.")
    return [_measured_by(TABLE_METRICS[tasks[name]], folder / name) for name in names or usable]


def find_curve(folder: Path, sizes: Sequence[int], generator: Path | None) -> list[DataSet]:
    """One table for each size, in a subfolder of that name. `GENERATOR SUBFOLDER ROWS` writes a missing one."""
    for size in sizes:
        table = folder / str(size)
        if (table / "truth.csv").is_file():
            continue
        if generator is None:
            raise BenchmarkError(f"{table} has no truth.csv; give a --generator to write the table")
        progress(f"Generating {table}")
        folder.mkdir(parents=True, exist_ok=True)
        # A killed generator leaves no half table to be taken for a whole one.
        with tempfile.TemporaryDirectory(dir=folder) as aside:
            run([str(generator.resolve()), f"{aside}/table", str(size)])
            Path(aside, "table").rename(table)
    return [_measured_by(EXCESS_LOG_LOSS, folder / str(size)) for size in sizes]


def _measured_by(metric: str, folder: Path) -> DataSet:
    task = "classification" if metric in FROM_PROBABILITIES else "regression"
    return DataSet(folder.name, task, folder / "train.csv.gz", folder / "test.csv.gz", metric)


def _task(folder: Path) -> str:
    """SOURCE.txt names the task in brackets, or refers to the SOURCE.txt of the set that it derives from."""
    source = folder / "SOURCE.txt"
    text = source.read_text(encoding="utf-8")
    if parent := re.search(r"\.\./[\w.-]+/SOURCE\.txt", text):
        text += (folder / parent[0]).read_text(encoding="utf-8")
    if task := re.search(r"\((classification|regression)\)", text):
        return task[1]
    raise BenchmarkError(f"{source} says neither '(classification)' nor '(regression)'")


def _labels(path: Path) -> list[str]:
    header, *rows = _rows(path)
    column = header.index("label")
    return [row[column] for row in rows]


def _rows(path: Path) -> list[list[str]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", newline="", encoding="utf-8") as file:
        return list(csv.reader(file))
