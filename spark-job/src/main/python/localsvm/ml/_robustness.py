"""A model's bounds, as a plain object."""

from dataclasses import dataclass, field, fields
from typing import Any


@dataclass(frozen=True)
class Robustness:
    """How far bad data can move a model's predictions while its plan is fixed.

    Bounds are in the label's units, or a classifier's raw score. One that does not exist is None, and `note` says why.
    `str()` gives them in plain words.
    """

    #: The loss's Lipschitz constant.
    lipschitz: float | None
    #: Bounds the influence function, as a sum over the machines.
    influenceBound: float | None
    #: Added rows that are a share e of each region and of all the rows move no prediction by more than e times this.
    tightInfluenceBound: float | None
    #: The most that one added row moves any prediction.
    maxShiftPerRow: float | None
    #: The same for any quantile; None with no quantiles.
    maxQuantileShiftPerRow: float | None
    #: The most that any prediction moves when a share `contamination` of each region is replaced.
    maxbias: float | None
    contamination: float
    #: How far the fitted machines can be from the exact minimisers that the bounds speak of.
    solverError: float | None
    influenceExists: bool
    #: The assumptions, and any warnings.
    note: str
    description: str = field(repr=False)
    #: The local machines' part of `influenceBound`: the aggregated bound of the localized SVM.
    localInfluenceBound: float | None = None
    #: The weight of the added row that `maxShiftPerRow` speaks of.
    rowWeight: float = 1.0

    @classmethod
    def _from_java(cls, bounds: Any) -> "Robustness":
        values = {each.name: getattr(bounds, each.name)() for each in fields(cls) if each.name != "description"}
        return cls(**values, description=bounds.toString())

    @classmethod
    def _from_json(cls, answer: dict[str, Any]) -> "Robustness":
        values = answer["bounds"] | {"description": answer["description"]}
        return cls(**{each.name: values[each.name] for each in fields(cls)})

    def __str__(self) -> str:
        return self.description
