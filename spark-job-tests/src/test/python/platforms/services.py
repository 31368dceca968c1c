"""What the platform checks share: the paths that scripts/test-platforms gives, rows, and ways to wait."""

import math
import os
import random
import socket
import time
from collections.abc import Callable
from pathlib import Path

HOST = "127.0.0.1"
ROOT = Path(__file__).parents[5]
JAR = os.environ["LOCALSVM_JAR"]
QUICK = ["--metric", "none", "--gamma", "0.5", "--lambda", "0.0001", "--regions", "4"]
# These JVMs end before the optimising compiler, or checking Spark's own classes, would repay its time.
BRIEF = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
]
JAVA = ["java", f"@{ROOT}/conf/jvm.options", *BRIEF, f"-Dlog4j2.configurationFile={ROOT}/conf/log4j2.properties"]
# Only a hang reaches this.
PATIENCE = 300


def class_path(profile: str) -> str:
    return Path(os.environ["LOCALSVM_CLASS_PATHS"], profile).read_text()


def rows(count: int = 300, slope: float = 3) -> str:
    draw = random.Random(count)
    xs = [draw.uniform(-2, 2) for _ in range(count)]
    return "x,label\n" + "".join(f"{x:.4f},{slope * x + 0.1 * math.sin(99 * x):.4f}\n" for x in xs)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def eventually(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.2)
