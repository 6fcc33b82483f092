"""Sharing work changes neither its results nor their order."""

import os
import time

import pytest

from studio.core.errors import Cancelled, Refused
from studio.core.watch import Watch
from studio.core.workers import parallel_map


def test_results_come_in_order_from_both_processes_and_survive_a_workers_death():
    parent = os.getpid()

    def work(task, watch):
        if task == "die" and os.getpid() != parent:
            os._exit(1)
        if task == "refuse":
            raise Refused("No.")
        time.sleep(0.001)
        return task, os.getpid()

    found = list(parallel_map(work, range(12), Watch(), workers=2))
    assert [task for task, _ in found] == list(range(12)) and len({process for _, process in found}) == 2
    results = parallel_map(work, [0, "die", *range(8), "refuse", 9], Watch(), workers=2)
    assert [next(results)[0] for _ in range(10)] == [0, "die", *range(8)]
    with pytest.raises(Refused, match=r"No\."):
        next(results)


def test_a_cancel_stops_it():
    results = parallel_map(lambda task, _: task, range(9), watch := Watch())
    assert next(results) == 0
    watch.cancel()
    with pytest.raises(Cancelled):
        next(results)
