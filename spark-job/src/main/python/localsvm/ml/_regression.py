"""The regressor and its model."""

from typing import Any

from pyspark.ml.linalg import Vector
from pyspark.ml.regression import RegressionModel, Regressor
from pyspark.ml.wrapper import JavaPredictionModel
from pyspark.sql import DataFrame
from pyspark.sql.utils import is_remote

from localsvm.ml._model import LocalSvmModel
from localsvm.ml._params import LocalSvmSetters
from localsvm.ml._stage import EstimatorStage


class LocalSvmRegressionModel(LocalSvmModel, JavaPredictionModel[Vector], RegressionModel[Vector]):
    """A fitted LocalSvmRegressor. It adds the prediction, and any quantile_<level>, lower and upper columns."""

    def _estimator(self) -> EstimatorStage[Any]:
        return LocalSvmRegressor()


class LocalSvmRegressor(EstimatorStage[LocalSvmRegressionModel], Regressor[LocalSvmRegressionModel], LocalSvmSetters):
    """Fits a localized kernel regression, with quantiles and intervals if asked.

    Each param is a keyword argument; explainParams() lists them.
    """

    def _create_model(self, java_model: Any) -> LocalSvmRegressionModel:
        return LocalSvmRegressionModel(java_model)

    def _fit(self, dataset: DataFrame) -> LocalSvmRegressionModel:
        model = super()._fit(dataset)
        # The data may have chosen the loss.
        java: Any = model._java_obj
        loss = model._call_own("loss") if is_remote() else java.getOrDefault(java.getParam("loss"))
        return model._set(loss=loss)
