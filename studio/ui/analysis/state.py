"""What the analysis screen is looking at. The slow part is worked out off the UI thread."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pandas as pd

from studio.analysis.findings import OF_MANY_DAYS, find
from studio.analysis.rated_boards import EVERYTHING, RatedBoards, Selection, rate_boards
from studio.core.errors import Cancelled
from studio.core.watch import Watch
from studio.ui.kit.jobs import BackgroundResult
from studio.ui.kit.panel import Guard
from studio.workspace.facts import facts_of
from studio.workspace.problems import Problem
from studio.workspace.workspace import Workspace


@dataclass(frozen=True, eq=False)
class Results:
    rated: RatedBoards
    selection: Selection
    table: pd.DataFrame
    findings: list[Problem]  # those that can still be acted on come first

    @property
    def unrated(self) -> int:
        """Boards that a cancelled rating did not reach."""
        return sum(1 for entry in self.rated.state.entries if entry.board) - len(self.rated.facts)


def work_out(workspace: Workspace, known: RatedBoards | None, selection: Selection, watch: Watch) -> Results:
    """Cancelled, it makes do with the boards that are rated by then."""
    try:
        rated = known or rate_boards(workspace, watch=watch)
    except Cancelled:
        state = workspace.state()
        rated = RatedBoards(state, facts_of(workspace, state.entries, compute=False))
    today = dt.date.today()
    found = sorted(find(rated, selection), key=lambda each: each.kind not in OF_MANY_DAYS and each.dates[0] < today)
    return Results(rated, selection, rated.table(selection), found)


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
        known = results.rated if results and results.rated.state is state and not afresh else None
        self.work.ask((state, self.selection), partial(work_out, self._workspace, known, self.selection))

    def rate_the_rest(self) -> None:
        self.work.forget()
        self.follow(afresh=True)

    def stop(self) -> None:
        if self.work.pending:
            self.work.forget()
