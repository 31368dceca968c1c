"""S3A against SeaweedFS: read, save, overwrite, and a kill during an overwrite."""

import contextlib
import http.client
import re
import socket
import socketserver
import subprocess
import threading

import pytest
from services import BRIEF, HOST, JAR, PATIENCE, QUICK, class_path, eventually, free_port, rows

MODEL = "s3a://bucket/models/2026-01-01T10:00"


def request(port, method, path, body=None):
    connection = http.client.HTTPConnection(HOST, port, timeout=PATIENCE)
    try:
        connection.request(method, path, body)
        response = connection.getresponse()
        return response.read().decode() if response.status == 200 else None
    except ConnectionError:
        return None
    finally:
        connection.close()


def s3a(port):
    """Static keys, so that no other service is asked for any."""
    return {
        "fs.s3a.endpoint": f"http://{HOST}:{port}",
        "fs.s3a.endpoint.region": "us-east-1",
        "fs.s3a.path.style.access": "true",
        "fs.s3a.aws.credentials.provider": "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "fs.s3a.access.key": "test",
        "fs.s3a.secret.key": "test",
    }


@pytest.fixture(scope="module")
def port(spark, tmp_path_factory):
    folder = tmp_path_factory.mktemp("s3")
    (folder / "s3.json").write_text(
        '{"identities": [{"name": "anonymous", "actions": ["Admin", "Read", "Write", "List"]},'
        '{"name": "test", "credentials": [{"accessKey": "test", "secretKey": "test"}],'
        '"actions": ["Admin", "Read", "Write", "List"]}]}'
    )
    ports = {
        f"{part}.port{kind}": free_port() for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")
    }
    flags = [f"-{name}={number}" for name, number in ports.items()]
    flags += [f"-ip={HOST}", f"-ip.bind={HOST}", "-s3", "-s3.config=s3.json", "-master.volumeSizeLimitMB=16"]
    flags += ["-master.telemetry=false", "-s3.port.iceberg=0"]
    with (folder / "log").open("w") as log:
        server = subprocess.Popen(["weed", "server", "-dir=.", *flags], cwd=folder, stderr=log)
    try:
        s3 = ports["s3.port"]
        eventually(lambda: request(s3, "PUT", "/bucket") is not None)
        for name, slope in (("old", -3), ("new", 3)):
            eventually(lambda n=name, s=slope: request(s3, "PUT", f"/bucket/{n}.csv", rows(slope=s)) is not None)
        for name, value in s3a(s3).items():
            spark.sparkContext._jsc.hadoopConfiguration().set(name, value)
        yield s3
    finally:
        server.kill()
        server.wait()


def fits(localsvm, name):
    return localsvm("evaluate", "--model", MODEL, "--input", f"s3a://bucket/{name}.csv")["r2"] > 0.99


def train(name):
    return ["train", "--input", f"s3a://bucket/{name}.csv", "--model", MODEL, "--overwrite", *QUICK]


@pytest.mark.parametrize("limit", ["1g", "0"], ids=["from the driver", "from the executors"])
def test_read_save_and_overwrite(spark, localsvm, port, limit):
    spark.conf.set("spark.localsvm.broadcastLimit", limit)
    for name in ("new", "old"):
        localsvm(*train(name))
        assert fits(localsvm, name)
        output = ("--output", "s3a://bucket/scored.csv", "--overwrite")
        localsvm("predict", "--model", MODEL, "--input", f"s3a://bucket/{name}.csv", *output)
    spark.conf.unset("spark.localsvm.broadcastLimit")
    scored = [line.split(",") for line in request(port, "GET", "/bucket/scored.csv").splitlines()[1:]]
    assert [float(row[2]) for row in scored] == pytest.approx([-3 * float(row[0]) for row in scored], abs=0.4)
    assert len(scored) == 300


@contextlib.contextmanager
def proxy(port, pattern, reached):
    """Passes requests on until one matches, and none from then on."""

    def copy(source, target, watched):
        with contextlib.suppress(OSError):
            while (data := source.recv(1 << 16)) and not reached.is_set():
                if watched and re.search(pattern, data):
                    reached.set()
                else:
                    target.sendall(data)

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection((HOST, port)) as store:
                threading.Thread(target=copy, args=(store, self.request, False), daemon=True).start()
                copy(self.request, store, True)

    with socketserver.ThreadingTCPServer((HOST, 0), Relay) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_address[1]
        server.shutdown()


@pytest.mark.parametrize(
    ("pattern", "survivor"),
    [(rb"PUT \S*/metadata/part-", "old"), (rb"DELETE \S*/metadata/part-", "new")],
    ids=["before the commit", "after it"],
)
def test_a_kill_during_an_overwrite_leaves_one_whole_model(localsvm, port, pattern, survivor):
    localsvm(*train("old"))
    reached = threading.Event()
    with proxy(port, pattern, reached) as relay:
        settings = [f"--conf=spark.hadoop.{name}={value}" for name, value in s3a(relay).items()]
        java = ["--driver-class-path", class_path("storage"), "--driver-java-options", " ".join(BRIEF)]
        job = subprocess.Popen(["spark-submit", "--master", "local[1]", *java, *settings, JAR, *train("new")])
        try:
            eventually(lambda: reached.is_set() or job.poll() is not None)
        finally:
            job.kill()
        assert job.wait() < 0
    assert fits(localsvm, survivor)
