"""Keeps scores and the health report up to date, off the UI thread."""

from collections.abc import Callable, Sequence

from studio.core.watch import Progress, Watch
from studio.ui.kit.jobs import Job
from studio.ui.kit.panel import Guard
from studio.workspace import Entry, Workspace
from studio.workspace.facts import Facts, facts_of
from studio.workspace.health import Health, health
from studio.workspace.state import State


class Survey:
    """The boards on show are rated first. A report stands until the next is ready, so that nothing flickers."""

    def __init__(
        self, guard: Guard, workspace: Workspace, changed: Callable[[], None], progressed: Callable[[], None]
    ) -> None:
        self._workspace, self._changed, self._progressed = workspace, changed, progressed
        self._near, self._whole = Job(guard), Job(guard)
        self._surveyed: State | None = None
        self._asked: list[Entry] = []
        self.report: Health | None = None
        self.progress: Progress | None = None  # while boards are being rated for the report

    def follow(self, state: State) -> None:
        if state is not self._surveyed:
            self._surveyed = state
            self._whole.start(lambda _: health(self._workspace, compute=False), self._glanced)

    def facts(self, entries: Sequence[Entry]) -> dict[str, Facts]:
        """What is known now. The rest is worked out, and `changed` is called."""
        known = facts_of(self._workspace, entries, compute=False)
        missing = [entry for entry in entries if entry.board and entry.name not in known]
        if missing and not set(missing) <= set(self._asked):
            self._asked = missing
            self._near.start(lambda watch: self._rate(missing, watch), self._take)
        return known

    def stop(self) -> None:
        self._near.abandon()
        self._whole.abandon()
        self._surveyed, self._asked, self.progress = None, [], None

    def _rate(self, entries: Sequence[Entry], watch: Watch) -> tuple[State, Health]:
        facts_of(self._workspace, entries, watch=watch)
        return self._workspace.state(), health(self._workspace, compute=False)

    def _take(self, found: tuple[State, Health]) -> None:
        if found[0] is self._surveyed:
            self.report = found[1]
        self._changed()

    def _glanced(self, report: Health) -> None:
        self._whole.start(lambda watch: health(self._workspace, watch=watch), self._finished, progress=self._note)
        self._finished(report)

    def _note(self, progress: Progress) -> None:
        self.progress = progress
        self._progressed()

    def _finished(self, report: Health) -> None:
        news, self.report, self.progress = report != self.report or self.progress, report, None
        if news:
            self._changed()
