"""A logged pipeline predicts as it does in Spark."""

from collections.abc import Iterator
from pathlib import Path

import mlflow
import numpy as np
import pandas as pd
import pytest
from pyspark.ml import Pipeline, PipelineModel
from pyspark.ml.feature import SQLTransformer
from pyspark.sql import DataFrame, SparkSession

import localsvm.mlflow
from localsvm.ml import ColumnEncoder, LocalSvmRegressor
from tables import QUICK, column


@pytest.fixture(scope="module", autouse=True)
def run(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    folder: Path = tmp_path_factory.mktemp("mlflow")
    mlflow.set_tracking_uri(f"sqlite:///{folder}/runs.db")
    with mlflow.start_run(experiment_id=mlflow.create_experiment("credit", artifact_location=folder.as_uri())):
        yield


def served(pipeline, **options):
    return mlflow.pyfunc.load_model(localsvm.mlflow.log_model(pipeline, "model", **options).model_uri)


def test_a_classifier_gives_names_and_probabilities(classification: PipelineModel, fresh: DataFrame) -> None:
    rows = fresh.toPandas().sort_values("name")[["x", "colour", "noise"]]
    named = served(classification, input_example=rows.head(3)).predict(rows)
    scored = classification.transform(fresh)
    assert list(named.columns) == ["prediction", "probability_large", "probability_small"]
    assert list(named["prediction"]) == [["large", "small"][int(index)] for index in column(scored)]
    assert list(named["probability_small"]) == [both[1] for both in column(scored, "probability")]


def test_a_nested_classifier_after_a_sort_gives_each_row_its_own_class(
    classification: PipelineModel, fresh: DataFrame
) -> None:
    rows = fresh.toPandas().sort_values("name")[["x", "colour", "noise"]]
    sorting = SQLTransformer(statement="SELECT * FROM __THIS__ ORDER BY noise")
    named = served(PipelineModel([sorting, classification])).predict(rows)
    assert list(named["probability_small"]) == [
        both[1] for both in column(classification.transform(fresh), "probability")
    ]


def test_a_model_alone_gives_its_own_columns(regression: PipelineModel, fresh: DataFrame) -> None:
    model = served(regression.stages[-1].copy().setPredictionCol("mu"))
    rows = fresh.toPandas().sort_values("name").assign(quantile_rank=1, noise=None)
    outputs = ["mu", "quantile_0.1", "quantile_0.9", "lower", "upper"]
    rows["tags"], rows["none"] = [["a"]] * len(rows), [[]] * len(rows)
    assert list(model.predict(rows).columns) == outputs
    assert list(served(PipelineModel([regression])).predict(rows).columns) == ["prediction", *outputs[1:]]
    assert list(model.predict(rows.head(0)).columns) == outputs
    assert len(model.predict(rows.head(2).to_dict("records"))) == 2


def test_times_arrays_and_floats_are_read_as_in_training(spark: SparkSession) -> None:
    draw = np.random.default_rng(0)
    rows = pd.DataFrame(
        {
            "at": pd.Timestamp("2024-01-01") + pd.to_timedelta(draw.integers(0, 500, 200), "h"),
            "grade": draw.choice([0.1, 0.2, 0.3], 200).astype("float32"),
            "pair": draw.normal(size=(200, 2)).tolist(),
        }
    )
    rows["label"] = np.sin(rows["at"].dt.hour / 4) + 10 * rows["grade"] + rows["pair"].str[0]
    rows.loc[0, "at"] = pd.NaT
    zone = spark.conf.get("spark.sql.session.timeZone")
    spark.conf.set("spark.sql.session.timeZone", "America/New_York")
    try:
        train = spark.createDataFrame(rows)
        fitted = Pipeline(stages=[ColumnEncoder(categoricalCols=["grade"]), LocalSvmRegressor(**QUICK)]).fit(train)
        expected = [row["prediction"] for row in fitted.transform(train).collect()]
        assert list(served(fitted).predict(rows.drop(columns="label"))["prediction"]) == expected
    finally:
        spark.conf.set("spark.sql.session.timeZone", zone)
