"""The stages among PySpark's own."""

from pathlib import Path

import pytest
from pyspark.ml import PipelineModel
from pyspark.ml.evaluation import MulticlassClassificationEvaluator, RegressionEvaluator
from pyspark.ml.feature import VectorAssembler
from pyspark.ml.tuning import CrossValidator, CrossValidatorModel, ParamGridBuilder
from pyspark.sql import DataFrame

from localsvm.ml import LocalSvmRegressor
from tables import ROWS, column


def test_a_pipeline_regresses_a_raw_table(regression: PipelineModel, fresh: DataFrame) -> None:
    scored = regression.transform(fresh)
    assert RegressionEvaluator(labelCol="price").evaluate(scored) < 0.35
    assert 0.8 < scored.where("price BETWEEN lower AND upper").count() / ROWS < 0.99
    assert scored.where("`quantile_0.1` <= `quantile_0.9`").count() == ROWS


def test_a_model_names_the_loss_that_the_data_chose(train: DataFrame) -> None:
    counts = VectorAssembler(inputCols=["x"], outputCol="features").transform(train)
    counts = counts.selectExpr("features", "double(abs(hash(x)) % 3) AS claims", "0.5 AS years")
    assert LocalSvmRegressor(labelCol="claims", exposureCol="years", metric="none").fit(counts).getLoss() == "poisson"


def test_a_pipeline_classifies_a_raw_table(classification: PipelineModel, fresh: DataFrame) -> None:
    encoder, model = classification.stages
    assert encoder.classes == model.classes == ["large", "small"]
    assert model.numClasses == 2
    assert any("colour" in line for line in encoder.describe())
    accuracy = MulticlassClassificationEvaluator(labelCol="indexedLabel", metricName="accuracy")
    assert accuracy.evaluate(classification.transform(fresh)) > 0.85


def test_one_row_scores_as_in_a_frame(classification: PipelineModel, fresh: DataFrame) -> None:
    model = classification.stages[-1]
    row = classification.transform(fresh).first()
    assert model.numFeatures == len(row.features)
    assert model.predict(row.features) == row.prediction
    assert list(model.predictRaw(row.features)) == pytest.approx(list(row.rawPrediction))
    assert list(model.predictProbability(row.features)) == pytest.approx(list(row.probability))


def test_thresholds_change_a_copy_alone(classification: PipelineModel, fresh: DataFrame) -> None:
    model = classification.stages[-1]
    large = classification.transform(fresh).where("prediction = 0").first().features
    eager = model.copy().setThresholds([1, 1e-30])
    assert eager.predict(large) == 1
    assert set(column(eager.transform(fresh))) == {1}
    assert model.predict(large) == 0


def test_a_cross_validator_picks_the_better_setting_and_saves(train: DataFrame, tmp_path: Path) -> None:
    vectors = VectorAssembler(inputCols=["x"], outputCol="features").transform(train)
    regressor = LocalSvmRegressor(labelCol="price", metric="none", numRegions=1, gamma=1)
    grid = ParamGridBuilder().addGrid(regressor.regParam, [100.0, 0.01]).build()
    evaluator = RegressionEvaluator(labelCol="price")
    tuned = CrossValidator(
        estimator=regressor, estimatorParamMaps=grid, evaluator=evaluator, numFolds=2, parallelism=2, seed=1
    ).fit(vectors)
    assert tuned.bestModel.getRegParam() == 0.01

    tuned.save(str(tmp_path / "tuned"))
    loaded = CrossValidatorModel.load(str(tmp_path / "tuned"))
    assert column(loaded.transform(vectors)) == column(tuned.transform(vectors))
