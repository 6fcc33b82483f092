"""Recognises what an earlier import made of the same rows, when it took their columns for other things.

Earlier releases did not note which file they imported, and a growing export is a new file each time. So an import is
traced to a table by its contents: all that it stored can be found in the table's cells.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import Any

import pandas as pd

from studio.core.errors import InputError
from studio.files.dates import read_dates
from studio.results.boards import Boards
from studio.results.imports import Import
from studio.results.plays import PlayOutcome
from studio.results.reading import cells
from studio.results.reading.as_plays import PLAYER_MARK
from studio.results.reading.columns import Column
from studio.results.reading.roles import IGNORE, UNITS, words_of
from studio.results.reading.rows import Rows
from studio.results.totals import DayTotals


class Tracer:
    def __init__(self, rows: Rows, text: pd.DataFrame, boards: Boards) -> None:
        self._rows, self._text, self._boards, self._columns = rows, text, boards, rows.reading.columns

    def finds(self, earlier: Import, days: Sequence[DayTotals]) -> bool:
        """Return whether all of an earlier import came from this table, which now gives these `days`."""
        wanted = {each.date for group in (earlier.plays, earlier.totals) for each in group}
        datings = [dates for dates in self._datings if wanted <= set(dates)]
        if earlier.totals:
            return any(self._has_totals(earlier.totals, dates, days) for dates in datings)
        return earlier.marks is not None and bool(wanted and datings) and self._has_plays(earlier, datings)

    def _read(self, column: Column, read: Callable[[str], object], dtype: Any = float) -> list[Any]:
        def leniently(text: str) -> object:
            with suppress(InputError):
                return read(text)
            return math.nan

        return column.read(self._text, leniently, dtype).tolist()

    @cached_property
    def _datings(self) -> list[list[object]]:
        """The rows' dates, for each column that could have been taken for the date or the number."""
        found: list[list[object]] = []
        for column in self._columns:
            if column.dated:
                with suppress(InputError):
                    spelt = self._read(column, cells.day, object)
                    known = [text for text in dict.fromkeys(spelt) if text]
                    dates = dict(zip(known, read_dates((text, "") for text in known), strict=True))
                    found.append([dates.get(text) for text in spelt])
            elif column.whole and column.says("puzzle|board|level|daily|day|number"):
                numbers = self._read(column, cells.count)
                found.append([None if math.isnan(each) else self._boards.date_of(int(each)) for each in numbers])
        return found

    @cached_property
    def _figures(self) -> list[tuple[Column, list[float]]]:
        """The rows' values, for each column that could have been taken for a figure, and each way to read it."""
        found = []
        for column in (each for each in self._columns if each.numeric):
            plain = cells.seconds([text for text in column.values if ":" not in text], "seconds")
            readers = [plain, cells.seconds(column.values, "seconds")] if column.has_units else [plain, cells.count]
            found += [(column, self._read(column, read)) for read in readers]
        return found

    def _has_plays(self, earlier: Import, datings: Sequence[Sequence[object]]) -> bool:
        """Return whether each earlier play is a row of the table, and the table can say all that the plays say."""
        reading, marks = self._rows.reading, earlier.marks or ()
        headings = {words_of(column.heading): column for column in self._columns}
        ends, hints = (reading.has(IGNORE, *roles) for roles in (("outcome", "event", "gave_up"), ("hints",)))
        if not {*marks} - {PLAYER_MARK} <= headings.keys() or any(
            (log.outcome is not PlayOutcome.WON and not ends) or (log.hints and not hints) for log in earlier.plays
        ):
            return False
        wanted = Counter((log.date, round(log.seconds, 3) if log.timed else 0, log.marks) for log in earlier.plays)
        wanted = Counter(set(wanted)) if reading.has("count") else wanted
        people = [column for column in self._columns if not column.dated]
        for columns in product(*(people if heading == PLAYER_MARK else [headings[heading]] for heading in marks)):
            sums = [self._read(column, cells.mark, object) for column in columns]
            joined = ["".join(row) for row in zip(*sums, strict=True)] if sums else [""] * len(self._text)
            readings = (zip(dates, times, joined, strict=True) for times in self._timings() for dates in datings)
            if {mark for _, _, mark in wanted} <= set(joined) and any(wanted <= Counter(rows) for rows in readings):
                return True
        return False

    def _timings(self) -> Iterator[list[float]]:
        yield [0] * len(self._text)
        for (_, values), unit in product(self._figures, set(UNITS.values())):
            yield [0 if math.isnan(value) else round(value * unit, 3) for value in values]

    def _has_totals(self, earlier: Sequence[DayTotals], dates: Sequence[object], days: Sequence[DayTotals]) -> bool:
        """Return whether the table's cells hold each earlier day's players, and each figure that would now be lost."""
        lines, given = defaultdict(list), defaultdict[object, set[str]](set)
        for line, date in enumerate(dates):
            lines[date].append(line)
        for day in days:
            given[day.date] |= day.figures.keys()
        unused = [
            column for column, _ in self._figures if self._rows.reading.roles.get(column.heading, IGNORE) == IGNORE
        ]
        for day in earlier:
            found = [
                (column, [values[at] for at in lines[day.date] if values[at] > 0]) for column, values in self._figures
            ]
            if day.players != len(lines[day.date]) and not any(day.players in (sum(each), *each) for _, each in found):
                return False
            # A figure that was the mean of several rows lies between their least and their greatest.
            scales = (*UNITS.values(), 0.01, 1 / day.players)
            spans = [
                (min(each) * by, max(each) * by) for column, each in found if each and column in unused for by in scales
            ]
            for name in day.figures.keys() - given[day.date]:
                if not any(low * 0.999999 <= day.figures[name] <= high * 1.000001 for low, high in spans):
                    return False
        return True
