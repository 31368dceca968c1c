"""Stages and models that move between Python, Java and the command line."""

import csv
import subprocess
from pathlib import Path

import pytest
from pyspark.errors import IllegalArgumentException
from pyspark.ml import Pipeline, PipelineModel
from pyspark.sql import DataFrame, SparkSession

import localsvm
from localsvm.ml import ColumnEncoder, LocalSvmClassificationModel, LocalSvmClassifier, LocalSvmRegressionModel
from tables import SUBMIT, column


def command_line(*arguments: object) -> None:
    subprocess.run([*SUBMIT, localsvm.jar_path(), *map(str, arguments)], check=True)


def write_csv(frame: DataFrame, file: Path) -> Path:
    with file.open("w", newline="") as out:
        csv.writer(out).writerows([frame.columns, *frame.collect()])
    return file


@pytest.mark.usefixtures("spark")
def test_an_unfitted_pipeline_keeps_its_params(tmp_path: Path) -> None:
    stages = [ColumnEncoder(ignoreCols=["a", "b"]), LocalSvmClassifier(gammaGrid=[1, 2], seed=2**40, keepRows=False)]
    Pipeline(stages=stages).save(str(tmp_path / "pipeline"))
    loaded = Pipeline.load(str(tmp_path / "pipeline")).getStages()
    assert [type(stage) for stage in loaded] == [ColumnEncoder, LocalSvmClassifier]
    assert [stage.extractParamMap() for stage in loaded] == [stage.extractParamMap() for stage in stages]


def test_a_fitted_pipeline_keeps_its_params_and_numbers(
    regression: PipelineModel, fresh: DataFrame, tmp_path: Path
) -> None:
    regression.save(str(tmp_path / "pipeline"))
    loaded = PipelineModel.load(str(tmp_path / "pipeline"))
    assert [s.extractParamMap() for s in loaded.stages] == [s.extractParamMap() for s in regression.stages]
    assert column(loaded.transform(fresh), "upper") == column(regression.transform(fresh), "upper")


def test_a_model_goes_to_java_and_back(
    spark: SparkSession, classification: PipelineModel, fresh: DataFrame, tmp_path: Path
) -> None:
    path = str(tmp_path / "model")
    model = classification.stages[-1].copy().setThresholds([0.2, 0.8])
    model.save(path)
    in_java = spark._jvm.localsvm.ml.LocalSvmClassificationModel.load(path)
    in_java.setPredictionCol("guess").write().overwrite().save(path)

    loaded = LocalSvmClassificationModel.load(path)
    assert loaded.getThresholds() == [0.2, 0.8]
    assert column(loaded.transform(fresh), "guess") == column(model.transform(fresh))
    with pytest.raises(IllegalArgumentException, match="Load it with LocalSvmClassificationModel"):
        LocalSvmRegressionModel.load(path)


def test_a_model_of_the_command_line_scores_a_raw_frame(train: DataFrame, fresh: DataFrame, tmp_path: Path) -> None:
    flags = ["--label", "size", "--ignore", "price", "--id", "name", "--metric", "none", "--regions", 2]
    command_line("train", "--input", write_csv(train, tmp_path / "train.csv"), "--model", tmp_path / "model", *flags)
    model = LocalSvmClassificationModel.load(str(tmp_path / "model"))
    assert (model.getMetric(), model.getNumRegions(), model.classes) == ("none", 2, ["large", "small"])
    assert model.evaluate(fresh)["errorRate"] < 0.15
    assert set(column(model.transform(fresh.drop("size")))) == {0, 1}


def test_the_command_line_scores_with_a_model_of_pythons(
    regression: PipelineModel, fresh: DataFrame, tmp_path: Path
) -> None:
    regression.stages[-1].save(str(tmp_path / "model"))
    rows, output = write_csv(fresh, tmp_path / "rows.csv"), tmp_path / "scored.csv"
    command_line("predict", "--model", tmp_path / "model", "--input", rows, "--output", output)
    with output.open() as file:
        scored = sorted((row["name"], float(row["prediction"])) for row in csv.DictReader(file))
    assert [value for _, value in scored] == pytest.approx(column(regression.transform(fresh)))
