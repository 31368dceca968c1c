"""The performance targets, and all that the benchmark knows about particular data sets."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import geometric_mean

from .results import Grid, Result

LIKE_FOR_LIKE_SETS = ("casp", "cod-rna", "covtype-binary")
# skin mostly repeats its training rows in its test rows, and covtype-binary would count covtype twice.
NOT_IN_ERROR_MEANS = ("covtype-binary", "skin")
HEAVY_TAILED = ("claims",)


def metric(data: str, task: str) -> str:
    if task == "classification":
        return "errorRate"
    return "mae" if data in HEAVY_TAILED else "rmse"


def error_ratio(ours: Result, peer: Result) -> float | None:
    return ours.error / peer.error if ours.error > 0 and peer.error > 0 else None


def fit_speedup(ours: Result, peer: Result) -> float | None:
    return peer.fit_seconds / ours.fit_seconds if ours.fit_seconds > 0 and peer.fit_seconds > 0 else None


def score_speedup(ours: Result, peer: Result) -> float | None:
    return peer.score_seconds / ours.score_seconds if ours.score_seconds > 0 and peer.score_seconds > 0 else None


@dataclass(frozen=True)
class Target:
    what: str
    like_for_like: bool
    peer: str
    ratio: Callable[[Result, Result], float | None]
    must: float
    goal: float
    worst_set: bool = False

    @property
    def is_speed(self) -> bool:
        return self.ratio is not error_ratio

    def counts(self, data: str) -> bool:
        return data in LIKE_FOR_LIKE_SETS if self.like_for_like or self.is_speed else data not in NOT_IN_ERROR_MEANS

    def ratios(self, grid: Grid, learner: str) -> dict[str, float]:
        """By data set, for those that count and that both sides have run."""
        peer = grid.get(self.peer, {})
        return {
            data: ratio
            for data, ours in grid[learner].items()
            if data in peer and self.counts(data) and (ratio := self.ratio(ours, peer[data])) is not None
        }

    def summarize(self, ratios: dict[str, float]) -> float:
        return max(ratios.values()) if self.worst_set else geometric_mean(ratios.values())

    def reaches(self, value: float, level: float) -> bool:
        return value >= level if self.is_speed else value <= level


TARGETS = (
    Target("Error / liquidSVM's", False, "liquidsvm", error_ratio, 0.85, 0.75),
    Target("Error / LightGBM's", False, "lightgbm", error_ratio, 1.00, 0.90),
    Target("Error / LightGBM's, worst set", False, "lightgbm", error_ratio, 1.10, 1.00, worst_set=True),
    Target("Fit speed / liquidSVM's", False, "liquidsvm", fit_speedup, 1, 3),
    Target("Error / liquidSVM's", True, "liquidsvm", error_ratio, 1.03, 1.03),
    Target("Fit speed / liquidSVM's", True, "liquidsvm", fit_speedup, 3, 10),
    Target("Scoring speed / liquidSVM's", True, "liquidsvm", score_speedup, 5, 20),
)
