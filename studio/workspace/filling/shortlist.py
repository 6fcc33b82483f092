"""Several boards for each day of a week, made with no regard to any other week, so that any process can make them.

When not everything can be had, a board's band gives way first, then its theme, then the rise, and never the objection.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import median_low
from typing import NamedTuple

from studio.core.board import Board
from studio.core.errors import Refused
from studio.core.recipe import ANY_SCORE, WEEKDAYS, Band, Order
from studio.core.watch import Watch
from studio.games import GAMES
from studio.workspace.filling.orders import Candidate, Objection, banded, make
from studio.workspace.filling.week import Week, overlap

# Boards made from nothing. Few pieces are quick to make and have few turn patterns, so more are needed for variety.
_FRESH, _FRESH_WITH_FEW_PIECES, _FRESH_WITH_THEME = 3, 4, 2
_FEW_PIECES = 4
_MUTATIONS = 1  # each of the most interesting board so far
_PATTERN_OBJECTIONS = 3  # to a turn pattern that the list has already: a small recipe has few
_LAST_RESORTS = 4  # boards compared when no board can keep the rise


class Shortlists(NamedTuple):
    days: list[list[Candidate]]  # for `Week.order()`, as far as they could be made
    refusal: str = ""  # why the next day could not


def shortlists(week: Week, watch: Watch) -> Shortlists:
    """Some choice from them rises, if any can."""
    days: list[list[Candidate]] = []
    for day in week.order():
        try:
            found = shortlist(week, day, "draft", watch)
        except Refused as refusal:
            return Shortlists(days, str(refusal))
        # Nothing that chooses reads the steps, which would be most of what is sent between processes.
        days.append([each._replace(rating=replace(each.rating, steps=())) for each in found])
        scores = [each.score for each in found]
        week = week.filled(day, min(scores) if week.alike_after(day) else median_low(scores))
    return Shortlists(days)


def shortlist(week: Week, day: int, salt: str, watch: Watch, objection: Objection | None = None) -> list[Candidate]:
    """Raises `Refused` if the day's row of the table cannot be met at all."""
    search = DaySearch(week, day, week.orders[day], salt, watch, objection)
    found, aim = [search.best()], week.aim(day)
    fresh, mutations = (1, 0) if week.quick else (_fresh(search.order, found[0].board), _MUTATIONS)
    if aim.holds(found[0].score) and not found[0].off_theme:  # else boards are too scarce to be choosy
        with suppress(Refused):
            while len(found) < max(fresh, 1 + week.alike_after(day)):
                found.append(search.make(aim, unlike=found))
            for _ in range(mutations):
                found.append(search.make(aim, like=max(found, key=lambda each: each.rating.interest).board))
    return found


def _fresh(order: Order, board: Board) -> int:
    if order.rung:  # some are on one board in a hundred, so a mutation is the only cheap rival
        return 1
    if order.motif or order.keep:
        return _FRESH_WITH_THEME
    return _FRESH_WITH_FEW_PIECES if len(board.intended) <= _FEW_PIECES else _FRESH


@dataclass
class DaySearch:
    """Orders for one day, each with a seed of its own."""

    week: Week
    day: int
    order: Order
    salt: str
    watch: Watch
    objection: Objection | None = None
    made: int = 0
    refusal: Refused | None = None

    def best(self) -> Candidate:
        """A board that keeps as much of the band, the theme and the rise as can be kept."""
        band, window, aim = self.order.recipe.band, self.week.window(self.day), self.week.aim(self.day)
        if found := self._first([aim]):
            return found
        if self.order.rung or self.order.motif:
            return self._first([window]) or self._ordinary()
        try:
            if aim == band and not self.objection and self.refusal:
                raise self.refusal
            replace(self, objection=None).make(band)  # a row that cannot be met is refused, not bent
            wider = [each for each in (overlap(window, band), window) if each and each != aim]
            return self._first(wider) or self._least_bad()
        except Refused as refusal:
            raise Refused(f"No board for {WEEKDAYS[self.day]} {self.week.date(self.day)}. {refusal}") from None

    def make(self, band: Band, like: Board | None = None, unlike: Sequence[Candidate] = ()) -> Candidate:
        game, self.made = GAMES[self.week.game], self.made + 1
        patterns = {game.rules.pattern(each.board) for each in unlike} - {None}
        objections_left = _PATTERN_OBJECTIONS

        def objection(board: Board) -> str | None:
            nonlocal objections_left
            if patterns and objections_left and game.rules.pattern(board) in patterns:
                objections_left -= 1
                return "their turns are all alike"
            return self.objection(board) if self.objection else None

        seed = f"{self.order.seed} {self.week.date(self.day)} {self.salt} {self.made}"
        order = replace(self.order, seed=seed, like=like, objection=objection if patterns or self.objection else None)
        return make(game, banded(order, band), self.watch)

    def _first(self, bands: Sequence[Band]) -> Candidate | None:
        """A board in the first of the bands that has one."""
        for band in dict.fromkeys(band for band in bands if band.low <= band.high):
            try:
                return self.make(band)
            except Refused as refusal:
                self.refusal = refusal
        return None

    def _ordinary(self) -> Candidate:
        plain = replace(self, order=replace(self.order, rung=None, motif=None))
        return plain.best()._replace(off_theme="No board with the theme was found that is new and lets the week rise.")

    def _least_bad(self) -> Candidate:
        def harm(candidate: Candidate) -> float:
            others = ((other, score - candidate.score) for other, score in self.week.scores.items() if other in rising)
            return sum(max(gap if other < self.day else -gap, 0) for other, gap in others)

        rising = range(GAMES[self.week.game].rising_days)
        found: list[Candidate] = []
        with suppress(Refused):
            while len(found) < _LAST_RESORTS:
                found.append(self.make(self.order.recipe.band))
        return min(found, key=harm) if found else self.make(ANY_SCORE)
