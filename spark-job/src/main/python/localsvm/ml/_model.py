"""What both kinds of model offer beyond transform."""

import uuid
from typing import TYPE_CHECKING, cast

from pyspark.ml.linalg import DenseVector, Vector
from pyspark.sql import DataFrame
from pyspark.sql.utils import is_remote

from localsvm.ml import _remote
from localsvm.ml._params import LocalSvmParams
from localsvm.ml._report import Report
from localsvm.ml._robustness import Robustness
from localsvm.ml._stage import EstimatorStage, ModelStage

if TYPE_CHECKING:
    from typing_extensions import Self


class LocalSvmModel(ModelStage, LocalSvmParams):
    """A fitted localized kernel machine.

    A method that takes data takes a DataFrame with the features column or, if the model was trained by the command
    line or after a ColumnEncoder, the raw table.
    """

    def robustness(self, contamination: float = 0.01) -> Robustness:
        """The bounds, with maxbias at the given share of replaced rows."""
        bounds = self._call_own("robustness", float(contamination))
        return Robustness._from_json(bounds) if is_remote() else Robustness._from_java(bounds)

    def certify(self, dataset: DataFrame) -> DataFrame:
        """As transform, plus each row's maxShift, and for a classifier its rowsToFlip."""
        return cast(DataFrame, self._call_own("certify", dataset))

    def contributions(self, dataset: DataFrame, permutations: int = 0, seed: int = 0) -> DataFrame:
        """As transform, plus contribution_<column> and contribution_base, which sum to the raw score.

        contributionError is the largest standard error among them. More permutations lower it; 0 takes the default.
        """
        return cast(DataFrame, self._call_own("contributions", dataset, int(permutations), int(seed)))

    def novelty(self, dataset: DataFrame) -> DataFrame:
        """As transform, plus novelty: the share of held-out training rows that are less unusual than this one."""
        return cast(DataFrame, self._call_own("novelty", dataset))

    def effects(self, dataset: DataFrame) -> DataFrame:
        """Each column's partial dependence over the rows: column, value, effect, rows, and class if over two."""
        return cast(DataFrame, self._call_own("effects", dataset))

    def columnDrift(self, dataset: DataFrame) -> DataFrame:
        """Each column, and then the score, against training: name, psi, and the shares of odd cells."""
        return cast(DataFrame, self._call_own("columnDrift", dataset))

    def validation(self) -> dict[str, float]:
        """The losses and certificates on the validation rows, by name; none after a refit or with very few rows."""
        return dict(self._call_own("validation"))

    def regions(self) -> DataFrame:
        """One row per region: its size, kernel, gamma, lambda, validation loss and bounds."""
        return cast(DataFrame, self._call_own("regions"))

    @property
    def featureImportances(self) -> Vector:
        """Each feature's share of what the model looks at."""
        return DenseVector(self._call_own("featureImportances"))

    def importances(self) -> DataFrame:
        """The same by name, the most important first: feature, importance."""
        return cast(DataFrame, self._call_own("importances"))

    def evaluate(self, dataset: DataFrame) -> dict[str, float]:
        """Test metrics by name; NaN for one that is not defined."""
        metrics = dict(self._call_own("evaluate", dataset))
        return {**metrics, "rows": int(metrics["rows"])}

    def influence(self, points: DataFrame, dataset: DataFrame) -> DataFrame:
        """For each labelled point and each row: point, row, influence, sensitivityCurve, and class if over two."""
        return cast(DataFrame, self._call_own("influence", points, dataset))

    def explain(self, dataset: DataFrame, top: int = 5) -> DataFrame:
        """For each row, the training rows that move its prediction most: row, rank, id, label, copies, effect."""
        return cast(DataFrame, self._call_own("explain", dataset, int(top)))

    def outliers(self, top: int = 100) -> DataFrame:
        """The training rows that the model without them fits worst: rank, id, label, prediction, loss, region."""
        return cast(DataFrame, self._call_own("outliers", int(top)))

    def drift(self, dataset: DataFrame) -> DataFrame:
        """For each region, on new labelled rows: id, rows, loss, validationLoss, lossRatio, driftBound, drifted.

        With no label column, it gives what columnDrift does.
        """
        return cast(DataFrame, self._call_own("drift", dataset))

    def refit(self, dataset: DataFrame) -> "Self":
        """A model trained on new rows under this one's plan, with no tuning. The bounds hold between the two."""
        if not is_remote():
            return self._copyValues(type(self)(self._call_own("refit", dataset)))
        # Connect hands out a new model only from a fit.
        key = str(uuid.uuid4())
        self._call_own("refit", key)
        return self._copyValues(self._estimator().fit(_remote.request("refit", dataset, key)))

    def _estimator(self) -> "EstimatorStage[Self]":
        raise NotImplementedError

    def report(self, dataset: DataFrame | None = None) -> Report:
        """The report, with the drift of any rows given and, if they have labels, the results on them."""
        test = () if dataset is None else (dataset,)
        return Report(self._call_own("report", *test))

    def _repr_html_(self) -> str:
        return self.report()._repr_html_()
