"""A table of players' results, read to its end as it would be imported."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import pandas as pd

from studio.core.errors import InputError
from studio.core.watch import Watch
from studio.core.words import counted, did_you_mean, duration, listed
from studio.files.sheets import Sheet, with_objects_opened
from studio.results.boards import Boards
from studio.results.plays import PlayLog
from studio.results.reading.answers import Answers, recall
from studio.results.reading.as_plays import days_of_plays, marking_columns, one_row_a_play, play_logs
from studio.results.reading.as_totals import days_of_totals
from studio.results.reading.proposing import propose
from studio.results.reading.roles import ALL_MEANINGS, IGNORE, ROLES, known_as, words_of
from studio.results.reading.rows import Rows
from studio.results.reading.words import Words
from studio.results.totals import DayTotals, added_up

MOST_PLAYS = 100_000  # past this, a log is kept as daily totals


def rank_as_header(row: Sequence[str]) -> tuple[bool, int, int]:
    """Rank a row of words by how many of them are known headings, and then by how many it has."""
    filled = [cell for cell in row if cell]
    of_words = not any(cell[:1].isdigit() and len(cell) < 30 for cell in filled[:2])
    return of_words and len(filled) > 1, min(sum(bool(known_as(cell)) for cell in filled[:50]), 2), len(filled)


def _find_heading(typed: str, headings: Sequence[str]) -> str:
    for each in sorted(headings, key=lambda each: each != typed):
        if words_of(typed) == words_of(each) or each.endswith(f".{typed}"):
            return each
    raise InputError(f'there is no column "{typed:.40}". {did_you_mean(typed, headings)}')


def _distinct(headings: Sequence[str]) -> list[str]:
    """Return the headings with a name for each blank one, and a number after each repeated one."""
    distinct, seen = [], Counter[str]()
    for at, heading in enumerate(headings, 1):
        seen[heading := heading or f"Unnamed {at}"] += 1
        distinct.append(heading if seen[heading] == 1 else f"{heading} ({seen[heading]})")
    return distinct


class Table:
    def __init__(self, sheet: Sheet, given: Answers, folder: Path, boards: Boards, watch: Watch) -> None:
        """Read the table. If it cannot be read with these roles, `fault` says why, so that others can be chosen."""
        if not rank_as_header(sheet.headings)[0]:
            raise InputError("no header row names the columns, such as date and seconds")
        sheet = with_objects_opened(sheet)
        self.headings, self._boards = _distinct(sheet.headings), boards
        roles = {_find_heading(typed, self.headings): role for typed, role in given.columns.items()}
        self.given = Answers(roles, given.values)
        self.answers = recall(folder, self.headings).then(self.given)
        if (first := next((chunk for chunk in sheet.chunks if len(chunk)), None)) is None:
            raise InputError("there are no rows under the header")
        self.reading = propose(self.headings, first, self.answers.columns, boards.date_of)
        self.words, self.fault, self.notes = Words(self.answers.values), "", list(sheet.notes)
        self.days: list[DayTotals] = []  # of the plays too
        self.strays: list[str] = []  # for each play with no board here, what it named
        self.rows: Rows | None = None
        self._plays: pd.DataFrame | None = None  # None if the table is kept as totals
        try:
            self.rows = rows = Rows(self.reading, self.words, chain([first], sheet.chunks), watch)
            (self._take_totals if self.reading.totals else self._take_plays)(rows, rows.dated(boards))
        except InputError as error:
            self.fault = str(error)
            if not self.rows:  # the words that were met before a bad cell are asked about once it is mended
                self.words.uncertain.clear()

    def _take_totals(self, rows: Rows, frame: pd.DataFrame) -> None:
        self.days = list(days_of_totals(rows, frame))
        if any(count > 1 for count in Counter(day.date for day in self.days if day.median_seconds).values()):
            self.notes.append("A day’s segments are added up, so its median is an estimate.")

    def _take_plays(self, rows: Rows, frame: pd.DataFrame) -> None:
        frame = one_row_a_play(rows, frame)
        if self.reading.has("event") and "who" not in frame:
            self.notes.append("Nothing tells whose events these are, so they are kept as daily totals.")
        elif rows.text is None or (frame["count"].sum() if "count" in frame else len(frame)) > MOST_PLAYS:
            self.notes.append("The log is too long to keep each play, so it is kept as daily totals.")
        else:
            self._plays = frame = self._with_boards(rows, frame, rows.text)
            if untimed := int(frame["seconds"].isna().sum()):
                self.notes.append(f"Kept for the solve rate only: {counted(untimed, 'win')} with no time.")
        undated = frame["day"] == 0
        frame = rows.account.skip(frame, undated, "with no date") if self.as_totals else frame[~undated]
        self.days = list(days_of_plays(rows, frame))

    def _with_boards(self, rows: Rows, frame: pd.DataFrame, text: pd.DataFrame) -> pd.DataFrame:
        """Add each play's board, and skip the plays whose board the workspace lacks."""
        dates = {day: dt.date.fromordinal(day) if day else None for day in frame["day"].unique().tolist()}
        if column := self.reading.column("fingerprint"):
            boards = column.read(text.loc[frame.index], str.lower).map(self._boards.by_fingerprint.get)
        else:
            boards = frame["day"].map({day: date and self._boards.on(date) for day, date in dates.items()})
        for day, count in frame[boards.isna()].reindex(columns=["day", "count"], fill_value=1).itertuples(False):
            self.strays += [str(dates[day] or "a level")] * int(count)
        return rows.account.skip(frame.assign(board=boards), boards.isna(), "whose board this workspace lacks")

    @property
    def as_totals(self) -> bool:
        return self._plays is None

    @property
    def doubts(self) -> list[str]:
        return [*self.reading.doubts.values(), *(word.doubt for word in self.words.uncertain.values() if word.doubt)]

    @property
    def proposal(self) -> Answers:
        """The answers that were given, with those that would settle every doubt."""
        words = {word.text: word.meaning for word in self.words.uncertain.values() if word.doubt}
        roles = {heading: self.reading.roles[heading] for heading in self.reading.doubts}
        return Answers({**self.given.columns, **roles}, {**self.given.values, **words})

    @property
    def taken(self) -> str:
        """A phrase on what each column and each uncertain word is taken for."""
        roles = {heading: self.reading.roles.get(heading, IGNORE) for heading in self.headings}
        taken = [f"“{heading:.40}” for {ROLES[role]}" for heading, role in roles.items() if role != IGNORE]
        taken += [f"“{word.text:.40}” for {ALL_MEANINGS[word.meaning]}" for word in self.words.uncertain.values()]
        passed = [f"“{heading:.40}”" for heading, role in roles.items() if role == IGNORE]
        return listed(taken) + (f", and nothing from {listed(passed)}" if passed else "")

    def preview(self, most: int = 5) -> list[str]:
        """Describe the first days that the table gives, a line each."""
        dates, lines = sorted({day.date for day in self.days}), []
        for date in dates[:most]:
            parts = [day for day in self.days if day.date == date]
            day = added_up([part for part in parts if part.split_by == parts[0].split_by])
            solved = "no solve rate" if day.solve_rate is None else f"{day.solve_rate:.0%} solved"
            time = f"median {duration(day.median_seconds)}" if day.median_seconds else "no time"
            lines.append(f"{date}: {counted(day.players, 'player' if self.as_totals else 'play')}, {solved}, {time}")
        return lines + ([f"and {counted(len(dates) - most, 'day')} more"] if len(dates) > most else [])

    def plays(self, revision: int) -> tuple[list[PlayLog], tuple[str, ...] | None]:
        """Return the plays, and the headings of their marks."""
        if self._plays is None or not self.rows or self.rows.text is None:
            return [], None
        logs = list(play_logs(self.reading, self._plays, self.rows.text.loc[self._plays.index], revision))
        return logs, None if self.reading.of_the_page else tuple(marking_columns(self.reading))
