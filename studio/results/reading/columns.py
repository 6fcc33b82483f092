"""A table's columns: what can be seen of each from its heading and first cells, and what each is taken for."""

import datetime as dt
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from studio.core.errors import InputError
from studio.core.recipe import WEEKDAYS
from studio.files.dates import is_date, read_dates
from studio.results.reading import cells
from studio.results.reading.roles import (
    BLANK,
    IGNORE,
    NO,
    ROLES,
    UNIT_WORDS,
    WORDS,
    YES,
    family,
    names_the_puzzle,
    words_of,
)

_VALUES_JUDGED = 500
_PASSED_OVER = {  # why a column is asked about, though the proposal is to take nothing from it
    IGNORE: "is not a heading that is known, and could change the result",
    "other_time": "may be a time, but not a play’s own or a median",
    "other_puzzle": "may say which puzzle was played",
    "other_outcome": "may say who won",
    "other_score": "is 0 or blank for some plays, so it may say who won",
}
_WEEKDAYS = {day[:length].lower() for day in WEEKDAYS for length in (3, 9)}


@dataclass(eq=False)
class Column:
    heading: str
    index: int  # its place among the columns, which is its name in a chunk
    cells: "pd.Series[str]"  # the first ones

    def read(self, chunk: pd.DataFrame, reader: Callable[[str], object], dtype: Any = object) -> "pd.Series[Any]":
        """Return the value of each of this column's cells in a chunk. Equal cells are read once."""
        codes, texts = pd.factorize(chunk[self.index].to_numpy())
        values: list[object] = []
        try:
            values.extend(reader(text.strip()) for text in texts)
        except InputError as error:
            line = chunk.index[int(np.argmax(codes == len(values)))]
            raise InputError(f"line {line}, {self.heading:.40}: {error}") from None
        return pd.Series(np.array(values, dtype=dtype)[codes], chunk.index, dtype)

    @cached_property
    def values(self) -> list[str]:
        """The first few hundred different cells that are not blank."""
        return [text.strip() for text in self.cells.unique()[:_VALUES_JUDGED] if not cells.is_blank(text)]

    @cached_property
    def words(self) -> set[str]:
        return set(map(cells.word, self.values))

    def mostly(self, test: Callable[[str], object]) -> bool:
        figures = list(filter(cells.has_value, self.values))[:40]
        return sum(bool(test(text)) for text in figures) > len(figures) / 2

    @cached_property
    def dated(self) -> bool:
        # A spreadsheet's serial number is a date only under a heading that says so.
        serial = "" if self.says("date|day|datum|fecha") else r"[0-9]{5}([.,][0-9]+)?"
        days = [text for text in self.values if cells.day(text)][:40]
        return sum(is_date(cells.day(text)) and not re.fullmatch(serial, text) for text in days) > len(days) / 2

    @cached_property
    def numeric(self) -> bool:
        """Whether the cells are numbers or lengths of time."""
        plain = re.compile(r"[-+'#]?[0-9.,'’\s]+%?").fullmatch
        return not self.dated and self.mostly(
            lambda text: plain(text) or cells.with_units(text.rstrip(" APM")) is not None
        )

    @property
    def fractional(self) -> bool:
        return any(re.search(r"%|:|^0[.,]0*[1-9]|[.,][0-9]?[1-9]$", text) for text in self.values[:40])

    @property
    def whole(self) -> bool:
        return self.numeric and not self.fractional

    @property
    def has_units(self) -> bool:
        """Whether each time carries its own unit, as `1:23` does."""
        return self.numeric and all(cells.with_units(text) is not None for text in self.values if cells.has_value(text))

    @property
    def may_be_minutes_as_hours(self) -> bool:
        """Whether the times look like minutes and seconds that a spreadsheet took for hours and minutes."""
        found = [cells.WHOLE_MINUTES.fullmatch(text) for text in self.values]
        return len(found) > 1 and all(found) and any(int(clock[1]) for clock in found if clock)

    @property
    def yes_no(self) -> bool:
        return self.words <= YES | NO

    @property
    def coded(self) -> bool:
        """Whether the cells are words, or numbers that may stand for words."""
        return not self.dated and (not self.numeric or self.words <= {"0", "1", "2", "3"} or self.yes_no)

    @property
    def undated(self) -> bool:
        return not self.dated

    @property
    def dated_in_part(self) -> bool:
        return self.dated and any(map(cells.is_blank, self.cells.unique()))

    @property
    def lacks_some(self) -> bool:
        return self.numeric and any(cells.word(text) in (BLANK, "0") for text in self.cells.unique())

    @property
    def names_puzzles(self) -> bool:
        """Whether the cells are names such as `/puzzle/12` or `daily-2027-03-01`."""
        return self.mostly(re.compile(r"\D*\b(puzzles?|daily|board|level)[-_/:=# ]+[0-9-]+/?", re.IGNORECASE).fullmatch)

    @property
    def numbered(self) -> bool:
        """Whether each cell ends in a whole number, as `12` and `Puzzle #12` do."""
        return not self.dated and not self.fractional and self.mostly(cells.NUMBER_IN_A_NAME.fullmatch)

    @property
    def weekdays(self) -> bool:
        return self.words <= _WEEKDAYS

    @property
    def has_starts(self) -> bool:
        return any(WORDS.get(word) == "started" or re.search(r"\b(start(ed)?|begin)\b", word) for word in self.words)

    @property
    def unit(self) -> str | None:
        return next((unit for unit, words in UNIT_WORDS.items() if self.says(words)), None)

    def says(self, words: str) -> bool:
        return bool(re.search(rf"\b({words})\b", words_of(self.heading)))

    def differs_from(self, day: "Column", date_of: Callable[[int], dt.date | None]) -> bool:
        """Return whether these dates are ever other than those of the puzzles that `day` names."""
        with suppress(InputError):
            own, named = ([cells.day(text.strip()) for text in each.cells] for each in (self, day))
            dates = read_dates((text, "") for text in named) if day.dated else map(date_of, map(cells.number, named))
            return read_dates((text, "") for text in own) != list(dates)
        return True

    def follows(self, day: "Column", date_of: Callable[[int], dt.date | None]) -> bool:
        """Return whether the cells could name other puzzles than `day` does: by dates, or by past puzzles' numbers."""
        if self.dated:
            return not (self.cells.equals(day.cells) or self.mostly(lambda text: ":" in text))
        pairs = [(text, played) for text, played in zip(self.cells[:200], day.cells, strict=False) if text.isdecimal()]
        with suppress(InputError):
            dates = read_dates((cells.day(played.strip()), "") for _, played in pairs)
            named = (date_of(int(text[:9])) for text, _ in pairs)
            lags = [(date - own).days if own else -1 for date, own in zip(dates, named, strict=True)]
            return any(lags) and (min(lags) >= 0 or sum(0 <= lag <= 7 for lag in lags) > 0.6 * len(lags))
        return False


