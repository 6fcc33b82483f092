"""Run a `studio` command as a designer would, in a process of its own."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_SECONDS_BETWEEN_SAMPLES = 0.1


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the command and its workers together


def command(workspace: Path, *words: str) -> Cost:
    import psutil

    line = [sys.executable, "-m", "studio", *words, "--boards", str(workspace)]
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen(line, stdout=subprocess.DEVNULL)
    root = psutil.Process(process.pid)
    while process.poll() is None:
        with suppress(psutil.Error, subprocess.TimeoutExpired):  # a worker can end between two looks
            peak = max(peak, sum(each.memory_info().rss for each in [root, *root.children(recursive=True)]))
            process.wait(_SECONDS_BETWEEN_SAMPLES)
    if process.returncode:
        raise SystemExit(f"studio {' '.join(words)} failed")
    return Cost(time.perf_counter() - start, peak / 1e6)


def generate(workspace: Path, days: int) -> Cost:
    return command(workspace, "generate", "--start", "2027-01-04", "--days", str(days), "--seed", "1")
