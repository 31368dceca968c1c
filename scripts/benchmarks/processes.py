"""Runs and measures child processes."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parent.parent
LAUNCHER = str(SCRIPTS / "localsvm")


class BenchmarkError(Exception):
    """A failure whose message is all that the user needs."""


@dataclass(frozen=True)
class Finished:
    stdout: str
    seconds: float
    peak_mb: float
    """The resident memory of the largest process in the tree."""


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def pin_to_cores(threads: int) -> None:
    """Confines this process, and so every learner with its compiler and collector threads, to the same cores."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:threads])
    else:
        progress("This system cannot pin processes to cores, so helper threads may use more of them.")


def available_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def python_with(modules: Sequence[str], pythons: Sequence[str]) -> str | None:
    """The first interpreter that has all the modules."""
    check = "import importlib.util, sys; sys.exit(not all(map(importlib.util.find_spec, sys.argv[1:])))"
    return next((python for python in pythons if subprocess.call([python, "-c", check, *modules]) == 0), None)


def run(command: Sequence[str], environment: Mapping[str, str] | None = None, timeout: float | None = None) -> Finished:
    """Runs a command to its end. Its stderr shows only if it fails."""
    variables = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(filter(None, [str(SCRIPTS), os.environ.get("PYTHONPATH")])),
        # Writing the archive would take a core from the next learner.
        "LOCALSVM_CLASS_ARCHIVE": "read",
        **(environment or {}),
    }
    with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+", errors="replace") as stderr:
        started = time.perf_counter()
        child = subprocess.Popen(
            command, env=variables, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr, start_new_session=True
        )
        watchdog = threading.Timer(timeout or threading.TIMEOUT_MAX, _kill_group, [child.pid])
        watchdog.start()
        try:
            # Unlike Popen.wait, wait4 tells the peak memory of this one child.
            _, status, usage = os.wait4(child.pid, 0)
        except BaseException:
            _kill_group(child.pid)
            raise
        finally:
            watchdog.cancel()
        seconds = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(status)
        stdout.seek(0)
        stderr.seek(0)
        if child.returncode != 0:
            if timeout and seconds >= timeout:
                raise BenchmarkError(f"timed out after {timeout:g} s")
            raise BenchmarkError(f"exit code {child.returncode}: {stderr.read()[-2000:].strip()}")
        return Finished(stdout.read(), seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def _kill_group(pid: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(pid, signal.SIGKILL)
