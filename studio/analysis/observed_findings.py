"""Finds where the week gets easier for players by more than chance, and the band that would mend it."""

import datetime as dt
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy

from studio.core.recipe import WEEKDAYS, Band
from studio.core.words import counted, duration
from studio.results.fit.timings import SPREAD_OF_A_MEDIAN, UNEXPLAINED
from studio.workspace.problems import Kind, Problem
from studio.workspace.series.settings import Settings

# A fall is told if it shows in this many weeks and this share of them, is this large, and is this unlikely by chance.
_FEWEST_WEEKS, _SHARE_OF_WEEKS, _SMALLEST_FALL, _CHANCE = 4, 0.65, 0.05, 0.005
_RECENT_WEEKS = 26
_RISE = np.log(1.15)  # that the remedy aims for
# A band moves by at most this share of its score, and this share of the way to the next day's, so the week still rises.
_LARGEST_RAISE, _WAY_TO_THE_NEXT = 0.25, 0.7


class ObservedDip(NamedTuple):
    problem: Problem
    weekday: int
    band: Band | None  # to raise it to. None if it is that high already, or if it is too early to tell


def observed_dips(results: pd.DataFrame, settings: Settings) -> Iterator[ObservedDip]:
    """Yield each weekday that players find easier than the day before it.

    Days are compared within the same week, so that a changing audience cancels out.
    """
    timed = (results["median_seconds"] > 0).sum() >= results["solve_rate"].count() / 2
    rows = _levels(results, timed)
    levels, noise = (rows.pivot(index="monday", columns="day", values=name) for name in ("level", "noise"))
    days = [day for day in range(1, settings.game.rising_days) if {day - 1, day} <= set(levels)]
    # A step that the plan asks for, such as an easier day, is no dip.
    planned = [
        repr([(each.title, each.first) for each in settings.day_plan(date).changed_by]) for date in rows["date"].dt.date
    ]
    plans = rows.assign(plan=planned).pivot(index="monday", columns="day", values="plan")
    rises = {day: (levels[day] - levels[day - 1])[plans[day] == plans[day - 1]] for day in days}
    rises = {day: rise.dropna().tail(_RECENT_WEEKS) for day, rise in rises.items()}
    for day, rise in rises.items():
        if 0 < len(rise) < _FEWEST_WEEKS and rise.mean() < -_SMALLEST_FALL and (rise < 0).mean() >= _SHARE_OF_WEEKS:
            yield ObservedDip(_too_early(day, rise, rows[rows["monday"].isin(rise.index)], timed), day, None)
    rises = {day: rise for day, rise in rises.items() if len(rise) >= _FEWEST_WEEKS}
    weights = {day: 1 / (noise[day] + noise[day - 1])[rise.index] for day, rise in rises.items()}
    means = {day: float(np.average(rise, weights=weights[day])) for day, rise in rises.items()}
    scatter = {day: weights[day] @ (rise - means[day]) ** 2 / (len(rise) - 1) for day, rise in rises.items()}
    for day, rise in rises.items():
        # A few weeks say little of their own scatter, so that of the other weekdays counts for half.
        error = np.sqrt((scatter[day] + np.mean(list(scatter.values()))) / 2 / weights[day].sum())
        limit = scipy.special.stdtrit((len(rise) - 1) * min(len(rises), 2), _CHANCE) * error
        if means[day] < min(limit, -_SMALLEST_FALL) and (rise < 0).mean() >= _SHARE_OF_WEEKS:
            weeks = rows[rows["monday"].isin(rise.index)]
            band = _raised(settings, day, weeks, _RISE - means[day])
            yield ObservedDip(_worded(settings, day, rise, weeks, timed, band), day, band)


def _levels(results: pd.DataFrame, timed: bool) -> pd.DataFrame:
    """Give each day a `level` that grows with its difficulty: its log time or, with no times, log odds of failure."""
    players, rate = results["players"], results["solve_rate"]
    if timed:
        level = np.log(results["median_seconds"].where(results["median_seconds"] > 0))
        noise = SPREAD_OF_A_MEDIAN**2 / (players * rate.fillna(1)).clip(lower=1)
    else:
        wins, losses = players * rate + 0.5, players * (1 - rate) + 0.5
        level, noise = np.log(losses / wins), 1 / wins + 1 / losses
    day = results["date"].dt.day_of_week
    monday = results["date"] - pd.to_timedelta(day, "D").astype("timedelta64[s]")
    return results.assign(level=level, noise=noise + UNEXPLAINED**2, day=day, monday=monday).dropna(subset="level")


def _raised(settings: Settings, day: int, weeks: pd.DataFrame, wanted: float) -> Band | None:
    """Return the band that would mend a weekday's dip.

    It starts from the scores of the boards that were played, so the advice does not change once it is taken.
    """
    (low, high), scored = settings.week[day].band, weeks.dropna(subset="score")
    played = scored.loc[scored["day"] == day, "score"]
    usual = played.median() if len(played) else (low + high) / 2
    slope = np.polyfit(scored["score"], scored["level"], 1)[0] if scored["score"].nunique() > 2 else 0
    # Where the times do not follow the score, they are taken to be in proportion to it.
    step = min(wanted / slope if slope > 0 else usual * np.expm1(wanted), _LARGEST_RAISE * usual)
    if day + 1 < settings.game.rising_days and (room := sum(settings.week[day + 1].band) / 2 - usual) > 0:
        step = min(step, _WAY_TO_THE_NEXT * room)
    shift = round(float(usual + step - (low + high) / 2), 1)
    return Band(round(low + shift, 1), round(high + shift, 1)) if shift > 0.1 else None


def _compared(day: int, rise: "pd.Series[float]", weeks: pd.DataFrame, timed: bool) -> str:
    usual = weeks.groupby("day")["median_seconds" if timed else "solve_rate"].median()
    figures = (
        f"{duration(usual[day])} against {duration(usual[day - 1])}"
        if timed
        else f"{usual[day]:.0%} solve it, against {usual[day - 1]:.0%}"
    )
    return f"easier than {WEEKDAYS[day - 1]} in {(rise < 0).sum()} of {counted(len(rise), 'week')}: {figures}."


def _first_date(day: int, weeks: pd.DataFrame) -> dt.date:
    return weeks.loc[weeks["day"] == day, "date"].min().date()


def _too_early(day: int, rise: "pd.Series[float]", weeks: pd.DataFrame, timed: bool) -> Problem:
    """Word a fall that the chart shows while the weeks are still too few to tell it from chance."""
    wait = counted(_FEWEST_WEEKS - len(rise), "more week")
    text = f"{WEEKDAYS[day]} has played {_compared(day, rise, weeks, timed)} It takes at least {wait} to tell."
    fix = f"Change nothing yet: in fewer than {_FEWEST_WEEKS} weeks, a dip may be chance."
    return Problem(Kind.OBSERVED, text, (_first_date(day, weeks),), fix=fix)


def _worded(
    settings: Settings, day: int, rise: "pd.Series[float]", weeks: pd.DataFrame, timed: bool, band: Band | None
) -> Problem:
    before, now = WEEKDAYS[day - 1], settings.week[day].band
    text = f"{WEEKDAYS[day]} plays {_compared(day, rise, weeks, timed)}"
    further = f"If that is not enough, lower {before}’s."
    fix = (
        f"Raise its band to {band.low:g}–{band.high:g}, from {now.low:g}–{now.high:g}. {further}"
        if band
        else f"Its band, {now.low:g}–{now.high:g}, is above the boards that were played. Reroll any below it. {further}"
    )
    return Problem(Kind.OBSERVED, text, (_first_date(day, weeks),), fix=fix)
