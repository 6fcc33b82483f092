"""What a designer should know about the difficulty curve, in plain words, each with what would fix it."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from studio.analysis.board_table import EVERYTHING, BoardTable, Selection
from studio.analysis.curve import Curve, Trouble
from studio.core.recipe import WEEKDAYS
from studio.core.words import listed
from studio.workspace.entry import Entry

KINDS = {
    "drift": "Drift",
    "trick": "One trick",
    "dip": "Dip",
    "spike": "Spike",
    "band": "Outside its band",
}

# Drift: over enough weeks, a slope that chance would not give, and a change that a player would feel.
_FEWEST_WEEKS, _RECENT_WEEKS, _DRIFT_ERRORS, _DRIFT_SHARE = 8, 26, 3.5, 0.08
# One trick: in a month of enough boards, this share has the same hardest deduction.
_FEWEST_IN_A_MONTH, _TRICK_SHARE = 12, 0.75


class Finding(NamedTuple):
    kind: str  # a key of `KINDS`
    date: dt.date  # its day, or the first of its span
    text: str
    fix: str
    file: str | None = None  # the board to change first
    swap_with: str | None = None  # the board to swap that one with, where a swap would do


def find(survey: BoardTable, selection: Selection = EVERYTHING, today: dt.date | None = None) -> list[Finding]:
    """Those about the whole selection, then those about its days. Days are judged against the whole calendar."""
    curve = Curve(survey, today or dt.date.today())
    days = {date: entry for date, entry in curve.days.items() if selection.holds(entry)}
    found = [*_drift(curve, days), *_tricks(survey, days)]
    for date in days:
        troubles = {trouble.kind: trouble for trouble in curve.troubles(date)}
        found += [
            _of_day(survey, curve, date, trouble)
            for kind, trouble in troubles.items()
            if not (kind == "band" and "spike" in troubles)  # the spike's sentence says both
        ]
    return found


def _day(date: dt.date) -> str:
    return f"{WEEKDAYS[date.weekday()]} {date.day} {date:%b %Y}"


def _of_day(survey: BoardTable, curve: Curve, date: dt.date, trouble: Trouble) -> Finding:
    entry, score = curve.days[date], curve.scores[trouble.name]
    low, high = band = survey.state.settings.recipe(date).band
    weekday, subject = WEEKDAYS[date.weekday()], f"{_day(date)} ({score:.1f})"
    outside = f"{'below' if score < low else 'above'} the {weekday} band of {low:.1f} to {high:.1f}"
    if trouble.kind == "dip":
        before, floor = survey.state.named[trouble.before], curve.scores[trouble.before]
        relation = "easier" if round(score, 1) < round(floor, 1) else "no harder"
        text = f"{subject} is {relation} than the {before.date:%A} before it ({floor:.1f})."
        change, ceiling = (
            f"harder than {max(floor, low):.1f}",
            survey.state.settings.recipe(before.date or date).band.high,
        )
        if not before.publication and (entry.publication or floor > ceiling):
            entry, change = before, f"easier than {min(score, ceiling):.1f}"
    elif trouble.kind == "spike":
        text = f"{subject} is far harder than a usual {weekday} ({curve.usual[date.weekday()].score:.1f})"
        text += "." if band.holds(score) else f", and {outside}."
        change = f"easier than {min(high, curve.usual[date.weekday()].ceiling):.1f}"
    else:
        text = f"{subject} is {outside}."
        change = f"harder than {low:.1f}" if score < low else f"easier than {high:.1f}"
    if swap := curve.cure(trouble):
        return Finding(trouble.kind, date, text, _swap_advice(curve, *swap), swap[0].name, swap[1].name)
    if entry.publication:
        return Finding(
            trouble.kind, date, text, "It is published, so it stays unless you withdraw the day.", entry.name
        )
    fix = f"Make {entry.date:%A}’s board {change} in the editor, or reroll that day in the calendar."
    return Finding(trouble.kind, date, text, fix, entry.name)


def _swap_advice(curve: Curve, entry: Entry, other: Entry) -> str:
    partner = f"that of {_day(other.date)}" if other.date else f"the unscheduled “{other.title}”"
    approval = " It will need approving." if entry.approved and not other.approved else ""
    return f"Swap {entry.date:%A}’s board with {partner} ({curve.scores[other.name]:.1f}).{approval}"


def _drift(curve: Curve, days: dict[dt.date, Entry]) -> Iterator[Finding]:
    """Scores are taken against their weekday's usual one, so that gaps and filters cannot pass for drift."""
    shares = {
        date: curve.scores[entry.name] / usual
        for date, entry in days.items()
        if (usual := curve.usual[date.weekday()].score) > 0
    }
    by_week = defaultdict(list)
    for date, share in shares.items():
        by_week[date - dt.timedelta(date.weekday())].append(share)
    weeks = list(by_week)
    # A long, steady history would hide what has happened lately.
    for mondays in (weeks, weeks[-_RECENT_WEEKS:]) if len(weeks) >= _FEWEST_WEEKS else ():
        elapsed = [(monday - mondays[0]).days for monday in mondays]
        (slope, level), spread = np.polyfit(elapsed, [np.mean(by_week[monday]) for monday in mondays], 1, cov=True)
        change = slope * elapsed[-1] / max(level, 0.1)
        if abs(change) >= _DRIFT_SHARE and slope**2 >= _DRIFT_ERRORS**2 * spread[0, 0]:
            late = [date for date in shares if date >= mondays[len(mondays) // 2] and not days[date].publication]
            worst = sorted(late, key=lambda date: -change * shares[date])[:3]
            yield _drifted(mondays, change, worst, days[worst[0]].name if worst else None)
            return


def _drifted(mondays: Sequence[dt.date], change: float, worst: Sequence[dt.date], name: str | None) -> Finding:
    way, back = ("harder", "easier") if change > 0 else ("easier", "harder")
    text = f"Boards get {abs(change):.0%} {way} from {mondays[0]:%B %Y} to {mondays[-1]:%B %Y}, weekday for weekday."
    start = f", starting with {listed(map(_day, worst))}" if worst else ""
    fix = f"Make the later boards {back}{start}. If you mean the change, move the bands in the weekday table."
    return Finding("drift", mondays[0], text, fix, name)


def _tricks(survey: BoardTable, days: dict[dt.date, Entry]) -> Iterator[Finding]:
    """A board leans on the hardest deduction that it needs. A run of months with the same one is one finding."""
    labels = list(survey.game.difficulty.model.rungs.values())
    leans = {date: labels[int(survey.facts[entry.name].metrics["hardest_rung"]) - 1] for date, entry in days.items()}

    def favourite(month: list[dt.date]) -> str | None:
        [(trick, count)] = Counter(leans[date] for date in month).most_common(1)
        return trick if len(month) >= _FEWEST_IN_A_MONTH and count >= _TRICK_SHARE * len(month) else None

    months = [list(dates) for _, dates in groupby(leans, lambda date: (date.year, date.month))]
    for trick, run in groupby(months, favourite):
        if not trick:
            continue
        dates = [date for month in run for date in month]
        leaning, used = [date for date in dates if leans[date] == trick], Counter(leans[date] for date in dates)
        span = listed(dict.fromkeys(f"{date:%B %Y}" for date in (dates[0], dates[-1])), "to")
        text = f"{len(leaning):,} of the {len(dates):,} boards of {span} lean on one trick: “{trick}”."
        other = max((label for label in labels if label != trick), key=used.__getitem__, default=trick)
        free = [date for date in leaning if not days[date].publication][:1]
        start = f", starting with {_day(free[0])}" if free else ""
        fix = f"Replace some with boards whose hardest step is another, such as “{other}”{start}."
        yield Finding("trick", dates[0], text, fix, days[free[0]].name if free else None)
