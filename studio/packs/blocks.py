"""What stops a run of days from being exported, as far as that can be told without proving anything."""

import datetime as dt
from collections.abc import Sequence
from typing import NamedTuple

from studio.core.errors import Refused
from studio.core.words import counted, listed
from studio.files.dates import days_from, span
from studio.packs.pack import MOST_DAYS
from studio.workspace.entry import Entry, Status
from studio.workspace.state import State


class Block(NamedTuple):
    date: dt.date
    kind: str  # gap, clash, broken, draft, lapsed, repeat, published, number, proof or slow
    text: str
    name: str | None = None  # the board's file

    def __str__(self) -> str:
        return f"{self.date}: {self.text}"


class Blocked(Refused):
    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = sorted(blocks)
        days = counted(len({block.date for block in blocks}), "day")
        super().__init__("\n".join([f"Nothing was exported, because of {days}:", *map(str, self.blocks)]))


def dates_of(state: State, start: dt.date | None = None, days: int | None = None) -> list[dt.date]:
    """The run that was asked for. An end that is not given is the first or the last scheduled date."""
    scheduled, open_ended = [*state.calendar, *state.record], start is None or days is None
    if open_ended and (lost := next((entry for entry in state.entries if entry.adrift), None)):
        raise Refused(
            f"Nothing was exported, because {lost.name} may be the first or last day, and cannot be read: "
            f"{lost.fault}\nMend it, or give both --start and --days."
        )
    if open_ended and not scheduled:
        raise Refused("No board is scheduled, so there is nothing to export. Put boards on dates and approve them.")
    first = start or min(scheduled)
    if days is None:
        if first > max(scheduled):
            raise Refused(f"No board is scheduled from {first} on: the last is on {max(scheduled)}.")
        days = (max(scheduled) - first).days + 1
    return days_from(*span(first, days, MOST_DAYS))


def survey(state: State, dates: Sequence[dt.date], playtest: bool = False) -> tuple[list[Entry], list[Block]]:
    """The entries that may go on to be proved, and a block for each other day. A playtest takes whatever is there."""
    ready: list[Entry] = []
    blocks = []
    for date in dates:
        entries = state.calendar.get(date, ())
        block = _unreadable(date, entries)
        if not playtest:
            block = block or _record(state, date, entries) or _unapproved(date, entries)
            block = block or _repeat(state, date, entries[0], dates)
        if block:
            blocks.append(block)
        else:
            ready.extend(entries)
    if not ready and not blocks:
        raise Refused(f"No board is scheduled from {dates[0]} to {dates[-1]}.")
    return ready, blocks


def _unreadable(date: dt.date, entries: Sequence[Entry]) -> Block | None:
    if len(entries) > 1:
        return Block(date, "clash", f"{listed(entry.name for entry in entries)} share this date. Keep one.")
    if entries and not entries[0].board:
        return Block(date, "broken", f"{entries[0].name} cannot be read: {entries[0].fault}", entries[0].name)
    return None


def _record(state: State, date: dt.date, entries: Sequence[Entry]) -> Block | None:
    published = state.record.get(date)
    if published and not any(entry.publication for entry in entries):
        text = f"{published.name} was published on this day, and has since been edited, moved or removed."
        return Block(date, "published", f"{text} Put it back, or withdraw the day.", published.name)
    # Any one published day fixes the number of every other.
    fixed = published or next(iter(state.record.values()), None)
    if fixed and state.number(fixed.date) != fixed.number:
        text = f"The settings renumber published days: {fixed.date} went out as number {fixed.number}."
        return Block(date, "number", f"{text} Put the first date and number back.")
    if entries and state.number(date) < 1:
        return Block(date, "number", f"{entries[0].name} comes before number 1 of the series.", entries[0].name)
    return None


def _unapproved(date: dt.date, entries: Sequence[Entry]) -> Block | None:
    if not entries:
        return Block(date, "gap", "There is a gap: no board is scheduled.")
    entry = entries[0]
    if entry.status is Status.LAPSED:
        return Block(date, "lapsed", f"The approval of {entry.name} has lapsed. {entry.reason}", entry.name)
    return None if entry.approved else Block(date, "draft", f"{entry.name} is a draft, not approved.", entry.name)


def _repeat(state: State, date: dt.date, entry: Entry, dates: Sequence[dt.date]) -> Block | None:
    """A draft outside the run is no repeat yet: it cannot be approved while this one is."""
    board = entry.readable().board
    if past := state.published_as(board):
        return Block(date, "repeat", f"{entry.name} repeats the board published on {past.date}.", entry.name)
    for other in state.alike[board.identity]:
        if other is not entry and other.date and (other.approved or dates[0] <= other.date <= dates[-1]):
            return Block(
                date, "repeat", f"{entry.name} repeats {other.mention}, perhaps turned or flipped.", entry.name
            )
    return None


def unplaced(state: State) -> list[str]:
    """Warnings for files that cannot be read as far as their date, and so could belong in any run."""
    lost = (entry for entry in state.entries if not entry.board and not entry.date)
    return [f"{entry.name} cannot be read, and was left out: {entry.fault}" for entry in lost]
