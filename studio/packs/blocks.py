"""What stops a run of days from being exported, as far as that can be told without proving anything."""

import datetime as dt
from collections.abc import Iterator, Sequence
from itertools import groupby

from studio.core.errors import Refused
from studio.core.words import counted
from studio.files.dates import days_from, span
from studio.packs.pack import MOST_DAYS
from studio.workspace import rules
from studio.workspace.entry import Entry
from studio.workspace.problems import Kind, Problem, by_date
from studio.workspace.state import State


class Blocked(Refused):
    def __init__(self, blocks: Sequence[Problem], unit: str = "day") -> None:
        self.blocks = by_date(blocks)
        count = counted(len({block.date or block.text for block in blocks}), unit)
        super().__init__("\n".join([f"Nothing was exported, because of {count}:", *_lines(self.blocks)]))


def _lines(blocks: Sequence[Problem]) -> Iterator[str]:
    """Yield a line for each problem, or one for a run of days that share it."""
    for _, alike in groupby(blocks, lambda block: block.text):
        first, *rest = alike
        yield f"{first.date} to {rest[-1]}" if rest and first.date else str(first)


def dates_of(state: State, start: dt.date | None = None, days: int | None = None) -> list[dt.date]:
    """Return the dates to export. An end that is not given is the first or the last scheduled date.

    It does not start before an imported history, or before a day that passed with no approved board.
    """
    scheduled, open_ended = [*state.calendar, *state.record], start is None or days is None
    if open_ended and (lost := next((entry for entry in state.entries if entry.date_unknown), None)):
        raise Refused(
            f"Nothing was exported, because {lost.name} may be the first or last day, and cannot be read: "
            f"{lost.fault}\nMend it, or give both --start and --days."
        )
    if open_ended and not scheduled:
        raise Refused("No board is scheduled, so there is nothing to export. Put boards on dates and approve them.")
    first = start or _default_start(state, min(scheduled), max(scheduled))
    if days is None:
        if first > max(scheduled):
            raise Refused(f"No board is scheduled from {first} on: the last is on {max(scheduled)}.")
        days = (max(scheduled) - first).days + 1
    return days_from(*span(first, days, MOST_DAYS))


def _default_start(state: State, first: dt.date, last: dt.date) -> dt.date:
    def is_behind(date: dt.date) -> bool:
        if day := state.record.get(date):
            return day.imported
        return state.is_over(date) and not any(entry.approved for entry in state.calendar.get(date, ()))

    latest = max(filter(is_behind, days_from(first, last)), default=last)
    return latest + rules.DAY if latest < last else first


def survey(state: State, dates: Sequence[dt.date], playtest: bool = False) -> tuple[list[Entry], list[Problem]]:
    """Return the entries that may go on to be proved, and the first problem of each other day."""
    if not playtest:
        refuse_unread_comments(state)
    ready: list[Entry] = []
    blocks = []
    for date in dates:
        if block := next(filter(None, _problems(state, date, dates, playtest)), None):
            blocks.append(block.on(date))
        else:
            ready.extend(state.calendar.get(date, ()))
    if not ready and not blocks:
        raise Refused(f"No board is scheduled from {dates[0]} to {dates[-1]}.")
    return ready, blocks


def refuse_unread_comments(state: State) -> None:
    """Raise `Refused` while a comment cannot be read, since it may be one that sends a board back."""
    if state.unread_events:
        raise Refused(
            f"A comment that cannot be read may say not to ship a board. Mend or delete it: {state.unread_events[0]}"
        )


def _problems(state: State, date: dt.date, run: Sequence[dt.date], playtest: bool) -> Iterator[Problem | None]:
    def counts(other: Entry) -> bool:
        """Return whether a copy makes this board a repeat. A draft outside the run does not."""
        return bool(other.date and (other.approved or run[0] <= other.date <= run[-1]))

    entries = state.calendar.get(date, ())
    yield rules.clash(date, entries)
    yield from (rules.unapproved(entry) for entry in entries if not entry.board)
    if playtest:  # it takes whatever is there
        return
    if date in state.record:
        yield rules.altered(state, state.record[date])
    if date in state.unrecorded:
        yield rules.unrecorded(state)
    if renumbered := rules.renumbered(state):
        yield renumbered._replace(kind=Kind.NUMBER)
    if not entries:
        yield rules.gap(date, date)
    for entry in entries:
        if state.number(date) < 1 and not entry.publication:
            yield rules.entry_problem(entry, Kind.NUMBER, f"{entry.name} comes before number 1 of the series.")
        yield rules.unapproved(entry)
        if entry.publication and state.is_over(date):  # a rerun that players have had is part of the past
            continue
        yield rules.collected(state, entry)
        repeat = rules.repeat(state, entry.readable().board, entry.name, counts)
        yield repeat and rules.entry_problem(entry, repeat.kind, f"{entry.name}: {repeat.text}", repeat.text)


def undated_file_warnings(state: State) -> list[str]:
    """Return warnings for files that cannot be read as far as their date, and so could belong in any run."""
    lost = (entry for entry in state.entries if not entry.board and not entry.date)
    return [f"{entry.name} cannot be read, and was left out: {entry.fault}" for entry in lost]
