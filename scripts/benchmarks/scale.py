"""Measures how time grows with the rows and falls with the workers, on a standalone cluster with a 1 GB driver."""

import contextlib
import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .processes import LAUNCHER, SCRIPTS, BenchmarkError, progress, python_with, run
from .tables import markdown

TEST_ROWS = 20_000
MOST_TIME_PER_ROW_GROWTH = 1.2
LEAST_SPEEDUP = 1.7
COLUMNS = (
    "Rows",
    "Workers",
    "Regions",
    "Fit (s)",
    "Train and save (s)",
    "Score (s)",
    "Model (MB)",
    "Driver (MB)",
    "RMSE",
)


@dataclass(frozen=True)
class Measurement:
    rows: int
    workers: int
    regions: int
    fit: float
    train: float
    score: float
    model_mb: float
    driver_mb: float
    rmse: float

    def cells(self) -> list[str]:
        counts = [f"{count:,}" for count in (self.rows, self.workers, self.regions)]
        amounts = [f"{amount:,.1f}" for amount in (self.fit, self.train, self.score, self.model_mb)]
        return [*counts, *amounts, f"{self.driver_mb:,.0f}", f"{self.rmse:.4f}"]


@dataclass(frozen=True)
class Cluster:
    url: str
    spark_home: str
    conf: Path


def benchmark(sizes: Sequence[int], features: int, flags: Sequence[str], pythons: Sequence[str], alone: bool) -> str:
    """Runs every size on two workers and, if `alone`, the smallest on one."""
    generator = python_with(("numpy", "pyarrow"), pythons)
    if generator is None:
        raise BenchmarkError("--scale needs a --python with numpy and pyarrow")
    spark_home = _spark_home(pythons)
    run([LAUNCHER, "--jar"])
    with tempfile.TemporaryDirectory(prefix="localsvm-scale-") as name, _cluster(spark_home, Path(name)) as cluster:
        folder = Path(name)

        def generate(stem: str, rows: int, seed: int) -> Path:
            path = folder / f"{stem}.parquet"
            run([generator, "-m", "benchmarks.generate", str(path), str(rows), str(features), str(seed)])
            return path

        test = generate("test", TEST_ROWS, seed=0)
        inputs = {rows: generate(f"train-{rows}", rows, seed=1) for rows in sorted(set(sizes))}
        smallest = min(inputs)
        single = [_measure(cluster, 1, smallest, inputs[smallest], test, flags)] if alone else []
        pairs = [_measure(cluster, 2, rows, inputs[rows], test, flags) for rows in inputs]
    return _render(single, pairs)


def _spark_home(pythons: Sequence[str]) -> str:
    if home := os.environ.get("SPARK_HOME"):
        return home
    if python := python_with(("pyspark",), pythons):
        return run([python, "-c", "import pyspark; print(pyspark.__path__[0])"]).stdout.strip()
    raise BenchmarkError("--scale needs SPARK_HOME, or a --python with pyspark")


@contextlib.contextmanager
def _cluster(spark_home: str, folder: Path) -> Iterator[Cluster]:
    script = str(SCRIPTS / "cluster")
    settings = {
        "SPARK_HOME": spark_home,
        "LOCALSVM_CLUSTER_DIR": str(folder / "cluster"),
        "LOCALSVM_WORKERS": "2",
        "LOCALSVM_WORKER_CORES": "1",
    }
    conf = folder / "conf"
    conf.mkdir()
    shutil.copy(SCRIPTS.parent / "conf" / "standalone.properties", conf / "spark-defaults.conf")
    try:
        yield Cluster(run([script, "start"], settings).stdout.strip(), spark_home, conf)
    finally:
        subprocess.run([script, "stop"], env={**os.environ, **settings}, check=False)


def _measure(cluster: Cluster, workers: int, rows: int, train: Path, test: Path, flags: Sequence[str]) -> Measurement:
    progress(f"{rows:,} rows on {workers} of 2 workers...")
    environment = {
        "SPARK_HOME": cluster.spark_home,
        "SPARK_CONF_DIR": str(cluster.conf),
        "LOCALSVM_MEMORY": "1g",
        "LOCALSVM_JAVA_OPTS": f"-Dspark.cores.max={workers} {os.environ.get('LOCALSVM_JAVA_OPTS', '')}",
    }
    model = train.parent / "model"
    common = ["--master", cluster.url, "--input", str(train), "--model", str(model), "--overwrite"]
    trained = run(
        [LAUNCHER, "train", *common, "--test", str(test), "--task", "regression", "--json", *flags], environment
    )
    scored = run([LAUNCHER, "predict", *common, "--output", str(train.parent / "scores")], environment)
    summary = json.loads(trained.stdout)
    measurement = Measurement(
        rows=rows,
        workers=workers,
        regions=summary["regions"],
        fit=summary["seconds"]["fit"],
        train=trained.seconds - summary["seconds"]["test"],
        score=scored.seconds,
        model_mb=sum(file.stat().st_size for file in model.rglob("*") if file.is_file()) / 2**20,
        driver_mb=max(trained.peak_mb, scored.peak_mb),
        rmse=summary["test"]["rmse"],
    )
    # A later size may fail after a long time, and must not take this result with it.
    progress(", ".join(f"{name} {cell}" for name, cell in zip(COLUMNS, measurement.cells(), strict=True)))
    return measurement


def _render(single: Sequence[Measurement], pairs: Sequence[Measurement]) -> str:
    def ratios(slow: Measurement, fast: Measurement) -> list[str]:
        return [f"{ratio:.2f}×" for ratio in (slow.fit / fast.fit, slow.train / fast.train, slow.score / fast.score)]

    small, *larger = pairs
    rows = [["Speed of two workers / one", *ratios(alone, small), f"≥ {LEAST_SPEEDUP}×"] for alone in single]
    for large in larger:
        limit = MOST_TIME_PER_ROW_GROWTH * large.rows / small.rows
        rows.append([f"Time for {large.rows:,} rows / {small.rows:,}", *ratios(large, small), f"≤ {limit:.3g}×"])
    return "\n\n".join(
        [
            markdown(COLUMNS, [measurement.cells() for measurement in (*single, *pairs)]),
            "Training and scoring (of all the rows) are whole commands, with Spark's start. The driver and each "
            "executor have a 1 GB heap; the driver's column is its peak resident memory.",
            markdown(["Ratio", "Fit", "Train and save", "Score", "Target"], rows),
        ]
    )
