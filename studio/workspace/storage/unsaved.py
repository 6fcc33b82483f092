"""A board's edits that are not saved yet, kept so that they outlive a kernel."""

import datetime as dt
from contextlib import suppress
from typing import Any, NamedTuple

from studio.core.board import Board, digest
from studio.core.errors import InputError
from studio.core.geometry import Cell, cells
from studio.core.symmetry import PATTERNS
from studio.files.boards import dumps, loads
from studio.workspace.entry import Entry, entry_of, read
from studio.workspace.migrations.unsaved import upgraded
from studio.workspace.storage import stashes
from studio.workspace.workspace import Workspace

Locks = tuple[frozenset[Cell], frozenset[str]]  # cells, and names of fixtures
NO_LOCKS: Locks = frozenset(), frozenset()


class Intent(NamedTuple):
    """What the designer has chosen for a board, and its file would not hold."""

    date: dt.date | None = None  # of a board that has no file yet
    symmetry: str | None = None  # that painting follows
    whole_picture: bool = True  # whether the symmetry governs everything that is painted


class Unsaved(NamedTuple):
    key: str
    board: Board
    entry: Entry | None  # the file as it was when opened, so that `save` still notices a change since
    locks: Locks = NO_LOCKS
    intent: Intent = Intent()
    edited: bool = True  # otherwise only its locks and intent are kept here


def stash(workspace: Workspace, unsaved: Unsaved) -> None:
    """Keep an editor's board, finished or not, under its key."""
    entry, (locked, fixtures), intent = unsaved.entry, unsaved.locks, unsaved.intent
    values: dict[str, object] = {
        "key": unsaved.key,
        "board": dumps(unsaved.board),
        "opened": {"name": entry.name, "text": entry.file.text} if entry and entry.file else None,
        "locked": [*sorted(locked), *sorted(fixtures)],
        "edited": unsaved.edited,
    }
    values |= intent._asdict() | {"date": intent.date and str(intent.date)}
    stashes.write(workspace.folder, _name(unsaved.key), values)


def discard(workspace: Workspace, key: str) -> None:
    stashes.delete(workspace.folder, _name(key))


def recover(workspace: Workspace) -> list[Unsaved]:
    """Return what was stashed here or by a process that has ended, edits and the latest first."""
    found = []
    for _, values in stashes.available(workspace.folder, "*.json"):
        with suppress(InputError, KeyError, TypeError, ValueError, AttributeError):
            found.append(_read(workspace, upgraded(values)))
    return sorted(found, key=lambda unsaved: not unsaved.edited)


def _read(workspace: Workspace, values: dict[str, Any]) -> Unsaved:
    board, locked = loads(values["board"], finished=False), values["locked"] or []
    locks = (
        frozenset(cell for cell in cells(board.size) if [*cell] in locked),
        frozenset(name for name in board.fixtures if name in locked),
    )
    intent = Intent(
        dt.date.fromisoformat(values["date"]) if values["date"] else None,
        values["symmetry"] if values["symmetry"] in PATTERNS else None,
        bool(values["whole_picture"]),
    )
    if not (opened := values["opened"]):
        return Unsaved(values["key"], board, None, locks, intent, bool(values["edited"]))
    state = workspace.state()
    then = entry_of(opened["name"], read(opened["text"].encode()), state.settings, state.record)
    now = state.named.get(then.name)
    entry = now if now and now.board == then.board else then
    return Unsaved(values["key"], board, entry, locks, intent, board != entry.board)


def _name(key: str) -> str:
    return f"{digest(ascii(key))}.json"
