"""The errors that are computed from predicted probabilities, in one way for every learner."""

import math
import sys
from collections.abc import Sequence
from itertools import groupby
from statistics import fmean

from .datasets import AUC_ERROR, EXCESS_LOG_LOSS, DataSet
from .processes import BenchmarkError

Probabilities = Sequence[Sequence[float]]
"""For each test row, a probability per class, in sorted order."""


def measure(data: DataSet, probabilities: Probabilities) -> float:
    try:
        if data.metric == EXCESS_LOG_LOSS:
            return excess_log_loss(data.true_probabilities(), probabilities)
        labels = data.test_classes()
        return 1 - auc(labels, probabilities) if data.metric == AUC_ERROR else log_loss(labels, probabilities)
    except (IndexError, ValueError, ZeroDivisionError) as error:
        raise BenchmarkError(f"the predictions do not match the test rows: {error}") from error


def auc(labels: Sequence[int], probabilities: Probabilities) -> float:
    """The share of pairs of a positive and a negative row that are ranked rightly. A tie counts as half."""
    ranked = sorted(zip((row[1] for row in probabilities), labels, strict=True))
    pairs, negatives = 0.0, 0
    for _, group in groupby(ranked, key=lambda scored: scored[0]):
        tied = [label for _, label in group]
        pairs += tied.count(1) * (negatives + tied.count(0) / 2)
        negatives += tied.count(0)
    return pairs / (negatives * (len(labels) - negatives))


def log_loss(labels: Sequence[int], probabilities: Probabilities) -> float:
    return -fmean(_log(row[label]) for label, row in zip(labels, probabilities, strict=True))


def excess_log_loss(truth: Sequence[float], probabilities: Probabilities) -> float:
    """The mean Kullback-Leibler divergence from the true probabilities to the predicted ones."""
    return fmean(
        p * (_log(p) - _log(row[1])) + (1 - p) * (_log(1 - p) - _log(row[0]))
        for p, row in zip(truth, probabilities, strict=True)
    )


def _log(probability: float) -> float:
    """Clipped as scikit-learn clips it."""
    return math.log(max(probability, sys.float_info.epsilon))
