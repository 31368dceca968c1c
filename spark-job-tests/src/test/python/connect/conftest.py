import socket
import subprocess
import time
from collections.abc import Iterator

import pytest
from pyspark.sql import SparkSession

import localsvm
from tables import SUBMIT

HOST = "127.0.0.1"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


@pytest.fixture(scope="session")
def spark() -> Iterator[SparkSession]:
    """A client of a server that has the jar, started as start-connect-server.sh does."""
    port = free_port()
    server = subprocess.Popen(
        [
            *SUBMIT,
            *("--jars", localsvm.jar_path()),
            *("--conf", f"spark.connect.grpc.binding.address={HOST}"),
            *("--conf", f"spark.connect.grpc.binding.port={port}"),
            *("--class", "org.apache.spark.sql.connect.service.SparkConnectServer"),
        ]
    )
    try:
        deadline = time.monotonic() + 120
        while not listening(port):
            assert server.poll() is None and time.monotonic() < deadline, "the server did not start"
            time.sleep(0.2)
        client = SparkSession.builder.remote(f"sc://{HOST}:{port}").getOrCreate()
        yield client
        client.stop()
    finally:
        server.terminate()
        server.wait()