@dataclass
class Reading:
    """What each column is taken for."""

    columns: Sequence[Column]
    roles: dict[str, str] = field(default_factory=dict)  # by heading, for the columns that have one
    doubts: dict[str, str] = field(default_factory=dict)  # by heading, a sentence for each role that is a proposal
    totals: bool = False  # whether a row counts players, and is not one player's
    of_the_page: bool = False  # whether the rows are events that the studio's playable page sent

    def role(self, column: Column) -> str:
        return self.roles.get(column.heading, "")

    @property
    def segments(self) -> list[Column]:
        return [each for each in self.columns if self.role(each) == "segment"]

    def column(self, *roles: str) -> Column | None:
        return next((each for role in roles for each in self.columns if self.role(each) == role), None)

    def holder(self, role: str) -> Column | None:
        """Return the column that has this role or one of its family."""
        return next((each for each in self.columns if family(self.role(each)) == family(role)), None)

    def has(self, *roles: str) -> bool:
        return any(map(self.holder, roles))

    @property
    def names_the_puzzle(self) -> bool:
        """Whether the day that is taken is surely the puzzle's, and not that of the play."""
        day = self.holder("date")
        return bool(day and (names_the_puzzle(day.heading) or self.role(day) == "number"))

    @property
    def missing(self) -> str:
        """What the table must have and lacks, as a phrase. It is empty if the table can be read."""
        if not self.has("date"):
            return ROLES["date"]
        if not self.totals:
            return "" if self.has("seconds", "outcome", "event") else "the time or the outcome"
        counted = self.has("players", "started") or (self.has("solved") and self.has("failed"))
        return "" if counted else ROLES["players"]

    def tells_apart(self, column: Column) -> bool:
        """Return whether a column differs between rows of totals that would otherwise be of the same players."""
        keying = ("date", "number", "segment", "event", "outcome")
        keys = [each.cells for each in self.columns if self.role(each) in keying]
        return len(set(zip(*keys, column.cells, strict=True))) > len(set(zip(*keys, strict=True))) > 0

    def propose(self, column: Column, role: str, doubt: str = "") -> None:
        if family(role) == "date" and (rival := self.holder(role)):
            self.propose(rival, IGNORE, "may be the date of play")
        doubt = doubt or _PASSED_OVER.get(role) or f"could be {ROLES[role]}"
        role = IGNORE if role in _PASSED_OVER else role
        self.roles[column.heading], self.doubts[column.heading] = role, f"“{column.heading:.40}” {doubt}."
