"""Run a command again and again, each time in a fresh copy of a folder, and kill it one step later each time.

    python -m tests.workspace.killing FOLDER COMMAND...

The copies are left beside the folder as `killed-1`, `killed-2` and so on, and the run that ended by itself as `whole`.
"""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from studio.cli import main

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and kill -9")


def killed_runs(folder, command):
    root = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-m", "tests.workspace.killing", folder, *command], cwd=root, check=True)
    return sorted(folder.parent.glob("killed-*"), key=lambda path: int(path.name.partition("-")[2]))


def run(folder, copy, command):
    os.chdir(shutil.copytree(folder, copy))
    return lambda: main(command)


def die_at(step):
    """A step is the creation, renaming or removal of a file."""
    steps = count(1)

    def hook(event, arguments):
        writes = event in ("os.rename", "os.remove") or (event == "open" and arguments[1] == "x")
        if writes and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(hook)


if __name__ == "__main__":
    folder, command = Path(sys.argv[1]), sys.argv[2:]
    with suppress(SystemExit):  # this run also loads, once, all that the forks will need
        run(folder, folder.with_name("whole"), command)()
    for step in count(1):
        job = run(folder, copy := folder.with_name(f"killed-{step}"), command)
        if not (child := os.fork()):
            die_at(step)
            try:
                job()
            finally:
                os._exit(0)
        if not os.WIFSIGNALED(os.waitpid(child, 0)[1]):
            shutil.rmtree(copy)
            break
