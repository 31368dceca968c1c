"""What every peer reads and prints. Arguments: VARIANT TRAIN TEST TASK THREADS."""

import json
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Any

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

    def plainly_named_features(self) -> pd.DataFrame:
        """A copy whose column names have no character that a booster refuses."""
        return self.features.set_axis([f"x{i}" for i in range(self.features.shape[1])], axis=1)

    def stopping_split(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The rows that a booster fits, and the tenth on which it stops early."""
        held, kept = np.split(np.random.RandomState(0).permutation(self.train_rows), [self.train_rows // 10])
        return kept, held

    def score(self, model: Any, features: pd.DataFrame, fit_seconds: float) -> "Outcome":  # noqa: ANN401
        """Scores the test rows with a model that has scikit-learn's methods."""
        started, test = perf_counter(), features[self.train_rows :]
        if not self.classes:
            return Outcome(model.predict(test), fit_seconds, perf_counter() - started)
        probabilities = model.predict_proba(test)
        return Outcome(probabilities.argmax(axis=1), fit_seconds, perf_counter() - started, probabilities)


@dataclass(frozen=True)
class Outcome:
    predictions: Floats
    fit_seconds: float
    score_seconds: float
    probabilities: Floats | None = None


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
        seconds = {"fit": outcome.fit_seconds, "test": outcome.score_seconds}
        probabilities = None if outcome.probabilities is None else outcome.probabilities.tolist()
        json.dump({"seconds": seconds, "test": test, "probabilities": probabilities}, stdout)


def _read(variant: str, train_file: str, test_file: str, task: str, threads: str) -> Problem:
    train = pd.read_csv(train_file, low_memory=False)
    table = pd.concat([train, pd.read_csv(test_file, low_memory=False)], ignore_index=True)
    labels = table.pop("label").to_numpy()
    classes = 0
    if task == "classification":
        names, labels = np.unique(labels, return_inverse=True)
        classes = len(names)
    return Problem(variant, table, labels.astype(float), len(train), classes, int(threads))
