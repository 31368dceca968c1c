"""Spark's own learners, untuned: 100 boosted trees of depth 8, or a linear SVM."""

import os
import sys
from time import perf_counter

import pandas as pd
from pyspark.ml import Estimator
from pyspark.ml.classification import GBTClassifier, LinearSVC
from pyspark.ml.feature import VectorAssembler
from pyspark.ml.regression import GBTRegressor
from pyspark.sql import DataFrame, SparkSession

from .problem import Outcome, Problem, serve


def estimator(problem: Problem) -> Estimator:
    if problem.variant == "spark-linear-svc":
        return LinearSVC(regParam=1e-4)
    trees = GBTClassifier if problem.classes else GBTRegressor
    return trees(maxIter=100, maxDepth=8, stepSize=0.1, maxBins=64, seed=0)


def load(spark: SparkSession, table: pd.DataFrame, partitions: int) -> DataFrame:
    """Cached and cut from its source, so that no timed job reads or ships the rows again."""
    assembler = VectorAssembler(inputCols=[name for name in table if name.startswith("x")], outputCol="features")
    rows = assembler.transform(spark.createDataFrame(table)).select("row", "label", "features")
    return rows.repartition(partitions).localCheckpoint()


def learn(problem: Problem) -> Outcome:
    os.environ["PYSPARK_PYTHON"] = sys.executable
    # The JVM must be the one of this pyspark.
    os.environ.pop("SPARK_HOME", None)
    spark = (
        SparkSession.builder.master(f"local[{problem.threads}]")
        .config("spark.driver.memory", "4g")
        .config("spark.driver.extraJavaOptions", "-XX:+UseParallelGC")
        .config("spark.ui.enabled", "false")
        .config("spark.sql.execution.arrow.pyspark.enabled", "true")
        .getOrCreate()
    )
    table = pd.DataFrame(problem.numeric_features()).add_prefix("x")
    table = table.assign(label=problem.labels, row=table.index)
    train = load(spark, table[: problem.train_rows], problem.threads)
    test = load(spark, table[problem.train_rows :], problem.threads)

    started = perf_counter()
    model = estimator(problem).fit(train)
    fitted = perf_counter()
    scored = model.transform(test).select("row", "prediction").localCheckpoint()
    finished = perf_counter()
    predictions = scored.toPandas().sort_values("row")["prediction"].to_numpy()

    # The JVM counts towards our peak memory only if we wait for it. It ends when its stdin closes.
    jvm = spark.sparkContext._gateway.proc
    spark.stop()
    jvm.communicate()
    return Outcome(predictions, fitted - started, finished - fitted)


if __name__ == "__main__":
    serve(learn)
