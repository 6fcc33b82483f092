"""What a month shows, and which dates are worth looking at or filling."""

import datetime as dt
from calendar import Calendar
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from studio.files.dates import FIRST_YEAR, LAST_YEAR
from studio.workspace.entry import Entry
from studio.workspace.problems import Kind, Problem
from studio.workspace.rules import DAY
from studio.workspace.state import State

COMING_WEEKS = 4


class MonthDay(NamedTuple):
    date: dt.date
    entries: Sequence[Entry]  # more than one is a clash
    problems: Sequence[Problem]  # faults first


def month_of(date: dt.date, later: int = 0) -> dt.date:
    """Return the first of a date's month, or of a `later` month, within the years that a workspace can hold."""
    index = min(max(date.year * 12 + date.month - 1 + later, FIRST_YEAR * 12), LAST_YEAR * 12 + 11)
    return dt.date(index // 12, index % 12 + 1, 1)


def dates_shown(month: dt.date) -> list[dt.date]:
    """List a month's dates in whole weeks, from a Monday to a Sunday."""
    return list(Calendar().itermonthdates(month.year, month.month))


def days(state: State, problems: Iterable[Problem], dates: Sequence[dt.date]) -> list[MonthDay]:
    found = defaultdict(list)
    for problem in problems:
        if problem.kind is Kind.GAP:
            touched = [date for date in dates if problem.dates[0] <= date <= problem.dates[-1]]
        else:  # of two days out of order, the later is the one to look at
            touched = list(problem.dates[:1] if problem.kind is Kind.ORDER else problem.dates)
        for date in dict.fromkeys(touched):
            found[date].append(problem)
    return [MonthDay(date, state.calendar.get(date, ()), found[date]) for date in dates]


def opening_month(state: State, today: dt.date) -> dt.date:
    """Return the month to open on: that of the board nearest to today."""
    return month_of(min(state.calendar, key=lambda date: (abs(date - today), date < today), default=today))


def first_free(state: State, start: dt.date) -> dt.date:
    while not state.is_free(start):
        start += DAY
    return start


def series_start(state: State, today: dt.date) -> dt.date:
    return min(state.calendar, default=state.settings.first_date or today)


def coming_weeks(state: State, today: dt.date) -> tuple[dt.date, dt.date]:
    """Return the next weeks to fill, from the first day that needs a board to a Sunday.

    They never start before the series does, which would renumber it.
    """
    first = first_free(state, max(today, series_start(state, today)))
    return first, first + dt.timedelta(7 * COMING_WEEKS - 1 + -first.weekday() % 7)


def gaps_in_view(state: State, month: dt.date, today: dt.date) -> tuple[dt.date, dt.date]:
    """Return the dates to offer for filling: those on show from the first empty one, or else the coming weeks."""
    dates = dates_shown(month)
    first = first_free(state, max(dates[0], series_start(state, today)))
    return (first, dates[-1]) if first <= dates[-1] else coming_weeks(state, today)
