"""The scores on the calendar, what is amiss with them day by day, and the swaps that would mend it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Mapping
from statistics import median
from typing import NamedTuple

from studio.analysis.rated_boards import RatedBoards
from studio.files.dates import monday_of
from studio.workspace import rules
from studio.workspace.entry import Entry, Status
from studio.workspace.problems import Kind, Problem

# A spike stands out from its weekday by both of these.
_SPIKE_DEVIATIONS, _SPIKE_SHARE = 3.5, 0.25
# A board within its band is what was asked for, so it is a spike only at this many times the usual score.
_SPIKE_WITHIN_BAND = 2.0
_FEWEST_FOR_USUAL = 5
_DAYS_SEARCHED = 26 * 7

Days = Mapping[dt.date, Entry]


class Usual(NamedTuple):
    score: float
    ceiling: float  # above this is a spike


class Curve:
    def __init__(self, rated: RatedBoards, today: dt.date) -> None:
        self._rated, self._today = rated, today
        self._state, self._settings, self.scores = rated.state, rated.state.settings, rated.scores_now
        scored = [entry for entry in self._state.entries if entry.name in self.scores]
        self.days: Days = {entry.date: entry for entry in scored if entry.date}
        self._peers: dict[tuple[int, str], list[float]] = defaultdict(list)
        for date, entry in self.days.items():
            if self._is_comparable(date):
                self._peers[self._kind(date)].append(self.scores[entry.name])
        self._usual: dict[tuple[int, str], Usual] = {}
        self._pool = [entry for entry in scored if not entry.date and self._is_spare(entry)]
        self._strays = [(date, entry) for date, entry in self.days.items() if self._is_stray(entry, date)]
        self._routes = rules.RouteUses()
        for date, entry in self.days.items():
            self._routes.add(self._route(entry), date, entry.name)

    def problems(self, date: dt.date, swapped: Days | None = None) -> Iterator[Problem]:
        """Yield one day's problems, without their text, as if the `swapped` days held those boards.

        A dip names both of its boards.
        """
        swapped = swapped or {}
        if not (entry := swapped.get(date) or self.days.get(date)):
            return
        score, weekday = self.scores[entry.name], date.weekday()
        # What players have had is not judged again, whatever becomes of the weekday table.
        if not self._state.is_settled(date):
            if score > self.usual(date).ceiling and not self._is_as_planned(date, score):
                yield Problem(Kind.SPIKE, "", names=(entry.name,))
            if rules.band(self._settings, date, score):
                yield Problem(Kind.BAND, "", names=(entry.name,))
        so_far = (date - dt.timedelta(back) for back in range(weekday + 1))
        week = {day.weekday(): held.name for day in so_far if (held := swapped.get(day) or self.days.get(day))}
        scores = {day: self.scores[name] for day, name in week.items()}
        for earlier, later in rules.unplanned_dips(self._settings, monday_of(date), scores):
            if later == weekday:
                yield Problem(Kind.DIP, "", names=(entry.name, week[earlier]))

    def usual(self, date: dt.date) -> Usual:
        """Return the usual score of the days that ask for the same as this one. While they are few, its band tells."""
        if (kind := self._kind(date)) not in self._usual:
            scores, (low, high) = self._peers[kind], self._settings.recipe(date).band
            middle, deviation = (low + high) / 2, (high - low) / 4
            if len(scores) >= _FEWEST_FOR_USUAL:
                middle = median(scores)
                deviation = 1.4826 * median(abs(score - middle) for score in scores)  # a standard one, robustly
            ceiling = middle + max(_SPIKE_DEVIATIONS * deviation, _SPIKE_SHARE * middle)
            self._usual[kind] = Usual(middle, max(ceiling, min(high, _SPIKE_WITHIN_BAND * middle)))
        return self._usual[kind]

    def _is_comparable(self, date: dt.date) -> bool:
        """Return whether a day's score says anything of its weekday. A picture's does not, nor one of an old table."""
        return rules.band_of_day(self._state, self.days[date]) is not None

    def can_drift(self, date: dt.date) -> bool:
        """Return whether a day counts toward drift. A planned or past one needs enough others of its kind."""
        asked = self._settings.day_plan(date)
        is_rare = (asked.changed_by or self._state.is_settled(date)) and len(
            self._peers[self._kind(date)]
        ) < _FEWEST_FOR_USUAL
        return self._is_comparable(date) and not (asked.has_theme or is_rare)

    def _kind(self, date: dt.date) -> tuple[int, str]:
        return date.weekday(), self._settings.day_plan(date).kind

    def _is_as_planned(self, date: dt.date, score: float) -> bool:
        return bool(self._settings.day_plan(date).changed_by) and not rules.band(self._settings, date, score)

    def swap_for(self, problem: Problem) -> tuple[Entry, Entry] | None:
        """Find the nearest swap that ends a problem and starts no other, as the two boards to swap."""
        movable = [self._state.named[name] for name in problem.names]
        options = [
            (distance, order, entry, other)
            for order, entry in enumerate(movable)
            for distance, other in self._partners(entry, problem.kind is Kind.DIP)
        ]
        options.sort(key=lambda option: option[:2])
        return next(((entry, other) for _, _, entry, other in options if self._mends(problem, entry, other)), None)

    def _partners(self, entry: Entry, other_weeks: bool) -> Iterator[tuple[int, Entry]]:
        """Yield the boards that this one could be swapped with, each with its distance in days.

        The same weekday of another week is offered for a dip, and otherwise only if the plan differs there.
        """
        if not (here := entry.date) or entry.publication:
            return
        band = self._settings.recipe(here).band
        weeks = [here + dt.timedelta(days) for days in range(-_DAYS_SEARCHED, _DAYS_SEARCHED + 1, 7) if days]
        dates = [date for date in weeks if date in self.days and (other_weeks or self._kind(date) != self._kind(here))]
        dates += [date for date, stray in self._strays if band.holds(self.scores[stray.name])]
        for date in dates:
            other, distance = self.days.get(date), abs((date - here).days)
            # Players may have met a past board, though nobody recorded it as published.
            same_side = (date < self._today) == (here < self._today)
            if other and not other.publication and same_side and distance <= _DAYS_SEARCHED:
                yield distance, other
        yield from ((_DAYS_SEARCHED + 1, spare) for spare in self._pool if band.holds(self.scores[spare.name]))

    def _mends(self, problem: Problem, one: Entry, other: Entry) -> bool:
        swapped = {date: entry for date, entry in ((one.date, other), (other.date, one)) if date}
        dates = {date + dt.timedelta(ahead) for date in swapped for ahead in range(7 - date.weekday())}
        before = {found for date in dates for found in self.problems(date)} - {problem}
        return all(found in before for date in dates for found in self.problems(date, swapped)) and all(
            self._may_take(entry, date, (one.name, other.name)) for date, entry in swapped.items()
        )

    def _may_take(self, entry: Entry, date: dt.date, moving: tuple[str, str]) -> bool:
        return (
            len(self._state.calendar[date]) == 1
            and date not in self._state.record
            and bool(entry.board and not entry.exception and not self._settings.misfit(entry.board, date))
            and self._follows_plan(entry, date)
            and all(name in moving for _, name in self._routes.near(self._route(entry), date))
        )

    def _follows_plan(self, entry: Entry, date: dt.date) -> bool:
        """Return whether a board may move to a date as far as the plan goes: a special stays, and a theme is kept."""
        if any(self._settings.day_plan(each).special for each in (date, entry.date) if each):
            return False
        return not rules.off_theme(self._settings, date, entry.readable().board, self._rated.facts[entry.name])

    def _route(self, entry: Entry) -> str | None:
        return self._rated.facts[entry.name].route

    def _is_stray(self, entry: Entry, date: dt.date) -> bool:
        """Return whether a board seems to be on the wrong weekday."""
        outside = rules.band(self._settings, date, self.scores[entry.name])
        return bool(outside and entry.board and self._settings.misfit(entry.board, date))

    def _is_spare(self, entry: Entry) -> bool:
        copies = rules.copies(self._state, entry.board) if entry.board else ()
        return not any(copy.date or copy.status is Status.REJECTED for copy in copies)
