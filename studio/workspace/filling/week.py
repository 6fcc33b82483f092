"""Choose the boards of one week, so that the score rises from day to day.

When not everything can be had, a board's band gives way before the rise does, and the rise before the objection.
"""

import datetime as dt
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import inf, isfinite
from typing import NamedTuple

from studio.core.board import Board, Labels
from studio.core.errors import Refused
from studio.core.rating import Rating, Weights
from studio.core.recipe import WEEKDAYS, Band, Order, Recipe
from studio.core.watch import Watch
from studio.games import GAMES
from studio.workspace import rules

GENERATED = Labels(author="Generator", tags=("generated",))
_ANY_SCORE = Band(-inf, inf)
_LEAST_RISE = 0.001  # so that a rise survives rounding to three decimals
_STEP = 0.03  # of the day before's score: the least rise that is aimed at, so that it can be felt
_LAST_RESORTS = 4  # boards compared when no board can keep the rise

Objection = Callable[[Board], str | None]


class Candidate(NamedTuple):
    board: Board  # with its answer laid, and labelled as generated
    rating: Rating
    score: float  # under the workspace's weights


@dataclass(frozen=True)
class FillOptions:
    """What every board of a run must meet. It travels to other processes, so it names its game."""

    game: str
    table: tuple[Recipe, ...]
    weights: Weights | None
    seed: str
    wishes: Mapping[str, int] = field(default_factory=dict)
    rung: str | None = None


@dataclass(frozen=True)
class Week:
    """Days are numbered from 0 for Monday."""

    options: FillOptions
    monday: dt.date
    scores: Mapping[int, float]  # of the days that have a rated board
    empty: tuple[int, ...]  # the days to fill

    def date(self, day: int) -> dt.date:
        return self.monday + dt.timedelta(day)

    def filled(self, day: int, score: float) -> "Week":
        return replace(self, scores={**self.scores, day: score}, empty=tuple(d for d in self.empty if d != day))

    def dips(self) -> list[tuple[int, int]]:
        """Pairs of days where the later is no harder."""
        return rules.dips(self.scores, GAMES[self.options.game].rising_days)

    def order(self) -> list[int]:
        """Days under a low ceiling go first, latest first: each lands just below the next and leaves most room."""
        pressed = [day for day in self.empty if self.window(day).high < self._band(day).high]
        return pressed[::-1] + [day for day in self.empty if day not in pressed]

    def window(self, day: int) -> Band:
        """The scores that lie strictly between those of the nearest rated days before and after."""
        rated = [other for other in self._bound_to(day) if other in self.scores]
        floor = next((self.scores[other] for other in reversed(rated) if other < day), -inf)
        ceiling = next((self.scores[other] for other in rated if other > day), inf)
        return Band(floor + _LEAST_RISE, ceiling - _LEAST_RISE)

    def aim(self, day: int) -> Band:
        """The part of the window that is in the day's band, if any is, and that leaves room for the empty days."""
        window = self.window(day)
        low, high = _overlap(window, self._band(day)) or window
        waiting = [other for other in self._bound_to(day) if other in self.empty]
        for between, other in enumerate((d for d in waiting if d > day), 1):
            top = (_overlap(Band(low, window.high), self._band(other)) or window).high
            if isfinite(top - low):
                high = min(high, low + (top - low) * 2 / (between + 2))
        for between, other in enumerate((d for d in reversed(waiting) if d < day), 1):
            bottom = (_overlap(Band(window.low, high), self._band(other)) or window).low
            if isfinite(high - bottom):
                low = max(low, high - (high - bottom) * 2 / (between + 2))
        step = min(_STEP * abs(low), (high - low) / 4) if low == window.low and isfinite(low) else 0
        return Band(low + step, high)

    def alike_after(self, day: int) -> int:
        """How many later empty days have this day's recipe, and so draw on the same range of scores."""
        table = self.options.table
        return sum(other > day and other in self.empty and table[other] == table[day] for other in self._bound_to(day))

    def _band(self, day: int) -> Band:
        return self.options.table[day].band

    def _bound_to(self, day: int) -> list[int]:
        """The days that this one must rise with. A table whose own bands fall is taken at its word."""
        rising = range(GAMES[self.options.game].rising_days)
        return [
            other
            for other in rising
            if day in rising and other != day and self._band(min(day, other)).low < self._band(max(day, other)).high
        ]


def _overlap(one: Band, other: Band) -> Band | None:
    both = Band(max(one.low, other.low), min(one.high, other.high))
    return both if both.low <= both.high else None


def drafts(week: Week, watch: Watch) -> Iterator[Candidate]:
    """A board for each day of `week.order()`, chosen with no regard to any other week."""
    for day in week.order():
        yield (draft := choose(week, day, "draft", watch))
        week = week.filled(day, draft.score)


def choose(week: Week, day: int, salt: str, watch: Watch, objection: Objection | None = None) -> Candidate:
    """The best board to be had for a day. Raises `Refused` if its row of the table cannot be met at all."""
    recipe, window = week.options.table[day], week.window(day)
    search = _DaySearch(week.options, recipe, f"{week.options.seed} {week.date(day)} {salt}", watch)
    aim = week.aim(day)
    try:
        if found := search.first([aim], objection):
            others = (search.first([aim], objection) or found for _ in range(week.alike_after(day)))
            return min([found, *others], key=lambda candidate: candidate.score)
        if aim == recipe.band and not objection and search.refusal:
            raise search.refusal
        search.make(recipe.band, None)
        wider = [band for band in (_overlap(window, recipe.band), window) if band and band != aim]
        return search.first(wider, objection) or _least_bad(week, day, search, objection)
    except Refused as refusal:
        raise Refused(f"No board for {WEEKDAYS[day]} {week.date(day)}. {refusal}") from None


def _least_bad(week: Week, day: int, search: "_DaySearch", objection: Objection | None) -> Candidate:
    def harm(candidate: Candidate) -> float:
        others = ((other, week.scores[other] - candidate.score) for other in week.scores if other in rising)
        return sum(max(gap if other < day else -gap, 0) for other, gap in others)

    rising = range(GAMES[week.options.game].rising_days)
    found: list[Candidate] = []
    with suppress(Refused):
        while len(found) < _LAST_RESORTS:
            found.append(search.make(search.recipe.band, objection))
    return min(found, key=harm) if found else search.make(_ANY_SCORE, objection)


@dataclass
class _DaySearch:
    """Orders for one day, each with a seed of its own."""

    options: FillOptions
    recipe: Recipe
    seed: str
    watch: Watch
    orders: int = 0
    refusal: Refused | None = None

    def make(self, band: Band, objection: Objection | None) -> Candidate:
        options, game = self.options, GAMES[self.options.game]
        self.orders += 1
        recipe, seed = replace(self.recipe, band=band), f"{self.seed} {self.orders}"
        board, rating = game.generator.generate(
            Order(recipe, seed, options.wishes, options.rung, options.weights, objection), self.watch
        )
        return Candidate(
            board.labelled(GENERATED), rating, game.difficulty.model.score(rating.metrics, options.weights)
        )

    def first(self, bands: Sequence[Band], objection: Objection | None) -> Candidate | None:
        """A board in the first of the bands that has one."""
        for band in dict.fromkeys(band for band in bands if band.low <= band.high):
            try:
                return self.make(band, objection)
            except Refused as refusal:
                self.refusal = refusal
        return None
