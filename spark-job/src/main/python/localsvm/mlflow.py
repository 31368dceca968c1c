"""A pipeline as an MLflow model that gives class names and probabilities. Its Spark flavour gives only an index."""

import tempfile
from pathlib import Path
from typing import Any

import mlflow.pyfunc
import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_datetime64_any_dtype
from pyspark.ml import PipelineModel, Transformer
from pyspark.ml.functions import vector_to_array
from pyspark.ml.param.shared import HasPredictionCol
from pyspark.ml.tuning import CrossValidatorModel, TrainValidationSplitModel
from pyspark.sql import SparkSession
from pyspark.sql.types import StringType, StructField, StructType

import localsvm
from localsvm.ml import LocalSvmClassificationModel, LocalSvmModel

__all__ = ["log_model"]

_ROW = "__localsvm_row"
_ARRAYS = (list, np.ndarray)
_NUMBERS = ("floating", "integer", "mixed-integer-float", "boolean")


def _for_spark(column: pd.Series) -> pd.Series:
    """A column that Spark reads as it would in training. What it cannot type goes as text, which the encoder reads."""
    present = column.dropna()
    if not present.empty:
        if is_datetime64_any_dtype(column) or (isinstance(column.dtype, np.dtype) and column.dtype != object):
            return column
        if isinstance(present.iloc[0], _ARRAYS) and infer_dtype(present.explode().dropna()) in _NUMBERS:
            return column.map(lambda cell: np.asarray(cell, float).tolist() if isinstance(cell, _ARRAYS) else None)
    return column.astype(str).where(column.notna(), "")


def _last_model(stage: Transformer) -> Transformer:
    """The stage that predicts, inside any pipelines and tuners."""
    if isinstance(stage, PipelineModel):
        return _last_model(stage.stages[-1])
    return _last_model(stage.bestModel) if isinstance(stage, CrossValidatorModel | TrainValidationSplitModel) else stage


class _NamedPredictions(mlflow.pyfunc.PythonModel):  # type: ignore[misc]
    def load_context(self, context: Any) -> None:
        self._spark = SparkSession.getActiveSession() or localsvm.session()
        self._pipeline = PipelineModel.load(Path(context.artifacts["pipeline"]).absolute().as_uri())

    def __getstate__(self) -> dict[str, Any]:
        # MLflow loads the context to try an input example, and pickles this object afterwards.
        return {}

    def predict(self, context: Any, model_input: pd.DataFrame, params: dict[str, Any] | None = None) -> pd.DataFrame:
        table = pd.DataFrame(model_input)
        cells = pd.DataFrame({name: _for_spark(column) for name, column in table.items()})
        cells[_ROW] = np.arange(len(cells))
        no_rows = StructType([StructField(name, StringType()) for name in cells]) if cells.empty else None
        scored = self._pipeline.transform(self._spark.createDataFrame(cells, no_rows))
        # A stage may reorder the rows.
        scored = scored.orderBy(_ROW) if _ROW in scored.columns else scored
        model = _last_model(self._pipeline)
        if not isinstance(model, LocalSvmClassificationModel):
            prediction = model.getPredictionCol() if isinstance(model, HasPredictionCol) else "prediction"
            new = [name for name in scored.columns if name not in cells]
            added = [name for name in new if name in (prediction, "lower", "upper") or name.startswith("quantile_")]
            return pd.DataFrame(scored.select(*(f"`{name}`" for name in added)).collect(), table.index, added)
        classes = model.classes
        found = scored.select(model.getPredictionCol(), vector_to_array(scored[model.getProbabilityCol()])).collect()
        named = [[classes[int(index)], *probabilities] for index, probabilities in found]
        return pd.DataFrame(named, table.index, ["prediction", *(f"probability_{name}" for name in classes)])


def log_model(pipeline: PipelineModel | LocalSvmModel, name: str, **options: Any) -> Any:
    """Logs a fitted pipeline, or its model alone, to the active run. The options go to `mlflow.pyfunc.log_model`."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "pipeline")
        (pipeline if isinstance(pipeline, PipelineModel) else PipelineModel([pipeline])).save(folder.as_uri())
        options.setdefault("pip_requirements", ["localsvm", "pyspark", "pandas"])
        return mlflow.pyfunc.log_model(
            name=name, python_model=_NamedPredictions(), artifacts={"pipeline": str(folder)}, **options
        )
