"""What the analysis screen is looking at. The slow part is worked out off the UI thread."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pandas as pd

from studio.analysis.board_table import EVERYTHING, BoardTable, Selection, survey
from studio.analysis.findings import Finding, find
from studio.core.errors import Cancelled
from studio.core.watch import Watch
from studio.ui.kit.jobs import BackgroundResult
from studio.ui.kit.panel import Guard
from studio.workspace.facts import facts_of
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
    def __init__(self, guard: Guard, workspace: Workspace, changed: Callable[[], object]) -> None:
        self._workspace = workspace
        self.work = BackgroundResult[Results](guard, changed, keep=True)
        self.selection = EVERYTHING

    @property
    def results(self) -> Results | None:
        return self.work.value

    def follow(self, afresh: bool = False) -> None:
        state, results = self._workspace.state(), self.results
        known = results.survey if results and results.survey.state is state and not afresh else None
        self.work.ask((state, self.selection), partial(work_out, self._workspace, known, self.selection))

    def rate_the_rest(self) -> None:
        self.work.forget()
        self.follow(afresh=True)

    def stop(self) -> None:
        if self.work.pending:
            self.work.forget()
