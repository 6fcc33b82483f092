"""Makes several boards for each day of a week, with no regard to any other week, so that any process can make them.

When not everything can be had, a board's band gives way first, then its theme, then the rise, and never the objection.
In a week that the plan changes, the rise gives way before the band.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import NamedTuple

from studio.core.board import Board
from studio.core.errors import Refused
from studio.core.recipe import ANY_SCORE, WEEKDAYS, Band, Order
from studio.core.watch import Watch
from studio.games import GAMES
from studio.workspace.filling.orders import Candidate, Objection, with_band, with_option
from studio.workspace.filling.search import search, while_found
from studio.workspace.filling.week import Week, overlap

_FRESH = 2  # boards made from nothing. A mutation of the better one joins them
_LAST_RESORTS = 4  # boards compared when no board can keep the rise


class Shortlists(NamedTuple):
    days: list[list[Candidate]]  # for `Week.filling_order()`, as far as they could be made
    refusal: str = ""  # why the next day could not


def shortlists(week: Week, watch: Watch) -> Shortlists:
    """Make a shortlist for each empty day, so that some choice from them rises if any can."""
    days: list[list[Candidate]] = []
    for day in week.filling_order():
        try:
            found = shortlist(week, day, "draft", watch)
        except Refused as refusal:
            return Shortlists(days, str(refusal))
        # Nothing that chooses reads the steps, which would be most of what is sent between processes.
        days.append([each._replace(rating=replace(each.rating, steps=(), hints=())) for each in found])
        # The next day need only rise above the easiest, or it would get none of its own plainer boards to choose from.
        week = week.filled(day, min(each.score for each in found))
    return Shortlists(days)


def shortlist(week: Week, day: int, salt: str, watch: Watch, objection: Objection | None = None) -> list[Candidate]:
    """Make a few boards for one day. Raises `Refused` if what the day asks for cannot be met at all."""
    day_search = DaySearch(week, day, week.orders[day], salt, watch, objection)
    found, aim = [day_search.best()], week.aim(day)
    if not aim.holds(found[0].score) or found[0].off_theme:  # boards are too scarce to be choosy
        return found
    # Some deductions are on one board in a hundred, so a mutation is their only cheap rival.
    wanted = max(1 if week.quick or day_search.order.rung else _FRESH, 1 + week.alike_after(day))
    with suppress(Refused):
        for candidate in islice(day_search.boards(aim, besides=tuple(found)), wanted - 1):
            found.append(candidate)
        if not week.quick:
            best = max(found, key=lambda each: each.rating.interest)
            found.append(next(day_search.boards(aim, like=best.board)))
    return found


@dataclass
class DaySearch:
    """The searches for one day, each with a seed of its own."""

    week: Week
    day: int
    order: Order
    salt: str
    watch: Watch
    objection: Objection | None = None
    searches: int = 0
    refusal: Refused | None = None

    def best(self) -> Candidate:
        """Return a board that keeps as much of the band, the theme and the rise as can be kept."""
        band, window, aim = self.order.recipe.band, self.week.window(self.day), self.week.aim(self.day)
        if found := self._first([aim]):
            return found
        within_band = [overlap(window, band), band if self.week.keeps_bands else None]
        if self.order.rung or self.order.motif:
            bands = [each for each in within_band if each != aim and self.week.keeps_bands]
            return self._first([*bands, window]) or self._ordinary()
        try:
            if aim == band and not self.objection and self.refusal:
                raise self.refusal
            next(replace(self, objection=None).boards(band))  # a row that cannot be met is refused, not bent
            return self._first([each for each in (*within_band, window) if each != aim]) or self._least_bad()
        except Refused as refusal:
            raise Refused(f"No board for {WEEKDAYS[self.day]} {self.week.date(self.day)}. {refusal}") from None

    def boards(self, band: Band, like: Board | None = None, besides: Sequence[Candidate] = ()) -> Iterator[Candidate]:
        """Start a search in a band, perhaps for boards near one."""
        self.searches += 1
        seed = f"{self.order.seed} {self.week.date(self.day)} {self.salt} {self.searches}"
        # Weeks are made apart, so it is by their dates that they come to offer each turn pattern equally often.
        variant = Random(self.order.seed).getrandbits(16) + self.week.monday.toordinal() + len(besides)
        order = replace(with_band(self.order, band), seed=seed, like=like, objection=self.objection, variant=variant)
        game = GAMES[self.week.game]
        # Few routes lead round a picture, and one more piece opens many more.
        pieces, orders = game.options[0], [order]
        if self.day in self.week.any_pieces and not like:
            usual = order.recipe.options[pieces.name]
            orders += [
                with_option(order, pieces.name, count) for count in (usual + 1, usual + 2) if count <= pieces.high
            ]
        return search(game, orders, self.watch, besides)

    def _first(self, bands: Sequence[Band | None]) -> Candidate | None:
        """Return a board in the first of the bands that has one."""
        for band in dict.fromkeys(band for band in bands if band and band.low <= band.high):
            try:
                return next(self.boards(band))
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
        try:
            return min(islice(while_found(self.boards(self.order.recipe.band)), _LAST_RESORTS), key=harm)
        except Refused:
            return next(self.boards(ANY_SCORE))
