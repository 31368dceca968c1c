"""A Spark session that is ready for localsvm."""

from collections.abc import Mapping

from pyspark.sql import SparkSession
from pyspark.version import __version__ as spark_version

from localsvm._jar import jar_path, require_jar

_VECTOR_FLAG = "--add-modules=jdk.incubator.vector"


def session(master: str | None = None, conf: Mapping[str, str] | None = None) -> SparkSession:
    """Starts a session with the jar and the vector flag in place, or returns the running one if it has the jar.

    `master` is a URL such as "local[4]", by default Spark's own choice. `conf` holds more Spark properties.
    """
    properties = dict(conf or {})
    _append(properties, "spark.jars", ",", jar_path())
    # Spark 4 adds the flag itself. These two properties leave the user's extraJavaOptions alone.
    if spark_version.startswith("3."):
        _append(properties, "spark.driver.defaultJavaOptions", " ", _VECTOR_FLAG)
        _append(properties, "spark.executor.defaultJavaOptions", " ", _VECTOR_FLAG)
    if master is not None:
        properties["spark.master"] = master
    spark = SparkSession.builder.config(map={**properties}).getOrCreate()
    require_jar()
    return spark


def _append(properties: dict[str, str], name: str, separator: str, value: str) -> None:
    properties[name] = separator.join(filter(None, (properties.get(name), value)))
