"""What a model offers beyond transform."""

import dataclasses
import html
import pickle
import re
from pathlib import Path

import pytest
from pyspark.ml import Pipeline, PipelineModel
from pyspark.ml.evaluation import RegressionEvaluator
from pyspark.sql import DataFrame, SparkSession

from localsvm.ml import ColumnEncoder, LocalSvmRegressionModel, LocalSvmRegressor, Robustness
from tables import ROWS, WRONG_ROW, column, table


@pytest.fixture
def model(regression: PipelineModel) -> LocalSvmRegressionModel:
    return regression.stages[-1]


def test_regions_cover_the_rows(model: LocalSvmRegressionModel) -> None:
    regions = model.regions().collect()
    assert [region.id for region in regions] == [0, 1]
    assert sum(region.rows for region in regions) >= ROWS


def test_robustness_is_a_plain_object(model: LocalSvmRegressionModel) -> None:
    bounds = model.robustness()
    assert pickle.loads(pickle.dumps(bounds)) == bounds
    assert bounds.influenceExists
    assert 0 < bounds.maxbias < model.robustness(contamination=0.1).maxbias


def test_robustness_has_all_of_javas_bounds(model: LocalSvmRegressionModel) -> None:
    methods = model._java_obj.robustness().getClass().getDeclaredMethods()
    in_java = {method.getName() for method in methods} - {"toString"}
    assert {field.name for field in dataclasses.fields(Robustness)} - {"description"} == in_java


def test_each_rows_bound_is_within_the_models(model: LocalSvmRegressionModel, spark: SparkSession) -> None:
    bounds = column(model.certify(table(spark, seed=1)), "maxShift")
    assert 0 < min(bounds) <= max(bounds) <= model.robustness().maxShiftPerRow * (1 + 1e-9)


def test_validation_compares_with_a_constant(model: LocalSvmRegressionModel) -> None:
    figures = model.validation()
    assert figures["loss"] < figures["constantLoss"]


def test_a_total_over_an_exposure_follows_a_monotone_rule(spark: SparkSession) -> None:
    rows = table(spark, seed=1).selectExpr("name", "x", "2D AS years", "exp(price) AS amount")
    encoder = ColumnEncoder(labelCol="amount", idCol="name", exposureCol="years")
    regressor = LocalSvmRegressor(labelCol="indexedLabel", increasing=["x"], effort=0.1)
    fitted = Pipeline(stages=[encoder, regressor]).fit(rows).stages[-1]
    predictions = [row.prediction for row in fitted.transform(rows).orderBy("x").collect()]
    assert predictions == sorted(predictions)
    assert fitted.evaluate(rows)["totalRatio"] == pytest.approx(1, abs=0.02)


def test_importances_are_shares_by_column_name(model: LocalSvmRegressionModel) -> None:
    importances = dict(model.importances().collect())
    assert {"x", "colour", "noise"} <= importances.keys()
    assert sum(importances.values()) == pytest.approx(1)
    assert sorted(model.featureImportances) == sorted(importances.values())


def test_evaluate_agrees_with_sparks_evaluator(model: LocalSvmRegressionModel, fresh: DataFrame) -> None:
    metrics = model.evaluate(fresh)
    assert metrics["rows"] == ROWS
    assert metrics["rmse"] == pytest.approx(RegressionEvaluator(labelCol="price").evaluate(model.transform(fresh)))


def test_the_wrong_label_is_the_top_outlier(model: LocalSvmRegressionModel) -> None:
    outliers = model.outliers(top=3).collect()
    assert len(outliers) == 3
    assert outliers[0].id == WRONG_ROW


def test_explain_names_training_rows(model: LocalSvmRegressionModel, fresh: DataFrame) -> None:
    rows = model.explain(fresh.limit(2), top=3).collect()
    assert len(rows) == 6
    assert all(row.id.startswith("row-") for row in rows)


def test_a_high_label_pulls_its_own_prediction_up(model: LocalSvmRegressionModel, spark: SparkSession) -> None:
    point = table(spark, seed=1, shift=10).limit(1)
    (row,) = model.influence(point, point).collect()
    assert row.influence > 0


def test_shifted_labels_drift_and_refit_follows_them(
    model: LocalSvmRegressionModel, spark: SparkSession, fresh: DataFrame
) -> None:
    shifted = table(spark, seed=1, shift=2)
    assert [region.drifted for region in model.drift(shifted).collect()] == [True, True]

    refitted = model.refit(shifted)
    assert refitted.getIntervalLevel() == 0.9
    moved = sum(column(refitted.transform(fresh))) - sum(column(model.transform(fresh)))
    assert moved / ROWS == pytest.approx(2, abs=0.3)


def test_a_notebook_shows_the_report_in_a_frame(model: LocalSvmRegressionModel) -> None:
    frame = re.fullmatch(r'<iframe [^>]* srcdoc="([^"<>]*)"></iframe>', model._repr_html_())
    assert frame is not None
    assert html.unescape(frame[1]) == model.report().html


def test_a_report_with_test_rows_is_saved_but_replaces_nothing(
    model: LocalSvmRegressionModel, fresh: DataFrame, tmp_path: Path
) -> None:
    report = model.report(fresh)
    file = tmp_path / "report.html"
    file.write_text("mine")
    with pytest.raises(FileExistsError):
        report.save(file)
    report.save(file, overwrite=True)
    assert '"rmse"' in file.read_text(encoding="utf-8")
