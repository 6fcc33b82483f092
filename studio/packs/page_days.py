"""Chooses the days of the daily page. Anyone can read its source, so it holds only what players may have now."""

import datetime as dt
from collections.abc import Sequence

from studio.core.errors import Refused
from studio.core.words import counted, from_to
from studio.files.dates import days_from
from studio.packs.blocks import dates_of, survey
from studio.packs.pack import OPEN_DAYS, Options
from studio.workspace.entry import Entry
from studio.workspace.rules import DAY
from studio.workspace.state import State


def oldest_open(state: State) -> dt.date:
    """Return the oldest day that a player may open without the Supporter pack."""
    return state.today - OPEN_DAYS * DAY


def newest_open(state: State) -> dt.date:
    """Return tomorrow, which is already today further east, or the first day of a series that has not begun."""
    return max(state.today + DAY, min([*state.calendar, *state.record], default=state.today))


def page_run(state: State, start: dt.date | None, days: int | None, supporter: bool) -> list[dt.date]:
    """Return the days that the page must hold. They are today and tomorrow, unless others are asked for."""
    if not (scheduled := [*state.calendar, *state.record]):
        return dates_of(state, start, days)
    first = start or min(max(state.today, min(scheduled)), max(scheduled))
    if first < oldest_open(state) and not supporter:
        raise Refused(
            f"Nothing was exported. {first} is more than {OPEN_DAYS} days ago, and anyone can read what a page holds. "
            f"Start on {oldest_open(state)} or later, or make the page for supporters with --supporter."
        )
    if days is None:
        days = (max(first, min(state.today + DAY, max(scheduled))) - first).days + 1
    return dates_of(state, first, days)


def past_days(state: State, first: dt.date, whole_archive: bool) -> tuple[list[Entry], list[dt.date]]:
    """Return the entries before `first` that players may open, and the dates whose boards cannot go out.

    A page replaces the page before it, so it must carry these days too. They were not asked for, so a fault in one of
    them leaves that day out, and does not stop today's board.
    """
    oldest = min(state.calendar, default=first) if whole_archive else oldest_open(state)
    dates = [date for date in days_from(oldest, min(first - DAY, state.today + DAY)) if date in state.calendar]
    ready, blocks = survey(state, dates) if dates else ([], [])
    return ready, [block.date for block in blocks if block.date]


def fingerprints_before(state: State, first: dt.date) -> dict[dt.date, str]:
    """Return a digest of each past day's puzzle, by which the page knows a player's older plays as this series' own."""
    known = {entry.date: entry.board.fingerprint for entry in state.entries if entry.approved and entry.board}
    known |= {date: day.fingerprint for date, day in state.record.items()}
    return {date: each for date, each in known.items() if date and date < first and date <= state.today}


def page_warnings(state: State, dates: Sequence[dt.date], options: Options) -> list[str]:
    """Return sentences on what a page of these days gives away, and on whether it has a board for today."""
    warnings = []
    if ahead := [date for date in dates if date > newest_open(state)]:
        span = from_to(ahead[0], ahead[-1])
        what = "boards and answers" if options.answers else "boards"
        warnings.append(
            f"This page gives away {counted(len(ahead), 'coming day')} ({span}): "
            f"anyone who reads its source has the {what} now."
        )
    if dates[-1] <= state.today:
        warnings.append(f"This page has no board after {dates[-1]}.")
    return warnings
