"""Runs of consecutive days, and those that the Export screen offers by name."""

import datetime as dt
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from studio.files.dates import monday_of
from studio.workspace.rules import DAY, changed_since_export
from studio.workspace.state import State


class DayRange(NamedTuple):
    first: dt.date
    last: dt.date

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1


def runs_in(dates: Iterable[dt.date]) -> list[DayRange]:
    """Gather dates into runs of consecutive days."""
    groups = groupby(enumerate(sorted(dates)), lambda pair: pair[1] - pair[0] * DAY)
    return [DayRange(run[0][1], run[-1][1]) for run in (list(group) for _, group in groups)]


def quick_runs(state: State, near: dt.date) -> dict[str, DayRange]:
    """Return the runs to offer by name, likeliest first. Each holds `near`, or else is the next or the last."""
    if not state.calendar:
        return {}
    approved = {entry.date for entry in state.entries if entry.date and entry.approved}
    own = {date for date in approved if not (date in state.record and state.record[date].imported)}
    changed = {date for date in state.exported if changed_since_export(state, date)}
    gone_out = (state.record.keys() | state.exported.keys()) - changed
    found: dict[str, DayRange] = {}
    for name, dates in (("Approved days", own or approved), ("Not yet exported", approved - gone_out)):
        if (runs := runs_in(dates)) and (gone_out or not found):
            found[name] = next((run for run in runs if run.last >= near), runs[-1])
    found["All"] = everything = DayRange(min(state.calendar), max(state.calendar))
    day = min(max(near, everything.first), everything.last)
    monday, first = monday_of(day), day.replace(day=1)
    found["Week"] = DayRange(monday, monday + 6 * DAY)
    found["Month"] = DayRange(first, (first + 31 * DAY).replace(day=1) - DAY)
    return found
