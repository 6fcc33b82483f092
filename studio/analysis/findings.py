"""What a designer should know about the difficulty curve, in plain words, each with what would fix it.

A finding is a `Problem` that names the board to change first, and then the one to swap it with, if a swap would do.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from studio.analysis.curve import Curve
from studio.analysis.observed_findings import ObservedDip, observed_dips
from studio.analysis.rated_boards import EVERYTHING, RatedBoards, Selection
from studio.analysis.sameness import sameness
from studio.core.recipe import WEEKDAYS
from studio.core.words import listed
from studio.files.dates import monday_of
from studio.workspace import rules
from studio.workspace.entry import Entry
from studio.workspace.problems import Kind, Problem

OF_MANY_DAYS = (Kind.OBSERVED, Kind.DRIFT, Kind.TRICK, Kind.SAMENESS)
KINDS = (*OF_MANY_DAYS, Kind.DIP, Kind.SPIKE, Kind.BAND, Kind.GUESS)

# Drift: over enough weeks, a slope that chance would not give, and a change that a player would feel.
_FEWEST_WEEKS, _RECENT_WEEKS, _DRIFT_ERRORS, _DRIFT_SHARE = 8, 26, 3.5, 0.08
_PUBLISHED = "It is published, so it stays unless you withdraw the day."


def find(
    rated: RatedBoards,
    selection: Selection = EVERYTHING,
    today: dt.date | None = None,
    results: pd.DataFrame | None = None,
) -> list[Problem]:
    """List the findings about the whole selection, then those about its days.

    Days are judged against the whole calendar.
    """
    curve = Curve(rated, today or rated.state.today)
    days = {date: entry for date, entry in curve.days.items() if selection.holds(entry)}
    found = [] if results is None else [dip.problem for dip in observed(rated, selection, results)]
    found += [*_drift(curve, days), *sameness(rated, days)]
    for date, entry in days.items():
        problems = {problem.kind: problem for problem in curve.problems(date)}
        found += [
            _of_day(rated, curve, date, problem)
            for kind, problem in problems.items()
            if not (kind is Kind.BAND and Kind.SPIKE in problems)  # the spike's sentence says both
        ]
        found += _guess(rated, date, entry)
    return found


def observed(rated: RatedBoards, selection: Selection, results: pd.DataFrame) -> list[ObservedDip]:
    """List where players find the week falling, within the selection's dates and on days that the plan leaves alone."""
    days, settings = selection.days_of(results), rated.state.settings
    planned = [date for date in days["date"] if settings.day_plan(date.date()).changed_by]
    return list(observed_dips(days[~days["date"].isin(planned)], settings))


def _day(date: dt.date) -> str:
    return f"{WEEKDAYS[date.weekday()]} {date.day} {date:%b %Y}"


def _of_day(rated: RatedBoards, curve: Curve, date: dt.date, problem: Problem) -> Problem:
    entry, score = curve.days[date], curve.scores[problem.names[0]]
    low, high = band = rated.state.settings.recipe(date).band
    weekday, subject = WEEKDAYS[date.weekday()], f"{_day(date)} ({score:.1f})"
    periods = listed(f"“{period.title}”" for period in rated.state.settings.day_plan(date).changed_by)
    outside = f"{band.side(score)} the {weekday} band of {low:.1f} to {high:.1f}" + (periods and f" in {periods}")
    if problem.kind is Kind.DIP:
        before, floor = rated.state.named[problem.names[1]], curve.scores[problem.names[1]]
        relation = "easier" if round(score, 1) < round(floor, 1) else "no harder"
        text = f"{subject} is {relation} than the {before.date:%A} before it ({floor:.1f})."
        change, ceiling = (
            f"harder than {max(floor, low):.1f}",
            rated.state.settings.recipe(before.date or date).band.high,
        )
        if not before.publication and (entry.publication or floor > ceiling):
            entry, change = before, f"easier than {min(score, ceiling):.1f}"
    elif problem.kind is Kind.SPIKE:
        text = f"{subject} is far harder than a usual {weekday} ({curve.usual(date).score:.1f})"
        text += "." if band.holds(score) else f", and {outside}."
        change = f"easier than {min(high, curve.usual(date).ceiling):.1f}"
    else:
        text = f"{subject} is {outside}."
        change = f"harder than {low:.1f}" if score < low else f"easier than {high:.1f}"
    if swap := curve.swap_for(problem):
        return Problem(problem.kind, text, (date,), (swap[0].name, swap[1].name), _swap_advice(curve, *swap))
    fix = f"Make {entry.date:%A}’s board {change} in the editor, or reroll that day in the calendar."
    fix = _PUBLISHED if entry.publication else fix
    return Problem(problem.kind, text, (date,), (entry.name,), fix)


