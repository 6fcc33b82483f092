"""The link between a long job and whoever waits for it."""

import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from studio.core.errors import Cancelled

# Jupyter's server drops messages that come faster than its rate limit.
_SECONDS_BETWEEN_REPORTS = 0.1

# Set while numba compiles, which it does only on a first run, so that a view can explain the wait.
compiling = threading.Event()


class Progress(NamedTuple):
    text: str
    share: float | None  # 0 to 1, where the job can tell


class Watch:
    """Carries a long job's progress to whoever waits, and lets them cancel it.

    Any thread may `cancel()`. The job looks at `cancelled` or calls `check()` every few milliseconds.
    """

    def __init__(self, listener: Callable[[Progress], None] | None = None) -> None:
        self.cancelled = False
        self._listener = listener
        self._reported = -float("inf")

    def cancel(self) -> None:
        self.cancelled = True

    def check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def report(self, text: str, share: float | None = None) -> None:
        if self._listener and (now := time.monotonic()) - self._reported >= _SECONDS_BETWEEN_REPORTS:
            self._reported = now
            self._listener(Progress(text, share))

    def muted(self) -> "Watch":
        """Return a watch for one part of a job. It is cancelled with this one, but reports no progress."""
        return Deadline(float("inf"), self)


class Deadline(Watch):
    """Cancels itself when time is up, or when the watch that it serves is cancelled."""

    def __init__(self, seconds: float, outer: Watch | None, listener: Callable[[Progress], None] | None = None) -> None:
        self._outer, self._end = outer, time.monotonic() + seconds
        super().__init__(listener)

    @property
    def cancelled(self) -> bool:
        return self._stopped or time.monotonic() > self._end or bool(self._outer and self._outer.cancelled)

    @cancelled.setter
    def cancelled(self, value: bool) -> None:
        self._stopped = value
