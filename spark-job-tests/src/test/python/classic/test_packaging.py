"""Where the package and its jar are found, and what is said when they are not."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from pyspark.sql import SparkSession

import localsvm
from tables import LOCAL


def python(code: str, path: Path | str | None = None) -> subprocess.CompletedProcess[str]:
    """Runs the code in a process that has no session yet."""
    environment = dict(os.environ) if path is None else {**os.environ, "PYTHONPATH": str(path)}
    return subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True)


def test_the_session_has_the_vector_module(spark: SparkSession) -> None:
    assert spark._jvm.java.lang.ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()


def test_a_second_call_returns_the_running_session(spark: SparkSession) -> None:
    assert localsvm.session() is spark


def test_the_package_imports_from_the_jar() -> None:
    jar = localsvm.jar_path()
    result = python("import localsvm.ml; print(localsvm.ml.__file__); print(localsvm.jar_path())", jar)
    assert result.stdout.splitlines() == [f"{jar}/localsvm/ml/__init__.py", jar], result.stderr


def test_a_package_without_its_jar_says_how_to_get_one(tmp_path: Path) -> None:
    with zipfile.ZipFile(localsvm.jar_path()) as jar:
        jar.extractall(tmp_path, [name for name in jar.namelist() if name.endswith(".py")])
    assert "Install the wheel" in python("import localsvm; localsvm.session()", tmp_path).stderr


def test_a_stage_without_a_session_says_how_to_start_one() -> None:
    assert "`spark = localsvm.session()`" in python("import localsvm.ml; localsvm.ml.LocalSvmRegressor()").stderr


def test_a_session_without_the_jar_gets_the_remedy() -> None:
    result = python(
        "import localsvm.ml, pyspark.sql\n"
        f"pyspark.sql.SparkSession.builder.master('local[1]').config(map={LOCAL}).getOrCreate()\n"
        "localsvm.ml.LocalSvmRegressionModel.load('model')"
    )
    assert "MissingJarError: Spark was started without the localsvm jar" in result.stderr
    assert "--jars" in result.stderr
