"""The classifier and its model."""

from typing import Any, cast

from pyspark.ml.classification import ProbabilisticClassificationModel, ProbabilisticClassifier
from pyspark.ml.linalg import Vector
from pyspark.ml.param.shared import HasWeightCol
from pyspark.ml.wrapper import JavaPredictionModel
from pyspark.sql.utils import is_remote

from localsvm.ml._model import LocalSvmModel
from localsvm.ml._params import LocalSvmSetters
from localsvm.ml._stage import EstimatorStage


class LocalSvmClassificationModel(LocalSvmModel, ProbabilisticClassificationModel, JavaPredictionModel[Vector]):
    """A fitted LocalSvmClassifier. Its probabilities are calibrated, and its prediction is a class's index."""

    @property
    def numClasses(self) -> int:
        """The number of classes."""
        return cast(int, self._call_java("numClasses"))

    @property
    def classes(self) -> list[str]:
        """The classes in index order: as the training table spelled them, or else their indices."""
        return list(self._call_own("classes"))

    def predict(self, value: Vector) -> float:
        """One row's class, as its index."""
        # Spark Connect's own call would not pass on new thresholds.
        return cast(float, self._call_own("predict", value.toArray().tolist() if is_remote() else value))

    def predictRaw(self, value: Vector) -> Vector:
        """One row's composed scores, as (-f, f) for two classes."""
        return cast(Vector, self._call_java("predictRaw", value))

    def predictProbability(self, value: Vector) -> Vector:
        """One row's probability of each class."""
        return cast(Vector, self._call_java("predictProbability", value))

    def _estimator(self) -> EstimatorStage[Any]:
        return LocalSvmClassifier()


# OneVsRest passes weights only to a HasWeightCol.
class LocalSvmClassifier(
    EstimatorStage[LocalSvmClassificationModel], ProbabilisticClassifier, LocalSvmSetters, HasWeightCol
):
    """Fits a localized kernel classifier. Labels are class indices from 0, as for Spark's own classifiers.

    Each param is a keyword argument; explainParams() lists them.
    """

    def _create_model(self, java_model: Any) -> LocalSvmClassificationModel:
        return LocalSvmClassificationModel(java_model)
