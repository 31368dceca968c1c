"""spark-submit to YARN, with every file on HDFS."""

import json
import os
import subprocess
import xml.etree.ElementTree as xml
from pathlib import Path

import pyspark
import pytest
from services import BRIEF, HOST, JAR, JAVA, PATIENCE, QUICK, ROOT, class_path, eventually, rows


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The folder of a running cluster."""
    folder = tmp_path_factory.mktemp("hadoop")
    command = [*JAVA, "-cp", class_path("hadoop"), ROOT / "scripts/platform-checks/MiniCluster.java", folder]
    with (folder / "log").open("w") as log:
        server = subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=log, stderr=log)
    try:
        eventually(lambda: (folder / "conf/core-site.xml").exists() or server.poll() is not None)
        assert server.poll() is None, (folder / "log").read_text()
        yield folder
    finally:
        server.communicate(timeout=PATIENCE)


@pytest.fixture(scope="module")
def hdfs(spark, cluster):
    """Gives a file's Hadoop file system and path."""
    root = xml.parse(cluster / "conf/core-site.xml").findtext("property[name='fs.defaultFS']/value")

    def find(name):
        path = spark._jvm.org.apache.hadoop.fs.Path(f"{root}/{name}")
        return path.getFileSystem(spark.sparkContext._jsc.hadoopConfiguration()), path

    return find


@pytest.fixture(scope="module")
def submit(cluster):
    """Submits as the manual says: with the cluster's defaults, which alone find Spark's jars here, and then ours."""
    defaults = f"spark.yarn.jars local:{Path(pyspark.__path__[0], 'jars', '*')}\n"
    (cluster / "job.properties").write_text(defaults + (ROOT / "conf/yarn.properties").read_text())
    java = " ".join(BRIEF)
    small = {
        "spark.ui.enabled": "false",
        "spark.driver.memory": "512m",
        "spark.executor.memory": "512m",
        "spark.executor.instances": "1",
        "spark.executor.cores": "1",
        "spark.yarn.appMasterEnv.SPARK_LOCAL_IP": HOST,
        "spark.executorEnv.SPARK_LOCAL_IP": HOST,
        "spark.localsvm.broadcastLimit": "0",
        **{f"spark.{part}.extraJavaOptions": java for part in ("driver", "executor", "yarn.am")},
    }

    def run(mode, *words):
        settings = [f"--conf={name}={value}" for name, value in small.items()]
        command = ["spark-submit", "--properties-file", cluster / "job.properties", "--deploy-mode", mode, *settings]
        environment = os.environ | {"HADOOP_CONF_DIR": str(cluster / "conf"), "SPARK_SUBMIT_OPTS": java}
        done = subprocess.run(
            [*command, JAR, *words], env=environment, capture_output=True, text=True, timeout=PATIENCE
        )
        assert done.returncode == 0, done.stderr

    return run


def test_both_modes_train_save_score_and_resume(localsvm, hdfs, submit):
    def read(name):
        system, path = hdfs(name)
        return bytes(system.open(path).readAllBytes()).decode()

    def written_at(name):
        system, path = hdfs(name)
        return system.getFileStatus(path).getModificationTime()

    def uri(name):
        return hdfs(name)[1].toString()

    system, path = hdfs("rows.csv")
    stream = system.create(path)
    stream.write(rows().encode())
    stream.close()
    # A first run here leaves the checkpoint, and the predictions that both modes must give.
    localsvm("train", "--input", uri("rows.csv"), "--model", uri("first"), "--checkpoint", uri("checkpoint"), *QUICK)
    localsvm("predict", "--input", uri("rows.csv"), "--model", uri("first"), "--output", uri("first.csv"))
    kept = written_at("checkpoint/regions/0000000.bin")

    for mode in ("client", "cluster"):
        assert system.delete(hdfs("checkpoint/regions/0000003.bin")[1], False)
        results = ("--model", "/model", "--metrics", "/train.json", "--overwrite")
        submit(
            mode,
            "train",
            "--input",
            "/rows.csv",
            "--test",
            "/rows.csv",
            "--checkpoint",
            "/checkpoint",
            *results,
            *QUICK,
        )
        assert json.loads(read("train.json"))["test"]["r2"] > 0.99
        assert written_at("checkpoint/regions/0000000.bin") == kept < written_at("checkpoint/regions/0000003.bin")
    submit("cluster", "predict", "--input", "/rows.csv", "--model", "/model", "--output", "/scored.csv")
    assert read("scored.csv") == read("first.csv")

    assert "cannot be used" in localsvm("train", "--input", "absent.csv", "--model", uri("at-10:00"), code=2)
