import json
import os
from collections.abc import Iterator

import pytest
from pyspark.sql import SparkSession
from services import BRIEF, HOST, JAR, class_path


@pytest.fixture(scope="session")
def spark(tmp_path_factory: pytest.TempPathFactory) -> Iterator[SparkSession]:
    """A local session with Delta, Iceberg and S3A."""
    folder = tmp_path_factory.mktemp("warehouse")
    settings = {
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.driver.host": HOST,
        "spark.driver.extraClassPath": JAR + os.pathsep + class_path("storage"),
        "spark.driver.extraJavaOptions": " ".join(BRIEF),
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.warehouse.dir": str(folder / "spark"),
        "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
        "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
        "spark.databricks.delta.snapshotPartitions": "1",
        # This kind of catalog cannot rename a table.
        "spark.sql.catalog.lake": "org.apache.iceberg.spark.SparkCatalog",
        "spark.sql.catalog.lake.type": "hadoop",
        "spark.sql.catalog.lake.warehouse": str(folder / "lake"),
    }
    session = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    yield session
    session.stop()


@pytest.fixture(scope="session")
def localsvm(spark: SparkSession):
    """Runs a command in that session, and gives its JSON. Main.main would end the JVM on a failure."""
    jvm, gateway = spark._jvm, spark.sparkContext._gateway

    def array(kind, items):
        made = gateway.new_array(kind, len(items))
        for position, item in enumerate(items):
            made[position] = item
        return made

    run = next(m for m in jvm.Class.forName("localsvm.cli.Main").getDeclaredMethods() if m.getName() == "run")
    run.setAccessible(True)

    def command(*words, code=0):
        out, err = jvm.java.io.ByteArrayOutputStream(), jvm.java.io.ByteArrayOutputStream()
        arguments = array(jvm.String, [*map(str, words), "--json"])
        streams = [jvm.java.io.PrintStream(stream) for stream in (out, err)]
        assert run.invoke(None, array(jvm.Object, [arguments, *streams])) == code, err.toString()
        return json.loads(out.toString()) if code == 0 else err.toString()

    return command
