"""Converts a table's cells to values, a chunk at a time, and counts each row as kept, merged or skipped."""

import datetime as dt
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from studio.core.errors import InputError
from studio.core.watch import Watch
from studio.core.words import counted, listed
from studio.files.dates import LONGEST_RUN, is_date, read_dates
from studio.files.parsing import check_format
from studio.files.sheets import SURPLUS, too_many_cells
from studio.files.text import prefix_errors
from studio.results.boards import Boards
from studio.results.plays import LONGEST_PLAY
from studio.results.reading import cells
from studio.results.reading.columns import Column, Reading
from studio.results.reading.roles import (
    BLANK,
    DATE_ORDERS,
    IGNORE,
    LABEL_MEANINGS,
    MEANINGS,
    NO,
    NOT_DAILY,
    OF_TOTALS,
    OVERALL,
    PAGE_EVENT,
    WORDS,
    YES,
    family,
)

# A row's meaning is kept as its place in MEANINGS, where a play that got further comes later.
STARTED, UNFINISHED, OUT_OF_TIME, GAVE_UP, WON, IGNORED = range(len(MEANINGS))
MOST_ROWS_KEPT = 400_000  # of a longer table, only what its daily totals need is held in memory
PASSED_OVER = "of a segment that is passed over"
_MOST_WORDS = 200
_PAGE_FORMAT = 1  # of the playable page's events


class Account:
    """What became of the rows. Those that are neither merged nor skipped are kept."""

    def __init__(self) -> None:
        self.read = self.merged = 0
        self.skips: dict[str, tuple[int, int]] = {}  # by reason: how many rows, and the first one's line

    @property
    def skipped(self) -> int:
        return sum(rows for rows, _ in self.skips.values())

    @property
    def kept(self) -> int:
        return self.read - self.merged - self.skipped

    def skip(self, frame: pd.DataFrame, unwanted: Any, reason: str) -> pd.DataFrame:
        """Counts the unwanted rows of a frame as skipped, and returns the others."""
        if not (unwanted := np.asarray(unwanted, dtype=bool)).any():
            return frame
        rows, line = self.skips.get(reason, (0, int(frame.index[unwanted].min())))
        self.skips[reason] = rows + int(unwanted.sum()), line
        return frame[~unwanted]

    def __str__(self) -> str:
        reasons = [
            f"{n:,} {reason} ({'first on line' if n > 1 else 'line'} {line:,})"
            for reason, (n, line) in self.skips.items()
        ]
        sums = f"{self.kept:,} kept, {self.merged:,} merged with another, {self.skipped:,} skipped"
        return f"Read {counted(self.read, 'row')}: {sums}." + (f" Skipped {listed(reasons)}." if reasons else "")


