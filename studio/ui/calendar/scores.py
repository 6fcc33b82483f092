"""Keeps scores and the health report up to date, off the UI thread."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from studio.checking import check
from studio.core.watch import Progress, Watch
from studio.ui.kit.jobs import BackgroundResult
from studio.ui.kit.panel import Guard
from studio.workspace import Entry, Workspace
from studio.workspace.facts import Facts, facts_of
from studio.workspace.health import Health
from studio.workspace.state import State

Assessment = tuple[Health, dict[str, Facts]]


class CalendarScores:
    """Rates the boards, those on show first. An old report stays until the next is ready, so nothing flickers."""

    def __init__(
        self, guard: Guard, workspace: Workspace, changed: Callable[[], None], progressed: Callable[[], None]
    ) -> None:
        self._workspace, self._changed, self._progressed = workspace, changed, progressed
        self._shown: BackgroundResult[Assessment] = BackgroundResult(guard, lambda: self._take(self._shown))
        self._whole: BackgroundResult[Assessment] = BackgroundResult(guard, lambda: self._take(self._whole))
        self._state: State | None = None
        self._known: dict[str, Facts] = {}
        self.report: Health | None = None

    @property
    def progress(self) -> Progress | None:
        return self._whole.progress

    def follow(self, state: State) -> None:
        if state is not self._state:
            self.stop()
            self._state = state
            self._shown.ask(state, partial(self._look, ()))

    def facts(self, entries: Sequence[Entry]) -> Mapping[str, Facts]:
        """Return the facts that are known now, by name. The rest are worked out, and then `changed` is called."""
        if self._missing(entries):
            self._known |= facts_of(self._workspace, entries, compute=False)
        if missing := self._missing(entries):
            self._shown.ask(missing, partial(self._look, missing))
        return self._known

    def stop(self) -> None:
        self._shown.forget()
        self._whole.forget()
        self._state, self._known = None, {}

    def _missing(self, entries: Sequence[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry.board and entry.name not in self._known]

    def _look(self, unrated: Sequence[Entry], watch: Watch) -> Assessment:
        facts_of(self._workspace, unrated, watch=watch)
        state = self._workspace.state()
        for date in state.calendar:  # a band that has to be sampled is sampled here, and not while the month is drawn
            state.settings.recipe(date)
        return check(self._workspace, compute=False), facts_of(self._workspace, compute=False)

    def _take(self, result: BackgroundResult[Assessment]) -> None:
        if result.error:
            raise result.error
        if not result.value or not self._state:
            return self._progressed()
        self.report, known = result.value
        self._known |= known
        if unrated := self._missing([entry for entry in self._state.entries if entry.date]):
            self._whole.ask(self._state, partial(self._look, unrated))
        self._changed()
