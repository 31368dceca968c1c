"""What every peer reads and prints. Arguments: VARIANT TRAIN TEST TASK THREADS."""

import json
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Problem:
    """The training rows, followed by the test rows. Class labels are indices."""

    variant: str
    features: pd.DataFrame
    labels: Floats
    train_rows: int
    classes: int
    """0 for regression."""
    threads: int

    def numeric_features(self) -> Floats:
        """With text one-hot encoded, and the training mean for a missing number."""
        columns = []
        for _, column in self.features.items():
            if pd.api.types.is_numeric_dtype(column):
                columns.append(column.fillna(column[: self.train_rows].mean()).to_numpy(float))
            else:
                text = column.fillna("")
                columns += [(text == value).to_numpy(float) for value in sorted(text[: self.train_rows].unique())]
        return np.column_stack(columns)


@dataclass(frozen=True)
class Outcome:
    predictions: Floats
    fit_seconds: float
    score_seconds: float


def serve(learn: Callable[[Problem], Outcome]) -> None:
    # Native code and the JVM also print to stdout, which must hold only the JSON.
    with os.fdopen(os.dup(1), "w") as stdout:
        os.dup2(2, 1)
        problem = _read(*sys.argv[1:])
        outcome = learn(problem)
        residuals = outcome.predictions - problem.labels[problem.train_rows :]
        if problem.classes:
            test = {"errorRate": float(np.mean(residuals != 0))}
        else:
            test = {"rmse": float(np.sqrt(np.mean(residuals**2))), "mae": float(np.mean(np.abs(residuals)))}
        json.dump({"seconds": {"fit": outcome.fit_seconds, "test": outcome.score_seconds}, "test": test}, stdout)


def _read(variant: str, train_file: str, test_file: str, task: str, threads: str) -> Problem:
    train = pd.read_csv(train_file, low_memory=False)
    table = pd.concat([train, pd.read_csv(test_file, low_memory=False)], ignore_index=True)
    labels = table.pop("label").to_numpy()
    classes = 0
    if task == "classification":
        names, labels = np.unique(labels, return_inverse=True)
        classes = len(names)
    return Problem(variant, table, labels.astype(float), len(train), classes, int(threads))
