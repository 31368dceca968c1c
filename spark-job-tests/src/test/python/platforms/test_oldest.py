"""The oldest release of each line of Spark that the manual names."""

import os
import subprocess

import pytest
from services import JAR, JAVA, PATIENCE, ROOT, class_path


@pytest.mark.parametrize("version", ["3.5.0", "4.0.0"])
def test_the_oldest_release_runs(version, tmp_path):
    jars = class_path(f"spark-{version}") + os.pathsep + JAR
    command = [*JAVA, "-cp", jars, ROOT / "scripts/platform-checks/OldestSpark.java"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[-1] == f"{version} 300"
    assert "Java's optimising compiler is off" in done.stderr
    assert len((tmp_path / "scored.csv").read_text().splitlines()) == 301
