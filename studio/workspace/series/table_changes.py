"""What has to follow when the weekday table changes: the past keeps its table, and a fit moves the plan's bands."""

import datetime as dt
from dataclasses import replace

from studio.core.recipe import Band
from studio.workspace.series.plan import Period
from studio.workspace.series.settings import Settings
from studio.workspace.series.weekday_table import PastTable, read_band
from studio.workspace.state import State


def with_past(state: State, new: Settings) -> Settings:
    """Return new settings in which the days that can no longer be changed keep the table that they had."""
    old, past = state.settings, list(state.settings.past)
    if new.week != old.week:
        until = _last_settled_day(state)
        if until and not (past and past[-1].until >= until):
            past.append(PastTable(until, old.week))
        if past and past[-1].week == new.week:  # the change was taken back
            past.pop()
    return replace(new, past=tuple(past))


def _last_settled_day(state: State) -> dt.date | None:
    """Return the day before the first one that can still be changed."""
    date, last = min([*state.calendar, *state.record], default=None), None
    while date and state.is_settled(date):
        date, last = date + dt.timedelta(1), date
    return last


def rescaled_periods(old: Settings, new: Settings) -> tuple[Period, ...]:
    """Return the plan's periods with each band that they name moved as a fit has moved its weekday's band."""

    def moved(band: Band, weekday: int) -> list[float]:
        return list(band.rescaled(old.week[weekday].band, new.week[weekday].band))

    def rescaled(period: Period) -> Period:
        week = {
            weekday: {**row, "band": moved(read_band(row["band"]), weekday)} if "band" in row else row
            for weekday, row in period.week.items()
        }
        return replace(period, week=week)

    return old.plan.periods if old.weights == new.weights else tuple(map(rescaled, old.plan.periods))
