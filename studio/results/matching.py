"""Telling a table's new rows from those that were imported before. A row has no id, so it is known by what it says."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from studio.results.plays import PlayLog

Key = tuple[object, ...]


def said(log: PlayLog) -> str:
    """Plays that were stored as format 1 have ids made from this, so it cannot change."""
    return f"{log.date} {log.seconds} {log.outcome} {log.hints} {log.tester.casefold()}"


class KnownRows:
    """A row is a stored play if the two say the same, and agree in each other column that both files had."""

    def __init__(self, stored: Iterable[PlayLog], headings: Iterable[str]) -> None:
        here = set(headings)
        self._left: dict[tuple[str, ...], Counter[Key]] = defaultdict(Counter)  # by the headings in common
        for log in stored:
            marks = log.marks or {}
            shared = tuple(heading for heading in marks if heading in here)
            self._left[shared][said(log), *(str(marks[heading]) for heading in shared)] += 1
        self._order = sorted(self._left, key=len, reverse=True)

    def claim(self, log: PlayLog) -> bool:
        """Each stored play answers for one row."""
        marks, text = log.marks or {}, said(log)
        for shared in self._order:
            if self._left[shared][key := (text, *(str(marks[heading]) for heading in shared))] > 0:
                self._left[shared][key] -= 1
                return True
        return False
