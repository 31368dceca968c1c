from collections.abc import Iterator

import pytest
from pyspark.ml import Pipeline, PipelineModel
from pyspark.sql import DataFrame, SparkSession

import localsvm
from localsvm.ml import ColumnEncoder, LocalSvmClassifier, LocalSvmRegressor
from tables import LOCAL, QUICK, table


@pytest.fixture(scope="session")
def spark() -> Iterator[SparkSession]:
    session = localsvm.session("local[2]", LOCAL)
    yield session
    session.stop()


@pytest.fixture(scope="session")
def train(spark: SparkSession) -> DataFrame:
    return table(spark)


@pytest.fixture(scope="session")
def fresh(spark: SparkSession) -> DataFrame:
    return table(spark, seed=1)


@pytest.fixture(scope="session")
def regression(train: DataFrame) -> PipelineModel:
    encoder = ColumnEncoder(labelCol="price", ignoreCols=["size"], idCol="name")
    regressor = LocalSvmRegressor(**QUICK, idCol="name", intervalLevel=0.9, quantiles=[0.1, 0.9])
    return Pipeline(stages=[encoder, regressor]).fit(train)


@pytest.fixture(scope="session")
def classification(train: DataFrame) -> PipelineModel:
    encoder = ColumnEncoder(labelCol="size", ignoreCols=["price"], idCol="name")
    return Pipeline(stages=[encoder, LocalSvmClassifier(**QUICK)]).fit(train)
