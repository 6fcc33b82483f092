"""The scores that are open to each day of a week, which must rise."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import inf, isfinite

from studio.core.recipe import Band, Order
from studio.games import GAMES

_LEAST_RISE = 0.001  # so that a rise survives rounding to three decimals
_STEP = 0.03  # of the day before's score: the least rise that is aimed at, so that it can be felt


@dataclass(frozen=True)
class Week:
    """A week that is being filled. Its days are numbered from 0 for Monday."""

    game: str  # by name, since a week travels to other processes
    orders: tuple[Order, ...]  # for each day, what its board must meet
    monday: dt.date
    scores: Mapping[int, float]  # of the days that have a rated board
    empty: tuple[int, ...]  # the days to fill
    quick: bool = False  # take the first board that fits, with no others to choose from
    keeps_bands: bool = False  # the plan changes this week, so a band is not given up for the rise
    pictures: frozenset[int] = frozenset()  # the days that the plan gives a picture. They stand outside the rise
    any_pieces: frozenset[int] = frozenset()  # those of them that may have more pieces than their order says

    def date(self, day: int) -> dt.date:
        return self.monday + dt.timedelta(day)

    def filled(self, day: int, score: float) -> "Week":
        return replace(self, scores={**self.scores, day: score}, empty=tuple(d for d in self.empty if d != day))

    def filling_order(self) -> list[int]:
        """Return the empty days in the order in which to fill them.

        Days that a later board leaves little room for go first, latest first, so that each lands just below the next.
        """
        pressed = [day for day in self.empty if self.window(day).high < self._band(day).high]
        return pressed[::-1] + [day for day in self.empty if day not in pressed]

    def window(self, day: int) -> Band:
        """Return the scores that lie strictly between those of the nearest rated days before and after."""
        rated = [other for other in self._bound_to(day) if other in self.scores]
        floor = next((self.scores[other] for other in reversed(rated) if other < day), -inf)
        ceiling = next((self.scores[other] for other in rated if other > day), inf)
        return Band(floor + _LEAST_RISE, ceiling - _LEAST_RISE)

    def aim(self, day: int) -> Band:
        """Return the scores to aim for: in the window and if possible the band, with room left for the empty days."""
        window = self.window(day)
        low, high = overlap(window, self._band(day)) or (self._band(day) if self.keeps_bands else window)
        waiting = [other for other in self._bound_to(day) if other in self.empty]
        for between, other in enumerate((d for d in waiting if d > day), 1):
            top = (overlap(Band(low, window.high), self._band(other)) or window).high
            if isfinite(top - low) and (top > low or not self.keeps_bands):
                high = min(high, low + (top - low) * 2 / (between + 2))
        for between, other in enumerate((d for d in reversed(waiting) if d < day), 1):
            bottom = (overlap(Band(window.low, high), self._band(other)) or window).low
            if isfinite(high - bottom) and (high > bottom or not self.keeps_bands):
                low = max(low, high - (high - bottom) * 2 / (between + 2))
        step = min(_STEP * abs(low), (high - low) / 4) if low == window.low and isfinite(low) else 0
        return Band(low + step, high)

    def alike_after(self, day: int) -> int:
        """Count the later empty days that have this day's recipe, and so draw on the same range of scores."""
        table = [order.recipe for order in self.orders]
        return sum(other > day and other in self.empty and table[other] == table[day] for other in self._bound_to(day))

    def _band(self, day: int) -> Band:
        return self.orders[day].recipe.band

    def _bound_to(self, day: int) -> list[int]:
        """List the days that this one must rise with. Where the table's own bands fall, no rise is asked for."""
        rising = [each for each in range(GAMES[self.game].rising_days) if each not in self.pictures]
        return [
            other
            for other in rising
            if day in rising and other != day and self._band(min(day, other)).low < self._band(max(day, other)).high
        ]


def overlap(one: Band, other: Band) -> Band | None:
    both = Band(max(one.low, other.low), min(one.high, other.high))
    return both if both.low <= both.high else None
