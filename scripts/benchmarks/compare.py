"""Runs every learner on every data set, one at a time, on the same cores."""

import json
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timezone
from pathlib import Path

from . import errors, results, targets
from .datasets import FROM_PROBABILITIES, DataSet
from .learners import CLASS_COUNTS, LIKE_FOR_LIKE, Learner, LocalSvm
from .processes import BenchmarkError, pin_to_cores, progress, run


@dataclass(frozen=True)
class Comparison:
    suite: str
    learners: Sequence[Learner]
    threads: int
    validation: bool
    timeout: float
    like_for_like_everywhere: bool
    output: Path
    started: str = field(default_factory=lambda: datetime.now(timezone.utc).isoformat(timespec="seconds"))

    def run_all(self, data_sets: Sequence[DataSet]) -> list[str]:
        """Appends each result to the output, and returns the runs that failed."""
        for launcher in {learner.launcher for learner in self.learners if isinstance(learner, LocalSvm)}:
            # Otherwise a build would count towards the first run's memory.
            run([launcher, "--help"])
        pin_to_cores(self.threads)
        failed = []
        for data in data_sets:
            with tempfile.TemporaryDirectory(prefix="localsvm-benchmark-") as folder:
                split = data.validation_split(Path(folder)) if self.validation else data
                for learner in self.learners:
                    if self._applies(learner, data) and not self._run(learner, split, Path(folder)):
                        failed.append(f"{learner.name} on {data.name}")
        return failed

    def _applies(self, learner: Learner, data: DataSet) -> bool:
        if learner.name == LIKE_FOR_LIKE:
            return self.like_for_like_everywhere or data.name in targets.LIKE_FOR_LIKE_SETS
        return learner.name not in CLASS_COUNTS or data.classes() in CLASS_COUNTS[learner.name]

    def _run(self, learner: Learner, data: DataSet, scratch: Path) -> bool:
        title = f"{data.name}, {learner.name}"
        environment = {"OMP_NUM_THREADS": str(self.threads), "SPARK_LOCAL_IP": "127.0.0.1"}
        metric = data.metric or targets.metric(data.name, data.task)
        try:
            finished = run(learner.command(data, self.threads, scratch), environment, self.timeout)
            summary = json.loads(finished.stdout)
            if metric in FROM_PROBABILITIES:
                error = errors.measure(data, learner.probabilities(summary, data, self.threads, scratch))
            else:
                error = summary["test"][metric]
        except BenchmarkError as failure:
            progress(f"{title}: {failure}")
            return False
        result = results.Result(
            run=self.started,
            split="validation" if self.validation else "test",
            threads=self.threads,
            data=data.name,
            learner=learner.name,
            flags=learner.flags(data.task),
            metric=metric,
            error=error,
            fit_seconds=summary["seconds"]["fit"],
            score_seconds=summary["seconds"]["test"],
            peak_mb=round(finished.peak_mb),
            simd=summary.get("simd"),
            suite=self.suite,
        )
        results.append(self.output, result)
        progress(f"{title}: {metric} {result.error:.5g}, fit {result.fit_seconds:.1f} s")
        return True
