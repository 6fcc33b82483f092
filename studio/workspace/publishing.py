"""Recording days as published, and taking that back."""

import datetime as dt
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from studio.core.errors import Refused
from studio.workspace.entry import Entry
from studio.workspace.storage.record import Publication
from studio.workspace.workspace import Workspace


@contextmanager
def releasing(workspace: Workspace, days: Iterable[tuple[Entry, float]]) -> Iterator[None]:
    """Record `(entry, difficulty)` pairs as published, if the body, which writes the pack, does not raise.

    Before the body runs it raises `Refused` if a day is no longer as it was proved, and nothing changes meanwhile.
    A day that is published already keeps its record.
    """
    with workspace.changing() as changes:
        state, record = changes.state, dict(changes.record)
        if renumbered := state.renumbered:
            raise Refused(f"The settings renumber {renumbered[0]}, which is published. `studio check` says more.")
        for entry, difficulty in days:
            now = state.named.get(entry.name)
            if not (entry.board and entry.date and now and now.board and now.approved):
                raise Refused(f"{entry.mention} is not an approved, scheduled board, so nothing was released.")
            if (now.date, now.board.fingerprint) != (entry.date, entry.board.fingerprint):
                raise Refused(f"{entry.mention} changed during the export, so nothing was released.")
            number = state.number(entry.date)
            record.setdefault(entry.date, Publication(entry.date, number, now.name, now.board.fingerprint, difficulty))
        changes.record = record
        if state.origin:
            changes.settings = replace(state.settings, first_date=state.origin[0], first_number=state.origin[1])
        yield


def withdraw(workspace: Workspace, dates: Iterable[dt.date]) -> list[Publication]:
    """Take days off the published record. Their boards stay approved, and can be changed again."""
    with workspace.changing() as changes:
        gone = sorted(set(dates))
        if missing := [date for date in gone if date not in changes.record]:
            raise Refused(f"{missing[0]} is not published, so nothing was withdrawn.")
        changes.record = {date: changes.record[date] for date in changes.record.keys() - gone}
        return [changes.state.record[date] for date in gone]
