"""Turns what each date asks for into an order that the generator can meet.

A theme is tried once for each kind of day, so that no week waits for the same refusal.
"""

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from statistics import median
from typing import NamedTuple

from studio.core.errors import Refused
from studio.core.recipe import ANY_SCORE, WEEKDAYS, Band, Order
from studio.core.watch import Watch
from studio.core.words import listed
from studio.workspace.filling.orders import Theme, with_band, with_option
from studio.workspace.filling.search import search, while_found
from studio.workspace.series.plan import DayPlan
from studio.workspace.state import State

_SAMPLE = 4
_COUNTS_TRIED = 6  # numbers of pieces, for a picture that its weekday's number does not suit


class UnmetPlan(Refused):
    """The generator cannot make what a period of the plan asks for."""

    def __init__(self, asked: DayPlan, why: object) -> None:
        titles = [f"“{period.title}”" for period in asked.changed_by]
        super().__init__(f"The period{'s' if titles[1:] else ''} {listed(titles)} cannot be met. {why}")


class DayOrder(NamedTuple):
    order: Order
    off_theme: str = ""  # why the day gets an ordinary board, where a motif or a deduction was asked for


class DayOrders:
    """The orders of one run. The run's own `theme` applies wherever the plan does not say otherwise."""

    def __init__(self, state: State, theme: Theme, seed: str, watch: Watch) -> None:
        theme.check(state.settings.game)
        self._state, self._settings, self._game = state, state.settings, state.settings.game
        self._theme, self._seed, self._watch = theme, seed, watch
        self._tried: dict[DayPlan, DayOrder] = {}

    def untried(self, date: dt.date) -> Order:
        """Return a date's order as it is asked for, which is enough for a day that is not being filled."""
        asked = self._settings.day_plan(date)
        return self._theme_of(asked).order(asked.recipe, self._seed, self._settings.weights)

    def tried(self, date: dt.date) -> DayOrder:
        """Return an order for a date. A motif or a deduction can give way, and anything else raises `Refused`."""
        asked = self._settings.day_plan(date)
        try:
            found = self._trial(date)
        except Refused as refusal:
            why = f"No board for a {WEEKDAYS[date.weekday()]}. {refusal}"
            raise (UnmetPlan(asked, why) if asked.changed_by else Refused(why)) from None
        if found.off_theme and (asked.motif or asked.deduction) and not self._suits_another_day(asked):
            raise UnmetPlan(asked, f"None of its days can have the theme. {found.off_theme}")
        return found

    def _theme_of(self, asked: DayPlan) -> Theme:
        theme = Theme() if asked.picture else self._theme
        return replace(
            theme,
            rung=asked.deduction or theme.rung,
            motif=asked.motif or theme.motif,
            symmetry=asked.symmetry or theme.symmetry,
            keep=asked.picture or theme.keep,
        )

    def _trial(self, date: dt.date) -> DayOrder:
        asked = self._settings.day_plan(date)
        if asked not in self._tried:
            order = self.untried(date)
            try:
                self._tried[asked] = DayOrder(self._reachable(order, date))
            except Refused as refusal:
                if not (order.rung or order.motif):
                    raise
                plain = replace(order, rung=None, motif=None)
                self._tried[asked] = DayOrder(self._reachable(plain, date), str(refusal))
        return self._tried[asked]

    def _suits_another_day(self, asked: DayPlan) -> bool:
        """Return whether any weekday of the period that asks for a motif or a deduction can have it."""
        period = next(each for each in reversed(asked.periods) if each.motif or each.deduction)
        week = [period.first + dt.timedelta(days) for days in range(len(WEEKDAYS))]
        # Later weekdays have more room, so they are likelier to settle it at once.
        for date in sorted(filter(period.covers, week), key=dt.date.weekday, reverse=True):
            with suppress(Refused):
                if not self._trial(date).off_theme:
                    return True
        return False

    def _reachable(self, order: Order, date: dt.date) -> Order:
        """Return the order with the pieces and the band that its theme needs."""
        if not (order.rung or order.motif or order.symmetry or order.keep):
            return order
        asked = self._settings.day_plan(date)
        self._watch.report(f"Trying the theme on a {WEEKDAYS[date.weekday()]}")
        order, scores = self._with_enough_pieces(order, date)
        if asked.picture and not (asked.band or asked.difficulty):
            return with_band(order, ANY_SCORE)
        band, missed = order.recipe.band, []
        for score in islice(scores, _SAMPLE):
            if band.holds(score):
                return order
            missed.append(score)
        if asked.difficulty or asked.gives_band:  # a band that was planned is worth a whole search
            try:
                next(search(self._game, [order], self._watch))
                return order
            except Refused:
                if asked.gives_band:
                    raise
        # The band is stretched to take in the nearer half of the theme's boards.
        return with_band(order, Band(min(band.low, median(missed)), max(band.high, median(missed))))

    def _with_enough_pieces(self, order: Order, date: dt.date) -> tuple[Order, Iterator[float]]:
        """Return the first variant of the order that has boards, and the scores of those that are made with no band."""
        pieces, refusals = self._game.options[0].name, []
        for count in self._piece_counts(order, date):
            variant = with_option(order, pieces, count)
            boards = while_found(search(self._game, [with_band(variant, ANY_SCORE)], self._watch))
            try:
                first = next(boards)
            except Refused as refusal:
                refusals.append(refusal)
            else:
                return variant, (each.score for each in chain([first], boards))
        raise refusals[0]

    def _piece_counts(self, order: Order, date: dt.date) -> list[int]:
        """List the numbers of pieces to try. Only a picture may have another number than its weekday's."""
        asked, pieces, rules = self._settings.day_plan(date), self._game.options[0], self._game.rules
        usual = order.recipe.options[pieces.name]
        if not (asked.picture and asked.any_pieces):
            return [usual]
        boards = [entry.board for entry in self._state.calendar.get(date, ()) if entry.board]
        proven = [rules.supply_size(board) for board in boards if not asked.misfits(board)]
        others = sorted({rules.supply_size(asked.picture), *(row.options[pieces.name] for row in self._settings.week)})
        more, fewer = [each for each in others if each > usual], [each for each in others if each < usual]
        counts = dict.fromkeys([*proven, usual, *more, others[-1] + 2, *reversed(fewer)])
        # Where the picture is made of pieces, a board with no others would be the only one of its kind.
        painted = sum(glyph in self._game.generator.kept_glyphs for _, _, glyph in asked.picture.answer)
        usable = [count for count in (*counts, painted + 2) if max(pieces.low, painted + 1) <= count <= pieces.high]
        return usable[:_COUNTS_TRIED] or [usual]
