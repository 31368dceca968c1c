"""Test error against the share of training labels that are multiplied by 100."""

import json
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from .datasets import DataSet
from .learners import Learner, LocalSvm, find_peer
from .processes import progress, run

SHARES = (0.0, 0.05, 0.2)
LOSSES = ("logistic", "huber", "pinball", "least-squares")
FACTOR = 100
THREADS = 2


def learners() -> list[Learner]:
    found: list[Learner] = [LocalSvm(f"localsvm, {loss}", ["--loss", loss]) for loss in LOSSES]
    lightgbm = find_peer("lightgbm", [sys.executable], None)
    if isinstance(lightgbm, str):
        sys.exit(f"error: this needs {lightgbm}")
    return [*found, lightgbm]


def contaminated(train: Path, share: float, target: Path) -> Path:
    rows = pd.read_csv(train)
    wild = np.random.default_rng(0).random(len(rows)) < share
    rows["label"] = rows["label"] * np.where(wild, FACTOR, 1)
    rows.to_csv(target, index=False)
    return target


def main(arguments: Sequence[str]) -> None:
    if len(arguments) != 2:
        sys.exit("usage: contamination DATA_SET_FOLDER PICTURE")
    folder, picture = Path(arguments[0]).resolve(), arguments[1]
    figure, axes = plt.subplots(figsize=(6.5, 4), layout="constrained")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        trains = [contaminated(folder / "train.csv.gz", share, scratch / f"train-{share}.csv") for share in SHARES]
        for learner in learners():
            sets = [DataSet(folder.name, "regression", train, folder / "test.csv.gz") for train in trains]
            errors = [json.loads(run(learner.command(data, THREADS, scratch)).stdout)["test"]["mae"] for data in sets]
            progress(f"{learner.name}: {errors}")
            axes.plot([100 * share for share in SHARES], errors, marker="o", label=learner.name)
    axes.set(xlabel=f"Training labels multiplied by {FACTOR} (%)", ylabel="Test MAE", yscale="log", title=folder.name)
    axes.legend()
    figure.savefig(picture, dpi=110)
