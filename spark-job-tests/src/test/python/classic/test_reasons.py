"""Contributions against the shap package, and the ways in which other tools take a model."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import shap
from pyspark.ml import Pipeline, PipelineModel
from pyspark.ml.classification import OneVsRest
from pyspark.ml.linalg import Vectors
from pyspark.sql import DataFrame, SparkSession

from localsvm.ml import ColumnEncoder, LocalSvmClassifier, LocalSvmRegressor

WIDTH = 14
NAMES = [f"x{j}" for j in range(WIDTH)]


def test_contributions_match_shap(spark: SparkSession, tmp_path: Path) -> None:
    cells = ", ".join(f"rand({j}) * 2 - 1 AS {name}" for j, name in enumerate(NAMES))
    rows = spark.sql(
        f"SELECT *, 2 * x0 * x1 + sin(2 * x2) + x3 AS label FROM (SELECT {cells} FROM range(0, 1500, 1, 1))"
    )
    regressor = LocalSvmRegressor(gamma=0.3, regParam=1e-5, metric="none", globalMachine="additive")
    model = Pipeline(stages=[ColumnEncoder(), regressor]).fit(rows).stages[-1]
    model.save(str(tmp_path / "model"))
    fitted = spark._jvm.localsvm.engine.store.ModelStore.load(spark._jsparkSession, str(tmp_path / "model")).model()
    background = np.array([list(row) for row in fitted.head().profile().background()])

    def predict(points: np.ndarray) -> np.ndarray:
        frame = spark.createDataFrame(pd.DataFrame(points, columns=NAMES))
        return model.transform(frame).select("prediction").toPandas()["prediction"].to_numpy()

    found = model.contributions(rows.limit(2), permutations=640).toPandas()
    explainer = shap.KernelExplainer(predict, background)
    expected = explainer.shap_values(found[NAMES].to_numpy(), nsamples=600, l1_reg=False, silent=True)
    assert found["contribution_base"][0] == pytest.approx(explainer.expected_value)
    assert found[[f"contribution_{name}" for name in NAMES]].to_numpy() == pytest.approx(expected, abs=0.02)


def test_drift_needs_no_label(classification: PipelineModel, fresh: DataFrame) -> None:
    stretched = fresh.drop("size").withColumn("x", fresh["x"] * 12)
    psi = dict(classification.stages[-1].drift(stretched).select("name", "psi").collect())
    assert psi["x"] > 1
    assert psi["colour"] == 0


def test_one_vs_rest_passes_the_weights(spark: SparkSession) -> None:
    rows = [(Vectors.dense([i // 3 % 5]), float(i % 3), 9.0 if i % 3 == 2 else 1.0) for i in range(60)]
    frame = spark.createDataFrame(rows, ["features", "label", "w"])
    fitted = OneVsRest(classifier=LocalSvmClassifier(metric="none", gamma=0.1, regParam=1e-3), weightCol="w").fit(frame)
    assert [model.predict(Vectors.dense([2])) for model in fitted.models] == [0, 0, 1]