def _swap_advice(curve: Curve, entry: Entry, other: Entry) -> str:
    partner = f"that of {_day(other.date)}" if other.date else f"the unscheduled “{other.title}”"
    loses = [one for one, two in ((entry, other), (other, entry)) if one.approved and not two.approved]
    approval = "".join(f" That puts a draft on {_day(one.date)}, which is approved now." for one in loses if one.date)
    return f"Swap {entry.date:%A}’s board with {partner} ({curve.scores[other.name]:.1f}).{approval}"


def _drift(curve: Curve, days: dict[dt.date, Entry]) -> Iterator[Problem]:
    """Yield a finding if scores creep up or down over the weeks.

    Each score is compared with its day's usual one, so that gaps, filters and the plan cannot pass for drift.
    """
    shares = {
        date: curve.scores[entry.name] / usual
        for date, entry in days.items()
        if curve.can_drift(date) and (usual := curve.usual(date).score) > 0
    }
    by_week = defaultdict(list)
    for date, share in shares.items():
        by_week[monday_of(date)].append(share)
    weeks = list(by_week)
    # A long, steady history would hide what has happened lately.
    for mondays in (weeks, weeks[-_RECENT_WEEKS:]) if len(weeks) >= _FEWEST_WEEKS else ():
        elapsed = [(monday - mondays[0]).days for monday in mondays]
        (slope, level), spread = np.polyfit(elapsed, [np.mean(by_week[monday]) for monday in mondays], 1, cov=True)
        change = slope * elapsed[-1] / max(level, 0.1)
        if abs(change) >= _DRIFT_SHARE and slope**2 >= _DRIFT_ERRORS**2 * spread[0, 0]:
            late = [date for date in shares if date >= mondays[len(mondays) // 2] and not days[date].publication]
            worst = sorted(late, key=lambda date: -change * shares[date])[:3]
            yield _drifted(mondays, change, worst, tuple(days[date].name for date in worst[:1]))
            return


def _drifted(mondays: Sequence[dt.date], change: float, worst: Sequence[dt.date], names: tuple[str, ...]) -> Problem:
    way, back = ("harder", "easier") if change > 0 else ("easier", "harder")
    text = f"Boards get {abs(change):.0%} {way} from {mondays[0]:%B %Y} to {mondays[-1]:%B %Y}, weekday for weekday."
    start = f", starting with {listed(map(_day, worst))}" if worst else ""
    fix = f"Make the later boards {back}{start}. If you mean the change, plan it as a period in the calendar."
    return Problem(Kind.DRIFT, text, (mondays[0],), names, fix)


def _guess(rated: RatedBoards, date: dt.date, entry: Entry) -> Iterator[Problem]:
    if not rated.state.is_settled(date) and rules.guess(rated.state.settings, date, rated.facts[entry.name].fair):
        guesses = rated.facts[entry.name].metrics["guesses"]
        text = f"{_day(date)} needs {'a guess' if guesses == 1 else f'{guesses} guesses'}: no reason shows the way."
        fix = "Reroll that day, or add a clue in the editor. To allow it, switch on guessing in the weekday table."
        yield Problem(Kind.GUESS, text, (date,), (entry.name,), fix)
