"""What the analysis screen is looking at. The slow part is worked out off the UI thread."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import pandas as pd

from studio.analysis.findings import OF_MANY_DAYS, find, observed
from studio.analysis.observed_findings import ObservedDip
from studio.analysis.rated_boards import EVERYTHING, RatedBoards, Selection, rate_boards
from studio.analysis.results import results
from studio.core.errors import Cancelled
from studio.core.watch import Watch
from studio.results.store import Plays, read_plays, stamps
from studio.ui.kit.jobs import BackgroundResult, Job
from studio.ui.kit.panel import Guard
from studio.workspace.facts import facts_of
from studio.workspace.problems import Problem
from studio.workspace.workspace import Workspace

_SECONDS_BETWEEN_LOOKS = 2.0


@dataclass(frozen=True, eq=False)
class Analysis:
    rated: RatedBoards
    selection: Selection
    table: pd.DataFrame
    plays: Plays
    results: pd.DataFrame  # of every day, whatever the selection
    findings: list[Problem]  # those that can still be acted on come first
    dips: Mapping[Problem, ObservedDip]  # for the findings that players' results show
    of_players: list[Problem]  # those of every day, whatever the selection

    @property
    def unrated(self) -> int:
        """The number of boards that a cancelled rating did not reach."""
        return sum(1 for entry in self.rated.state.entries if entry.board) - len(self.rated.facts)


def analyse(workspace: Workspace, known: RatedBoards | None, selection: Selection, watch: Watch) -> Analysis:
    """Work out all that the screen shows. If rating is cancelled, use the boards that are rated by then."""
    try:
        rated = known or rate_boards(workspace, watch=watch)
    except Cancelled:
        state = workspace.state()
        rated = RatedBoards(state, facts_of(workspace, state.entries, compute=False))
    played, today = results(rated, plays := read_plays(workspace)), rated.state.today
    found = find(rated, selection, results=played)
    found.sort(key=lambda each: each.kind not in OF_MANY_DAYS and each.dates[0] < today)
    overall = observed(rated, EVERYTHING, played)
    dips = {dip.problem: dip for dip in (*overall, *observed(rated, selection, played))}
    return Analysis(
        rated, selection, rated.table(selection), plays, played, found, dips, [dip.problem for dip in overall]
    )


class AnalysisState:
    def __init__(self, guard: Guard, workspace: Workspace, changed: Callable[[], object]) -> None:
        self._workspace, self._looking = workspace, Job(guard)
        self.work = BackgroundResult[Analysis](guard, changed, keep=True)
        self.selection = EVERYTHING

    @property
    def analysis(self) -> Analysis | None:
        return self.work.value

    def follow(self, afresh: bool = False) -> None:
        """Keep the analysis up to date. It looks again every few seconds, since the shell does not watch the plays."""
        state, last = self._workspace.state(), self.analysis
        known = last.rated if last and last.rated.state is state and not afresh else None
        key = state, self.selection, stamps(self._workspace)
        self.work.ask(key, partial(analyse, self._workspace, known, self.selection))
        self._looking.later(_SECONDS_BETWEEN_LOOKS, self.follow)

    def rate_the_rest(self) -> None:
        self.work.forget()
        self.follow(afresh=True)

    def stop(self) -> None:
        self._looking.abandon()
        if self.work.pending:
            self.work.forget()
