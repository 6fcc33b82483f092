"""Which of a workspace's boards to offer, and in what order."""

import datetime as dt
from collections.abc import Iterable
from itertools import pairwise

from studio.workspace.entry import Entry, Status
from studio.workspace.state import State


def playable(state: State) -> list[Entry]:
    """By date, then the unscheduled."""
    return [entry for entry in state.entries if entry.board and entry.status is not Status.REJECTED]


def nearest(state: State, today: dt.date) -> Entry | None:
    return min(playable(state), key=lambda entry: abs((entry.date or dt.date.max) - today), default=None)


def following(state: State, name: str) -> Entry | None:
    return next((later for entry, later in pairwise(playable(state)) if entry.name == name), None)


class Index:
    """Boards to search by their words: the unscheduled, then from today on, then back into the past."""

    def __init__(self, entries: Iterable[Entry], today: dt.date) -> None:
        def order(entry: Entry) -> tuple[int, int]:
            days = (entry.date - today).days if entry.date else 0
            return (0 if not entry.date else 1 if days >= 0 else 2), abs(days)

        self._texts = [(entry, _words_of(entry)) for entry in sorted(entries, key=order)]

    def matching(self, words: str) -> list[Entry]:
        wanted = words.casefold().split()
        return [entry for entry, text in self._texts if all(word in text for word in wanted)]


def _words_of(entry: Entry) -> str:
    labels = (*entry.board.labels[1:3], *entry.board.labels.tags) if entry.board else ()
    date = f"{entry.date} {entry.date:%A %B}" if entry.date else "unscheduled"
    return " ".join((entry.name, entry.title, entry.status, date, *labels)).casefold()
