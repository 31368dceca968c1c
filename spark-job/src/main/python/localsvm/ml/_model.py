"""What both kinds of model offer beyond transform."""

from typing import TYPE_CHECKING, cast

from pyspark.ml.linalg import Vector
from pyspark.sql import DataFrame
from pyspark.sql.utils import is_remote

from localsvm.ml._params import LocalSvmParams
from localsvm.ml._report import Report
from localsvm.ml._robustness import Robustness
from localsvm.ml._stage import ModelStage

if TYPE_CHECKING:
    from typing_extensions import Self


class LocalSvmModel(ModelStage, LocalSvmParams):
    """A fitted localized kernel machine.

    A method that takes data takes a DataFrame with the features column or, if the model was trained by the command
    line or after a ColumnEncoder, the raw table.
    """

    def robustness(self, contamination: float = 0.01) -> Robustness:
        """The bounds, with maxbias at the given share of replaced rows."""
        return Robustness._from_java(self._call_own("robustness", float(contamination), command="inspect"))

    def certify(self, dataset: DataFrame) -> DataFrame:
        """As transform, plus each row's maxShift, and for a classifier its rowsToFlip."""
        return cast(DataFrame, self._call_own("certify", dataset, command="predict --certify"))

    def validation(self) -> dict[str, float]:
        """The losses and certificates on the validation rows, by name; none after a refit or with very few rows."""
        return dict(self._call_own("validation", command="inspect"))

    def regions(self) -> DataFrame:
        """One row per region: its size, kernel, gamma, lambda, validation loss and bounds."""
        return cast(DataFrame, self._call_own("regions", command="inspect"))

    @property
    def featureImportances(self) -> Vector:
        """Each feature's share of what the model looks at."""
        return cast(Vector, self._call_own("featureImportances", command="report"))

    def importances(self) -> DataFrame:
        """The same by name, the most important first: feature, importance."""
        return cast(DataFrame, self._call_own("importances", command="report"))

    def evaluate(self, dataset: DataFrame) -> dict[str, float]:
        """Test metrics by name; NaN for one that is not defined."""
        metrics = dict(self._call_own("evaluate", dataset, command="evaluate"))
        return {**metrics, "rows": int(metrics["rows"])}

    def influence(self, points: DataFrame, dataset: DataFrame) -> DataFrame:
        """For each labelled point and each row: point, row, influence, sensitivityCurve, and class if over two."""
        return cast(DataFrame, self._call_own("influence", points, dataset, command="influence"))

    def explain(self, dataset: DataFrame, top: int = 5) -> DataFrame:
        """For each row, the training rows that move its prediction most: row, rank, id, label, copies, effect."""
        return cast(DataFrame, self._call_own("explain", dataset, int(top), command="explain"))

    def outliers(self, top: int = 100) -> DataFrame:
        """The training rows that the model without them fits worst: rank, id, label, prediction, loss, region."""
        return cast(DataFrame, self._call_own("outliers", int(top), command="outliers"))

    def drift(self, dataset: DataFrame) -> DataFrame:
        """For each region, on new labelled rows: id, rows, loss, validationLoss, lossRatio, driftBound, drifted."""
        return cast(DataFrame, self._call_own("drift", dataset, command="drift"))

    def refit(self, dataset: DataFrame) -> "Self":
        """A model trained on new rows under this one's plan, with no tuning. The bounds hold between the two."""
        return self._copyValues(type(self)(self._call_own("refit", dataset)))

    def report(self, dataset: DataFrame | None = None) -> Report:
        """The report, with results on the labelled test rows if any are given."""
        test = () if dataset is None else (dataset,)
        return Report(self._call_own("report", *test, command="report"))

    def _repr_html_(self) -> str | None:
        # None makes a notebook fall back on plain text.
        return None if is_remote() else self.report()._repr_html_()