class Rows:
    """The rows of one table. `frame` has a column for each role, besides `day`, `meaning` and `who`."""

    def __init__(self, reading: Reading, answered: Mapping[str, str], chunks: Iterable[pd.DataFrame], watch: Watch):
        self.reading, self.answered, self.account = reading, answered, Account()
        self.notes: list[str] = []
        self.words: dict[str, tuple[str, str]] = {}  # each word that is not certain, as it is spelt, with its meaning
        self.doubts: dict[str, str] = {}  # a sentence for each of those that has no answer
        self.choices: dict[str, Mapping[str, str]] = {}  # what each of those words can mean
        self._days: dict[str, int] = {}  # a code for each spelling of a day
        if reading.lacking or not (day := reading.column("number", "date")):
            raise InputError(f"no column seems to be {reading.lacking}")
        segments = (each for each in reading.columns if reading.roles.get(each.heading) == "segment")
        self.only_labels = {each.heading: each.cells.iloc[0] for each in segments}  # where all the rows have one
        self._day, frames, texts = day, [], list[pd.DataFrame]()
        for chunk in chunks:
            watch.check()
            watch.report(f"Read {self.account.read:,} rows")
            self.account.read += len(chunk)
            frames.append(self._convert(chunk))
            texts = [*texts, chunk] if self.account.read <= MOST_ROWS_KEPT else []
        self.frame = pd.concat(frames)
        self.text = pd.concat(texts) if texts else None

    def each(self, chunk: pd.DataFrame, column: Column, read: Callable[[str], object], dtype: Any = float) -> Any:
        """Returns an array with the value of each of a column's cells. Equal cells are read once."""
        codes, texts = pd.factorize(chunk[self.reading.columns.index(column)].to_numpy())
        values: list[object] = []
        try:
            values.extend(read(text.strip()) for text in texts)
        except InputError as error:
            line = chunk.index[int(np.argmax(codes == len(values)))]
            raise InputError(f"line {line}, {column.heading:.40}: {error}") from None
        return np.array(values, dtype=dtype)[codes]

    def dates(self, boards: Boards) -> dict[int, dt.date | None]:
        """Returns the date for each code of `day`. A late row can settle the order of day and month for all."""
        firsts, spellings = self.frame["day"].drop_duplicates(), list(self._days)
        days = {code: (spellings[code], f"line {line}, {self._day.heading:.40}") for line, code in firsts.items()}
        days = {code: day for code, day in days.items() if day[0]}
        if self.reading.roles[self._day.heading] == "date":
            return dict(zip(days, self._read_dates(list(days.values()), boards), strict=True))
        dates = {}
        for code, (text, where) in days.items():
            with prefix_errors(where):
                dates[code] = boards.date_of(cells.number(text))
        return dates

    def _read_dates(self, days: list[tuple[str, str]], boards: Boards) -> list[dt.date]:
        """Reads dates, and asks for the order of day and month if they could be in either."""
        ways = {}
        for order, example in zip(DATE_ORDERS, ("25/01/2000", "01/25/2000"), strict=True):
            with suppress(InputError):
                ways[order] = read_dates([(example, ""), *days])[1:]
        if len(set(map(tuple, ways.values()))) < 2:
            return read_dates(days)
        fits = {order: (sum(map(bool, map(boards.on, way))), min(way) - max(way)) for order, way in ways.items()}
        likely = max(fits, key=fits.__getitem__)
        doubt = f"such as {days[0][0]:.40} could have the day first or the month"
        return ways.get(self.ask("(dates)", likely, doubt, DATE_ORDERS), ways[likely])

    def ask(self, text: str, meaning: str, doubt: str, choices: Mapping[str, str] = MEANINGS) -> str:
        """Returns the answer for a word that is not certain. If there is none, it proposes `meaning`."""
        if (word := cells.word(text)) not in self.words:
            if len(self.words) == _MOST_WORDS:
                raise InputError(f"there are too many different words; the limit is {_MOST_WORDS}")
            self.words[word] = BLANK if word == BLANK else text, self.answered.get(word, meaning)
            self.choices[word] = choices
            if word not in self.answered:
                self.doubts[word] = f"“{self.words[word][0]:.40}” {doubt}."
        return self.words[word][1]

    def _convert(self, chunk: pd.DataFrame) -> pd.DataFrame:
        reading, skip = self.reading, self.account.skip
        if reading.of_the_page:
            chunk = skip(chunk, ~(chunk == PAGE_EVENT).any(axis=1), "that the playable page did not send")
            for column in (each for each in reading.columns if each.heading.rpartition(".")[2] == "format"):
                self.each(chunk, column, lambda text: check_format({"format": text or 1}, _PAGE_FORMAT), object)
        if reading.totals and (keys := reading.column("segment", "event", "outcome")):
            chunk = self._filled_down(chunk, keys)
        days = pd.Series(self.each(chunk, self._day, self._day_code, np.int32), chunk.index)
        if not reading.has("fingerprint"):
            chunk = skip(
                chunk, days == self._days.get(""), f"with no {reading.roles[self._day.heading]}, such as a total"
            )
        for line in chunk.index[chunk[SURPLUS].to_numpy().astype(bool)][:1]:
            raise too_many_cells(line)
        for column in (each for each in reading.columns if reading.roles.get(each.heading) == "segment"):
            if not reading.totals:
                chunk = skip(chunk, self.each(chunk, column, self._is_passed_over, bool), PASSED_OVER)
            if reading.has("count") and len(column.words) > 1:
                overall = self.each(chunk, column, lambda text: bool(OVERALL.fullmatch(cells.word(text))), bool)
                chunk = skip(chunk, overall, "that count the other segments again")
        meanings = pd.Series(self._meanings(chunk), chunk.index)
        chunk = skip(chunk, meanings == IGNORED, "of an event or an outcome that is passed over")
        frame = pd.DataFrame({"day": days, "meaning": meanings}, chunk.index)
        for column in reading.columns:
            role = reading.roles.get(column.heading, "")
            if column.heading in self.only_labels:
                if (chunk[reading.columns.index(column)] != self.only_labels[column.heading]).any():
                    del self.only_labels[column.heading]
            elif family(role) == "time":
                frame["seconds"] = self.each(chunk, column, cells.seconds(column.values, role))
            elif role.endswith("_rate"):
                frame[role] = self.each(chunk, column, self._shares(column))
            elif role == "hints" and reading.totals:
                frame[role] = self.each(chunk, column, cells.numbers(column.values))
            elif role in OF_TOTALS or role in ("count", "hints", "taps"):
                frame[role] = self.each(chunk, column, cells.count)
        if reading.totals:
            return frame
        if who := reading.column("id", *(("player", "tester") if reading.has("event") else ())):
            texts = self.each(chunk, who, lambda text: "" if cells.word(text) == BLANK else text, object)
            frame["who"] = np.where(texts == "", np.uint64(0), pd.util.hash_array(texts, categorize=False))
        seconds, meaning = frame.get("seconds", pd.Series(np.nan, frame.index)), frame["meaning"]
        if reading.has("event"):
            seconds = seconds.mask(meaning == STARTED)  # the time of a start is no result
        # Games write 0 or -1 where there is no time.
        frame["seconds"] = seconds.mask(seconds == 0).mask(~(seconds > 0) & (meaning != WON), 0.0)
        if not reading.has("outcome", "event", "gave_up"):
            frame = skip(frame, frame["seconds"].isna(), "with no time")
        frame = skip(
            frame, (frame["seconds"] < 0) | (frame["seconds"] > LONGEST_PLAY), "with a time below 0 or over a week"
        )
        return skip(frame, ~(frame["count"] > 0), "with a count of none") if "count" in frame else frame

    def _filled_down(self, chunk: pd.DataFrame, keys: Column) -> pd.DataFrame:
        """Gives a labelled row with a blank day that of the row above, as in a pivot table or under a merged cell."""
        labelled = self.each(chunk, keys, lambda text: bool(text) and not OVERALL.fullmatch(cells.word(text)), bool)
        days = chunk[at := self.reading.columns.index(self._day)]
        filled = days.mask(labelled & (days == "")).ffill().fillna("")
        doubt = "stands for rows with a blank day, which may be that of the row above"
        if (filled != days).any() and self.ask("(undated)", "segment", doubt, LABEL_MEANINGS) != IGNORE:
            chunk = chunk.copy()
            chunk[at] = filled
        return chunk

    def _is_passed_over(self, label: str) -> bool:
        """Tells whether the plays of a segment are left out. It asks about those that may not be of the day."""
        word = cells.word(label)
        if word not in NOT_DAILY and (word == BLANK or self.answered.get(word) != IGNORE):
            return False
        return self.ask(label, IGNORE, "may not be a play of that day’s puzzle", LABEL_MEANINGS) == IGNORE

    def _day_code(self, text: str) -> int:
        if text[10:11] in "T " and text[:10] in self._days and text[4:5] == "-":  # nearly every time stamp
            return self._days[text[:10]]
        if len(self._days) > LONGEST_RUN:
            raise InputError(f"there are too many different days; the limit is {LONGEST_RUN:,}")
        return self._days.setdefault("" if text == self._day.heading else cells.day(text), len(self._days))

    def _meanings(self, chunk: pd.DataFrame) -> Any:
        """Returns what each row is. It is a win only if nothing in the table could say that it is not."""
        meanings = np.full(len(chunk), WON, np.int8)
        event, outcome, gave_up = map(self.reading.column, ("event", "outcome", "gave_up"))
        if event:
            meanings = self.each(chunk, event, lambda text: self._meaning(text, of_event=True), np.int8)
        if outcome:
            ending = meanings == WON
            if event:  # an event such as `solved` may carry no outcome at all, while a `level_end` does
                told = pd.Series(self.each(chunk, outcome, lambda text: cells.word(text) != BLANK, bool))
                ending &= told.groupby(self.each(chunk, event, cells.word, object)).transform("any").to_numpy()
            meanings[ending] = self.each(chunk[ending], outcome, partial(self._meaning, stamped=outcome.dated), np.int8)
        if gave_up:
            answers = self.each(chunk, gave_up, cells.count)
            if not (event or outcome) and np.isnan(answers).any():
                ticks = not gave_up.words & NO
                blank = (
                    self.ask("", "won", f"in “{gave_up.heading:.40}” may be a win")
                    if ticks
                    else self.answered.get(BLANK)
                )
                meanings[np.isnan(answers)] = WON if blank == "won" else UNFINISHED
            meanings[(answers > 0) & (meanings != IGNORED)] = GAVE_UP
        return meanings

    def _meaning(self, text: str, *, of_event: bool = False, stamped: bool = False) -> int:
        """Returns a word's meaning. In a `stamped` column, such as "solved at", a date stands for yes."""
        word = cells.word(text)
        plain = IGNORE if of_event else "unfinished"
        certain = plain if word == BLANK else WORDS.get(word)
        if not (of_event or certain) and (word in YES | NO or (stamped and is_date(cells.day(text)))):
            certain = plain if word in NO else "won"
        if certain and self.answered.get(word) not in MEANINGS:
            return list(MEANINGS).index(certain)
        hints = (meaning for pattern, meaning in _EVENT_HINTS if of_event and re.search(pattern, word))
        meaning = self.ask(text, next(hints, plain), f"is not an {'event' if of_event else 'outcome'} that is known")
        return list(MEANINGS).index(meaning if meaning in MEANINGS else plain)

    def _shares(self, column: Column) -> cells.Reader:
        """Returns a reader for rates. They are percentages if they have a % sign, or if any is above 1."""
        number = cells.numbers(column.values)
        bare = self.each(
            column.cells.to_frame(self.reading.columns.index(column)),
            column,
            lambda text: 0 if "%" in text else number(text),
        )
        percentages = bool((bare > 1).any())
        if not percentages and bare.any() and column.says("pct|percent"):
            self.notes.append(f"No value of “{column.heading:.40}” is above 1, so 1 was taken for 100%.")
        return lambda text: round(number(text) / (100 if percentages or "%" in text else 1), 10)


_EVENT_HINTS = [
    (r"\b(tutorial|session|ad|app|page|screen|hint|share|first|video|purchase)\b", IGNORE),
    (r"\b(start|begin|began)", "started"),
    (r"\b(fail|quit|give|gave|abandon|lost|lose|skip|reveal)", "gave_up"),
    (r"\b(end|complet|solv|won|win|finish|success|clear)", "won"),
]
