"""What is wrong with a collection, as far as that can be told without proving anything."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple
from unicodedata import normalize

from studio.workspace import rules
from studio.workspace.collections.collection import Collection
from studio.workspace.entry import Entry
from studio.workspace.problems import Kind, Problem
from studio.workspace.state import State

_MOST_SUGGESTIONS = 10  # each compares a name with every file's


class Level(NamedTuple):
    """One place of a collection."""

    number: int  # from 1, through all the sections
    section: int
    name: str
    entry: Entry | None
    fault: Problem | None  # it refuses an export
    warning: Problem | None

    def describe(self, problem: Problem) -> str:
        return f"No. {self.number}: {problem.text}"


def levels(state: State, collection: Collection, drafts: bool = False) -> list[Level]:
    """List a collection's places, each with its board and its problems.

    With `drafts`, as in a playtest, a board need not be approved, and may be a repeat.
    """
    names = collection.boards
    folded = {_folded(name): entry for name, entry in state.named.items()}
    entries = [state.named.get(name) or folded.get(_folded(name)) for name in names]
    boards = {index: entry.board for index, entry in enumerate(entries) if entry and entry.board}
    indexes = list(boards)
    repeats = {indexes[later]: indexes[first] for later, first in rules.first_copies(boards.values()).items()}
    found, lost = [], 0
    for index, (name, entry, at) in enumerate(zip(names, entries, collection.positions, strict=True)):
        fault = warning = None
        if not entry:
            fault = _missing(state, name, suggest=(lost := lost + 1) <= _MOST_SUGGESTIONS)
        elif not (drafts and entry.board):
            fault = rules.unapproved(entry)
        if entry and index in repeats:
            text = f"repeats No. {repeats[index] + 1}, perhaps turned or flipped."
            repeat = rules.entry_problem(entry, Kind.REPEAT, f"{entry.name} {text}", f"It {text}")
            fault, warning = (fault, repeat) if drafts else (fault or repeat, None)
        elif entry:
            warning = _coming_day(state, entry)
        found.append(Level(index + 1, at.section, entry.name if entry else name, entry, fault, warning))
    return found


def _folded(name: str) -> str:
    """Return a file name in a form that ignores capitals, and how the system stores accents."""
    return normalize("NFC", name).casefold()


def _missing(state: State, name: str, suggest: bool) -> Problem:
    close = get_close_matches(name[:80], state.named, 1, 0.9) if suggest else ()
    advice = f'Did you mean "{close[0]}"?' if close else "Restore it, or take it out of the collection."
    return Problem(Kind.MISSING, f"{name:.120} is not in the workspace. {advice}", names=(name,))


def given_away(found: Sequence[Level]) -> list[Level]:
    """Return the levels that are coming days of the series, which go out only with a designer's consent."""
    return [level for level in found if level.warning and level.warning.kind is Kind.UNPUBLISHED]


def _coming_day(state: State, entry: Entry) -> Problem | None:
    """Return a warning if a board is a day of the series that has not come, even one that is released."""
    if not entry.board or state.is_allowed(entry.board):
        return None
    forms = {copy.fingerprint for copy in entry.board.copies()} if state.packed_ahead else set()
    dates = [other.date for other in rules.copies(state, entry.board) if other.date]
    dates += [day.date for day in state.packed_ahead if day.fingerprint in forms]
    if not (coming := [date for date in dates if date > state.today]):
        return None
    text = f"is the daily puzzle of {min(coming)}, which has not come yet."
    return rules.entry_problem(entry, Kind.UNPUBLISHED, f"{entry.name} {text}", f"It {text}")
