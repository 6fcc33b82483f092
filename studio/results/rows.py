"""The rows of a table as plays or daily totals. They are read one by one, so a log may be larger than memory."""

import csv
import datetime as dt
import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple, TypeVar

from studio.core.errors import InputError
from studio.core.watch import Watch
from studio.core.words import counted, listed
from studio.files.dates import LONGEST_RUN, read_dates
from studio.files.text import naming
from studio.results import cells
from studio.results.columns import Columns
from studio.results.headings import UNITS, words_of
from studio.results.plays import LONGEST_PLAY, PlayOutcome
from studio.results.totals import DayTotals, added_up

T = TypeVar("T")

MOST_PLAYS = 100_000  # past this, a log is kept as daily totals

_END = "\x1e"
_CLOCK = re.compile(r"(?:T|,?\s+(?:at\s+)?)[0-9]{1,2}:[0-9]{2}.*")


class PlayRow(NamedTuple):
    day: str  # as it is spelt
    seconds: float
    outcome: PlayOutcome
    hints: int
    plays: int
    cells: Sequence[str]


_PlainRow = tuple[str, float, PlayOutcome, int, int, Sequence[str]]  # quicker to make, by the million


class Table:
    def __init__(
        self, lines: Iterable[str], columns: Columns, date_of: Callable[[int], dt.date | None], watch: Watch
    ) -> None:
        """`date_of` gives the date of a puzzle's number."""
        self._lines, self._columns, self._at, self._date_of, self._watch = lines, columns, columns.at, date_of, watch
        self._day = self._at.get("date", self._at.get("number", 0))
        self._days: dict[str, int] = {}  # each spelling of a day, with its first line
        self._skipped: dict[str, list[int]] = {}  # by reason: how many rows, and the first one's line
        self._line = 0
        self.notes: list[str] = []

    @property
    def skipped(self) -> str:
        parts = [
            f"{counted(rows, 'row')} {reason} ({'first on ' * (rows > 1)}line {line:,})"
            for reason, (rows, line) in self._skipped.items()
        ]
        return f"Skipped {listed(parts)}." if parts else ""

    def dates(self) -> dict[str, dt.date]:
        """By spelling, once every row is read: a later date can settle the order of day and month."""
        places = [(text, self._place(line, self._day)) for text, line in self._days.items()]
        if "date" in self._at:
            return dict(zip(self._days, read_dates(places), strict=True))
        dates = {}
        for text, where in places:
            with naming(where):
                if not (date := self._date_of(cells.count(text.lstrip("#")) or 0)):
                    raise InputError(f"this series has no puzzle number {text:.20}")
            dates[text] = date
        return dates

    def plays(self) -> list[PlayRow] | list[DayTotals]:
        rows, found, total = self._plays(), [], 0
        for row in rows:
            found.append(PlayRow(*row))
            if (total := total + found[-1].plays) > MOST_PLAYS:
                self.notes.append(f"With over {MOST_PLAYS:,} plays, the log is kept as daily totals.")
                return self._summed(chain(found, rows))
        return found

    def totals(self) -> list[DayTotals]:
        time = next(role for role in (*self._at, "median_seconds") if role.startswith("median_"))
        figures = {role: self._figure(role) for role in self._at if role not in ("date", "number")}
        parts: dict[tuple[str, ...], DayTotals] = {}
        for day, row in self._rows():
            given = {role: self._read(read, row, self._at[role]) for role, read in figures.items()}
            if not (players := given.get("players") or given.get("started")):
                self._skip("with no players")
                continue
            if len(parts) > MOST_PLAYS:
                raise InputError(f"there are too many rows of totals; the limit is {MOST_PLAYS:,}")
            with naming(f"line {self._line}"):
                part = _day_totals(int(players), given | {"median": given.get(time)})
            # Rows that nothing tells apart are two exports of one day, and the fuller one counts.
            key = (day, *(row[column] for column in self._columns.marking if row[column][:1].isalpha()))
            parts[key] = max(part, parts.get(key, part), key=lambda each: each.players)
            self._days.setdefault(day, self._line)
        dates, days = self.dates(), defaultdict(list)
        for (day, *others), part in parts.items():
            days[dates[day]].append((any(cells.spelling(text) in ("all", "total") for text in others), part))
        if any(len(found) > 1 for found in days.values()):
            self.notes.append("Rows of one day were added up, so its median is an estimate.")
        wholes = {
            date: [part for whole, part in found if whole] or [p for _, p in found] for date, found in days.items()
        }
        return [replace(added_up(found), date=date) for date, found in wholes.items()]

    def _rows(self) -> Iterator[tuple[str, list[str]]]:
        """Each row that names a day, with that day less any time."""
        sample, at, known = self._columns.sample, self._day, self._days
        width, row = len(sample.headings), []
        # An open quote swallows the rest of the file without complaint, but also a line added after it.
        reader = csv.reader(chain(self._lines, ["\n", _END]), delimiter=sample.separator, skipinitialspace=True)
        try:
            for row in reader:
                self._line = line = reader.line_num
                if not line % 20_000:
                    self._watch.check()
                    self._watch.report(f"Read {line:,} rows")
                if row and row[-1][-1:] == _END:
                    break
                if line <= sample.line:
                    continue
                padded = row if len(row) >= width else row + [""] * (width - len(row))
                if ":" in (day := padded[at]):
                    day = day[:10] if day[10:11] in "T " and day[:10] in known else _CLOCK.sub("", day)
                if day not in known and not self._names_a_day(day.strip(), padded):
                    continue
                if len(row) > width and any(cell.strip() for cell in row[width:]):
                    raise InputError(
                        f"line {line} has more cells than the header. "
                        f"Put quotes round a cell that holds {sample.separator!r}"
                    )
                yield day, padded
        except csv.Error:
            row = []
        if row != [_END]:
            raise InputError("a quote is left open, or a cell is too long")

    def _names_a_day(self, day: str, row: Sequence[str]) -> bool:
        if len(self._days) > LONGEST_RUN:
            raise InputError(f"there are too many different days; the limit is {LONGEST_RUN:,}")
        if not cells.NO_DAY.match(day.lstrip("#") if "number" in self._at else day):
            return True
        filled = [cell.strip() for cell in row if cell.strip()]
        if filled and filled != [heading for heading in self._columns.sample.headings if heading]:
            self._skip("with no date, such as a total")
        return False

    def _plays(self) -> Iterator[_PlainRow]:
        time = next(role for role in self._at if role in UNITS)
        at_time, at_outcome, at_gave_up, at_hints, at_count = map(
            self._at.get, (time, "outcome", "gave_up", "hints", "count")
        )
        numbers, unit, days, column = self._numbers(self._at[time]), UNITS[time], self._days, 0
        words = {cells.spelling(text) for text in self._columns.sample.values(at_outcome or 0)}
        # A blank among words such as "gave up" is a win. Among ticks, it is none.
        blank = PlayOutcome.UNFINISHED if words & cells.YES_NO.keys() else PlayOutcome.WON
        untimed, won = 0, PlayOutcome.WON
        for day, row in self._rows():
            outcome, hints, plays = won, 0, 1
            try:
                if at_outcome is not None:
                    outcome = cells.outcome(row[column := at_outcome]) or blank
                if at_gave_up is not None and cells.yes(row[column := at_gave_up]):
                    outcome = PlayOutcome.GAVE_UP
                if at_hints is not None:
                    hints = cells.count(row[column := at_hints]) or 0
                if at_count is not None:
                    plays = cells.count(row[column := at_count]) or 0
                seconds = numbers.seconds(row[column := at_time or 0], unit)
            except InputError as error:
                raise InputError(f"{self._place(self._line, column)}: {error}") from None
            if seconds is None and outcome is not won and sum(map(bool, row)) > 1:
                seconds, untimed = 0.0, untimed + plays  # to skip it would flatter the solve rate
            if seconds is None:
                self._skip("with no time")
            elif not 0 <= seconds <= LONGEST_PLAY:
                self._skip("with a time below 0 or over a week")
            elif not plays:
                self._skip("with a count of none")
            else:
                if day not in days:
                    days[day] = self._line
                yield day, seconds, outcome, hints, plays, row
        if untimed:
            self.notes.append(f"Kept at 0 seconds: {counted(untimed, 'play')} with no win and no time.")

    def _summed(self, rows: Iterable[_PlainRow]) -> list[DayTotals]:
        tallies: dict[str, _Tally] = defaultdict(_Tally)
        won = PlayOutcome.WON
        for day, seconds, outcome, hints, plays, _ in rows:
            tally = tallies[day]
            tally.players += plays
            if hints:
                tally.hints += hints * plays
                tally.hinted += plays
            if outcome is won:
                tally.times.append(seconds)
                tally.plays.append(plays)
        days = defaultdict(list)
        for day, date in self.dates().items():
            days[date].append(tallies[day])
        told = bool({"outcome", "gave_up"} & self._at.keys()), "hints" in self._at
        return [_from_tallies(date, parts, *told) for date, parts in days.items()]

    def _figure(self, role: str) -> Callable[[str], float | None]:
        if not (role.startswith("median_") or role.endswith("_rate") or role == "hints"):
            return cells.count
        numbers, sample = self._numbers(column := self._at[role]), self._columns.sample
        if role.startswith("median_"):
            return lambda text: numbers.seconds(text, UNITS[role.removeprefix("median_")])
        if role == "hints":
            return numbers.number
        largest = 0.0
        for line, row in sample.rows:
            if column < len(row) and cells.has_digit(row[self._day] if self._day < len(row) else ""):
                with naming(self._place(line, column)):
                    largest = max(largest, 0 if "%" in row[column] else numbers.number(row[column]) or 0)
        if largest <= 1 and re.search("pct|percent", words_of(heading := sample.headings[column])) and largest:
            self.notes.append(f"No value of “{heading:.40}” is above 1, so 1 was taken for 100%.")

        def share(text: str) -> float | None:
            found = numbers.number(text)
            return found and round(found / (100 if "%" in text or largest > 1 else 1), 10)

        return share

    def _numbers(self, column: int) -> cells.Numbers:
        rows = self._columns.sample.rows
        return cells.Numbers((row[column], self._place(line, column)) for line, row in rows if column < len(row))

    def _read(self, read: Callable[[str], T], row: Sequence[str], column: int) -> T:
        with naming(self._place(self._line, column)):
            return read(row[column])

    def _place(self, line: int, column: int) -> str:
        return f"line {line}, {self._columns.sample.headings[column]:.40}"

    def _skip(self, reason: str) -> None:
        self._skipped.setdefault(reason, [0, self._line])[0] += 1


