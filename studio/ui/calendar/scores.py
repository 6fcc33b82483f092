"""Keeps scores and the health report up to date, off the UI thread."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from studio.core.watch import Progress, Watch
from studio.ui.kit.jobs import Job
from studio.ui.kit.panel import Guard
from studio.workspace import Entry, Workspace
from studio.workspace.facts import Facts, facts_of
from studio.workspace.health import Health, health
from studio.workspace.state import State

Findings = tuple[Health, dict[str, Facts]]


class CalendarScores:
    """The boards on show are rated first. A report stands until the next is ready, so that nothing flickers."""

    def __init__(
        self, guard: Guard, workspace: Workspace, changed: Callable[[], None], progressed: Callable[[], None]
    ) -> None:
        self._workspace, self._changed, self._progressed = workspace, changed, progressed
        self._near, self._whole = Job(guard), Job(guard)
        self._surveyed: State | None = None
        self._known: dict[str, Facts] = {}
        self._asked: set[str] = set()
        self.report: Health | None = None
        self.progress: Progress | None = None  # while boards are being rated for the report

    def follow(self, state: State) -> None:
        if state is not self._surveyed:
            self.stop()
            self._surveyed = state
            self._whole.start(partial(self._look, ()), partial(self._glanced, state))

    def facts(self, entries: Sequence[Entry]) -> Mapping[str, Facts]:
        """What is known now, by name. The rest is worked out, and `changed` is called."""
        if self._missing(entries):
            self._known |= facts_of(self._workspace, entries, compute=False)
        missing = self._missing(entries)
        if not (names := {entry.name for entry in missing}) <= self._asked:
            self._asked = names
            self._near.start(partial(self._look, missing), self._take)
        return self._known

    def stop(self) -> None:
        self._near.abandon()
        self._whole.abandon()
        self._surveyed, self._known, self._asked, self.progress = None, {}, set(), None

    def _missing(self, entries: Sequence[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry.board and entry.name not in self._known]

    def _look(self, rating: Sequence[Entry], watch: Watch) -> Findings:
        facts_of(self._workspace, rating, watch=watch)
        return health(self._workspace, compute=False), facts_of(self._workspace, compute=False)

    def _glanced(self, state: State, findings: Findings) -> None:
        self._take(findings)
        if unrated := self._missing([entry for entry in state.entries if entry.date]):
            self._whole.start(partial(self._look, unrated), self._take, progress=self._note)

    def _note(self, progress: Progress) -> None:
        self.progress = progress
        self._progressed()

    def _take(self, findings: Findings) -> None:
        self.report, self.progress = findings[0], None
        self._known |= findings[1]
        self._changed()
