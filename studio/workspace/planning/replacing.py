"""Puts new boards on dates in place of the boards that are there, and says which boards must be spared."""

import datetime as dt
from collections.abc import Mapping
from typing import NamedTuple

from studio.core.board import Board
from studio.core.errors import Refused
from studio.core.words import day_name
from studio.files.filing import Filing
from studio.workspace.changes import Changes
from studio.workspace.entry import Entry, Status
from studio.workspace.file_names import was_repainted
from studio.workspace.filling.orders import GENERATED
from studio.workspace.state import State
from studio.workspace.storage.events import Act, Event


class Replaced(NamedTuple):
    """What `History.refiled` needs in order to undo a replacement."""

    before: list[Entry]
    after: list[Entry]
    events: list[Event]
    rejected: int  # old boards that are now among the rejected
    unscheduled: int  # old boards that now have no date


def is_as_generated(state: State, entry: Entry) -> bool:
    """Return whether a board is just as the generator made it, so that no designer's work is in it."""
    if not entry.board or was_repainted(entry.name, entry.board):
        return False
    special = state.settings.day_plan(entry.date).special if entry.date else ""
    return entry.board.labels in (GENERATED, GENERATED._replace(title=special))


def is_replaceable(state: State, entry: Entry) -> bool:
    """Return whether the studio may replace a dated board: it is generated, has no star and has not gone out."""
    if not entry.date or state.is_settled(entry.date) or entry.date in state.exported:
        return False
    alone = len(state.calendar[entry.date]) == 1
    return alone and is_as_generated(state, entry) and not (entry.exception or state.activity(entry).starred)


def replace_boards(changes: Changes, boards: Mapping[dt.date, Board]) -> Replaced:
    """Put each board on its date as a draft.

    A generated draft with no star is rejected, so that it does not come back. Any other old board is unscheduled.
    A new board that was already kept with no date moves to the date, and is not saved twice.
    """
    state, before, after, rejected, unscheduled = changes.state, [], [], [], 0
    for date, board in boards.items():
        for old in state.calendar.get(date, ()):
            if old.publication:
                raise Refused(f"{day_name(date)} is published. Withdraw that day first.")
            filing = old.readable().filing._replace(date=None)
            if old.status is Status.DRAFT and is_as_generated(state, old) and not state.activity(old).starred:
                filing = Filing(status="rejected", reason="Rerolled")
                rejected.append(old)
            else:
                unscheduled += 1
            before.append(old)
            after.append(changes.refile(old, filing))
        alike = state.by_identity.get(board.identity, ())
        if kept := next((entry for entry in alike if entry.board == board and not entry.date), None):
            before.append(kept)
        after.append(changes.refile(kept, Filing(date)) if kept else changes.add(board, Filing(date)))
    events = [changes.note(Act.REJECTED, rejected, "Rerolled")] if rejected else []
    return Replaced(before, after, events, len(rejected), unscheduled)
