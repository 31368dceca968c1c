"""Writes seeded regression rows as a Parquet folder. Arguments: FOLDER ROWS FEATURES SEED."""

import sys
from pathlib import Path

import numpy as np
import pyarrow
import pyarrow.parquet

# Small files let even the smallest input spread over all the workers.
FILE_ROWS = 125_000
NOISE = 0.1


def write(folder: Path, rows: int, features: int, seed: int) -> None:
    folder.mkdir(parents=True)
    for part, start in enumerate(range(0, rows, FILE_ROWS)):
        size = min(FILE_ROWS, rows - start)
        random = np.random.default_rng([seed, part])
        x = random.standard_normal((features, size))
        # Every feature matters, and interacts with its neighbour.
        signal = (np.sin(2 * x) * np.tanh(np.roll(x, 1, axis=0))).sum(axis=0)
        columns = {"label": signal + NOISE * random.standard_normal(size), **{f"x{i}": x[i] for i in range(features)}}
        pyarrow.parquet.write_table(pyarrow.table(columns), folder / f"part-{part:05}.parquet")


if __name__ == "__main__":
    write(Path(sys.argv[1]), *map(int, sys.argv[2:]))