class _Tally:
    def __init__(self) -> None:
        self.players = self.hints = self.hinted = 0
        self.times, self.plays = array("f"), array("f")  # of the wins, at four bytes each


def _from_tallies(date: dt.date, parts: Sequence[_Tally], outcomes: bool, hints: bool) -> DayTotals:
    import numpy as np

    times, plays = (np.concatenate([getattr(part, name) for part in parts], dtype=float) for name in ("times", "plays"))
    players, median = sum(part.players for part in parts), None
    if len(times):
        order = np.argsort(times)
        passed = np.cumsum(plays[order])
        middle = [np.searchsorted(passed, passed[-1] / 2, side) for side in ("left", "right")]
        median = round(float(times[order[middle]].mean()), 3)
    return DayTotals(
        date,
        players,
        solve_rate=min(float(plays.sum()) / players, 1.0) if outcomes else None,
        hint_rate=sum(part.hinted for part in parts) / players if hints else None,
        median_seconds=median,
        hints=sum(part.hints for part in parts) / players if hints else None,
    )


def _day_totals(players: int, given: dict[str, float | None]) -> DayTotals:
    """With no date yet. A rate that is given goes before one that can be worked out."""
    started = given.get("started") or players

    def per_player(rate: str, total: str) -> float | None:
        known, count = given.get(rate), given.get(total)
        return count / started if known is None and count is not None else known

    solve_rate, failure_rate = per_player("solve_rate", "solved"), given.get("failure_rate")
    return DayTotals(
        dt.date.min,
        players,
        solve_rate=1 - failure_rate if solve_rate is None and failure_rate is not None else solve_rate,
        flawless_rate=per_player("flawless_rate", "flawless"),
        hint_rate=given.get("hint_rate"),
        median_seconds=given["median"] or None,
        hints=per_player("hints", "total_hints"),
    )
