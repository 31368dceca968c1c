"""Python's params against Java's, and how they are set."""

import inspect
import json
from typing import Any

import pytest
from pyspark.errors import IllegalArgumentException
from pyspark.ml import PipelineModel
from pyspark.sql import DataFrame, SparkSession

from localsvm import ml

pytestmark = pytest.mark.usefixtures("spark")

ESTIMATORS = [ml.LocalSvmClassifier, ml.LocalSvmRegressor, ml.ColumnEncoder]
STAGES = [*ESTIMATORS, ml.LocalSvmClassificationModel, ml.LocalSvmRegressionModel, ml.ColumnEncoderModel]
CONVERTERS = {
    "Param": "toString",
    "DoubleParam": "toFloat",
    "IntParam": "toInt",
    "LongParam": "toInt",
    "BooleanParam": "toBoolean",
    "DoubleArrayParam": "toListFloat",
    "StringArrayParam": "toListString",
}


def java_twin(spark: SparkSession, stage: type) -> Any:
    """A Java stage that Python has not handed any default to."""
    return getattr(spark._jvm.localsvm.ml, stage.__name__)()


def capitalised(name: str) -> str:
    return name[0].upper() + name[1:]


@pytest.mark.parametrize("stage", STAGES)
def test_names_and_types_are_javas(spark: SparkSession, stage: type) -> None:
    in_java = {p.name(): CONVERTERS[p.getClass().getSimpleName()] for p in java_twin(spark, stage).params()}
    assert {p.name: p.typeConverter.__name__ for p in stage().params} == in_java


@pytest.mark.parametrize("stage", STAGES)
def test_defaults_are_javas(spark: SparkSession, stage: type) -> None:
    java = java_twin(spark, stage)
    in_java = {p.name(): json.loads(p.jsonEncode(java.getOrDefault(p))) for p in java.params() if java.hasDefault(p)}
    assert {p.name: value for p, value in stage().extractParamMap().items()} == in_java


@pytest.mark.parametrize("stage", ESTIMATORS)
def test_each_param_has_a_keyword_a_setter_and_a_getter(stage: type) -> None:
    samples = {
        "toString": "a",
        "toFloat": 0.25,
        "toInt": 7,
        "toBoolean": False,
        "toListFloat": [0.25],
        "toListString": ["a"],
    }
    blank = stage()
    assert set(inspect.signature(stage).parameters) == {p.name for p in blank.params}
    for param in blank.params:
        value = samples[param.typeConverter.__name__]
        changed = getattr(stage(), "set" + capitalised(param.name))(value)
        assert [p.name for p in changed.params if changed.isSet(p)] == [param.name]
        assert getattr(changed, "get" + capitalised(param.name))() == value
        assert stage(**{param.name: value}).getOrDefault(param.name) == value


def test_explain_params_gives_the_default_and_the_current_value() -> None:
    assert "(default: laplacian, current: gaussian)" in ml.LocalSvmRegressor(kernel="gaussian").explainParams()


def test_none_restores_the_default() -> None:
    assert ml.LocalSvmRegressor(kernel="gaussian").setParams(kernel=None).getKernel() == "laplacian"


def test_a_misspelt_keyword_gets_a_suggestion() -> None:
    with pytest.raises(TypeError, match="no param 'regionsize'. Did you mean 'regionSize'"):
        ml.LocalSvmClassifier(regionsize=10)


def test_a_wrong_type_is_refused_at_once() -> None:
    with pytest.raises(TypeError, match="regionSize"):
        ml.LocalSvmClassifier(regionSize="large")


def test_a_value_out_of_range_is_refused_by_fit(regression: PipelineModel, train: DataFrame) -> None:
    with pytest.raises(IllegalArgumentException, match="overlap.* from 0 to 10"):
        ml.LocalSvmRegressor(labelCol="indexedLabel", overlap=-1).fit(regression.stages[0].transform(train))


def test_a_subclass_uses_its_parents_java_class() -> None:
    class Mine(ml.LocalSvmRegressor):
        pass

    assert Mine()._java_obj.getClass().getName() == "localsvm.ml.LocalSvmRegressor"
