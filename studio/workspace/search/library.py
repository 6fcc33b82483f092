"""Finding boards: every board of a workspace, filtered and sorted."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from studio.core.board import Board
from studio.core.recipe import WEEKDAYS
from studio.workspace.entry import Entry, Status
from studio.workspace.facts import Facts
from studio.workspace.review.activity import Activity
from studio.workspace.search.likeness import likeness
from studio.workspace.state import State

UNSCHEDULED, NEEDS_CHANGES = "unscheduled", "needs changes"  # filtered for as a status is
BY_DATE, BY_TITLE, BY_SCORE = "date", "title", "score"  # any other order is a metric's name


@dataclass(frozen=True)
class Query:
    """What to look for in the library. A field that is left empty lets every board through."""

    words: str = ""
    status: str = ""
    weekday: int | None = None  # that of its date, or one that an unscheduled board fits
    tag: str = ""
    author: str = ""
    motif: str = ""
    fair: bool | None = None
    low: float | None = None
    high: float | None = None
    starred: bool = False
    like: Board | None = None  # puts the nearest boards first, whatever the `order`
    order: str = BY_DATE
    descending: bool = False


class Found(NamedTuple):
    entry: Entry
    facts: Facts | None  # None until it is rated
    activity: Activity
    likeness: float | None = None

    def value(self, order: str) -> float | None:
        if not self.facts:
            return None
        return self.facts.score if order == BY_SCORE else self.facts.metrics.get(order)


def with_answer_laid(board: Board, facts: Facts | None) -> Board:
    """Return the board with its one answer in place, if it has none laid."""
    return board.with_answer(facts.answer) if facts and facts.answer and not board.answer else board


def fitting_weekdays(state: State, entry: Entry) -> str:
    """Name the weekdays that a board fits, which says more about an untitled one than its size does."""
    days = [WEEKDAYS[weekday] for weekday in state.settings.weekdays_of(entry.board)] if entry.board else []
    return days[0] if len(days) == 1 else ", ".join(day[:3] for day in days) or "Fits no day"


class Index:
    """All boards, ready to be searched. By default the unscheduled come first, then today onward, then the past."""

    def __init__(self, state: State, known: Mapping[str, Facts], today: dt.date) -> None:
        def place(entry: Entry) -> tuple[int, int]:
            days = (entry.date - today).days if entry.date else 0
            return (3 if entry.status is Status.REJECTED else 0 if not entry.date else 1 if days >= 0 else 2), abs(days)

        self.state, self.known = state, known
        self._all = [Found(e, known.get(e.name), state.activity(e)) for e in sorted(state.entries, key=place)]

    @cached_property
    def tags(self) -> Counter[str]:
        return Counter(tag for entry in self.state.entries if entry.board for tag in entry.board.labels.tags)

    @cached_property
    def authors(self) -> Counter[str]:
        return Counter(name for entry in self.state.entries if entry.board and (name := entry.board.labels.author))

    @cached_property
    def unrated(self) -> list[Entry]:
        return [each.entry for each in self._all if each.entry.board and not each.facts]

    @cached_property
    def _words(self) -> dict[str, str]:
        return {each.entry.name: _words_of(each) for each in self._all}

    def find(self, query: Query) -> list[Found]:
        found = self._all
        for test in self._tests(query):
            found = list(filter(test, found))
        if query.like:
            boards = [(each, with_answer_laid(board, each.facts)) for each in found if (board := each.entry.board)]
            shares = likeness(query.like, [board for _, board in boards])
            found = [each._replace(likeness=float(share)) for (each, _), share in zip(boards, shares, strict=True)]
            return sorted(found, key=lambda each: -(each.likeness or 0))
        if query.order == BY_DATE:
            return found[:: -1 if query.descending else 1]
        if query.order == BY_TITLE:
            return sorted(found, key=lambda each: _title_order(each.entry), reverse=query.descending)
        way = -1 if query.descending else 1  # either way, a board with no value comes last
        return sorted(found, key=lambda each: ((value := each.value(query.order)) is None, way * (value or 0)))

    def _tests(self, query: Query) -> list[Callable[[Found], object]]:
        words, low, high = query.words.casefold().split(), query.low, query.high
        tests: list[tuple[object, Callable[[Found], object]]] = [
            (words, lambda each: all(word in self._words[each.entry.name] for word in words)),
            (query.status, lambda each: _has_status(each, query.status)),
            (query.weekday is not None, lambda each: self._on_weekday(each.entry, query.weekday or 0)),
            (query.tag, lambda each: each.entry.board and query.tag in each.entry.board.labels.tags),
            (query.author, lambda each: each.entry.board and query.author == each.entry.board.labels.author),
            (query.motif, lambda each: each.facts and query.motif in each.facts.motifs),
            (query.fair is not None, lambda each: each.facts and each.facts.fair is query.fair),
            (low is not None or high is not None, lambda each: _within(each.value(BY_SCORE), low, high)),
            (query.starred, lambda each: each.activity.starred),
        ]
        return [test for wanted, test in tests if wanted]

    def _on_weekday(self, entry: Entry, weekday: int) -> bool:
        if entry.date or not entry.board:
            return entry.date is not None and entry.date.weekday() == weekday
        return not self.state.settings.misfits(entry.board, weekday)


def _has_status(found: Found, status: str) -> bool:
    if status == UNSCHEDULED:
        return not found.entry.date and found.entry.status is not Status.REJECTED
    return bool(found.activity.needs_changes) if status == NEEDS_CHANGES else found.entry.status == status


def _within(score: float | None, low: float | None, high: float | None) -> bool:
    """Return whether a score, rounded to one decimal as it is shown, lies between two optional ends."""
    return score is not None and (low is None or round(score, 1) >= low) and (high is None or round(score, 1) <= high)


def _words_of(found: Found) -> str:
    entry = found.entry
    labels = (entry.board.labels.author, entry.board.labels.notes, *entry.board.labels.tags) if entry.board else ()
    date = f"{entry.date} {entry.date:%A %B}" if entry.date else UNSCHEDULED
    comments = (comment.text for comment in found.activity.comments)
    return " ".join((entry.name, entry.title, entry.status, date, *labels, *comments)).casefold()


def _title_order(entry: Entry) -> tuple[str, int]:
    """Return a key that sorts by title, and untitled days by number, so that No. 9 comes before No. 10."""
    if entry.number and entry.board and not entry.board.labels.title.strip():
        return "no.", entry.number
    return entry.title.casefold(), 0
