"""Work on many things at once, here and on the other cores."""

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import TypeVar

from studio.core.watch import Watch

T = TypeVar("T")
R = TypeVar("R")

_SECONDS_WORTH_SHARING = 2.5  # of work left: a process takes a second or so to start
_SECONDS_TO_JUDGE = 0.15  # of work done, before the rest is estimated from it
_SECONDS_A_BATCH = 0.1
_BATCHES_AHEAD = 4  # for each worker, so that it has work while this process is busy
_SECONDS_BETWEEN_LOOKS = 0.05
_SECONDS_IDLE = 20  # after which a worker ends, should it miss its parent's death


def parallel_map(
    function: Callable[[T, Watch], R], tasks: Sequence[T], watch: Watch, workers: int | None = None
) -> Generator[R]:
    """Yield `function(task, watch)` for each task, in order, using other cores where that pays.

    The function, the tasks and the results must be picklable. `workers` fixes the number of processes, this one
    included.
    """
    began = 0.0
    for done, task in enumerate(tasks):
        # The first task is not timed, and is always done here, so that workers find the solvers compiled.
        spent, left = time.monotonic() - began, len(tasks) - done
        each = spent / (done - 1) if done > 1 else _SECONDS_A_BATCH
        slow = done > 2 and spent > _SECONDS_TO_JUDGE and each * left > _SECONDS_WORTH_SHARING
        if done and (workers or slow) and (count := min(workers or _cores(each * left), left)) > 1:
            size = max(1, round(_SECONDS_A_BATCH / max(each, 1e-4)))
            batches = deque(tasks[start : start + size] for start in range(done, len(tasks), size))
            yield from _map_in_pool(function, batches, count - 1, watch)
            return
        watch.check()
        yield function(task, watch)
        began = began or time.monotonic()


def _cores(seconds: float) -> int:
    """Return how many processes to use. Each holds about 175 MB, so none starts for under a second of work."""
    from joblib import cpu_count

    return min(cpu_count(), int(seconds))


def _map_in_pool(
    function: Callable[[T, Watch], R], left: deque[Sequence[T]], others: int, watch: Watch
) -> Generator[R]:
    # Unlike the standard pool, joblib's does not run the caller's script again, and can be stopped at once.
    from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(others, timeout=_SECONDS_IDLE, initializer=_serve, initargs=(os.getpid(),))
    begun: deque[tuple[Sequence[T], Future[list[R]]]] = deque()
    try:
        while begun or left:
            watch.check()
            try:
                while left and sum(not future.done() for _, future in begun) < others * _BATCHES_AHEAD:
                    with _interrupts_held():
                        begun.append((left[0], pool.submit(_batch, function, left[0])))
                    left.popleft()
            except BrokenProcessPool:  # the system ended a worker, as it may when memory is short
                others = 0
            if begun and begun[0][1].done():
                batch, future = begun.popleft()
                # What failed is done again here, so that its error is raised in its place, with its traceback.
                yield from (function(task, watch) for task in batch) if future.exception() else future.result()
            elif left:
                begun.append(_run_here(function, left.popleft(), watch))
            else:
                wait([begun[0][1]], _SECONDS_BETWEEN_LOOKS)
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Block Ctrl-C meanwhile. A new worker inherits the block, so it prints no traceback if caught importing."""
    if sys.platform == "win32":
        yield
    else:
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # its own start lifts the hold
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run_here(
    function: Callable[[T, Watch], R], batch: Sequence[T], watch: Watch
) -> tuple[Sequence[T], Future[list[R]]]:
    future: Future[list[R]] = Future()
    try:
        future.set_result(_batch(function, batch, watch))
    except Exception as error:  # the batches before it are still to be given
        future.set_exception(error)
    return batch, future


def _batch(function: Callable[[T, Watch], R], batch: Sequence[T], watch: Watch | None = None) -> list[R]:
    return [function(task, watch or Watch()) for task in batch]


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def follow() -> None:
        while os.getppid() == first:
            time.sleep(0.2)
        os._exit(1)

    first = parent if os.name == "posix" else os.getppid()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
