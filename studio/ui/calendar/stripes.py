"""The plan as the month shows it: a labelled stripe above the days of each period."""

import datetime as dt
from collections.abc import Callable, Sequence
from itertools import groupby

from markupsafe import Markup

from studio.core.game import AnyGame
from studio.core.recipe import WEEKDAYS
from studio.core.words import day_name
from studio.ui.kit.html import act, h
from studio.ui.kit.icons import icon
from studio.workspace.series.plan import Period
from studio.workspace.series.settings import Settings


def stripes(settings: Settings, week: Sequence[dt.date], edit: Callable[[Period], object]) -> Markup:
    """Return the stripes of one week. Where periods overlap, a day shows the one that wins, and counts the rest."""
    drawn = []
    for periods, dates in groupby(week, lambda date: periods_on(settings, date)):
        days = [date.weekday() + 1 for date in dates]
        if not periods:
            continue
        period, asks = periods[-1], summary(settings.game, periods[-1])
        stripe = h(
            "button.calendar-stripe",
            icon(_icon(period)),
            h("b.clip", period.title),
            len(days) > 1 and h("span.clip", asks),
            len(periods) > 1 and h("span", f"+{len(periods) - 1}"),
            type="button",
            cls=f"stripe-{_icon(period)}",
            style=f"grid-column: {days[0]} / {days[-1] + 1}",
            aria_label=f"Period: {period.title}",
            title="\n".join(
                f"{each.title}, {dates_of(each)}. {summary(settings.game, each)}" for each in periods[::-1]
            ),
            data_click=act(edit, period),
        )
        drawn.append(stripe)
    return h("div.calendar-stripes", drawn)


def periods_on(settings: Settings, date: dt.date) -> list[Period]:
    """List a date's periods, less those that change only other weekdays."""
    periods, weekdays = settings.day_plan(date).periods, range(len(WEEKDAYS))
    return [each for each in periods if each.changes(date.weekday()) or not any(map(each.changes, weekdays))]


def _icon(period: Period) -> str:
    if period.picture:
        return "eye"
    if period.difficulty in ("easier", "harder"):
        return "down" if period.difficulty == "easier" else "up"
    return "spark" if period.motif or period.deduction or period.symmetry else "calendar"


def dates_of(period: Period) -> str:
    if period.last in (None, period.first):
        return f"{'on' if period.last else 'from'} {day_name(period.first)}"
    return f"{day_name(period.first)} to {day_name(period.last)}"


def summary(game: AnyGame, period: Period) -> str:
    """Say in a few words what a period asks for."""
    model = game.difficulty.model
    parts = [
        period.difficulty and period.difficulty.capitalize(),
        period.picture and "A picture",
        period.motif and model.motifs[period.motif].label,
        period.deduction and model.rungs[period.deduction],
        period.symmetry and f"{period.symmetry.capitalize()} symmetry",
        *(f"A new {WEEKDAYS[weekday]}" for weekday in sorted(period.week)),
    ]
    return " · ".join(filter(None, parts))
