"""Draft weeks here or in other processes. A week's drafts depend on that week alone, so it makes no difference."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import BrokenExecutor, Future, wait

from studio.core.errors import Refused
from studio.core.watch import Watch
from studio.workspace.filling.week import Candidate, Week, drafts

_SECONDS_WORTH_SHARING = 5.0  # of work left: a process takes a second or two to start
_MOST_WORKERS = 3  # unless more are asked for: each holds about 175 MB, and the parent cannot keep up with more
_WEEKS_AHEAD = 8  # for each worker
_SECONDS_BETWEEN_LOOKS = 0.05
_SECONDS_IDLE = 20  # after which a worker ends, should it miss its parent's death


def drafted(weeks: Sequence[Week], workers: int | None, watch: Watch) -> Generator[Iterable[Candidate]]:
    """Each week's drafts, in order. With `workers` left open, other processes start only when they would pay."""
    began = 0.0
    for done, week in enumerate(weeks):
        left = len(weeks) - done
        # The first week is always made here, so that the workers find the search compiled.
        slow = done > 2 and (time.monotonic() - began) / (done - 1) * left > _SECONDS_WORTH_SHARING
        if done and (workers or slow) and (count := min(workers or _cores(), left)) > 1:
            yield from _shared(weeks[done:], count, watch)
            return
        yield drafts(week, watch)
        began = began or time.monotonic()


def _cores() -> int:
    from joblib import cpu_count

    return min(cpu_count(), _MOST_WORKERS)


def _shared(weeks: Sequence[Week], workers: int, watch: Watch) -> Generator[Iterable[Candidate]]:
    # Unlike the standard pool, joblib's does not run the caller's script again, and can be stopped at once.
    from joblib.externals.loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, timeout=_SECONDS_IDLE, initializer=_serve, initargs=(os.getpid(),))
    done = 0
    try:
        waiting = deque(weeks)
        running: deque[Future[list[Candidate] | None]] = deque()
        for week in weeks:
            while waiting and len(running) < workers * _WEEKS_AHEAD:
                running.append(pool.submit(_draft, waiting.popleft()))
            future = running.popleft()
            while not watch.cancelled and wait([future], _SECONDS_BETWEEN_LOOKS).not_done:
                pass
            watch.check()
            yield future.result() or drafts(week, watch)
            done += 1
    except BrokenExecutor:  # the system ended a worker, as it may when memory is short
        yield from (drafts(week, watch) for week in weeks[done:])
    finally:
        pool.shutdown(kill_workers=True)


def _draft(week: Week) -> list[Candidate] | None:
    """None for a week with a refusal. Made again by the parent, it keeps the days before that one."""
    try:
        return list(drafts(week, Watch()))
    except Refused:
        return None


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def follow() -> None:
        while os.getppid() == first:
            time.sleep(0.2)
        os._exit(1)

    first = parent if os.name == "posix" else os.getppid()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
