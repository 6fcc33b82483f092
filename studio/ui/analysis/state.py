"""What the analysis screen is looking at. The slow part is worked out off the UI thread."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from studio.analysis.board_table import EVERYTHING, BoardTable, Selection, survey
from studio.analysis.findings import Finding, find
from studio.core.errors import Cancelled
from studio.core.watch import Progress, Watch
from studio.ui.kit.jobs import Job
from studio.ui.kit.panel import Guard
from studio.workspace.facts import facts_of
from studio.workspace.state import State
from studio.workspace.workspace import Workspace


@dataclass(frozen=True, eq=False)
class Results:
    survey: BoardTable
    selection: Selection
    table: pd.DataFrame
    findings: list[Finding]  # those that can still be acted on come first

    @property
    def unrated(self) -> int:
        """Boards that a cancelled survey did not reach."""
        return sum(1 for entry in self.survey.state.entries if entry.board) - len(self.survey.facts)


def work_out(workspace: Workspace, known: BoardTable | None, selection: Selection, watch: Watch) -> Results:
    """Cancelled, it makes do with the boards that are rated by then."""
    try:
        surveyed = known or survey(workspace, watch=watch)
    except Cancelled:
        state = workspace.state()
        surveyed = BoardTable(state, facts_of(workspace, state.entries, compute=False))
    today = dt.date.today()
    found = sorted(
        find(surveyed, selection), key=lambda each: each.kind not in ("drift", "trick") and each.date < today
    )
    return Results(surveyed, selection, surveyed.table(selection), found)


class AnalysisState:
    """The last results stand until the next are ready."""

    def __init__(self, guard: Guard, workspace: Workspace, changed: Callable[[], object]) -> None:
        self._workspace, self._changed, self._job = workspace, changed, Job(guard)
        self._asked: tuple[State, Selection] | None = None
        self.selection = EVERYTHING
        self.results: Results | None = None
        self.progress: Progress | None = None

    def follow(self) -> None:
        state, selection = asked = self._workspace.state(), self.selection
        if asked != self._asked:
            self._asked = asked
            known = self.results.survey if self.results and self.results.survey.state is state else None
            self._start(known, selection)

    def rate_the_rest(self) -> None:
        self._start(None, self.selection)

    def cancel(self) -> None:
        self._job.cancel()

    def stop(self) -> None:
        if self._job.running:
            self._job.abandon()
            self._asked = self.progress = None

    def _start(self, known: BoardTable | None, selection: Selection) -> None:
        self._job.start(
            lambda watch: work_out(self._workspace, known, selection, watch), self._take, progress=self._note
        )

    def _note(self, progress: Progress) -> None:
        self.progress = progress
        self._changed()

    def _take(self, results: Results) -> None:
        self.results, self.progress = results, None
        self._changed()
