"""Finds the jar, and says what to do when Spark does not have it."""

from pathlib import Path

from pyspark.sql.utils import is_remote


class MissingJarError(RuntimeError):
    """The localsvm jar is not where it is needed. The message gives the remedy."""


def jar_path() -> str:
    """The path of the jar that belongs to this package."""
    package = Path(__file__).absolute().parent
    in_wheel = package / "localsvm.jar"
    imported_from = package.parent
    in_checkout = package / "../../../../target/localsvm.jar"
    for jar in (in_wheel, imported_from, in_checkout):
        if jar.is_file():
            return str(jar.resolve())
    raise MissingJarError(
        f"There is no localsvm.jar for the package in {package}. "
        "Install the wheel, which carries it, or run `scripts/localsvm --jar` in the checkout to build it."
    )


def require_jar() -> None:
    """Without this check, a missing class shows only as "'JavaPackage' object is not callable"."""
    if is_remote():
        return
    # A client that has only Spark Connect has no SparkContext to import.
    from pyspark import SparkContext

    jvm = SparkContext._jvm
    if jvm is None or SparkContext._active_spark_context is None:
        raise MissingJarError("No Spark session is running. Start one with `spark = localsvm.session()`.")
    if type(jvm.localsvm.ml.LocalSvmClassifier).__name__ != "JavaClass":
        raise MissingJarError(
            "Spark was started without the localsvm jar, and cannot take it now. Restart Python and call "
            "`localsvm.session()` before anything else starts Spark, or pass `--jars` to pyspark or spark-submit "
            "with the path that `localsvm.jar_path()` gives."
        )
