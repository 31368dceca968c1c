"""Test error when a share of the training rows is bad, through a whole training, beside the boosters' robust losses."""

import json
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from .datasets import DataSet
from .learners import BOOSTERS, Learner, LocalSvm, Peer, find_peer
from .processes import progress, run

SHARES = (0.01, 0.05, 0.1)
FACTOR = 100
THREADS = 2

Fault = Callable[[pd.DataFrame, np.ndarray], pd.DataFrame]


def wild_labels(rows: pd.DataFrame, bad: np.ndarray) -> pd.DataFrame:
    return rows.assign(label=rows["label"] * np.where(bad, FACTOR, 1))


def flipped_labels(rows: pd.DataFrame, bad: np.ndarray) -> pd.DataFrame:
    """A label is mirrored within the labels' range."""
    label = rows["label"]
    return rows.assign(label=np.where(bad, label.min() + label.max() - label, label))


def far_features(rows: pd.DataFrame, bad: np.ndarray) -> pd.DataFrame:
    """One number of each bad row moves by a hundred standard deviations."""
    numbers = rows.drop(columns="label").select_dtypes("number")
    chosen = np.random.default_rng(1).integers(numbers.shape[1], size=len(rows))
    moved = {
        name: numbers[name] + FACTOR * numbers[name].std() * (bad & (chosen == k))
        for k, name in enumerate(numbers.columns)
    }
    return rows.assign(**moved)


def planted_cluster(rows: pd.DataFrame, bad: np.ndarray) -> pd.DataFrame:
    """As many rows are added close to one typical row, all with the largest label."""
    typical = (rows["label"] - rows["label"].median()).abs().idxmin()
    planted = rows.loc[[typical] * int(bad.sum())].assign(label=rows["label"].max())
    random = np.random.default_rng(2)
    for name in rows.drop(columns="label").select_dtypes("number").columns:
        planted[name] = planted[name] + 0.05 * rows[name].std() * random.normal(size=len(planted))
    return pd.concat([rows, planted])


FAULTS: dict[str, Fault] = {
    "labels × 100": wild_labels,
    "flipped labels": flipped_labels,
    "far features": far_features,
    "planted cluster": planted_cluster,
}


def learners() -> list[Learner]:
    found: list[Learner] = [LocalSvm("localsvm")]
    for name, loss in zip(BOOSTERS, ("Huber", "MAE"), strict=True):
        peer = find_peer(name, [sys.executable], None)
        if isinstance(peer, str):
            sys.exit(f"error: this needs {peer}")
        found.append(Peer(f"{name}, {loss}", [*peer.program[:-1], "robust"]))
    return found


def errors(rows: pd.DataFrame, folder: Path, contenders: Sequence[Learner], title: str) -> list[float]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        rows.to_csv(scratch / "train.csv", index=False)
        data = DataSet(folder.name, "regression", scratch / "train.csv", folder / "test.csv.gz")
        found = [json.loads(run(each.command(data, THREADS, scratch)).stdout)["test"]["mae"] for each in contenders]
    progress(f"{title}: {dict(zip((each.name for each in contenders), found, strict=True))}")
    return found


def main(arguments: Sequence[str]) -> None:
    if len(arguments) != 2:
        sys.exit("usage: contamination DATA_SET_FOLDER PICTURE")
    folder, picture = Path(arguments[0]).resolve(), arguments[1]
    rows, contenders = pd.read_csv(folder / "train.csv.gz"), learners()
    draws = np.random.default_rng(0).random(len(rows))
    clean = errors(rows, folder, contenders, "clean")
    figure, panels = plt.subplots(1, len(FAULTS), figsize=(11, 3.2), layout="constrained")
    for axes, (name, fault) in zip(panels, FAULTS.items(), strict=True):
        table = [errors(fault(rows, draws < share), folder, contenders, f"{name}, {share:.0%}") for share in SHARES]
        axes.plot([0, *(100 * share for share in SHARES)], [clean, *table], marker="o")
        axes.set(title=name, xlabel="Bad training rows (%)")
    panels[0].set(ylabel=f"Test MAE on {folder.name}")
    panels[0].legend([each.name for each in contenders])
    figure.savefig(picture, dpi=100)
