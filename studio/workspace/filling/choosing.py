"""Choose a week from its shortlists: the boards that rise, clash with nothing, and are together the best."""

import datetime as dt
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from studio.core.board import Board
from studio.core.errors import Refused
from studio.core.watch import Watch
from studio.workspace import facts
from studio.workspace.filling.contrast import WEEKS, YEAR, Traits, in_common, overuse, sameness
from studio.workspace.filling.orders import Candidate
from studio.workspace.filling.shortlist import Shortlists, shortlist
from studio.workspace.filling.week import Week
from studio.workspace.rules import REST_WEEKS, RouteUses, repeat, too_soon
from studio.workspace.search.repeats import routes
from studio.workspace.state import State
from studio.workspace.workspace import Workspace

_RESTED_ROUTE = 2.0  # in points of interest: what it costs to bring a route back while there are new ones
_FELT_RISE, _SLIGHT_RISE = 0.05, 0.6  # a share of the day before's score, and what it costs to rise by less
_DAY_BEFORE = 0.12  # how much of what two days in a row have in common counts against them


class Neighbours:
    """The boards that some dates must not repeat, rejected and trashed ones too, and should not resemble."""

    def __init__(self, workspace: Workspace, state: State, dates: Sequence[dt.date], watch: Watch) -> None:
        self._state, self._rules = state, state.settings.game.rules
        self._made = {entry.board.identity for entry in workspace.trashed() if entry.board}
        self._routes, self._used = RouteUses(), {entry.laid_route for entry in state.entries} - {None}
        self._traits: dict[dt.date, Traits] = {}
        self.scores: dict[dt.date, float] = {}
        nearest = {e.name: min(max(e.date, dates[0]), dates[-1]) for e in state.entries if dates and e.date}
        self._patterns = {
            entry.date: self._rules.pattern(entry.board)
            for entry in state.entries
            if dates and entry.date and abs(entry.date - nearest[entry.name]).days <= 7 * YEAR
            if entry.board and entry.laid_route
        }
        near = [entry for entry in state.entries if dates and entry.date and too_soon(entry.date, nearest[entry.name])]
        recent = [entry for entry in near if entry.date and abs(entry.date - nearest[entry.name]).days <= 7 * WEEKS]
        taken, known = routes(workspace, near, watch), facts.facts_of(workspace, recent, watch=watch)
        for entry in near:
            assert entry.date
            self._routes.add(taken.get(entry.name), entry.date)
            if entry.board and (rated := known.get(entry.name)) and rated.score is not None:
                self._traits[entry.date] = Traits.of(entry.board.with_answer(rated.answer), rated.motifs, rated.metrics)
                self.scores[entry.date] = rated.score

    def objection(self, date: dt.date, besides: Sequence["Pick"], board: Board) -> str | None:
        """Return why a board cannot take a date, or None. It must also differ from the unsaved picks `besides`."""
        route = self._rules.route(board)
        if self._routes.near(route, date) or (route and any(route == pick.route for pick in besides)):
            return f"the routes are all in use within {REST_WEEKS} weeks"
        taken = board.identity in self._made or any(board.identity == pick.candidate.board.identity for pick in besides)
        taken = taken or self._state.was_trashed(board)
        return "the workspace has them all already" if taken or repeat(self._state, board) else None

    def pick(self, date: dt.date, candidate: Candidate) -> "Pick":
        rating, route = candidate.rating, self._rules.route(candidate.board)
        traits = Traits.of(candidate.board, rating.motifs, rating.metrics)
        repetition = sameness(traits, date, self._traits) + overuse(traits.pattern, date, self._patterns)
        merit = rating.interest - repetition - _RESTED_ROUTE * (route in self._used)
        return Pick(date, candidate, route, traits, merit)

    def add(self, pick: "Pick") -> None:
        self._made.add(pick.candidate.board.identity)
        self._routes.add(pick.route, pick.date)
        self._used |= {pick.route} - {None}
        self._traits[pick.date], self._patterns[pick.date] = pick.traits, pick.traits.pattern


class Pick(NamedTuple):
    date: dt.date
    candidate: Candidate
    route: str | None
    traits: Traits
    merit: float

    def clashes(self, other: "Pick") -> bool:
        same_route = self.route is not None and self.route == other.route
        return same_route or self.candidate.board.identity == other.candidate.board.identity


class Choice(NamedTuple):
    """A week, as far as it is chosen."""

    week: Week
    picks: tuple[Pick, ...] = ()
    merit: float = 0.0
    refusal: str = ""  # why it goes no further

    def with_pick(self, pick: Pick) -> "Choice":
        echo = _DAY_BEFORE * in_common(pick.traits, self.picks[-1].traits) if self.picks else 0
        week = self.week.filled(pick.date.weekday(), pick.candidate.score)
        floor = self.week.window(pick.date.weekday()).low
        is_slight = 0 <= pick.candidate.score - floor < _FELT_RISE * floor
        return Choice(week, (*self.picks, pick), self.merit + pick.merit - echo - _SLIGHT_RISE * is_slight)

    def admits(self, pick: Pick) -> bool:
        return self.week.window(pick.date.weekday()).holds(pick.candidate.score) and not self.clashes(pick)

    def clashes(self, pick: Pick) -> bool:
        return any(map(pick.clashes, self.picks))


def choose(week: Week, lists: Shortlists, neighbours: Neighbours, watch: Watch) -> Choice:
    """Choose the week's best boards. Going day by day, it keeps the best week so far that ends in each candidate."""
    choices = [Choice(week)]
    for day, candidates in zip(week.filling_order(), lists.days, strict=False):
        date, best = week.date(day), _best(choices)
        picks = [neighbours.pick(date, each) for each in candidates if not neighbours.objection(date, (), each.board)]
        choices = [
            _best(ways) for pick in picks if (ways := [each.with_pick(pick) for each in choices if each.admits(pick)])
        ]
        if choices:
            continue
        # A board that misses the rise against the boards that were there already is a last resort as it is.
        picks = [pick for pick in picks if not week.window(day).holds(pick.candidate.score) and not best.clashes(pick)]
        try:
            objection = partial(neighbours.objection, date, best.picks)
            picks = picks or [
                neighbours.pick(date, each) for each in shortlist(best.week, day, "again", watch, objection)
            ]
        except Refused as refusal:
            return best._replace(refusal=str(refusal))
        choices = [best.with_pick(pick) for pick in picks]
    return _best(choices)._replace(refusal=lists.refusal)


def _best(choices: Sequence[Choice]) -> Choice:
    return max(choices, key=lambda choice: choice.merit)
