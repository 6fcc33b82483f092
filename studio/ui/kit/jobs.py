"""Work off the UI thread, whose result is dropped once it is stale."""

import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from studio.core.errors import StudioError
from studio.core.watch import Progress, Watch
from studio.ui.kit.panel import Guard

T = TypeVar("T")


class Job:
    """One slot for background work: starting again abandons what was running.

    `work` runs on its own thread and must not touch widgets. Every other callback runs under the guard.
    """

    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._watch: Watch | None = None

    @property
    def running(self) -> bool:
        return self._watch is not None

    def start(
        self,
        work: Callable[[Watch], T],
        done: Callable[[T], object],
        *,
        progress: Callable[[Progress], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
        ended: Callable[[], object] | None = None,
        delay: float = 0.0,
    ) -> None:
        """Run `work` in the background, and give its result to `done`.

        Without `failed`, an error shows as a notice. A `delay` lets a burst of edits pass first.
        """
        self.abandon()

        def report(state: Progress) -> None:
            if progress and self._watch is watch:
                progress(state)

        def finish(deliver: Callable[[T], object], result: T) -> None:
            if self._watch is watch:
                self._watch = None
                if ended:
                    ended()
                deliver(result)

        def fail(error: Exception) -> None:
            if failed:
                failed(error)
            if not (failed and isinstance(error, StudioError)):
                raise error  # so that the guard shows it, and keeps the traceback of one that was not expected

        def run() -> None:
            time.sleep(delay)
            if self._watch is not watch:
                return
            try:
                result = work(watch)
            except Exception as error:
                self._guard(finish, fail, error)
            else:
                self._guard(finish, done, result)

        watch = self._watch = Watch(lambda state: self._guard(report, state))
        threading.Thread(target=run, daemon=True).start()

    def later(self, delay: float, call: Callable[[], object]) -> None:
        """Make a call under the guard, unless the job is started again first."""
        self.start(lambda _: None, lambda _: call(), delay=delay)

    def cancel(self) -> None:
        """Ask the work to stop. Whatever it then returns or raises is still delivered."""
        if self._watch:
            self._watch.cancel()

    def abandon(self) -> None:
        self.cancel()
        self._watch = None


class BackgroundResult(Generic[T]):
    """A value that is worked out in the background whenever its key changes, so that views can just ask.

    With `keep`, the last value stands until the next is ready, so that nothing flickers.
    """

    def __init__(self, guard: Guard, changed: Callable[[], object], keep: bool = False) -> None:
        self._job, self._changed, self._keep = Job(guard), changed, keep
        self._key: object = None
        self.value: T | None = None
        self.error: Exception | None = None
        self.progress: Progress | None = None

    @property
    def pending(self) -> bool:
        return self._job.running

    def ask(self, key: object, work: Callable[[Watch], T], delay: float = 0.0) -> None:
        """Start `work` if the key has changed. A key of None asks for nothing.

        Work that was cancelled is not started again until its key changes or it is forgotten.
        """
        if key != self._key:
            self.forget()
            self._key = key
            if key is not None:
                self._job.start(work, self._done, progress=self._report, failed=self._fail, delay=delay)

    def cancel(self) -> None:
        self._job.cancel()

    def forget(self) -> None:
        self._job.abandon()
        self._key = self.error = self.progress = None
        self.value = self.value if self._keep else None

    def _done(self, value: T) -> None:
        self.value, self.progress = value, None
        self._changed()

    def _report(self, progress: Progress) -> None:
        self.progress = progress
        self._changed()

    def _fail(self, error: Exception) -> None:
        self.error, self.progress = error, None
        self._changed()
