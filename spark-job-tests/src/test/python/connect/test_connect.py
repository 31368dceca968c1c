"""The stages over Spark Connect."""

from functools import reduce
from pathlib import Path

import pytest
from pyspark.ml import Pipeline, PipelineModel
from pyspark.sql import DataFrame, SparkSession

from localsvm import MissingJarError
from localsvm.ml import ColumnEncoder, LocalSvmClassifier, LocalSvmRegressionModel, LocalSvmRegressor
from tables import QUICK, ROWS, WRONG_ROW, column, table


@pytest.fixture(scope="module")
def fresh(spark: SparkSession) -> DataFrame:
    return table(spark, seed=1)


@pytest.fixture(scope="module")
def regression(spark: SparkSession) -> PipelineModel:
    encoder = ColumnEncoder(labelCol="price", ignoreCols=["size"], idCol="name")
    regressor = LocalSvmRegressor(**QUICK, intervalLevel=0.9, gammaGrid=[0.1, 1], seed=3, keepRows=True)
    return Pipeline(stages=[encoder, regressor]).fit(table(spark))


def test_a_regression_fits_and_transforms(regression: PipelineModel, fresh: DataFrame) -> None:
    scored = regression.transform(fresh)
    assert scored.where("abs(price - prediction) < 0.5").count() > 0.9 * ROWS
    assert scored.where("lower < prediction AND prediction < upper").count() == ROWS


def test_an_interval_covers_fresh_rows(spark: SparkSession, fresh: DataFrame) -> None:
    # One table has 48 validation rows, on which coverage varies by 4 points.
    rows = reduce(DataFrame.union, (table(spark, seed) for seed in range(2, 6)))
    encoder = ColumnEncoder(labelCol="price", ignoreCols=["size", "name"])
    fitted = Pipeline(stages=[encoder, LocalSvmRegressor(**QUICK, intervalLevel=0.9)]).fit(rows)
    assert fitted.transform(fresh).where("price BETWEEN lower AND upper").count() > 0.8 * ROWS


def test_a_classifier_fits_and_transforms(spark: SparkSession, fresh: DataFrame) -> None:
    encoder = ColumnEncoder(labelCol="size", ignoreCols=["price"], idCol="name")
    fitted = Pipeline(stages=[encoder, LocalSvmClassifier(**QUICK)]).fit(table(spark))
    assert fitted.transform(fresh).where("prediction = indexedLabel").count() > 0.85 * ROWS
    assert fitted.stages[-1].numClasses == 2
    assert fitted.stages[-1].classes == ["large", "small"]
    assert set(column(fitted.stages[-1].setThresholds([1, 1e-30]).transform(fresh))) == {1}
    large = fitted.transform(fresh).where("price > 1.5").first()["features"]
    assert fitted.stages[-1].predict(large) == 1
    fitted.stages[-1].clear(fitted.stages[-1].thresholds)
    assert set(column(fitted.transform(fresh))) == {0, 1}


def test_a_model_tells_the_loss_that_the_data_chose(spark: SparkSession) -> None:
    claims = table(spark).selectExpr("x", "if(x > 2, 1D, 0D) as label")
    encoded = ColumnEncoder(task="regression").fit(claims).transform(claims)
    assert LocalSvmRegressor(**QUICK).fit(encoded).getLoss() == "poisson"


def test_a_pipeline_saves_and_loads(regression: PipelineModel, fresh: DataFrame, tmp_path: Path) -> None:
    regression.save(str(tmp_path / "pipeline"))
    loaded = PipelineModel.load(str(tmp_path / "pipeline"))
    assert [s.extractParamMap() for s in loaded.stages] == [s.extractParamMap() for s in regression.stages]
    assert column(loaded.transform(fresh)) == column(regression.transform(fresh))


@pytest.mark.usefixtures("spark")
def test_an_estimator_saves_and_loads(tmp_path: Path) -> None:
    estimator = LocalSvmClassifier(kernel="gaussian", regParamGrid=[0.1, 0.01], loss="hinge").setParams(loss=None)
    estimator.save(str(tmp_path / "estimator"))
    loaded = LocalSvmClassifier.load(str(tmp_path / "estimator"))
    assert (loaded.getKernel(), loaded.getRegParamGrid(), loaded.getLoss()) == ("gaussian", [0.1, 0.01], "logistic")


def test_evicted_models_come_back_whole(
    spark: SparkSession, regression: PipelineModel, fresh: DataFrame, tmp_path: Path
) -> None:
    before = column(regression.transform(fresh), "upper")
    for stage in regression.stages:
        assert spark.client._delete_ml_cache([stage._java_obj.ref_id], evict_only=True) == [stage._java_obj.ref_id]
    assert column(regression.transform(fresh), "upper") == before

    regression.stages[-1].save(str(tmp_path / "model"))
    assert column(LocalSvmRegressionModel.load(str(tmp_path / "model")).transform(fresh), "upper") == before


def test_the_diagnostics_work(spark: SparkSession, regression: PipelineModel, fresh: DataFrame) -> None:
    encoder, model = regression.stages
    few = fresh.limit(3)
    assert model.outliers(1).first()["id"] == WRONG_ROW
    assert model.explain(few, top=2).count() == 6
    assert model.influence(few.limit(2), few.drop("price")).count() == 6
    assert model.influence(few.limit(2), encoder.transform(few).select("features")).count() == 6
    with pytest.raises(Exception, match="colour"):
        model.influence(few, few.drop("colour")).count()
    assert model.regions().count() == model.drift(fresh).count() == 2
    assert model.certify(few).first()["maxShift"] <= model.robustness().maxShiftPerRow
    assert model.importances().count() == len(model.featureImportances)
    assert model.evaluate(fresh)["rmse"] < 0.3
    assert model.validation()["rows"] > 0
    assert "x: number" in encoder.describe()
    assert "rawPsi" in model.report(fresh).html
    assert "numRegions=2" in repr(model)

    row = model.contributions(few).first().asDict()
    assert sum(row[name] for name in row if name.startswith("contribution_")) == pytest.approx(row["prediction"])
    assert 0 <= model.novelty(few).first()["novelty"] <= 1
    assert model.effects(few).count() > 3
    shifted = table(spark, seed=1, shift=3)
    assert model.columnDrift(shifted).first()["psi"] == 0
    assert model.refit(shifted).evaluate(shifted)["rmse"] < 0.5


def test_a_server_that_lacks_the_class_gets_the_remedy(fresh: DataFrame) -> None:
    # To the server, an unknown name looks just like a missing jar.
    encoder = ColumnEncoder()
    encoder._java_obj = "localsvm.ml.Absent"
    with pytest.raises(MissingJarError, match="--jars"):
        encoder.fit(fresh)
