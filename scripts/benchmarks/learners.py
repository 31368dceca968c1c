"""The learners, and the command that runs each."""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from .datasets import DataSet
from .errors import Probabilities
from .processes import LAUNCHER, python_with, run

DEFAULT = "localsvm"
LIKE_FOR_LIKE = "like-for-like"

# The module in `peers`, and the Python modules that it needs.
PEERS = {
    "liquidsvm": ("run_liquidsvm", ("pandas",)),
    "lightgbm": ("run_lightgbm", ("pandas", "lightgbm", "sklearn")),
    "catboost": ("run_catboost", ("pandas", "catboost")),
    "spark-gbt": ("run_spark", ("pandas", "pyarrow", "pyspark")),
    "spark-linear-svc": ("run_spark", ("pandas", "pyarrow", "pyspark")),
}
BOOSTERS = ("lightgbm", "catboost")
# Spark's classifiers take two classes only. 0 stands for regression.
CLASS_COUNTS = {"spark-gbt": (0, 2), "spark-linear-svc": (2,)}


class Learner(Protocol):
    @property
    def name(self) -> str: ...

    def flags(self, task: str) -> list[str]:
        """The settings that differ from the learner's defaults."""

    def command(self, data: DataSet, threads: int, scratch: Path) -> list[str]:
        """A command that prints the JSON of `localsvm train --json`."""

    def probabilities(self, summary: Mapping[str, Any], data: DataSet, threads: int, scratch: Path) -> Probabilities:
        """Of the test rows, once the command has run and printed the summary."""


@dataclass(frozen=True)
class LocalSvm:
    name: str
    settings: Sequence[str] = ()
    launcher: str = LAUNCHER

    def flags(self, task: str) -> list[str]:
        if self.name != LIKE_FOR_LIKE:
            return list(self.settings)
        loss = "hinge" if task == "classification" else "least-squares"
        return ["--kernel", "gaussian", "--overlap", "0", "--metric", "none", "--loss", loss]

    def command(self, data: DataSet, threads: int, scratch: Path) -> list[str]:
        files = ["--input", str(data.train), "--test", str(data.test), "--model", str(scratch / "model"), "--overwrite"]
        how = ["--task", data.task, "--master", f"local[{threads}]", "--json"]
        return [self.launcher, "train", *files, *how, *self.flags(data.task)]

    def probabilities(self, summary: Mapping[str, Any], data: DataSet, threads: int, scratch: Path) -> Probabilities:
        scored = scratch / "scored.csv"
        files = ["--model", str(scratch / "model"), "--input", str(data.test), "--output", str(scored), "--overwrite"]
        run([self.launcher, "predict", *files, "--master", f"local[{threads}]"])
        with scored.open(newline="", encoding="utf-8") as file:
            header, *rows = csv.reader(file)
        added = range(header.index("prediction"), len(header))
        columns = [k for k in added if header[k].startswith("probability_")]
        return [[float(row[k]) for k in columns] for row in rows]


@dataclass(frozen=True)
class Peer:
    name: str
    program: Sequence[str]

    def flags(self, task: str) -> list[str]:
        return []

    def command(self, data: DataSet, threads: int, scratch: Path) -> list[str]:
        return [*self.program, str(data.train), str(data.test), data.task, str(threads)]

    def probabilities(self, summary: Mapping[str, Any], data: DataSet, threads: int, scratch: Path) -> Probabilities:
        return list(summary["probabilities"])


def find_peer(name: str, pythons: Sequence[str], liquidsvm: Path | None) -> Peer | str:
    """The peer, or what it lacks."""
    module, needs = PEERS[name]
    if name == "liquidsvm" and liquidsvm is None:
        return "--liquidsvm LIBRARY"
    python = python_with(needs, pythons)
    if python is None:
        return f"a --python with {', '.join(needs)}"
    variant = str(liquidsvm.resolve()) if name == "liquidsvm" and liquidsvm else name
    return Peer(name, [python, "-m", f"benchmarks.peers.{module}", variant])
