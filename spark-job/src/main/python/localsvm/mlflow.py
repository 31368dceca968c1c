"""A pipeline as an MLflow model that gives class names and probabilities. Its Spark flavour gives only an index."""

import tempfile
from pathlib import Path
from typing import Any

import mlflow.pyfunc
import pandas as pd
from pyspark.ml import PipelineModel
from pyspark.ml.functions import vector_to_array
from pyspark.sql import SparkSession

import localsvm
from localsvm.ml import LocalSvmClassificationModel

__all__ = ["log_model"]


class _NamedPredictions(mlflow.pyfunc.PythonModel):  # type: ignore[misc]
    def load_context(self, context: Any) -> None:
        self._spark = SparkSession.getActiveSession() or localsvm.session()
        self._pipeline = PipelineModel.load(Path(context.artifacts["pipeline"]).absolute().as_uri())

    def predict(self, context: Any, model_input: pd.DataFrame, params: dict[str, Any] | None = None) -> pd.DataFrame:
        # Spark cannot tell the type of an empty column, and the encoder reads numbers from text alike.
        cells = model_input.astype(str).where(model_input.notna(), "")
        scored = self._pipeline.transform(self._spark.createDataFrame(cells))
        model = self._pipeline.stages[-1]
        if not isinstance(model, LocalSvmClassificationModel):
            added = [name for name in scored.columns if name in ("prediction", "lower", "upper") or "quantile_" in name]
            return pd.DataFrame(scored.select(*(f"`{name}`" for name in added)).collect(), cells.index, added)
        classes = model.classes
        rows = scored.select(model.getPredictionCol(), vector_to_array(scored[model.getProbabilityCol()])).collect()
        named = [[classes[int(index)], *probabilities] for index, probabilities in rows]
        return pd.DataFrame(named, cells.index, ["prediction", *(f"probability_{name}" for name in classes)])


def log_model(pipeline: PipelineModel, name: str, **options: Any) -> Any:
    """Logs a fitted ColumnEncoder and model to the active run. The options go to `mlflow.pyfunc.log_model`."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "pipeline")
        pipeline.save(folder.as_uri())
        options.setdefault("pip_requirements", ["localsvm", "pyspark", "pandas"])
        return mlflow.pyfunc.log_model(
            name=name, python_model=_NamedPredictions(), artifacts={"pipeline": str(folder)}, **options
        )
