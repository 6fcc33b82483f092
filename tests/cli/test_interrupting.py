"""Ctrl-C, sent as a terminal sends it: to the command and to every process that it started."""

import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs signals")

# Each says "now" at the worst moment, from inside a command that is given up to it.
INSIDE_PYSAT = """
from studio.games.reflection.solver import recount
from pysat.examples.genhard import PHP

def _model(solver, look, model=recount._model):
    solver.append_formula([[n + (10**5 if n > 0 else -10**5) for n in clause] for clause in PHP(14).clauses])
    print("now", flush=True)
    return model(solver, look)

recount._model = _model
work = lambda watch: recount.recount(studio.loads("game = 'reflection'\\ngrid = ['/..', '...', '...']"), watch=watch)
"""
AS_A_WORKER_STARTS = """
import multiprocessing, time
from studio.core.workers import parallel_map

def task(number, watch):
    if multiprocessing.active_children():
        time.sleep(0.1)
        print("now", flush=True)
    time.sleep(0.01)

work = lambda watch: list(parallel_map(task, range(10_000), watch, workers=2))
"""
WHILE_COMPILING = """
import time
from studio.core.watch import compiling

def work(watch):
    compiling.set()
    print("now", flush=True)
    time.sleep(600)
"""
COMMAND = """
import studio, studio.cli.boards, studio.cli.common
{}
@studio.cli.boards.commands.command()
def slow():
    with studio.cli.common.watching() as watch:
        work(watch)
        watch.check()

studio.cli.main(["slow"])
"""


@pytest.mark.parametrize("work", [INSIDE_PYSAT, AS_A_WORKER_STARTS, WHILE_COMPILING], ids=["pysat", "pool", "jit"])
def test_ctrl_c_exits_with_130_and_no_traceback(work):
    command, pipe = [sys.executable, "-c", COMMAND.format(work)], subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, start_new_session=True) as process:
        try:
            assert process.stdout.readline() == "now\n", process.stderr.read()
            os.killpg(process.pid, signal.SIGINT)
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 130 and "Traceback" not in errors, errors
