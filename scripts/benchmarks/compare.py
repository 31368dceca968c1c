"""Runs every learner on every data set, one at a time, on the same cores."""

import json
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timezone
from pathlib import Path

from . import results, targets
from .datasets import DataSet
from .learners import CLASS_COUNTS, LIKE_FOR_LIKE, Learner, LocalSvm
from .processes import LAUNCHER, BenchmarkError, pin_to_cores, progress, run


@dataclass(frozen=True)
class Comparison:
    learners: Sequence[Learner]
    threads: int
    validation: bool
    timeout: float
    like_for_like_everywhere: bool
    output: Path
    started: str = field(default_factory=lambda: datetime.now(timezone.utc).isoformat(timespec="seconds"))

    def run_all(self, data_sets: Sequence[DataSet]) -> list[str]:
        """Appends each result to the output, and returns the runs that failed."""
        if any(isinstance(learner, LocalSvm) for learner in self.learners):
            # Otherwise a build would count towards the first run's memory.
            run([LAUNCHER, "--help"])
        pin_to_cores(self.threads)
        failed = []
        for data in data_sets:
            classes = data.classes()
            with tempfile.TemporaryDirectory(prefix="localsvm-benchmark-") as folder:
                split = data.validation_split(Path(folder)) if self.validation else data
                for learner in self.learners:
                    if self._applies(learner, data, classes) and not self._run(learner, split, Path(folder)):
                        failed.append(f"{learner.name} on {data.name}")
        return failed

    def _applies(self, learner: Learner, data: DataSet, classes: int) -> bool:
        if learner.name == LIKE_FOR_LIKE:
            return self.like_for_like_everywhere or data.name in targets.LIKE_FOR_LIKE_SETS
        return classes in CLASS_COUNTS.get(learner.name, (classes,))

    def _run(self, learner: Learner, data: DataSet, scratch: Path) -> bool:
        title = f"{data.name}, {learner.name}"
        environment = {"OMP_NUM_THREADS": str(self.threads), "SPARK_LOCAL_IP": "127.0.0.1"}
        try:
            finished = run(learner.command(data, self.threads, scratch), environment, self.timeout)
        except BenchmarkError as error:
            progress(f"{title}: {error}")
            return False
        summary = json.loads(finished.stdout)
        metric = targets.metric(data.name, data.task)
        result = results.Result(
            run=self.started,
            split="validation" if self.validation else "test",
            threads=self.threads,
            data=data.name,
            learner=learner.name,
            flags=learner.flags(data.task),
            metric=metric,
            error=summary["test"][metric],
            fit_seconds=summary["seconds"]["fit"],
            score_seconds=summary["seconds"]["test"],
            peak_mb=round(finished.peak_mb),
            simd=summary.get("simd"),
        )
        results.append(self.output, result)
        progress(f"{title}: {metric} {result.error:.5g}, fit {result.fit_seconds:.1f} s")
        return True
