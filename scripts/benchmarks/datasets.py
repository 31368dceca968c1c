"""Finds data sets: folders with train.csv.gz, test.csv.gz (a header, and `label` first) and SOURCE.txt."""

import csv
import gzip
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .processes import BenchmarkError

VALIDATION_SHARE = 0.2


@dataclass(frozen=True)
class DataSet:
    name: str
    task: str
    train: Path
    test: Path

    def classes(self) -> int:
        """The number of classes, or 0 for regression."""
        return len({row[0] for row in _rows(self.train)[1:]}) if self.task == "classification" else 0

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


def _task(folder: Path) -> str:
    """SOURCE.txt names the task in brackets, or refers to the SOURCE.txt of the set that it derives from."""
    source = folder / "SOURCE.txt"
    text = source.read_text(encoding="utf-8")
    if parent := re.search(r"\.\./[\w.-]+/SOURCE\.txt", text):
        text += (folder / parent[0]).read_text(encoding="utf-8")
    if task := re.search(r"\((classification|regression)\)", text):
        return task[1]
    raise BenchmarkError(f"{source} says neither '(classification)' nor '(regression)'")


def _rows(path: Path) -> list[list[str]]:
    with gzip.open(path, "rt", newline="", encoding="utf-8") as file:
        return list(csv.reader(file))
