"""Turns a table's cells into values, a chunk at a time, and skips the rows that are no results."""

import datetime as dt
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import pandas as pd

from studio.core.errors import InputError
from studio.core.watch import Watch
from studio.files.dates import LONGEST_RUN, read_dates
from studio.files.parsing import check_format
from studio.files.sheets import SURPLUS, too_many_cells
from studio.files.text import prefix_errors
from studio.results.boards import Boards
from studio.results.plays import LONGEST_PLAY
from studio.results.reading import cells
from studio.results.reading.account import Account
from studio.results.reading.columns import Column, Reading
from studio.results.reading.roles import DATE_ORDERS, IGNORE, LABEL_MEANINGS, NOT_DAILY, OF_TOTALS, PAGE_EVENT, family
from studio.results.reading.words import IGNORED, STARTED, WON, Words

MOST_ROWS_KEPT = 400_000  # of a longer table, only what its daily totals need is held in memory
PASSED_OVER = "of a segment that is passed over"
_PAGE_FORMAT = 1  # of the playable page's events


class Rows:
    """The rows of one table, as `text` and as a `frame` of values. Both have the rows' lines for an index.

    The frame has a column for each role with a figure, and `meaning`, `day` and perhaps `who`. `day` holds a code for
    each spelling of a day until `dated` is called, since a late row can settle the order of day and month for all.
    """

    def __init__(self, reading: Reading, words: Words, chunks: Iterable[pd.DataFrame], watch: Watch) -> None:
        if reading.missing or not (day := reading.column("number", "date")):
            raise InputError(f"no column seems to be {reading.missing}")
        self.reading, self.words, self.account, self.notes = reading, words, Account(), list[str]()
        self.only_labels = {each: each.cells.iloc[0] for each in reading.segments}  # where every row has the same one
        self._day, self._day_codes, self._skip = day, dict[str, int](), self.account.skip
        frames, texts = [], list[pd.DataFrame]()
        for chunk in chunks:
            watch.check()
            watch.report(f"Read {self.account.read:,} rows")
            self.account.read += len(chunk)
            frames.append(self._convert(chunk))
            texts = [*texts, chunk] if self.account.read <= MOST_ROWS_KEPT else []
        self.frame = pd.concat(frames)
        self.text = pd.concat(texts) if texts else None

    def _convert(self, chunk: pd.DataFrame) -> pd.DataFrame:
        reading = self.reading
        if reading.of_the_page:
            chunk = self._page_events(chunk)
        if reading.totals and (labels := reading.column("segment", "event", "outcome")):
            chunk = self._filled_down(chunk, labels)
        days = self._day.read(chunk, self._day_code, np.int32)
        if not reading.has("fingerprint"):
            dayless = days == self._day_codes.get("")
            chunk = self._skip(chunk, dayless, f"with no {reading.role(self._day)}, such as a total")
        if (overlong := chunk[SURPLUS].to_numpy().astype(bool)).any():
            raise too_many_cells(chunk.index[overlong][0])
        for column in reading.segments:
            chunk = self._of_wanted_segments(chunk, column)
        meanings = self.words.row_meanings(reading, chunk)
        chunk = self._skip(chunk, meanings == IGNORED, "of an event or an outcome that is passed over")
        self.only_labels = {each: text for each, text in self.only_labels.items() if (chunk[each.index] == text).all()}
        frame = pd.DataFrame({"day": days, "meaning": meanings}, chunk.index)
        for column in reading.columns:
            if reader := self._reader(column, role := reading.role(column)):
                frame["seconds" if family(role) == "time" else role] = column.read(chunk, reader, float)
        return frame if reading.totals else self._of_plays(frame, chunk)

    def _page_events(self, chunk: pd.DataFrame) -> pd.DataFrame:
        chunk = self._skip(chunk, ~(chunk == PAGE_EVENT).any(axis=1), "that the playable page did not send")
        for column in self.reading.columns:
            if column.heading.rpartition(".")[2] == "format":
                column.read(chunk, lambda text: check_format({"format": text or 1}, _PAGE_FORMAT))
        return chunk

    def _filled_down(self, chunk: pd.DataFrame, labels: Column) -> pd.DataFrame:
        """Give a labelled row with a blank day that of the row above, as in a pivot table or under a merged cell."""
        labelled = labels.read(chunk, lambda text: bool(text) and not cells.is_overall(text), bool)
        days = chunk[self._day.index]
        filled = days.mask(labelled & (days == "")).ffill().fillna("")
        doubt = "stands for rows with a blank day, which may be that of the row above"
        if (filled != days).any() and self.words.ask("(undated)", "segment", doubt, LABEL_MEANINGS) != IGNORE:
            chunk = chunk.copy()
            chunk[self._day.index] = filled
        return chunk

    def _of_wanted_segments(self, chunk: pd.DataFrame, column: Column) -> pd.DataFrame:
        """Skip the plays of a segment such as "archive", and counts of plays that repeat the other segments."""

        def is_passed_over(label: str) -> bool:
            word, doubt = cells.word(label), "may not be a play of that day’s puzzle"
            in_doubt = word in NOT_DAILY or (self.words.answered.get(word) == IGNORE and not cells.is_blank(label))
            return in_doubt and self.words.ask(label, IGNORE, doubt, LABEL_MEANINGS) == IGNORE

        if not self.reading.totals:
            chunk = self._skip(chunk, column.read(chunk, is_passed_over, bool), PASSED_OVER)
        if self.reading.has("count") and len(column.words) > 1:
            chunk = self._skip(chunk, column.read(chunk, cells.is_overall, bool), "that count the other segments again")
        return chunk

    def _reader(self, column: Column, role: str) -> cells.Reader | None:
        """Return the reader of a column's figures, or None if its role has none."""
        if family(role) == "time":
            return cells.seconds(column.values, role)
        if role.endswith("_rate"):
            return self._rate_reader(column)
        if role == "hints" and self.reading.totals:
            return cells.numbers(column.values)
        return cells.count if role in OF_TOTALS or role in ("count", "hints", "taps") else None

    def _rate_reader(self, column: Column) -> cells.Reader:
        """Return a reader for rates. They are percentages if they have a % sign, or if any is above 1."""
        number = cells.numbers(column.values)
        bare = column.read(column.cells.to_frame(column.index), lambda text: 0 if "%" in text else number(text), float)
        percentages = bool((bare > 1).any())
        if not percentages and bare.any(skipna=False) and column.says("pct|percent"):
            self.notes.append(f"No value of “{column.heading:.40}” is above 1, so 1 was taken for 100%.")
        return lambda text: round(number(text) / (100 if percentages or "%" in text else 1), 10)

    def _of_plays(self, frame: pd.DataFrame, chunk: pd.DataFrame) -> pd.DataFrame:
        """Add whose play each row is, and skip the rows whose time or count cannot be a play's."""
        reading, events = self.reading, self.reading.has("event")
        if who := reading.column("id", "player", "tester") if events else reading.column("id"):
            names = who.read(chunk, cells.unless_blank).to_numpy()
            frame["who"] = np.where(names == "", np.uint64(0), pd.util.hash_array(names, categorize=False))
        seconds, meaning = frame.get("seconds", pd.Series(np.nan, frame.index)), frame["meaning"]
        if events:
            seconds = seconds.mask(meaning == STARTED)  # the time of a start is no result
        # Games write 0 or -1 where there is no time.
        frame["seconds"] = seconds.mask(seconds == 0).mask(~(seconds > 0) & (meaning != WON), 0.0)
        if not reading.has("outcome", "event", "gave_up"):
            frame = self._skip(frame, frame["seconds"].isna(), "with no time")
        impossible = (frame["seconds"] < 0) | (frame["seconds"] > LONGEST_PLAY)
        frame = self._skip(frame, impossible, "with a time below 0 or over a week")
        return self._skip(frame, ~(frame["count"] > 0), "with a count of none") if "count" in frame else frame

    def _day_code(self, text: str) -> int:
        codes = self._day_codes
        if text[10:11] in "T " and text[:10] in codes and text[4:5] == "-":  # nearly every time stamp
            return codes[text[:10]]
        if len(codes) > LONGEST_RUN:
            raise InputError(f"there are too many different days; the limit is {LONGEST_RUN:,}")
        return codes.setdefault("" if text == self._day.heading else cells.day(text), len(codes))

    def dated(self, boards: Boards) -> pd.DataFrame:
        """Return the frame with `day` as the ordinal of a date. It is 0 only for a play that names its own board."""
        frame, spellings = self.frame, list(self._day_codes)
        firsts = ((code, line) for line, code in frame["day"].drop_duplicates().items() if spellings[code])
        days = {code: (spellings[code], f"line {line}, {self._day.heading:.40}") for code, line in firsts}
        read = self._read_dates if self.reading.role(self._day) == "date" else _dates_of_numbers
        ordinals = np.zeros(len(spellings) + 1, np.int32)
        ordinals[list(days)] = [date.toordinal() if date else 0 for date in read(list(days.values()), boards)]
        frame["day"] = ordinals[frame["day"].to_numpy()]
        if self.reading.has("fingerprint"):
            return frame
        return self._skip(frame, frame["day"] == 0, "with a number that this series does not have")

    def _read_dates(self, days: list[tuple[str, str]], boards: Boards) -> Iterable[dt.date | None]:
        """Read dates, and ask for the order of day and month if they could be in either."""
        ways = {}
        for order, example in zip(DATE_ORDERS, ("25/01/2000", "01/25/2000"), strict=True):
            with suppress(InputError):
                ways[order] = read_dates([(example, ""), *days])[1:]
        if len(set(map(tuple, ways.values()))) < 2:
            return read_dates(days)
        # The likelier order is the one that finds more boards, or else that spans fewer days.
        fits = {order: (sum(map(bool, map(boards.on, way))), min(way) - max(way)) for order, way in ways.items()}
        likely = max(fits, key=fits.__getitem__)
        doubt = f"such as {days[0][0]:.40} could have the day first or the month"
        return ways.get(self.words.ask("(dates)", likely, doubt, DATE_ORDERS), ways[likely])


def _dates_of_numbers(days: list[tuple[str, str]], boards: Boards) -> Iterable[dt.date | None]:
    for text, where in days:
        with prefix_errors(where):
            number = cells.number(text)
        yield boards.date_of(number)
